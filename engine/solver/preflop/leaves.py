"""The kernels that value the end of the preflop betting: equity against a range, and each seat's share of a pot."""

from functools import cache
from typing import NamedTuple

import numpy as np

from engine.jit.kernel import Floats, Ints, Record, allocating_kernel, kernel
from engine.jit.simd import SIMD_WIDTH, add_up, load, load_1d, maximum, splat, store, store_1d, zeros
from engine.rules.ranges import N_HAND_CLASSES
from engine.rules.setup import MAX_SEATS
from engine.solver.preflop.equities import COMBOS_PER_CLASS, equities, unblocked_combos
from engine.solver.preflop.realisation import (
    BIG_PAIRS,
    CURVE_SETS,
    CURVES,
    OVERLAP_SCALE,
    OVERLAPS,
    PAIRS_SCALE,
    PROMINENCES,
    PROMINENT,
    RANGE_SCALE,
    SHAPE_SETS,
    SHAPES,
    TRAITS,
    USUAL_ROOT_OF_PAIRS,
    USUALLY_UNBLOCKED,
    settings,
    strengths,
    weights,
)

WIDTH = 176
"""The 169 classes, padded to a whole number of SIMD vectors."""
SHARE_ROWS = MAX_SEATS + 5
"""The rows that `fill_shares` needs: one for each seat, and then scratch space."""
LEAST_MULTIPLE = np.float32(0.1)
_NEGLIGIBLE = np.float32(1e-5)  # Equity against a smaller part of a range is taken to be a half, to save time.
_PER_COMBO = np.pad(1 / COMBOS_PER_CLASS, (0, WIDTH - N_HAND_CLASSES)).astype(np.float32)
_CHART_ROW = (np.arange(SIMD_WIDTH) < 13).astype(np.float32)
_STRENGTHS, _BIG_PAIRS, _COMBOS = range(3)


def padded_rows(rows: Floats) -> Floats:
    out = zeros(len(rows), WIDTH)
    out[:, :N_HAND_CLASSES] = rows
    return out


@cache
def wins() -> Floats:
    """[theirs, ours]: our equity above a half, times the share of their combos that our cards leave."""
    return padded_rows(((equities() - 0.5) * unblocked_combos() / COMBOS_PER_CLASS).T)


@kernel
def fill_unblocked(ranges: Floats, row: int, by_rank: Floats, unblocked: Floats) -> None:
    """Fill unblocked[row, class] with the share of ranges[row] that the class doesn't block. The range sums to 1."""
    # A row of the chart is the first 13 elements of a vector. The next row overwrites the other three.
    columns, quarter = splat(0), splat(0.25)
    for rank in range(13):
        held = load(ranges, row, 13 * rank)
        columns += held
        by_rank[rank] = add_up(held * load_1d(_CHART_ROW, 0))
    blocked = quarter * (columns + load_1d(by_rank, 0))
    store_1d(by_rank, 0, blocked)
    for rank in range(13):
        # Hands that hold one of our cards were subtracted once per card, so our own combo comes back in once.
        own = load(ranges, row, 13 * rank) * load_1d(_PER_COMBO, 13 * rank)
        store(unblocked, row, 13 * rank, splat(1 - by_rank[rank]) - blocked + own)
    for hand in range(N_HAND_CLASSES, WIDTH):
        unblocked[row, hand] = 1


@allocating_kernel
def fill_equities(ranges: Floats, rows: Ints, unblocked: Floats, table: Floats, equity: Floats) -> None:
    """Fill equity[row, class] against ranges[row], for each of the rows. `table` is `wins()`.

    The table is too large for the fastest cache, so half of its columns are used for all the rows, and then the rest.
    """
    held, counts = np.empty((len(rows), WIDTH), np.uint8), np.empty(len(rows), np.intp)
    for index, row in enumerate(rows):
        listed, weights, count = held[index], ranges[row], np.uintp(0)
        for hand in range(N_HAND_CLASSES):
            listed[count] = hand
            count += np.uintp(weights[hand] > _NEGLIGIBLE)
        counts[index] = count
    for start in (0, WIDTH - 6 * SIMD_WIDTH):
        a, b, c = start, start + SIMD_WIDTH, start + 2 * SIMD_WIDTH
        d, e, f = a + 3 * SIMD_WIDTH, b + 3 * SIMD_WIDTH, c + 3 * SIMD_WIDTH
        for index, row in enumerate(rows):
            first = second = third = fourth = fifth = sixth = splat(0)
            for place in range(counts[index]):
                theirs = held[index, place]
                weight = splat(ranges[row, theirs])
                first += weight * load(table, theirs, a)
                second += weight * load(table, theirs, b)
                third += weight * load(table, theirs, c)
                fourth += weight * load(table, theirs, d)
                fifth += weight * load(table, theirs, e)
                sixth += weight * load(table, theirs, f)
            for at, won in ((a, first), (b, second), (c, third), (d, fourth), (e, fifth), (f, sixth)):
                store(equity, row, at, splat(0.5) + won / load(unblocked, row, at))


class LeafModel(NamedTuple):
    """The realisation model's weights, worked out for each setting in which a tree's claims see a flop."""

    places: Ints
    """[claims]: each claim's setting."""
    shapes: Floats
    """[settings × SHAPE_SETS, 176]: each set of shape terms, summed for each class."""
    curves: Floats
    """[settings, CURVE_SETS, CURVES]"""
    overlaps: Floats
    """[settings, OVERLAPS]"""
    prominences: Floats
    """[settings, PROMINENCES]"""
    classes: Floats
    """[3, 176]: each class's strength, how far it is a big pair, and its number of combos."""


def leaf_model(claims: Record) -> LeafModel:
    spots = np.stack([claims[field] for field in ("depth", "position", "players")], axis=1)
    spots, places = np.unique(spots, axis=0, return_inverse=True)
    mixed, count = np.einsum("ps,st->pt", settings(*spots.T), weights()), SHAPE_SETS * len(SHAPES)
    shapes = np.einsum("pt,tc->pc", mixed[:, :count].reshape(-1, len(SHAPES)), SHAPES)
    rest = np.hsplit(mixed[:, count:], [-OVERLAPS - PROMINENCES, -PROMINENCES])
    curves, overlaps, prominences = (np.ascontiguousarray(each, np.float32) for each in rest)
    classes = padded_rows(np.array([strengths(), BIG_PAIRS, COMBOS_PER_CLASS]))
    classes[_COMBOS, N_HAND_CLASSES:] = 1  # The padding is divided by.
    curves = curves.reshape(-1, CURVE_SETS, CURVES)
    return LeafModel(places.ravel(), padded_rows(shapes), curves, OVERLAP_SCALE * overlaps, prominences, classes)


class Ranges(NamedTuple):
    """The ranges of a tree, in rows, and what its leaves need to know of each."""

    weights: Floats
    """[rows, 176]: each class's share of the range."""
    unblocked: Floats
    """[rows, 176]: each class's card removal against it."""
    equity: Floats
    """[rows, 176]: each class's equity against it."""
    prominence: Floats
    """[rows, 176]: how far each class stands out in it, from 0 to 1."""
    traits: Floats
    """[rows, 2]: its mean strength, and its share of big pairs."""

    @classmethod
    def starting_with(cls, held: Floats, rows: int) -> "Ranges":
        """held[seats, 169] are the first rows, each of which sums to 1."""
        weights, unblocked, equity, prominence = zeros(4, rows, WIDTH)
        unblocked[:] = equity[:] = 1
        weights[: len(held)] = padded_rows(held)
        return cls(weights, unblocked, equity, prominence, zeros(rows, 2))


@kernel
def fill_traits(ranges: Ranges, rows: Ints, classes: Floats) -> None:
    """Fill in the prominence and the traits of those rows. `classes` is the leaf model's."""
    for row in rows:
        strength = pairs = splat(0)
        for at in range(0, WIDTH, SIMD_WIDTH):
            held = load(ranges.weights, row, at)
            strength += held * load(classes, _STRENGTHS, at)
            pairs += held * load(classes, _BIG_PAIRS, at)
            store(ranges.prominence, row, at, held / (held + splat(PROMINENT) * load(classes, _COMBOS, at)))
        ranges.traits[row, _STRENGTHS], ranges.traits[row, _BIG_PAIRS] = add_up(strength), add_up(pairs)


@kernel
def fill_shares(pot: Record, claims: Record, model: LeafModel, ranges: Ranges, shares: Floats) -> float:
    """Fill shares[seat, class] with each claimant's share of a pot. Return their total over the ranges, ideally 1."""
    first, last = pot.first_claim, pot.last_claim
    if last == first + 1:
        shares[claims[first].seat] = 1
        return 1.0
    if last == first + 2 and not claims[first].depth and not claims[first + 1].depth:
        return _fill_all_in_shares(claims, first, ranges.weights, ranges.unblocked, ranges.equity, shares)
    return _fill_realised_shares(claims, first, last, model, ranges, shares)


@kernel
def _fill_all_in_shares(
    claims: Record, first: int, weights: Floats, unblocked: Floats, equity: Floats, shares: Floats
) -> float:
    """Heads-up and all-in, a hand's share is its equity."""
    total = 0.0
    for side in range(2):
        own, theirs, masses, won = claims[first + side], claims[first + 1 - side].row, splat(0), splat(0)
        for at in range(0, WIDTH, SIMD_WIDTH):
            weight, share = load(weights, own.row, at) * load(unblocked, theirs, at), load(equity, theirs, at)
            store(shares, own.seat, at, share)
            masses, won = masses + weight, won + weight * share
        total += float(add_up(won) / add_up(masses))
    return total


@kernel
def _fill_realised_shares(
    claims: Record, first: int, last: int, model: LeafModel, ranges: Ranges, shares: Floats
) -> float:
    """This is the model that `terms` in realisation.py states."""
    above_row, below_row, mean_row = MAX_SEATS, MAX_SEATS + 1, MAX_SEATS + 2
    weight_row, overlap_row = MAX_SEATS + 3, MAX_SEATS + 4
    unblocked, shapes, curves, zero, one, total = ranges.unblocked, model.shapes, model.curves, splat(0), splat(1), 0.0
    opponents = last - first - 1
    each, usual = splat(1 / opponents), splat(USUALLY_UNBLOCKED)
    for claim in range(first, last):
        own, seat, place = claims[claim].row, claims[claim].seat, model.places[claim]
        masses = leads = won = zero
        strength = their_pairs = np.float32(0)
        for number in range(opponents):
            row = claims[first + number + (first + number >= claim)].row
            strength += ranges.traits[row, _STRENGTHS]
            their_pairs += ranges.traits[row, _BIG_PAIRS]
            masses = leads = zero
            for at in range(0, WIDTH, SIMD_WIDTH):
                # The odds against winning are kept as a fraction, since dividing is slow.
                above, below, mean, overlap, weight = one, one, zero, usual, load(ranges.weights, own, at)
                if number:
                    above, below = load(shares, above_row, at), load(shares, below_row, at)
                    mean, overlap = load(shares, mean_row, at), load(shares, overlap_row, at)
                    weight = load(shares, weight_row, at)
                alone, left = load(ranges.equity, row, at), load(unblocked, row, at)
                mean, weight = mean + each * alone, weight * left
                store(shares, above_row, at, above * alone + (one - alone) * below)
                store(shares, below_row, at, below * alone)
                store(shares, mean_row, at, mean)
                store(shares, weight_row, at, weight)
                store(shares, overlap_row, at, overlap - each * left)
                masses, leads = masses + weight, leads + weight * mean
        mass = add_up(masses)
        traits = (
            np.float32(RANGE_SCALE * (add_up(leads) / mass - 0.5)),
            np.float32(RANGE_SCALE * strength / opponents),
            np.float32(PAIRS_SCALE * (np.sqrt(their_pairs / opponents) - USUAL_ROOT_OF_PAIRS)),
            np.float32(PAIRS_SCALE * (np.sqrt(ranges.traits[own, _BIG_PAIRS]) - USUAL_ROOT_OF_PAIRS)),
        )
        linear, square, sixth = splat(curves[place, 0, 0]), splat(curves[place, 0, 1]), splat(curves[place, 0, 2])
        for trait in range(TRAITS):
            linear += splat(traits[trait] * curves[place, 1 + trait, 0])
            square += splat(traits[trait] * curves[place, 1 + trait, 1])
            sixth += splat(traits[trait] * curves[place, 1 + trait, 2])
        sets, sixth = SHAPE_SETS * place, splat(3) * sixth
        overlaps = splat(model.overlaps[place, 0]), splat(model.overlaps[place, 1]), splat(model.overlaps[place, 2])
        prominences = model.prominences
        standing = splat(prominences[place, 0]), splat(prominences[place, 1]), splat(prominences[place, 2])
        for at in range(0, WIDTH, SIMD_WIDTH):
            mean = load(shares, mean_row, at)
            twice, cube = mean + mean, mean * mean * mean
            edge = twice - one
            shape = load(shapes, sets, at) + edge * load(shapes, sets + 1, at)
            for trait in range(TRAITS):
                shape += splat(traits[trait]) * load(shapes, sets + 2 + trait, at)
            shape += (usual - load(unblocked, own, at)) * (overlaps[0] + overlaps[1] * edge)
            shape += overlaps[2] * load(shares, overlap_row, at)
            multiple = one + edge * (linear + edge * square) + sixth * cube * cube
            multiple += load(ranges.prominence, own, at) * (standing[0] + edge * (standing[1] + edge * standing[2]))
            # The shape is to be divided by twice the mean, and one division does for that and for the odds.
            scale = load(shares, below_row, at) / (load(shares, above_row, at) * twice)
            share = maximum(multiple * twice + shape, splat(LEAST_MULTIPLE) * twice) * scale
            store(shares, seat, at, share)
            won += load(shares, weight_row, at) * share
        total += float(add_up(won) / mass)
    return total
