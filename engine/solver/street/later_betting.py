"""Adds the betting that follows a flop or a turn to the values of a street's leaves."""

from abc import ABC, abstractmethod

import numpy as np

from engine.jit.kernel import Flags, Floats, Ints, Record, allocating_kernel, kernel
from engine.jit.simd import SIMD_WIDTH, load, splat, store, zeros
from engine.rules.setup import Seat
from engine.solver.postflop.regret import AVERAGE, iteration_weight
from engine.solver.street.hands import Hands
from engine.solver.street.payments import PAYMENT, Payments, rivals_among
from engine.solver.street.showdown import Facing, row_of
from engine.solver.street.tree import MOST_PLAYERS, Tree

_RARE, _RARE_STRIDE = 0.01, 6
"""A leaf that less than this share of the opponents' deals reach is valued afresh only once in so many iterations."""


class Gains:
    """What the later betting adds for one player, at the onward leaves where they are still in."""

    def __init__(self, tree: Tree, payments: Payments, seat: Seat, hands: Hands) -> None:
        onward = tree.onward
        self.places = np.flatnonzero([not tree.states[leaf].folded[seat] for leaf in onward])
        """Where each of those leaves is among all the onward ones."""
        self.leaves: Record = np.array([_leaf(tree, payments, seat, onward[place]) for place in self.places], PAYMENT)
        """Their `pots` is what the pot at the leaf is worth to the player."""
        self.added, self.won, self.met = zeros(3, len(self.places), hands.width)
        """The last answer, in pots at the leaf, and the two sums that average them. Each is [leaves, columns]."""


class LaterBetting(ABC):
    """Values the later betting for each iteration's ranges.

    An answer for the average strategy's ranges would be less accurate than the average of those answers, so that is
    what a finished solve reports.
    """

    def __init__(self, tree: Tree, payments: Payments, hands: list[Hands]) -> None:
        self._rows = tree.nodes["reach"][tree.onward]
        self.gains = [Gains(tree, payments, *each) for each in zip(tree.seats, hands, strict=True)]

    def add(self, player: int, step: int, facing: list[Facing], reach: list[Floats], values: Floats) -> None:
        """Add the later betting to the player's values[nodes, columns]."""
        own = self.gains[player]
        if step == AVERAGE:
            own.added[:] = own.won / np.maximum(own.met, np.float32(1e-36))
        else:
            self._value(player, step, _due(own.places, self._rows, facing[player].shares, player, step), facing, reach)
        _add(own.leaves, player, facing[player], own.added, iteration_weight(step), own.won, own.met, values)

    @abstractmethod
    def _value(self, player: int, step: int, due: Flags, facing: list[Facing], reach: list[Floats]) -> None:
        """Set the player's `added` at the onward leaves that are `due`."""


def _leaf(tree: Tree, payments: Payments, seat: Seat, leaf: int) -> tuple[object, ...]:
    state, stakes, worth = tree.states[leaf], payments.stakes[leaf], 1.0
    if state.setup.uses_icm:
        # Later betting is counted in chips, so each is given what a chip of the present pot is worth in prizes.
        own = [place for place, pot in enumerate(stakes.pots) if seat in pot.contenders]
        worth = sum(stakes.gains[place][seat] for place in own) / sum(stakes.pots[place].chips for place in own)
    return leaf, tree.nodes["reach"][leaf], rivals_among(tree, state.live, seat), worth * state.pot / payments.unit


@allocating_kernel
def _due(places: Ints, rows: Ints, shares: Floats, player: int, step: int) -> Flags:
    """Which onward leaves to value for the player now. rows[leaves, players] is where everyone's reach is at each."""
    due = np.zeros(len(rows), np.bool_)
    for place in places:
        met = 1.0
        for other in range(MOST_PLAYERS):
            if other != player and rows[place, other]:
                met *= shares[rows[place, other]]
        due[place] = met > _RARE or step == 1 or (step + place) % _RARE_STRIDE == 0
    return due


@kernel
def _add(
    leaves: Record, player: int, facing: Facing, added: Floats, weight: float, won: Floats, met: Floats, values: Floats
) -> None:
    for place in range(len(leaves)):
        leaf = leaves[place]
        for column in range(0, values.shape[1], SIMD_WIDTH):
            dealt = splat(1)
            for other in range(facing.players):
                if other != player:
                    dealt *= load(facing.faced, row_of(facing, leaf, other), column)
            value = dealt * load(added, place, column)
            store(values, leaf.leaf, column, load(values, leaf.leaf, column) + splat(leaf.pots) * value)
            store(won, place, column, load(won, place, column) + splat(weight) * value)
            store(met, place, column, load(met, place, column) + splat(weight) * dealt)
