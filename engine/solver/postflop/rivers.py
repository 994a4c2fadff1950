"""Solves the rivers below a turn, with a strategy for each combo on each river.

A river is one card, which makes the solve exact, or several of a rank. Then a combo that holds some of those cards is
there as often as one of the rest comes.
"""

import numpy as np

from engine.jit.kernel import Floats, Ints, Record, kernel
from engine.jit.simd import padded, zeros
from engine.solver.postflop.combos import LiveRanges, unblocked_reach
from engine.solver.postflop.regret import backward_cfv, forward_reach
from engine.solver.postflop.river_leaves import Showdowns, showdowns_of
from engine.solver.postflop.showdown import Tiles, fill_showdown_values, rank, tiles_for
from engine.solver.postflop.threads import WorkerPool
from engine.solver.postflop.tree import StreetTrees

_RIVER_CHANCE = np.float32(1 / 44)
"""The chance of a river, given the board and both hands."""
_TINY = np.float32(1e-20)
_AVERAGING_STRIDE = 3
"""A river's strategy goes into its average only once in so many iterations, since memory is what limits the speed."""


def with_pots_paid_on_the_river(turn: StreetTrees, river: StreetTrees) -> tuple[StreetTrees, StreetTrees]:
    """Move the spread of each turn leaf that leads to a river down to that river's leaves. The game is the same.

    An exact river needs no help from all-in equity, and this way its folds have no spread.
    """
    above, below = turn.nodes.copy(), river.nodes.copy()
    below["spread"] += np.repeat(above["spread"][turn.onward], np.diff(river.starts), axis=0)
    above["spread"][turn.onward] = 0
    return turn._replace(nodes=above), river._replace(nodes=below)


class Rivers:
    """The `LeafEvaluator` of a turn solve, for trees that come from `with_pots_paid_on_the_river`."""

    def __init__(
        self,
        trees: StreetTrees,
        ranges: LiveRanges,
        strengths: tuple[Ints, Ints],
        rivers: list[Ints],
        workers: WorkerPool,
    ) -> None:
        """`rivers` are the groups of `next_cards`."""
        self._trees, self._ranges, self._workers, self._showdowns = trees, ranges, workers, showdowns_of(trees)
        self._ranked, self._counts = rank(ranges, (_by_river(strengths[0], rivers), _by_river(strengths[1], rivers)))
        self._shares = [_shares(rivers, ranges, strengths, player) for player in (0, 1)]
        widths = [padded(int(count)) for count in self._counts.max(axis=0)]
        self._tables = [zeros(len(self._counts), 2, *shape) for shape in zip(trees.rows, widths, strict=True)]
        # Reach and values share no rows, since the values of the folds must stay at zero.
        self._scratch = [
            ([zeros(2, len(trees.nodes), width) for width in widths], tiles_for(self._ranked))
            for _ in range(workers.size)
        ]

    def traverse(self, player: int, entering: Floats, masses: Floats, step: int) -> Floats:
        trees, tables = self._trees, (self._tables[player], self._tables[1 - player])

        def job(worker: int, first: int, last: int, out: Floats) -> None:
            rows, tiles = self._scratch[worker]
            cards = self._ranked, self._counts, self._shares[player], first, last
            scratch = rows[1 - player][0], rows[player][1], tiles
            _traverse(trees.nodes, trees.starts, self._showdowns, *cards, player, tables, entering, out, step, *scratch)

        return self._workers.total(job, len(self._counts), (len(entering), self._ranges[player].width))


def _by_river(strengths: Ints, rivers: list[Ints]) -> Ints:
    """From [cards, combos] to [rivers, combos]. A combo is dead only if it holds every one of the river's cards."""
    return np.array([strengths[cards].max(axis=0) for cards in rivers])


def _shares(rivers: list[Ints], ranges: LiveRanges, strengths: tuple[Ints, Ints], player: int) -> tuple[Floats, Floats]:
    """Return two arrays of [rivers, combos]: the river's chance with each of the player's combos, and the share of its
    cards that each of the opponent's leaves.

    The chance allows for the opponent's range, since two hands never hold the same one of the cards.
    """
    own, other = ranges[player], ranges[1 - player]
    ours, theirs = strengths[player] >= 0, (strengths[1 - player] >= 0).astype(np.float32)
    faced = unblocked_reach(own.combos, other.combos, theirs * other.weights[:, : len(other.combos)])
    faced = faced[:, : len(own.combos)] + _TINY
    dealt = np.array([(ours[cards] * faced[cards]).sum(axis=0) / faced[cards].mean(axis=0) for cards in rivers])
    return dealt * _RIVER_CHANCE, np.array([theirs[cards].mean(axis=0) for cards in rivers])


@kernel
def _traverse(
    nodes: Record,
    starts: Ints,
    showdowns: Showdowns,
    ranked: Record,
    counts: Ints,
    shares: tuple[Floats, Floats],
    first: int,
    last: int,
    player: int,
    tables: tuple[Floats, Floats],
    entering: Floats,
    out: Floats,
    step: int,
    reach: Floats,
    values: Floats,
    tiles: Tiles,
) -> None:
    """Add to out[rounds, own] our values on the rivers from `first` to `last`, against entering[rounds, other].

    `tables` is ours and then the opponent's. Each is [rivers, regrets and sums, rows, width], with the combos in order
    of strength on that river.
    """
    ours, theirs = tables
    for river in range(first, last):
        own = ranked[river, player, : counts[river, player]]
        other = ranked[river, 1 - player, : counts[river, 1 - player]]
        chances, left = shares[0][river], shares[1][river]
        for each in range(len(entering)):
            source, root = entering[each], reach[starts[each]]
            for at in range(len(other)):
                root[at] = left[other[at].place] * source[other[at].place]
        sums = theirs[river, 1] if step <= 1 or (river + step) % _AVERAGING_STRIDE == 0 else reach[:0]
        forward_reach(nodes, np.intp(0), len(nodes), 1 - player, theirs[river, 0], sums, reach, step)
        fill_showdown_values(showdowns, player, own, other, reach, values, tiles)
        backward_cfv(nodes, np.intp(0), len(nodes), player, ours[river, 0], ours[river, 1], values, step)
        for each in range(len(entering)):
            target, root = out[each], values[starts[each]]
            for at in range(len(own)):
                target[own[at].place] += chances[own[at].place] * root[at]
