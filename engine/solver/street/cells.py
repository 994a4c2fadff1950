"""The cards of a solve of the later streets. A river hand is only its tier of strength, and card removal is left out.

A cell is one tier on one kind of river. Each turn card's rivers are clustered into sixteen kinds.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from engine.jit.kernel import Floats, Ints, kernel
from engine.jit.simd import SIMD_WIDTH, zeros
from engine.rules.cards import Cards
from engine.solver.postflop.board import ranks, runouts
from engine.solver.postflop.clustering import river_kinds, river_values
from engine.solver.street.hands import TIER_EDGES, Hands, percentiles_by_rank, pooled

_FINE_EDGES = np.interp(np.arange(1, 32) / 2, np.arange(17), np.hstack([0, TIER_EDGES, 1])).astype(np.float32)


class Cells(NamedTuple):
    """A cell's index is (block × tiers + tier) × 16 + lane, where the kind of river is block × 16 + lane."""

    down: Floats
    """[players, turns, columns, cells]: the share of a column that lands in the cell. It carries reach to the river."""
    up: Floats
    """[players, turns, cells, columns]: the same times the chance of that kind of river. It carries values back."""
    tiers: int


def cells_of(
    board: Cards, weights: Floats, hands: list[Hands], turns: Sequence[int] = (), *, fine: bool = False
) -> Cells:
    """`turns` are the turn cards to deal below a flop. By default it is every one.

    Below a turn the cells can be `fine`: each river is then a kind of its own, and there are twice the tiers.
    """
    together, table, cards = pooled(weights), ranks(board), runouts(board)
    by_rank, held = percentiles_by_rank(table, together), np.flatnonzero(together)
    rivers, fine = [np.ones(len(cards), bool)], fine and len(board) == 4
    if len(board) == 3:
        rivers = [(cards == turn).any(axis=1) for turn in turns or np.unique(cards).tolist()]
    edges, kinds_in_all = (_FINE_EDGES, len(cards)) if fine else (TIER_EDGES, SIMD_WIDTH)
    tiers = len(edges) + 1
    width = max(each.width for each in hands)
    down, up = (
        zeros(len(hands), len(rivers), *shape)
        for shape in ((width, tiers * kinds_in_all), (tiers * kinds_in_all, width))
    )
    for turn, picked in enumerate(rivers):
        percentiles = np.take_along_axis(by_rank[picked], table[picked], axis=1)
        kinds: Ints = np.arange(len(percentiles))
        if not fine:
            kinds = river_kinds(river_values(percentiles.take(held, 1)), together[held], np.ones(len(kinds)))
        sizes = np.bincount(kinds).astype(np.float32)
        chances = np.repeat(sizes.reshape(-1, 1, SIMD_WIDTH) / sizes.sum(), tiers, axis=1).ravel()
        for player, each in enumerate(hands):
            _count(percentiles, edges, kinds, sizes, each.combos, each.columns, each.shares, down[player, turn])
            up[player, turn] = (down[player, turn] * chances).T
    return Cells(down, up, tiers)


@kernel
def _count(
    percentiles: Floats,
    edges: Floats,
    kinds: Ints,
    sizes: Floats,
    combos: Ints,
    columns: Ints,
    shares: Floats,
    down: Floats,
) -> None:
    for river in range(len(percentiles)):
        block, lane = kinds[river] // SIMD_WIDTH, kinds[river] % SIMD_WIDTH
        for place in range(len(combos)):
            percentile = percentiles[river, combos[place]]
            if percentile >= 0:
                tier = 0
                for edge in edges:
                    tier += percentile > edge
                cell = (block * (len(edges) + 1) + tier) * SIMD_WIDTH + lane
                down[columns[place], cell] += shares[place] / sizes[kinds[river]]
