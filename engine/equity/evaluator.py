"""The hand evaluator, which turns five to seven cards into a strength that is larger for the better hand.

Cards are passed as a mask, with 16 bits for each suit and one bit for each rank. A strength is the base of the hand's
category plus the index of its deciding ranks among all such sets of ranks. That keeps strengths small enough to index
an array.
"""

from collections import Counter
from collections.abc import Iterable
from itertools import accumulate
from math import comb

import numpy as np
import treys

from engine.jit.kernel import Ints, allocating_kernel, kernel
from engine.rules.cards import PLURALS, Card, Cards, spell
from engine.rules.ranges import COMBOS

_SIZES = (comb(13, 5), 13 * comb(13, 3), comb(13, 2) * 13, 13 * comb(13, 2), 14, comb(13, 5), 169, 169, 14)
PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, QUADS, STRAIGHT_FLUSH, STRENGTHS = accumulate(_SIZES)
CLASS = np.repeat(np.arange(len(_SIZES), dtype=np.int8), _SIZES)
"""The category of each strength, from 0 for a high card up to 8 for a straight flush."""

BITS = np.array([1 << (16 * (card % 4) + card // 4) for card in range(52)], dtype=np.int64)
COMBO_BITS = BITS[COMBOS[:, 0]] | BITS[COMBOS[:, 1]]
_RANK_PAIRS = (13 * (COMBOS[:, 1] // 4).astype(np.int64) + COMBOS[:, 0] // 4).astype(np.uint8)

_SETS = np.arange(1 << 13)
COUNT = np.bitwise_count(_SETS).astype(np.int8)
"""For every set of ranks, written as 13 bits, how many ranks it holds."""


def _place_of_highest(count: int) -> Ints:
    """For every set of ranks, the place of its `count` highest among all sets of that size."""
    places = np.zeros(len(_SETS), dtype=np.int16)
    for rank in range(13):
        order = count - COUNT[_SETS >> (rank + 1)]
        counted = (_SETS >> rank & 1 == 1) & (order > 0)
        places[counted] += np.array([comb(rank, k) for k in range(count + 1)], dtype=np.int16)[order[counted]]
    return places


def _straights() -> Ints:
    """For every set of ranks, the top rank of its best straight, or 0."""
    tops = np.zeros(len(_SETS), dtype=np.int8)
    for top in range(3, 13):
        run = 0b11111 << (top - 4) if top > 3 else 0b1_0000_0000_1111
        tops[_SETS & run == run] = top
    return tops


_TOP, _TOP2, _TOP3, _TOP5 = map(_place_of_highest, (1, 2, 3, 5))
STRAIGHT_TOP = _straights()


def mask(cards: Iterable[Card]) -> int:
    return sum(int(BITS[card]) for card in cards)


def strength(cards: Cards) -> int:
    return int(evaluate(mask(cards)))


def hand_name(cards: Cards) -> str:
    """The class of five to seven cards as treys names it, with any paired ranks: "two pair, aces and nines"."""
    held = [treys.Card.new(spell([card])) for card in cards]
    name = str(_TREYS.class_to_string(_TREYS.get_rank_class(_TREYS.evaluate(held[:2], held[2:])))).lower()
    ranks = Counter(card // 4 for card in sorted(cards, reverse=True)).most_common(_NAMED_RANKS.get(name, 0))
    return ", ".join(filter(None, (name, " and ".join(PLURALS[rank] for rank, _ in ranks))))


_NAMED_RANKS = {"pair": 1, "two pair": 2, "three of a kind": 1, "full house": 1, "four of a kind": 1}
_TREYS = treys.Evaluator()


@kernel
def evaluate(cards: int) -> int:
    # Seven cards cannot hold both a flush and a full house or quads.
    for suit in range(4):
        suited = (cards >> (16 * suit)) & 0x1FFF
        if COUNT[suited] >= 5:
            top = int(STRAIGHT_TOP[suited])
            return STRAIGHT_FLUSH + top if top else FLUSH + int(_TOP5[suited])
    c, d, h, s = cards & 0x1FFF, (cards >> 16) & 0x1FFF, (cards >> 32) & 0x1FFF, cards >> 48
    return _by_ranks(
        c | d | h | s, (c & d) | (h & s) | ((c | d) & (h | s)), (c & d & (h | s)) | (h & s & (c | d)), c & d & h & s
    )


@kernel
def _by_ranks(once: int, twice: int, thrice: int, four: int) -> int:
    """The strength without flushes, from the sets of ranks held at least once, twice, three and four times."""
    if four:
        return QUADS + 13 * int(_TOP[four]) + int(_TOP[once ^ four])
    if thrice and COUNT[twice] > 1:
        rank = int(_TOP[thrice])
        return FULL_HOUSE + 13 * rank + int(_TOP[twice ^ (1 << rank)])
    if STRAIGHT_TOP[once]:
        return STRAIGHT + int(STRAIGHT_TOP[once])
    if thrice:
        return TRIPS + 78 * int(_TOP[thrice]) + int(_TOP2[once ^ thrice])
    if COUNT[twice] > 1:
        pairs = twice & (twice - 1) if COUNT[twice] > 2 else twice
        return TWO_PAIR + 13 * int(_TOP2[pairs]) + int(_TOP[once ^ pairs])
    if twice:
        return PAIR + 286 * int(_TOP[twice]) + int(_TOP3[once ^ twice])
    return int(_TOP5[once])


@allocating_kernel
def evaluate_all(board: int, out: Ints) -> None:
    """Fill out[1326] with each combo's strength on a board of three to five cards, or -1 if it holds one of them."""
    once = twice = thrice = four = flush_suit = needed = 0
    for suit in range(4):
        suited = (board >> (16 * suit)) & 0x1FFF
        four, thrice, twice, once = thrice & suited, thrice | twice & suited, twice | once & suited, once | suited
        if COUNT[suited] >= 3:
            flush_suit, needed = 0x1FFF << (16 * suit), 5 - int(COUNT[suited])
    # Without a flush only ranks matter, and there are 91 pairs of those.
    by_ranks = np.empty(169, np.int16)
    for high in range(13):
        bit = 1 << high
        one, two, three, all_four = once | bit, twice | once & bit, thrice | twice & bit, four | thrice & bit
        for low in range(high + 1):
            bit = 1 << low
            by_ranks[13 * high + low] = _by_ranks(one | bit, two | one & bit, three | two & bit, all_four | three & bit)
    for index in range(1326):
        out[index] = -1 if COMBO_BITS[index] & board else by_ranks[_RANK_PAIRS[index]]
    if flush_suit:
        for index in range(1326):
            mine = COMBO_BITS[index] & flush_suit
            if (mine != 0) + (mine & (mine - 1) != 0) >= needed and out[index] >= 0:
                out[index] = evaluate(board | COMBO_BITS[index])
