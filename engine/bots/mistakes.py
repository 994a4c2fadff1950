"""Describes a player type's typical mistakes as data, and mixes them into a strategy."""

from dataclasses import dataclass

import numpy as np

from engine.bots.action_rows import CALLS, FOLDS, LARGE, ODD, SMALL
from engine.bots.betting_state import may_raise, to_call
from engine.bots.buckets import GUTSHOT, MADE, N_DRAW_KINDS, bucket_count
from engine.bots.position import still_to_act
from engine.jit.kernel import Floats, Record, kernel
from engine.rules.ranges import N_HAND_CLASSES, Range

NOTHING, BET, RAISE = (0,), (1,), (2,)
"""What the actor faces, as the number of bets and raises on this street. Add the tuples to mean any of several."""
PRESSURE = BET + RAISE
BETS = (SMALL, LARGE)
MOST_MISTAKES = 5
MISTAKE = np.dtype(
    [
        *((name, np.int64) for name in ("when", "instead_of", "does", "behind")),
        ("hands", np.float32, N_HAND_CLASSES),
    ],
    align=True,
)


@dataclass(frozen=True, slots=True)
class Mistake:
    """With these `hands` and `facing` this betting, take the action `does` in place of those in `instead_of`."""

    name: str
    facing: tuple[int, ...]
    hands: str | tuple[float, float]
    """Before the flop, a range. After it, a band of made strength, as the share of all combos beaten."""
    instead_of: tuple[int, ...]
    does: int
    streets: tuple[int, ...] = (1, 2, 3)
    """The streets on which a postflop mistake is made."""
    draws: bool = False
    """Whether a hand with a gutshot or a better draw makes the mistake too, whatever its made strength."""
    behind: int = 0
    """The mistake is made only with at least this many players still to act."""

    def row(self) -> Record:
        """Return the mistake as the fields of a MISTAKE record, for the kernels."""
        streets: tuple[int, ...]
        if isinstance(self.hands, str):
            streets, hands = (0,), Range.parse(self.hands).chart().ravel()
        else:
            streets, chosen = self.streets, (self.hands[0] <= MADE) & (self.hands[1] > MADE)
            if self.draws:
                chosen |= np.arange(N_HAND_CLASSES) % N_DRAW_KINDS >= GUTSHOT
            hands = chosen.astype(np.float64)
        when = sum(1 << 3 * street + raises for street in streets for raises in self.facing)
        return when, sum(1 << row for row in self.instead_of), self.does, self.behind, hands


@kernel
def add_mistakes(state: Record, style: Record, strategy: Floats, meant: Floats) -> None:
    """Change strategy[action, bucket] so that the style's `error_rate` of decisions draws a mistake.

    Each mistake that fits the situation is equally likely to be drawn. `meant` is scratch space.
    """
    count, drawn_from = bucket_count(state.street), 0
    fitting = mistaken = 0  # A bit for each mistake that fits, and for each action that one of those replaces.
    for index in range(MOST_MISTAKES):
        if _fits(state, style.mistakes[index]):
            fitting |= 1 << index
            mistaken |= style.mistakes[index].instead_of
            drawn_from += 1
    for row in range(ODD):
        if mistaken >> row & 1:
            chance = np.float32(style.error_rate / drawn_from)
            for bucket in range(count):
                meant[row, bucket] = strategy[row, bucket] * chance
    for index in range(MOST_MISTAKES):
        mistake = style.mistakes[index]
        for row in range(ODD * (fitting >> index & 1)):
            if mistake.instead_of >> row & 1:
                source, target, share, hands = strategy[row], strategy[mistake.does], meant[row], mistake.hands
                for bucket in range(count):
                    source[bucket] -= share[bucket] * hands[bucket]
                for bucket in range(count):
                    target[bucket] += share[bucket] * hands[bucket]


@kernel
def _fits(state: Record, mistake: Record) -> bool:
    if not mistake.when >> 3 * state.street + min(state.raises, 2) & 1 or still_to_act(state) < mistake.behind:
        return False
    if mistake.does == FOLDS:
        return bool(to_call(state, state.actor) > 0)
    return bool(mistake.does == CALLS or may_raise(state))
