"""The card abstraction that a flop solve uses for the turn and river.

A turn is one card, or several of a rank. On each turn, a range is clustered into 64 buckets of combos that fare alike,
and the rivers into 16 kinds that have a similar effect. A combo has a bucket for each of the turn's cards, since one
may give it a flush draw. On a river a combo is known only by its tier, a band of strength that both ranges share.
"""

from typing import NamedTuple

import numpy as np

from engine.jit.kernel import Floats, Ints, allocating_kernel
from engine.jit.simd import zeros
from engine.rules.cards import Cards
from engine.solver.postflop.board import RANKS, unseen
from engine.solver.postflop.clustering import RIVER_KINDS, cluster, river_kinds, river_values
from engine.solver.postflop.combos import LiveRanges, multiply

TURNS, BUCKETS = 49, 64
EDGES = np.array([12, 24, 36, 48, 58, 68, 76, 83, 89, 93.5, 96.5, 98.5], np.float32) / 100
"""The percentiles between tiers. They are closer at the top, where the large pots are played."""
# Added to every weight, since a combo that is hardly in its range still needs a fitting tier and bucket.
_ADDED_WEIGHT = 0.02
_TIER_OF = np.searchsorted(EDGES, np.arange(1001) / 1000).astype(np.uint8)
"""The tier of each percentile, in thousandths."""
_PAIRS = np.zeros((TURNS, TURNS), np.intp)
_PAIRS[np.triu_indices(TURNS, 1)] = np.arange(TURNS * (TURNS - 1) // 2)
_RUNOUTS = (_PAIRS + _PAIRS.T)[~np.eye(TURNS, dtype=bool)].reshape(TURNS, -1)
"""[turn cards, 48]: the runouts that hold each card, in the order of their other card."""


class BucketModel(NamedTuple):
    """The abstraction for one flop. A cell is one tier on one kind of river, and its index is tier × 16 + kind."""

    starts: Ints
    """[turns + 1]: each turn's first row of `buckets`, and the end of the last."""
    buckets: tuple[Ints, Ints]
    """For each player, [turn cards, combos]: the combo's bucket, or BUCKETS if it holds the turn card."""
    down: Floats
    """[2, turns, buckets, cells]: the share of a bucket that lands in the cell. It carries reach to the river."""
    up: Floats
    """[2, turns, cells, buckets]: the same times the chance of that kind of river. It carries values back."""
    equity: Floats
    """[2, turns, other's buckets, own buckets]"""


def model_of(board: Cards, turns: list[Ints], ranges: LiveRanges, strengths: tuple[Ints, Ints]) -> BucketModel:
    """`turns` are the groups of `next_cards`."""
    first, second = (live_range.weights[0, : len(live_range.combos)] for live_range in ranges)
    sides = slice(len(first)), slice(len(first), None)
    pooled = np.concatenate([(each + _ADDED_WEIGHT) / (each + _ADDED_WEIGHT).sum() / 2 for each in (first, second)])
    table, cells = _percentiles(np.concatenate(strengths, axis=1), pooled), (len(EDGES) + 1) * RIVER_KINDS
    starts, roles = np.cumsum([0, *map(len, turns)]), _river_roles(board)
    buckets = np.empty((TURNS, len(first)), np.uint8), np.empty((TURNS, len(second)), np.uint8)
    down, chances = zeros(2, len(turns), BUCKETS, cells), np.empty((len(turns), 1, RIVER_KINDS), np.float32)
    for turn, cards in enumerate(turns):
        runouts = _RUNOUTS[cards]
        _, rivers, counts = np.unique(roles[cards], return_inverse=True, return_counts=True)
        river_value = river_values(_mean_percentiles(table, runouts, rivers))
        river_sizes = (counts / len(cards)).astype(np.float32)
        kinds = river_kinds(river_value.reshape(len(counts), -1), np.tile(pooled, len(cards)), river_sizes)
        sizes = np.bincount(kinds, river_sizes, RIVER_KINDS).astype(np.float32)
        features = _features(river_value.reshape(len(counts), -1), kinds, river_sizes, sizes)
        for player, (side, weights) in enumerate(zip(sides, (first, second), strict=True)):
            own = features.reshape(RIVER_KINDS, len(cards), -1)[..., side].reshape(RIVER_KINDS, -1)
            found = buckets[player][starts[turn] : starts[turn + 1]]
            held = np.tile(weights + np.float32(_ADDED_WEIGHT), len(cards))
            found[:] = cluster(own.copy(), held, BUCKETS).reshape(found.shape)
            _count(table, side.start or 0, runouts, kinds[rivers], sizes, found, weights, down[player, turn])
        # Each player's own cards rule out 2 of the 48 rivers, and this makes the chances add up to 1 again.
        chances[turn] = sizes * 48 / 46**2
    shares = down.reshape(2, len(turns), BUCKETS, -1, RIVER_KINDS)
    up, equity = zeros(2, len(turns), cells, BUCKETS), zeros(2, len(turns), BUCKETS, BUCKETS)
    up[:] = (shares * chances[:, None]).reshape(down.shape).swapaxes(2, 3)
    beaten = (shares.cumsum(axis=3) - shares / 2).reshape(down.shape)
    rows = np.arange(BUCKETS)
    for player, turn in np.ndindex(2, len(turns)):
        multiply(beaten[1 - player, turn], rows, up[player, turn], equity[player, turn], rows)
    return BucketModel(starts, buckets, down, up, equity)


def _river_roles(board: Cards) -> Ints:
    """Return [turn cards, 48]: a number that rivers share if they play the same part, even after different turns.

    A river's part is its rank, and whether it makes a flush possible in a suit of which the flop has two or more, in
    the turn's suit, or in none.
    """
    cards = np.array(unseen(board))
    rivers = np.array([np.delete(cards, turn) for turn in range(TURNS)])
    on_the_flop = np.bincount(np.array(board) % 4, minlength=4)[rivers % 4]
    backdoor = (on_the_flop == 1) & (rivers % 4 == cards[:, None] % 4)
    return np.asarray(3 * (rivers // 4) + 2 * (on_the_flop >= 2) + backdoor)


@allocating_kernel
def _percentiles(strengths: Ints, weights: Floats) -> Floats:
    """Return [runouts, combos]: the share of the weight that a combo beats, with ties as half, or -1 if it is dead."""
    percentiles, below = np.empty(strengths.shape, np.float32), np.empty(RANKS, np.float32)
    for runout in range(len(strengths)):
        row = strengths[runout]
        for strength in range(len(below)):
            below[strength] = 0
        for combo in range(len(row)):
            below[row[combo] + 1] += weights[combo] * (row[combo] >= 0)
        total = np.float32(0)
        for strength in range(len(below)):
            total += below[strength]
            below[strength] = total
        for combo in range(len(row)):
            at = row[combo]
            percentiles[runout, combo] = (below[at] + below[at + 1]) / (2 * total) if at >= 0 else -1
    return percentiles


@allocating_kernel
def _mean_percentiles(table: Floats, runouts: Ints, rivers: Ints) -> Floats:
    """Return [rivers, turn cards, combos]: a combo's mean over the runouts that count as that river, or else -1.

    `table` is [runouts, combos]. `runouts` and `rivers` are [turn cards, 48].
    """
    shape = rivers.max() + 1, len(runouts), table.shape[1]
    means, counts = np.zeros(shape, np.float32), np.zeros(shape, np.float32)
    for card in range(len(runouts)):
        for place in range(runouts.shape[1]):
            row, sums, seen = (
                table[runouts[card, place]],
                means[rivers[card, place], card],
                counts[rivers[card, place], card],
            )
            for combo in range(len(row)):
                sums[combo] += max(row[combo], np.float32(0))
                seen[combo] += np.float32(row[combo] >= 0)
    sums, seen = means.ravel(), counts.ravel()
    for at in range(len(sums)):
        sums[at] = sums[at] / seen[at] if seen[at] else -1
    return means


@allocating_kernel
def _features(river_value: Floats, kinds: Ints, river_sizes: Floats, sizes: Floats) -> Floats:
    """Return [kinds, combos]: each combo's mean value on each kind of river, or -1 if the combo is dead.

    The means are scaled so that a distance between two combos counts every river once.
    """
    features = np.zeros((RIVER_KINDS, river_value.shape[1]), np.float32)
    counts = np.zeros((RIVER_KINDS, river_value.shape[1]), np.float32)
    for river in range(len(river_value)):
        row, sums, seen, size = river_value[river], features[kinds[river]], counts[kinds[river]], river_sizes[river]
        for combo in range(len(row)):
            sums[combo] += size * max(row[combo], np.float32(0))
            seen[combo] += size * np.float32(row[combo] >= 0)
    overall = features.sum(axis=0) / np.maximum(counts.sum(axis=0), np.float32(1))
    for kind in range(RIVER_KINDS):
        sums, seen, scale = features[kind], counts[kind], np.sqrt(sizes[kind])
        for combo in range(len(overall)):
            mean = sums[combo] / seen[combo] if seen[combo] else overall[combo]
            sums[combo] = mean * scale if overall[combo] else -1
    return features


@allocating_kernel
def _count(
    table: Floats, first: int, runouts: Ints, kinds: Ints, sizes: Floats, buckets: Ints, weights: Floats, down: Floats
) -> None:
    """Fill down[buckets, cells] for the player whose combos start at column `first` of table[runouts, combos].

    `runouts` and their `kinds` are [turn cards, 48], and `buckets` is [turn cards, combos].
    """
    mass, shares = np.zeros(BUCKETS + 1), np.empty(len(weights), np.float32)
    for card in range(len(buckets)):
        for combo in range(len(weights)):
            mass[buckets[card, combo]] += weights[combo]
    for card in range(len(buckets)):
        bucket_of = buckets[card]
        for combo in range(len(weights)):
            shares[combo] = weights[combo] / mass[bucket_of[combo]]
        for place in range(runouts.shape[1]):
            percentiles, kind = table[runouts[card, place], first:], kinds[card, place]
            part = 1 / sizes[kind]
            for combo in range(len(weights)):
                if percentiles[combo] >= 0:
                    tier = _TIER_OF[np.uint64(percentiles[combo] * 1000)]
                    down[bucket_of[combo], np.uint64(tier * RIVER_KINDS + kind)] += shares[combo] * part
