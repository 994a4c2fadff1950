"""The browser's choices. Each is a step from a place that is kept under its token."""

from enum import StrEnum
from typing import Annotated

from coach.api.choices import AskingChoice, ChoiceId, Matching
from coach.features.choice_fields import ActionWord, HexId


class Page(StrEnum):
    GRID = "grid"
    CLASSES = "classes"
    FLOPS = "flops"
    """The report on every texture of flop. It is shown where the flop is still to be dealt."""


class BrowserChoice(ChoiceId):
    token: HexId


class ShowPage(BrowserChoice, form="w.show.{token}.{page}"):
    page: Page


class TakeAction(BrowserChoice, form="w.act.{token}.{action}"):
    action: ActionWord


class DealCards(BrowserChoice, form="w.deal.{token}.{cards}"):
    cards: Annotated[str, Matching("(?:[2-9tjqka][cdhs]){1,3}")]


class StepBack(BrowserChoice, form="w.back.{token}"):
    """Takes back the last action or card."""


class SwitchSeats(BrowserChoice, form="w.seat.{token}"):
    """Shows the next player who is still in."""


class ListOpponents(BrowserChoice, form="w.vs.{token}"):
    """Lists the opponent models."""


class SwitchOpponent(BrowserChoice, form="w.vs.{token}.{key}"):
    key: Annotated[str, Matching("[a-z-]{1,30}")]


class TypeSteps(BrowserChoice, AskingChoice, form="w.type.{token}"):
    """Takes a hand to look up, the next actions and cards, or a whole new line."""

    @property
    def asks(self) -> str:
        return "steps"


class TypeLine(AskingChoice, form="w.line"):
    @property
    def asks(self) -> str:
        return "line"
