"""Discounted counterfactual regret minimisation for any number of seats, each with a range over the classes.

A node's row of an array belongs to the action that led to it. Ranges are scaled to sum to 1 and values are
conditional on reaching the node, so a rare line keeps its precision; how rare it is, is one number a node.
"""

from typing import NamedTuple

import numpy as np

from railbird.engine.kernel import Floats, Record, kernel
from railbird.engine.preflop.equities import SIZES
from railbird.engine.preflop.leaves import LANES, ONE, fill_equity, fill_shares, fill_unblocked, padded, wins
from railbird.engine.preflop.realisation import multiples
from railbird.engine.preflop.tree import Tree
from railbird.engine.setup import MAX_SEATS

_TREMBLE = np.float32(1e-6)
_LEAST_REACH = 0.01  # A line that the others have left still learns, or they could come back and exploit it.
_TINY = np.float32(1e-25)
_FLOOR = padded(np.full((1, len(SIZES)), 1e-12))[0]


class Equilibrium(NamedTuple):
    strategy: Floats
    """[nodes, 169]: how often each class takes the action that leads to a node."""
    values: Floats
    """[nodes, 169]: what that action wins, in big blinds since the root, if its seat then plays on at its best."""
    folds: Floats
    """[nodes]: the chance that everyone then folds."""


def equilibrium(tree: Tree, likelihoods: Floats, iterations: int) -> Equilibrium:
    """Solve from likelihoods[seats, 169]."""
    nodes, count, table = tree.nodes, len(tree.nodes), wins()
    shapes, slopes = multiples(tree.claims["depth"], tree.claims["position"])
    model = padded(shapes), np.ascontiguousarray(slopes, np.float32)
    ranges, unblocked, equity = np.ones((3, MAX_SEATS + count, LANES), np.float32)
    strategy, regrets, average, values = np.zeros((4, count, LANES), np.float32)
    held = np.ones((MAX_SEATS, 1)) * SIZES
    held[: len(likelihoods)] *= likelihoods
    ranges[:MAX_SEATS] = padded(held / held.sum(axis=1, keepdims=True)) + _FLOOR
    chances, reach = np.ones((2, MAX_SEATS + count))
    below = np.zeros((nodes["depth"].max() + 1, MAX_SEATS, LANES), np.float32)

    def value(first_row: int, best: bool) -> None:
        _spread(nodes, first_row, strategy, table, ranges, unblocked, equity, chances)
        _gather(
            nodes, tree.pots, tree.claims, *model, strategy, best, ranges, unblocked, equity, chances, below, values
        )

    _match(nodes, regrets, strategy)
    for step in range(1, iterations + 1):
        value(0 if step == 1 else MAX_SEATS, best=False)
        _learn(nodes, step, ranges, chances, values, reach, regrets, average, strategy)
    _match(nodes, average, strategy)
    value(MAX_SEATS, best=True)
    return Equilibrium(strategy[:, : len(SIZES)], values[:, : len(SIZES)], _folds(nodes, chances[MAX_SEATS:]))


@kernel
def _folds(nodes: Record, chances: Floats) -> Floats:
    folds = np.zeros(len(nodes))
    for index in range(len(nodes) - 1, 0, -1):
        if nodes[index].end == index + 1:
            folds[index] = nodes[index].first_pot == nodes[index].last_pot
        elif nodes[index + 1].folds:
            folds[index] = chances[index + 1] * folds[index + 1]
    return folds


@kernel
def _spread(
    nodes: Record,
    first_row: int,
    strategy: Floats,
    table: Floats,
    ranges: Floats,
    unblocked: Floats,
    equity: Floats,
    chances: Floats,
) -> None:
    """Carry ranges[rows, 176] down the tree, with chances[rows] of each action and what a range means to others."""
    by_rank, held = np.empty(13, np.float32), np.empty(LANES, np.uint8)
    for row in range(first_row, len(ranges)):
        node = row - MAX_SEATS
        if node > 0:
            source, total = nodes[node].source, np.float32(0)
            for hand in range(LANES):
                ranges[row, hand] = ranges[source, hand] * (strategy[node, hand] + _TREMBLE)
                total += ranges[row, hand]
            chances[row], scale = total, ONE / total
            for hand in range(LANES):
                ranges[row, hand] = ranges[row, hand] * scale + _FLOOR[hand]
        if node:
            fill_unblocked(ranges, row, by_rank, unblocked)
            if node < 0 or not nodes[node].folds:
                fill_equity(ranges, row, unblocked, table, held, equity)


@kernel
def _gather(
    nodes: Record,
    pots: Record,
    claims: Record,
    shapes: Floats,
    slopes: Floats,
    strategy: Floats,
    best: bool,
    ranges: Floats,
    unblocked: Floats,
    equity: Floats,
    chances: Floats,
    below: Floats,
    values: Floats,
) -> None:
    """Carry values up the tree into values[nodes, 176]. below[depth, seat, 176] sums those of unfinished nodes."""
    shares = np.empty((MAX_SEATS + 3, LANES), np.float32)
    for index in range(len(nodes) - 1, 0, -1):
        node, row = nodes[index], MAX_SEATS + index
        depth, mover, source = node.depth, node.mover, node.source
        if node.end == index + 1:
            for seat in range(MAX_SEATS):
                if node.watchers >> seat & 1:
                    net = node.nets[seat]
                    for hand in range(LANES):
                        below[depth, seat, hand] = net
        for pot in range(node.first_pot, node.last_pot):
            total = fill_shares(pots[pot], claims, shapes, slopes, ranges, unblocked, equity, shares)
            size = np.float32(pots[pot].chips / total)
            for claim in range(pots[pot].first_claim, pots[pot].last_claim):
                seat, prize = claims[claim].seat, size * claims[claim].scale
                for hand in range(LANES):
                    below[depth, seat, hand] += prize * shares[seat, hand]
        net, gone = node.nets[mover], not node.watchers >> mover & 1
        for hand in range(LANES):
            values[index, hand] = net if gone else below[depth, mover, hand]
        first, chance = node.end == nodes[node.parent].end, np.float32(chances[row])
        for seat in range(MAX_SEATS):
            if not nodes[node.parent].watchers >> seat & 1:
                continue
            if first:
                for hand in range(LANES):
                    below[depth - 1, seat, hand] = -np.inf if best and seat == mover else 0
            if seat != mover:
                for hand in range(LANES):
                    likely = chance * unblocked[row, hand] / unblocked[source, hand]
                    below[depth - 1, seat, hand] += likely * below[depth, seat, hand]
            elif best:
                for hand in range(LANES):
                    below[depth - 1, seat, hand] = max(below[depth - 1, seat, hand], values[index, hand])
            else:
                for hand in range(LANES):
                    below[depth - 1, seat, hand] += strategy[index, hand] * values[index, hand]


@kernel
def _learn(
    nodes: Record,
    step: int,
    ranges: Floats,
    chances: Floats,
    values: Floats,
    reach: Floats,
    regrets: Floats,
    average: Floats,
    strategy: Floats,
) -> None:
    """Update regrets, average and strategy, each [nodes, 176]. reach[rows] gets a seat's own chance of each range."""
    kept, counted = np.float32(step**3 / (step**3 + 1)), (step / 100) ** 6
    mean, everyone = np.empty(LANES, np.float32), np.ones(len(nodes))
    for index in range(len(nodes)):
        end = nodes[index].end
        if end == index + 1:
            continue
        source = nodes[index + 1].source
        others = np.float32(max(everyone[index] / reach[source], _LEAST_REACH))
        own = np.float32(counted * max(reach[source], 1e-6))
        mean[:] = 0
        child = index + 1
        while child < end:
            reach[MAX_SEATS + child] = reach[source] * chances[MAX_SEATS + child]
            everyone[child] = everyone[index] * chances[MAX_SEATS + child]
            for hand in range(LANES):
                mean[hand] += strategy[child, hand] * values[child, hand]
                average[child, hand] += own * ranges[source, hand] * strategy[child, hand]
            child = nodes[child].end
        child = index + 1
        while child < end:
            for hand in range(LANES):
                gain = others * (values[child, hand] - mean[hand])
                regret = max(regrets[child, hand] * kept + gain, np.float32(0))
                regrets[child, hand], strategy[child, hand] = regret, regret + gain  # As if the gain will recur.
            child = nodes[child].end
    _match(nodes, strategy, strategy)


@kernel
def _match(nodes: Record, weights: Floats, strategy: Floats) -> None:
    """Fill strategy[nodes, 176] in proportion to the positive weights of each decision's actions."""
    total, scaled = np.empty(LANES, np.float32), np.empty(LANES, np.float32)
    for index in range(len(nodes)):
        child, end = index + 1, nodes[index].end
        if child < end:
            total[:] = 0
        while child < end:
            for hand in range(LANES):
                total[hand] += max(weights[child, hand], _TINY)
            child = nodes[child].end
        child = index + 1
        while child < end:
            for hand in range(LANES):
                scaled[hand] = max(weights[child, hand], _TINY) / total[hand]
            for hand in range(LANES):
                strategy[child, hand] = scaled[hand]
            child = nodes[child].end
