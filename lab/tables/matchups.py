"""Generates the equity of each bucket against each other, which the bots play by."""

import numpy as np

from engine.bots.buckets import sort_into_buckets
from engine.bots.matchups import FILE, SCALE
from engine.equity.all_in import draw_cards
from engine.equity.evaluator import COMBO_BITS
from engine.jit.kernel import Floats, allocating_kernel
from engine.rules.ranges import N_HAND_CLASSES
from lab.harness import OnProgress, Row
from lab.tables.files import as_npy, write_file

_BOARDS = 1_000_000
_BATCH = 5_000  # Boards for each call of the kernel, which can neither report progress nor be stopped by Ctrl-C.


def measure(boards: int, report: OnProgress = lambda done, total: None) -> Floats:
    """Return equity[street, their bucket, our bucket], averaged over that many random boards."""
    won, met = np.zeros((2, 4, N_HAND_CLASSES, N_HAND_CLASSES))
    _seed()
    for done in range(0, boards, _BATCH):
        _play(min(_BATCH, boards - done), won, met)
        report(min(done + _BATCH, boards), boards)
    won, met = won + (met - won).transpose(0, 2, 1), met + met.transpose(0, 2, 1)
    return np.asarray((won + 0.5) / (met + 1))


@allocating_kernel
def _seed() -> None:
    """Kernels draw from a generator of their own, which only a kernel can seed."""
    np.random.seed(0)


@allocating_kernel
def _play(boards: int, won: Floats, met: Floats) -> None:
    strengths, buckets = np.empty(1326, np.int16), np.empty((4, 1326), np.uint8)
    for _ in range(boards):
        board = 0
        for street, cards in enumerate((0, 3, 1, 1)):
            board |= draw_cards(board, cards)
            sort_into_buckets(board, street, strengths, buckets[street])
        step = np.random.randint(1, 1326)
        for ours in range(1326):
            theirs = (ours + step) % 1326
            if min(strengths[ours], strengths[theirs]) < 0 or COMBO_BITS[ours] & COMBO_BITS[theirs]:
                continue
            share = 0.5 + 0.5 * np.sign(strengths[ours] - strengths[theirs])
            for street in range(4):
                won[street, buckets[street, theirs], buckets[street, ours]] += share
                met[street, buckets[street, theirs], buckets[street, ours]] += 1


def generate(report: OnProgress) -> list[Row]:
    return [write_file(FILE, as_npy(np.rint(measure(_BOARDS, report) * SCALE).astype(np.uint16)))]
