"""A player's frequencies, such as VPIP, beside the solver's with the same cards in the same spots."""

from math import sqrt
from typing import NamedTuple

from coach.hud.tracker import stats_at_stake
from coach.judge.verdict import Verdict
from engine.rules.hand import Spot

FEWEST_CHANCES, Z_95 = 30, 1.96
"""A stat is flagged only with this many chances, and only this many standard errors from what it is compared with."""


class Habit(NamedTuple):
    """One stat over the chances that have been priced."""

    chances: int
    taken: int
    solved: float
    """How many of them the solver takes, on average."""
    variance: float

    @property
    def flag(self) -> str:
        """It is "too high" or "too low" if the player differs from the solver by more than luck, and else empty."""
        # A pure strategy has no variance, so some is added: a few close decisions are not a pattern.
        allowed = max(Z_95 * sqrt(self.variance + 2), 0.02 * self.chances)
        if self.chances < FEWEST_CHANCES or abs(self.taken - self.solved) <= allowed:
            return ""
        return "too high" if self.taken > self.solved else "too low"


def habits_at(spot: Spot, verdict: Verdict) -> dict[str, tuple[bool, float]]:
    """For each stat that a solved decision counts towards: whether the player did it, and how often the solver does."""
    if not (verdict.taken and verdict.gto and verdict.gto.method.equilibrium):
        return {}
    values = verdict.gto.values
    done, *options = stats_at_stake(spot, [verdict.taken, *(value.action for value in values)])

    def solver_frequency(stat: str) -> float:
        frequencies = (value.frequency for value, counts in zip(values, options, strict=True) if counts[stat])
        return round(sum(frequencies, 0.0), 3)

    return {stat: (hit, solver_frequency(stat)) for stat, hit in done.items()}


def habits_over(decisions: str) -> str:
    """SQL that gives each stat and the fields of its `Habit`."""
    return f"""
        SELECT stat, count(*), count(*) FILTER (WHERE done), sum(solved), sum(solved * (1 - solved))
        FROM {decisions}, jsonb_each(habits) AS habit (stat, pair),
             LATERAL (SELECT (pair -> 0)::boolean, (pair -> 1)::float) AS parts (done, solved)
        GROUP BY stat
    """
