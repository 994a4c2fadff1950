"""Adding up a player's leaks over their stored decisions."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from asyncpg import Record

from coach.api.wire import Line
from coach.api.words import counted, number
from coach.judge.verdict import Grade
from coach.platform.connections import Connection
from coach.record.hands import DECISIONS, RECENT, latest, latest_game
from coach.record.leaks.catalogue import LEAKS
from coach.record.leaks.evidence import LeakStatus, earlier_threshold
from coach.record.scope import Scope
from engine.rules.games import Game

_LAST_DECISIONS = 100
_KINDS = ("source = 'play' AND standard", "source = 'play' AND NOT standard", "source = 'review' AND NOT standard")
"""Each kind of hand has its own window of recent ones, so that a large upload doesn't push out what was played here."""

LeakDecision = tuple[str, Sequence[str], str | None, float, int]
"""A decision: its hand, the leaks that could have shown, the one that did, its cost and its verdict's version."""


@dataclass(frozen=True, slots=True)
class LeakSummary:
    """How often one leak has shown, and what it has cost."""

    key: str
    times: int
    chances: int
    cost_bb: float
    cost_per_100: float
    """What the habit loses per 100 hands, over all the hands that were searched for it."""
    examples: list[str]
    """The ids of the costliest hands."""
    status: LeakStatus

    @property
    def confirmed(self) -> bool:
        return self.status is LeakStatus.CONFIRMED

    @property
    def figures(self) -> str:
        """As in "3 of 20 chances, 4.5 bb"."""
        cost = f"{number(self.cost_bb, 1)} bb" if round(self.cost_bb, 1) else "next to no cost so far"
        return f"{self.times:,} of {counted(self.chances, 'chance')}, {cost}"

    def line(self, more: str = "") -> Line:
        leak = LEAKS[self.key]
        return Line(text=f"{leak.name}: {self.figures}. {leak.advice}{more}")


def added_up(decisions: Iterable[LeakDecision], hands: int) -> list[LeakSummary]:
    """The leaks that these decisions show in that many hands, costliest first.

    The decisions must be in the order in which they were made.
    """
    evidence, chances = {key: leak.evidence() for key, leak in LEAKS.items()}, dict.fromkeys(LEAKS, 0)
    slips = defaultdict[str, list[tuple[float, str]]](list)
    for hand_id, keys, shown, cost, version in decisions:
        for key in keys:
            evidence[key].add(key == shown, earlier_threshold(key, version))
            chances[key] += 1
        if shown:
            slips[shown].append((cost, hand_id))
    leaks = []
    for key, each in slips.items():
        examples = list(dict.fromkeys(hand_id for _, hand_id in sorted(each, key=lambda slip: -slip[0])))[:2]
        cost = sum(cost for cost, _ in each)
        leaks.append(
            LeakSummary(key, len(each), chances[key], cost, 100 * cost / hands, examples, evidence[key].status)
        )
    return sorted(leaks, key=lambda leak: -leak.cost_per_100)


async def leaking(connection: Connection, player: str, game: Game | None = None) -> list[LeakSummary]:
    """The leaks in the player's recent hands of a game, played unaided or reviewed, costliest first.

    With no game given, it is that of their last hand.
    """
    hands = f"(SELECT * FROM {_recent(RECENT)} WHERE rated AND seat IS NOT NULL) AS hands"
    return await _leaking(connection, player, hands, game or await latest_game(connection, player))


async def leaking_in_review(connection: Connection, player: str, review_id: str) -> list[LeakSummary]:
    return await _leaking(connection, player, Scope(review_id).hands, review_id)


async def _leaking(connection: Connection, player: str, hands: str, which: str) -> list[LeakSummary]:
    rows = await connection.fetch(
        f"""
        SELECT id, chances, leak, loss_bb, version FROM {hands}, {DECISIONS}
        WHERE chances <> '{{}}' ORDER BY ordinal, number
        """,
        *(player, which),
    )
    dealt = await connection.fetchval(f"SELECT count(*) FROM {hands}", player, which)
    return added_up(map(tuple, rows), dealt)


async def focus(connection: Connection, player: str) -> str | None:
    """The key of the confirmed leak that loses most per 100 hands."""
    return next((leak.key for leak in await leaking(connection, player) if leak.confirmed), None)


async def commonest_blunder(connection: Connection, player: str) -> str | None:
    """The key of the leak behind the most blunders in the last 100 decisions. A tie goes to the costlier."""
    return next(iter(await recent_blunders(connection, player)), None)


async def recent_blunders(connection: Connection, player: str, game: Game | None = None) -> dict[str, int]:
    """How many of the recent blunders each leak is behind, the commonest first."""
    rows = await last_decisions(connection, player, game)
    blunders = sorted((row for row in rows if row["leak"] and row["grade"] == Grade.BLUNDER), key=lambda row: -row[2])
    return dict(Counter(row["leak"] for row in blunders).most_common())


async def last_decisions(connection: Connection, player: str, game: Game | None = None) -> list[Record]:
    """The leak, grade and cost of the decisions in which blunders count as recent. A new player has fewer than 100."""
    return await connection.fetch(
        f"""
        SELECT leak, grade, cost_bb FROM {_recent(5 * _LAST_DECISIONS)}, {DECISIONS}
        WHERE rated AND charge_bb IS NOT NULL ORDER BY ordinal DESC, number DESC LIMIT {_LAST_DECISIONS}
        """,
        *(player, game or await latest_game(connection, player)),
    )


def _recent(most: int) -> str:
    """A table to select from, named `hands`: player $1's latest hands of game $2, up to `most` of each kind."""
    kinds = (latest(f"{kind} AND game = $2", most) for kind in _KINDS)
    return f"({' UNION ALL '.join(f'SELECT * FROM {kind}' for kind in kinds)}) AS hands"
