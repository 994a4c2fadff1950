import numpy as np
import pytest

from engine.jit.simd import zeros
from engine.solver.street.sparse import gather, multiply_sparse, sparse_reach


@pytest.mark.parametrize(("own", "theirs"), [(16, 16), (112, 80), (48, 112), (256, 256)])
def test_the_sparse_product_is_the_plain_one_in_the_blocks_that_are_needed(own, theirs):
    chance, nodes, blocks = np.random.default_rng(own), np.array([1, 3, 4, 5]), np.array([3, 1, 2, 3])
    reach, matrix, faced = zeros(6, own), zeros(own, 3 * theirs), zeros(7, 3 * theirs)
    matrix[:], reach[:5] = chance.normal(size=matrix.shape), chance.random((5, own))
    reach[3:] *= chance.random((3, own)) < 0.3
    faced[6], sparse = reach[0] @ matrix, sparse_reach(nodes, blocks, own)
    gather(reach, sparse)
    multiply_sparse(sparse, matrix, 6, faced)
    assert reach[5] == pytest.approx(1e-6 * reach[0])
    for node, count in zip(nodes, blocks * theirs, strict=True):
        expected = reach[node].astype(float) @ matrix
        assert faced[node, :count] == pytest.approx(expected[:count], abs=1e-5 * abs(expected).max())
        assert not faced[node, count:].any()
