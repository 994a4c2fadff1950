"""The report on a session, which covers every hand played at one table."""

from collections import Counter
from collections.abc import Mapping, Sequence
from decimal import Decimal

from asyncpg import Record

from coach.api.wire import Line, Section
from coach.api.words import counted, number, signed
from coach.explain.explain import headline
from coach.explain.story import holding
from coach.features.context import Coach
from coach.features.progress.rating import STANDARD, reasons, title_of
from coach.features.progress.stats import THIN, grades_line
from coach.histories.history import History
from coach.judge.verdict import Grade
from coach.record.hands import DECISIONS
from coach.record.leaks.catalogue import LEAKS
from coach.record.leaks.store import added_up, leaking
from coach.record.ratings.rating import SkillRating, rating_history
from coach.record.sessions import result_of
from engine.equity.showdown import net_result
from engine.rules.games import Game
from engine.rules.notation import read_hand

_SESSION = "(SELECT * FROM hands WHERE player_id = $1 AND source = 'play' AND about ->> 'table' = $2) AS hands"
_PENDING = f"SELECT DISTINCT id, ordinal FROM {_SESSION}, {DECISIONS} WHERE verdict IS NULL ORDER BY ordinal"
_HANDS = f"SELECT id, line, seat, net_bb, game FROM {_SESSION} ORDER BY ordinal"
_GRADED = f"""
    SELECT id, chances, leak, loss_bb, version, number, grade FROM {_SESSION}, {DECISIONS}
    WHERE grade IS NOT NULL ORDER BY ordinal, number
"""
_MOST_WATCHED = 3


async def session_report(coach: Coach, player: str, table_id: str) -> list[Section]:
    """Grades any decisions that are still pending, and builds the report. It is empty if no hand was saved."""
    async with coach.database.transaction() as connection:
        pending = await connection.fetch(_PENDING, player, table_id)
    await coach.grader.grade_each(player, [row["id"] for row in pending])
    async with coach.database.transaction() as connection:
        hands = await connection.fetch(_HANDS, player, table_id)
        graded = await connection.fetch(_GRADED, player, table_id)
        if not hands:
            return []
        game = Game(hands[0]["game"])
        history, leaks = await rating_history(connection, player, game), await leaking(connection, player, game)
    cost = sum(row["loss_bb"] for row in graded)
    lines = _play_lines(len(hands), graded, cost)
    if cost:
        costliest = max(graded, key=lambda row: row["loss_bb"])
        stored, verdicts = await coach.grader.graded(player, costliest["id"])
        spot, verdict = stored.decisions[costliest["number"]][0], verdicts[costliest["number"]]
        told = f"hand {stored.details.number}, {holding(spot.cards)} · {headline(verdict, spot.betting)}"
        lines.append(Line(label="Costliest", text=told))
    return [
        Section(heading=f"This sitting · {counted(len(hands), 'hand')}", lines=lines),
        await coach.scheduler.quick(_luck_section, hands, cost),
        *_leak_sections(graded, len(hands), {leak.key for leak in leaks if leak.confirmed}),
        _rating_section(hands, history, game),
    ]


def _play_lines(hands: int, graded: Sequence[Record], cost: float) -> list[Line]:
    grades = Counter(row["grade"] for row in graded)
    if not graded:
        return [grades_line(grades)]
    mistakes = f"{grades[Grade.MISTAKE] + grades[Grade.BLUNDER]:,} in {counted(len(graded), 'decision')}"
    rate = f"{number(100 * cost / hands, 1)} per 100 hands"
    if hands < THIN:
        rate += " (a rough figure, from so few)"
    return [
        grades_line(grades),
        Line(label="Mistakes and blunders", text=mistakes),
        Line(label="Cost", text=f"{number(cost, 1)} big blinds (bb), or {rate}" if cost else "nothing"),
    ]


def _luck_section(hands: Sequence[Record], cost: float) -> Section:
    """Splits the result into decisions, all-in luck and the rest. The three add up to the result as printed."""
    net, skill = round(sum(row["net_bb"] or 0 for row in hands), 1), -round(cost, 1)
    luck = round(sum(map(_all_in_luck, hands)), 1)
    lines = [Line(label="Your decisions", text=f"{signed(skill)} bb against the best play")]
    if luck:
        lines.append(Line(label="All-in luck", text=f"{signed(luck)} bb from the cards dealt once the chips were in"))
    lines += [
        Line(label="The rest", text=f"{signed(net - skill - luck)} bb from the cards dealt, and how the others played"),
        Line(text="Only your decisions are skill. The rest is mostly luck, for thousands of hands.", quiet=True),
    ]
    heading = f"You {'won' if net > 0 else 'lost'} {number(abs(net), 1)} bb" if net else "You broke even"
    return Section(heading=f"{heading} · skill or luck?", lines=lines)


def _all_in_luck(row: Record) -> float:
    """Returns what the hand won beyond its equity share of the pot when the betting ended, in big blinds."""
    hand = read_hand(row["line"])
    if not hand.over or len(hand.betting.live) == 1:
        return 0
    won = tuple(net_result(hand))
    result = result_of(History(hand, "", "", line=0, names=(), hero=row["seat"], chip=Decimal(1), currency="", won=won))
    return result[0] - result[1] if result else 0


def _leak_sections(graded: Sequence[Record], hands: int, confirmed: set[str]) -> list[Section]:
    """Lists the session's leaks with its own figures. Whether a leak is confirmed rests on the whole record."""
    shown = added_up(((row[0], row[1], row[2], row[3], row[4]) for row in graded), hands)
    lines = [leak.line() for leak in shown if leak.key in confirmed]
    watched = [Line(label=LEAKS[leak.key].name, text=leak.figures) for leak in shown if leak.key not in confirmed]
    if more := len(watched[_MOST_WATCHED:]):
        watched[_MOST_WATCHED:] = [Line(text=f"And {more} that cost less.")]
    note = Line(text="These may be slips. A leak is confirmed only once it is plainly a habit.", quiet=True)
    sections = [Section(heading="Confirmed leaks", tone="warning", lines=lines)] if lines else []
    if watched:
        sections.append(Section(heading="Watched leaks", lines=[*watched, note]))
    return sections


def _rating_section(hands: Sequence[Record], history: Mapping[object, SkillRating], game: Game) -> Section:
    steps = [SkillRating(), *history.values()]
    now, first = steps[-1], next((history[row["id"]] for row in hands if row["id"] in history), None)
    if first is None:
        return Section(
            heading=title_of(now, game),
            lines=[Line(text="This sitting didn't count."), Line(text=STANDARD[game], quiet=True)],
        )
    before = steps[first.hands - 1].shown
    moved = f"{'Up' if now.shown > before else 'Down'} from {before}." if now.shown != before else "No change."
    return Section(heading=title_of(now, game), lines=[Line(text=moved), *reasons(now)])
