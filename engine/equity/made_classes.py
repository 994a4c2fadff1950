"""Sorts the 1,326 combos on a board into the classes that players plan by: sets, top pair, flush draws, air."""

from enum import IntEnum
from functools import lru_cache

import numpy as np

from engine.equity.evaluator import CLASS, strength
from engine.equity.hand_strength import strengths
from engine.equity.made_hands import draws
from engine.equity.outs import CLASSES
from engine.jit.kernel import Ints
from engine.rules.cards import Cards
from engine.rules.ranges import COMBOS

IMPOSSIBLE = -1
_ACE = 12
_BETTER_KICKERS = 2  # A kicker is good if no more than this many beat it.


class MadeClass(IntEnum):
    """Made hands from the strongest down, then draws, then the rest. What the board gives everyone doesn't count."""

    FULL_HOUSE = 0
    """Or better."""
    FLUSH = 1
    STRAIGHT = 2
    SET = 3
    TRIPS = 4
    TWO_PAIR = 5
    OVERPAIR = 6
    TOP_PAIR = 7
    """With a good kicker."""
    WEAK_TOP_PAIR = 8
    MIDDLE_PAIR = 9
    """Second pair, or a pocket pair between the board's two highest cards."""
    WEAK_PAIR = 10
    PAIR_AND_DRAW = 11
    """Less than top pair, with a flush draw or eight outs to a straight."""
    FLUSH_DRAW = 12
    STRAIGHT_DRAW = 13
    """Open-ended, or a double gutshot."""
    GUTSHOT = 14
    ACE_HIGH = 15
    OVERCARDS = 16
    BACKDOOR = 17
    """On the flop, two suited cards with one of their suit on the board."""
    AIR = 18


_BIG = {"straight": MadeClass.STRAIGHT, "flush": MadeClass.FLUSH}


@lru_cache(256)
def made_classes(board: Cards) -> Ints:
    """Return [1326]: each combo's class, or IMPOSSIBLE. The array is cached, so it must not be changed."""
    shared = strength(board) if len(board) == 5 else -1
    classes = np.full(len(COMBOS), IMPOSSIBLE, np.int8)
    for place, (value, (low, high)) in enumerate(zip(strengths(board).tolist(), COMBOS.tolist(), strict=True)):
        if value >= 0:
            classes[place] = MadeClass.AIR if value == shared else _class_of((low, high), board, CLASSES[CLASS[value]])
    return classes


def _class_of(held: Cards, board: Cards, category: str) -> MadeClass:
    on_board = [card // 4 for card in board]
    if CLASSES.index(category) >= CLASSES.index("straight") and max(map(on_board.count, on_board)) < 4:
        return _BIG.get(category, MadeClass.FULL_HOUSE)
    paired = _by_pairs(held[0] // 4, held[1] // 4, on_board)
    if paired is not None and paired <= MadeClass.WEAK_TOP_PAIR:
        return paired
    drawing = set(draws(held, board))
    if paired is not None:
        return MadeClass.PAIR_AND_DRAW if drawing - {"gutshot"} else paired
    if "flush draw" in drawing:
        return MadeClass.FLUSH_DRAW
    if drawing:
        return MadeClass.GUTSHOT if "gutshot" in drawing else MadeClass.STRAIGHT_DRAW
    if held[1] // 4 == _ACE:
        return MadeClass.ACE_HIGH
    if len(board) < 5 and held[0] // 4 > max(on_board):
        return MadeClass.OVERCARDS
    backdoor = len(board) == 3 and held[0] % 4 == held[1] % 4 and any(card % 4 == held[0] % 4 for card in board)
    return MadeClass.BACKDOOR if backdoor else MadeClass.AIR


def _by_pairs(low: int, high: int, on_board: list[int]) -> MadeClass | None:
    """The class of a hand with these ranks, if it has a pair of its own that plays."""
    hits = {rank for rank in (low, high) if rank in on_board}
    shared_pairs = {rank for rank in on_board if on_board.count(rank) > 1}
    if low == high and hits:
        return MadeClass.SET
    if hits & shared_pairs:
        return MadeClass.TRIPS
    # Only the two highest pairs play, so the board's can push one of the hand's out.
    pairs = hits or ({high} if low == high else set())
    own = pairs & set(sorted(pairs | shared_pairs)[-2:])
    if len(own) != 1:
        return MadeClass.TWO_PAIR if own else None
    [rank] = own
    if above := len({each for each in on_board if each > rank}):
        return MadeClass.MIDDLE_PAIR if above == 1 else MadeClass.WEAK_PAIR
    if low == high:
        return MadeClass.OVERPAIR
    better = sum(each not in on_board for each in range(low + high - rank + 1, _ACE + 1))
    return MadeClass.TOP_PAIR if better <= _BETTER_KICKERS else MadeClass.WEAK_TOP_PAIR
