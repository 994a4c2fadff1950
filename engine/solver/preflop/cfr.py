"""Discounted counterfactual regret minimisation (CFR) for any number of seats, each with a range over the classes.

A node's row of an array belongs to the action that led to it. Ranges are scaled to sum to 1 and values are conditional
on reaching the node, so a rare line keeps its precision. The chance of reaching a node is kept separately, as a single
number.
"""

from typing import NamedTuple

import numpy as np

from engine.checkpoint import checkpoint
from engine.jit.kernel import Floats, Ints, Record, allocating_kernel, kernel
from engine.jit.simd import SIMD_WIDTH, add_up, load, maximum, splat, store, zeros
from engine.rules.ranges import N_HAND_CLASSES
from engine.rules.setup import MAX_SEATS
from engine.solver.preflop.answers import answers, before_a_raise
from engine.solver.preflop.book import cold_call_prior, smoothing
from engine.solver.preflop.equities import COMBOS_PER_CLASS
from engine.solver.preflop.leaves import (
    WIDTH,
    LeafModel,
    fill_equity,
    fill_shares,
    fill_unblocked,
    leaf_model,
    padded_rows,
    wins,
)
from engine.solver.preflop.tree import Tree

_LEAST_CHANCE = np.float32(1e-6)
_SMOOTH_EVERY = 12
_LEAST_REACH = 0.01  # A line that opponents have abandoned is still updated, or they could return and exploit it.
_TINY = np.float32(1e-25)
_FLOOR = 1e-12


class Equilibrium(NamedTuple):
    strategy: Floats
    """[actions, 169]: how often each class takes an action."""
    values: Floats
    """[actions, 169]: what each class wins by an action, in big blinds since the root, if it then plays its best."""
    answers: Floats
    """[actions, 3, 169]: how the opponents respond to each action. answers.py names the rows."""


class Outside(NamedTuple):
    """What it takes to price a play that the strategy leaves out. The root's actions are a fold and that play."""

    values: Floats
    """[169]: what each class wins, beyond folding, by playing the strategy instead. The root's fold stands for that."""
    prior: Floats
    """[169]: how much people favour the play with each class."""


def equilibrium(
    tree: Tree, likelihoods: Floats, iterations: int, actions: list[int], outside: Outside | None = None
) -> Equilibrium:
    """Solve the tree for the ranges likelihoods[seats, 169], and report on the nodes listed in `actions`."""
    nodes, count, table = tree.nodes, len(tree.nodes), wins()
    model = leaf_model(tree.claims)
    ranges, unblocked, equity = zeros(3, MAX_SEATS + count, WIDTH)
    ranges[:] = unblocked[:] = equity[:] = 1
    strategy, regrets, average, values, added, odds = zeros(6, count, WIDTH)
    held = np.ones((MAX_SEATS, 1)) * COMBOS_PER_CLASS
    held[: len(likelihoods)] *= likelihoods
    ranges[:MAX_SEATS] = padded_rows(held / held.sum(axis=1, keepdims=True) + _FLOOR)
    chances, reach = np.ones((2, MAX_SEATS + count))
    # A node's values are overwritten by the next at its depth, except those of the raises that answer our actions.
    slots, replies = nodes["depth"].copy(), [before_a_raise(nodes, action) for action in actions]
    raises = sorted({index for each in replies for index in each if nodes["raises"][index]})
    slots[raises] = slots.max() + 1 + np.arange(len(raises))
    below = zeros((int(slots.max()) + 1) * MAX_SEATS, WIDTH)

    def value(first_row: int, best: bool, slots: Ints) -> None:
        _forward_reach(nodes, first_row, strategy, added, table, ranges, unblocked, equity, chances, odds)
        spread = ranges, unblocked, equity, odds
        _backward_values(nodes, tree.pots, tree.claims, model, strategy, best, *spread, slots, below, values)

    def answered(action: int, found: list[int]) -> Floats:
        seat = nodes["mover"][action]
        raise_values = {n: below[slots[n] * MAX_SEATS + seat, :N_HAND_CLASSES] for n in found if nodes["raises"][n]}
        return answers(nodes, action, {n: odds[n, :N_HAND_CLASSES] for n in found}, raise_values)

    _match_regrets(nodes, regrets, strategy)
    depths, smoother = nodes["depth"].copy(), _Smoother(tree, outside)
    for step in range(1, iterations + 1):
        checkpoint()
        value(0 if step == 1 else MAX_SEATS, False, depths)
        if outside:
            values[1, :N_HAND_CLASSES] += outside.values
        _update_regrets(nodes, step, ranges, chances, values, reach, regrets, average, strategy)
        if step % _SMOOTH_EVERY == 1:
            smoother.update(step, ranges, values, average, added)
    _match_regrets(nodes, average, strategy)
    value(MAX_SEATS, True, slots)
    found = np.array(list(map(answered, actions, replies)))
    return Equilibrium(
        strategy[actions, :N_HAND_CLASSES].astype(float), values[actions, :N_HAND_CLASSES].astype(float), found
    )


class _Smoother:
    """Adds the hands that the smoothing rule gives to the range of each action that leads to more betting.

    So the answers to an action are solved against the very range that the player is later shown. The added hands change
    what an action means, and not how often it is taken, so nobody profits from expecting a mistake.
    """

    def __init__(self, tree: Tree, outside: Outside | None) -> None:
        nodes = self._nodes = tree.nodes
        self._rows = np.flatnonzero(nodes["plays_on"])
        self._prior = np.where(nodes["cold"][self._rows, None], cold_call_prior(), 1).astype(np.float32)
        book_raises = nodes["raises"][self._rows].astype(bool)
        if outside:
            left_out = nodes["parent"][self._rows] == 0
            self._prior[left_out], book_raises[left_out] = outside.prior, False
        self._rule = smoothing(book_raises[:, None])
        self._strategy, self._losses = zeros(2, len(nodes), WIDTH)

    def update(self, step: int, ranges: Floats, values: Floats, average: Floats, added: Floats) -> None:
        nodes, rows, classes = self._nodes, self._rows, slice(N_HAND_CLASSES)
        _match_regrets(nodes, average, self._strategy)
        _fill_losses(nodes, values, self._losses)
        solved = self._strategy[rows, classes], self._losses[rows, classes], ranges[nodes["source"][rows], classes]
        wanted = self._rule.added(*solved, nodes["at_stake"][rows, None], self._prior)
        # One iteration's values are rough, so each update moves only part of the way, and the later ones less.
        added[rows, classes] += (wanted - added[rows, classes]) * (3 / (step // _SMOOTH_EVERY + 3))


@allocating_kernel
def _fill_losses(nodes: Record, values: Floats, losses: Floats) -> None:
    """Fill losses[nodes, 176] with how far each action falls short of the best at its decision."""
    children = np.empty(len(nodes), np.intp)
    for index in range(len(nodes)):
        count = _list_children(nodes, index, children)
        for at in range(0, WIDTH if count else 0, SIMD_WIDTH):
            best = load(values, children[0], at)
            for action in range(1, count):
                best = maximum(best, load(values, children[action], at))
            for action in range(count):
                store(losses, children[action], at, best - load(values, children[action], at))


@allocating_kernel
def _forward_reach(
    nodes: Record,
    first_row: int,
    strategy: Floats,
    added: Floats,
    table: Floats,
    ranges: Floats,
    unblocked: Floats,
    equity: Floats,
    chances: Floats,
    odds: Floats,
) -> None:
    """Carry ranges[rows, 176] down the tree. added[nodes, 176] is what smoothing adds to the strategy.

    chances[rows] is filled with each action's chance, and odds[nodes, 176] with that chance as each class in another
    seat sees it. `unblocked` and `equity` are filled with each class's card removal and equity against a row's range.
    """
    by_rank, held = np.empty(SIMD_WIDTH, np.float32), np.empty(WIDTH, np.uint8)
    for row in range(first_row, len(ranges)):
        node = row - MAX_SEATS
        if node > 0:
            source = nodes[node].source
            chances[row] = _narrow(ranges, source, row, strategy, added, node, 0.0)
            fill_unblocked(ranges, row, by_rank, unblocked)
            for at in range(0, WIDTH, SIMD_WIDTH):
                store(odds, node, at, splat(chances[row]) * load(unblocked, row, at) / load(unblocked, source, at))
            if nodes[node].folds:
                continue
            _narrow(ranges, source, row, strategy, added, node, 1.0)
        if node:
            fill_unblocked(ranges, row, by_rank, unblocked)
            fill_equity(ranges, row, unblocked, table, held, equity)


@kernel
def _narrow(ranges: Floats, source: int, row: int, strategy: Floats, added: Floats, node: int, smooth: float) -> float:
    """Fill ranges[row] with the part of ranges[source] that takes the node's action, and return its share."""
    sums = splat(0)
    for at in range(0, WIDTH, SIMD_WIDTH):
        likelihood = load(strategy, node, at) + splat(smooth) * load(added, node, at) + splat(_LEAST_CHANCE)
        taken = load(ranges, source, at) * likelihood
        store(ranges, row, at, taken)
        sums += taken
    share = add_up(sums)
    for at in range(0, WIDTH, SIMD_WIDTH):
        store(ranges, row, at, load(ranges, row, at) * splat(1 / share) + splat(_FLOOR))
    ranges[row, N_HAND_CLASSES:] = 0
    return float(share)


@allocating_kernel
def _backward_values(
    nodes: Record,
    pots: Record,
    claims: Record,
    model: LeafModel,
    strategy: Floats,
    best: bool,
    ranges: Floats,
    unblocked: Floats,
    equity: Floats,
    odds: Floats,
    slots: Ints,
    below: Floats,
    values: Floats,
) -> None:
    """Carry values up the tree into values[nodes, 176]. With `best`, each seat takes its best action.

    `below` accumulates each seat's value at a node, in the row slots[node] × MAX_SEATS + seat.
    """
    shares = np.empty((MAX_SEATS + 4, WIDTH), np.float32)
    for index in range(len(nodes) - 1, 0, -1):
        node = nodes[index]
        here, mover = slots[index] * MAX_SEATS, node.mover
        if node.end == index + 1:
            for seat in range(MAX_SEATS):
                if node.watchers >> seat & 1:
                    for at in range(0, WIDTH, SIMD_WIDTH):
                        store(below, here + seat, at, splat(node.nets[seat]))
        for pot in range(node.first_pot, node.last_pot):
            total = fill_shares(pots[pot], claims, model, ranges, unblocked, equity, shares)
            for claim in range(pots[pot].first_claim, pots[pot].last_claim):
                seat, prize = claims[claim].seat, splat(pots[pot].chips / total * claims[claim].scale)
                for at in range(0, WIDTH, SIMD_WIDTH):
                    store(below, here + seat, at, load(below, here + seat, at) + prize * load(shares, seat, at))
        net, gone = splat(node.nets[mover]), not node.watchers >> mover & 1
        for at in range(0, WIDTH, SIMD_WIDTH):
            store(values, index, at, net if gone else load(below, here + mover, at))
        first, watchers = node.end == nodes[node.parent].end, nodes[node.parent].watchers
        for seat in range(MAX_SEATS):
            if not watchers >> seat & 1:
                continue
            above = slots[node.parent] * MAX_SEATS + seat
            for at in range(0, WIDTH, SIMD_WIDTH):
                so_far, value = splat(0) if first else load(below, above, at), load(values, index, at)
                if seat != mover:
                    value = so_far + load(odds, index, at) * load(below, here + seat, at)
                elif best:
                    value = value if first else maximum(so_far, value)
                else:
                    value = so_far + load(strategy, index, at) * value
                store(below, above, at, value)


@allocating_kernel
def _update_regrets(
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
    """Update `regrets`, `average` and `strategy`, each [nodes, 176].

    reach[rows] is filled with the chance that a seat's own actions lead to that row's range.
    """
    kept, counted, zero, everyone = splat(step**3 / (step**3 + 1)), (step / 100) ** 6, splat(0), np.ones(len(nodes))
    children = np.empty(len(nodes), np.intp)
    for index in range(len(nodes)):
        count = _list_children(nodes, index, children)
        if not count:
            continue
        source = nodes[index + 1].source
        others = splat(max(everyone[index] / reach[source], _LEAST_REACH))
        own = splat(counted * max(reach[source], 1e-6))
        mixing = splat(nodes[index + 1].mixing)  # An action looks this much worse when it is always taken.
        for child in children[:count]:
            reach[MAX_SEATS + child] = reach[source] * chances[MAX_SEATS + child]
            everyone[child] = everyone[index] * chances[MAX_SEATS + child]
        for at in range(0, WIDTH, SIMD_WIDTH):
            mean, arriving = zero, own * load(ranges, source, at)
            for action in range(count):
                child = children[action]
                mean += load(strategy, child, at) * (load(values, child, at) - mixing * load(strategy, child, at))
                store(average, child, at, load(average, child, at) + arriving * load(strategy, child, at))
            for action in range(count):
                child = children[action]
                gain = others * (load(values, child, at) - mixing * load(strategy, child, at) - mean)
                regret = maximum(load(regrets, child, at) * kept + gain, zero)
                store(regrets, child, at, regret)
                store(strategy, child, at, regret + gain)  # Predictive CFR: assume that this gain will recur.
        _share_out(children, count, strategy, strategy)


@allocating_kernel
def _match_regrets(nodes: Record, weights: Floats, strategy: Floats) -> None:
    """Fill strategy[nodes, 176] in proportion to the positive weights of each decision's actions."""
    children = np.empty(len(nodes), np.intp)
    for index in range(len(nodes)):
        _share_out(children, _list_children(nodes, index, children), weights, strategy)


@kernel
def _share_out(children: Ints, count: int, weights: Floats, strategy: Floats) -> None:
    for at in range(0, WIDTH, SIMD_WIDTH):
        total = splat(0)
        for action in range(count):
            total += maximum(load(weights, children[action], at), splat(_TINY))
        scale = splat(1) / total
        for action in range(count):
            store(strategy, children[action], at, maximum(load(weights, children[action], at), splat(_TINY)) * scale)


@kernel
def _list_children(nodes: Record, index: int, children: Ints) -> int:
    """Write the node's children to the start of `children`, and return how many there are."""
    child, count = index + 1, 0
    while child < nodes[index].end:
        children[count], child, count = child, nodes[child].end, count + 1
    return count
