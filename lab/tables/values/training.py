"""Fits the value model's weights to labelled leaves, by Adam. `engine/solver/street/network.py` describes the model."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from engine.jit.kernel import Floats, Ints
from engine.solver.street.hands import TRAITS
from engine.solver.street.network import HIDDEN, INPUTS, OUTPUTS, STANDINGS, UNITS, Network
from lab.tables.values.samples import LABEL, REACH, ROOT, Samples

_LEAVES_A_BATCH = 32
_SMALL_MISS = 0.1  # In pots. A larger miss counts by its size and not its square, since some labels are noisy.
_DECAY = 0.02


class Batch(NamedTuple):
    hands: Floats
    """[rows, columns, TRAITS + 1 + STANDINGS], with a 1 for the bias."""
    reach: Floats
    """[rows, columns]"""
    mixing: Floats
    """[roles, rows, rows]: 1 where the second row has that role for the first."""
    terms: Floats
    labels: Floats
    weights: Floats
    """[rows, columns]: how much each hand's miss counts. The range at the root counts as much as that at the leaf."""


def untrained(seed: int) -> Network:
    """A model that says that later betting adds nothing."""
    chance = np.random.default_rng(seed)

    def layer(inputs: int, outputs: int, scale: float) -> Floats:
        return (chance.normal(size=(inputs, outputs)) * scale).astype(np.float32)

    dense = layer(INPUTS + 1, HIDDEN, INPUTS**-0.5), layer(HIDDEN + 1, HIDDEN, (2 / HIDDEN) ** 0.5)
    return Network(layer(TRAITS + 1, UNITS, 0.2), layer(STANDINGS, UNITS, 0.7), *dense, layer(HIDDEN + 1, OUTPUTS, 0))


def trained(start: Network, samples: Samples, leaves: Ints, *, epochs: int, rate: float, seed: int) -> Network:
    """Go on from `start`, on the leaves with those first rows. The rate warms up, and then falls to nothing."""
    chance, network = np.random.default_rng(seed), Network(*(each.copy() for each in start))
    means, squares = ([np.zeros_like(each) for each in network] for _ in range(2))
    steps, step = epochs * -(-len(leaves) // _LEAVES_A_BATCH), 0
    for _ in range(epochs):
        for batch in batches(samples, chance.permutation(leaves)):
            step += 1
            now = rate * min(step / 200, 1 - step / steps)
            for weights, slope, mean, square in zip(network, gradient(network, batch)[1], means, squares, strict=True):
                mean += 0.1 * (slope - mean)
                square += max(0.005, 1 / step) * (slope * slope - square)
                weights -= now * (mean / (np.sqrt(square) + 1e-9) + _DECAY * weights)
    return network


def miss(network: Network, samples: Samples, leaves: Ints) -> float:
    """The root mean square of a hand's miss, in pots."""
    total = rows = 0.0
    for batch in batches(samples, leaves):
        total += float((batch.weights * (predicted(network, batch)[0] - batch.labels) ** 2).sum())
        rows += len(batch.labels)
    return float((total / rows) ** 0.5)


def batches(samples: Samples, leaves: Ints) -> Iterator[Batch]:
    players = (samples.roles >= 0).sum(axis=1)
    for start in range(0, len(leaves), _LEAVES_A_BATCH):
        picked = leaves[start : start + _LEAVES_A_BATCH]
        counts = players[picked]
        firsts = np.repeat(counts.cumsum() - counts, counts)
        rows = np.repeat(picked, counts) + np.arange(len(firsts)) - firsts
        columns, roles = _widened(samples.columns[rows]), samples.roles[rows]
        mixing = np.zeros((4, len(rows), len(rows)), np.float32)
        own, other = np.nonzero(roles >= 0)
        mixing[roles[own, other], own, firsts[own] + other] = 1
        traits, reach = _widened(samples.traits[samples.ranges[rows]]), columns[..., REACH]
        hands = np.concatenate([traits, np.ones_like(traits[..., :1]), columns[..., :STANDINGS]], axis=2)
        yield Batch(hands, reach, mixing, samples.terms[rows], columns[..., LABEL], (reach + columns[..., ROOT]) / 2)


def _widened(halves: Floats) -> Floats:
    return halves.astype(np.float32)


def predicted(network: Network, batch: Batch) -> tuple[Floats, tuple[Floats, ...]]:
    """Each hand's value, [rows, columns], and the working that the gradient needs."""
    rows, columns, size = batch.hands.shape
    sums = (batch.hands.reshape(-1, size) @ np.vstack([network.traits, network.standings])).reshape(rows, columns, -1)
    summaries = (batch.reach[:, None] @ np.maximum(sums, 0))[:, 0]
    inputs = np.hstack([*(batch.mixing @ summaries), batch.terms])
    first = np.maximum(inputs @ network.first[:-1] + network.first[-1], 0)
    second = np.maximum(first @ network.second[:-1] + network.second[-1], 0)
    outputs = second @ network.last[:-1] + network.last[-1]
    shifted, slopes = np.maximum(sums + outputs[:, None, :UNITS], 0), outputs[:, UNITS : 2 * UNITS]
    values = (shifted @ slopes[:, :, None])[..., 0] + outputs[:, 2 * UNITS, None]
    return values, (sums, inputs, first, second, shifted, slopes)


def gradient(network: Network, batch: Batch) -> tuple[float, Network]:
    """The batch's loss, and its slope in each weight."""
    values, (sums, inputs, first, second, shifted, slopes) = predicted(network, batch)
    misses, weights = values - batch.labels, batch.weights / len(values)
    sizes = np.sqrt(misses * misses + _SMALL_MISS**2)
    by_value = weights * misses / sizes
    by_sum = by_value[:, :, None] * slopes[:, None]
    by_sum *= shifted > 0
    by_output = np.zeros((len(values), OUTPUTS), values.dtype)
    by_output[:, :UNITS] = (np.ones_like(by_value)[:, None] @ by_sum)[:, 0]
    by_output[:, UNITS : 2 * UNITS] = (by_value[:, None] @ shifted)[:, 0]
    by_output[:, 2 * UNITS] = by_value.sum(axis=1)
    by_second = by_output @ network.last[:-1].T * (second > 0)
    by_first = by_second @ network.second[:-1].T * (first > 0)
    by_input = (by_first @ network.first[: 4 * UNITS].T).reshape(len(values), 4, UNITS).swapaxes(0, 1)
    through_summary = batch.reach[:, :, None] * (batch.mixing.swapaxes(1, 2) @ by_input).sum(axis=0)[:, None]
    through_summary *= sums > 0
    by_sum += through_summary
    by_hand = batch.hands.reshape(-1, batch.hands.shape[2]).T @ by_sum.reshape(-1, UNITS)
    layers = ((inputs, by_first), (first, by_second), (second, by_output))
    dense = (np.vstack([before.T @ after, after.sum(axis=0)]) for before, after in layers)
    return float((weights * sizes).sum()), Network(by_hand[:-STANDINGS], by_hand[-STANDINGS:], *dense)
