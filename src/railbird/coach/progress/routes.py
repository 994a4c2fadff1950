"""Where the commands and choices about a player's progress lead."""

from railbird.coach.progress.history import history, reopen
from railbird.coach.progress.leaks import leaks, one_leak
from railbird.coach.progress.rating import by_street
from railbird.coach.progress.stats import stats
from railbird.coach.routes import ID, Routes

_GAME = r"\.(cash|tournament|limit)"
ROUTES = Routes(
    commands={"stats": stats, "leaks": leaks, "history": history},
    choices={
        r"g\.stats": stats,
        r"g\.streets": by_street,
        r"g\.leaks": leaks,
        rf"g\.stats{_GAME}": stats,
        rf"g\.leaks{_GAME}": leaks,
        rf"g\.leak\.([a-z_]+){_GAME}": one_leak,
        r"g\.past\.([am])([0-9]{1,6})": history,
        rf"g\.h{ID}\.(l|[am][0-9]{{1,6}})": reopen,
    },
)
