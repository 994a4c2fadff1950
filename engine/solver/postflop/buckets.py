"""The card abstraction that a flop solve uses for the turn and river.

Every turn card is kept. On each one, a range is clustered into 64 buckets of combos that fare alike, and the rivers
into 16 kinds that have a similar effect. On a river a combo is known only by its tier, which is a band of strength that
both ranges share.
"""

from typing import NamedTuple

import numpy as np

from engine.jit.kernel import Floats, Ints, allocating_kernel
from engine.jit.simd import zeros
from engine.solver.postflop.board import RANKS
from engine.solver.postflop.clustering import RIVER_KINDS, cluster, river_kinds, river_values
from engine.solver.postflop.combos import LiveRanges, multiply

TURNS, BUCKETS = 49, 64
EDGES = np.array([12, 24, 36, 48, 58, 68, 76, 83, 89, 93.5, 96.5, 98.5], np.float32) / 100
"""The percentiles between tiers. They are closer at the top, where the large pots are played."""
# Added to every weight, since a combo that is hardly in its range still needs a fitting tier and bucket.
_ADDED_WEIGHT = 0.02


class BucketModel(NamedTuple):
    """The abstraction for one flop. A cell is one tier on one kind of river, and its index is tier × 16 + kind."""

    buckets: tuple[Ints, Ints]
    """For each player, [turns, combos]: the combo's bucket, or BUCKETS if it holds the turn card."""
    down: Floats
    """[2, turns, buckets, cells]: the share of a bucket that lands in the cell. It carries reach to the river."""
    up: Floats
    """[2, turns, cells, buckets]: the same times the chance of that kind of river. It carries values back."""
    equity: Floats
    """[2, turns, other's buckets, own buckets]"""


def model_of(ranges: LiveRanges, strengths: tuple[Ints, Ints]) -> BucketModel:
    first, second = (live_range.weights[0, : len(live_range.combos)] for live_range in ranges)
    sides = slice(len(first)), slice(len(first), None)
    pooled = np.concatenate([(each + _ADDED_WEIGHT) / (each + _ADDED_WEIGHT).sum() / 2 for each in (first, second)])
    tier_of = np.searchsorted(EDGES, np.arange(1001) / 1000).astype(np.uint8)
    table, cells = _percentiles(np.concatenate(strengths, axis=1), pooled), (len(EDGES) + 1) * RIVER_KINDS
    runouts = np.zeros((TURNS, TURNS), np.intp)
    runouts[np.triu_indices(TURNS, 1)] = np.arange(len(table))
    runouts += runouts.T
    buckets = np.empty((TURNS, len(first)), np.uint8), np.empty((TURNS, len(second)), np.uint8)
    down, chances = zeros(2, TURNS, BUCKETS, cells), np.empty((TURNS, 1, RIVER_KINDS), np.float32)
    for turn in range(TURNS):
        percentiles = table[np.delete(runouts[turn], turn)]
        river_value = river_values(percentiles)
        kinds = river_kinds(river_value, pooled)
        sizes = np.bincount(kinds).astype(np.float32)
        for player, (side, weights) in enumerate(zip(sides, (first, second), strict=True)):
            features = _features(np.ascontiguousarray(river_value[:, side]), kinds, sizes)
            buckets[player][turn] = cluster(features, weights + np.float32(_ADDED_WEIGHT), BUCKETS)
            held = np.ascontiguousarray(percentiles[:, side])
            _count(held, tier_of, kinds, sizes, buckets[player][turn], weights, down[player, turn])
        # Each player's own cards rule out 2 of the 48 rivers, and this makes the chances add up to 1 again.
        chances[turn] = sizes * 48 / 46**2
    shares = down.reshape(2, TURNS, BUCKETS, -1, RIVER_KINDS)
    up, equity = zeros(2, TURNS, cells, BUCKETS), zeros(2, TURNS, BUCKETS, BUCKETS)
    up[:] = (shares * chances[:, None]).reshape(down.shape).swapaxes(2, 3)
    beaten = (shares.cumsum(axis=3) - shares / 2).reshape(down.shape)
    rows = np.arange(BUCKETS)
    for player, turn in np.ndindex(2, TURNS):
        multiply(beaten[1 - player, turn], rows, up[player, turn], equity[player, turn], rows)
    return BucketModel(buckets, down, up, equity)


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
def _features(river_value: Floats, kinds: Ints, sizes: Floats) -> Floats:
    """Return [kinds, combos]: each combo's mean value on each kind of river, or -1 if the combo is dead.

    The means are scaled so that a distance between two combos counts every river once.
    """
    features = np.zeros((RIVER_KINDS, river_value.shape[1]), np.float32)
    counts = np.zeros((RIVER_KINDS, river_value.shape[1]), np.float32)
    overall = np.zeros(river_value.shape[1], np.float32)
    for river in range(len(river_value)):
        row, sums, seen = river_value[river], features[kinds[river]], counts[kinds[river]]
        for combo in range(len(row)):
            sums[combo] += max(row[combo], np.float32(0))
            seen[combo] += np.float32(row[combo] >= 0)
            overall[combo] += max(row[combo], np.float32(0))
    for kind in range(RIVER_KINDS):
        sums, seen, scale = features[kind], counts[kind], np.sqrt(sizes[kind])
        for combo in range(len(overall)):
            mean = sums[combo] / seen[combo] if seen[combo] else overall[combo] / 46
            sums[combo] = mean * scale if overall[combo] else -1
    return features


@allocating_kernel
def _count(
    percentiles: Floats, tier_of: Ints, kinds: Ints, sizes: Floats, buckets: Ints, weights: Floats, down: Floats
) -> None:
    """Fill down[buckets, cells] from percentiles[rivers, combos]."""
    mass, shares = np.zeros(BUCKETS + 1), np.empty(len(weights), np.float32)
    for combo in range(len(weights)):
        mass[buckets[combo]] += weights[combo]
    for combo in range(len(weights)):
        shares[combo] = weights[combo] / mass[buckets[combo]]
    for river in range(len(percentiles)):
        kind, part = kinds[river], 1 / sizes[kinds[river]]
        for combo in range(len(weights)):
            if percentiles[river, combo] >= 0:
                tier = tier_of[int(percentiles[river, combo] * 1000)]
                down[buckets[combo], tier * RIVER_KINDS + kind] += shares[combo] * part
