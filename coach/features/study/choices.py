"""The choices for studying a stored decision, for playing a replay, and for voting in a poll."""

from typing import Annotated

from coach.api.choices import AskingChoice, Back, ChoiceId, OneOf
from coach.explain.show_work.pages import PageKey
from coach.features.choice_fields import OLD_TYPE_ORDER, ActionWord, Count, HexId, by_old_position
from coach.features.dealing.sizes import ActionChoice
from engine.rules.betting import Street

# A study choice holds a hand's id and a whole other choice, which leaves room for a key of only four letters.
_TYPE_WORDS = {
    "nit": "nit",
    "tag": "tag",
    "lag": "lag",
    "man": "maniac",
    "stn": "calling-station",
    "fish": "loose-fish",
    "old": "old-man",
    "mtag": "monster-tag",
    "whl": "whale",
}
_PAGE_WORDS = {"hand": "hand", "odds": "price", "blf": "bluffs", "size": "sizes"}
_OLD_PAGE_ORDER = ("hand", "price", "bluffs", "sizes")
"""Old ids name a page of the working by its position here, so this must never change."""

TypeKey = Annotated[str, OneOf(_TYPE_WORDS | by_old_position(OLD_TYPE_ORDER[:9]))]
"""The key in `TYPES` of any type of opponent but the solver."""


class StudyChoice(ChoiceId):
    """The base of the choices that open some view of one decision in a stored hand."""

    hand_id: HexId
    number: Count
    """Which of the player's decisions in the hand, counted from 0."""
    back: Back
    """The screen where the study began."""


class ShowWhy(StudyChoice, form="s.{hand_id}.{number}.x.{back}"):
    """Shows the reason for the verdict, and the sum that bears it out."""


class ShowOptions(StudyChoice, form="s.{hand_id}.{number}.o.{back}"):
    """Shows the value of every action."""


class Dispute(StudyChoice, form="s.{hand_id}.{number}.w.{back}"):
    """Reports that the verdict looks wrong."""


class ShowWork(StudyChoice, form="s.{hand_id}.{number}.k[{page}].{back}"):
    page: Annotated[PageKey, OneOf(_PAGE_WORDS | by_old_position(_OLD_PAGE_ORDER))] | None = None
    """None is the page that matters most to the decision."""


class ShowRange(StudyChoice, form="s.{hand_id}.{number}.r[{street}].{back}"):
    street: Street | None = None
    """None is the decision's own street."""


class ShowMyRange(StudyChoice, form="w.my.{hand_id}.{number}.{back}"):
    """Opens the strategy browser at the decision."""


class ShowHindsight(StudyChoice, form="s.{hand_id}.{number}.i.{back}"):
    """Values the hand's plays against the cards that the opponents showed."""


class ShowMore(StudyChoice, form="s.{hand_id}.{number}.m.{back}"):
    """Shows the less common study choices."""


class ShowTypes(StudyChoice, form="s.{hand_id}.{number}.t.{back}"):
    """Lists the types of opponent to try the decision against."""


class AgainstType(StudyChoice, form="s.{hand_id}.{number}.t{type_key}.{back}"):
    type_key: TypeKey


class AgainstRange(StudyChoice, AskingChoice, form="s.{hand_id}.{number}.h.{back}"):
    @property
    def asks(self) -> str:
        return "range"


class WithPrizes(StudyChoice, AskingChoice, form="s.{hand_id}.{number}.z.{back}"):
    @property
    def asks(self) -> str:
        return "prizes"


class StartReplay(StudyChoice, form="s.{hand_id}.{number}.y[{type_key}].{back}"):
    type_key: TypeKey | None = None
    """The type that takes the main opponent's place, if any does."""


class SaveAsDrill(StudyChoice, form="s.{hand_id}.{number}.d.{back}"):
    """Adds the decision to the player's own spots."""


class MakePoll(StudyChoice, form="s.{hand_id}.{number}.p.{back}"):
    """Picks the decision for the player's next /poll."""


class ExportHand(StudyChoice, form="s.{hand_id}.{number}.e.{back}"):
    """Sends the hand as files."""


class ActInReplay(ActionChoice, form="y.act.{token}.{action}"):
    token: HexId


class ShowReplay(ChoiceId, form="y.show.{token}"):
    token: HexId


class ShowWhyInReplay(ChoiceId, form="y.why.{token}"):
    token: HexId


class Vote(ChoiceId, form="v.{poll_id}.{action}"):
    poll_id: HexId
    action: ActionWord
