"""What a typed hand says, before anyone is seated and before any size is turned into chips."""

from dataclasses import dataclass, field
from decimal import Decimal
from enum import Enum, auto
from typing import NamedTuple

from coach.histories.draft import Assumption, Doubt, Part
from engine.rules.betting import Kind

ANY = range(200)
VILLAIN, STRADDLER = "villain", "straddler"


class Unit(Enum):
    BARE = auto()  # A number with no unit.
    MONEY = auto()
    BLINDS = auto()
    POT = auto()
    TIMES = auto()  # A multiple of the bet that is raised.
    LEAST = auto()  # The smallest legal bet or raise.


class Size(NamedTuple):
    value: Decimal
    unit: Unit
    more: bool = False
    """Whether it is on top of the bet that is raised."""
    letter: str = ""
    """The b or B of `b50`, which may be a percentage of the pot."""

    @property
    def absolute(self) -> bool:
        return self.unit in (Unit.BARE, Unit.MONEY, Unit.BLINDS)


class Face(NamedTuple):
    """A card as it is typed. A blank has no rank, and `suits` has each suit that it could be."""

    rank: int | None
    suits: str = "shdc"


@dataclass
class ToldCards:
    """Hole cards, or one street's cards, with what is said of their suits."""

    faces: list[Face] = field(default_factory=list)
    suited: bool | None = None
    textures: list[tuple[str, int]] = field(default_factory=list)
    """How many cards so far are of a suit. In place of a suit, "board" is its commonest and "mine" the hero's best."""


class Role(Enum):
    HERO = auto()
    OPPONENT = auto()  # Known by a position or a name, or by neither, as in "someone".
    HE = auto()
    LIMPER = auto()
    CALLER = auto()
    RAISER = auto()
    NEXT = auto()  # An action with no subject.
    ALL = auto()


@dataclass
class Who:
    """One mention of a player, or of `count` players."""

    role: Role
    name: str = ""
    place: str = ""
    count: int = 1
    which: str = ""
    """A word that narrows the role, such as "second" for a limper, or "callers" for all."""
    stack: Size | None = None
    covers: bool = False
    cards: ToldCards | None = None
    habits: list[str] = field(default_factory=list)
    """How they are said to play, as `Read` has it."""
    hands: tuple[int, str] | None = None
    """The street on which their range is given, and that range."""


@dataclass
class Act:
    quote: str
    who: list[Who]
    kind: Kind
    """A bet stands for a raise too."""
    bets_before: range = ANY
    """How many bets the verb says came before it on this street. Before the flop the big blind is the first."""
    size: Size | None = None
    all_in: bool = False
    after_check: bool = False
    """Whether it is the second half of a check-raise, check-call or check-fold."""
    until: Who | None = None
    """The player that "folds to" or "checks to" stops at."""
    into: Size | None = None


@dataclass
class ToldStreet:
    cards: ToldCards = field(default_factory=ToldCards)
    pot: Size | None = None
    players: int | None = None
    acts: list[Act] = field(default_factory=list)


@dataclass
class Game:
    blinds: tuple[Decimal, Decimal] | None = None
    ante: Size | None = None
    ante_kind: str | None = None
    """It is "each", "big blind" or "none"."""
    players: int | None = None
    currency: str = ""
    words: set[str] = field(default_factory=set)
    """Which of "tournament", "cash", "live", "home", "online", "limit" and "blinds" are said of it."""
    room: str = ""
    rake_percent: Decimal | None = None
    rake_cap: Size | None = None


@dataclass
class Findings:
    """What was filled in, and what the player should check."""

    assumptions: list[Assumption] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)

    def assume(self, part: Part, sentence: str) -> None:
        self.assumptions.append(Assumption(part=part, sentence=sentence))

    def doubt(self, part: Part, sentence: str) -> None:
        self.doubts.append(Doubt(part=part, sentence=sentence))


@dataclass
class Story(Findings):
    game: Game = field(default_factory=Game)
    other_game: str = ""
    effective: Size | None = None
    straddler: Who | None = None
    straddle: Size | None = None
    raises: int | None = None
    """How many raises "3bet pot" and the like say there were before the flop."""
    hero: Who = field(default_factory=lambda: Who(Role.HERO))
    others: list[Who] = field(default_factory=list)
    streets: list[ToldStreet] = field(default_factory=lambda: [ToldStreet()])
    asks: bool = False
    """Whether a question follows the last action."""
    ended: bool = False
    """Whether it tells or implies how the hand ended."""
    unread: list[str] = field(default_factory=list)

    @property
    def acts(self) -> list[Act]:
        return [act for street in self.streets for act in street.acts]

    @property
    def people(self) -> list[Who]:
        return [
            self.hero,
            *self.others,
            *filter(None, [self.straddler]),
            *(who for act in self.acts for who in act.who),
        ]
