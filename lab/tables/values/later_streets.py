"""The slow solve that the value model learns from: the turn and river below one leaf, for two to four players."""

from typing import NamedTuple

import numpy as np

from engine.jit.kernel import Floats, Ints, Record, allocating_kernel
from engine.jit.simd import SIMD_WIDTH, load, splat, store, zeros
from engine.rules.betting import Betting, Kind, Street
from engine.solver.postflop.combos import multiply
from engine.solver.postflop.regret import backward_cfv, forward_reach, iteration_weight
from engine.solver.street.cells import Cells
from engine.solver.street.payments import PAYMENT, Payments
from engine.solver.street.river_rounds import Round, Rounds, later_moves, no_betting, packed, play_round, scratch_for
from engine.solver.street.tree import Tree, build_tree

_ABANDONED = 1e-5  # A round that less than this share of the opponents' deals reach is skipped.


class _Game(NamedTuple):
    turn: Record
    moved: Ints
    """[players, nodes]: the turn's nodes that hold each player's reach, and after them -1."""
    targets: Ints
    rounds: Rounds


class LaterStreets:
    """CFR on all the betting after one leaf of a flop or a turn. It averages its iterations' values."""

    def __init__(self, leaf: Betting, cells: Cells, players: Ints) -> None:
        """`players` is the place in `cells` of each player who is still in."""
        self._cells, self._players = cells, players
        turn = build_tree(leaf, later_moves) if leaf.street is Street.TURN else no_betting(leaf, leaf.live)
        self._game = _game_of(leaf, turn)
        (_, turns, width, size), count, nodes = cells.down.shape, len(players), len(turn.nodes)
        rows = max(*turn.rows, 1), self._game.rounds.rows
        self._regrets = zeros(count, turns, rows[0], width), zeros(turns, count, rows[1], size)
        self._turn = (
            zeros(count, nodes, width),
            zeros(nodes + 2, width),
            zeros(count, nodes, size),
            zeros(nodes + 2, size),
        )
        self._river = scratch_for(self._game.rounds, count, size)
        self._won, self._met = np.zeros((2, count, width))

    def traverse(self, player: int, entering: Floats, step: int) -> Floats:
        """Return [columns]: the pots that the betting adds to each hand, against entering[players, columns]."""
        masses = entering.sum(axis=1, keepdims=True)
        self._turn[0][:, 0] = entering / masses
        added, deals = self._pass(player, step, float(masses.prod(dtype=float) / masses[player, 0]))
        return np.asarray(added / np.maximum(deals, np.float32(1e-30)))

    def solve(self, entering: Floats, iterations: int) -> None:
        """Run every player's iterations for ranges that stay as they are."""
        self._turn[0][:, 0] = entering / entering.sum(axis=1, keepdims=True)
        for step in range(1, iterations + 1):
            for player in range(len(entering)):
                self._pass(player, step, 1)

    def average(self) -> Floats:
        """[players, columns]: the mean of what `traverse` has returned, with the later iterations counting for more."""
        return np.asarray(self._won / np.maximum(self._met, 1e-300), np.float32)

    def _pass(self, player: int, step: int, mass: float) -> tuple[Floats, Floats]:
        played, checked_down, deals = found = np.zeros((3, self._won.shape[1]), np.float32)
        _traverse(self._game, self._cells, self._players, player, self._regrets, self._turn, self._river, step, found)
        played -= checked_down
        self._won[player] += iteration_weight(step) * mass * played
        self._met[player] += iteration_weight(step) * mass * deals
        return played, deals


def _game_of(root: Betting, turn: Tree) -> _Game:
    """Two more targets follow the turn's nodes: each hand's value in a checked-down pot, and its deals' weight."""
    seats, count, reaches, rounds = turn.seats, len(turn.nodes), turn.nodes["reach"], []

    def constants(pots: list[float]) -> list[Record]:
        return [np.array([(0, 0, False, each)] if each else [], PAYMENT) for each in pots]

    for leaf in turn.leaves:
        river = build_tree(turn.states[leaf] if count > 1 else root, later_moves, seats)
        rounds.append(Round(leaf, reaches[leaf], river, Payments(river, root).by_player))
    over = no_betting(root, seats)
    for index in turn.decisions:
        state, leaf = turn.states[index], turn.children(index)[0]
        if turn.lines[leaf][-1].kind is Kind.FOLD:
            while turn.children(leaf):
                leaf = turn.children(leaf)[0]
            lost = (state.stacks[state.seat] - root.stacks[state.seat]) / root.pot
            paid = constants([lost * (seat == state.seat) for seat in seats])
            rounds.append(Round(leaf, reaches[index], over, paid))
    rounds.append(Round(count, reaches[0], over, Payments(over).by_player))
    rounds.append(Round(count + 1, reaches[0], over, constants([1.0] * len(seats))))
    moved = np.full((len(seats), count + 1), -1)
    for player, row in enumerate(moved):
        own = np.unique(reaches[:, player])
        row[: len(own)] = own
    return _Game(turn.nodes, moved, np.array([*turn.leaves, count, count + 1]), packed(rounds))


@allocating_kernel
def _traverse(
    game: _Game,
    cells: Cells,
    places: Ints,
    player: int,
    regrets: tuple[Floats, Floats],
    turn: tuple[Floats, ...],
    river: tuple[Floats, ...],
    step: int,
    found: Floats,
) -> None:
    """Add to found[3, columns] the player's values at the root and at the two extra targets, on every turn card."""
    reach, values, dealt, won = turn
    nodes, top, no_sums = game.turn, np.intp(0), values[:0]
    masses = np.ones((len(places), len(nodes)))
    for card in range(cells.down.shape[1]):
        for other in range(len(places)):
            if other != player:
                forward_reach(nodes, top, len(nodes), other, regrets[0][other, card], no_sums, reach[other], step)
                rows = game.moved[other, : np.argmin(game.moved[other])]
                multiply(reach[other], rows, cells.down[places[other], card], dealt[other], rows)
                for row in rows:
                    masses[other, row] = reach[other, row].sum()
        for target in game.targets:
            for column in range(0, won.shape[1], SIMD_WIDTH):
                store(won, target, column, splat(0))
        for each in game.rounds.each:
            mass = 1.0
            for other in range(len(places)):
                mass *= masses[other, each.reach[other]]
            if mass > _ABANDONED and each.first_payment[player] < each.last_payment[player]:
                play_round(game.rounds, each, cells.tiers, player, regrets[1][card], dealt, won, river, step)
        multiply(won, game.targets, cells.up[places[player], card], values, game.targets)
        backward_cfv(nodes, top, len(nodes), player, regrets[0][player, card], no_sums, values, step)
        for place, row in enumerate((top, len(nodes), len(nodes) + 1)):
            for column in range(0, values.shape[1], SIMD_WIDTH):
                store(found, place, column, load(found, place, column) + load(values, row, column))
