"""Where a review's choices lead."""

from railbird.coach.reviews import review
from railbird.coach.routes import COUNT, ID, Routes
from railbird.coach.sessions import report

ROUTES = Routes(
    choices={
        rf"r\.ask{ID}{COUNT}": review.answered,
        rf"r\.read{ID}": review.reading,
        rf"r\.drop{ID}": review.stop_reading,
        rf"r\.start{ID}": report.start,
        rf"r\.watch{ID}": report.watch,
        rf"r\.stop{ID}": report.stop,
        rf"r\.all{ID}": report.summary,
        rf"r\.stats{ID}": report.stats,
        rf"r\.leaks{ID}": report.leaks,
        rf"r\.csv{ID}": report.spreadsheet,
        rf"r\.first{ID}": review.hand,
        rf"r\.hand{ID}{COUNT}": review.hand,
    }
)
