"""The rating scales and leak thresholds of earlier releases.

Each was fitted to its own release's grades. A stored decision goes on counting by those of the release that graded it,
so an upgrade moves no rating, and confirms or clears no leak.
"""

from functools import cache
from pathlib import Path

from pydantic import BaseModel, TypeAdapter

from engine.rules.games import Game

_FILE = Path(__file__).with_suffix(".json")


class Release(BaseModel):
    version: int
    """That of its verdicts."""
    scales: dict[Game, tuple[float, float]]
    """Each game's top and slope."""
    leaks: dict[str, tuple[float, float]]
    """Each leak's habit rate, and the evidence that confirms it."""


@cache
def earlier_release(version: int) -> Release | None:
    """The release whose verdicts had that version, or None for a version that is later than all of them."""
    releases = TypeAdapter(list[Release]).validate_json(_FILE.read_bytes())
    return next((release for release in releases if version <= release.version), None)
