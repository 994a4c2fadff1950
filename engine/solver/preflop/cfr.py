"""Discounted counterfactual regret minimisation (CFR) for any number of seats, each with a range over the classes.

A node's row of an array belongs to the action that led to it. Ranges are scaled to sum to 1 and values are conditional
on reaching the node, so a rare line keeps its precision. The chance of reaching a node is kept separately, as a single
number.
"""

from typing import NamedTuple

import numpy as np

from engine.checkpoint import checkpoint
from engine.jit.kernel import Floats, Ints, Record, allocating_kernel, kernel
from engine.jit.simd import SIMD_WIDTH, add_up, load, load_1d, maximum, splat, store, zeros
from engine.rules.ranges import N_HAND_CLASSES
from engine.rules.setup import MAX_SEATS
from engine.solver.preflop.answers import answers, before_a_raise
from engine.solver.preflop.book import cold_call_prior, smoothing
from engine.solver.preflop.equities import COMBOS_PER_CLASS
from engine.solver.preflop.leaves import (
    SHARE_ROWS,
    WIDTH,
    LeafModel,
    Ranges,
    fill_equities,
    fill_shares,
    fill_traits,
    fill_unblocked,
    leaf_model,
    wins,
)
from engine.solver.preflop.tree import Tree
from engine.solver.smoothing import fill_added

_LEAST_CHANCE = np.float32(1e-6)
_SMOOTH_EVERY = 12
_BATCH = 20_000  # Nodes times iterations between two checkpoints. Each checkpoint has to wait for the GIL.
_LEAST_REACH = 0.01  # A line that opponents have abandoned is still updated, or they could return and exploit it.
_TINY = np.float32(1e-25)
_FLOOR = 1e-12
_FLOORS = (_FLOOR * (np.arange(WIDTH) < N_HAND_CLASSES)).astype(np.float32)  # The padding stays empty.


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


class _Solve(NamedTuple):
    """All that the kernels work on. An array of floats is [nodes, 176] unless it says otherwise."""

    nodes: Record
    pots: Record
    claims: Record
    model: LeafModel
    wins: Floats
    """The table of equities, [169, 176]."""
    ranges: Ranges
    chances: Floats
    """[rows]: each action's chance."""
    reach: Floats
    """[rows]: the chance that a seat's own actions lead to that row's range."""
    odds: Floats
    """Each action's chance, as each class in another seat sees it."""
    strategy: Floats
    added: Floats
    """What smoothing adds to the strategy."""
    regrets: Floats
    average: Floats
    values: Floats
    below: Floats
    """Each seat's value at a node, in the row slot × MAX_SEATS + seat."""
    shares: Floats
    """Each seat's share of the pot at hand, as `fill_shares` leaves it."""


class _Smoother(NamedTuple):
    """Adds the hands that the smoothing rule gives to the range of each action that leads to more betting.

    So the answers to an action are solved against the very range that the player is later shown. The added hands change
    what an action means, and not how often it is taken, so nobody profits from expecting a mistake.
    """

    nodes: Ints
    """[actions]: the nodes of those actions. The next three are the rule's terms for each."""
    rare: Floats
    tolerated: Floats
    prior: Floats
    strategy: Floats
    """Scratch space of [nodes, 176], as is `losses`."""
    losses: Floats


def equilibrium(
    tree: Tree, likelihoods: Floats, iterations: int, actions: list[int], outside: Outside | None = None
) -> Equilibrium:
    """Solve the tree for the ranges likelihoods[seats, 169], and report on the nodes listed in `actions`."""
    nodes, depths = tree.nodes, tree.nodes["depth"].copy()
    # A node's values are overwritten by the next at its depth, except those of the raises that answer our actions.
    slots, replies = depths.copy(), [before_a_raise(nodes, action) for action in actions]
    raises = sorted({index for each in replies for index in each if nodes["raises"][index]})
    slots[raises] = slots.max() + 1 + np.arange(len(raises))
    solve, smoother = _start(tree, likelihoods, int(slots.max()) + 1), _smoother(tree, outside)
    instead = np.asarray(outside.values if outside else np.zeros(N_HAND_CLASSES), float)
    batch = max(1, _BATCH // len(nodes))
    for done in range(0, iterations, batch):
        checkpoint()
        _iterate(solve, smoother, depths, instead, done, min(done + batch, iterations))
    _value_the_average(solve, slots)

    def answered(action: int, found: list[int]) -> Floats:
        seat, below = nodes["mover"][action], solve.below
        raise_values = {n: below[slots[n] * MAX_SEATS + seat, :N_HAND_CLASSES] for n in found if nodes["raises"][n]}
        return answers(nodes, action, {n: solve.odds[n, :N_HAND_CLASSES] for n in found}, raise_values)

    strategy, values = (each[actions, :N_HAND_CLASSES].astype(float) for each in (solve.strategy, solve.values))
    return Equilibrium(strategy, values, np.array(list(map(answered, actions, replies))))


def _start(tree: Tree, likelihoods: Floats, slots: int) -> _Solve:
    count = len(tree.nodes)
    held = np.ones((MAX_SEATS, 1)) * COMBOS_PER_CLASS
    held[: len(likelihoods)] *= likelihoods
    ranges = Ranges.starting_with(held / held.sum(axis=1, keepdims=True) + _FLOOR, MAX_SEATS + count)
    chances, reach = np.ones((2, MAX_SEATS + count))
    odds, strategy, added, regrets, average, values = zeros(6, count, WIDTH)
    _match_regrets(tree.nodes, regrets, strategy)
    return _Solve(
        nodes=tree.nodes,
        pots=tree.pots,
        claims=tree.claims,
        model=leaf_model(tree.claims),
        wins=wins(),
        ranges=ranges,
        chances=chances,
        reach=reach,
        odds=odds,
        strategy=strategy,
        added=added,
        regrets=regrets,
        average=average,
        values=values,
        below=zeros(slots * MAX_SEATS, WIDTH),
        shares=zeros(SHARE_ROWS, WIDTH),
    )


def _smoother(tree: Tree, outside: Outside | None) -> _Smoother:
    smoothed = np.flatnonzero(tree.nodes["plays_on"])
    nodes = tree.nodes[smoothed]
    prior = np.where(nodes["cold"][:, None], cold_call_prior(), 1).astype(np.float32)
    book_raises = nodes["raises"].astype(bool)
    if outside:
        left_out = nodes["parent"] == 0
        prior[left_out], book_raises[left_out] = outside.prior, False
    rule, (strategy, losses) = smoothing(book_raises), zeros(2, len(tree.nodes), WIDTH)
    return _Smoother(smoothed, np.asarray(rule.rare), rule.tolerance * nodes["at_stake"], prior, strategy, losses)


@kernel
def _iterate(solve: _Solve, smoother: _Smoother, depths: Ints, instead: Floats, done: int, last: int) -> None:
    """Run the iterations after the first `done`, up to `last`. instead[169] is added to the root's first action."""
    for step in range(done + 1, last + 1):
        _forward_reach(solve, step == 1)
        _backward_values(solve, np.bool_(False), depths)
        for hand in range(N_HAND_CLASSES):
            solve.values[1, hand] += instead[hand]
        _update_regrets(solve, step)
        if step % _SMOOTH_EVERY == 1:
            _smooth(solve, smoother, step)


@kernel
def _value_the_average(solve: _Solve, slots: Ints) -> None:
    """Fill in the average strategy, and each action's value if its seat then plays its best against that."""
    _match_regrets(solve.nodes, solve.average, solve.strategy)
    _forward_reach(solve, np.bool_(False))
    _backward_values(solve, np.bool_(True), slots)


@allocating_kernel
def _smooth(solve: _Solve, smoother: _Smoother, step: int) -> None:
    nodes, added, wanted = solve.nodes, solve.added, np.empty(N_HAND_CLASSES, np.float32)
    _match_regrets(nodes, solve.average, smoother.strategy)
    _fill_losses(nodes, solve.values, smoother.losses)
    # One iteration's values are rough, so each update moves only part of the way, and the later ones less.
    part = np.float32(3 / (step // _SMOOTH_EVERY + 3))
    for place, node in enumerate(smoother.nodes):
        strategy, losses, own = smoother.strategy[node], smoother.losses[node], solve.ranges.weights[nodes[node].source]
        rare, tolerated = smoother.rare[place], smoother.tolerated[place]
        fill_added(rare, tolerated, strategy, losses, own, smoother.prior[place], wanted)
        for hand in range(N_HAND_CLASSES):
            added[node, hand] += (wanted[hand] - added[node, hand]) * part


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
def _forward_reach(solve: _Solve, with_the_root: bool | np.bool_) -> None:
    """Carry the ranges down the tree, with all that the leaves need of them, and fill in `chances` and `odds`."""
    nodes, ranges, unblocked, chances = solve.nodes, solve.ranges.weights, solve.ranges.unblocked, solve.chances
    odds, strategy, added, by_rank = solve.odds, solve.strategy, solve.added, np.zeros(SIMD_WIDTH, np.float32)
    rows, count = np.empty(len(ranges), np.intp), 0
    for row in range(0 if with_the_root else MAX_SEATS, len(ranges)):
        node = row - MAX_SEATS
        if node > 0:
            source = nodes[node].source
            chances[row] = _narrow(ranges, source, row, strategy, added, node, 0.0)
            fill_unblocked(ranges, row, by_rank, unblocked)
            for at in range(0, WIDTH, SIMD_WIDTH):
                store(odds, node, at, splat(chances[row]) * load(unblocked, row, at) / load(unblocked, source, at))
            if nodes[node].folds:
                continue
        if node > 0 and nodes[node].plays_on:
            _narrow(ranges, nodes[node].source, row, strategy, added, node, 1.0)
        if node < 0 or nodes[node].plays_on:
            fill_unblocked(ranges, row, by_rank, unblocked)
        if node:
            rows[count], count = row, count + 1
    fill_equities(ranges, rows[:count], unblocked, solve.wins, solve.ranges.equity)
    fill_traits(solve.ranges, rows[:count], solve.model.classes)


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
        store(ranges, row, at, load(ranges, row, at) * splat(1 / share) + load_1d(_FLOORS, at))
    return float(share)


@kernel
def _backward_values(solve: _Solve, best: bool | np.bool_, slots: Ints) -> None:
    """Carry values up the tree, by way of each node's slot in `below`. With `best`, each seat takes its best action."""
    nodes, pots, claims, model, strategy = solve.nodes, solve.pots, solve.claims, solve.model, solve.strategy
    ranges, odds, below, values, shares = solve.ranges, solve.odds, solve.below, solve.values, solve.shares
    for index in range(len(nodes) - 1, 0, -1):
        node = nodes[index]
        here, mover = slots[index] * MAX_SEATS, node.mover
        if node.end == index + 1:
            for seat in range(MAX_SEATS):
                if node.watchers >> seat & 1:
                    for at in range(0, WIDTH, SIMD_WIDTH):
                        store(below, here + seat, at, splat(node.nets[seat]))
        for pot in range(node.first_pot, node.last_pot):
            total = fill_shares(pots[pot], claims, model, ranges, shares)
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
def _update_regrets(solve: _Solve, step: int) -> None:
    """Update `reach`, `regrets`, `average` and `strategy`."""
    nodes, ranges, chances, values, reach = solve.nodes, solve.ranges.weights, solve.chances, solve.values, solve.reach
    regrets, average, strategy = solve.regrets, solve.average, solve.strategy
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
