"""Judging for the service: off the event loop, once for each decision, and filed with its hand."""

import asyncio
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from enum import Enum
from functools import partial
from math import inf
from typing import Any, TypeVar

from redis import RedisError
from redis.asyncio import Redis

from railbird.coach.admission.asker import ASKER, HOUR
from railbird.coach.course.credit import file_credit
from railbird.coach.judging.case import Bots, write_case
from railbird.coach.judging.judge import judge, through_both_lenses
from railbird.coach.judging.sharing import Sharing, shared
from railbird.coach.judging.verdict import VERSION, Verdict
from railbird.coach.storage.database import Database
from railbird.coach.storage.entry import Entry
from railbird.coach.storage.hands import content_id, file_verdicts, load_hand, owed_hands
from railbird.coach.storage.shelves import VERDICTS
from railbird.coach.wire import Unavailable
from railbird.engine.betting import Action
from railbird.engine.hand import Spot
from railbird.engine.symmetry import canonical

T = TypeVar("T")
_MOST_WAITING = 300


class Lane(Enum):
    """Each has threads of its own, so that no work queues behind work that matters less."""

    TABLE = (1, 0)
    """What a hand can't go on without, such as a solver seat's move."""
    PREFLOP = (1, 3)
    """Most verdicts are looked up at once, and need not wait for the solves of other players' flops."""
    VERDICTS = (2, 6)
    BULK = (1, 15)

    def __init__(self, threads: int, niceness: int) -> None:
        self.threads, self.niceness = threads, niceness


class Bench:
    def __init__(self, database: Database, redis: Redis, sharing: Sharing) -> None:
        self._database, self._redis, self.sharing = database, redis, sharing
        self._lanes = {lane: sharing.threads(lane.threads, lane.name.lower(), lane.niceness) for lane in Lane}
        self._working: dict[str, asyncio.Future[Any]] = {}
        self._waited_for, self._last_waited_for = 0, -inf
        self.closing = threading.Event()

    @property
    def quiet_for(self) -> float:
        """The seconds since a player last waited for work here."""
        return 0 if self._waited_for else time.monotonic() - self._last_waited_for

    @property
    def backlog(self) -> int:
        return len(self._working)

    def close(self) -> None:
        self.closing.set()
        self.sharing.close()
        for threads in self._lanes.values():
            threads.shutdown(wait=False, cancel_futures=True)

    async def once(self, key: str, work: Callable[[], T], lane: Lane = Lane.VERDICTS) -> T:
        """Do the work on a thread, or wait for it if work of that key is under way."""
        asker = ASKER.get()
        lane = Lane.BULK if asker.waits and lane is not Lane.TABLE else lane
        if key not in self._working:
            if self.backlog >= _MOST_WAITING and lane is not Lane.TABLE:
                raise Unavailable("The coach has more to work out than it can take. Try again in a minute.")
            metered = partial(self._metered, work, asker.meters)
            self._working[key] = asyncio.get_running_loop().run_in_executor(self._lanes[lane], metered)
            self._working[key].add_done_callback(lambda _: self._working.pop(key))
        self._waited_for += lane is not Lane.BULK
        try:
            result: T = await asyncio.shield(self._working[key])
        finally:
            if lane is not Lane.BULK:
                self._waited_for, self._last_waited_for = self._waited_for - 1, time.monotonic()
        return result

    def _metered(self, work: Callable[[], T], meters: tuple[str, ...]) -> T:
        start, result = time.monotonic(), work()
        with suppress(RedisError), self.sharing.redis.pipeline() as steps:
            for meter in meters:
                steps.set(meter, 0, ex=HOUR, nx=True)
                steps.incrbyfloat(meter, time.monotonic() - start)
            steps.execute()
        return result

    async def known(self, spot: Spot, taken: Action | None, bots: Bots | None) -> Verdict | None:
        stored = await self._redis.get(_key(spot, taken, bots))
        return Verdict.model_validate_json(stored) if stored else None

    async def verdict(self, spot: Spot, taken: Action | None, bots: Bots | None, lane: Lane = Lane.VERDICTS) -> Verdict:
        lane = Lane.PREFLOP if lane is Lane.VERDICTS and not spot.betting.street else lane
        return await self._cached(_key(spot, taken, bots), lambda: judge(spot, taken, bots), lane)

    async def in_full(self, spot: Spot, verdict: Verdict, bots: Bots | None) -> Verdict:
        """With both lenses. The grade stays as it was given."""
        key = f"{_key(spot, verdict.taken, bots)}:{verdict.version}:both"
        return await self._cached(key, lambda: through_both_lenses(spot, verdict, bots))

    async def anticipate(self, spot: Spot) -> None:
        """Start on a heads-up solve while the player thinks, if nothing else is being worked on."""
        if spot.betting.street and len(spot.betting.live) == 2 and not self._working:
            await self.once(f"ahead:{_key(spot, None, None)}", lambda: judge(spot, None), Lane.BULK)

    async def _cached(self, key: str, work: Callable[[], Verdict], lane: Lane = Lane.VERDICTS) -> Verdict:
        if stored := await self._redis.get(key):
            return Verdict.model_validate_json(stored)
        return await self.once(key, lambda: shared(VERDICTS, key, work, _written, Verdict.model_validate_json), lane)

    async def judged(self, player: str, hand_id: str, lane: Lane = Lane.VERDICTS) -> tuple[Entry, list[Verdict]]:
        """A stored hand and its verdicts, making up and filing any that are owed."""
        async with self._database.transaction() as connection:
            entry = await load_hand(connection, player, hand_id)
        verdicts = [
            stored or await self.verdict(*decision, entry.bots, lane)
            for stored, decision in zip(entry.verdicts, entry.decisions, strict=True)
        ]
        if None in entry.verdicts:
            async with self._database.transaction() as connection:
                await file_verdicts(connection, player, entry, verdicts)
                await file_credit(connection, entry, verdicts)
        return entry, verdicts

    async def catch_up(self, player: str | None = None) -> None:
        """Make up the verdicts owed to one player, or to anyone."""
        async with self._database.transaction() as connection:
            owed = await owed_hands(connection, player)
        for owner, hand_id in owed:
            await self.judged(owner, hand_id, Lane.VERDICTS if player else Lane.BULK)


def _written(verdict: Verdict) -> bytes:
    return verdict.model_dump_json().encode()


def _key(spot: Spot, taken: Action | None, bots: Bots | None) -> str:
    return f"verdict:{VERSION}:{content_id(write_case(canonical(spot), taken, bots))}"
