"""Compares a method's gaps between actions with a reference's, and sums up the differences as an error."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations

import numpy as np

from coach.judge.errors import at_stake
from engine.jit.kernel import Floats
from engine.rules.betting import Action, Betting

_CLOSE = 0.05
"""A gap is close if it is under this share of what is at stake."""


@dataclass(frozen=True, slots=True)
class Misses:
    """One decision's gaps, from each hand's best action to each of its others, as shares of what is at stake."""

    row: str
    """The row of the table that they count towards."""
    gaps: Floats
    misses: Floats
    """How far each gap is from the reference's."""
    weights: Floats
    """How often a player meets each."""
    in_pots: Floats
    """The misses as shares of the pot."""
    lost: float
    """What each hand's best action loses by the reference's values, in pots, summed with the same weights."""


def compare(
    row: str, betting: Betting, actions: Sequence[Action], values: Floats, reference: Floats, weights: Floats
) -> Misses:
    """The values are [actions, hands], in chips, and weights[hands] is how often a player is here with each hand."""
    best, off, found = values.argmax(axis=0), values - reference, []
    for first, second in permutations(range(len(actions)), 2):
        stake = at_stake(betting, actions[first], actions[second])
        gaps, misses = (values[first] - values[second]) / stake, (off[first] - off[second]) / stake
        table = np.array([gaps, misses, weights / (len(actions) - 1), misses * stake / betting.pot])
        found.append(table[:, (best == first) & (weights > 0)])
    lost = reference.max(axis=0) - reference[best, np.arange(len(best))]
    gaps, misses, met, in_pots = np.hstack(found)
    return Misses(row, gaps, misses, met, in_pots, float(lost @ weights) / betting.pot)


def in_percent_of_the_pot(decisions: Sequence[Misses]) -> dict[str, float]:
    """How far a gap is off on average, and what following the advice loses at a decision."""
    weights, misses = np.hstack([(each.weights, each.in_pots) for each in decisions])
    return {
        "gap_off_pct": round(100 * float(np.average(abs(misses), weights=weights)), 2),
        "advice_loses_pct": round(100 * sum(each.lost for each in decisions) / float(weights.sum()), 3),
    }


def fit_error(decisions: Sequence[Misses]) -> tuple[float, float, float]:
    """Return the error's share of the stake, its share of the gap, and the share of the misses that are within it.

    The first is the root mean square of the close gaps' misses. The second accounts for what the wider gaps' add.
    """
    gaps, misses, weights = np.hstack([(each.gaps, each.misses, each.weights) for each in decisions])
    close, wide = weights * (gaps < _CLOSE), weights * (gaps >= _CLOSE)
    of_stake = float(np.sqrt(np.average(misses**2, weights=close if close.any() else weights)))
    of_gap = float(np.sqrt(max(wide @ (misses**2 - of_stake**2), 0) / (wide @ gaps**2))) if wide.any() else 0.0
    return of_stake, of_gap, float(np.average(abs(misses) <= np.hypot(of_stake, of_gap * gaps), weights=weights))
