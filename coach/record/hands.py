"""Saving and loading a player's hands, and the pieces of SQL that reports on them share."""

import json
from collections.abc import Sequence
from datetime import datetime

from coach.api.wire import Refusal
from coach.judge.verdict import Verdict
from coach.platform.connections import Connection
from coach.platform.erasure_guard import require_not_forgotten
from coach.record.details import HandDetails
from coach.record.stored_hand import HandRow, StoredHand
from engine.rules.games import Game
from engine.rules.notation import read_hand

RECENT = 5_000
"""How many of a player's latest hands of one kind their rating, leaks and stats rest on."""


def latest(where: str, most: int = RECENT) -> str:
    """A table to select from, named `hands`: player $1's latest hands that meet the condition.

    The condition should test only `source`, `standard` and `game`, which are indexed.
    """
    return f"(SELECT * FROM hands WHERE player_id = $1 AND {where} ORDER BY ordinal DESC LIMIT {most}) AS hands"


DECISIONS = "LATERAL (SELECT * FROM decisions WHERE hand_id = hands.id ORDER BY number) AS decisions"
"""To follow `hands` in a FROM: each hand's decisions. With a plain join, Postgres might read every player's."""


async def latest_game(connection: Connection, player: str) -> Game:
    """The game of the last hand that the player played or sent for review."""
    latest_of = [f"SELECT game, ordinal FROM {latest(f'source = {source!r}', 1)}" for source in ("play", "review")]
    game = await connection.fetchval(f"{' UNION ALL '.join(latest_of)} ORDER BY ordinal DESC LIMIT 1", player)
    return Game(game or Game.CASH)


async def add_player(connection: Connection, player: str) -> None:
    """Make sure that the player has a row, unless they were forgotten while this work was under way."""
    await require_not_forgotten(connection, player)  # Maintenance works for no one player, so it is checked only here.
    await connection.execute("INSERT INTO players VALUES ($1) ON CONFLICT DO NOTHING", player)


async def lock_player(connection: Connection, player: str) -> None:
    """Until this transaction ends, hold off any other that takes this lock, and the deletion of the player."""
    await connection.execute("SELECT FROM players WHERE id = $1 FOR NO KEY UPDATE", player)


async def save_hands(
    connection: Connection, player: str, hands: Sequence[StoredHand], now: datetime | None = None
) -> None:
    await save_rows(connection, player, [stored.as_row() for stored in hands], now)


async def save_rows(connection: Connection, player: str, hands: Sequence[HandRow], now: datetime | None = None) -> None:
    """Store hands with their verdicts pending. A hand that is stored already is left as it is.

    They are dated `now`, or by the database's clock if that is None.
    """
    await add_player(connection, player)
    await connection.executemany(
        """
        WITH added AS (
            INSERT INTO hands (player_id, id, source, line, seat, first_move, net_bb, rated,
                               standard, position, walked_bb, game, pot_bb, facts, about, created_at)
            VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $10, $11, $12, $13, $14, $15, $16, coalesce($17, now()))
            ON CONFLICT DO NOTHING RETURNING id
        )
        INSERT INTO decisions (hand_id, number, street)
        SELECT id, number - 1, street FROM added, unnest($9::smallint[]) WITH ORDINALITY AS made (street, number)
        """,
        [(player, *hand[:-2], hand.facts and json.dumps(hand.facts), json.dumps(hand.about), now) for hand in hands],
    )


async def load_hand(connection: Connection, player: str, hand_id: str) -> StoredHand:
    """One of the player's own hands. Anyone else's is refused, as if it didn't exist."""
    if not (found := await load_hands(connection, player, [hand_id])):
        raise Refusal("That hand isn't in your record.")
    return found[0]


async def load_hands(connection: Connection, player: str, hand_ids: Sequence[str]) -> list[StoredHand]:
    """Those of these hands that are in the player's record, in the order asked for."""
    rows = await connection.fetch(
        """
        SELECT hands.*, array(SELECT verdict FROM decisions WHERE hand_id = hands.id ORDER BY number) AS verdicts
        FROM unnest($1::text[]) WITH ORDINALITY AS asked (id, place),
             LATERAL (SELECT * FROM hands WHERE id = asked.id OFFSET 0) AS hands  -- A look-up by id for each.
        WHERE player_id = $2 ORDER BY place
        """,
        hand_ids,
        player,
    )
    return [
        StoredHand(
            id=row["id"],
            source=row["source"],
            hand=read_hand(row["line"]),
            seat=row["seat"],
            first_move=row["first_move"],
            details=HandDetails.model_validate_json(row["about"]),
            net_bb=row["net_bb"],
            rated=row["rated"],
            verdicts=tuple(verdict and Verdict.model_validate_json(verdict) for verdict in row["verdicts"]),
        )
        for row in rows
    ]


async def pending_hands(connection: Connection, player: str | None) -> list[tuple[str, str]]:
    """The player and id of played or drilled hands that lack a verdict. Reviews are left to the queue.

    Players take turns, each with their oldest hand first.
    """
    rows = await connection.fetch(
        """
        SELECT player_id, id FROM decisions JOIN hands ON id = hand_id
        WHERE verdict IS NULL AND source <> 'review' AND player_id = coalesce($1, player_id) GROUP BY id
        ORDER BY row_number() OVER (PARTITION BY player_id ORDER BY ordinal) LIMIT 50
        """,
        player,
    )
    return [(row["player_id"], row["id"]) for row in rows]
