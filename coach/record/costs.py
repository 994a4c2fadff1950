"""What a player's decisions have cost, added up by where they were made."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from math import sqrt
from typing import NamedTuple, TypeVar

from coach.platform.connections import Connection
from coach.record.scope import Scope
from coach.record.search import IS_AN_ERROR
from engine.rules.betting import Kind, Street
from engine.rules.ranges import COMBO_TO_CLASS

Key = TypeVar("Key", bound=Hashable)

_DECISIONS = "LATERAL (SELECT * FROM decisions WHERE hand_id = hands.id OFFSET 0) AS decisions"


@dataclass(frozen=True, slots=True)
class Cost:
    """Totals over some decisions."""

    graded: int = 0
    pending: int = 0
    errors: int = 0
    """How many were an inaccuracy or worse."""
    bb: float = 0
    squares: float = 0
    """The sum of the squared costs."""
    clear: int = 0
    """How many cost more than their verdict's stated error."""

    def __add__(self, other: "Cost") -> "Cost":
        return Cost(
            *(self.graded + other.graded, self.pending + other.pending, self.errors + other.errors),
            *(self.bb + other.bb, self.squares + other.squares, self.clear + other.clear),
        )

    @property
    def luck_bb(self) -> float:
        """The standard error of the cost, from which hands happened to be dealt: that of a compound Poisson sum."""
        return sqrt(self.squares)


class Cell(NamedTuple):
    """The decisions that are alike in all of these ways."""

    seat: str
    formation: str | None
    """A matchup's key or MULTIWAY. It is None before the flop."""
    street: Street
    action: Kind | None
    """None while the verdict is pending."""
    leak: str | None
    cost: Cost


class PreflopError(NamedTuple):
    """All of a player's errors of one kind with one class of hand."""

    hand_class: int
    facing: str
    action: Kind
    better: Kind
    times: int
    cost_bb: float


async def cells_of(connection: Connection, player: str, scope: Scope) -> list[Cell]:
    rows = await connection.fetch(
        f"""
        SELECT position, CASE WHEN street > 0 THEN hands.facts ->> 'formation' END, street,
               decisions.facts ->> 'action', leak,
               count(grade), count(*) - count(verdict), count(*) FILTER (WHERE {IS_AN_ERROR}),
               coalesce(sum(loss_bb), 0), coalesce(sum(loss_bb * loss_bb), 0),
               count(*) FILTER (WHERE loss_bb > (decisions.facts ->> 'error_bb')::float)
        FROM {scope.hands}, {_DECISIONS} GROUP BY 1, 2, 3, 4, 5 ORDER BY 1, 2, 3, 4, 5
        """,
        *(player, scope.which),
    )
    return [
        Cell(seat, formation, Street(street), action and Kind(action), leak, Cost(*figures))
        for seat, formation, street, action, leak, *figures in rows
    ]


def total(cells: Iterable[Cell]) -> Cost:
    return sum((cell.cost for cell in cells), Cost())


def costs_by(cells: Iterable[Cell], key: Callable[[Cell], Key | None]) -> dict[Key, Cost]:
    """The totals for each key that has a graded decision, costliest first. A cell whose key is None is left out."""
    sums = defaultdict[Key, Cost](Cost)
    for cell in cells:
        if (found := key(cell)) is not None:
            sums[found] += cell.cost
    return dict(sorted(((key, cost) for key, cost in sums.items() if cost.graded), key=lambda each: -each[1].bb))


async def preflop_errors(connection: Connection, player: str, scope: Scope, seat: str) -> list[PreflopError]:
    rows = await connection.fetch(
        f"""
        SELECT ($4::int[])[(hands.facts ->> 'cards')::int + 1], decisions.facts ->> 'facing',
               decisions.facts ->> 'action', decisions.facts ->> 'better', count(*), sum(loss_bb)
        FROM {scope.hands}, {_DECISIONS} WHERE position = $3 AND street = 0 AND {IS_AN_ERROR}
        GROUP BY 1, 2, 3, 4 ORDER BY 6 DESC, 1, 2, 3, 4
        """,
        *(player, scope.which, seat, COMBO_TO_CLASS.tolist()),
    )
    return [
        PreflopError(held, facing, Kind(action), Kind(better), times, cost)
        for held, facing, action, better, times, cost in rows
    ]
