"""Hand histories: from a file's bytes to hands that the rules have checked, and back to text.

bytes ─► lines ─► a site's reader ─► Table ─► seating ─► Record ─► replay ─► History or Skip
"""

from railbird.coach.histories.archives import unpack
from railbird.coach.histories.export.phh import write_phh
from railbird.coach.histories.export.pokerstars import write_pokerstars
from railbird.coach.histories.history import History, Skip
from railbird.coach.histories.reading import each_history, read_histories

__all__ = [
    "History",
    "Skip",
    "each_history",
    "read_histories",
    "unpack",
    "write_phh",
    "write_pokerstars",
]
