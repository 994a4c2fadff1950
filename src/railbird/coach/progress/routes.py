"""Where the commands and choices about a player's progress lead."""

from railbird.coach.progress.stats import stats
from railbird.coach.routes import Routes

ROUTES = Routes(commands={"stats": stats})
