import numpy as np
import pytest

from engine.jit.simd import zeros
from engine.rules.ranges import N_HAND_CLASSES
from engine.solver.preflop import realisation
from engine.solver.preflop.equities import COMBOS_PER_CLASS
from engine.solver.preflop.leaves import (
    LEAST_MULTIPLE,
    SHARE_ROWS,
    WIDTH,
    Ranges,
    fill_equities,
    fill_shares,
    fill_traits,
    fill_unblocked,
    leaf_model,
    wins,
)
from engine.solver.preflop.tree import CLAIM, POT


@pytest.mark.parametrize(("players", "depth"), [(2, 0), (2, 4.5), (2, 18), (3, 0), (3, 11), (5, 20)])
def test_the_kernel_gives_the_shares_that_the_models_terms_state(players, depth):
    likelihoods = np.random.default_rng(players).random((players, N_HAND_CLASSES)) ** 3 + 0.1
    held = likelihoods * COMBOS_PER_CLASS
    ranges, rows = Ranges.starting_with(held / held.sum(axis=1, keepdims=True), players), np.arange(players)
    claims = np.array([(seat, seat, depth, seat / (players - 1), players, 1) for seat in range(players)], CLAIM)
    model, shares = leaf_model(claims), zeros(SHARE_ROWS, WIDTH)
    for row in range(players):
        fill_unblocked(ranges.weights, row, np.zeros(16, np.float32), ranges.unblocked)
    fill_equities(ranges.weights, rows, ranges.unblocked, wins(), ranges.equity)
    fill_traits(ranges, rows, model.classes)
    fill_shares(np.array([(1, 0, players)], POT)[0], claims, model, ranges, shares)
    for seat in range(players):
        chance, terms = realisation.terms(likelihoods[seat], np.delete(likelihoods, seat, axis=0))
        [setting] = realisation.settings(*np.array([[depth], [seat / (players - 1)], [players]]))
        wanted = np.maximum(chance + setting @ realisation.weights() @ terms, LEAST_MULTIPLE * chance)
        assert shares[seat, :N_HAND_CLASSES] == pytest.approx(wanted, abs=1e-4)
        assert np.allclose(wanted, chance) == (players == 2 and not depth)
