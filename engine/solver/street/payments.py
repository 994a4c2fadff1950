"""What the leaves of a street pay, with side pots, rake and prizes, if there is no more betting after them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.icm.prizes import endings, icm_values, stakes_in
from engine.jit.kernel import Record
from engine.rules.betting import FOLD, Betting, Kind
from engine.rules.pots import Pot, pots, uncalled
from engine.solver.street.tree import MOST_PLAYERS, Tree

PAYMENT = np.dtype(
    [("leaf", np.int32), ("reach", np.int32, MOST_PLAYERS), ("rivals", np.uint8, MOST_PLAYERS), ("pots", np.float32)],
    align=True,
)
"""A part of one player's value at a leaf: so many starting pots, if their hand beats each rival's.

With no rivals it is paid in every deal. What the player has put in is such a payment, of a negative amount.
"""
_NO_RIVALS = (False,) * MOST_PLAYERS


class Stakes(NamedTuple):
    """What each seat stands to end the hand with, in chips or, where prizes matter, in their ICM value."""

    pots: list[Pot]
    kept: Sequence[float]
    """By seat: its value if it wins no pot."""
    gains: Sequence[Sequence[float]]
    """By pot and seat: what winning that pot adds."""


def stakes_at(states: Sequence[Betting]) -> list[Stakes]:
    """The stakes of each of one hand's states, if the betting ended there."""
    setup = states[0].setup
    if not setup.uses_icm:
        return [_in_chips(state) for state in states]
    ways = [endings(state) for state in states]
    stacks, places = np.unique(np.concatenate([stacks for stacks, _ in ways]), axis=0, return_inverse=True)
    values = np.split(icm_values(setup, stacks)[places], np.cumsum([len(stacks) for stacks, _ in ways]))
    found = (stakes_in(each, won) for each, (_, won) in zip(values, ways, strict=False))
    return [
        Stakes(pots(state), kept.tolist(), gains.tolist()) for state, (kept, gains) in zip(states, found, strict=True)
    ]


class Payments:
    """A tree's payments. They count from what each player has behind at `start`, in units of the pot there."""

    def __init__(self, tree: Tree, start: Betting | None = None) -> None:
        self._tree, self._start = tree, start or tree.states[0]
        self.unit = self._start.pot
        self.stakes = dict(zip(tree.leaves, stakes_at([tree.states[leaf] for leaf in tree.leaves]), strict=True))
        """By leaf."""
        self._folds = self._values_of_folding()
        self._zero = self._behind()
        self.by_player: list[Record] = [self._of(player) for player in range(len(tree.seats))]

    def of_folding(self, index: int) -> float:
        """What the actor at this node would be paid for folding, in pots."""
        return (self._folds[index] - self._zero[self._tree.states[index].seat]) / self.unit

    def _behind(self) -> Sequence[float]:
        # Any fixed amount would do. One near the values keeps float32's digits for the differences between them.
        start = self._start
        return self.stakes[self._tree.leaves[0]].kept if start.setup.uses_icm else start.stacks

    def _values_of_folding(self) -> dict[int, float]:
        """By decision. Under ICM a fold's value depends on the others' results, and they are taken to call."""
        tree = self._tree
        decisions = {index: state for index, state in enumerate(tree.states) if index not in self.stakes}
        if not self._start.setup.uses_icm:
            return {index: state.stacks[state.seat] for index, state in decisions.items()}
        ends = stakes_at([_called_down(state.after(FOLD)) for state in decisions.values()])
        return {index: end.kept[state.seat] for (index, state), end in zip(decisions.items(), ends, strict=True)}

    def _of(self, player: int) -> Record:
        tree, seat, found = self._tree, self._tree.seats[player], []
        reaches, children = tree.nodes["reach"].tolist(), tree.nodes["child"].tolist()
        for index in np.flatnonzero(tree.nodes["actor"] == player).tolist():
            # However the others play on, a fold pays the same. So it is paid once, at the first leaf below the fold.
            if tree.lines[leaf := children[index]][-1].kind is Kind.FOLD:
                while leaf not in self.stakes:
                    leaf = children[leaf]
                found.append((leaf, reaches[index], _NO_RIVALS, self.of_folding(index)))
        for leaf, stakes in self.stakes.items():
            if tree.states[leaf].folded[seat]:
                continue
            by_rivals = {_NO_RIVALS: stakes.kept[seat] - self._zero[seat]}
            for pot, gains in zip(stakes.pots, stakes.gains, strict=True):
                if seat in pot.contenders:
                    rivals = rivals_among(tree, pot.contenders, seat)
                    by_rivals[rivals] = by_rivals.get(rivals, 0) + gains[seat]
            found += [(leaf, reaches[leaf], rivals, paid / self.unit) for rivals, paid in by_rivals.items()]
        return np.array([payment for payment in found if payment[-1]], PAYMENT)


def rivals_among(tree: Tree, contenders: Sequence[int], seat: int) -> tuple[bool, ...]:
    """A payment's `rivals`: for each player, whether they are among the contenders and not in this seat."""
    return *(other != seat and other in contenders for other in tree.seats), *_NO_RIVALS[len(tree.seats) :]


def _in_chips(state: Betting) -> Stakes:
    shared, (bettor, excess), kept = pots(state), uncalled(state), list(state.stacks)
    kept[bettor] += excess
    after_rake = 1 - state.setup.rake_on(state.pot - excess) / (state.pot - excess)
    return Stakes(shared, kept, [[pot.chips * after_rake] * len(kept) for pot in shared])


def _called_down(state: Betting) -> Betting:
    while state.actor is not None and state.to_call:
        state = state.after(state.check_or_call())
    return state
