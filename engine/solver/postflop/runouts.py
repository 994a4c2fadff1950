"""Solves the turn and river below a flop on buckets, one turn at a time so that its tables stay in cache."""

import numpy as np

from engine.jit.kernel import Floats, Ints, Record, allocating_kernel, kernel
from engine.jit.simd import SIMD_WIDTH, add_up, load, padded, rough_zeros, splat, store, zeros
from engine.solver.postflop.buckets import BUCKETS, BucketModel
from engine.solver.postflop.combos import LiveRanges, multiply
from engine.solver.postflop.regret import backward_cfv, forward_reach, iteration_weight
from engine.solver.postflop.threads import WorkerPool
from engine.solver.postflop.tree import StreetTrees

# Each player's own cards rule out 2 of the 49 turns, and this makes the chances add up to 1 again.
_TURN_CHANCE = np.float32(49 / 47**2)
_TINY = np.float32(1e-30)
_FIRST_STEPS = 4  # In this many first iterations every river is traversed, whatever the stride.


class BucketedRunouts:
    """The `LeafEvaluator` of a flop solve. It keeps no average strategy, and averages the iterations' values instead.

    The rivers are four fifths of the work, and their values drift slowly. So each turn traverses its rivers only
    once in `stride` iterations. In between, it reuses their last values for each unit of reach.
    """

    def __init__(
        self,
        streets: list[StreetTrees],
        ranges: LiveRanges,
        model: BucketModel,
        workers: WorkerPool,
        stride: int,
    ) -> None:
        self._turn, self._river, self._workers = streets[0], streets[-1], workers
        self._model, self._stride = model, stride
        turn, river, (_, turns, _, cells) = self._turn, self._river, model.down.shape
        self._regrets = [
            (rough_zeros(turns, turn.rows[player], BUCKETS), rough_zeros(turns, river.rows[player], cells))
            for player in (0, 1)
        ]
        lines, largest = len(turn.onward), int(np.diff(river.starts).max())
        self._river_values_per_reach = zeros(2, turns, lines, BUCKETS)
        shapes: tuple[tuple[int, int], ...] = (
            *[(len(turn.nodes), BUCKETS)] * 2,
            (lines, cells),
            *[(largest, cells)] * 2,
        )
        shapes += ((BUCKETS + 1, padded(len(turn.starts) - 1)),)
        self._scratch = [tuple(zeros(*shape) for shape in shapes) for _ in range(workers.size)]
        rounds = len(turn.starts) - 1
        self._won, self._faced = [zeros(rounds, each.width) for each in ranges], np.zeros((2, rounds), np.float32)
        self._by_combo = [zeros(each.width, padded(rounds)) for each in ranges]
        """Each player's entering reach. This way round, one vector holds a combo in every round."""

    def traverse(self, player: int, entering: Floats, masses: Floats, step: int) -> Floats:
        # The buckets know nothing of card removal, so their values are scaled to the weight that a combo really faces.
        if step <= 0:
            return np.asarray(masses * self._won[player] / (self._faced[player, :, None] + _TINY), np.float32)
        model, regrets = self._model, (*self._regrets[player], *self._regrets[1 - player])
        buckets = model.starts, model.buckets[player], model.buckets[1 - player]
        matrices, per_reach = (
            (model.down[1 - player], model.up[player], model.equity[player]),
            self._river_values_per_reach[player],
        )
        by_combo = self._by_combo[1 - player]
        by_combo[:, : len(entering)] = entering.T

        def job(worker: int, first: int, last: int, out: Floats) -> None:
            cards, scratch = (buckets, matrices, first, last, self._stride), self._scratch[worker]
            _traverse(self._turn, self._river, *cards, player, regrets, per_reach, by_combo, out, step, scratch)

        totals = self._workers.total(job, len(per_reach), self._by_combo[player].shape)
        return _gained(totals, entering, masses, step, self._won[player], self._faced[player])


@allocating_kernel
def _gained(totals: Floats, entering: Floats, masses: Floats, step: int, won: Floats, faced: Floats) -> Floats:
    """Turn totals[own, rounds] over the turn cards into values[rounds, own], and add them to the averages' two sums."""
    values, weight = np.empty(won.shape, np.float32), np.float32(iteration_weight(step))
    for each in range(len(entering)):
        whole = entering[each].sum()
        faced[each] += weight * whole
        for combo in range(won.shape[1]):
            value = _TURN_CHANCE * totals[combo, each]
            won[each, combo] += weight * value
            values[each, combo] = value * (masses[each, combo] / (whole + _TINY))
    return values


@allocating_kernel
def _traverse(
    turn: StreetTrees,
    river: StreetTrees,
    buckets: tuple[Ints, Ints, Ints],
    matrices: tuple[Floats, Floats, Floats],
    first: int,
    last: int,
    stride: int,
    player: int,
    regrets: tuple[Floats, ...],
    per_reach: Floats,
    entering: Floats,
    out: Floats,
    step: int,
    scratch: tuple[Floats, ...],
) -> None:
    """Add to out[own, rounds] our values on the turns from `first` to `last`, against entering[other, rounds].

    In `buckets` and `regrets`, ours come before the opponent's.
    """
    our_turns, our_rivers, their_turns, their_rivers = regrets
    reach, values, cells, river_reach, river_values, spare = scratch
    (starts, our_buckets, their_buckets), (down, up, equity) = buckets, matrices
    nodes, no_sums, top = turn.nodes, our_turns[0, :0], np.intp(0)
    rows = turn.onward_reach[1 - player]
    for card in range(first, last):
        _pool(entering, their_buckets[starts[card] : starts[card + 1]], turn.starts, reach, spare)
        forward_reach(nodes, top, len(nodes), 1 - player, their_turns[card], no_sums, reach, step)
        multiply(reach, turn.leaf_reach[1 - player], equity[card], values, turn.leaves)
        _pay(nodes, turn.leaves, player, reach, values)
        masses = _masses(reach, rows)
        lines = np.flatnonzero(masses > _TINY)
        if step <= _FIRST_STEPS or (card + step) % stride == 0:
            ours, theirs = our_rivers[card], their_rivers[card]
            multiply(reach, rows[lines], down[card], cells, lines)
            _play_rivers(river, lines, player, ours, theirs, cells, step, river_reach, river_values)
            multiply(cells, lines, up[card], per_reach[card], lines)
            _divide(per_reach[card], lines, masses)
        _add_rivers(per_reach[card], lines, masses, turn.onward, values)
        backward_cfv(nodes, top, len(nodes), player, our_turns[card], no_sums, values, step)
        _share_out(values, our_buckets[starts[card] : starts[card + 1]], turn.starts, out, spare)


@allocating_kernel
def _masses(reach: Floats, rows: Ints) -> Floats:
    masses = np.empty(len(rows), np.float32)
    for place in range(len(rows)):
        mass = splat(0)
        for column in range(0, BUCKETS, SIMD_WIDTH):
            mass += load(reach, rows[place], column)
        masses[place] = add_up(mass)
    return masses


@kernel
def _divide(per_reach: Floats, lines: Ints, masses: Floats) -> None:
    for line in lines:
        scale = splat(1 / masses[line])
        for column in range(0, BUCKETS, SIMD_WIDTH):
            store(per_reach, line, column, scale * load(per_reach, line, column))


@kernel
def _add_rivers(per_reach: Floats, lines: Ints, masses: Floats, leaves: Ints, values: Floats) -> None:
    for line in lines:
        leaf, mass = leaves[line], splat(masses[line])
        for column in range(0, BUCKETS, SIMD_WIDTH):
            store(values, leaf, column, load(values, leaf, column) + mass * load(per_reach, line, column))


@kernel
def _pool(entering: Floats, buckets: Ints, starts: Ints, reach: Floats, spare: Floats) -> None:
    """Sum entering[combos, rounds] into the roots' rows of reach[nodes, buckets], as a mean over the turn's cards."""
    spare[:] = 0
    for column in range(0, spare.shape[1], SIMD_WIDTH):
        for card in range(len(buckets)):
            for combo, bucket in enumerate(buckets[card]):
                store(spare, bucket, column, load(spare, bucket, column) + load(entering, combo, column))
    share = np.float32(1 / len(buckets))
    for each in range(len(starts) - 1):
        root = reach[starts[each]]
        for bucket in range(BUCKETS):
            root[bucket] = share * spare[bucket, each]


@kernel
def _share_out(values: Floats, buckets: Ints, starts: Ints, out: Floats, spare: Floats) -> None:
    """Add to out[combos, rounds] the value of each combo's bucket at the roots, once for each of the turn's cards."""
    spare[BUCKETS] = 0
    for each in range(len(starts) - 1):
        root = values[starts[each]]
        for bucket in range(BUCKETS):
            spare[bucket, each] = root[bucket]
    for column in range(0, spare.shape[1], SIMD_WIDTH):
        for card in range(len(buckets)):
            for combo, bucket in enumerate(buckets[card]):
                store(out, combo, column, load(out, combo, column) + load(spare, bucket, column))


@kernel
def _pay(nodes: Record, leaves: Ints, player: int, reach: Floats, values: Floats) -> None:
    """Turn the equities in the leaves' rows of values[nodes, buckets] into payoffs."""
    for leaf in leaves:
        node, mass = nodes[leaf], splat(0)
        for column in range(0, BUCKETS, SIMD_WIDTH):
            mass += load(reach, node.reach[1 - player], column)
        base, spread = splat(node.base[player] * add_up(mass)), splat(node.spread[player])
        for column in range(0, BUCKETS, SIMD_WIDTH):
            store(values, leaf, column, base + spread * load(values, leaf, column))


@kernel
def _play_rivers(
    river: StreetTrees,
    lines: Ints,
    player: int,
    ours: Floats,
    theirs: Floats,
    cells: Floats,
    step: int,
    reach: Floats,
    values: Floats,
) -> None:
    """Traverse the river rounds in `lines`. Their rows of cells[rounds, cells] come in as the opponent's reach, and
    leave as our values.
    """
    nodes, no_sums, width = river.nodes, ours[:0], cells.shape[1]
    for each in lines:
        first, last = river.starts[each], river.starts[each + 1]
        for column in range(0, width, SIMD_WIDTH):
            store(reach, 0, column, load(cells, each, column))
        forward_reach(nodes, first, last, 1 - player, theirs, no_sums, reach, step)
        for index in range(first, last):
            node = nodes[index]
            if node.actions:
                continue
            source, total = node.reach[1 - player] - first, splat(0)
            for column in range(0, width, SIMD_WIDTH):
                total += load(reach, source, column)
            value, half = splat(node.base[player]) * total, splat(node.spread[player] / 2)
            for column in range(0, width, SIMD_WIDTH):
                tied = half * load(reach, source, column)
                store(values, index - first, column, value + tied)
                value += tied + tied
        backward_cfv(nodes, first, last, player, ours, no_sums, values, step)
        for column in range(0, width, SIMD_WIDTH):
            store(cells, each, column, load(values, 0, column))
