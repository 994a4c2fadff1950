"""The results of reading a file: a `History` for each hand, and a `Skip` for each that couldn't be read."""

from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal

from coach.histories.draft import Draft, Read, Venue
from engine.rules.cards import Cards
from engine.rules.hand import Hand
from engine.rules.setup import Chips, Seat

UNIQUE_REFERENCE = 7
"""A hand number of at least this many characters is unique on its site. A shorter one only counts within a session."""


@dataclass(frozen=True)
class History:
    """One hand from a file, checked by the rules, with what the file says about it."""

    hand: Hand
    """It has every pair of hole cards that the file reveals. It is not `over` if the file stops early."""
    site: str
    reference: str
    """The site's hand number, or empty."""
    line: int
    """The line of the file where the hand starts."""
    names: tuple[str, ...]
    hero: Seat | None
    """The seat whose decisions are reviewed. It is set only if that seat's cards are known."""
    chip: Decimal
    """What one engine chip is worth in the file's units: a power of ten that makes the big blind at least 100 chips."""
    currency: str
    """What goes before an amount: `$`, `Rs. ` or nothing."""
    assumptions: tuple[str, ...] = ()
    """A sentence for each thing that Railbird has filled in. They are stored, so they hold no name and no quote."""
    won: tuple[Chips, ...] | None = None
    """Each seat's net result as the file states it or, where it states none, by the rules. None if unknown."""
    anonymous: bool = False
    """Whether the site hides identities, so that the same name in another hand may be another player."""
    unclaimed: Cards = ()
    """The hero's cards, if the file doesn't say whose they are. Reading it again with the hero's name seats them."""
    played_at: datetime | None = None
    tournament_number: str = ""
    venue: Venue | None = None
    """Where a typed hand was played, if its words or its stakes say."""
    reads: tuple[Read, ...] = ()


@dataclass(frozen=True)
class Skip:
    """A hand, or a whole file, that couldn't be read."""

    line: int
    reason: str
    """Why, for the player. Any name or other words from the file are in quote marks: see `quotes.py`."""
    draft: Draft | None = None
    """For a typed hand that can't be graded until the player has checked it: as much of it as is sure."""


class Skipped(Exception):
    """Raised to give up on one hand. It carries the `Skip`."""

    def __init__(self, line: int, reason: str) -> None:
        super().__init__(reason)
        self.skip = Skip(line, reason)


def where(file: str, skip: Skip) -> str:
    """A skip's reason, preceded by its file and line. A fault in the file as a whole gets no line number."""
    line = f"line {skip.line}" if skip.line > 1 else ""
    place = ", ".join(filter(None, (file if len(file) <= 80 else f"…{file[-79:]}", line)))
    return f"{place if file else place.capitalize()}: {skip.reason}" if place else skip.reason
