"""Runs the trainer for a player: deals a question now, and solves what comes next while they think.

Preparing stores nothing of the player's. It leaves solves and verdicts in the caches, and since a deal is repeatable,
the question finds them there when its turn comes.
"""

from collections.abc import AsyncIterator
from contextlib import suppress
from functools import partial

from coach.api.wire import Refusal
from coach.features.context import Coach
from coach.features.drills.puzzle import Puzzle, spot_id
from coach.features.drills.questions import DrillQuestion
from coach.features.trainer.deal import deal
from coach.features.trainer.play_on import goes_on, play_on
from coach.features.trainer.spot_filter import SpotFilter
from coach.grading.scheduler import CORES, Priority
from engine.rules.betting import Action
from engine.rules.hand import Hand, Spot
from engine.rules.notation import write_action, write_hand
from engine.rules.sizes import is_ordinary, offered_actions

_AHEAD = 4  # In questions. That always reaches the next board, whose solves take longer than one question's thought.
_steps: dict[str, AsyncIterator[bool]] = {}
"""For each player for whom this process is preparing, the work that is left."""


def puzzle_of(wanted: SpotFilter, spot: Spot) -> Puzzle:
    """The spot with a table's plays, and with an open of the topic's own size if it has one."""
    betting, raises = spot.betting, spot.situation.raises
    plays = set(offered_actions(betting, raises))
    if (
        wanted.open_to
        and not (betting.street or raises)
        and is_ordinary(betting, 0, betting.bet_or_raise(wanted.open_to))
    ):
        plays.add(betting.bet_or_raise(wanted.open_to))
    words = tuple(write_action(each) for each in sorted(plays, key=lambda action: (action.to, action.kind)))
    return Puzzle(id=spot_id(spot), line=write_hand(spot.as_hand()), words=words, dealt=True)


async def fresh(
    coach: Coach, player: str, wanted: SpotFilter, number: int, priority: Priority = Priority.SOLVE
) -> Puzzle:
    work = partial(deal, wanted, player, number, coach.cache)
    return puzzle_of(wanted, await coach.scheduler.run(work, priority, key=("deal", wanted.name, number)))


async def played_on(
    coach: Coach, player: str, wanted: SpotFilter, spot: Spot, action: Action, priority: Priority = Priority.SOLVE
) -> Spot | Hand | None:
    """The player's next spot in the same hand, or else how it ends. None if there is nothing more to show."""
    if not goes_on(wanted.length, spot, action):
        return None
    work = partial(play_on, wanted.length, spot, action, player, coach.cache)
    return await coach.scheduler.run(work, priority, key=("play on", wanted.length, spot, action))


def prepare(
    coach: Coach, player: str, wanted: SpotFilter, question: DrillQuestion, answer: Action | None = None
) -> None:
    """Starts on what will be needed after this question, in place of whatever was being prepared for the player."""
    coach.spawn(_work_through(coach, player, _needed(coach, player, wanted, question, answer)))


async def _work_through(coach: Coach, player: str, steps: AsyncIterator[bool]) -> None:
    """A player has one such task at a time, which finishes the step that it is on and then takes the newest list."""
    under_way, _steps[player] = player in _steps, steps
    if under_way:
        return
    try:
        with suppress(Refusal):  # The player is told if it still fails when they get there.
            while coach.scheduler.backlog < CORES:  # A busy coach has no time for what may not be needed.
                steps = _steps[player]
                if not await anext(steps, False) and steps is _steps[player]:
                    break
    finally:
        del _steps[player]


async def _needed(
    coach: Coach, player: str, wanted: SpotFilter, question: DrillQuestion, answer: Action | None
) -> AsyncIterator[bool]:
    """Yields after each step. The soonest needed come first."""
    async for puzzle in _coming(coach, player, wanted, question, answer):
        yield True
        for action in puzzle.plays:
            if not puzzle.verdict(action):
                await coach.verdicts.on(puzzle.spot, action, None, background=True)
                yield True


async def _coming(
    coach: Coach, player: str, wanted: SpotFilter, question: DrillQuestion, answer: Action | None
) -> AsyncIterator[Puzzle]:
    """The questions that may be answered next. Where hands are played on, they depend on the answer."""
    spot = question.puzzle.spot
    if not answer:
        yield question.puzzle
    if not wanted.length:
        for ahead in range(1, _AHEAD + 1):
            yield await fresh(coach, player, wanted, question.number + ahead, Priority.BACKGROUND)
        return
    for action in [answer] if answer else question.puzzle.plays:
        onward = await played_on(coach, player, wanted, spot, action, Priority.BACKGROUND)
        if isinstance(onward, Spot):
            yield puzzle_of(wanted, onward)
        else:
            yield await fresh(coach, player, wanted, question.number + 1, Priority.BACKGROUND)
