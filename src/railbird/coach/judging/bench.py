"""Judging for the service: off the event loop, once for each decision, and filed with its hand."""

import asyncio
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from math import inf
from typing import Any, TypeVar

from redis.asyncio import Redis

from railbird.coach.course.credit import file_credit
from railbird.coach.judging.case import Bots, write_case
from railbird.coach.judging.judge import VERSION, judge, through_both_lenses
from railbird.coach.judging.verdict import Verdict
from railbird.coach.storage.database import Database
from railbird.coach.storage.hands import Entry, content_id, file_verdicts, load_hand, owed_hands
from railbird.engine.betting import Action
from railbird.engine.hand import Spot
from railbird.engine.symmetry import canonical

T = TypeVar("T")
_KEPT = timedelta(days=1)


class Bench:
    """Bulk work has a thread of its own, so that a player at a table never queues behind it."""

    def __init__(self, database: Database, redis: Redis) -> None:
        self._database, self._redis = database, redis
        self._live, self._bulk = ThreadPoolExecutor(2, "judge"), ThreadPoolExecutor(1, "bulk")
        self._working: dict[str, asyncio.Future[Any]] = {}
        self._waited_for, self._last_waited_for = 0, -inf
        self.closing = threading.Event()

    @property
    def quiet_for(self) -> float:
        """The seconds since a player last waited for work here."""
        return 0 if self._waited_for else time.monotonic() - self._last_waited_for

    def close(self) -> None:
        self.closing.set()
        for threads in (self._live, self._bulk):
            threads.shutdown(wait=False, cancel_futures=True)

    async def once(self, key: str, work: Callable[[], T], *, bulk: bool) -> T:
        """Do the work on a thread, or wait for it if work of that key is under way."""
        if key not in self._working:
            self._working[key] = asyncio.get_running_loop().run_in_executor(self._bulk if bulk else self._live, work)
            self._working[key].add_done_callback(lambda _: self._working.pop(key))
        self._waited_for += not bulk
        try:
            result: T = await asyncio.shield(self._working[key])
        finally:
            if not bulk:
                self._waited_for, self._last_waited_for = self._waited_for - 1, time.monotonic()
        return result

    async def known(self, spot: Spot, taken: Action | None, bots: Bots | None) -> Verdict | None:
        stored = await self._redis.get(_key(spot, taken, bots))
        return Verdict.model_validate_json(stored) if stored else None

    async def verdict(self, spot: Spot, taken: Action | None, bots: Bots | None, *, bulk: bool = False) -> Verdict:
        return await self._cached(_key(spot, taken, bots), lambda: judge(spot, taken, bots), bulk=bulk)

    async def in_full(self, spot: Spot, verdict: Verdict, bots: Bots | None) -> Verdict:
        """With both lenses. The grade stays as it was given."""
        key = f"{_key(spot, verdict.taken, bots)}:{verdict.version}:both"
        return await self._cached(key, lambda: through_both_lenses(spot, verdict, bots), bulk=False)

    async def anticipate(self, spot: Spot) -> None:
        """Start on a heads-up solve while the player thinks, if nothing else is being worked on."""
        if spot.betting.street and len(spot.betting.live) == 2 and not self._working:
            await self.once(f"ahead:{_key(spot, None, None)}", lambda: judge(spot, None), bulk=True)

    async def _cached(self, key: str, work: Callable[[], Verdict], *, bulk: bool) -> Verdict:
        if stored := await self._redis.get(key):
            return Verdict.model_validate_json(stored)
        verdict = await self.once(key, work, bulk=bulk)
        await self._redis.set(key, verdict.model_dump_json(), ex=_KEPT)
        return verdict

    async def judged(self, player: str, hand_id: str, *, bulk: bool = False) -> tuple[Entry, list[Verdict]]:
        """A stored hand and its verdicts, making up and filing any that are owed."""
        async with self._database.transaction() as connection:
            entry = await load_hand(connection, player, hand_id)
        verdicts = [
            stored or await self.verdict(*decision, entry.bots, bulk=bulk)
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
            await self.judged(owner, hand_id, bulk=player is None)


def _key(spot: Spot, taken: Action | None, bots: Bots | None) -> str:
    return f"verdict:{VERSION}:{content_id(write_case(canonical(spot), taken, bots))}"
