"""Runs CFR on a tree for two ranges on a board, and reads strategies and values from the result."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import ceil

import numpy as np

from engine.errors import Illegal
from engine.jit.kernel import Floats
from engine.rules.cards import Cards
from engine.rules.ranges import COMBOS
from engine.solver.postflop.board import next_cards
from engine.solver.postflop.buckets import EDGES, TURNS, model_of
from engine.solver.postflop.clustering import RIVER_KINDS
from engine.solver.postflop.combos import LiveRanges, equities, live_ranges, strengths, unblocked_reach
from engine.solver.postflop.regret import AVERAGE, BEST_RESPONSE
from engine.solver.postflop.rivers import Rivers, with_pots_paid_on_the_river
from engine.solver.postflop.runouts import BucketedRunouts
from engine.solver.postflop.streets import FlopOrTurnSolver, LeafEvaluator, RiverSolver, StreetSolver
from engine.solver.postflop.threads import WorkerPool
from engine.solver.postflop.tree import BettingRound, Payoffs, StreetTrees, in_chips

MOST_MEGABYTES = 650
_FIRST_CHECK = 20


@dataclass(frozen=True, slots=True)
class Solved:
    """The first street of a finished solve. The columns of its arrays are the combos of a player's live range."""

    street: StreetSolver
    first: BettingRound
    iterations: int
    exploitability: float | None
    """In chips: the mean of what the two players would gain by a best response. Unknown on the flop."""
    payoffs: Payoffs | None = None
    """The payoffs under rake or ICM, or None where they are plain chips."""
    _faced: dict[tuple[int, int], Floats] = field(default_factory=dict)
    """By player and row of the opponent's reach. Reading a small river's solve costs about as much as making it."""

    def strategy(self, index: int) -> Floats:
        """Return the average strategy, [actions, combos], at this node of the first round."""
        node = self.street.trees.nodes[index]
        actor, row = node["actor"], node["row"]
        sums = self.street.sums[actor][row : row + node["actions"], : len(self.street.ranges[actor].combos)]
        return np.asarray(sums / sums.sum(axis=0))

    def faced(self, index: int, player: int) -> Floats:
        """Return [combos]: the weight of the opponent's range at this node that each of the player's combos doesn't
        block.
        """
        row = self.street.trees.nodes["reach"].item(index, 1 - player)
        if (player, row) not in self._faced:
            own, other = self.street.ranges[player].combos, self.street.ranges[1 - player].combos
            reach = self.street.reach[1 - player][row : row + 1]
            self._faced[player, row] = unblocked_reach(own, other, reach)[0, : len(own)]
        return self._faced[player, row]

    def values(self, index: int, player: int, rows: Sequence[int]) -> Floats:
        """Return [rows, combos]: the chips won from node `index` on, where each row is that node or a child of it.

        It is 0 for a combo that blocks the opponent's whole range.
        """
        faced, pot, put = self.faced(index, player), self.first.pot, self.first.nodes[index].put[player]
        all_in, folded = (self.payoffs or in_chips(pot))(np.array([self.first.stack, put]))[..., player].tolist()
        won = self.street.values[player].take(rows, 0)[:, : len(faced)] / np.where(faced > 0, faced, np.inf)
        chips = (won.astype(np.float64) + self.street.baseline(index, player)) * pot
        # Where a combo blocks nearly all of a range, the rest is lost in float32's rounding.
        chips = np.minimum(np.maximum(chips, all_in[1 - player]), max(all_in[player], pot))
        return np.asarray((chips - folded[1 - player]) * (faced > 0))

    def widened(self, player: int, table: Floats) -> Floats:
        """Spread table[..., combos] out to [..., 1326], with zeros for the combos outside the player's range."""
        wide = np.zeros((*table.shape[:-1], len(COMBOS)))
        wide[..., self.street.ranges[player].combos] = table
        return wide


def solve_tree(
    first: BettingRound,
    streets: list[StreetTrees],
    board: Cards,
    weights: Floats,
    *,
    iterations: int,
    accuracy: float = 0,
    payoffs: Payoffs | None = None,
    threads: int = 1,
    most_threads: int = 1,
    river_stride: int = 1,
    merged: bool = False,
) -> Solved:
    """Run `iterations` iterations or, on the turn and river, stop once the exploitability is at most `accuracy` chips.

    In a flop solve, each river is traversed only once in `river_stride` iterations. If `merged`, the next street's
    cards that play alike share a strategy. The work is cut up for `most_threads`, at a small cost for each part, so
    that the result is the same however many `threads` there are.
    """
    ranges, workers = live_ranges(board, weights), WorkerPool(threads if len(streets) > 1 else 1, most_threads)
    _require_memory(streets, board, ranges, workers.size)
    try:
        street = _street_solver(streets, board, ranges, workers, river_stride, merged=merged)
        if len(board) == 3:
            street.iterate(range(1, iterations + 1))
            exploitability = None
        else:
            iterations, gain = _converge(street, iterations, accuracy / first.pot, zero_sum=payoffs is None)
            exploitability = gain * first.pot
        street.traverse_both(AVERAGE)
    finally:
        workers.shutdown()
    return Solved(street, first, iterations, exploitability, payoffs)


def _street_solver(
    streets: list[StreetTrees],
    board: Cards,
    ranges: LiveRanges,
    workers: WorkerPool,
    river_stride: int,
    *,
    merged: bool,
) -> StreetSolver:
    table = strengths(board, ranges)
    if len(board) == 5:
        return RiverSolver(streets[0], ranges, table)
    first, cards = streets[0], next_cards(board, merged=merged)
    later: LeafEvaluator | None = None
    if len(streets) > 1 and len(board) == 3:
        later = BucketedRunouts(streets[1:], ranges, model_of(board, cards, ranges, table), workers, river_stride)
    elif len(streets) > 1:
        first, river = with_pots_paid_on_the_river(*streets)
        later = Rivers(river, ranges, table, cards, workers)
    return FlopOrTurnSolver(first, ranges, equities(board, ranges), later)


def _converge(street: StreetSolver, most: int, accuracy: float, *, zero_sum: bool) -> tuple[int, float]:
    """Iterate until `accuracy` or `most` is reached. Return the iterations run, and the exploitability in pots."""
    own, other = street.ranges
    held = own.weights[0].astype(float), other.weights[0].astype(float)
    deals = float(unblocked_reach(own.combos, other.combos, other.weights)[0] @ held[0])

    def both(step: int) -> float:
        street.traverse_both(step)
        total = float(street.values[0][0] @ held[0] + street.values[1][0] @ held[1])
        return total / max(deals, 1e-30) + street.baseline(0, 0) + street.baseline(0, 1)

    done, goal = 0, min(_FIRST_CHECK, most) if accuracy else most
    while True:
        street.iterate(range(done + 1, goal + 1))
        # Without rake or prizes, any two strategies share out exactly the pot.
        done, gain = goal, max(both(BEST_RESPONSE) - (1 if zero_sum else both(AVERAGE)), 0) / 2
        if gain <= accuracy or done == most:
            return done, gain
        # Measuring exploitability costs about one iteration. It seldom falls faster than the inverse square of the
        # iterations, so the next check can wait this long.
        goal = min(ceil(done * min(gain / accuracy, 3) ** 0.5) + 2, most)


def _require_memory(streets: list[StreetTrees], board: Cards, ranges: LiveRanges, threads: int) -> None:
    width = max(live_range.width for live_range in ranges)
    floats = 9 * len(streets[0].nodes) * width
    if len(streets) > 1 and len(board) == 4:
        floats += (48 * 2 * sum(streets[1].rows) + 4 * threads * len(streets[1].nodes)) * width
    elif len(streets) > 1:
        floats += TURNS * sum(streets[-1].rows) * (len(EDGES) + 1) * RIVER_KINDS + 20 * len(streets[0].onward) * width
    if (megabytes := floats * 4 // 10**6) > MOST_MEGABYTES:
        raise Illegal(
            f"That tree needs {megabytes:,} MB, and the limit is {MOST_MEGABYTES}."
            " Use fewer sizes, larger raises, a shorter stack or narrower ranges."
        )
