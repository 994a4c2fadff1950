"""Where the commands about a player's data lead."""

from railbird.coach.privacy import forget
from railbird.coach.privacy.export import export
from railbird.coach.routes import Routes

ROUTES = Routes(
    commands={"export": export, "forget": forget.ask},
    choices={r"x\.keep": forget.keep, r"x\.forget\.([0-9]{1,12})": forget.forget},
)
