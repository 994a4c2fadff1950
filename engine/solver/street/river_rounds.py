"""Plays a river's betting on cells, for two to four players. A round is that betting after one line of the turn."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from engine.jit.kernel import Floats, Index, Ints, Record, kernel
from engine.jit.simd import SIMD_WIDTH, load, splat, store, zeros
from engine.rules.betting import Action, Betting, Street, fixed_raise
from engine.rules.setup import Limit, Seat
from engine.rules.sizes import effective_stack, geometric_sizing, passive_actions
from engine.solver.postflop.live_tree import ActionLine
from engine.solver.postflop.regret import backward_cfv, forward_reach
from engine.solver.street.showdown import GAUSS
from engine.solver.street.tree import MOST_PLAYERS, Tree, build_tree

ABSENT = -1
"""In place of a row of reach, for a player whom a round leaves out."""
_ROUND = np.dtype(
    [
        *((name, np.int32) for name in ("target", "first", "last")),
        *((name, np.int32, MOST_PLAYERS) for name in ("reach", "first_payment", "last_payment")),
    ],
    align=True,
)


class Round(NamedTuple):
    """A river's betting, or a result that needs none."""

    target: int
    """The row that its values are added to."""
    reach: Ints
    """[MOST_PLAYERS]: the row that holds each player's reach as it starts."""
    tree: Tree
    payments: Sequence[Record]
    """By player."""


class Rounds(NamedTuple):
    """Some rounds, as the kernels take them."""

    each: Record
    nodes: Record
    """Every round's. Their children and reach count from the round's own root."""
    payments: Record
    rows: int
    """The most actions that a player has in all."""


def later_moves(state: Betting, way: ActionLine) -> list[tuple[Action, Betting]]:
    """The later streets of the coach's heads-up solves: one bet and one raise."""
    raises, actions = sum(action.aggressive for action in way), passive_actions(state)
    if (bounds := state.raise_bounds) and raises < 2:
        if state.setup.limit is Limit.FIXED_LIMIT:
            actions += tuple(filter(None, [fixed_raise(state)]))
        else:
            sizing = geometric_sizing(Street.RIVER - state.street + 1)
            [size] = sizing(state.pot + state.to_call, effective_stack(state), state.current_bet, raises)
            actions += (state.bet_or_raise(max(round(size), bounds[0])),)
    return [(action, state.after(action)) for action in actions]


def no_betting(state: Betting, seats: tuple[Seat, ...]) -> Tree:
    """A tree in which nobody has anything to decide."""
    return build_tree(replace(state, actor=None), later_moves, seats)


def packed(rounds: Sequence[Round]) -> Rounds:
    records, nodes, payments = [], [], list[Record]()
    rows, first_node, first_payment = np.zeros(len(rounds[0].payments), int), 0, 0
    for target, reach, tree, paid in rounds:
        own, limits = tree.nodes.copy(), np.zeros(MOST_PLAYERS + 1, int)
        own["row"] += rows[own["actor"]]
        limits[: len(paid) + 1] = first_payment + np.cumsum([0, *map(len, paid)])
        records.append((target, first_node, first_node + len(own), reach, limits[:-1], limits[1:]))
        nodes.append(own)
        payments.extend(paid)
        rows, first_node, first_payment = rows + tree.rows, first_node + len(own), limits[len(paid)]
    return Rounds(np.array(records, _ROUND), np.concatenate(nodes), np.concatenate(payments), max(int(rows.max()), 1))


def scratch_for(rounds: Rounds, players: int, cells: int) -> tuple[Floats, Floats, Floats]:
    largest = int((rounds.each["last"] - rounds.each["first"]).max())
    return zeros(players, largest, cells), zeros(largest, cells), zeros(2, cells)


@kernel
def play_round(
    rounds: Rounds,
    each: Record,
    tiers: int,
    player: int,
    regrets: Floats,
    dealt: Floats,
    won: Floats,
    scratch: tuple[Floats, ...],
    step: int,
) -> None:
    """Run one iteration of a round for the player, and add its values to won[targets, cells].

    regrets[players, rows, cells] are everyone's, and dealt[players, rows, cells] is their reach.
    """
    reach, values, shares = scratch
    nodes, top, no_sums, size = rounds.nodes[each.first : each.last], np.intp(0), values[:0], won.shape[1]
    for other in range(len(dealt)):
        if other != player and each.reach[other] != ABSENT:
            theirs, entering = reach[other], dealt[other]
            for column in range(0, size, SIMD_WIDTH):
                store(theirs, 0, column, load(entering, each.reach[other], column))
            forward_reach(nodes, top, len(nodes), other, regrets[other], no_sums, theirs, step)
    for index in range(len(nodes)):
        if not nodes[index].actions:
            for column in range(0, size, SIMD_WIDTH):
                store(values, index, column, splat(0))
    for place in range(each.first_payment[player], each.last_payment[player]):
        for start in range(0, size, tiers * SIMD_WIDTH):
            _pay(rounds.payments[place], each, player, reach, start, start + tiers * SIMD_WIDTH, shares, values)
    backward_cfv(nodes, top, len(nodes), player, regrets[player], no_sums, values, step)
    for column in range(0, size, SIMD_WIDTH):
        store(won, each.target, column, load(won, each.target, column) + load(values, 0, column))


@kernel
def _pay(
    payment: Record, each: Record, player: int, reach: Floats, start: Index, end: Index, shares: Floats, values: Floats
) -> None:
    """Add a payment to its leaf's cells from `start` to `end`. reach[players, nodes, cells] is everyone's."""
    paid, rivals = splat(payment.pots), 0
    for other in range(len(reach)):
        if other == player or each.reach[other] == ABSENT:
            continue
        theirs, row, weaker = reach[other], payment.reach[other], splat(0)
        if not payment.rivals[other]:
            for column in range(start, end, SIMD_WIDTH):
                weaker += load(theirs, row, column)
            paid *= weaker
            continue
        # Hands in one tier tie, and two well-chosen shares of the tied hands split the pot exactly (Gauss's rule).
        for column in range(start, end, SIMD_WIDTH):
            tied = load(theirs, row, column)
            low, high = weaker + splat(0.5 - GAUSS) * tied, weaker + splat(0.5 + GAUSS) * tied
            store(shares, 0, column, low * load(shares, 0, column) if rivals else low)
            store(shares, 1, column, high * load(shares, 1, column) if rivals else high)
            weaker += tied
        rivals += 1
    for column in range(start, end, SIMD_WIDTH):
        share = splat(0.5) * (load(shares, 0, column) + load(shares, 1, column)) if rivals else splat(1)
        store(values, payment.leaf, column, load(values, payment.leaf, column) + paid * share)
