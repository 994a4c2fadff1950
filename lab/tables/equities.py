"""Generates the exact preflop all-in equity of each hand class against each other."""

from itertools import chain, combinations
from math import comb

import numpy as np

from engine.equity.evaluator import BITS, evaluate_all
from engine.jit.kernel import Floats, Ints, allocating_kernel
from engine.rules.ranges import COMBO_TO_CLASS, COMBOS, N_HAND_CLASSES
from engine.solver.preflop.equities import COMBOS_PER_CLASS, FILE, unblocked_combos
from lab.harness import OnProgress, Row
from lab.tables.files import as_npy, write_file


def measure() -> Floats:
    """Return equity[our class, their class], by enumerating every board."""
    won, strengths = np.zeros((N_HAND_CLASSES, N_HAND_CLASSES)), np.empty(len(COMBOS), np.int16)
    for board, renamings in zip(*_distinct_boards(), strict=True):
        evaluate_all(board, strengths)
        _count_wins(strengths, np.argsort(strengths, kind="stable"), renamings, won)
    return np.asarray(0.5 + (won - won.T) / (2 * COMBOS_PER_CLASS[:, None] * unblocked_combos() * comb(48, 5)))


def _distinct_boards() -> tuple[Ints, Ints]:
    """One mask for each board up to the names of its suits, and how many boards it stands for."""
    cards = np.fromiter(chain.from_iterable(combinations(range(52), 5)), np.int8).reshape(-1, 5)
    suits = BITS[cards].sum(axis=1).view(np.uint16).reshape(-1, 4)
    return np.unique(np.sort(suits, axis=1).view(np.int64), return_counts=True)


@allocating_kernel
def _count_wins(strengths: Ints, order: Ints, weight: int, won: Floats) -> None:
    """Add to won[ours, theirs] the deals that we win on one board. `order` sorts strengths[1326]."""
    below, by_card, passed = np.zeros(N_HAND_CLASSES), np.zeros((52, N_HAND_CLASSES)), 0
    for index in order:
        while strengths[order[passed]] < strengths[index]:
            weaker = order[passed]
            passed += 1
            if strengths[weaker] >= 0:
                below[COMBO_TO_CLASS[weaker]] += weight
                by_card[COMBOS[weaker, 0], COMBO_TO_CLASS[weaker]] += weight
                by_card[COMBOS[weaker, 1], COMBO_TO_CLASS[weaker]] += weight
        ours, low, high = COMBO_TO_CLASS[index], COMBOS[index, 0], COMBOS[index, 1]
        for theirs in range(N_HAND_CLASSES):
            won[ours, theirs] += below[theirs] - by_card[low, theirs] - by_card[high, theirs]


def generate(report: OnProgress) -> list[Row]:
    return [write_file(FILE, as_npy(measure().astype(np.float32)))]
