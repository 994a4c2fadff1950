"""The cost of a player's decisions by formation, street and action."""

from collections.abc import Sequence
from typing import get_args

from coach.api.wire import Line, Picture, Screen, Section
from coach.api.words import sentence
from coach.features.analyser.choices import Grouping, ShowCosts, ShowPart
from coach.features.analyser.loading import page
from coach.features.analyser.wording import action_name, big_blinds, figures, still_to_price
from coach.features.context import Coach
from coach.record.costs import Cell, Cost, cells_of, costs_by
from coach.record.matchup import formation_name
from coach.record.scope import Scope
from coach.render.ranking import draw_ranking

_MOST_DRAWN, _MOST_IN_THE_MENU = 8, 20


@page
async def costs(coach: Coach, player: str, choice: ShowCosts) -> Screen:
    scope, by = choice.scope, choice.by
    async with coach.database.transaction() as connection:
        cells = await cells_of(connection, player, scope)
    if rows := _rows(scope, cells, by):
        section = await coach.scheduler.quick(_ranking, rows[:_MOST_DRAWN], by, still_to_price(cells))
    else:
        nothing = f"No decision {'after the flop ' if by == 'formation' else ''}has been graded yet."
        section = Section(lines=[Line(text=nothing), *still_to_price(cells)])
    choices = [
        part.in_menu(f"{name} · {big_blinds(cost.bb)}", f"Open {'an' if by == 'action' else 'a'} {by}")
        for name, part, cost in rows[:_MOST_IN_THE_MENU]
    ]
    choices += [ShowCosts(scope, other).button(f"By {other}") for other in get_args(Grouping) if other != by]
    return Screen(
        title=f"Cost by {by}", sections=[section], choices=[*choices, choice.home.button("Back", primary=True)]
    )


def _rows(scope: Scope, cells: Sequence[Cell], by: Grouping) -> list[tuple[str, ShowPart, Cost]]:
    """Each row's name, page and cost, costliest first."""
    if by == "formation":
        formations = costs_by(cells, lambda cell: cell.formation)
        return [(formation_name(key), ShowPart(scope, key), cost) for key, cost in formations.items()]
    if by == "street":
        streets = costs_by(cells, lambda cell: cell.street)
        return [(sentence(street.word), ShowPart(scope, street=street), cost) for street, cost in streets.items()]
    actions = costs_by(cells, lambda cell: (cell.street, cell.action) if cell.action else None)
    return [(action_name(*play), ShowPart(scope, None, *play), cost) for play, cost in actions.items()]


def _ranking(rows: Sequence[tuple[str, ShowPart, Cost]], by: Grouping, notes: list[Line]) -> Section:
    picture = Picture(
        png=draw_ranking(f"Big blinds lost, by {by}", {name: cost.bb for name, _, cost in rows}),
        description="; ".join(f"{name}: {big_blinds(cost.bb)}" for name, _, cost in rows),
        transcript=[Line(label=name, text=figures(cost)) for name, _, cost in rows],
    )
    what = [Line(text="After the flop, with your seat first.", quiet=True)] if by == "formation" else []
    return Section(picture=picture, lines=what + notes)
