"""A hand as a player tells it: in their own money, by position, and perhaps with parts missing.

Players are known by position and not by seat, so the table's size can be changed after the actions are entered.
`draft_replay` plays a draft by the rules.
"""

from decimal import Decimal
from enum import StrEnum
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from coach.histories.rake import RakeTerms
from engine.rules.betting import Kind, Street
from engine.rules.setup import MAX_SEATS, Limit, Seat

SMALLEST_AMOUNT = Decimal("0.01")
LARGEST_AMOUNT = Decimal(10**9)
MOST_PLAYS = 100
USUAL_STACK_BB = 100


def _to_four_places(amount: Decimal) -> Decimal:
    return Decimal(f"{round(amount, 4).normalize():f}")


Amount = Annotated[Decimal, Field(ge=SMALLEST_AMOUNT, le=LARGEST_AMOUNT), AfterValidator(_to_four_places)]
"""Money or tournament chips. Where the player gave no stakes, the big blind is 1 and amounts are big blinds."""
_Card = Annotated[int, Field(ge=0, lt=52)]
_HoleCards = Annotated[tuple[_Card, ...], Field(min_length=2, max_length=2)]


Venue = Literal["online", "home", "live"]


class Position(StrEnum):
    """In the order of play before the flop. The values are the names in `Setup.positions`."""

    UTG = "UTG"
    UTG1 = "UTG+1"
    UTG2 = "UTG+2"
    UTG3 = "UTG+3"
    LJ = "LJ"
    HJ = "HJ"
    CO = "CO"
    BTN = "BTN"
    SB = "SB"
    BB = "BB"

    def seat(self, players: int) -> Seat | None:
        """This position's seat at a table of that size, or None if there is none.

        Early positions count from the blinds and late ones from the button, so at six seats UTG and LJ are one seat.
        """
        if players == 2:
            return {Position.BB: 0, Position.SB: 1, Position.BTN: 1}.get(self)
        if self in (Position.SB, Position.BB):
            return int(self is Position.BB)
        index = list(Position).index(self)
        if self.startswith("UTG"):
            return 2 + index if 2 + index < players - 1 else None
        seat = players - 8 + index
        return seat if seat >= 2 else None


class Part(StrEnum):
    """The part of a draft that a doubt or an assumption is about."""

    TABLE = "table"  # The game, the stacks and the hero's position.
    CARDS = "cards"
    ACTION = "action"
    WORDS = "words"  # Words of the text that have no place in the draft.


class _Model(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Doubt(_Model):
    """Something that the player should check. It may quote their words, in quote marks: see `quotes.py`."""

    part: Part
    sentence: str


class Assumption(_Model):
    """Something that was filled in. It is stored with the hand, so it holds no name and no quote."""

    part: Part
    sentence: str


class Play(_Model):
    """One action. A bet and a raise may stand for each other, since the betting so far says which it is."""

    street: Street
    position: Position
    kind: Kind
    amount: Amount | None = None
    """For a bet or raise, the player's whole bet on this street. It isn't needed for an all-in or in fixed-limit."""
    all_in: bool = False
    """For a bet or raise, whether it is all of the player's chips. If that is no more than a call, it is a call."""


class Read(_Model):
    """What the player says of one opponent."""

    position: Position
    habits: tuple[str, ...] = ()
    """Keys of `TYPES`, and the words of `HABITS` in `coach/judge/people.py`."""
    hands: Annotated[str, Field(pattern="^[2-9TJQKAso+,-]{0,200}$")] = ""
    """The range that they hold on `street`."""
    street: Street = Street.PREFLOP


class Table(_Model):
    """The game, and what is settled before the deal."""

    players: Annotated[int, Field(ge=2, le=MAX_SEATS)] = 6
    small_blind: Amount = Decimal("0.5")
    big_blind: Amount = Decimal(1)
    ante: Amount | None = None
    big_blind_ante: bool = False
    """Whether the big blind alone pays `ante`, for the whole table."""
    straddle: Amount | None = None
    straddler: Position = Position.UTG
    limit: Limit = Limit.NO_LIMIT
    tournament: bool = False
    live: bool = False
    """Whether it is a live or home game, where large opens are usual."""
    venue: Venue | None = None
    """Where the player says that it was. Otherwise `live` and the stakes decide."""
    currency: Annotated[str, Field(max_length=5)] = ""
    """What goes before an amount: `$`, `€` or nothing."""
    rake: RakeTerms | None = None
    rake_stated: bool = False
    """Whether the player gave the rake, or said that there is none, so that no assumption need be reported."""
    effective: Amount | None = None
    """The stack of every player who isn't in `stacks`. If it is missing they have `USUAL_STACK_BB` big blinds."""
    stacks: dict[Position, Amount] = {}


class Draft(_Model):
    table: Table = Table()
    hero: Position | None = None
    cards: _HoleCards | None = None
    board: Annotated[tuple[_Card, ...], Field(max_length=5)] = ()
    shown: dict[Position, _HoleCards] = {}
    plays: Annotated[tuple[Play, ...], Field(max_length=MOST_PLAYS)] = ()
    """The actions in order. Opponents' folds before the flop may be left out."""
    reads: Annotated[tuple[Read, ...], Field(max_length=MAX_SEATS)] = ()
    assumptions: tuple[Assumption, ...] = ()
    unsure: tuple[Doubt, ...] = ()
    """What its reader wasn't sure of. What the rules find wrong with it comes from `draft_replay.gaps`."""
