"""Estimates how one opponent differs from their pool, from what they have done and shown so far."""

import numpy as np

from engine.bots.pool_likelihood import conduct_of, slope_in_deviation
from engine.bots.pool_model import TYPICAL, Deviation
from engine.jit.kernel import Record
from engine.rules.hand import Hand
from engine.rules.setup import Seat

SPREAD = Deviation(1.05, 1.05, 0.35, 0.35, 0.35)
"""The standard deviation of each field among a pool's players. `railbird lab pool` measures it."""
FEWEST_HANDS = 20


class Estimate:
    """Each hand moves the deviation up the slope of its likelihood, by less the more that is known already.

    That is Bayes' rule with a Gaussian prior, with each hand's information taken to be the square of its slope.
    """

    __slots__ = ("_mean", "_precision", "hands")

    def __init__(self) -> None:
        self.hands, self._mean, self._precision = 0, np.zeros(len(SPREAD)), np.diag(np.array(SPREAD) ** -2.0)

    @property
    def deviation(self) -> Deviation:
        return Deviation(*(self._mean.round(1) + 0.0).tolist())

    @property
    def says_something(self) -> bool:
        return self.hands >= FEWEST_HANDS and self.deviation != TYPICAL

    def add(self, hand: Hand, seat: Seat, pool: Record) -> float:
        """Count a hand, and return its log-likelihood beforehand. `pool` is a one-row array of POOL."""
        if not (conduct := conduct_of(hand, seat)):
            return 0.0
        fit, slope = slope_in_deviation(conduct, pool, self._mean)
        self._precision += np.outer(slope, slope)
        self._mean += np.linalg.solve(self._precision, slope)
        self.hands += 1
        return fit
