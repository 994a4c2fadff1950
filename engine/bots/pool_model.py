"""A pool's fitted weights, and what they are weights on. `railbird lab pool-fit` fits them.

A decision is four choices in log-odds: to fold; if not, to bet or raise; and a small or a huge size against a large
one. Each is a weighted sum of a few `SHAPES` over the buckets, so that hands alike play alike. A small network gives
those weights, the *coefficients*, from the betting and the board. The flop divides two such networks.
"""

from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from engine.bots.buckets import GUTSHOT, MADE, N_DRAW_KINDS, POSTFLOP, SLIGHT, STRONG
from engine.bots.matchups import matchups
from engine.bots.realised_equity import strongest_first
from engine.jit.kernel import Floats, Record
from engine.rules.ranges import COMBO_TO_CLASS, N_HAND_CLASSES, cell

FILE = Path(__file__).with_name("pools.npz")

TO_FOLD, TO_RAISE, TO_SMALL, TO_HUGE = range(4)
CHOICES, N_SHAPES, FEATURES, HIDDEN = 4, 12, 40, 16
STEPS = 7
"""Shape 0 is flat. The next ones, this many, each rise from 0 to 1 over one stretch of strength."""
SIZE_CASES = 5
"""An open, a 3-bet, a later raise before the flop, a bet, and a raise after the flop."""

POOL = np.dtype(
    [
        ("fitted", np.bool_),
        ("direct", np.float32, (2, FEATURES, CHOICES * N_SHAPES)),
        ("first", np.float32, (2, FEATURES, HIDDEN)),
        ("second", np.float32, (2, HIDDEN, CHOICES * N_SHAPES)),
        ("shift", np.float32, (2, CHOICES, N_SHAPES)),  # What one player's deviation adds to the coefficients.
        ("sizes", np.float32, (SIZE_CASES, 3)),  # The logarithm of each size, as a share of the pot after a call.
    ],
    align=True,
)
WEIGHTS = ("direct", "first", "second", "sizes")


class Deviation(NamedTuple):
    """How one player differs from their pool. Each is added to the log-odds of that action."""

    preflop_folds: float = 0
    preflop_raises: float = 0
    folds: float = 0
    bets: float = 0
    bluffs: float = 0
    """Bets and raises after the flop with a hand in the weaker half, fading out by the top 15%."""


TYPICAL = Deviation()


def _steps(strength: Floats, edges: tuple[float, ...]) -> list[Floats]:
    return [np.ones_like(strength), *(np.interp(strength, edges[at : at + 2], (0, 1)) for at in range(STEPS))]


def _preflop_shapes() -> list[Floats]:
    order, combos, strength = strongest_first(matchups())[0], np.bincount(COMBO_TO_CLASS), np.zeros(N_HAND_CLASSES)
    strength[order] = 1 - (combos[order].cumsum() - combos[order] / 2) / combos.sum()
    kinds = np.zeros((4, N_HAND_CLASSES))
    for high in range(13):
        kinds[0, cell(high, high, False)] = 1
        for low in range(high):
            for suited in (True, False):
                kinds[1:, cell(high, low, suited)] = suited, high == 12, max(0, 4 - high + low) / 3
    return [*_steps(strength, (0, 0.4, 0.65, 0.8, 0.9, 0.95, 0.98, 1)), *kinds]


def _postflop_shapes() -> list[Floats]:
    made, draw = MADE.astype(float), np.arange(N_HAND_CLASSES) % N_DRAW_KINDS
    draws = [(draw == kind) * (1 - made) for kind in (SLIGHT, GUTSHOT, STRONG)]
    shapes = [*_steps(made, (0, 0.28, 0.53, 0.71, 0.85, 0.93, 0.97, 0.997)), *draws, (draw == STRONG) * made]
    return [shape * (np.arange(N_HAND_CLASSES) < POSTFLOP) for shape in shapes]


SHAPES = np.array([_preflop_shapes(), _postflop_shapes()], np.float32)
"""[before or after the flop, shape, bucket]"""


def _directions() -> Floats:
    directions = np.zeros((len(TYPICAL), 2, CHOICES, N_SHAPES), np.float32)
    for index, (after_the_flop, choice) in enumerate(((0, TO_FOLD), (0, TO_RAISE), (1, TO_FOLD), (1, TO_RAISE))):
        directions[index, after_the_flop, choice, 0] = 1
    directions[-1, 1, TO_RAISE, [0, 3, 4]] = 1, -0.4, -0.6
    return directions


DIRECTIONS = _directions()
"""[field of a `Deviation`, before or after the flop, choice, shape]: what one unit of it adds to the coefficients."""


@cache
def _fitted() -> dict[str, Floats]:
    with np.load(FILE) as arrays:
        return dict(arrays)


def add_pool(key: str, pool: Record) -> None:
    """Let styles name a pool that doesn't ship, as a lab does with one that it has fitted. The key must be new."""
    _fitted().update({f"{key} {name}": pool[name][0] for name in WEIGHTS})


@lru_cache(64)
def pool_record(key: str, deviation: Deviation = TYPICAL) -> Record:
    """Return a one-row array of POOL, for the kernels. It is cached, so it must not be changed."""
    record = np.zeros(1, POOL)
    record["fitted"], record["shift"] = True, np.tensordot(deviation, DIRECTIONS, 1)
    for name in WEIGHTS:
        record[name] = _fitted()[f"{key} {name}"]
    return record
