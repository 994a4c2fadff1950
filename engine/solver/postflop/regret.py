"""The two passes of discounted counterfactual regret minimisation (CFR): reach goes down, and values come up.

A column is whatever a player can tell apart, which is a combo or a bucket. Each traversal is for one player and has a
`step`. That is the number of an iteration, from 1, or else AVERAGE or BEST_RESPONSE, which only evaluate and update
nothing.
"""

from typing import NamedTuple

import numpy as np

from engine.jit.kernel import Floats, Index, Record, kernel
from engine.jit.simd import SIMD_WIDTH, if_positive, load, maximum, splat, store

AVERAGE = 0
"""The step at which both players follow their average strategies."""
BEST_RESPONSE = -1
"""The step at which the traversing player best-responds to the other's average strategy."""

# Added to a hand's reach in the average strategy. Otherwise its play at a node that it never reaches would stay the
# first iteration's guess.
_REACH_FLOOR = 1e-5
# On a line that the opponent has abandoned, a regret can be so small that its reciprocal overflows. Regrets below this
# count as zero.
_MIN_REGRET = 1e-30


_Rows = tuple[Index, Index, Index]
"""A node's first row of regrets, its first child's row of reach or values, and its own row of those."""


class _Update(NamedTuple):
    discount: float
    """After t iterations, the next keeps t^1.5 / (t^1.5 + discount) of a positive regret."""
    negative_kept: float
    """The share of a negative regret that each iteration keeps."""
    prediction: float
    """The share of an iteration's gains that is expected again."""


_PLAIN, _PREDICTING = _Update(1.0, 0.5, 0.0), _Update(1.4, 0.8, 0.25)


@kernel
def iteration_weight(step: int) -> float:
    """An iteration's weight in the averages."""
    return float(step) ** 3


@kernel
def forward_reach(
    nodes: Record, first: Index, last: int, player: int, regrets: Floats, sums: Floats, reach: Floats, step: int
) -> None:
    """Carry the player's reach[last - first, columns] from the roots to the leaves.

    `regrets` and `sums` are [rows, columns]. `sums` accumulates the average strategy, unless it has no rows.
    """
    policy = regrets if step > 0 else sums
    weight = iteration_weight(step) if step > 0 and len(sums) > 0 else 0.0
    for index in range(first, last):
        node = nodes[index]
        if node.actor != player:
            continue
        rows = node.row, node.child - first, node.reach[player] - first
        # Most nodes have two or three actions. Passed as a constant, the number gets a copy with its loops unrolled.
        if node.actions == 2:
            _split_reach(2, rows, policy, sums, reach, weight)
        elif node.actions == 3:
            _split_reach(3, rows, policy, sums, reach, weight)
        else:
            _split_reach(node.actions, rows, policy, sums, reach, weight)


@kernel
def _split_reach(actions: int, rows: _Rows, policy: Floats, sums: Floats, reach: Floats, weight: float) -> None:
    """Share out the reach at one of the player's nodes, and add the strategy to `sums` unless `weight` is 0."""
    row, child, source = rows
    zero, one, least = splat(0), splat(1), splat(_MIN_REGRET)
    for column in range(0, reach.shape[1], SIMD_WIDTH):
        total = zero
        for action in range(actions):
            regret = load(policy, row + action, column)
            total += if_positive(regret - least, regret, zero)
        even = if_positive(total, zero, one)
        scale, arriving = one / if_positive(total, total, splat(actions)), load(reach, source, column)
        for action in range(actions):
            regret = load(policy, row + action, column)
            share = if_positive(regret - least, regret, even) * scale
            store(reach, child + action, column, arriving * share)
            if weight:
                added = splat(weight) * (arriving + splat(_REACH_FLOOR)) * share
                store(sums, row + action, column, load(sums, row + action, column) + added)


@kernel
def backward_cfv(
    nodes: Record, first: Index, last: int, player: int, regrets: Floats, sums: Floats, values: Floats, step: int
) -> None:
    """Carry the player's counterfactual values[last - first, columns] up to the roots, and update the regrets."""
    _backward(nodes, first, last, player, regrets, regrets, sums, values, step, _PLAIN)


@kernel
def backward_cfv_predicting(
    nodes: Record, player: Index, regrets: Floats, predicted: Floats, sums: Floats, values: Floats, step: int
) -> None:
    """As `backward_cfv`, but the player follows the `predicted` regrets, which `forward_reach` must be given too.

    They suppose that part of the last iteration's gains will come again, as in predictive CFR (Farina, Kroer and
    Sandholm, 2021). That damps the swings between two players who keep overshooting each other.
    """
    _backward(nodes, np.intp(0), len(nodes), player, regrets, predicted, sums, values, step, _PREDICTING)


@kernel
def _backward(
    nodes: Record,
    first: Index,
    last: int,
    player: Index,
    regrets: Floats,
    followed: Floats,
    sums: Floats,
    values: Floats,
    step: int,
    update: _Update,
) -> None:
    policy = followed if step > 0 else sums
    age = max(step - 1, 0) * np.sqrt(max(step - 1, 0))
    rates = age / (age + update.discount), update.negative_kept, update.prediction
    for index in range(last - 1, first - 1, -1):
        node = nodes[index]
        rows, tables = (node.row, node.child - first, index - first), (policy, regrets, followed)
        if not node.actions:
            continue
        if node.actor != player or step == BEST_RESPONSE:
            if node.actions == 2:
                _combine_values(2, rows, values, node.actor == player)
            else:
                _combine_values(node.actions, rows, values, node.actor == player)
        elif node.actions == 2:
            _mix_values(2, rows, tables, values, rates, step > 0)
        elif node.actions == 3:
            _mix_values(3, rows, tables, values, rates, step > 0)
        else:
            _mix_values(node.actions, rows, tables, values, rates, step > 0)


@kernel
def _combine_values(actions: int, rows: _Rows, values: Floats, choosing: bool) -> None:
    """A node's value is the sum of its children's or, where the player is `choosing` a best response, the largest."""
    _, child, parent = rows
    for column in range(0, values.shape[1], SIMD_WIDTH):
        value = load(values, child, column)
        for action in range(1, actions):
            other = load(values, child + action, column)
            value = maximum(other, value) if choosing else value + other
        store(values, parent, column, value)


@kernel
def _mix_values(
    actions: int, rows: _Rows, tables: tuple[Floats, ...], values: Floats, rates: tuple[float, ...], updating: bool
) -> None:
    """Value one of the player's nodes by their strategy there, and perhaps update its regrets."""
    (row, child, parent), (policy, regrets, followed) = rows, tables
    zero, least, keep, forget, ahead = splat(0), splat(_MIN_REGRET), splat(rates[0]), splat(rates[1]), splat(rates[2])
    for column in range(0, values.shape[1], SIMD_WIDTH):
        total = mixed = plain = zero
        for action in range(actions):
            regret, value = load(policy, row + action, column), load(values, child + action, column)
            share = if_positive(regret - least, regret, zero)
            total, mixed, plain = total + share, mixed + share * value, plain + value
        value = if_positive(total, mixed, plain) / if_positive(total, total, splat(actions))
        store(values, parent, column, value)
        if updating:
            for action in range(actions):
                regret, gain = load(regrets, row + action, column), load(values, child + action, column) - value
                regret = regret * if_positive(regret, keep, forget) + gain
                store(regrets, row + action, column, regret)
                if rates[2]:
                    store(followed, row + action, column, regret + ahead * gain)
