"""The page on which a player picks the filters for their past hands."""

from typing import NamedTuple

from coach.api.wire import Line, Refusal, Screen, Section
from coach.api.words import sentence
from coach.features.context import Coach
from coach.features.progress.choices import SetFilter, ShowFilters, ShowSearch, TypeFilters
from coach.features.progress.filters import EARLY, GRADES, described
from coach.features.progress.history import filtered_history, hands_page
from coach.record.matchup import SEATS
from coach.record.search import Search, load_search
from engine.rules.betting import Street
from engine.rules.formation import POTS


class Option(NamedTuple):
    menu: str
    label: str
    changes: dict[str, object]


_ROWS = (
    Option("Seat", "Any seat", {"seats": (), "villains": ()}),
    Option("Seat", "Early seats", {"seats": EARLY}),
    *(Option("Seat", seat, {"seats": (seat,)}) for seat in SEATS if seat not in EARLY),
    Option("Kind of pot", "Any pot", {"pots": (), "multiway": False}),
    *(Option("Kind of pot", sentence(name), {"pots": (raises,)}) for raises, name in enumerate(POTS)),
    Option("Kind of pot", "Multiway pot", {"multiway": True, "formation": None}),
    Option("Street", "Any street", {"streets": ()}),
    *(Option("Street", sentence(street.word), {"streets": (street,)}) for street in Street),
    Option("Grade", "Any grade", {"grades": ()}),
    *(Option("Grade", sentence(name), {"grades": grades}) for name, grades in GRADES.items()),
)
OPTIONS = {option.label.lower().replace(" ", "-"): option for option in _ROWS}
"""The keys are in the ids of old messages, so an option whose label changes must keep its key."""


async def show_filters(coach: Coach, player: str, choice: ShowFilters) -> Screen:
    search, token = await _load(coach, player, choice.token), choice.token
    lines = [
        Line(label="Showing", text=described(search) or "all hands"),
        Line(text="Or type them all at once, as in: BB vs BTN, river, blunders, AQ+, last week.", quiet=True),
    ]
    choices = [SetFilter(token, key).in_menu(option.label, option.menu) for key, option in OPTIONS.items()]
    choices += [
        TypeFilters(token).button("Cards or dates…"),
        ShowSearch(token, search.page).button("Back", primary=True),
    ]
    return Screen(title="Past hands · filters", sections=[Section(lines=lines)], choices=choices)


async def set_filter(coach: Coach, player: str, choice: SetFilter) -> Screen:
    if not (option := OPTIONS.get(choice.option)):
        raise Refusal("There is no such filter.")
    return await hands_page(coach, player, (await _load(coach, player, choice.token)).changed(**option.changes))


async def type_filters(coach: Coach, player: str, choice: TypeFilters) -> Screen:
    return await filtered_history(coach, player, choice.answer, await _load(coach, player, choice.token))


async def _load(coach: Coach, player: str, token: str) -> Search:
    async with coach.database.transaction() as connection:
        return await load_search(connection, player, token)
