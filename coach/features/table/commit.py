"""Changes a table. A change either saves the hands that it ends to Postgres, or doesn't happen at all."""

from collections.abc import Awaitable, Callable

from coach.api.wire import Refusal
from coach.features.context import Coach
from coach.features.dealing.live_table import LiveTable
from coach.features.table.store import load_tables, swap_table
from coach.platform.connections import Connection
from coach.record.hands import save_hands

Also = Callable[[Connection], Awaitable[None]]
"""More to write in the same transaction."""


class _Overtaken(Exception):
    """Another request changed the table first."""


async def current_table(coach: Coach, player: str, table_id: str) -> LiveTable:
    """Loads a table. If the player's time has run out, it first checks or folds for them.

    The deadline is stored with the table, so no process has to stay alive to enforce it.
    """
    while table := next((each for each in await load_tables(coach.redis, player) if each.id == table_id), None):
        await _save_finished(coach, player, table)
        if not table.deadline or coach.now() < table.deadline:
            return table
        if changed := await commit(coach, player, table, await coach.scheduler.quick(table.timed_out, coach.seed)):
            return changed
    raise Refusal("That table has closed. Ask to play, and a new one opens.")


async def commit(
    coach: Coach, player: str, old: LiveTable | None, new: LiveTable, also: Also | None = None
) -> LiveTable | None:
    """Replaces `old` with `new`. Returns the table as it was stored, or None if another request changed it first."""
    new = new.model_copy(update={"changed": coach.now()})
    return new if await swap(coach, player, old, new, also) else None


async def swap(
    coach: Coach, player: str, old: LiveTable | None, new: LiveTable | None, also: Also | None = None
) -> bool:
    """Opens, changes or closes a table, and returns False if another request changed it first.

    Redis is changed inside the Postgres transaction. If a crash loses that transaction, the finished hand is still on
    the table, so it is saved again before the table is next shown or changed.
    """
    await _save_finished(coach, player, old)
    ended = new.finished() if new else []
    if old and not (new and new.id == old.id) and (abandoned := old.stored_hand(old.deal)).decisions:
        ended.append(abandoned)
    try:
        async with coach.database.transaction() as connection:
            if ended or also or not old:  # Each of those needs the player to have a row, which this adds.
                await save_hands(connection, player, ended, coach.now())
            if also:
                await also(connection)
            if not await swap_table(coach.redis, player, old, new, coach.now()):
                raise _Overtaken
    except _Overtaken:
        return False
    return True


async def _save_finished(coach: Coach, player: str, table: LiveTable | None) -> None:
    """Saves any finished hand on the table that a crash has kept from Postgres."""
    if not table or not (finished := [deal.id for deal in table.finished_deals]):
        return
    async with coach.database.connection() as connection:
        saved = await connection.fetchval("SELECT count(*) FROM hands WHERE id = ANY($1)", finished)
    if saved < len(finished):
        async with coach.database.transaction() as connection:
            await save_hands(connection, player, table.finished(), coach.now())
