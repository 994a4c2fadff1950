"""The drills' choices. `DrillTopic` is in `shared_choices.py`, since the report on leaks offers it too."""

from typing import Annotated

from coach.api.choices import AskingChoice, ChoiceId, Matching, OneOf
from coach.features.choice_fields import ActionWord, Count, HexId
from coach.features.dealing.sizes import ActionChoice

SERVER_ID = "[0-9]{1,20}"
ServerId = Annotated[str, Matching(SERVER_ID)]
DayStamp = Annotated[str, Matching("[0-9]{8}")]
"""A day by the player's own clock, as YYYYMMDD."""


class AnswerDaily(ChoiceId, form="d.answer.{stamp}.{number}.{action}"):
    stamp: DayStamp
    number: Count
    """Which of the day's spots, counted from 0."""
    action: ActionWord


class ShowDailyVerdict(ChoiceId, form="d.seen.{stamp}.{number}"):
    stamp: DayStamp
    number: Count


class NextDailySpot(ChoiceId, form="d.next.{stamp}"):
    stamp: DayStamp


class ShowTopics(ChoiceId, form="d.topics"):
    """Lists topics to drill."""


class TypeTopic(AskingChoice, form="d.topic"):
    """Starts a drill on the topic that the player types."""

    @property
    def asks(self) -> str:
        return "topic"


class AnswerTopic(ChoiceId, form="d.try.{question_id}.{action}"):
    question_id: HexId
    action: ActionWord


class ShowTopicVerdict(ChoiceId, form="d.tried.{question_id}"):
    question_id: HexId


class NextTopicSpot(ChoiceId, form="d.on.{question_id}"):
    """Goes on with the topic that this question belongs to."""

    question_id: HexId


class NextTopicHand(ChoiceId, form="d.deal.{question_id}"):
    """The same, but it doesn't stop to show how a hand that was played on ended."""

    question_id: HexId


class ShowRound(ChoiceId, form="d.round.{question_id}"):
    """Shows the score of the round that this question belongs to."""

    question_id: HexId


class ShowAdjustments(ChoiceId, form="d.adjust.{question_id}"):
    """Offers other streets, stacks, flops and lengths for this question's topic."""

    question_id: HexId


class AdjustTopic(ChoiceId, form="d.with.{question_id}.{setting}"):
    question_id: HexId
    setting: Annotated[str, Matching("[a-z0-9-]+")]
    """A setting's words joined by hyphens, such as `whole-hand`."""


class NextOwnSpot(ChoiceId, form="d.own"):
    """Asks the next of the spots that the player saved, or misplayed in a reviewed hand."""


class AnswerOwnSpot(ActionChoice, form="d.own.{spot_id}.{action}"):
    spot_id: HexId


class ExplainOwnSpot(ChoiceId, form="d.why.{spot_id}.{action}"):
    """Explains the verdict on an answer to one of the player's own spots."""

    spot_id: HexId
    action: ActionWord


class ShowDrillSettings(ChoiceId, form="d.settings"):
    """Shows the player's time zone and reminder."""


class SetTimeZone(AskingChoice, form="d.zone"):
    @property
    def asks(self) -> str:
        return "zone"


class SetReminder(ChoiceId, form="d.remind.{hour}"):
    hour: Annotated[int | None, OneOf({"off": None, **{str(hour): hour for hour in range(24)}})]
    """None stops the reminders. The bot chooses that too, for a player whom it can't reach."""


class RetryReminder(ChoiceId, form="d.unsent"):
    """The bot chooses this when it has failed to send a reminder, for a reason that may pass."""


class ReminderSent(ChoiceId, form="d.sent"):
    """The bot chooses this once it has sent a reminder."""


class JoinLeaderboard(ChoiceId, form="d.join.{server}"):
    server: ServerId


class LeaveLeaderboard(ChoiceId, form="d.leave.{server}"):
    server: ServerId
