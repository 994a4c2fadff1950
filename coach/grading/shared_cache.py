"""The cache of solves and verdicts that all the processes on one Redis share."""

import hashlib
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from redis import Redis, RedisError

from coach.judge.cache import IN_MEMORY, SolveKey
from coach.judge.verdict import VERSION
from coach.platform.caches import SOLVES, BoundedCache
from engine.checkpoint import checkpoint
from engine.rules.betting import Street
from engine.solver.postflop.solution import Solution

# The lock is never renewed: if its holder has died, or is paused for other players' turns, the one who waits does the
# work too. The result is the same whoever finds it.
_LOCK_SECONDS, _POLL_SECONDS = 6, 0.05


class SharedCache:
    """It is used from the threads that judge, so its Redis client is not asynchronous."""

    def __init__(self, redis_url: str) -> None:
        self.redis = Redis.from_url(redis_url, socket_connect_timeout=2, socket_timeout=2)

    def close(self) -> None:
        self.redis.connection_pool.disconnect(inuse_connections=False)

    def solution(self, key: SolveKey, solve: Callable[[], Solution]) -> Solution:
        """As a `SolveCache`. A heads-up river is not shared, since it takes little longer to solve than to fetch."""

        def fetch_or_solve() -> Solution:
            name = f"solve:{VERSION}:{hashlib.sha256(repr(key).encode()).hexdigest()[:24]}"
            return Solution.unpacked(self.once(SOLVES, name, lambda: solve().packed()))

        return IN_MEMORY.solution(key, solve if key.full and key.betting.street is Street.RIVER else fetch_or_solve)

    def once(self, shelf: BoundedCache, key: str, work: Callable[[], bytes]) -> bytes:
        """One process does the work, and the others wait for its result. With Redis down, each works for itself."""
        lock = self.redis.lock(f"lease:{key}", timeout=_LOCK_SECONDS, blocking=False)
        try:
            with suppress(RedisError):
                while not lock.acquire() and not self.redis.exists(key):
                    checkpoint()
                    time.sleep(_POLL_SECONDS)
                stored: Any = self.redis.get(key)
                if stored:
                    return bytes(stored)
            result = work()
            with suppress(RedisError):
                shelf.put(self.redis, key, result)
            return result
        finally:
            with suppress(RedisError):  # It may have lapsed, or never have been ours.
                lock.release()
