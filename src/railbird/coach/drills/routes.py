"""Where the drills' commands and choices lead."""

from railbird.coach.drills import daily, own
from railbird.coach.routes import ACTION, COUNT, ID, Routes

_DAY = r"\.([0-9]{8})"

ROUTES = Routes(
    commands={"drill": daily.drill},
    choices={
        rf"d\.answer{_DAY}{COUNT}{ACTION}": daily.answer,
        rf"d\.seen{_DAY}{COUNT}": daily.verdict,
        rf"d\.next{_DAY}": daily.drill,
        r"d\.own": own.next_spot,
        rf"d\.own{ID}{ACTION}": own.answer,
    },
    questions={rf"d\.own{ID}\.(size)": own.answer},
)
