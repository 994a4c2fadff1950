"""Runs work off the event loop, with players taking turns at the processor.

Each job has a thread, but only as many run at once as there are cores. A running job gives up its core at the first
checkpoint after its time slice, and the core goes to the player who has waited longest. So a player with a long queue
gets no more of the processor than a player with one job.
"""

import asyncio
import os
import sys
import threading
import time
from collections import Counter, deque
from collections.abc import Callable, Container, Hashable
from concurrent.futures import Future
from contextvars import Context, copy_context
from dataclasses import dataclass, field
from enum import IntEnum
from functools import partial
from math import inf
from typing import Any, ParamSpec, TypeVar

from coach.api.wire import Unavailable
from coach.platform.requester import REQUESTER, Requester
from engine.checkpoint import Interrupted, supervised_by

P = ParamSpec("P")
T = TypeVar("T")

CORES = 2
_TIME_SLICE = 0.05  # In seconds, as are the next two.
_BACKGROUND_WAITS = 1  # While others want the cores, background work gets one slice in this long.
_RECENTLY = 30  # For this long after a player has waited, others' background work keeps to one core.
_MOST_JOBS, _MOST_JOBS_A_PLAYER = 300, 20


class Priority(IntEnum):
    """The kinds of work. Where one player has several kinds waiting, they start in this order."""

    SCREEN = 0
    """Drawing and the like, which takes milliseconds. It runs at once, without waiting for a core."""
    TABLE = 1
    """What a hand can't go on without, such as a GTO bot's move."""
    LIGHT = 2
    """Work that needs little memory: a preflop verdict, a chart, or reading hands."""
    SOLVE = 3
    BACKGROUND = 4
    """Work that nobody is waiting for, and all solving for a player or a server that has used up its share."""


_MOST_STARTED = {Priority.SCREEN: 4, Priority.TABLE: 4, Priority.LIGHT: 8, Priority.SOLVE: 3, Priority.BACKGROUND: 3}
"""A paused job keeps its memory, so only this many of a kind are started. One player can't fill them all."""
_NICENESS = {Priority.SCREEN: 0, Priority.TABLE: 0, Priority.LIGHT: 3, Priority.SOLVE: 6, Priority.BACKGROUND: 15}


@dataclass(eq=False)
class _Job:
    work: Callable[[], Any]
    priority: Priority
    requester: Requester
    key: Hashable
    context: Context = field(default_factory=copy_context)
    waiting_since: float = field(default_factory=time.monotonic)
    running_since: float | None = None
    """None while it is queued or paused."""
    last_ran: float = -inf
    started: bool = False
    stopped: bool = False
    awaited_by: int = 0
    resume: threading.Semaphore = field(default_factory=lambda: threading.Semaphore(0))
    result: Future[Any] = field(default_factory=Future)

    @property
    def background(self) -> bool:
        return self.priority is Priority.BACKGROUND

    @property
    def needs_a_core(self) -> bool:
        return self.priority is not Priority.SCREEN

    @property
    def place_in_line(self) -> tuple[float, float, Priority]:
        """Players take turns, and so do the jobs of one player."""
        return self.waiting_since + (_BACKGROUND_WAITS if self.background else 0), self.last_ran, self.priority


class Scheduler:
    """Work is done for the player in `REQUESTER`, and stops at its next checkpoint once nobody awaits it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._jobs: list[_Job] = []
        self._seconds_used: Counter[str] = Counter()
        self._last_waits: deque[tuple[str | None, float]] = deque(maxlen=2)
        """The last two players who waited for a core, and when each last did."""
        self._closed = False

    @property
    def backlog(self) -> int:
        """How many jobs are under way or waiting for a core."""
        with self._lock:
            return sum(job.needs_a_core for job in self._jobs)

    @property
    def quiet_for(self) -> float:
        """The seconds since a player last waited for a core here."""
        with self._lock:
            return self._quiet_for()

    async def quick(self, work: Callable[P, T], *arguments: P.args, **named: P.kwargs) -> T:
        """Run a screen's own work, such as drawing its picture."""
        return await self.run(partial(work, *arguments, **named), Priority.SCREEN)

    async def run(self, work: Callable[[], T], priority: Priority = Priority.SOLVE, key: Hashable = None) -> T:
        """If the same player has asked for work of that key already, this waits for its result instead."""
        requester = REQUESTER.get()
        if requester.over_share and priority > Priority.TABLE:
            priority = Priority.BACKGROUND
        with self._lock:
            job = self._find_or_add(work, priority, requester, key)
            job.awaited_by += 1
        try:
            result: T = await asyncio.wrap_future(job.result)
            return result
        finally:
            with self._lock:
                job.awaited_by -= 1
                if not job.awaited_by and job in self._jobs:
                    self._stop(job)

    def take_seconds_used(self) -> Counter[str]:
        """By meter: the seconds of work since the last call, those of unfinished jobs included."""
        with self._lock:
            used, self._seconds_used = self._seconds_used, Counter()
        return used

    def close(self) -> None:
        """Stop all solving, and take on no more. Whoever awaits it is told that the coach is stopping."""
        with self._lock:
            self._closed = True
            for job in [each for each in self._jobs if each.needs_a_core]:
                self._stop(job)

    def _work(self, job: _Job) -> None:
        """The whole life of a job's thread."""
        if sys.platform == "linux":  # Elsewhere the niceness is the whole process's.
            os.nice(_NICENESS[job.priority])
        try:
            with supervised_by(partial(self._at_checkpoint, job)):
                finish = partial(job.result.set_result, job.work())
        except Interrupted:
            finish = partial(job.result.set_exception, _stopping())
        except BaseException as error:
            finish = partial(job.result.set_exception, error)
        with self._lock:
            self._end_slice(job)
            self._jobs.remove(job)
            self._give_out_cores()
        finish()

    def _at_checkpoint(self, job: _Job) -> None:
        if job.running_since is not None and time.monotonic() - job.running_since > _TIME_SLICE:
            with self._lock:
                paused = not job.stopped
                if paused:
                    self._end_slice(job)
                    self._give_out_cores()
            if paused:
                job.resume.acquire()
        if job.stopped:
            raise Interrupted

    # The methods below are called with the lock held.

    def _find_or_add(self, work: Callable[[], Any], priority: Priority, requester: Requester, key: Hashable) -> _Job:
        own = [job for job in self._jobs if job.requester.player == requester.player and job.priority is priority]
        if key is not None and (same := next((job for job in own if job.key == key and not job.stopped), None)):
            return same
        if self._closed and priority is not Priority.SCREEN:
            raise _stopping()
        if len(own) >= _MOST_JOBS_A_PLAYER:
            raise Unavailable("The coach is still working on what you asked for earlier. Try again in a moment.")
        if len(self._jobs) >= _MOST_JOBS and priority > Priority.TABLE:
            raise Unavailable("The coach has more to work out than it can take. Try again in a minute.")
        job = _Job(work, priority, requester, key)
        job.result.set_running_or_notify_cancel()  # One asker who leaves must not cancel it for the others.
        self._jobs.append(job)
        self._give_out_cores()
        return job

    def _stop(self, job: _Job) -> None:
        job.stopped = True
        if not job.started:
            self._jobs.remove(job)
            job.result.set_exception(_stopping())
        elif job.running_since is None:
            job.resume.release()

    def _end_slice(self, job: _Job) -> None:
        """Meter the slice, and send the player's work to the back of the line."""
        now = time.monotonic()
        if job.running_since is not None:
            self._seconds_used.update(dict.fromkeys(job.requester.meters, now - job.running_since))
        job.running_since, job.last_ran = None, now
        if job.needs_a_core and not job.background:
            if self._last_waits and self._last_waits[-1][0] == job.requester.player:
                self._last_waits.pop()
            self._last_waits.append((job.requester.player, now))
        for other in self._jobs:
            same_line = (other.background, other.needs_a_core) == (job.background, job.needs_a_core)
            if other.requester.player == job.requester.player and same_line:
                other.waiting_since = now

    def _give_out_cores(self) -> None:
        waiting = [job for job in self._jobs if job.running_since is None and not job.stopped]
        for job in sorted(waiting, key=lambda job: job.place_in_line):
            if not (self._has_a_core_for(job) and (job.started or self._may_start(job))):
                continue
            job.running_since = time.monotonic()
            if job.started:
                job.resume.release()
            else:
                job.started = True
                threading.Thread(target=job.context.run, args=[self._work, job], name=job.priority.name.lower()).start()

    def _has_a_core_for(self, job: _Job) -> bool:
        if not job.needs_a_core:
            return True
        running = [each for each in self._jobs if each.needs_a_core and each.running_since is not None]
        if job.background and any(each.background for each in running):
            owners = {each.requester.player for each in (job, *running)}
            if self._quiet_for(apart_from=owners if len(owners) == 1 else ()) < _RECENTLY:
                return False
        return len(running) < CORES

    def _may_start(self, job: _Job) -> bool:
        started = [each for each in self._jobs if each.started and each.priority is job.priority]
        own = sum(each.requester.player == job.requester.player for each in started)
        return own < (CORES if job.background else 1) and len(started) < _MOST_STARTED[job.priority]

    def _quiet_for(self, apart_from: Container[str | None] = ()) -> float:
        if any(job.needs_a_core and not job.background for job in self._jobs):
            return 0
        return time.monotonic() - max((at for player, at in self._last_waits if player not in apart_from), default=-inf)


def _stopping() -> Unavailable:
    return Unavailable("The coach is restarting. Try again in a moment.")
