"""Runs discounted CFR on one street's tree, for two to four players."""

import numpy as np

from engine.checkpoint import checkpoint
from engine.jit.kernel import Floats, Ints
from engine.jit.simd import zeros
from engine.rules.cards import Cards
from engine.solver.postflop.combos import multiply
from engine.solver.postflop.regret import AVERAGE, backward_cfv, forward_reach
from engine.solver.street.cells import Cells
from engine.solver.street.hands import TIERS, Hands, matchups
from engine.solver.street.later_betting import LaterBetting
from engine.solver.street.learned_betting import LearnedBetting
from engine.solver.street.network import Network, shipped
from engine.solver.street.payments import Payments
from engine.solver.street.showdown import Facing, fill_leaf_values, rank_tiers
from engine.solver.street.solved_rivers import SolvedRivers
from engine.solver.street.sparse import SparseReach, gather, multiply_sparse, sparse_reach
from engine.solver.street.tree import Tree


class StreetSolver:
    """Holds each player's regrets, average strategy, reach and values, in arrays of [rows or nodes, columns]."""

    def __init__(self, tree: Tree, board: Cards, hands: list[Hands], later: Network | Cells | None = None) -> None:
        """`later` replaces the shipped value model: it is another one, or the cells to solve a turn's rivers on."""
        self.tree, self.hands, self.payments, self.players = tree, hands, Payments(tree), range(len(hands))
        nodes, self._steps = len(tree.nodes), 0
        self._regrets, self._sums = ([zeros(tree.rows[p], hands[p].width) for p in self.players] for _ in range(2))
        self.reach, self._values = ([zeros(nodes, each.width) for each in hands] for _ in range(2))
        self._scratch = [zeros(3, each.width) for each in hands]
        self._by_tier = [np.ascontiguousarray(each.tiers.T) for each in hands]
        self._wholes = [float(each.weights.sum()) for each in hands]
        rows, river = nodes + len(hands), len(board) == 5
        below, shares = zeros(rows + 1, TIERS), zeros(rows)
        self.facing = [
            Facing(zeros(rows, 3 * each.width), below, shares, each.tiers, len(hands), river) for each in hands
        ]
        self._moved = [_moves_of(tree, player, hands[player].width, river=river) for player in self.players]
        self._shown = [
            list(zip((self.facing[other].faced for other in self.players if other != player), matrices, strict=True))
            for player, matrices in enumerate(matchups(board, hands))
        ]
        """For each player: what each opponent faces, and the matrix that gives it."""
        for player in self.players:
            self.reach[player][0] = hands[player].weights
            root, row = np.zeros(1, np.intp), np.array([nodes + player])
            for faced, matrix in self._shown[player]:
                multiply(self.reach[player], root, matrix, faced, row)
            self._rank(player, root, row)
            self._carry(player, 1)
        self.later: LaterBetting | None = None
        if tree.onward and isinstance(later, Cells):
            self.later = SolvedRivers(tree, self.payments, hands, later)
        elif tree.onward:
            assert not isinstance(later, Cells)
            self.later = LearnedBetting(tree, self.payments, hands, later or shipped(tree.states[0].street))
            self.later.look(np.ones(len(tree.onward), bool), self.facing, self.reach)

    def iterate(self, iterations: int) -> None:
        """Players update in turn, each against the others' newest strategies."""
        for _ in range(iterations):
            checkpoint()
            self._steps += 1
            for player in self.players:
                if self.tree.rows[player]:
                    self._back_up(player, self._steps)
                    self._carry(player, self._steps + 1)

    def finish(self) -> None:
        """Set everyone's reach and values to those of the average strategies. To iterate again, `resume` first."""
        for player in self.players:
            self._carry(player, AVERAGE)
        for player in self.players:
            if self.later and not self.tree.rows[player]:
                self._back_up(player, 1)  # The later betting has not been valued for a player who is all-in.
            self._back_up(player, AVERAGE)

    def resume(self) -> None:
        for player in self.players:
            self._carry(player, self._steps + 1)

    def strategy(self, index: int) -> Floats:
        """[actions, columns]: the average strategy at this node."""
        actor, _, actions, row, _ = self.tree.nodes[index].tolist()
        sums = self._sums[actor][row : row + actions]
        return np.asarray(sums / sums.sum(axis=0))

    def deals(self, index: int, player: int) -> Floats:
        """[columns]: the weight of the opponents' hands at this node that each of the player's leaves possible."""
        faced, width, roots = self.facing[player].faced, self.hands[player].width, len(self.tree.nodes)
        rows = [row or roots + other for other, row in enumerate(self.tree.nodes["reach"][index, : len(self.hands)])]
        return np.asarray(faced[rows[:player] + rows[player + 1 :], :width].prod(axis=0))

    def values(self, index: int, player: int, rows: range) -> Floats:
        """[rows, columns]: the player's payments in pots, where `rows` is node `index` itself or its children."""
        deals = self.deals(index, player)
        return np.asarray(self._values[player][rows.start : rows.stop] / np.where(deals > 0, deals, np.inf))

    def fill_leaves(self, player: int, step: int, values: Floats) -> None:
        """Add what each leaf is worth to the player's values[nodes, columns]."""
        fill_leaf_values(self.payments.by_player[player], player, self.facing[player], self._scratch[player], values)
        if self.later:
            self.later.add(player, step, self.facing, self.reach, values)

    def _back_up(self, player: int, step: int) -> None:
        nodes, values = self.tree.nodes, self._values[player]
        values.fill(0)
        self.fill_leaves(player, step, values)
        backward_cfv(nodes, np.intp(0), len(nodes), player, self._regrets[player], self._sums[player], values, step)

    def _carry(self, player: int, step: int) -> None:
        """Pass the player's reach down the tree, and bring what each opponent faces up to date."""
        nodes, reach, moved = self.tree.nodes, self.reach[player], self._moved[player]
        forward_reach(nodes, np.intp(0), len(nodes), player, self._regrets[player], self._sums[player], reach, step)
        gather(reach, moved)
        for faced, matrix in self._shown[player]:
            multiply_sparse(moved, matrix, len(nodes) + player, faced)
        self._rank(player, moved.nodes, moved.nodes)

    def _rank(self, player: int, nodes: Ints, rows: Ints) -> None:
        """Sort the player's reach at those nodes into tiers, in those rows."""
        facing = self.facing[player]
        if not facing.river:
            multiply(self.reach[player], nodes, self._by_tier[player], facing.below, rows)
            rank_tiers(facing.below, facing.shares, rows, self._wholes[player])


def _moves_of(tree: Tree, player: int, width: int, *, river: bool) -> SparseReach:
    """A folded range only holds cards. Before the river, the last block of `matchups` is only for the value model."""
    reaches = tree.nodes["reach"][:, player]
    nodes = np.unique(reaches)[1:].astype(np.intp)
    folded = np.array([tree.states[node].folded[tree.seats[player]] for node in nodes], bool)
    return sparse_reach(nodes, np.where(folded, 1, 2 + (river | np.isin(nodes, reaches[tree.onward]))), width)
