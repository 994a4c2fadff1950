"""Values a river's showdowns exactly, in time linear in the number of combos, sixteen showdowns at once.

Combos are in order of strength. One sweep keeps the running weight of the weaker ones, in total and by card, so that
those which share a card with ours can be subtracted. Each element of a SIMD vector is one showdown, so every step of
the sweep is a whole-vector operation.
"""

from typing import NamedTuple

import numpy as np

from engine.jit.kernel import Floats, Index, Ints, Record, allocating_kernel, kernel
from engine.jit.simd import SIMD_WIDTH, load, load_1d, rows_to_tile, splat, store, tile_to_rows, zeros
from engine.rules.ranges import COMBOS
from engine.solver.postflop.combos import LiveRanges
from engine.solver.postflop.river_leaves import FOLD, PARENT, SHOWDOWN, Showdowns

_RANKED = np.dtype(
    [
        (name, np.uint16)
        for name in (
            "place",  # The combo's index in the player's live range.
            "low",
            "high",
            "peers_end",  # Where our own combos of this strength end.
            "weaker",  # How many of the opponent's combos are weaker.
            "no_stronger",  # How many of the opponent's combos are weaker or tie.
            "twin",  # The same combo's index among the opponent's or, if they lack it, the tile's row of zeros.
        )
    ]
)


class Tiles(NamedTuple):
    """Scratch space for `fill_showdown_values`. A tile has a row for each combo and a column for each showdown."""

    paid_rows: Floats
    """[16, width]: `paid`, before it is transposed."""
    paid: Floats
    """The opponent's reach times what it pays us whoever wins. Row `width` is zeros here and in the next."""
    contested: Floats
    """The opponent's reach at the showdown."""
    ours: Floats
    """Our values."""
    by_card: Floats
    """[52, 16]"""


def rank(ranges: LiveRanges, strengths: tuple[Ints, Ints]) -> tuple[Record, Ints]:
    """Sort each player's combos by strength on each river.

    Returns ranked[rivers, 2, width], from the weakest up, and counts[rivers, 2] of the combos possible on that river.
    """
    rivers, width = len(strengths[0]), max(live_range.width for live_range in ranges)
    ranked, counts = np.zeros((rivers, 2, width), _RANKED), np.zeros((rivers, 2), np.intp)
    orders = strengths[0].argsort(axis=1, kind="stable"), strengths[1].argsort(axis=1, kind="stable")
    _rank((ranges[0].combos, ranges[1].combos), strengths, orders, ranked, counts)
    return ranked, counts


def tiles_for(ranked: Record) -> Tiles:
    width = ranked.shape[-1]
    paid_rows, paid, contested, ours, by_card = zeros(5, max(width + 1, 52), SIMD_WIDTH)
    return Tiles(paid_rows[:width].reshape(SIMD_WIDTH, width), paid, contested, ours, by_card)


@allocating_kernel
def _rank(
    combos: tuple[Ints, Ints], strengths: tuple[Ints, Ints], orders: tuple[Ints, Ints], ranked: Record, counts: Ints
) -> None:
    width = ranked.shape[2]
    sorted_strengths, found = np.empty((2, width), np.int16), np.empty((2, len(COMBOS)), np.int16)
    for river in range(len(ranked)):
        for player in range(2):
            for combo in range(len(COMBOS)):
                found[player, combo] = width
            for place in orders[player][river]:
                if strengths[player][river, place] >= 0:
                    at, combo = counts[river, player], combos[player][place]
                    entry = ranked[river, player, at]
                    entry.place, entry.low, entry.high = place, COMBOS[combo, 0], COMBOS[combo, 1]
                    sorted_strengths[player, at], found[player, combo] = strengths[player][river, place], at
                    counts[river, player] += 1
        for player in range(2):
            own, other = sorted_strengths[player], sorted_strengths[1 - player]
            peers_end = weaker = no_stronger = 0
            for at in range(counts[river, player]):
                while peers_end < counts[river, player] and own[peers_end] <= own[at]:
                    peers_end += 1
                while weaker < counts[river, 1 - player] and other[weaker] < own[at]:
                    weaker += 1
                while no_stronger < counts[river, 1 - player] and other[no_stronger] <= own[at]:
                    no_stronger += 1
                entry = ranked[river, player, at]
                entry.peers_end, entry.weaker, entry.no_stronger = peers_end, weaker, no_stronger
                entry.twin = found[1 - player, combos[player][entry.place]]


@kernel
def fill_showdown_values(
    showdowns: Showdowns, player: int, own: Record, other: Record, reach: Floats, values: Floats, tiles: Tiles
) -> None:
    """Fill the showdowns' rows of values[nodes, own] from the other's reach[nodes, other]."""
    paid_rows, paid, contested, ours, by_card = tiles
    for first in range(0, showdowns.total, SIMD_WIDTH):
        block = first // SIMD_WIDTH
        sources, bases = showdowns.reach_rows[player, block], showdowns.bases[player, block]
        for lane in range(min(SIMD_WIDTH, showdowns.total - first)):
            shown, folded, parent = sources[SHOWDOWN, lane], sources[FOLD, lane], sources[PARENT, lane]
            at_showdown, at_fold = splat(bases[SHOWDOWN, lane]), splat(bases[FOLD, lane])
            at_parent = splat(bases[PARENT, lane])
            for column in range(0, len(other), SIMD_WIDTH):
                pays = at_showdown * load(reach, shown, column) + at_fold * load(reach, folded, column)
                store(paid_rows, lane, column, pays + at_parent * load(reach, parent, column))
        lanes, shown_rows, rows = showdowns.lanes[block], sources[SHOWDOWN], showdowns.rows[block]
        for column in range(0, len(other), SIMD_WIDTH):
            rows_to_tile(paid_rows, lanes, column, paid)
            rows_to_tile(reach, shown_rows, column, contested)
        _sweep(own, other, load_1d(showdowns.spreads[player, block], 0), paid, contested, ours, by_card)
        for column in range(0, len(own), SIMD_WIDTH):
            tile_to_rows(values, rows, column, ours)


@kernel
def _sweep(
    own: Record, other: Record, spread: Record, paid: Floats, contested: Floats, ours: Floats, by_card: Floats
) -> None:
    """Set `ours` to all that is `paid`, plus the spread on the weight that each combo beats and on half that it ties.

    The running sums hold half of each. A combo reads them twice: before the combos that it ties are added, and after.
    """
    total, half = splat(0), splat(0.5)
    for card in range(52):
        store(by_card, card, 0, total)
    total = _add(other, np.intp(0), len(other), paid, half, by_card, total)
    half_spread, start, added = half * spread, np.intp(0), np.intp(0)
    while start < len(own):
        entry = own[start]
        end, weaker, no_stronger = np.intp(entry.peers_end), np.intp(entry.weaker), np.intp(entry.no_stronger)
        total = _add(other, added, weaker, contested, half_spread, by_card, total)
        for at in range(start, end):
            entry = own[np.uint64(at)]
            store(ours, at, 0, total - load(by_card, entry.low, 0) - load(by_card, entry.high, 0))
        total = _add(other, weaker, no_stronger, contested, half_spread, by_card, total)
        for at in range(start, end):
            entry = own[np.uint64(at)]
            # The opponent's copy of our own combo was subtracted once for each card, so it is added back once.
            twin = load(paid, entry.twin, 0) + half_spread * load(contested, entry.twin, 0)
            after = total - load(by_card, entry.low, 0) - load(by_card, entry.high, 0)
            store(ours, at, 0, load(ours, at, 0) + twin + after)
        start, added = end, no_stronger


@kernel
def _add(
    other: Record, start: Index, end: Index, tile: Floats, scale: Record, by_card: Floats, total: Record
) -> Record:
    for at in range(start, end):
        entry, weight = other[np.uint64(at)], scale * load(tile, at, 0)
        low, high = entry.low, entry.high
        store(by_card, low, 0, load(by_card, low, 0) + weight)
        store(by_card, high, 0, load(by_card, high, 0) + weight)
        total += weight
    return total
