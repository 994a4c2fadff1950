"""The choices about an upload that is still being read, and about a stored review."""

from typing import Annotated

from coach.api.choices import ChoiceId, OneOf
from coach.features.choice_fields import Count, HexId
from coach.judge.people import MODELS


class AnswerUpload(ChoiceId, form="r.ask.{token}.{option}"):
    """Answers a question about an upload: who the hero is, or how to read a typed hand."""

    token: HexId
    option: Count


class ShareUpload(ChoiceId, form="r.share.{token}.{allowed}"):
    """Answers whether Claude may read what the player sends, and then reads the story or screenshot that waited."""

    token: HexId
    allowed: Annotated[bool, OneOf({"yes": True, "no": False})]


class WatchUpload(ChoiceId, form="r.read.{token}"):
    token: HexId


class CancelUpload(ChoiceId, form="r.drop.{token}"):
    token: HexId


class ReviewChoice(ChoiceId):
    """The base of the choices about a stored review."""

    review_id: HexId


class StartGrading(ReviewChoice, form="r.start.{review_id}"):
    """Queues the decisions that have no verdict yet."""


class WatchGrading(ReviewChoice, form="r.watch.{review_id}"):
    """Waits a few seconds, and then shows the progress or the summary."""


class StopGrading(ReviewChoice, form="r.stop.{review_id}"):
    """Stops the grading, and summarises what is ready."""


class ShowSummary(ReviewChoice, form="r.all.{review_id}"):
    """Shows the summary, or the progress while the grading goes on."""


class ShowReviewStats(ReviewChoice, form="r.stats.{review_id}"):
    """Shows the player's stats over the review's hands."""


class ShowReviewLeaks(ReviewChoice, form="r.leaks.{review_id}"):
    """Shows the leaks in the review's hands."""


class DownloadSpreadsheet(ReviewChoice, form="r.csv.{review_id}"):
    """Sends the review as a CSV file."""


class ShowFirstHand(ReviewChoice, form="r.first.{review_id}"):
    """Opens the first hand. The summary may list that hand too, and no two of a screen's buttons can share an id."""


class ShowReviewHand(ReviewChoice, form="r.hand.{review_id}.{index}"):
    index: Count


AS_READ = "own"
"""In place of a model: the one that the hand's site, stakes or words give."""


class SwitchOpponents(ReviewChoice, form="r.vs.{review_id}.{model}[.{index}]"):
    """Grades one hand again against another model or, with no index, the whole review."""

    model: Annotated[str, OneOf({key: key for key in (AS_READ, *MODELS)})]
    index: Count | None = None
