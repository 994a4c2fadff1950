"""The page of one formation, street, action or leak: what it cost and where, its hands and its trainer."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from coach.api.choices import ChoiceId
from coach.api.wire import Choice, Line, Screen, Section
from coach.api.words import sentence
from coach.features.analyser.choices import ListPart, PartChoice, ShowCosts, ShowPart
from coach.features.analyser.fixes import SURENESS, fix_figures, sureness
from coach.features.analyser.loading import page
from coach.features.analyser.training import study_formation, train_costliest
from coach.features.analyser.wording import action_name, big_blinds, figures, still_to_price
from coach.features.context import Coach
from coach.features.progress.history import hands_page
from coach.features.shared_choices import DrillTopic
from coach.platform.connections import Connection
from coach.record.costs import Cell, Cost, cells_of, costs_by, total
from coach.record.leaks.catalogue import LEAKS
from coach.record.matchup import formation_name
from coach.record.search import Search

_MOST_NAMED = 3


@page
async def part(coach: Coach, player: str, choice: ShowPart) -> Screen:
    async with coach.database.transaction() as connection:
        cells = [cell for cell in await cells_of(connection, player, choice.scope) if _fits(cell, choice)]
        choices = await _ways_to_study(connection, player, choice, cells)
    cost = total(cells)
    lines = [Line(label="Cost", text=fix_figures(cost) if choice.leak else figures(cost))]
    if not choice.formation:
        lines += _most_in("Where", costs_by(cells, _place))
    if not (choice.action or choice.leak):
        lines += _most_in("Plays", costs_by(cells, lambda cell: cell.action and action_name(cell.street, cell.action)))
    if choice.leak:
        lines += [Line(text=LEAKS[choice.leak].advice), Line(text=SURENESS[sureness(cost)], quiet=True)]
    else:
        leaks = [LEAKS[key] for key in costs_by(cells, lambda cell: cell.leak)]
        lines += [Line(label="Main leak", text=f"{leak.name}. {leak.advice}") for leak in leaks[:1]]
    choices += [ListPart(**vars(choice)).button("Hands"), _back(choice).button("Back")]
    return Screen(
        title=_name(choice),
        sections=[Section(lines=lines + still_to_price(cells))],
        choices=choices + _narrower(choice, cells),
    )


@page
async def part_hands(coach: Coach, player: str, choice: ListPart) -> Screen:
    search = Search(
        scope=choice.scope,
        formation=choice.formation,
        streets=() if choice.street is None else (choice.street,),
        action=choice.action,
        leak=choice.leak,
        costliest_first=True,
        back=ShowPart(**vars(choice)).id,
    )
    return await hands_page(coach, player, search)


def _fits(cell: Cell, choice: PartChoice) -> bool:
    wanted = (choice.formation, choice.street, choice.action, choice.leak)
    found = (cell.formation, cell.street, cell.action, cell.leak)
    return all(want is None or want == have for want, have in zip(wanted, found, strict=True))


def _name(choice: PartChoice) -> str:
    names = [LEAKS[choice.leak].name] if choice.leak else []
    names += [formation_name(choice.formation)] if choice.formation else []
    if choice.street is not None:
        names.append(action_name(choice.street, choice.action) if choice.action else sentence(choice.street.word))
    return " · ".join(names) or "All decisions"


def _place(cell: Cell) -> str:
    return formation_name(cell.formation) if cell.formation else f"{cell.seat} preflop"


def _most_in(label: str, costs: Mapping[str, Cost]) -> list[Line]:
    named = [f"{name} {big_blinds(cost.bb)}" for name, cost in costs.items() if round(cost.bb, 1)]
    return [Line(label=label, text=" · ".join(named[:_MOST_NAMED]))] if named else []


async def _ways_to_study(connection: Connection, player: str, choice: ShowPart, cells: Sequence[Cell]) -> list[Choice]:
    if choice.leak:
        return [DrillTopic(choice.leak).button("Train it", primary=True)]
    if choice.formation:
        return await study_formation(connection, player, choice.scope, choice.formation, choice.street)
    if choice.street is None:
        return []
    return await train_costliest(connection, player, choice.scope, cells, choice.street)


def _narrower(choice: ShowPart, cells: Sequence[Cell]) -> list[Choice]:
    """A menu of a formation's streets, or of a street's formations."""
    if choice.leak or (choice.formation and choice.street is not None):
        return []
    if choice.formation:
        streets = costs_by(cells, lambda cell: cell.street)
        parts = {replace(choice, street=street): (sentence(street.word), cost) for street, cost in streets.items()}
    else:
        formations = costs_by(cells, lambda cell: cell.formation)
        parts = {replace(choice, formation=key): (formation_name(key), cost) for key, cost in formations.items()}
    menu = "One street" if choice.formation else "One formation"
    return [each.in_menu(f"{name} · {big_blinds(cost.bb)}", menu) for each, (name, cost) in parts.items()][:10]


def _back(choice: ShowPart) -> ChoiceId:
    if choice.leak:
        return choice.home
    if choice.action:
        return replace(choice, formation=None) if choice.formation else ShowCosts(choice.scope, "action")
    if choice.formation and choice.street is not None:
        return replace(choice, street=None)
    return ShowCosts(choice.scope, "formation" if choice.formation else "street")
