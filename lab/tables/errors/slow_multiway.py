"""The reference for three players: every deal of narrow ranges is counted, and the later streets are really solved."""

from math import comb

import numpy as np

from engine.equity.evaluator import COMBO_BITS
from engine.jit.kernel import Floats, Ints
from engine.rules.betting import Betting
from engine.rules.cards import Cards
from engine.rules.ranges import COMBOS
from engine.solver.postflop.board import ranks
from engine.solver.postflop.regret import AVERAGE
from engine.solver.postflop.solution import Solution
from engine.solver.street.cells import cells_of
from engine.solver.street.hands import Hands, prepare_hands
from engine.solver.street.live import live_moves, menu_of, solution_of
from engine.solver.street.showdown import GAUSS
from engine.solver.street.solver import StreetSolver
from engine.solver.street.tree import Tree, build_tree
from lab.tables.values.later_streets import LaterStreets
from lab.tables.values.samples import entering

_ABANDONED = (
    3e-4  # While less than this share of the opponents' deals reach a leaf, its later streets are left as they are.
)


def solve_slowly(betting: Betting, board: Cards, weights: Floats, iterations: int) -> Solution:
    """On the coach's own tree for this street. weights is [3, 1326]."""
    solver = SlowSolver(build_tree(betting, live_moves(betting, (), 0, menu_of(betting))), board, weights)
    solver.iterate(iterations)
    solver.finish()
    return solution_of(solver, weights)


class SlowSolver(StreetSolver):
    def __init__(self, tree: Tree, board: Cards, weights: Floats) -> None:
        super().__init__(tree, board, prepare_hands(board, weights, len(COMBOS)))
        self.later, self._streets = None, {}
        self._shares = [_shares(board, self.hands[p], *self.hands[:p], *self.hands[p + 1 :]) for p in self.players]
        cells = cells_of(board, weights, self.hands, fine=True) if tree.onward else None
        for leaf in tree.onward:
            assert cells
            players = np.array([tree.seats.index(seat) for seat in tree.states[leaf].live])
            self._streets[leaf] = LaterStreets(tree.states[leaf], cells, players), players

    def deals(self, index: int, player: int) -> Floats:
        return np.asarray(self._met(player, (0, 0), self.tree.nodes["reach"][[index]])[0])

    def fill_leaves(self, player: int, step: int, values: Floats) -> None:
        payments, others = self.payments.by_player[player], [each for each in self.players if each != player]
        for rivals in self._shares[player]:
            paid = payments[(payments["rivals"][:, others] == rivals).all(axis=1)]
            np.add.at(values, paid["leaf"], paid["pots"][:, None] * self._met(player, rivals, paid["reach"]))
        all_deals = self.deals(0, player).sum()
        for leaf, deals in zip(
            self._streets, self._met(player, (0, 0), self.tree.nodes["reach"][list(self._streets)]), strict=True
        ):
            later, players = self._streets[leaf]
            for place in np.flatnonzero(players == player).tolist():
                if step == AVERAGE or deals.sum() < _ABANDONED * all_deals:
                    added = later.average()[place]
                else:
                    added = later.traverse(place, entering(self, leaf, players), step)
                values[leaf] += deals * added[: len(deals)] * (self.tree.states[leaf].pot / self.payments.unit)

    def _met(self, player: int, rivals: tuple[int, int], rows: Ints) -> Floats:
        """[rows, columns]: the weight of the deals that the player wins from those rivals, at those rows of reach."""
        (first, second), shares = (each for each in self.players if each != player), self._shares[player][rivals]
        needed, places = np.unique(rows[:, second], return_inverse=True)
        partly = (self.reach[second][needed] @ shares.reshape(-1, shares.shape[2]).T).reshape(-1, *shares.shape[:2])
        return np.asarray(np.einsum("rca,ra->rc", partly[places], self.reach[first][rows[:, first]]))


def _shares(board: Cards, own: Hands, first: Hands, second: Hands) -> dict[tuple[int, int], Floats]:
    """By which opponents are rivals, [own, first, second]: our share of the pot, or 0 where cards clash."""
    table, bits = ranks(board), [COMBO_BITS[each.combos] for each in (own, first, second)]
    dealt = (bits[0][:, None, None] & (bits[1][:, None] | bits[2]) == 0) & (bits[1][:, None] & bits[2] == 0)
    ours = table[:, own.combos].T[:, :, None]

    def beaten(theirs: Hands, rival: int, ties: float) -> Floats:
        """[own, runouts, theirs]"""
        held = table[:, theirs.combos]
        won = (ours > held) + np.float32(ties) * (ours == held) if rival else np.float32(1)
        return np.asarray(won * (ours > 0) * (held > 0), np.float32)

    found, runouts = {}, comb(46 - len(board), 5 - len(board))
    for rivals in ((0, 0), (0, 1), (1, 0), (1, 1)):
        # A pot that is split between tied hands is the mean of these two shares of the ties (Gauss's rule).
        won = sum(
            beaten(first, rivals[0], ties).swapaxes(1, 2) @ beaten(second, rivals[1], ties)
            for ties in (0.5 - GAUSS, 0.5 + GAUSS)
        )
        shares = found[rivals] = np.zeros((own.width, first.width, second.width), np.float32)
        shares[: len(bits[0]), : len(bits[1]), : len(bits[2])] = dealt * won / (2 * runouts)
    return found
