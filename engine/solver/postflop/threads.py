"""Shares the next street's cards among threads, with a result that does not depend on how many threads there are."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from engine.jit.kernel import Floats


class WorkerPool:
    """Splits the cards into a fixed number of parts. Each has its own sum, and those are added in a fixed order."""

    def __init__(self, threads: int, parts: int) -> None:
        self.size, self._parts = max(1, min(threads, parts)), parts
        self._pool = ThreadPoolExecutor(self.size - 1) if self.size > 1 else None

    def total(self, job: Callable[[int, int, int, Floats], None], cards: int, shape: tuple[int, int]) -> Floats:
        """Return the sum over all cards. `job(worker, first card, last card, out)` adds those cards' values to
        out[shape].
        """
        sums, waiting = np.zeros((self._parts, *shape), np.float32), list(range(self._parts))

        def work(worker: int) -> None:
            while True:
                try:
                    part = waiting.pop()
                except IndexError:
                    return
                job(worker, cards * part // len(sums), cards * (part + 1) // len(sums), sums[part])

        others = [self._pool.submit(work, worker) for worker in range(1, self.size)] if self._pool else []
        work(0)
        for other in others:
            other.result()
        return np.asarray(sums.sum(axis=0))

    def shutdown(self) -> None:
        if self._pool:
            self._pool.shutdown()
