"""Clusters the river cards into kinds that have a similar effect, and combos into groups that fare alike."""

import numpy as np

from engine.jit.kernel import Floats, Index, Ints, allocating_kernel, kernel
from engine.jit.simd import SIMD_WIDTH, if_positive, load, minimum, splat, store

RIVER_KINDS = SIMD_WIDTH
_PASSES = 4
_BUCKET, _DISTANCE = range(2)
"""The rows of `claims`: each combo's nearest centre so far, and the square of how far it is."""


def river_values(percentiles: Floats) -> Floats:
    """Estimate what a hand wins on the river, which climbs steeply towards the nuts. It stays negative for a dead
    combo.
    """
    high = np.square(np.square(np.square(percentiles)))
    return np.asarray(percentiles * (1 + high))


def river_kinds(river_value: Floats, weights: Floats, sizes: Floats) -> Ints:
    """Return each river's kind, from river_value[rivers, combos] and the combos' weights.

    `sizes` is how many cards each river stands for.
    """
    joint_sizes = 2 * np.outer(sizes, sizes) / np.add.outer(sizes, sizes)
    return _kinds(_distances(river_value, weights) * joint_sizes, sizes.copy())


@allocating_kernel
def _distances(river_value: Floats, weights: Floats) -> Floats:
    """Return [rivers, rivers]: the mean squared difference in river_value[rivers, combos], over the combos live on
    both.
    """
    distances = np.zeros((len(river_value), len(river_value)), np.float32)
    for one in range(len(river_value)):
        for two in range(one):
            total, live, first, second = np.float32(0), np.float32(1e-9), river_value[one], river_value[two]
            for combo in range(len(weights)):
                gap = first[combo] - second[combo]
                weight = weights[combo] * np.float32(min(first[combo], second[combo]) >= 0)
                total, live = total + gap * gap * weight, live + weight
            distances[one, two] = distances[two, one] = total / live
    return distances


@allocating_kernel
def _kinds(distances: Floats, sizes: Floats) -> Ints:
    """Cluster the rivers by Ward's method, and return each one's kind. Both arguments are overwritten."""
    rivers = len(distances)
    heads = np.arange(rivers)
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
    combos, width = len(weights), -(-len(weights) // SIMD_WIDTH) * SIMD_WIDTH
    table, claims = np.zeros((len(features), width), np.float32), np.zeros((2, width), np.float32)
    for kind in range(len(features)):
        for combo in range(combos):
            table[kind, combo] = features[kind, combo]
    centres, buckets = np.zeros((count, len(features)), np.float32), np.zeros(combos, np.int32)
    for attempt in range(_PASSES):
        for combo in range(combos):
            claims[_BUCKET, combo], claims[_DISTANCE, combo] = count, 1e9 if features[0, combo] >= 0 else -1
        if attempt:
            _claim(table, centres, np.intp(0), count, claims)
        else:
            for bucket in range(count):
                worst = _worst_served(claims[_DISTANCE], weights)
                for kind in range(len(features)):
                    centres[bucket, kind] = features[kind, worst]
                _claim(table, centres, bucket, bucket + 1, claims)
        mass = np.zeros(count, np.float32)
        for combo in range(combos):
            buckets[combo] = claims[_BUCKET, combo]
            if buckets[combo] < count:
                mass[buckets[combo]] += weights[combo]
                centre, pull = centres[buckets[combo]], weights[combo] / mass[buckets[combo]]
                for kind in range(len(features)):
                    centre[kind] += pull * (features[kind, combo] - centre[kind])
    return buckets


@kernel
def _worst_served(distances: Floats, weights: Floats) -> int:
    worst, most = 0, distances[0] * weights[0]
    for combo in range(len(weights)):
        if distances[combo] * weights[combo] > most:
            worst, most = combo, distances[combo] * weights[combo]
    return worst


@kernel
def _claim(features: Floats, centres: Floats, first: Index, last: int, claims: Floats) -> None:
    """Give each of these buckets the combos that are nearer to its centre than to any before."""
    for column in range(0, features.shape[1], SIMD_WIDTH):
        buckets, nearest = load(claims, _BUCKET, column), load(claims, _DISTANCE, column)
        for bucket in range(first, last):
            distance = splat(0)
            for kind in range(len(features)):
                gap = load(features, kind, column) - splat(centres[bucket, kind])
                distance += gap * gap
            buckets, nearest = if_positive(nearest - distance, splat(bucket), buckets), minimum(distance, nearest)
        store(claims, _BUCKET, column, buckets)
        store(claims, _DISTANCE, column, nearest)
