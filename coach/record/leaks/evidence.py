"""When a leak is confirmed, and when it is cleared, by Page's cumulative sum (CUSUM).

Each chance to show the leak adds 1 if it showed, and takes away the rate that would make it a habit. So the sum climbs
for a player who slips more often than that, and sinks for one who doesn't.
"""

from dataclasses import dataclass
from enum import StrEnum

CONFIRMS = 4
_MOST = 7  # However long a habit lasted, it clears in the same number of clean chances.


class LeakStatus(StrEnum):
    WATCHED = "watched"
    CONFIRMED = "confirmed"
    CLEARED = "cleared"


@dataclass(slots=True)
class Evidence:
    habit: float
    """The share of its chances from which the leak is a habit."""
    confirms: float = CONFIRMS
    """The sum at which the leak is confirmed. It is cleared when the sum is back at 0."""
    total: float = 0
    confirmed: bool = False
    ever_confirmed: bool = False

    def add(self, shown: bool, habit: float | None = None) -> None:
        """Count one chance. `habit` is the rate for a chance that an earlier release graded."""
        self.total = min(max(self.total + shown - (habit or self.habit), 0), _MOST)
        self.confirmed = self.total > 0 if self.confirmed else self.total >= self.confirms
        self.ever_confirmed |= self.confirmed

    @property
    def status(self) -> LeakStatus:
        """A cleared leak whose sum is half way back up is watched again."""
        if self.confirmed:
            return LeakStatus.CONFIRMED
        return LeakStatus.CLEARED if self.ever_confirmed and self.total < self.confirms / 2 else LeakStatus.WATCHED
