"""Works out what an opponent faces from only the hands that reach each node. Most hands never take a given action."""

from typing import NamedTuple

import numpy as np

from engine.jit.kernel import Floats, Ints, kernel
from engine.jit.simd import SIMD_WIDTH, load, splat, store, zeros

_TREMBLE = 1e-6  # This much of a whole range is added to every action, so that every line has ranges to value.
_VECTORS = 7  # So many sums at a time keep the processor's adders full, and fit its registers.


class SparseReach(NamedTuple):
    """One player's reach at the nodes that their own actions lead to, without its zeros."""

    nodes: Ints
    blocks: Ints
    """[nodes]: how many of the three blocks of `matchups` the opponents need there."""
    counts: Ints
    """[nodes]: how many columns reach each."""
    columns: Ints
    """[nodes, width]: which they are."""
    amounts: Floats
    """[nodes, width]: their reach."""


def sparse_reach(nodes: Ints, blocks: Ints, width: int) -> SparseReach:
    count = len(nodes)
    return SparseReach(
        nodes, blocks, np.zeros(count, np.intp), np.zeros((count, width), np.uint16), zeros(count, width)
    )


@kernel
def gather(reach: Floats, sparse: SparseReach) -> None:
    """Copy reach[all nodes, columns] into `sparse`, and then add the tremble to it."""
    for place, node in enumerate(sparse.nodes):
        count, columns, amounts, row = np.uint64(0), sparse.columns[place], sparse.amounts[place], reach[node]
        for column in range(len(row)):
            columns[count], amounts[count] = column, row[column]
            count += np.uint64(row[column] > 0)
        sparse.counts[place] = count
        for column in range(0, len(row), SIMD_WIDTH):
            store(reach, node, column, load(reach, node, column) + splat(_TREMBLE) * load(reach, 0, column))


@kernel
def multiply_sparse(sparse: SparseReach, matrix: Floats, root: int, faced: Floats) -> None:
    """Set faced[nodes] to the reach, with its tremble, times the matrix. faced[root] holds that for the whole range."""
    width = matrix.shape[1] // 3
    for a in range(0, 3 * width, _VECTORS * SIMD_WIDTH):
        for place, node in enumerate(sparse.nodes):
            last = sparse.blocks[place] * width - SIMD_WIDTH
            if a > last:
                continue
            # A short stretch repeats its last vector.
            b, c, d = min(a + SIMD_WIDTH, last), min(a + 2 * SIMD_WIDTH, last), min(a + 3 * SIMD_WIDTH, last)
            e, f, g = min(a + 4 * SIMD_WIDTH, last), min(a + 5 * SIMD_WIDTH, last), min(a + 6 * SIMD_WIDTH, last)
            sum_a = sum_b = sum_c = sum_d = sum_e = sum_f = sum_g = splat(0)
            columns, amounts = sparse.columns[place], sparse.amounts[place]
            for each in range(sparse.counts[place]):
                row, amount = columns[each], splat(amounts[each])
                sum_a, sum_b = sum_a + amount * load(matrix, row, a), sum_b + amount * load(matrix, row, b)
                sum_c, sum_d = sum_c + amount * load(matrix, row, c), sum_d + amount * load(matrix, row, d)
                sum_e, sum_f = sum_e + amount * load(matrix, row, e), sum_f + amount * load(matrix, row, f)
                sum_g += amount * load(matrix, row, g)
            for column, total in ((a, sum_a), (b, sum_b), (c, sum_c), (d, sum_d), (e, sum_e), (f, sum_f), (g, sum_g)):
                store(faced, node, column, total + splat(_TREMBLE) * load(faced, root, column))
