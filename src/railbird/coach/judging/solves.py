"""The street solves that this process has. A hand's later decisions build on those of its earlier ones."""

import hashlib
import os
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from functools import partial

import numpy as np

from railbird.coach.judging.sharing import shared
from railbird.coach.judging.verdict import VERSION
from railbird.coach.storage.shelves import SOLVES
from railbird.engine.betting import Action, Street
from railbird.engine.hand import Situation
from railbird.engine.kernel import Floats
from railbird.engine.solver.live import Solution, solve_live, tree_key

_KEPT = 96
_DROPPED, _FAINT, _FEWEST = 0.015, 0.004, 60
_THREADS = min(2, os.cpu_count() or 1)

_solutions: OrderedDict[Hashable, Future[Solution]] = OrderedDict()
_lock = threading.Lock()


def solved(start: Situation, weights: Floats, line: tuple[Action, ...], seat: int, held: int | None) -> Solution:
    """The rest of a heads-up street, with the line in its tree. `weights` is [seats, 1326], cleared of the board.

    That seat's combo is valued even if its range has no place for it.
    """
    betting = start.betting
    ranges = np.array([_trimmed(weights[each], held if each == seat else None) for each in betting.live])
    raises = sum(move.action.aggressive and move.before.street is betting.street for move in start.moves)
    key = (betting, start.board, ranges.tobytes(), tree_key(betting, line, raises))
    with _lock:
        ours = key not in _solutions
        future = _solutions.setdefault(key, Future())
        _solutions.move_to_end(key)
        if len(_solutions) > _KEPT:
            _solutions.popitem(last=False)
        alone = sum(not each.done() for each in _solutions.values()) == 1
    if ours:
        try:
            threads = _THREADS if alone else 1
            work = partial(solve_live, betting, start.board, ranges, line, raises=raises, threads=threads)
            future.set_result(work() if betting.street is Street.RIVER else _shared(key, work))
        except BaseException as error:
            with _lock:
                _solutions.pop(key, None)
            future.set_exception(error)
    return future.result()


def _shared(key: Hashable, work: Callable[[], Solution]) -> Solution:
    """With other processes. A river takes little longer to solve than to fetch."""
    digest = hashlib.sha256(repr(key).encode()).hexdigest()[:24]
    return shared(SOLVES, f"solve:{VERSION}:{digest}", work, Solution.packed, Solution.unpacked)


def forget_solves() -> None:
    """For timing a verdict from nothing."""
    with _lock:
        _solutions.clear()


def _trimmed(weights: Floats, held: int | None) -> Floats:
    """Without the faintest sliver of the range, but with enough that no two cards can block them all."""
    weights = weights / weights.max()
    rising = np.sort(weights)
    faintest = rising[np.searchsorted(rising.cumsum(), _DROPPED * rising.sum())]
    kept = np.where(weights >= min(faintest, rising[-_FEWEST]), weights, 0)
    if held is not None:
        kept[held] = max(kept[held], _FAINT)
    return kept.astype(np.float32)
