"""Rewrites the payoffs of a river's tree so that its folds need no valuing, which halves the work at the leaves.

At each of a player's decisions, their values are measured from what folding would pay, so their own fold is worth 0.
What is left depends only on the opponent's reach and on card removal. That is linear, so it can be added in at a
showdown that is summed with it anyway: the opponent's fold, for one, is valued together with their call.
"""

from typing import NamedTuple

import numpy as np

from engine.jit.kernel import Floats, Index, Ints, Record, allocating_kernel, kernel
from engine.jit.simd import SIMD_WIDTH, padded
from engine.solver.postflop.tree import StreetTrees

SHOWDOWN, FOLD, PARENT = range(3)
"""The three nodes whose reach a showdown's value depends on: itself, the fold beside it, and the decision above."""


class Showdowns(NamedTuple):
    """A street's showdowns in blocks of sixteen. A short last block is filled by repeating its last showdown."""

    total: int
    """How many there are, without the repeats."""
    rows: Ints
    """[blocks, 16]"""
    lanes: Ints
    """[blocks, 16]: each one's place in its block, which for a repeat is that of the first copy."""
    reach_rows: Ints
    """[player, blocks, 3, 16]: the rows of the opponent's reach at SHOWDOWN, FOLD and PARENT."""
    bases: Floats
    """[player, blocks, 3, 16]: what the player is paid for that reach, whoever has the better hand."""
    spreads: Floats
    """[player, blocks, 16]: what winning the showdown adds."""


def showdowns_of(trees: StreetTrees) -> Showdowns:
    """The trees' folds must have no spread."""
    return Showdowns(*_showdowns(trees.nodes, padded(len(trees.leaves)) // SIMD_WIDTH))


@kernel
def fold_payoff(nodes: Record, index: Index, player: Index) -> float:
    """What folding at this node pays the player. It is 0 where they have no fold to make."""
    node = nodes[index]
    return float(nodes[node.child].base[player]) if node.actor == player and _faces_a_bet(nodes, index) else 0.0


@kernel
def _faces_a_bet(nodes: Record, index: Index) -> bool:
    """Only then is the second action, a call, the end of the betting."""
    node = nodes[index]
    return bool(node.actions > 1 and nodes[node.child + 1].actions == 0)


@allocating_kernel
def _showdowns(nodes: Record, blocks: int) -> tuple[int, Ints, Ints, Ints, Floats, Floats]:
    rows, lanes = np.empty((blocks, SIMD_WIDTH), np.intp), np.empty((blocks, SIMD_WIDTH), np.intp)
    reach_rows, bases = np.empty((2, blocks, 3, SIMD_WIDTH), np.intp), np.empty((2, blocks, 3, SIMD_WIDTH), np.float32)
    spreads = np.empty((2, blocks, SIMD_WIDTH), np.float32)
    total, measured_from = 0, np.zeros(len(nodes))  # For each node, what folding pays at the decision above it.
    for index in range(len(nodes)):
        node = nodes[index]
        if not node.actions:
            continue
        facing, own_fold = _faces_a_bet(nodes, index), fold_payoff(nodes, index, np.intp(node.actor))
        measured_from[node.child : node.child + node.actions] = own_fold
        shown, last = node.child + facing, np.intp(node.child + node.actions - 1)
        if nodes[shown].actions:
            continue  # The first check of the street. Nothing is in yet, so a fold to any bet pays 0.
        block, lane = divmod(total, SIMD_WIDTH)
        rows[block, lane:], lanes[block, lane:] = shown, lane
        for player in range(2):
            at_showdown, at_fold, at_parent = float(nodes[shown].base[player]), 0.0, 0.0
            if player == node.actor:
                at_showdown -= own_fold
            else:
                # A fold to any raise pays the same, and the raises have the reach that the fold and the call leave.
                raised = fold_payoff(nodes, last, np.intp(player))
                at_showdown, at_parent = at_showdown - raised, raised - measured_from[index]
                at_fold = nodes[node.child].base[player] - raised if facing else 0.0
            terms = (np.intp(shown), at_showdown), (np.intp(node.child), at_fold), (np.intp(index), at_parent)
            for term, (source, base) in enumerate(terms):
                reach_rows[player, block, term, lane:] = nodes[source].reach[1 - player]
                bases[player, block, term, lane:] = base
            spreads[player, block, lane:] = nodes[shown].spread[player]
        total += 1
    return total, rows, lanes, reach_rows, bases, spreads
