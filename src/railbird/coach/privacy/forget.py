"""`/forget`: erasing a player from both stores."""

from redis.asyncio import Redis

from railbird.coach.coach import Coach
from railbird.coach.play.tables import TOUCHED
from railbird.coach.storage.shelves import SHELVES
from railbird.coach.wire import Choice, Line, Refusal, Screen, Section

_OPEN_FOR = 600  # In seconds, so that an old message's button erases nothing.


async def ask(coach: Coach, player: str) -> Screen:
    lines = [
        Line(text="This erases your hands, tables, reviews, ratings, drills, course, polls and settings."),
        Line(text="It can't be undone. For a copy, ask for an export first."),
    ]
    return Screen(
        title="Erase everything that Railbird holds about you?",
        sections=[Section(tone="bad", lines=lines)],
        choices=[
            Choice(id="x.keep", label="Keep it", primary=True),
            Choice(id=f"x.forget.{int(coach.now().timestamp())}", label="Erase it all"),
        ],
    )


async def keep(coach: Coach, player: str) -> Screen:
    return Screen(title="Nothing was erased")


async def forget(coach: Coach, player: str, asked_at: str) -> Screen:
    """Redis goes first, or closing a table could file a hand again. If either store fails, it can be repeated."""
    if not 0 <= coach.now().timestamp() - int(asked_at) <= _OPEN_FOR:
        raise Refusal("That button is too old, so nothing was erased. Ask to be forgotten again.")
    await _erase_keys(coach.redis, player)
    async with coach.database.transaction() as connection:
        await connection.execute("DELETE FROM players WHERE id = $1", player, timeout=300)
    left = "Messages that you have been sent stay where they are. If you come back, you start afresh."
    return Screen(title="Railbird has forgotten you", sections=[Section(lines=[Line(text=left)])])


async def _erase_keys(redis: Redis, player: str) -> None:
    """Every key of a player's has their id as whole parts of its name."""
    async for key in redis.scan_iter(f"*:{player}*", 5_000):
        if f":{player}:" in f"{key}:":
            await redis.unlink(key)
    async for entry, _ in redis.zscan_iter(TOUCHED, f"{player} *", 5_000):
        await redis.zrem(TOUCHED, entry)
    for shelf in SHELVES:
        async for entry, _ in redis.zscan_iter(shelf.index, f"*:{player}:*", 5_000):
            if await redis.zrem(shelf.index, entry):
                await redis.decrby(shelf.size, int(entry.split()[0]))
