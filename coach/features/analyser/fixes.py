"""The three things that are most worth fixing, and how sure the coach is of each."""

from collections.abc import Sequence

from coach.api.wire import Choice, Line, Section
from coach.features.analyser.choices import ShowPart
from coach.features.analyser.wording import big_blinds, how_often, still_to_price
from coach.record.costs import Cell, Cost, costs_by
from coach.record.leaks.catalogue import LEAKS
from coach.record.matchup import MULTIWAY, formation_name
from coach.record.scope import Scope

_MOST, _SURE_FROM, _LIKELY_FROM = 3, 10, 4
SURENESS = {
    "sure": f"Sure: at least {_SURE_FROM} times, it cost more than the coach could be wrong by.",
    "likely": "Likely: it keeps happening, but has not yet cost clearly enough, often enough, to be sure.",
    "too few to tell": "Too few to tell: this may be a slip or two, and not a habit.",
}


def worth_fixing(cells: Sequence[Cell]) -> dict[str, Cost]:
    """The costliest leaks. Each is marked down by its luck, so that a habit comes before one disaster."""
    leaks = costs_by(cells, lambda cell: cell.leak)
    return dict(sorted(leaks.items(), key=lambda each: round(each[1].luck_bb - each[1].bb, 6))[:_MOST])


def sureness(cost: Cost) -> str:
    """A key of `SURENESS`."""
    return "sure" if cost.clear >= _SURE_FROM else "likely" if cost.graded >= _LIKELY_FROM else "too few to tell"


def fix_figures(cost: Cost) -> str:
    """As in "41 bb, 37 times · sure"."""
    spent = big_blinds(cost.bb) if round(cost.bb, 1) else "next to no cost"
    return f"{spent}, {how_often(cost.graded)} · {sureness(cost)}"


def fixes_section(cells: Sequence[Cell], heading: str = "Most worth fixing") -> list[Section]:
    lines = [
        Line(label=f"{place} · {LEAKS[key].name}", text=fix_figures(cost))
        for place, (key, cost) in enumerate(worth_fixing(cells).items(), 1)
    ]
    return [Section(heading=heading, tone="warning", lines=lines + still_to_price(cells))] if lines else []


def fix_choices(scope: Scope, cells: Sequence[Cell]) -> list[Choice]:
    fixes = enumerate(worth_fixing(cells), 1)
    return [ShowPart(scope, leak=key).button(f"Fix {place}", primary=place == 1) for place, key in fixes]


def costliest_formation(scope: Scope, cells: Sequence[Cell]) -> tuple[list[Line], list[Choice]]:
    """A line and a button for the heads-up formation that has cost most, if any has had an error."""
    costs = costs_by(cells, lambda cell: cell.formation)
    label = "Costliest heads-up" if next(iter(costs), None) == MULTIWAY else "Costliest formation"
    for key, cost in costs.items():
        if key != MULTIWAY and cost.errors:
            name = formation_name(key)
            line = Line(label=label, text=f"{name}, {big_blinds(cost.bb)}")
            return [line], [ShowPart(scope, key).button(name)]
    return [], []
