"""Ranks the combos on each runout of a board, and counts how each fares against each other."""

from collections import Counter, defaultdict
from functools import lru_cache
from itertools import combinations

import numpy as np

from engine.equity.evaluator import BITS, STRENGTHS, evaluate_all, mask
from engine.jit.bytes import BYTES_AT_ONCE, net_above
from engine.jit.kernel import Ints, allocating_kernel
from engine.rules.cards import Cards
from engine.rules.ranges import COMBOS

RANKS = 256
"""No five cards leave this many different strengths of hand."""
RUNOUTS_OF_TWO_HANDS = {3: 990, 4: 44, 5: 1}
"""How many runouts two combos leave possible, by the number of cards on the board."""
_COMBOS = len(COMBOS)


def unseen(board: Cards) -> Cards:
    return tuple(card for card in range(52) if card not in board)


def runouts(board: Cards) -> Ints:
    """[runouts, cards to come]"""
    return np.array(list(combinations(unseen(board), 5 - len(board))), np.intp)


def next_cards(board: Cards, *, merged: bool) -> list[Ints]:
    """The unseen cards in groups, each card given by its place among them. Unless `merged`, each is alone.

    A group has the cards of one rank that would not be the third of their suit on the board. No flush can be made with
    them, so every hand is as strong on one as on another.
    """
    suits, groups = Counter(card % 4 for card in board), defaultdict(list)
    for place, card in enumerate(unseen(board)):
        groups[(card // 4, card % 4 if not merged or suits[card % 4] >= 2 else None)].append(place)
    return [np.array(places) for places in groups.values()]


@lru_cache(8)  # A hand's solves share their boards.
def ranks(board: Cards) -> Ints:
    """[runouts, 1326]: each combo's place among that runout's strengths, from 1 up, or 0 if it holds a dealt card."""
    return _ranks(BITS[runouts(board)].sum(axis=1) | mask(board))


def net_wins(board: Cards, combos: Ints) -> Ints:
    """[combos, combos]: the runouts on which the first combo beats the second, less those on which it loses.

    It means nothing for two combos that share a card, or for one that holds a card of the board.
    """
    return _net_wins(ranks(board), combos)


def net_coolers(board: Cards, combos: Ints, weak: Ints) -> Ints:
    """The same as `net_wins`, on only the runouts where both combos rank above weak[runouts]."""
    table = ranks(board)
    strong = np.count_nonzero(table > weak[:, None], axis=0)[combos].astype(np.int16)
    # Raised to that rank, two weak hands tie. What is then left over is where just one of the two is strong.
    return np.asarray(_net_wins(np.maximum(table, weak[:, None]), combos) - (strong[:, None] - strong))


@allocating_kernel
def _ranks(boards: Ints) -> Ints:
    table, strengths = np.empty((len(boards), _COMBOS), np.uint8), np.empty(_COMBOS, np.int16)
    rank_of, seen = np.zeros(STRENGTHS + 1, np.uint8), np.empty(RANKS, np.int16)
    for runout in range(len(boards)):
        evaluate_all(boards[runout], strengths)
        count = 0
        for strength in strengths:
            if strength >= 0 and not rank_of[strength + 1]:
                rank_of[strength + 1], seen[count] = 1, strength
                count += 1
        for place in range(count):
            weaker = 0
            for other in range(count):
                weaker += seen[other] < seen[place]
            rank_of[seen[place] + 1] = weaker + 1
        for combo in range(_COMBOS):
            table[runout, combo] = rank_of[np.uint64(strengths[combo] + 1)]
        for place in range(count):
            rank_of[seen[place] + 1] = 0
    return table


@allocating_kernel
def _net_wins(table: Ints, combos: Ints) -> Ints:
    by_combo = np.zeros((len(combos), -(-len(table) // BYTES_AT_ONCE) * BYTES_AT_ONCE), np.int8)
    for runout in range(len(table)):
        for place in range(len(combos)):
            by_combo[place, runout] = table[runout, np.uint64(combos[place])] - RANKS // 2
    # Each of two combos holds a card of as many runouts as the other, so what they lose there by ranking 0 cancels out.
    net = np.zeros((len(combos), len(combos)), np.int16)
    for own in range(len(combos)):
        for other in range(own):
            net[own, other] = net_above(by_combo, own, other)
            net[other, own] = -net[own, other]
    return net
