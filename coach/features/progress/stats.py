"""`/stats`: a player's rating, results, habits and leaks so far."""

import asyncio
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from asyncpg import Record

from coach.api.choices import Go
from coach.api.wire import Line, Picture, Screen, Section
from coach.api.words import counted, number, signed
from coach.features.context import Coach
from coach.features.progress.choices import ShowAllStats, ShowLeaks, ShowSkillByStreet, ShowStats
from coach.features.progress.games import titled, which_game
from coach.features.progress.rating import A_GRAPH, STANDARD, rating_section
from coach.features.progress.session_stats import solver_lines
from coach.features.progress.streak import clean_streak
from coach.judge.verdict import Grade
from coach.record.drill_days import days_done, streak
from coach.record.hands import DECISIONS, latest
from coach.record.leaks.catalogue import LEAKS
from coach.record.leaks.evidence import LeakStatus
from coach.record.leaks.habits import Habit, habits_over
from coach.record.leaks.store import leaking
from coach.record.ratings.rating import rating_history
from coach.record.sessions import POSITIONS
from coach.record.time_zones import today_of
from coach.render import draw_costs
from engine.rules.betting import Street
from engine.rules.games import Game

THIN = 100
"""Under this many hands, a rate per 100 says little."""
_COUNTED, _FOR_HABITS = 2_000, 1_000  # How many of the latest hands the costs and the habits cover.
_HANDS = """
    SELECT source, count(*), count(*) FILTER (WHERE NOT rated) AS assisted, coalesce(sum(net_bb), 0) AS net_bb
    FROM hands WHERE player_id = $1 AND game = $2 AND seat IS NOT NULL GROUP BY source
"""
_DECISIONS = f"""
    SELECT position, street, grade, count(*), count(*) FILTER (WHERE coalesce(number, 0) = 0) AS hands,
           coalesce(sum(loss_bb), 0) AS cost_bb
    FROM {latest("source = $2 AND game = $3", _COUNTED)} LEFT JOIN {DECISIONS} ON true
    WHERE rated AND seat IS NOT NULL
      AND NOT EXISTS (SELECT FROM decisions AS pending WHERE pending.hand_id = hands.id AND pending.verdict IS NULL)
    GROUP BY position, street, grade
"""
_HABITS = habits_over(latest("source = 'play' AND game = $2", _FOR_HABITS) + f" JOIN {DECISIONS} ON rated")
_HEADINGS = {"play": ("At the table", "hand"), "drill": ("Drills", "spot"), "review": ("Reviews", "hand")}
_LEFT_OUT = {
    "play": "played with suggestions",
    "drill": "seen before, or against a named type",
    "review": "that you have corrected",
}
_SEATS = "Seats: UTG acts first, then HJ, CO and the button (BTN). SB and BB are the small and big blinds."
_TERMS = (
    "Before the flop, VPIP is how often you put chips in by choice, PFR how often you raise, and a 3-bet is a re-raise."
    " A c-bet is a flop bet by the player who raised. The solver's figure is for the same cards and spots, and in"
    " brackets are the chances you had."
)


async def stats(coach: Coach, player: str, choice: ShowStats | None = None) -> Screen:
    """Shows the rating and its picture, over a few lines. The picture is drawn while Postgres counts the rest."""
    await coach.grader.catch_up(player)
    game, others = await which_game(coach, player, choice.game if choice else None, ShowStats)
    rating, summary = await asyncio.gather(_rating(coach, player, game), _summary(coach, player, game))
    if not summary:
        empty = Section(lines=[Line(text="Nothing yet. Finish a hand or a drill, and it shows here.")])
        choices = [Go("play").button("Play a hand", primary=True), Go("drill").button("Daily drill")]
        return Screen(title="Your stats", sections=[empty], choices=choices)
    pages = [
        ShowLeaks(game).button("Leaks"),
        Go("analyse").button("Analyse"),
        Go("history").button("Past hands"),
        ShowAllStats(game).button("All the numbers"),
        ShowSkillByStreet().button("Skill by street"),
    ]
    return Screen(
        title=titled("Your stats", game, others), sections=[rating, Section(lines=summary)], choices=pages + others
    )


async def all_stats(coach: Coach, player: str, choice: ShowAllStats) -> Screen:
    await coach.grader.catch_up(player)
    game, others = await which_game(coach, player, choice.game, ShowAllStats)
    sources, habits, leaks = await asyncio.gather(*(part(coach, player, game) for part in (_sources, _habits, _leaks)))
    return Screen(
        title=titled("Your numbers", game, others),
        sections=[*sources[:1], *habits, *sources[1:], *leaks, Section(lines=[Line(text=STANDARD[game], quiet=True)])],
        choices=[ShowStats(game).button("Back", primary=True), *others],
    )


async def _rating(coach: Coach, player: str, game: Game) -> Section:
    async with coach.database.transaction() as connection:
        history = await rating_history(connection, player, game)
    return await coach.scheduler.quick(rating_section, list(history.values()), game)


async def _summary(coach: Coach, player: str, game: Game) -> list[Line]:
    """Says how much the player has done, their streaks and their costliest leak. A new player gets no lines."""
    async with coach.database.transaction() as connection:
        counts = {row["source"]: row["count"] for row in await connection.fetch(_HANDS, player, game)}
        daily = streak(await days_done(connection, player), await today_of(connection, player, coach.now()))
        clean = await clean_streak(connection, player)
        leaks = [leak for leak in await leaking(connection, player, game) if leak.status is not LeakStatus.CLEARED]
    if not counts:
        return []
    lines = [
        Line(label=heading, text=counted(counts[source], noun))
        for source, (heading, noun) in _HEADINGS.items()
        if source in counts
    ]
    lines += [Line(label="Streak", text=f"{counted(clean, 'hand')} without a blunder")] if clean else []
    lines += [Line(label="Daily streak", text=counted(daily, "day"))] if daily else []
    if leak := next((each for each in leaks if each.confirmed), leaks[0] if leaks else None):
        lines.append(Line(label="Costliest leak" if leak.confirmed else "Watch for", text=LEAKS[leak.key].name))
    return lines


async def _sources(coach: Coach, player: str, game: Game) -> list[Section]:
    async with coach.database.transaction() as connection:
        hands = {row["source"]: row for row in await connection.fetch(_HANDS, player, game)}
        decisions = {source: await connection.fetch(_DECISIONS, player, source, game) for source in hands}
    return [
        await coach.scheduler.quick(_source_section, hands[source], decisions[source])
        for source in _HEADINGS
        if source in hands
    ]


async def _habits(coach: Coach, player: str, game: Game) -> list[Section]:
    async with coach.database.transaction() as connection:
        habits = {stat: Habit(*figures) for stat, *figures in await connection.fetch(_HABITS, player, game)}
    lines = solver_lines(habits)
    return [Section(heading="How you play lately", lines=[*lines, Line(text=_TERMS, quiet=True)])] if lines else []


async def _leaks(coach: Coach, player: str, game: Game) -> list[Section]:
    async with coach.database.transaction() as connection:
        leaks = [leak for leak in await leaking(connection, player, game) if leak.status is not LeakStatus.CLEARED]
    return [Section(heading="Your costliest leaks", lines=[leak.line() for leak in leaks[:3]])] if leaks else []


def grades_line(grades: Mapping[str, int]) -> Line:
    counts = (f"{grade} {grades[grade]:,}" for grade in Grade if grades.get(grade))
    return Line(label="Decisions", text=" · ".join(counts) or "none graded")


def _source_section(totals: Record, rows: Sequence[Record]) -> Section:
    heading, noun = _HEADINGS[totals["source"]]
    played = totals["source"] == "play"
    grades, picture = _summed(rows, "grade", "count"), None
    lines = [grades_line({grade: round(count) for grade, count in grades.items()})]
    if totals["source"] != "drill" and any(grades):
        cost_lines, picture = _costs(rows, pictured=played)
        lines += cost_lines
    if played:
        lines.append(Line(label="Chips", text=f"{signed(totals['net_bb'])} bb"))
        if any(line.label == "By position" for line in lines):
            lines.append(Line(text=_SEATS, quiet=True))
        lines.append(Line(text="Chips are mostly luck for thousands of hands. Watch the cost instead.", quiet=True))
    if assisted := totals["assisted"]:
        left_out = f"{counted(assisted, noun)} {_LEFT_OUT[totals['source']]}"
        lines.append(Line(text=f"Not graded here: {left_out}.", quiet=True))
    if totals["count"] > _COUNTED:
        lines.append(Line(text=f"Decisions and costs are from the last {counted(_COUNTED, noun)}.", quiet=True))
    return Section(heading=f"{heading} · {counted(totals['count'], noun)}", lines=lines, picture=picture)


def _costs(rows: Sequence[Record], *, pictured: bool) -> tuple[list[Line], Picture | None]:
    dealt, streets = _summed(rows, "position", "hands"), _summed(rows, "street", "cost_bb")
    hands, cost, seats = sum(dealt.values()), sum(streets.values()), _summed(rows, "position", "cost_bb")
    rate = f", or {number(100 * cost / hands, 1)} bb per 100 hands" if hands >= THIN else ""
    lines = [Line(label="Cost of mistakes", text=f"{number(cost, 1)} bb{rate}")]
    if not cost:
        return lines, None
    panels = {
        "street": {street.word: streets[street] for street in Street},
        "position": {seat: seats[seat] for seat in sorted(filter(None, dealt), key=_in_order) if dealt[seat]},
    }
    for name, costs in panels.items():
        if costs:
            lines.append(Line(label=f"By {name}", text=" · ".join(f"{k} {number(c, 1)}" for k, c in costs.items())))
    if not pictured or hands < A_GRAPH:
        return lines, None
    png = draw_costs({f"Big blinds lost to mistakes, by {name}": costs for name, costs in panels.items()})
    return lines, Picture(png=png, description="The cost of your mistakes by street and by position, as bars.")


def _summed(rows: Sequence[Record], by: str, column: str) -> dict[Any, float]:
    sums = defaultdict[Any, float](float)
    for row in rows:
        sums[row[by]] += row[column]
    return sums


def _in_order(position: str) -> tuple[int, str]:
    return POSITIONS.index(position) if position in POSITIONS else 0, position
