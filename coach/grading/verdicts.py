"""Verdicts for the service: judged off the event loop, and cached so that each decision is judged once."""

from collections.abc import Callable
from functools import partial

import structlog
from redis.asyncio import Redis

from coach.grading.scheduler import Priority, Scheduler
from coach.grading.shared_cache import SharedCache
from coach.judge.cache import SolveCache
from coach.judge.case import Bots, write_case
from coach.judge.judge import judge, solve_ahead, ungraded, with_values_in_chips
from coach.judge.verdict import VERSION, Verdict
from coach.platform.caches import VERDICTS
from coach.platform.ids import content_id
from engine.rules.betting import Action
from engine.rules.hand import Spot
from engine.rules.symmetry import canonical

_FAILED = "Railbird failed to price this decision, and has logged it."


class Verdicts:
    def __init__(self, redis: Redis, cache: SharedCache, scheduler: Scheduler) -> None:
        self._redis, self._cache, self._scheduler = redis, cache, scheduler

    async def cached(self, spot: Spot, taken: Action | None, bots: Bots | None) -> Verdict | None:
        """The verdict if it is ready. This starts no work."""
        return await self._stored(_key(spot, taken, bots))

    async def on(self, spot: Spot, taken: Action | None, bots: Bots | None, *, background: bool = False) -> Verdict:
        """The verdict on a decision, judged now if it isn't ready."""
        priority = Priority.SOLVE if spot.betting.street else Priority.LIGHT
        work = partial(judge_or_give_up, spot, taken, bots, self._cache)
        return await self._stored_or_judged(
            _key(spot, taken, bots), work, Priority.BACKGROUND if background else priority
        )

    async def in_full(self, spot: Spot, verdict: Verdict, bots: Bots | None) -> Verdict:
        """With the values in chips too, where ICM applies. The grade stays as it was given."""
        if not spot.betting.setup.uses_icm:
            return verdict
        key = f"{_key(spot, verdict.taken, bots)}:{verdict.version}:chips"
        work = partial(with_values_in_chips, spot, verdict, self._cache)
        return await self._stored_or_judged(key, work, Priority.SOLVE)

    async def solve_ahead(self, spot: Spot) -> None:
        """Start on a solve while the player thinks, if nothing else is being worked on."""
        if spot.betting.street and not self._scheduler.backlog:
            await self._scheduler.run(partial(solve_ahead, spot, self._cache), Priority.BACKGROUND)

    async def _stored(self, key: str) -> Verdict | None:
        stored = await self._redis.get(key)
        return Verdict.model_validate_json(stored) if stored else None

    async def _stored_or_judged(self, key: str, work: Callable[[], Verdict], priority: Priority) -> Verdict:
        if stored := await self._stored(key):
            return stored
        shared = partial(self._cache.once, VERDICTS, key, lambda: work().model_dump_json().encode())
        return Verdict.model_validate_json(await self._scheduler.run(shared, priority, key))


def judge_or_give_up(spot: Spot, taken: Action | None, bots: Bots | None, cache: SolveCache) -> Verdict:
    """A decision that breaks the judge gets a verdict with no grade, so that its hand can still be shown and saved."""
    try:
        return judge(spot, taken, bots, cache)
    except Exception:
        structlog.get_logger().exception("a decision could not be judged", case=write_case(spot, taken, bots))
        return ungraded(spot, taken, _FAILED)


def _key(spot: Spot, taken: Action | None, bots: Bots | None) -> str:
    return f"verdict:{VERSION}:{content_id(write_case(canonical(spot), taken, bots))}"
