"""Guesses a player's type from their stats, and says how confident the guess is.

It applies Bayes' rule over every type and skill level, all of which start equally likely.
"""

from dataclasses import dataclass
from functools import cache
from math import lgamma
from pathlib import Path
from typing import NamedTuple

import numpy as np

from coach.hud.stats import HudStats
from engine.bots.types import TYPES, PlayerType
from engine.jit.kernel import Floats
from engine.rules.setup import Limit, Setup
from engine.rules.sizes import PUSH_OR_FOLD_BB

FILE = Path(__file__).with_name("rates.npy")
STATS = ("vpip", "limp", "three_bet", "aggression", "cbet", "fold_to_bet", "showdown", "bluff", "small", "polarised")
FEWEST_HANDS = 10
_CAPS = ((20, 0.6), (40, 0.8))
"""Pairs of a number of hands and the highest confidence that is claimed with fewer hands than that."""
_MOST = 0.99
# A player's true rates vary with their opponents. So each rate has a beta prior around the type's own rate, which is
# as firm as this many observations.
_STEADINESS = 120


class TableFormat(NamedTuple):
    """What a type's rates depend on. Antes and prizes move them little."""

    seats: int
    limit: Limit = Limit.NO_LIMIT
    push_or_fold: bool = False
    """Whether the stacks are so short that a raise before the flop is all-in. Other depths play much alike."""

    @classmethod
    def of(cls, setup: Setup) -> "TableFormat":
        short = max(setup.stacks) <= PUSH_OR_FOLD_BB * setup.big_blind
        return cls(setup.seats, setup.limit, short and setup.limit is Limit.NO_LIMIT)


TABLE_FORMATS = (
    *(TableFormat(seats, limit) for limit in Limit for seats in range(2, 10)),
    *(TableFormat(seats, push_or_fold=True) for seats in range(2, 10)),
)


@dataclass(frozen=True, slots=True)
class Guess:
    type: PlayerType
    confidence: float


def classify(stats: HudStats, table: TableFormat) -> Guess | None:
    """The likeliest type at a table of this format, or None if too few hands have been seen."""
    if stats.hands < FEWEST_HANDS:
        return None
    hits, chances = counts(stats)
    did, did_not = _STEADINESS * rates_at(table), _STEADINESS * (1 - rates_at(table))
    fits = (_log_rising(did, hits) + _log_rising(did_not, chances - hits)).sum(axis=-1)
    likelihoods = np.exp(fits - fits.max()).sum(axis=1)
    cap = next((cap for hands, cap in _CAPS if stats.hands < hands), _MOST)
    return Guess(list(TYPES.values())[likelihoods.argmax()], min(float(likelihoods.max() / likelihoods.sum()), cap))


def fits(kind: PlayerType, stats: HudStats, table: TableFormat) -> bool:
    """Whether a player enters and raises about as often as the type does at some skill.

    The likeliest of ten types may still be nothing like a real person. Someone wilder than every type fits the wildest.
    """
    hits, chances = counts(stats)[:, [STATS.index("vpip"), -1]]
    every_type = rates_at(table)[..., [STATS.index("vpip"), -1]]
    rates = every_type[list(TYPES).index(kind.key)]
    seen = np.clip(hits / np.maximum(chances, 1), every_type.min(axis=(0, 1)), every_type.max(axis=(0, 1)))
    spread = np.sqrt(rates * (1 - rates) * (1 / np.maximum(chances, 1) + 1 / _STEADINESS))
    return bool((abs(seen - rates) <= 2 * spread).all(axis=1).any())


def typical_rate(kind: PlayerType, stat: str, table: TableFormat) -> float:
    """A type's rate for one stat, averaged over the skill levels."""
    return float(rates_at(table)[list(TYPES).index(kind.key), :, STATS.index(stat)].mean())


def counts(stats: HudStats) -> Floats:
    """Two rows, hits and chances, with a column for each of `STATS` and one more.

    The last column is raises among the hands played. PFR itself is a part of VPIP, so it would count twice.
    """
    return np.array([*map(stats.of, STATS), (stats.of("pfr")[0], stats.of("vpip")[0])], dtype=np.float64).T


@cache
def rates_at(table: TableFormat) -> Floats:
    """The measured rate of each stat, with shape [types, skills, stats]."""
    return np.asarray(np.load(FILE)[TABLE_FORMATS.index(table)], dtype=np.float64).clip(0.002, 0.998)


def _log_rising(start: Floats, steps: Floats) -> Floats:
    """The logarithm of the rising factorial, which the beta-binomial likelihood is made of."""
    return np.asarray(np.vectorize(lgamma)(start + steps) - np.vectorize(lgamma)(start))
