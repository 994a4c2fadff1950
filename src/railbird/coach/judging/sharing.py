"""Work that the processes on one Redis share: one does it, under a lease, and the others wait for the result."""

import ctypes
import os
import platform
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from redis import Redis, RedisError

from railbird.coach.storage.shelves import Shelf

T = TypeVar("T")
_LEASE, _LOOK = 4, 0.05  # In seconds. A lease is renewed while its work goes on, so it lapses only with its process.
_M_ARENA_MAX = -8  # glibc's name for the most heaps of a process.
_thread = threading.local()


class Sharing:
    """It is used from the threads that judge, so its client is not asynchronous."""

    def __init__(self, redis_url: str) -> None:
        self.redis = Redis.from_url(redis_url, socket_connect_timeout=2, socket_timeout=2)
        self._held, self._closed = set[str](), threading.Event()
        if platform.libc_ver()[0] == "glibc":  # With a heap each, every thread would keep its largest solve's memory.
            ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 2)
        threading.Thread(target=self._renew, name="leases", daemon=True).start()

    def threads(self, count: int, name: str, niceness: int = 0) -> ThreadPoolExecutor:
        """On which `shared` goes through this."""

        def begin() -> None:
            _thread.sharing = self
            if sys.platform == "linux":  # Elsewhere the priority is the whole process's.
                os.nice(niceness)

        return ThreadPoolExecutor(count, name, begin)

    def close(self) -> None:
        self._closed.set()
        self.redis.connection_pool.disconnect(inuse_connections=False)

    def once(self, shelf: Shelf, key: str, work: Callable[[], bytes]) -> bytes:
        """While Redis is down or full, each process works for itself."""
        lease = f"lease:{key}"
        with suppress(RedisError):
            while True:
                steps: Any = self.redis.pipeline()
                stored, ours = steps.get(key).set(lease, 1, nx=True, ex=_LEASE).execute()
                if stored and ours:
                    self.redis.delete(lease)
                if stored:
                    return bytes(stored)
                if ours or self._closed.wait(_LOOK):
                    break
        self._held.add(lease)
        try:
            result = work()
            with suppress(RedisError):
                shelf.put(self.redis, key, result)
            return result
        finally:
            self._held.discard(lease)
            with suppress(RedisError):
                self.redis.delete(lease)

    def _renew(self) -> None:
        while not self._closed.wait(_LEASE / 4):
            with suppress(RedisError):
                for lease in self._held.copy():
                    self.redis.expire(lease, _LEASE)


def shared(shelf: Shelf, key: str, work: Callable[[], T], write: Callable[[T], bytes], read: Callable[[bytes], T]) -> T:
    """On any other thread than a coach's own, as in a lab, it is just the work."""
    sharing: Sharing | None = getattr(_thread, "sharing", None)
    return read(sharing.once(shelf, key, lambda: write(work()))) if sharing else work()
