"""Where the tournaments' commands and choices lead."""

from railbird.coach.routes import Routes
from railbird.coach.tournaments import calculator, ladder

ROUTES = Routes(
    commands={"tournament": ladder.ladder, "icm": calculator.calculate},
    commands_about={"icm": calculator.calculate},
    choices={
        r"n\.sit\.([0-4])": ladder.enter,
        r"n\.kind\.(standard|winner|satellite)": ladder.choose_structure,
        r"n\.seats\.([2-9])": ladder.choose_seats,
    },
    questions={r"n\.icm": calculator.calculate},
)
