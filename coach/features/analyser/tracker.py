"""A player's stats as a tracker shows them: beside the solver's and the pool's, by seat, and as a graph."""

from collections.abc import Mapping, Sequence

from coach.api.wire import Choice, Line, Picture, Screen, Section
from coach.api.words import counted, percent, signed
from coach.features.analyser.choices import ScopedChoice, ShowBands, ShowGraph, ShowSeatStats, ShowTracker
from coach.features.analyser.loading import page
from coach.features.context import Coach
from coach.features.progress.session_stats import overall_section, win_rate
from coach.hud.pool_stats import pool_rates
from coach.hud.tracker import STATS
from coach.record.leaks.habits import Habit
from coach.record.matchup import SEATS
from coach.record.sessions import SessionStats
from coach.record.tallies import Result, Tallies, habits_of, results_of, tallies_of
from coach.render import draw_results
from coach.render.figures import FigureRow, draw_figures

_NEARLY_ALL = 0.95
"""With fewer of a stat's chances priced, the player's own rate in those is given too: large pots are priced first."""
_POOLS = {"online": "micro-stakes GGPoker players", "home": "one PokerNow club"}
_BY_SEAT = {"vpip": "VPIP", "pfr": "PFR", "three_bet": "3-bet", "cbet": "C-bet", "showdown": "WTSD"}
_FEWEST_BY_SEAT, _NONE = 10, "-"


@page
async def tracker(coach: Coach, player: str, choice: ShowTracker) -> Screen:
    async with coach.database.transaction(snapshot=True) as connection:
        tallies = await tallies_of(connection, player, choice.scope)
        habits = await habits_of(connection, player, choice.scope)
    choices = [
        ShowSeatStats(choice.scope).button("By seat"),
        ShowGraph(choice.scope).button("Graph"),
        ShowBands(choice.scope).button("Healthy bands"),
        choice.home.button("Back", primary=True),
    ]
    section = await coach.scheduler.quick(_beside_the_others, tallies, habits)
    title = f"Stats · {counted(tallies.session.overall.tally.hands, 'hand')}"
    return Screen(title=title, sections=[section], choices=choices)


@page
async def seat_stats(coach: Coach, player: str, choice: ShowSeatStats) -> Screen:
    async with coach.database.transaction(snapshot=True) as connection:
        seats = (await tallies_of(connection, player, choice.scope)).seats
    section = await coach.scheduler.quick(_by_seat, {seat: seats[seat] for seat in SEATS if seat in seats})
    return Screen(title="Stats by seat", sections=[section], choices=_back(choice))


@page
async def bands(coach: Coach, player: str, choice: ShowBands) -> Screen:
    async with coach.database.transaction(snapshot=True) as connection:
        session = (await tallies_of(connection, player, choice.scope)).session
    return Screen(title="Healthy bands", sections=[overall_section(session)], choices=_back(choice))


@page
async def graph(coach: Coach, player: str, choice: ShowGraph) -> Screen:
    async with coach.database.transaction() as connection:
        results = await results_of(connection, player, choice.scope)
    nothing = Section(lines=[Line(text="None of these hands shows its result.")])
    section = await coach.scheduler.quick(_graphed, results) if results else nothing
    return Screen(title=f"Results · {counted(len(results), 'hand')}", sections=[section], choices=_back(choice))


def _beside_the_others(tallies: Tallies, habits: Mapping[str, Habit]) -> Section:
    overall = tallies.session.overall
    if not (counts := {stat: overall.tally.of(stat) for stat in STATS if overall.tally.of(stat)[1]}):
        return Section(lines=[Line(text="These hands gave you no chance at any stat.")])
    [(pool, _)] = tallies.pools.most_common(1)
    rates = pool_rates(pool) if pool else {}
    told = [_one_stat(stat, *counts[stat], habits.get(stat), rates.get(stat)) for stat in counts]
    headings = ["You", "Solver", *(["Pool"] if pool else []), "Chances"]
    rows, transcript = [row for row, _ in told], [line for _, line in told]
    lines = [Line(label="Win rate", text=win_rate(overall))] if overall.results else []
    key = "Solver: with your cards in your spots. High and low are by more than luck."
    lines.append(Line(text=f"{key} Pool: {_POOLS[pool]}." if pool else key, quiet=True))
    description = "; ".join(f"{row.name} {row.cells[0]}, solver {row.cells[1]} {row.flag}".strip() for row in rows)
    picture = Picture(png=draw_figures(headings, rows), description=description, transcript=transcript)
    return Section(lines=lines, picture=picture)


def _one_stat(stat: str, hits: int, chances: int, habit: Habit | None, pool: float | None) -> tuple[FigureRow, Line]:
    """A stat's row in the picture, and the same in words."""
    yours, solvers = percent(hits / chances), percent(habit.solved / habit.chances) if habit else _NONE
    pools, flag, note = [] if pool is None else [percent(pool)], habit.flag if habit else "", ""
    if habit and habit.chances < _NEARLY_ALL * chances:
        priced = f"{habit.chances:,} priced so far: you {percent(habit.taken / habit.chances)}, solver {solvers}"
        flag, note = "", f"{priced}, {flag}" if flag else priced
    beside = note or (f"solver {solvers}" if habit else "")
    parts = (f"{yours} ({hits:,} of {chances:,})", beside, flag, *(f"pool {each}" for each in pools))
    row = FigureRow(STATS[stat], [yours, solvers, *pools, f"{chances:,}"], flag.removeprefix("too "), note)
    return row, Line(label=STATS[stat], text=" · ".join(filter(None, parts)))


def _by_seat(seats: Mapping[str, SessionStats]) -> Section:
    if not seats:
        return Section(lines=[Line(text="None of these hands shows your cards.")])
    rows, transcript = [], []
    for seat, figures in seats.items():
        counts = {name: figures.tally.of(stat) for stat, name in _BY_SEAT.items()}
        cells = {name: percent(hits / of) if of >= _FEWEST_BY_SEAT else _NONE for name, (hits, of) in counts.items()}
        won = f"{round(figures.per_100[0]):+,}" if figures.results else _NONE
        rows.append(FigureRow(seat, [f"{figures.tally.hands:,}", *cells.values(), won]))
        parts = [counted(figures.tally.hands, "hand"), *(f"{k} {cell}" for k, cell in cells.items() if cell != _NONE)]
        transcript.append(Line(label=seat, text=" · ".join(parts + ([win_rate(figures)] if figures.results else []))))
    picture = Picture(
        png=draw_figures(["Hands", *_BY_SEAT.values(), "bb/100"], rows),
        description="; ".join(f"{line.label}: {line.text}" for line in transcript),
        transcript=transcript,
    )
    note = f"WTSD is went to showdown. A rate needs {_FEWEST_BY_SEAT} chances. One seat's win rate is mostly luck."
    return Section(lines=[Line(text=note, quiet=True)], picture=picture)


def _graphed(results: Sequence[Result]) -> Section:
    won, showdown = [each.net_bb for each in results], [each.showdown for each in results]
    adjusted = [each.adjusted_bb for each in results if each.adjusted_bb is not None]
    if len(adjusted) < len(won) or adjusted == [round(each, 3) for each in won]:  # Unknown, or there was no all-in.
        adjusted = []
    at_showdown = sum(each.net_bb for each in results if each.showdown)
    text = f"{signed(sum(won))} bb: {signed(at_showdown)} at showdowns, and {signed(sum(won) - at_showdown)} without."
    if adjusted:
        text += f" With all-ins paid by equity it is {signed(sum(adjusted))}."
    note = Line(text="Results are mostly luck for thousands of hands. Watch the cost instead.", quiet=True)
    png = draw_results(won, showdown, adjusted)
    return Section(lines=[Line(text=text), note], picture=Picture(png=png, description=f"A graph of results. {text}"))


def _back(choice: ScopedChoice) -> list[Choice]:
    return [ShowTracker(choice.scope).button("Back", primary=True)]
