"""The choices on the screens of stats, leaks and past hands."""

from typing import Annotated

from coach.api.choices import AskingChoice, ChoiceId, Matching, OneOf
from coach.features.choice_fields import HexId
from engine.rules.games import Game

MistakesOnly = Annotated[bool, OneOf({"a": False, "m": True})]
PageNumber = Annotated[int, Matching("[0-9]{1,6}")]
SearchToken = Annotated[str, Matching("[0-9a-f]{7}")]


class ShowStats(ChoiceId, form="g.stats[.{game}]"):
    game: Game | None = None
    """None is the game of the player's last hand."""


class ShowAllStats(ChoiceId, form="g.all.{game}"):
    """Shows the figures that /stats leaves out: grades, costs by street and position, and habits."""

    game: Game


class ShowSkillByStreet(ChoiceId, form="g.streets"):
    """Shows the player's skill points on each street."""


class ShowLeaks(ChoiceId, form="g.leaks[.{game}]"):
    game: Game | None = None
    """None is the game of the player's last hand."""


class ShowLeak(ChoiceId, form="g.leak.{key}.{game}"):
    key: Annotated[str, Matching("[a-z_]+")]
    game: Game


class ShowPastHands(ChoiceId, form="g.past.{mistakes_only}{page}"):
    """Shows all past hands, or those with an error."""

    mistakes_only: MistakesOnly = False
    page: PageNumber = 0


class OpenPastHand(ChoiceId, form="g.h.{hand_id}.{mistakes_only}{page}"):
    """On old messages: opens a hand from a page of past hands, which its Back button returns to."""

    hand_id: HexId
    mistakes_only: MistakesOnly
    page: PageNumber


class ShowSearch(ChoiceId, form="g.list.{token}.{page}"):
    token: SearchToken
    page: PageNumber


class OpenFoundHand(ChoiceId, form="g.f.{hand_id}.{token}"):
    """Opens a hand at the decision that a search found. Its Back button returns to that page of the search."""

    hand_id: HexId
    token: SearchToken


class ShowFilters(ChoiceId, form="g.filters.{token}"):
    token: SearchToken


class SetFilter(ChoiceId, form="g.set.{token}.{option}"):
    """Changes one of a search's filters. The option is a key of `OPTIONS`."""

    token: SearchToken
    option: Annotated[str, Matching("[a-z0-9-]{1,30}")]


class TypeFilters(AskingChoice, form="g.type.{token}"):
    token: SearchToken

    @property
    def asks(self) -> str:
        return "filter"


class OpenLeakExample(ChoiceId, form="g.h.{hand_id}.l"):
    """Opens a hand that shows a leak. Its Back button returns to the leaks."""

    hand_id: HexId
