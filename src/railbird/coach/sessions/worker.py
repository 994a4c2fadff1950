"""Grading reviews from the queue. Each hand is filed as it is done, so a turn can be cut off or repeated safely."""

import asyncio
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from operator import length_hint

import structlog
from saq import Job, Worker
from saq.types import Context, PartialTimersDict

from railbird.coach.coach import Coach
from railbird.coach.judging.bench import Lane
from railbird.coach.judging.case import write_case
from railbird.coach.judging.judge import judge, ungraded
from railbird.coach.judging.verdict import Verdict
from railbird.coach.reviews.record import SENT, is_grading
from railbird.coach.sessions.queue import HEARTBEAT, TURN
from railbird.coach.storage.hands import file_verdicts, load_hand
from railbird.engine.betting import Action
from railbird.engine.hand import Spot

_TURN_SECONDS, _TURN_HANDS = 20, 400
_QUIET_FOR = (0.05, 30)
"""For each thread, how long since a player last waited for the coach before it starts on a decision."""
_TIMERS = PartialTimersDict(schedule=1, worker_info=60, sweep=2, abort=1)
_FAILED = "Railbird failed to price this decision, and has logged it."


class _Guest(Worker[Context]):
    SIGNALS = []  # noqa: RUF012 - they are the host process's business


async def work(coach: Coach) -> None:
    """Until cancelled."""
    threads = coach.bench.sharing.threads(len(_QUIET_FOR), "review", Lane.BULK.niceness)

    async def take_turn(context: Context) -> bool:
        return await _Turn(coach, threads, context["job"]).take()

    async def go_to_the_back(context: Context) -> None:
        if context["job"].result:
            await coach.queue.add(context["job"].key)

    worker = _Guest(coach.queue, [(TURN, take_turn)], concurrency=1, after_process=go_to_the_back, timers=_TIMERS)
    try:
        await worker.start()
    finally:
        threads.shutdown(wait=False, cancel_futures=True)


class _Turn:
    def __init__(self, coach: Coach, threads: ThreadPoolExecutor, job: Job) -> None:
        self._coach, self._threads, self._job = coach, threads, job
        self._ends = time.monotonic() + _TURN_SECONDS

    async def take(self) -> bool:
        """Whether the review needs another."""
        try:
            if not (owed := await self._owed()):
                return False
            hands = iter(owed)
            async with asyncio.TaskGroup() as tasks:
                pulse = tasks.create_task(self._pulse())
                await asyncio.wait([tasks.create_task(self._grade(hands, quiet)) for quiet in _QUIET_FOR])
                pulse.cancel()
            return bool(await self._owed())
        except Exception:
            structlog.get_logger().exception("a review's grading failed, and will be tried again")
            raise

    async def _owed(self) -> list[tuple[str, str]]:
        """The player and id of the next hands. With none left, the review is marked as done."""
        async with self._coach.database.transaction() as connection:
            # The lock keeps a new request for the review from being undone by this one's end.
            if not await connection.fetchval("SELECT grading FROM reviews WHERE id = $1 FOR UPDATE", self._job.key):
                return []
            rows = await connection.fetch(
                f"""
                SELECT player_id, id FROM {SENT}
                WHERE id IN (SELECT hand_id FROM decisions WHERE verdict IS NULL) ORDER BY place LIMIT $2
                """,
                *(self._job.key, _TURN_HANDS),
            )
            if not rows:
                await connection.execute("UPDATE reviews SET grading = false WHERE id = $1", self._job.key)
        return [(row["player_id"], row["id"]) for row in rows]

    async def _pulse(self) -> None:
        """Show the queue that this worker lives, and end the turn if the player has stopped the review."""
        while True:
            await asyncio.sleep(HEARTBEAT / 8)
            await self._job.update()
            async with self._coach.database.transaction() as connection:
                self._ends *= await is_grading(connection, self._job.key)

    async def _grade(self, hands: Iterator[tuple[str, str]], quiet: float) -> None:
        while time.monotonic() < self._ends:
            if self._coach.bench.quiet_for < quiet and length_hint(hands):
                await asyncio.sleep(0.1)
            elif hand := next(hands, None):
                await self._grade_hand(*hand)
            else:
                return

    async def _grade_hand(self, player: str, hand_id: str) -> None:
        async with self._coach.database.transaction() as connection:
            entry = await load_hand(connection, player, hand_id)
        loop, verdicts = asyncio.get_running_loop(), []
        for decision in entry.decisions:
            while not self._coach.bench.quiet_for:  # noqa: ASYNC110
                await asyncio.sleep(0.05)
            verdicts.append(await loop.run_in_executor(self._threads, _judged, *decision))
        async with self._coach.database.transaction() as connection:
            await file_verdicts(connection, player, entry, verdicts)


def _judged(spot: Spot, taken: Action | None) -> Verdict:
    """One decision that breaks the judge mustn't hold up the rest for ever."""
    try:
        return judge(spot, taken)
    except Exception:
        structlog.get_logger().exception("a decision could not be judged", case=write_case(spot, taken, None))
        return ungraded(spot, taken, _FAILED)
