"""What a stored hand needs, beyond its cards and actions, to be shown again. It is the `about` column in Postgres."""

from decimal import Decimal

from pydantic import BaseModel, ConfigDict

from coach.hud.nearest_type import NearestType
from engine.rules.setup import Chips, Seat


class HandDetails(BaseModel):
    """Each source sets its own fields, and only those that are set are stored."""

    model_config = ConfigDict(frozen=True)

    # A hand played at one of our tables.
    table: str = ""
    """The table's id."""
    table_number: int = 1
    number: int = 0
    """The hand's place among those of its table, from 1."""
    opponents: str = ""
    """As `Bots` writes them. A drill against a type sets it too, and so does a review against people."""
    names: tuple[str, ...] = ()
    """The bots' names, by seat."""
    seconds: tuple[float, ...] = ()
    """How long each move took."""
    timeouts: tuple[int, ...] = ()
    """Which moves the clock made."""
    peeks: tuple[int, ...] = ()
    """Which moves the hero made after a look at the recommendation."""
    finishes: dict[str, tuple[int, int]] = {}
    """By name, the place and prize of each player who went out of a tournament on this hand."""
    information: str = ""
    """How much the table showed of the opponents."""
    feedback: str = ""
    """When the table showed its verdicts."""

    # A drill.
    difficulty: tuple[float, float] | None = None
    """The spot's rating and its deviation, if this was the player's first attempt."""

    # A reviewed hand.
    site: str = ""
    reference: str = ""
    """The site's hand number."""
    tournament: str = ""
    """The site's tournament number."""
    played_at: str | None = None
    """In ISO 8601."""
    chip: Decimal = Decimal(1)
    """What one chip is worth in the history's own money."""
    currency: str = ""
    assumptions: tuple[str, ...] = ()
    won: tuple[Chips, ...] | None = None
    """Each seat's net result."""
    corrects: str | None = None
    """The id of the site's hand that this is a corrected copy of."""
    position: str | None = None
    adjusted_bb: float | None = None
    """The hero's result without the luck of an all-in."""
    against: str = ""
    """The opponent model that the player asked for in place of `opponents`, if they did."""
    reads: dict[Seat, tuple[str, ...]] = {}
    """How the player's words about each opponent were taken."""
    hands_seen: dict[Seat, int] = {}
    """For each opponent whom the pool was moved towards, how many earlier hands of the upload that rests on."""
    likenesses: dict[Seat, NearestType] = {}
    """The type that each opponent plays most like, where the upload shows enough of them."""
