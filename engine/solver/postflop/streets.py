"""CFR on the first street of a solve, where each combo has a strategy of its own."""

from abc import ABC, abstractmethod
from typing import Protocol

import numpy as np

from engine.checkpoint import checkpoint
from engine.jit.kernel import Floats, Ints, Record, kernel
from engine.jit.simd import SIMD_WIDTH, load, splat, store, zeros
from engine.solver.postflop.combos import LiveRanges, multiply, unblocked_reach
from engine.solver.postflop.regret import backward_cfv, backward_cfv_predicting, forward_reach
from engine.solver.postflop.river_leaves import Showdowns, fold_payoff, showdowns_of
from engine.solver.postflop.showdown import Tiles, fill_showdown_values, rank, tiles_for
from engine.solver.postflop.tree import StreetTrees

_RIVER_BATCH = 100  # Iterations between two checkpoints.


class LeafEvaluator(Protocol):
    """Values the later streets below the first street's leaves, and solves them as it goes."""

    def traverse(self, player: int, entering: Floats, masses: Floats, step: int) -> Floats:
        """Return [rounds, own]: what the later betting adds to each combo's value, against entering[rounds, other].

        masses[rounds, own] is how much of that reach shares no card with each combo.
        """


class StreetSolver(ABC):
    """Holds both players' regrets, average strategies, reach and values for the street.

    An iteration is one CFR pass for each player.
    """

    def __init__(self, trees: StreetTrees, ranges: LiveRanges) -> None:
        self.trees, self.ranges = trees, ranges
        spaces = [
            zeros(2 * (rows + len(trees.nodes)), each.width) for rows, each in zip(trees.rows, ranges, strict=True)
        ]
        (first, second), nodes = trees.rows, len(trees.nodes)
        self.regrets = spaces[0][:first], spaces[1][:second]
        self.sums = spaces[0][first : 2 * first], spaces[1][second : 2 * second]
        self.reach = spaces[0][-2 * nodes : -nodes], spaces[1][-2 * nodes : -nodes]
        """Each player's [nodes, width], as of the opponent's last traversal. The roots start with the whole range."""
        self.values = spaces[0][-nodes:], spaces[1][-nodes:]
        """Each player's counterfactual [nodes, width], as of their own last traversal."""
        for reach, live_range in zip(self.reach, ranges, strict=True):
            reach[0] = live_range.weights

    @abstractmethod
    def traverse_both(self, step: int) -> None:
        """For each player in turn, fill their values and, if `step` is an iteration, update their regrets."""

    def baseline(self, index: int, player: int) -> float:
        """The payoff, in pots, from which the player's values are measured at a root, or at a decision of theirs."""
        return 0.0

    def iterate(self, steps: range) -> None:
        for step in steps:
            checkpoint()
            self.traverse_both(step)


class FlopOrTurnSolver(StreetSolver):
    """Values each leaf by all-in equity, plus whatever the `LeafEvaluator` says that later betting adds."""

    def __init__(
        self, trees: StreetTrees, ranges: LiveRanges, equities: tuple[Floats, Floats], later: LeafEvaluator | None
    ) -> None:
        super().__init__(trees, ranges)
        self.equities, self._later = equities, later
        leaves = trees.nodes[trees.leaves]
        shown = np.flatnonzero(leaves["spread"].any(axis=1))
        self._shown, self._shown_reach = trees.leaves[shown], trees.leaf_reach.take(shown, 1)
        self._faced = [np.unique(rows, return_inverse=True) for rows in trees.leaf_reach]
        """For each player: the rows of their reach that the leaves have, and which of those each leaf has."""
        self._onward = trees.leaves.searchsorted(trees.onward)

    def traverse_both(self, step: int) -> None:
        self._traverse(0, step)
        self._traverse(1, step)

    def _traverse(self, player: int, step: int) -> None:
        trees, other = self.trees, 1 - player
        nodes, reach, values = trees.nodes, self.reach[other], self.values[player]
        forward_reach(nodes, 0, len(nodes), other, self.regrets[other], self.sums[other], reach, step)
        multiply(reach, self._shown_reach[other], self.equities[player], values, self._shown)
        rows, places = self._faced[other]
        masses = unblocked_reach(self.ranges[player].combos, self.ranges[other].combos, reach.take(rows, 0))
        _pay(nodes, trees.leaves, player, masses, places, values)
        if self._later:
            entering, onward = reach.take(trees.onward_reach[other], 0), masses.take(places[self._onward], 0)
            values[trees.onward] += self._later.traverse(player, entering, onward, step)
        backward_cfv(nodes, 0, len(nodes), player, self.regrets[player], self.sums[player], values, step)


class RiverSolver(StreetSolver):
    def __init__(self, trees: StreetTrees, ranges: LiveRanges, strengths: tuple[Ints, Ints]) -> None:
        super().__init__(trees, ranges)
        [ranked], [counts] = rank(ranges, strengths)
        sides = ranked[0, : counts[0]], ranked[1, : counts[1]]
        predicted = zeros(*self.regrets[0].shape), zeros(*self.regrets[1].shape)
        tables = self.regrets, predicted, self.sums, self.reach, self.values
        self._state = trees.nodes, showdowns_of(trees), sides, tables, tiles_for(ranked)

    def baseline(self, index: int, player: int) -> float:
        return fold_payoff(self.trees.nodes, index, player)

    def traverse_both(self, step: int) -> None:
        _traverse_river(*self._state, step, step + 1)

    def iterate(self, steps: range) -> None:
        # A river's iteration takes microseconds, less than a call from Python.
        for first in steps[::_RIVER_BATCH]:
            checkpoint()
            _traverse_river(*self._state, first, min(first + _RIVER_BATCH, steps.stop))


@kernel
def _pay(nodes: Record, leaves: Ints, player: int, masses: Floats, places: Ints, values: Floats) -> None:
    """Turn the equities in the leaves' rows of `values` into payoffs. `places` are the leaves' rows of `masses`."""
    for at, leaf in enumerate(leaves):
        base, spread = splat(nodes[leaf].base[player]), splat(nodes[leaf].spread[player])
        for column in range(0, values.shape[1], SIMD_WIDTH):
            store(values, leaf, column, base * load(masses, places[at], column) + spread * load(values, leaf, column))


@kernel
def _traverse_river(
    nodes: Record,
    showdowns: Showdowns,
    sides: tuple[Record, Record],
    tables: tuple[tuple[Floats, Floats], ...],
    tiles: Tiles,
    first_step: int,
    last_step: int,
) -> None:
    regrets, predicted, sums, reach, values = tables
    for step in range(first_step, last_step):
        for player in range(2):
            other = 1 - player
            forward_reach(nodes, np.intp(0), len(nodes), other, predicted[other], sums[other], reach[other], step)
            fill_showdown_values(showdowns, player, sides[player], sides[other], reach[other], values[player], tiles)
            backward_cfv_predicting(
                nodes, player, regrets[player], predicted[player], sums[player], values[player], step
            )
