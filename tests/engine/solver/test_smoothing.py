import numpy as np
import pytest

from engine.solver.smoothing import Smoothing, fill_added


@pytest.mark.parametrize("often", [0, 0.01, 1])
def test_the_kernel_adds_the_hands_that_the_rule_does(often):
    strategy, losses, weights, prior = np.random.default_rng(0).random((4, 169)).astype(np.float32) ** 3
    strategy, losses, weights, added = often * strategy, 8 * losses, weights / weights.sum(), np.empty(169, np.float32)
    fill_added(0.02, 0.1 * 5, strategy, losses, weights, prior, added)
    assert added == pytest.approx(Smoothing(0.02, 0.1).added(strategy, losses, weights, 5, prior), rel=1e-4)
