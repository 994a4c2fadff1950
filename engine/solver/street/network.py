"""The value model's weights, and the kernels that run it. `lab/tables/values/` trains it.

For one player at the end of a street, it predicts what the later betting adds to each hand's share of the pot.

1. A hand's traits, and its standing against the ranges at this leaf, give it UNITS activations.
2. Their mean over a range sums that range up.
3. Two dense layers read the player's summary, the opponents' summaries and the terms of the betting. They give a shift
   and a slope for each unit, and a constant.
4. The hand's value is the constant, plus the slopes times its shifted activations.

So the costly layers run once for a leaf, and not once for each hand.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from engine.jit.kernel import Flags, Floats, Ints, Record, kernel
from engine.jit.simd import SIMD_WIDTH, add_up, load, maximum, splat, store
from engine.rules.betting import Street
from engine.solver.postflop.combos import multiply
from engine.solver.street.showdown import Facing, beaten, fill_shares, row_of

FILE = Path(__file__).with_name("values.npz")
LARGEST_BET = 1.3
"""The largest bet, in pots, in the solves that the model is trained on."""
UNITS, HIDDEN, TERMS = 48, 128, 16
STANDINGS = 7
"""A hand's share of the pot; the means of the 1st, 3rd and 9th powers of its share on the river against the opponents
who have chips; those of the 1st and 4th powers of its percentile in its own range; and how it fares against those
opponents when both end up strong.
"""
OWN, EARLIER, LATER, ALL_IN = range(4)
"""Whose summaries are added up in each part of the input: by whether they act before or after the player."""
_COOLER_SCALE = 3  # It makes that standing about as large as the others.
INPUTS, OUTPUTS = 4 * UNITS + TERMS, 2 * UNITS + SIMD_WIDTH


class Network(NamedTuple):
    traits: Floats
    """[TRAITS + 1, UNITS]. The last row is the bias."""
    standings: Floats
    """[STANDINGS, UNITS]"""
    first: Floats
    """[INPUTS + 1, HIDDEN]"""
    second: Floats
    """[HIDDEN + 1, HIDDEN]"""
    last: Floats
    """[HIDDEN + 1, OUTPUTS]: the shifts, the slopes and then the constant. The other columns are padding."""


@cache
def shipped(street: Street) -> Network:
    """The model of the end of that street."""
    with np.load(FILE) as stored:
        return Network(*(stored[f"{street.word}_{name}"] for name in Network._fields))


@kernel
def sum_up(
    leaves: Record,
    roles: Ints,
    places: Ints,
    due: Flags,
    player: int,
    facing: Facing,
    reach: Floats,
    base: Floats,
    weights: Floats,
    standings: Floats,
    summaries: Floats,
    scratch: Floats,
) -> None:
    """Fill the player's standings[leaves × STANDINGS, columns], and the rows of summaries[places, UNITS] that are due.

    `base` is [UNITS, columns], the traits' part of the activations, and `weights` are those of the standings.
    """
    width = reach.shape[1]
    for place in range(len(leaves)):
        if not due[places[place]]:
            continue
        leaf, first = leaves[place], place * STANDINGS
        fill_shares(leaf, player, facing, scratch)
        for column in range(0, width, SIMD_WIDTH):
            store(standings, first, column, load(scratch, 1, column))
        _fill_standings(leaf, roles[place], player, facing, standings, first)
        row, total = leaf.reach[player], splat(0)
        for column in range(0, width, SIMD_WIDTH):
            total += load(reach, row, column)
        scale = 1 / add_up(total)
        for unit in range(UNITS):
            slopes, total = _slopes(weights, unit), splat(0)
            for column in range(0, width, SIMD_WIDTH):
                active = _activation(load(base, unit, column), slopes, standings, first, column)
                total += load(reach, row, column) * active
            summaries[places[place], unit] = add_up(total) * scale


@kernel
def _fill_standings(leaf: Record, roles: Ints, player: int, facing: Facing, standings: Floats, first: int) -> None:
    below, spare, theirs = facing.below, len(facing.below) - 1, splat(1)
    coolers, width = first + STANDINGS - 1, standings.shape[1]
    for column in range(0, width, SIMD_WIDTH):
        store(standings, coolers, column, splat(0))
    for other in range(facing.players):
        if roles[other] == EARLIER or roles[other] == LATER:
            row = row_of(facing, leaf, other)
            theirs *= load(below, row, 0)
            for column in range(0, width, SIMD_WIDTH):
                net = load(facing.faced, row, 2 * width + column) / (load(facing.faced, row, column) + splat(1e-30))
                store(standings, coolers, column, load(standings, coolers, column) + splat(_COOLER_SCALE) * net)
    cube, own = theirs * theirs * theirs, load(below, row_of(facing, leaf, player), 0)
    for place, curve in enumerate((theirs, cube, cube * cube * cube, own, own * own * own * own)):
        store(below, spare, 0, curve)
        for column in range(0, width, SIMD_WIDTH):
            store(standings, first + 1 + place, column, beaten(facing, spare, column))


@kernel
def _slopes(weights: Floats, unit: int) -> Record:
    return (
        splat(weights[0, unit]),
        splat(weights[1, unit]),
        splat(weights[2, unit]),
        splat(weights[3, unit]),
        splat(weights[4, unit]),
        splat(weights[5, unit]),
        splat(weights[6, unit]),
    )


@kernel
def _activation(start: Record, slopes: Record, standings: Floats, first: int, column: int) -> Record:
    for place in range(STANDINGS):
        start += slopes[place] * load(standings, first + place, column)
    return maximum(start, splat(0))


@kernel
def read_leaves(
    rows: Ints, roles: Ints, places: Ints, summaries: Floats, network: Network, layers: tuple[Floats, ...]
) -> None:
    """Run the dense layers for some of one player's leaves. `layers` is the inputs, both hidden layers and the outputs.

    roles[leaves, players] says where each player's part of summaries[players, places, UNITS] goes.
    """
    inputs, first, second, outputs = layers
    for place in rows:
        for column in range(0, 4 * UNITS, SIMD_WIDTH):
            store(inputs, place, column, splat(0))
        for other in range(roles.shape[1]):
            if roles[place, other] >= 0:
                for unit in range(0, UNITS, SIMD_WIDTH):
                    column = roles[place, other] * UNITS + unit
                    added = load(summaries[other], places[place], unit)
                    store(inputs, place, column, load(inputs, place, column) + added)
    _dense(inputs, rows, network.first, first, 0.0)
    _dense(first, rows, network.second, second, 0.0)
    _dense(second, rows, network.last, outputs, -np.inf)


@kernel
def _dense(inputs: Floats, rows: Ints, weights: Floats, out: Floats, least: float) -> None:
    multiply(inputs, rows, weights[:-1], out, rows)
    for row in rows:
        for column in range(0, out.shape[1], SIMD_WIDTH):
            biased = load(out, row, column) + load(weights, len(weights) - 1, column)
            store(out, row, column, maximum(biased, splat(least)))


@kernel
def value_hands(rows: Ints, outputs: Floats, base: Floats, weights: Floats, standings: Floats, added: Floats) -> None:
    """Fill those rows of added[leaves, columns] with each hand's value in pots, from the dense layers' outputs."""
    for place in rows:
        first = place * STANDINGS
        for column in range(0, added.shape[1], SIMD_WIDTH):
            store(added, place, column, splat(outputs[place, 2 * UNITS]))
        for unit in range(UNITS):
            slopes, shift, slope = _slopes(weights, unit), splat(outputs[place, unit]), outputs[place, UNITS + unit]
            for column in range(0, added.shape[1], SIMD_WIDTH):
                active = _activation(load(base, unit, column) + shift, slopes, standings, first, column)
                store(added, place, column, load(added, place, column) + splat(slope) * active)
