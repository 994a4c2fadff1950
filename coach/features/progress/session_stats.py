"""Describes a player's stats, beside healthy ranges and the solver's play. A small sample is never flagged."""

from collections.abc import Mapping
from math import sqrt

from coach.api.wire import Line, Section
from coach.api.words import counted, number, percent, signed
from coach.hud.tracker import STATS
from coach.record.leaks.habits import FEWEST_CHANCES, Z_95, Habit
from coach.record.sessions import Session, SessionStats

_NAMES = STATS | {"ratio": "PFR ÷ VPIP"}
_BASIC = ("vpip", "pfr", "ratio", "three_bet", "cbet", "fold_to_cbet", "showdown", "won_showdown")
_HEALTHY = {"vpip": (0.18, 0.24), "ratio": (0.75, 1.0), "three_bet": (0.08, 0.12), "cbet": (0.65, 0.75)}
"""The healthy range of each stat in six-handed no-limit cash."""
_MOSTLY = 0.8
_TERMS = (
    "VPIP is how often you put chips in by choice, and PFR how often you raise, before the flop. A 3-bet is the first"
    " re-raise. A c-bet is a flop bet by the preflop raiser."
)


def overall_section(session: Session) -> Section:
    figures, banded = session.overall, session.games["6-max"] >= _MOSTLY * session.games.total()
    lines = [_stat_line(stat, *_counts(figures, stat), banded) for stat in _BASIC if _counts(figures, stat)[1]]
    if figures.results:
        lines.append(Line(label="Win rate", text=f"{win_rate(figures)} over {counted(figures.results, 'hand')}"))
    bands = f"A stat is flagged only with {FEWEST_CHANCES} chances or more, and when luck can't explain it."
    notes = [_TERMS, bands if banded else "Healthy bands are shown only for 6-max no-limit cash."]
    if 0 < session.games["tournament"] < session.games.total():
        notes.append("Cash and tournament hands are counted together.")
    lines += [Line(text=note, quiet=True) for note in notes]
    return Section(heading=f"Your stats · {counted(figures.tally.hands, 'hand')}", lines=lines)


def solver_lines(habits: Mapping[str, Habit]) -> list[Line]:
    """Compares the player's basic frequencies with the solver's."""
    lines = []
    for stat in _BASIC:
        if habit := habits.get(stat):
            yours, solvers = percent(habit.taken / habit.chances), percent(habit.solved / habit.chances)
            text = f"you {yours}, the solver {solvers} ({habit.chances:,})"
            lines.append(Line(label=_NAMES[stat], text=f"{text} · {habit.flag}" if habit.flag else text))
    return lines


def win_rate(figures: SessionStats) -> str:
    if figures.results < FEWEST_CHANCES:
        return f"{signed(figures.won_bb)} bb"
    rate, margin = figures.per_100
    return f"{signed(rate, 0)} ± {number(margin, 0)} bb/100"


def _counts(figures: SessionStats, stat: str) -> tuple[int, int]:
    return (figures.tally.of("pfr")[0], figures.tally.of("vpip")[0]) if stat == "ratio" else figures.tally.of(stat)


def _stat_line(stat: str, hits: int, chances: int, banded: bool) -> Line:
    text = f"{percent(hits / chances)} ({hits:,} of {chances:,})"
    if banded and stat in _HEALTHY:
        (low, high), (least, most) = _HEALTHY[stat], _wilson(hits, chances)
        text += " · healthy " + (f"over {percent(low)}" if high == 1 else f"{number(100 * low)}–{percent(high)}")
        if chances >= FEWEST_CHANCES:
            text += " · too low" if most < low else " · too high" if least > high else ""
    return Line(label=_NAMES[stat], text=text)


def _wilson(hits: int, chances: int) -> tuple[float, float]:
    """Returns the 95% Wilson interval of a rate."""
    middle, reach = hits + Z_95**2 / 2, Z_95 * sqrt(hits * (chances - hits) / chances + Z_95**2 / 4)
    return (middle - reach) / (chances + Z_95**2), (middle + reach) / (chances + Z_95**2)
