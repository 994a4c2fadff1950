"""Adds the facts to hands that were stored before there were any."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from coach.platform.connections import Connection
from coach.record.facts import decision_facts
from coach.record.hands import load_hands, lock_player
from coach.record.leaks.habits import habits_at
from coach.record.stored_hand import StoredHand
from coach.record.verdicts import Judged
from engine.checkpoint import checkpoint

_WITHOUT_FACTS = "FROM hands WHERE player_id = $1 AND facts IS NULL AND source <> 'drill' AND seat IS NOT NULL"
# A hand that has been sent again and replaced meanwhile has its facts already, and other decisions.
_SAVE = """
    WITH hand AS (UPDATE hands SET position = $2, facts = $3 WHERE id = $1 AND facts IS NULL RETURNING id)
    UPDATE decisions SET facts = new.facts, habits = new.habits
    FROM hand, jsonb_to_recordset($4) AS new (number smallint, facts jsonb, habits jsonb)
    WHERE hand_id = hand.id AND decisions.number = new.number
"""


class NewFacts(NamedTuple):
    """The arguments of `_SAVE`."""

    hand_id: str
    position: str | None
    facts: str
    decisions: str


async def count_without_facts(connection: Connection, player: str) -> int:
    return int(await connection.fetchval(f"SELECT count(*) {_WITHOUT_FACTS}", player))


async def hands_without_facts(connection: Connection, player: str, most: int) -> list[StoredHand]:
    rows = await connection.fetch(f"SELECT id {_WITHOUT_FACTS} LIMIT $2", player, most)
    return await load_hands(connection, player, [row["id"] for row in rows]) if rows else []


def facts_of(hands: Sequence[StoredHand]) -> list[NewFacts]:
    found = []
    for stored in hands:
        checkpoint()
        row = stored.as_row()
        judged = (Judged(stored, number, verdict) for number, verdict in enumerate(stored.verdicts) if verdict)
        decisions = [
            {
                "number": each.number,
                "facts": decision_facts(each.spot, each.verdict),
                "habits": habits_at(each.spot, each.verdict) if each.unaided else {},
            }
            for each in judged
        ]
        found.append(NewFacts(row.id, row.position, json.dumps(row.facts), json.dumps(decisions)))
    return found


async def save_facts(connection: Connection, player: str, found: Sequence[NewFacts]) -> None:
    await lock_player(connection, player)  # An upload may be replacing the same hands in another order.
    await connection.executemany(_SAVE, found)
