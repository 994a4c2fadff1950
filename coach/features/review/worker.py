"""Grades reviews from the queue, giving each player a short turn.

A review's preflop decisions come first, in batches, and then the rest, a hand at a time. Each batch is saved as soon
as it is graded, and a decision is saved only once, so a turn can safely be cut off or repeated.
"""

import asyncio
import time
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import structlog
from saq import Job, Worker
from saq.types import Context, PartialTimersDict

from coach.features.context import Coach
from coach.features.review.store import Stage, next_hands, set_grading
from coach.grading.scheduler import CORES, Priority
from coach.grading.verdicts import judge_or_give_up
from coach.judge.cache import SolveCache
from coach.platform.queue import GRADING_TASK, HEARTBEAT, JOB_KEY
from coach.platform.requester import working_for
from coach.record.hands import load_hands
from coach.record.stored_hand import StoredHand
from coach.record.verdicts import Judged, save_judged
from engine.checkpoint import checkpoint

_TURN_SECONDS = 20
_ROUND_HANDS = 800  # How many of a review's next hands are looked up at a time.
_BATCH_HANDS = {Stage.PREFLOP: 40, Stage.POSTFLOP: 1}
_BATCH_SECONDS = 2  # Some preflop decisions need a solve. A batch with many is cut short, and the rest wait a round.
_SECONDS_TO_CLEAN_UP = 1
_TIMERS = PartialTimersDict(schedule=1, worker_info=60, sweep=2, abort=1)
_GRADING = f"SELECT id, player_id FROM reviews WHERE grading AND {JOB_KEY} = $1 ORDER BY id"


class _Batch(NamedTuple):
    player: str
    stage: Stage
    hand_ids: tuple[str, ...]


class _EmbeddedWorker(Worker[Context]):
    SIGNALS = []  # noqa: RUF012 - the process that embeds the worker handles signals

    async def stop(self) -> None:
        """Cancels its tasks until they end. saq cancels once and waits, and a task that is connecting can miss that."""
        self.event.set()
        while running := [task for task in self.tasks if not task.done()]:
            for task in running:
                task.cancel()
            await asyncio.wait(running, timeout=_SECONDS_TO_CLEAN_UP)
        await super().stop()


async def work(coach: Coach) -> None:
    """Runs the queue's worker until it is cancelled."""

    async def take_turn(context: Context) -> bool:
        return await _Turn(coach, context["job"]).take()

    async def go_to_the_back(context: Context) -> None:
        if context["job"].result:
            await coach.queue.add(context["job"].key)

    worker = _EmbeddedWorker(
        coach.queue, [(GRADING_TASK, take_turn)], concurrency=1, after_process=go_to_the_back, timers=_TIMERS
    )
    await worker.start()


class _Turn:
    """One queued job, which grades a player's hands for a limited time and then makes way for other players."""

    def __init__(self, coach: Coach, job: Job) -> None:
        self._coach, self._job = coach, job
        self._deadline = time.monotonic() + _TURN_SECONDS
        self._reviews = set[str]()

    async def take(self) -> bool:
        """Grades what it can, and returns whether the player needs another turn."""
        try:
            if not (batches := await self._next_round()):
                return False
            async with asyncio.TaskGroup() as tasks:
                grading = tasks.create_task(self._grade_rounds(batches))
                pulse = tasks.create_task(self._pulse(grading))
                await asyncio.wait([grading])
                pulse.cancel()
            return bool(await self._next_round())
        except Exception:
            structlog.get_logger().exception("a review's grading failed, and will be tried again")
            raise

    async def _next_round(self) -> list[_Batch]:
        """Returns the next batches to grade, taking from each of the player's reviews in turn until one runs out.

        A round has only one stage of each review. A review with nothing left is marked as done.
        """
        waiting: dict[str, list[_Batch]] = {}
        async with self._coach.database.transaction() as connection:
            # The lock keeps a new request for a review from being undone by this one's end.
            for review_id, player in await connection.fetch(f"{_GRADING} FOR UPDATE", self._job.key):
                stage, hand_ids = await next_hands(connection, review_id, _ROUND_HANDS)
                size = _BATCH_HANDS[stage]
                if hand_ids:
                    starts = range(0, len(hand_ids), size)
                    waiting[review_id] = [_Batch(player, stage, tuple(hand_ids[at : at + size])) for at in starts]
                else:
                    await set_grading(connection, review_id, False)
        self._reviews = set(waiting)
        return list(dict.fromkeys(batch for each in zip(*waiting.values(), strict=False) for batch in each))

    async def _pulse(self, grading: asyncio.Task[None]) -> None:
        """Tells the queue that this worker is alive, and ends the turn if the player stops a review or adds one."""
        while True:
            await asyncio.sleep(HEARTBEAT / 8)
            await self._job.update()
            async with self._coach.database.transaction() as connection:
                if {row["id"] for row in await connection.fetch(_GRADING, self._job.key)} != self._reviews:
                    break
        grading.cancel()

    async def _grade_rounds(self, batches: list[_Batch]) -> None:
        while batches:
            shared = iter(batches)
            async with asyncio.TaskGroup() as graders:
                for _ in range(CORES):
                    graders.create_task(self._grade(shared))
            batches = await self._next_round() if time.monotonic() < self._deadline else []

    async def _grade(self, batches: Iterator[_Batch]) -> None:
        coach = self._coach
        for player, stage, hand_ids in batches:
            with working_for(player):
                async with coach.database.transaction() as connection:
                    hands = await load_hands(connection, player, hand_ids)
                judged = await coach.scheduler.run(partial(_judge, hands, stage, coach.cache), Priority.BACKGROUND)
                async with coach.database.transaction() as connection:
                    await save_judged(connection, player, judged)
            if time.monotonic() >= self._deadline:
                return


def _judge(hands: Sequence[StoredHand], stage: Stage, cache: SolveCache) -> list[Judged]:
    """Judges the hands' pending decisions at this stage.

    The verdicts stay out of the cache, where they would crowd out those of live tables.
    """
    judged, deadline = [], time.monotonic() + _BATCH_SECONDS
    for stored in hands:
        for number, ((spot, taken), saved) in enumerate(zip(stored.decisions, stored.verdicts, strict=True)):
            if saved is None and stage.covers(spot.betting.street):
                checkpoint()
                judged.append(Judged(stored, number, judge_or_give_up(spot, taken, stored.bots, cache)))
        if time.monotonic() >= deadline:
            break
    return judged
