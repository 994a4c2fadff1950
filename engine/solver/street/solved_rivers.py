"""Values the betting that follows a turn by solving each river along with it, for two to four players."""

from dataclasses import replace

import numpy as np

from engine.jit.kernel import Flags, Floats, Ints, Record, kernel
from engine.jit.simd import SIMD_WIDTH, load, splat, store, zeros
from engine.rules.betting import Betting
from engine.rules.setup import Seat
from engine.solver.postflop.combos import multiply
from engine.solver.street.cells import Cells
from engine.solver.street.hands import Hands
from engine.solver.street.later_betting import LaterBetting
from engine.solver.street.payments import Payments
from engine.solver.street.river_rounds import (
    ABSENT,
    Round,
    Rounds,
    later_moves,
    no_betting,
    packed,
    play_round,
    scratch_for,
)
from engine.solver.street.showdown import Facing
from engine.solver.street.tree import Tree, build_tree

_DEALT = 46 / 48
"""The share of a column's reach that its cells hold, since each combo rules out two of the rivers."""


class SolvedRivers(LaterBetting):
    """Only what the betting adds to a checked-down pot comes from the cells, so a hand's equity stays exact."""

    def __init__(self, tree: Tree, payments: Payments, hands: list[Hands], cells: Cells) -> None:
        super().__init__(tree, payments, hands)
        self._rounds, self._tiers = packed(_rounds_of(tree)), cells.tiers
        self._down, self._up = [], []
        for player, each in enumerate(hands):
            self._down.append(cells.down[player, 0, : each.width] / np.float32(_DEALT))
            self._up.append(cells.up[player, 0, :, : each.width] / np.float32(_DEALT))
        players, size = len(hands), cells.down.shape[-1]
        self._regrets = zeros(players, self._rounds.rows, size)
        self._dealt, self._won = zeros(players, len(tree.nodes), size), zeros(len(self._rows), size)
        self._scratch = scratch_for(self._rounds, players, size)
        self._still_in = ~np.array([_folded(tree, leaf) for leaf in tree.onward], bool).reshape(-1, players)

    def _value(self, player: int, step: int, due: Flags, facing: list[Facing], reach: list[Floats]) -> None:
        own = self.gains[player]
        for other, (theirs, down) in enumerate(zip(reach, self._down, strict=True)):
            if other != player:
                rows = np.unique(self._rows[due & self._still_in[:, other], other]).astype(np.intp)
                multiply(theirs, rows, down, self._dealt[other], rows)
                _scale_to_one(theirs, rows, self._dealt[other])
        _play(self._rounds, due, self._tiers, player, self._regrets, self._dealt, self._won, self._scratch, step)
        multiply(self._won, np.flatnonzero(due), self._up[player], own.added, np.flatnonzero(due[own.places]))


def _folded(tree: Tree, leaf: int) -> list[bool]:
    return [tree.states[leaf].folded[seat] for seat in tree.seats]


def _rounds_of(tree: Tree) -> list[Round]:
    """Two rounds for each onward leaf: its river, and the same pot checked down, which is taken away."""
    rounds, known = [], dict[object, list[tuple[Tree, list[Record]]]]()
    for place, leaf in enumerate(tree.onward):
        state, reach = tree.states[leaf], tree.nodes["reach"][leaf].copy()
        reach[: len(tree.seats)][_folded(tree, leaf)] = ABSENT
        if (pot := (state.stacks, state.folded)) not in known:
            known[pot] = _played_and_checked_down(state, tree.seats)
        rounds += [Round(place, reach, *each) for each in known[pot]]
    return rounds


def _played_and_checked_down(state: Betting, seats: tuple[Seat, ...]) -> list[tuple[Tree, list[Record]]]:
    in_chips = replace(state, setup=state.setup.in_chips())
    played, checked_down = build_tree(in_chips, later_moves, seats), no_betting(in_chips, seats)
    taken_away = Payments(checked_down).by_player
    for payments in taken_away:
        payments["pots"] *= -1
    return [(played, Payments(played).by_player), (checked_down, taken_away)]


@kernel
def _scale_to_one(reach: Floats, rows: Ints, dealt: Floats) -> None:
    """Divide those rows of dealt[nodes, cells] by the sums of the same rows of reach[nodes, columns]."""
    for row in rows:
        scale = splat(1 / reach[row].sum())
        for column in range(0, dealt.shape[1], SIMD_WIDTH):
            store(dealt, row, column, load(dealt, row, column) * scale)


@kernel
def _play(
    rounds: Rounds,
    due: Flags,
    tiers: int,
    player: int,
    regrets: Floats,
    dealt: Floats,
    won: Floats,
    scratch: tuple[Floats, ...],
    step: int,
) -> None:
    """Set the rows of won[onward leaves, cells] that are `due`."""
    for place in range(len(due)):
        for column in range(0, won.shape[1] * due[place], SIMD_WIDTH):
            store(won, place, column, splat(0))
    for each in rounds.each:
        if due[each.target]:
            play_round(rounds, each, tiers, player, regrets, dealt, won, scratch, step)
