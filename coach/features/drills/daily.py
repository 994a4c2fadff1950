"""The daily drill: five spots a day, by the player's own clock. Everyone gets the same first three."""

import asyncio
import random
from datetime import date, timedelta
from functools import partial

from coach.api.choices import Go
from coach.api.wire import Choice, Line, Refusal, Screen, Section, in_a_terminal
from coach.api.words import counted
from coach.explain.explain import headline
from coach.explain.story import holding
from coach.features.context import Coach
from coach.features.drills.choices import AnswerDaily, NextDailySpot, ShowDailyVerdict
from coach.features.drills.common_puzzles import common_puzzle
from coach.features.drills.leak_targeting import weaknesses
from coach.features.drills.mistakes import convert_mistakes
from coach.features.drills.own import own_choice
from coach.features.drills.pool import load_pool, pick
from coach.features.drills.puzzle import Puzzle, is_right
from coach.features.drills.puzzle_filter import is_trivial
from coach.features.drills.questions import DrillQuestion, load_question, save_answer, save_question
from coach.features.drills.reminders import settings_choice
from coach.features.drills.schedule import due_spots
from coach.features.drills.screens import ALREADY, question_screen, verdict_screen
from coach.features.drills.topic_menus import TOPICS, weakness_choices
from coach.features.shared_choices import ShareDrill
from coach.judge.verdict import Grade, Verdict
from coach.platform.connections import Connection
from coach.platform.ids import content_id
from coach.record.drill_days import SHARED, SPOTS, answered, days_done, note_answer, streak
from coach.record.leaks.catalogue import LEAKS
from coach.record.stored_hand import Source
from coach.record.time_zones import today_of, zone_of
from engine.rules.games import Game

_RIGHT, _WRONG, _BLUNDER = "🟩🟨🟥"


async def drill(coach: Coach, player: str, choice: NextDailySpot | None = None) -> Screen:
    """Shows the first spot that the player hasn't answered, or the summary once they have answered all five."""
    async with coach.database.transaction() as connection:
        day = await _open_day(coach, connection, player, choice.stamp if choice else None)
        hand_ids, own = await answered(connection, player, day), await own_choice(connection, player)
        question = await _question(connection, player, day, len(hand_ids)) if len(hand_ids) < SPOTS else None
    if question is None:
        return await _summary(coach, player, day, hand_ids, own)
    more = []
    if question.number == 0:
        more = [*own, TOPICS]
        coach.spawn(convert_mistakes(coach, player))  # It has until the fourth spot, the first of the player's own.
    choice_for = partial(AnswerDaily, f"{day:%Y%m%d}", question.number)
    return await question_screen(coach, player, question, _lead(question.number), choice_for, more)


async def answer(coach: Coach, player: str, choice: AnswerDaily) -> Screen:
    index = choice.number
    async with coach.database.transaction() as connection:
        day = await _open_day(coach, connection, player, choice.stamp)
        if index > len(await answered(connection, player, day)) or index >= SPOTS:
            raise Refusal("The drill hasn't reached that spot.")
        question = await _question(connection, player, day, index)
    first = await save_answer(coach, player, question, choice.action)
    async with coach.database.transaction() as connection:
        await note_answer(connection, player, day, index, question.id)
    screen = await verdict(coach, player, ShowDailyVerdict(choice.stamp, index))
    return screen if first else screen.model_copy(update={"notice": ALREADY})


async def verdict(coach: Coach, player: str, choice: ShowDailyVerdict) -> Screen:
    stamp, index = choice.stamp, choice.number
    onward = NextDailySpot(stamp).button("Next spot" if index + 1 < SPOTS else "Finish", primary=True)
    hand_ids = [_hand_id(player, stamp, number) for number in range(min(index + 1, SPOTS))]
    verdicts = [(await coach.grader.graded(player, hand_id))[1][0] for hand_id in hand_ids]
    marks = "".join(map(_square, verdicts)).ljust(SPOTS, "⬜")
    standing = Section(lines=[Line(text=f"{marks} {sum(map(is_right, verdicts))} of {len(verdicts)} right")])
    return await verdict_screen(coach, player, _hand_id(player, stamp, index), _lead(index), choice, standing, [onward])


async def _question(connection: Connection, player: str, day: date, number: int) -> DrillQuestion:
    """Returns one of the day's questions. It is chosen when the player first reaches it, and then stored."""
    question_id, source = _hand_id(player, f"{day:%Y%m%d}", number), None
    if question := await load_question(connection, player, question_id):
        return question
    if not (puzzle := await common_puzzle(connection, day, number)):
        puzzle, source = await _own_spot(connection, player, day, number - SHARED, random.Random(question_id))
        puzzle = puzzle.disguised(question_id)
    return await save_question(
        connection, player, DrillQuestion(id=question_id, number=number, puzzle=puzzle, source=source)
    )


async def _own_spot(
    connection: Connection, player: str, day: date, place: int, chance: random.Random
) -> tuple[Puzzle, Source | None]:
    """Picks one of the player's own two spots, and says where they missed it before, if they did.

    Place 0 prefers a new mistake and place 1 a returning one, but either takes the other. With none due, the spot comes
    from the pool: place 0 targets the focus leak, and place 1 the commonest blunder.
    """
    leaks = await weaknesses(connection, player)
    if due := await due_spots(connection, player, day):
        if place:
            missed = min(due, key=lambda each: each.new)
        else:
            missed = max(due, key=lambda each: (each.new, each.new and any(k in leaks for k, _ in each.puzzle.traps)))
        return missed.puzzle, missed.source
    leak = leaks[place % len(leaks)] if leaks else None
    game = (LEAKS[leak].game if leak else None) or Game.CASH
    pool = [each for each in await load_pool(connection) if each.game is game and (leak or not each.opponents)]
    pool = await asyncio.to_thread(lambda: [each for each in pool if not is_trivial(each)])
    return await pick(connection, player, pool, chance, leak), None


async def _summary(coach: Coach, player: str, day: date, hand_ids: list[str], own: list[Choice]) -> Screen:
    lines, squares = [], ""
    for hand_id in hand_ids:
        stored, [judged] = await coach.grader.graded(player, hand_id)
        spot = stored.decisions[0][0]
        squares += _square(judged)
        lines.append(Line(text=f"{squares[-1]} {holding(spot.cards)} · {headline(judged, spot.betting)}"))
    async with coach.database.transaction() as connection:
        zone, weak = await zone_of(connection, player), await weakness_choices(connection, player)
        run = streak(await days_done(connection, player), coach.now().astimezone(zone).date())
    lines += [
        Line(text=f"Streak: {counted(run, 'day')}. One missed day is forgiven.", quiet=True),
        Line(text=f"Share the top line: it has no spoilers. New spots come at midnight ({zone}).", quiet=True),
    ]
    return Screen(
        title=f"Railbird {day.day} {day:%b} {squares}",
        sections=[Section(heading=f"Daily drill done · {squares.count(_RIGHT)} of {SPOTS} right", lines=lines)],
        choices=[
            Go("play").button("Play a hand", primary=True),
            *([] if in_a_terminal(player) else [ShareDrill(f"{day:%Y%m%d}").button("Share")]),
            *weak[:1],
            TOPICS,
            Go("stats").button("My stats"),
            settings_choice(player),
            *own,
        ],
    )


def _square(verdict: Verdict) -> str:
    return _RIGHT if is_right(verdict) else _BLUNDER if verdict.grade is Grade.BLUNDER else _WRONG


def _lead(number: int) -> str:
    return f"Daily drill, {number + 1} of {SPOTS}"


def _hand_id(player: str, stamp: str, number: int) -> str:
    return content_id("drill", player, stamp, number)


async def _open_day(coach: Coach, connection: Connection, player: str, stamp: str | None) -> date:
    """Returns the day that a stamp names. Yesterday is allowed, so a drill begun before midnight can be finished."""
    today = await today_of(connection, player, coach.now())
    for day in (today, today - timedelta(1)):
        if stamp in (None, f"{day:%Y%m%d}"):
            return day
    raise Refusal("That drill has closed. Ask for the drill again to get today's.")
