"""Where a table's commands and choices lead."""

from railbird.coach.play import arranging, sitting
from railbird.coach.routes import ACTION, COUNT, ID, Routes

_SETTING, _CHAIR = r"\.(preset|limit|seats|clock|information|feedback)", r"\.([0-7])"

ROUTES = Routes(
    commands={"play": sitting.play, "quit": sitting.leave, "table": arranging.overview},
    choices={
        rf"p\.act{ID}{COUNT}{ACTION}": sitting.act,
        rf"p\.who{ID}": sitting.opponents,
        rf"p\.show{ID}": sitting.show,
        rf"p\.wrong{ID}{COUNT}": sitting.dispute,
        rf"p\.end{ID}": sitting.end,
        rf"p\.next{ID}": sitting.next_hand,
        r"t\.show": arranging.overview,
        rf"t\.menu{_SETTING}": arranging.menu,
        rf"t\.set{_SETTING}\.([a-z0-9]+)": arranging.pick,
        rf"t\.chair{_CHAIR}": arranging.chair_types,
        rf"t\.chair{_CHAIR}\.(type|preset)\.([0-9])": arranging.change_chair,
        rf"t\.chair{_CHAIR}\.(skill)\.([0-4])": arranging.change_chair,
        rf"t\.sit{COUNT}(?:{ID})?": sitting.sit,
    },
    questions={
        rf"p\.act{ID}{COUNT}\.(size)": sitting.act,
        r"t\.ask\.(blinds|stack)": arranging.answer,
        rf"t\.chair{_CHAIR}\.(risk)": arranging.change_chair,
    },
)
