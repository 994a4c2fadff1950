"""When a leak is confirmed, and when it is cleared, by Page's cumulative sum (CUSUM).

Each chance to show the leak adds 1 if it showed, and takes away the rate that would make it a habit. So the sum climbs
for a player who slips more often than that, and sinks for one who doesn't.
"""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from coach.record.earlier_releases import earlier_release

CONFIRMS = 4
_MOST = 7  # However long a habit lasted, it clears in the same number of clean chances.


class LeakStatus(StrEnum):
    WATCHED = "watched"
    CONFIRMED = "confirmed"
    CLEARED = "cleared"


class Threshold(NamedTuple):
    habit: float
    """The share of its chances from which the leak is a habit."""
    confirms: float = CONFIRMS
    """The sum at which the leak is confirmed. It is cleared when the sum is back at 0."""


def earlier_threshold(leak: str, version: int) -> Threshold | None:
    """The leak's threshold in the earlier release whose verdicts had that version, if one did."""
    return Threshold(*release.leaks[leak]) if (release := earlier_release(version)) else None


@dataclass(slots=True)
class Evidence:
    threshold: Threshold
    total: float = 0
    half_way: bool = False
    """Whether the sum is at least half of what confirms the leak."""
    confirmed: bool = False
    ever_confirmed: bool = False

    def add(self, shown: bool, earlier: Threshold | None = None) -> None:
        """Count one chance. If an `earlier` release graded it, it counts by that release's threshold."""
        habit, confirms = earlier or self.threshold
        self.total = min(max(self.total + shown - habit, 0), _MOST)
        self.half_way = self.total >= confirms / 2
        self.confirmed = self.total > 0 if self.confirmed else self.total >= confirms
        self.ever_confirmed |= self.confirmed

    @property
    def status(self) -> LeakStatus:
        """A cleared leak whose sum is half way back up is watched again."""
        if self.confirmed:
            return LeakStatus.CONFIRMED
        return LeakStatus.CLEARED if self.ever_confirmed and not self.half_way else LeakStatus.WATCHED
