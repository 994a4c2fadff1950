"""Where solves are kept, since a hand's later decisions build on the solves of its earlier ones."""

import threading
from collections.abc import Callable
from typing import NamedTuple, Protocol

from cachetools import LRUCache

from engine.rules.betting import Betting
from engine.rules.cards import Cards
from engine.solver.postflop.live_tree import ActionLine
from engine.solver.postflop.solution import Solution


class SolveKey(NamedTuple):
    """Everything that a solve depends on."""

    betting: Betting
    board: Cards
    ranges: bytes
    line: ActionLine
    raises: int
    full: bool
    alone: tuple[int, int] | None


class SolveCache(Protocol):
    def solution(self, key: SolveKey, solve: Callable[[], Solution]) -> Solution:
        """The solution that is kept under that key, or else that of `solve`. Which it is never changes a value."""


class MemoryCache:
    """The solves that were used most recently."""

    def __init__(self, size: int) -> None:
        self._solutions, self._lock = LRUCache[SolveKey, Solution](size), threading.Lock()

    def solution(self, key: SolveKey, solve: Callable[[], Solution]) -> Solution:
        with self._lock:
            found = self._solutions.get(key)
        if found is None:
            found = solve()
            with self._lock:
                self._solutions[key] = found
        return found

    def clear(self) -> None:
        with self._lock:
            self._solutions.clear()


IN_MEMORY = MemoryCache(96)
"""This process's own. It is the cache of any caller that passes no other."""
