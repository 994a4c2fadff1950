"""The one rule that turns a solver's strategy into the chance that a person takes an action.

People take lines that an equilibrium never does, and an equilibrium has no range for those. So a few hands are added to
every action by a quantal response (McKelvey and Palfrey, 1995): the less a hand loses by the action, the more of it is
added. They hardly change a common action's range, and they are nearly all the range of an action that is never taken.
"""

from dataclasses import dataclass

import numpy as np

from engine.jit.kernel import Floats, kernel

_FLOOR = 1e-6  # No hand is ever ruled out.
_IN_THE_RANGE = 0.02  # A hand with less than this share of the largest weight is not really in a range.


@dataclass(frozen=True, slots=True)
class Smoothing:
    rare: Floats | float
    """The share of a range that is added to an action that is never taken. A commoner action gets less.

    An array holds a share for each of several actions.
    """
    tolerance: float
    """The loss that makes a hand e times less likely to be added, as a share of what is at stake."""

    def added(
        self, strategy: Floats, losses: Floats, weights: Floats, at_stake: Floats | float, prior: Floats | float = 1.0
    ) -> Floats:
        """Return what to add to each hand's chance of an action. The last axis of each array is the hands.

        `strategy` is the solver's chance of the action, `losses` is how far it falls short of the hand's best, and
        `weights` is the actor's range. `prior` says how much people favour the action with each hand, losses aside.
        """
        weights = weights / weights.sum(axis=-1, keepdims=True)
        share = (strategy * weights).sum(axis=-1, keepdims=True)
        # Losses count from the smallest among the hands that are really in the range.
        in_range = weights >= _IN_THE_RANGE * weights.max(axis=-1, keepdims=True)
        least = np.where(in_range, losses, np.inf).min(-1, keepdims=True)
        appeal = prior * (1 - strategy) * np.exp(-np.maximum(losses - least, 0) / (self.tolerance * at_stake)) + _FLOOR
        wanted = self.rare**2 / (self.rare + share)
        return np.asarray(
            np.minimum(appeal * (wanted / (appeal * weights).sum(axis=-1, keepdims=True)), 1 - strategy) + _FLOOR
        )


@kernel
def fill_added(
    rare: float, tolerated: float, strategy: Floats, losses: Floats, weights: Floats, prior: Floats, added: Floats
) -> None:
    """`Smoothing.added` for use inside a kernel, for one action. Each array is [hands], and the weights sum to 1.

    `tolerated` is the tolerance times what is at stake.
    """
    share, most, least, total = 0.0, 0.0, np.inf, 0.0
    for hand in range(len(added)):
        share, most = share + strategy[hand] * weights[hand], max(most, weights[hand])
    for hand in range(len(added)):
        if weights[hand] >= _IN_THE_RANGE * most:
            least = min(least, losses[hand])
    for hand in range(len(added)):
        unwilling = np.exp(np.float32(max(-max(losses[hand] - least, 0) / tolerated, -30)))
        added[hand] = prior[hand] * (1 - strategy[hand]) * unwilling + _FLOOR
        total += added[hand] * weights[hand]
    scale = rare**2 / (rare + share) / total
    for hand in range(len(added)):
        added[hand] = min(added[hand] * scale, 1 - strategy[hand]) + _FLOOR
