"""The handlers of a review's choices. /review itself takes files, so it has an HTTP route of its own."""

from coach.features.analyser.choices import ShowUpload
from coach.features.builder.choices import ConfirmDraft
from coach.features.review import choices, confirming, review, session_screens, switching
from coach.features.routes import Routes, on

ROUTES = Routes(
    choices=[
        on(choices.AnswerUpload, review.answered),
        on(choices.ShareUpload, review.consented),
        on(ConfirmDraft, confirming.confirm),
        on(choices.WatchUpload, review.reading),
        on(choices.CancelUpload, review.stop_reading),
        on(choices.StartGrading, session_screens.start),
        on(choices.WatchGrading, session_screens.watch),
        on(choices.StopGrading, session_screens.stop),
        on(choices.ShowSummary, session_screens.summary),
        on(ShowUpload, session_screens.summary),
        on(choices.ShowReviewStats, session_screens.stats),
        on(choices.ShowReviewLeaks, session_screens.leaks),
        on(choices.DownloadSpreadsheet, session_screens.spreadsheet),
        on(choices.SwitchOpponents, switching.switch),
        on(choices.ShowFirstHand, review.hand),
        on(choices.ShowReviewHand, review.hand),
    ]
)
