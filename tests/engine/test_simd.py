import numba
import numpy as np
import pytest

from engine.jit.simd import SIMD_WIDTH, load, rough_zeros, store, zeros


@numba.njit
def copy(source, target):
    for row in range(len(source)):
        for column in range(0, source.shape[1], SIMD_WIDTH):
            store(target, row, column, load(source, row, column))


def test_a_rough_table_rounds_any_number_to_eight_bits_without_bias():
    chance, numbers, back, rough = np.random.default_rng(0), zeros(200, 48), zeros(200, 48), rough_zeros(200, 48)
    numbers[:] = chance.choice((-1, 1), numbers.shape) * 10 ** chance.uniform(-30, 30, numbers.shape)
    copy(numbers, rough)
    copy(rough, back)
    assert rough.nbytes == numbers.nbytes / 2
    assert back / numbers == pytest.approx(1, abs=2**-8) and (back / numbers).mean() == pytest.approx(1, abs=1e-4)
