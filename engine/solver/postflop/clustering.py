"""Clusters the river cards into kinds that have a similar effect, and combos into groups that fare alike."""

import numpy as np

from engine.jit.kernel import Floats, Ints, allocating_kernel, kernel
from engine.jit.simd import SIMD_WIDTH

RIVER_KINDS = SIMD_WIDTH
_PASSES = 4


def river_values(percentiles: Floats) -> Floats:
    """Estimate what a hand wins on the river, which climbs steeply towards the nuts. It stays negative for a dead
    combo.
    """
    high = np.square(np.square(np.square(percentiles)))
    return np.asarray(percentiles * (1 + high))


def river_kinds(river_value: Floats, weights: Floats) -> Ints:
    """Return each river's kind, from river_value[rivers, combos] and the combos' weights."""
    return _kinds(_distances(river_value, weights))


@allocating_kernel
def _distances(river_value: Floats, weights: Floats) -> Floats:
    """Return [rivers, rivers]: the squared difference in river_value[rivers, combos], over the combos live on both."""
    distances = np.zeros((len(river_value), len(river_value)), np.float32)
    for one in range(len(river_value)):
        for two in range(one):
            total, first, second = np.float32(0), river_value[one], river_value[two]
            for combo in range(len(weights)):
                gap = first[combo] - second[combo]
                total += gap * gap * weights[combo] * np.float32(min(first[combo], second[combo]) >= 0)
            distances[one, two] = distances[two, one] = total
    return distances


@allocating_kernel
def _kinds(distances: Floats) -> Ints:
    """Cluster the rivers by Ward's method, and return each one's kind. `distances` is overwritten."""
    rivers = len(distances)
    sizes, heads = np.ones(rivers), np.arange(rivers)
    for _ in range(rivers - RIVER_KINDS):
        least, kept, gone = np.inf, 0, 0
        for one in range(rivers):
            for two in range(one):
                if distances[one, two] < least and sizes[one] and sizes[two]:
                    least, kept, gone = distances[one, two], two, one
        for other in range(rivers):
            size = sizes[other]
            joined = (sizes[kept] + size) * distances[kept, other] + (sizes[gone] + size) * distances[gone, other]
            distances[kept, other] = distances[other, kept] = (joined - size * least) / (
                sizes[kept] + sizes[gone] + size
            )
            if heads[other] == gone:
                heads[other] = kept
        sizes[kept], sizes[gone] = sizes[kept] + sizes[gone], 0
    kinds, count = np.empty(rivers, np.intp), 0
    for river in range(rivers):
        kinds[river] = count if heads[river] == river else kinds[heads[river]]
        count += heads[river] == river
    return kinds


@allocating_kernel
def cluster(features: Floats, weights: Floats, count: int) -> Ints:
    """Return each combo's bucket, out of `count`, by k-means on features[kinds, combos].

    Each centre starts at the combo that the centres before it serve worst. A combo whose first feature is negative is
    dead, and its bucket is `count`.
    """
    combos = len(weights)
    centres, mass = np.zeros((count, len(features)), np.float32), np.zeros(count, np.float32)
    buckets, nearest, gaps = np.zeros(combos, np.int32), np.empty(combos, np.float32), np.empty(combos, np.float32)
    for attempt in range(_PASSES):
        for combo in range(combos):
            buckets[combo], nearest[combo] = count, 1e9 if features[0, combo] >= 0 else -1
        for bucket in range(count):
            if attempt == 0:
                worst = 0
                for combo in range(combos):
                    if nearest[combo] * weights[combo] > nearest[worst] * weights[worst]:
                        worst = combo
                for kind in range(len(features)):
                    centres[bucket, kind] = features[kind, worst]
            _claim(features, centres[bucket], bucket, buckets, nearest, gaps)
        for bucket in range(count):
            mass[bucket] = 0
        for combo in range(combos):
            if buckets[combo] < count:
                mass[buckets[combo]] += weights[combo]
                centre, pull = centres[buckets[combo]], weights[combo] / mass[buckets[combo]]
                for kind in range(len(features)):
                    centre[kind] += pull * (features[kind, combo] - centre[kind])
    return buckets


@kernel
def _claim(features: Floats, centre: Floats, bucket: int, buckets: Ints, nearest: Floats, gaps: Floats) -> None:
    """Move to this bucket the combos that are nearer to its centre than to any before."""
    for combo in range(len(gaps)):
        gaps[combo] = 0
    for kind in range(len(features)):
        row, middle = features[kind], centre[kind]
        for combo in range(len(gaps)):
            gaps[combo] += (row[combo] - middle) * (row[combo] - middle)
    for combo in range(len(gaps)):
        buckets[combo] = bucket if gaps[combo] < nearest[combo] else buckets[combo]
        nearest[combo] = min(gaps[combo], nearest[combo])
