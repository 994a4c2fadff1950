"""Solves a river for three or four players on their real combos, until nobody gains much by changing their strategy."""

from typing import NamedTuple

import numpy as np

from engine.checkpoint import checkpoint
from engine.errors import Illegal
from engine.jit.kernel import Floats, Ints
from engine.jit.simd import padded, zeros
from engine.rules.cards import Cards
from engine.solver.postflop.regret import AVERAGE, BEST_RESPONSE, backward_cfv, forward_reach
from engine.solver.street.exact_showdown import fill_leaf_values, new_tally, rank
from engine.solver.street.payments import PAYMENT, Payments
from engine.solver.street.tree import Tree

_MOST_ITERATIONS, _CHECK_EVERY = 2_000, 20
_MOST_WORK = 3 * 10**8
"""The most values of a combo at a leaf that one solve works out."""


class Result(NamedTuple):
    combos: list[Ints]
    """Each player's."""
    strategies: dict[int, Floats]
    """By decision: [actions, the actor's combos]."""
    chances: Floats
    """How likely each of the first player's combos is."""
    values: tuple[float, ...]
    """Each player's payments, in pots."""
    gain: float | None
    """The most that a best response would gain, in pots."""


def chances_of_deals(board: Cards, weights: Floats) -> Floats:
    """[players, 1326]: the weight of the deals in which each player holds each combo."""
    ranked, tally = rank(board, weights), new_tally(len(weights) - 1)
    held = weights[:, ranked.combos]
    if not held.any(axis=1).all():
        raise Illegal(f"Every hand in range {held.any(axis=1).argmin() + 1} holds a card that is on the board.")
    reach, deals = zeros(2, len(weights), 1, padded(held.shape[1]))
    reach[:, 0, : held.shape[1]] = held / held.max(axis=1, keepdims=True)
    for player in range(len(weights)):
        fill_leaf_values(np.array([(0, 0, False, 1)], PAYMENT), player, ranked, reach, tally, deals[player])
    chances = np.zeros(weights.shape)
    chances[:, ranked.combos] = (deals.astype(float) * reach)[:, 0, : held.shape[1]]
    if (chances.sum(axis=1) < 1e-6 * reach[:, 0].sum(axis=1).prod()).any():
        raise Illegal("The ranges can't all be dealt: their hands share too many cards.")
    return chances


class ExactRiver:
    """Everyone's regrets, average strategies and reach. The columns are the combos that anyone holds, weakest first."""

    def __init__(self, tree: Tree, board: Cards, weights: Floats) -> None:
        self._tree, self._ranked, self._tally = tree, rank(board, weights), new_tally(len(weights) - 1)
        self._chances, self._payments = chances_of_deals(board, weights), Payments(tree).by_player
        self._players, held = range(len(weights)), weights[:, self._ranked.combos]
        width = padded(held.shape[1])
        self._regrets, self._sums = ([zeros(rows, width) for rows in tree.rows] for _ in range(2))
        self._values, self._reach = zeros(len(tree.nodes), width), zeros(len(weights), len(tree.nodes), width)
        self._reach[:, 0, : held.shape[1]] = held / held.max(axis=1, keepdims=True)
        self._work = np.count_nonzero(held, axis=1) @ [len(each) for each in self._payments]

    def solve(self, accuracy: float) -> Result:
        """Iterate until no best response gains over `accuracy` pots, or the work runs out."""
        most, done = min(_MOST_WORK // self._work, _MOST_ITERATIONS), 0
        if most < 5 * _CHECK_EVERY:
            raise Illegal("That tree is too large. Use fewer sizes, larger raises, a shorter stack or narrower ranges.")
        while True:
            self._carry_all(done + 1)
            for step in range(done + 1, done + 1 + _CHECK_EVERY):
                checkpoint()
                for player in self._players:
                    self._traverse(player, step)
                    self._carry(player, step, self._sums[player])
            done += _CHECK_EVERY
            self._carry_all(AVERAGE)
            values = tuple(self._value(player, AVERAGE) for player in self._players)
            gain = max(self._value(player, BEST_RESPONSE) - values[player] for player in self._players)
            if gain <= accuracy or done >= most:
                return self._result(values, max(gain, 0))

    def _value(self, player: int, step: int) -> float:
        """The player's value in pots, once everyone's reach is that of the average strategy."""
        self._traverse(player, step)
        return float(self._values[0].astype(float) @ self._reach[player, 0] / self._chances[player].sum())

    def _result(self, values: tuple[float, ...], gain: float) -> Result:
        held, strategies = [np.flatnonzero(each[0]) for each in self._reach], {}
        for index in self._tree.decisions:
            actor, _, actions, row, _ = self._tree.nodes[index].tolist()
            sums = self._sums[actor][row : row + actions, held[actor]].astype(float)
            strategies[index] = sums / sums.sum(axis=0)
        combos = [self._ranked.combos[each] for each in held]
        return Result(combos, strategies, self._chances[0, combos[0]] / self._chances[0].sum(), values, gain)

    def _carry_all(self, step: int) -> None:
        """Set everyone's reach by the current or the average strategy, and add nothing to the average."""
        for player in self._players:
            self._carry(player, step, self._sums[player] if step == AVERAGE else self._sums[player][:0])

    def _carry(self, player: int, step: int, sums: Floats) -> None:
        nodes = self._tree.nodes
        forward_reach(nodes, np.intp(0), len(nodes), player, self._regrets[player], sums, self._reach[player], step)

    def _traverse(self, player: int, step: int) -> None:
        nodes, values = self._tree.nodes, self._values
        values[:] = 0
        fill_leaf_values(self._payments[player], player, self._ranked, self._reach, self._tally, values)
        backward_cfv(nodes, np.intp(0), len(nodes), player, self._regrets[player], self._sums[player], values, step)
