"""Holds the two ranges as lists of combos, and works out card removal and all-in equity between them."""

from typing import NamedTuple

import numpy as np

from engine.equity.evaluator import COMBO_BITS, mask
from engine.equity.hand_strength import strengths as strengths_now
from engine.errors import Illegal
from engine.jit.kernel import Floats, Ints, Record, allocating_kernel, kernel
from engine.jit.simd import MANY_REGISTERS, SIMD_WIDTH, load, padded, splat, store, zeros
from engine.rules.cards import Cards
from engine.rules.ranges import COMBOS
from engine.solver.postflop.board import RUNOUTS_OF_TWO_HANDS, net_wins, ranks

_MIN_WEIGHT = 1e-12  # Products of smaller weights would be denormal, and slow.
_CARDS = COMBOS.astype(np.uint8)


class LiveRange(NamedTuple):
    """The combos of one player's range that the board leaves possible. On the river they are sorted by strength."""

    combos: Ints
    weights: Floats
    """[1, padded(combos)], scaled so that the largest is 1."""

    @property
    def width(self) -> int:
        return int(self.weights.shape[1])


LiveRanges = tuple[LiveRange, LiveRange]


def live_ranges(board: Cards, weights: Floats) -> LiveRanges:
    """Build both players' live ranges from weights[2, 1326], with the player out of position first."""
    strengths, ranges = strengths_now(board), []
    for row, name in zip(weights, ("out of position", "in position"), strict=True):
        combos = np.flatnonzero((row > 0) & (strengths >= 0))
        if not len(combos):
            raise Illegal(f"Every hand in the range {name} holds a card that is on the board.")
        if len(board) == 5:
            combos = combos[strengths[combos].argsort(kind="stable")]
        scaled, held = zeros(1, padded(len(combos))), row[combos]
        scaled[0, : len(combos)] = np.maximum(held / held.max(), _MIN_WEIGHT)
        ranges.append(LiveRange(combos, scaled))
    first, second = ranges
    if not unblocked_reach(first.combos, second.combos, np.ones_like(second.weights)).any():
        raise Illegal(
            "The two ranges can't both be dealt: every hand of one shares a card with every hand of the other."
        )
    return first, second


@allocating_kernel
def unblocked_reach(own: Ints, other: Ints, reach: Floats) -> Floats:
    """Return [rows, padded(own)]: how much of the opponent's reach[rows, other] shares no card with each own combo."""
    masses = np.zeros((len(reach), -(-len(own) // SIMD_WIDTH) * SIMD_WIDTH), np.float32)
    by_combo, by_card = np.zeros(len(_CARDS)), np.zeros(52)
    for row in range(len(reach)):
        total = 0.0
        for card in range(52):
            by_card[card] = 0
        for place in range(len(other)):
            combo, weight = np.uint64(other[place]), reach[row, place]
            by_combo[combo] = weight
            by_card[_CARDS[combo, 0]] += weight
            by_card[_CARDS[combo, 1]] += weight
            total += weight
        for place in range(len(own)):
            # The opponent's copy of our own combo was subtracted once for each card, so it is added back once.
            combo = np.uint64(own[place])
            masses[row, place] = max(total - by_card[_CARDS[combo, 0]] - by_card[_CARDS[combo, 1]] + by_combo[combo], 0)
    return masses


def strengths(board: Cards, ranges: LiveRanges) -> tuple[Ints, Ints]:
    """Return each player's hand strengths as [runouts, combos], with -1 where a combo holds a dealt card.

    Before the river, a strength is one less than the combo's place in `ranks`, and the runouts are in that order too.
    """
    table = strengths_now(board)[None] if len(board) == 5 else ranks(board).astype(np.int16) - np.int16(1)
    return table.take(ranges[0].combos, 1), table.take(ranges[1].combos, 1)


def equities(board: Cards, ranges: LiveRanges) -> tuple[Floats, Floats]:
    """Return each player's equity as [opponent's combos, own width], with 0 where the two combos share a card."""
    first, second = ranges
    bits = COMBO_BITS[first.combos, None], COMBO_BITS[second.combos]
    possible = (bits[0] & bits[1] == 0) & (bits[0] & mask(board) == 0) & (bits[1] & mask(board) == 0)
    both = np.union1d(first.combos, second.combos)
    net = net_wins(board, both)[both.searchsorted(first.combos)].take(both.searchsorted(second.combos), 1)
    lead = net * np.float32(0.5 / RUNOUTS_OF_TWO_HANDS[len(board)])
    shares = zeros(len(second.combos), first.width), zeros(len(first.combos), second.width)
    shares[0][:, : len(first.combos)] = ((0.5 + lead) * possible).T
    shares[1][:, : len(second.combos)] = (0.5 - lead) * possible
    return shares


@kernel
def multiply(left: Floats, left_rows: Ints, right: Floats, out: Floats, out_rows: Ints) -> None:
    """Set out[out_rows] = left[left_rows, :inner] @ right[inner, columns]. BLAS isn't used, as it starts its own
    threads.
    """
    last, width = len(left_rows) - 1, right.shape[1]
    for column in range(0, width, 2 * SIMD_WIDTH if MANY_REGISTERS else SIMD_WIDTH):
        beside = min(column + SIMD_WIDTH, width - SIMD_WIDTH)
        for at in range(0, last + 1, 6):
            # Six rows at a time keep the processor's adders full, and fit its registers. A short block repeats a row.
            places = at, min(at + 1, last), min(at + 2, last), min(at + 3, last), min(at + 4, last), min(at + 5, last)
            a, b, c = np.uint64(left_rows[places[0]]), np.uint64(left_rows[places[1]]), np.uint64(left_rows[places[2]])
            d, e, f = np.uint64(left_rows[places[3]]), np.uint64(left_rows[places[4]]), np.uint64(left_rows[places[5]])
            sums = sums_beside = splat(0), splat(0), splat(0), splat(0), splat(0), splat(0)
            for inner in range(len(right)):
                by = left[a, inner], left[b, inner], left[c, inner], left[d, inner], left[e, inner], left[f, inner]
                sums = _with_products(sums, by, load(right, inner, column))
                if MANY_REGISTERS:
                    sums_beside = _with_products(sums_beside, by, load(right, inner, beside))
            for row in range(6):
                store(out, out_rows[places[row]], column, sums[row])
                if MANY_REGISTERS:
                    store(out, out_rows[places[row]], beside, sums_beside[row])


@kernel
def _with_products(sums: Record, by: Record, vector: Record) -> Record:
    return (
        sums[0] + splat(by[0]) * vector,
        sums[1] + splat(by[1]) * vector,
        sums[2] + splat(by[2]) * vector,
        sums[3] + splat(by[3]) * vector,
        sums[4] + splat(by[4]) * vector,
        sums[5] + splat(by[5]) * vector,
    )
