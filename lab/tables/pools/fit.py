"""Fits pools by maximum likelihood, with Adam. `engine/bots/pool_model.py` describes the model.

Groups of players that are fitted together share a network and are told apart by one input each. So what one group's
shown cards say about how strength and draws shape an action also serves the others.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from engine.bots.betting_state import effective_stack
from engine.bots.pool_features import describe, log_size, size_case
from engine.bots.pool_likelihood import DECISION, Conduct, fill_decision, log_likelihood
from engine.bots.pool_model import CHOICES, FEATURES, HIDDEN, N_SHAPES, POOL, SIZE_CASES, STEPS, TO_FOLD
from engine.jit.kernel import Floats, Record

_EPOCHS, _BATCH, _RATE = 10, 384, 0.02
_PRIOR_WIDTH = 0.4
"""The standard deviation of each weight's Gaussian prior. It was chosen by the likelihood of files left out."""
_SHAPE_WIDTH = 0.12
"""The same for how the betting changes which hands take an action after the flop. Only shown cards can tell that."""
_CONSTANT_WIDTH = 2.0  # The same for the weights on the constant feature, which say how everyone plays everywhere.
_SIZE_QUANTILES = (0.17, 0.55, 0.93)
_FOLD_STEPS = slice(TO_FOLD * N_SHAPES + 1, TO_FOLD * N_SHAPES + 1 + STEPS)


class Network(NamedTuple):
    """Each array's first axis is before or after the flop. The inputs are the features, and then one for each group."""

    direct: Floats
    first: Floats
    second: Floats


class Example(NamedTuple):
    conduct: Conduct
    decisions: Record
    inputs: Floats


def fit_pools(groups: Mapping[str, Sequence[Conduct]]) -> dict[str, Record]:
    """Return a one-row array of POOL for each group."""
    pools, examples = {key: np.zeros(1, POOL) for key in groups}, []
    for number, (key, conducts) in enumerate(groups.items()):
        pools[key]["fitted"], pools[key]["sizes"] = True, _usual_sizes(conducts)
        examples += [example_of(each, pools[key], np.eye(len(groups))[number]) for each in conducts]
    network = _trained(examples)
    for number, pool in enumerate(pools.values()):
        pool["second"] = network.second
        for name, weights in (("direct", network.direct), ("first", network.first)):
            pool[name] = weights[:, :FEATURES]
            pool[name][0, :, 0] += weights[:, FEATURES + number]
    return pools


def example_of(conduct: Conduct, pool: Record, group: Floats) -> Example:
    count = len(conduct.bets)
    decisions, inputs = np.zeros(count, DECISION), np.empty((count, FEATURES + len(group)), np.float32)
    inputs[:, FEATURES:] = group
    for state, to, decision, row in zip(conduct.states, conduct.bets, decisions, inputs, strict=True):
        fill_decision(state, to, pool[0], decision)
        describe(state, row[:FEATURES])
    return Example(conduct, decisions, inputs)


def gradient(network: Network, examples: Sequence[Example]) -> tuple[float, Network]:
    """The examples' log-likelihood, and its slope in each weight."""
    inputs = np.concatenate([each.inputs for each in examples])
    after = np.concatenate([each.decisions["street"] for each in examples]) > 0
    outputs, hidden = np.empty((len(inputs), CHOICES * N_SHAPES), np.float32), np.empty((len(inputs), HIDDEN))
    for phase, rows in enumerate((~after, after)):
        sums = inputs[rows] @ network.first[phase]
        hidden[rows] = sums / np.sqrt(1 + sums * sums)
        outputs[rows] = inputs[rows] @ network.direct[phase] + hidden[rows] @ network.second[phase]
    steps = outputs[:, _FOLD_STEPS].copy()
    outputs[:, _FOLD_STEPS] = -(steps + np.sqrt(1 + steps * steps))
    slopes, total, start = np.empty_like(outputs), 0.0, 0
    for conduct, decisions, _ in examples:
        own, start = slice(start, start + len(decisions)), start + len(decisions)
        total += log_likelihood(decisions, outputs[own], conduct.buckets, conduct.possible, slopes[own])
    slopes[:, _FOLD_STEPS] *= -(1 + steps / np.sqrt(1 + steps * steps))
    found = Network(*(np.empty_like(each) for each in network))
    for phase, rows in enumerate((~after, after)):
        by_sum = slopes[rows] @ network.second[phase].T * (1 - hidden[rows] ** 2) ** 1.5
        found.direct[phase], found.first[phase] = inputs[rows].T @ slopes[rows], inputs[rows].T @ by_sum
        found.second[phase] = hidden[rows].T @ slopes[rows]
    return total, found


def _trained(examples: Sequence[Example]) -> Network:
    chance, inputs, outputs = np.random.default_rng(0), examples[0].inputs.shape[1], CHOICES * N_SHAPES
    network = Network(
        np.zeros((2, inputs, outputs)), chance.normal(size=(2, inputs, HIDDEN)) * 0.3, np.zeros((2, HIDDEN, outputs))
    )
    widths = Network(*(np.full_like(each, _PRIOR_WIDTH) for each in network))
    for each in (widths.direct, widths.second):
        each[1, :, np.arange(outputs) % N_SHAPES > 0] = _SHAPE_WIDTH
    widths.direct[:, 0] = _CONSTANT_WIDTH
    means, squares = ([np.zeros_like(each) for each in network] for _ in range(2))
    batches, step = -(-len(examples) // _BATCH), 0
    for _ in range(_EPOCHS):
        for batch in np.array_split(chance.permutation(len(examples)), batches):
            step += 1
            rate = _RATE * min(step / 50, 1 - step / (_EPOCHS * batches))
            slopes = gradient(network, [examples[index] for index in batch])[1]
            for weights, slope, width, mean, square in zip(network, slopes, widths, means, squares, strict=True):
                slope -= weights / width**2 / batches
                mean += 0.1 * (slope - mean)
                square += max(0.005, 1 / step) * (slope * slope - square)
                weights += rate * mean / (np.sqrt(square) + 1e-6)
    return network


def _usual_sizes(conducts: Sequence[Conduct]) -> Floats:
    """A small, a large and a huge size for each case, from the bets and raises that were not all-in."""
    sizes = defaultdict(list)
    for conduct in conducts:
        for state, to in zip(conduct.states, conduct.bets, strict=True):
            if state["current_bet"] < to < effective_stack(state):
                sizes[size_case(state)].append(log_size(state, to))
    return np.array([np.quantile(sizes[case], _SIZE_QUANTILES) for case in range(SIZE_CASES)])
