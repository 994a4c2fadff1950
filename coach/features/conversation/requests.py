"""All that a message can ask for. Each request is also a tool of Claude's, so its docstrings are written for Claude."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from coach.features.tools.chances import Event

Words = Annotated[str, Field(max_length=100)]
Amount = Annotated[float, Field(ge=0, le=1e9)]
StreetName = Literal["", "preflop", "flop", "turn", "river"]
PlayName = Literal["", "fold", "check", "call", "bet", "raise"]
OpponentType = Literal[
    "", "nit", "tag", "lag", "maniac", "calling-station", "loose-fish", "old-man", "monster-tag", "whale"
]
Activity = Literal[
    "play", "tournament", "drill", "learn", "review", "build", "stats", "leaks", "history", "plan", "table",
    "analyse", "settings", "quit", "export", "forget",
]  # fmt: skip


class Request(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", use_attribute_docstrings=True)


class Greet(Request):
    """Says what Railbird can do."""

    thanks: bool = False


class Start(Request):
    """Opens a part of Railbird. play deals a hand, learn is the course, and build enters a hand by buttons.

    analyse finds where all of the player's stored hands lose, and review takes new hands.
    """

    what: Activity
    topic: Words = ""
    """For a drill, such as: river, BB vs BTN"""


class WorkOn(Request):
    """What this player should work on."""


class Define(Request):
    """Looks up poker terms, in English."""

    terms: Annotated[list[Words], Field(min_length=1, max_length=3)]


class MatchUp(Request):
    """The equity of hands or ranges against each other. With one hand and a board, its outs."""

    hands: Annotated[list[Words], Field(min_length=1, max_length=6)]
    """Such as AhKd, AKo, QQ+,AK or random"""
    board: Words = ""


class Chance(Request):
    """The chance of an event, or of hitting a number of outs."""

    event: Event | Literal[""] = ""
    outs: Annotated[int, Field(ge=0, le=99)] = 0
    one_card: bool = False
    """Whether only one card is to come"""


class Price(Request):
    """Pot odds."""

    bet: Amount
    pot: Amount
    """Before the bet"""


class PreflopPlay(Request):
    """How to play a starting hand, or with no hand the chart. Seats are UTG, LJ, HJ, CO, BTN, SB and BB."""

    hand: Words = ""
    seat: Words = ""
    facing: Literal["", "limp", "open", "3-bet", "all-in"] = ""
    opponent: Words = ""
    """Their seat"""
    stack_bb: Amount = 100
    players: int = 6


class AboutTheHand(Request):
    """The base of the questions about a decision in the hand last shown."""

    street: StreetName = ""


class Why(AboutTheHand):
    """The verdict on a decision in the hand last shown, with its reason and figures."""

    play: PlayName = ""
    """Which of the player's plays is meant, if they say"""
    now: bool = False
    """Whether they ask what to do next, and not about a play already made"""


class TheirRange(AboutTheHand):
    """What the opponent could hold in the hand last shown."""


class WhatIfPlay(AboutTheHand):
    """Values another play or size in the hand last shown."""

    play: PlayName
    size: Words = ""
    """Such as 12, 6bb, 75%, 3x, all-in, min, bigger or smaller"""
    now: bool = False


class WhatIfCards(AboutTheHand):
    """The hand last shown, if the player had held other cards."""

    cards: Words
    """Such as 6h5h, AQs or JJ"""


class WhatIfBoard(AboutTheHand):
    """The hand last shown, if that street had brought other cards."""

    cards: Words
    """Such as Ah, A, h, blank, paired or Ks7h2d"""


class WhatIfOpponent(AboutTheHand):
    """The hand last shown, against a type of opponent or against given hands."""

    type: OpponentType = ""
    hands: Words = ""


class Correct(Request):
    """Corrects how a reviewed hand was read. Give only what the player corrects, or nothing to let them pick."""

    players: int = 0
    cards: Words = ""
    seat: Words = ""
    stack: Words = ""
    """Such as 200 or 150bb"""
    own_stack: Words = ""
    blinds: Words = ""
    """Such as 1/2"""
    flop: Words = ""
    turn: Words = ""
    river: Words = ""


class ReviewMessage(Request):
    """Reviews the hand that this message tells."""


REQUESTS: tuple[type[Request], ...] = (
    *(Greet, Start, WorkOn, Define, MatchUp, Chance, Price, PreflopPlay),
    *(Why, TheirRange, WhatIfPlay, WhatIfCards, WhatIfBoard, WhatIfOpponent, Correct, ReviewMessage),
)
