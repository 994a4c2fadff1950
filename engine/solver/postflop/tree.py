"""Builds the betting tree, street by street. A street has one round of betting for each line that reaches it.

A leaf pays `base + spread × equity`, as if the cards were then dealt out with no more betting. A later round pays only
what its betting adds to that, so an approximate later street cannot spoil the value of the pot that is already there.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from engine.errors import Illegal
from engine.jit.kernel import Floats, Ints, Record, allocating_kernel

NOBODY = -1
MOST_NODES = 40_000

Sizing = Callable[[float, float, float, int], Iterable[float]]
"""Gives the amounts to bet or raise to. Its arguments are the pot once any bet is called, the stack as the street
began, the bet to match, and the number of bets and raises so far.
"""

Payoffs = Callable[[Floats], Floats]
"""Gives each player's gain, [cases, winner, player], from what each has put in since the first round began, [cases]."""


@dataclass(slots=True)
class BettingNode:
    """A decision or a leaf in a round of betting. Player 0 is out of position, and a leaf's actor is NOBODY."""

    actor: int
    put: tuple[float, float]
    """Each player's bet on this street."""
    raises: int = 0
    folder: int = NOBODY
    children: range = range(0)


@dataclass(frozen=True, slots=True)
class BettingRound:
    pot: float
    """The pot without the players' bets on this street."""
    stack: float
    """The most that both can bet on this street."""
    nodes: list[BettingNode]
    """In breadth-first order, so that a node's children are next to each other and come after it."""


NODE = np.dtype(
    [
        *((name, np.int32) for name in ("actor", "child", "actions")),
        ("row", np.int32),  # The first action's row in the actor's regrets.
        ("reach", np.int32, 2),  # Where each player's reach is kept: the last node that their own action led to.
        ("base", np.float32, 2),
        ("spread", np.float32, 2),
    ],
    align=True,
)


class StreetTrees(NamedTuple):
    """Every round of betting on one street, flattened into arrays for the kernels."""

    nodes: Record
    starts: Ints
    """[rounds + 1]: each round's root, and the end of the last."""
    leaves: Ints
    leaf_reach: Ints
    """[2, leaves]: the row that holds each player's reach at each leaf."""
    onward: Ints
    """The leaves that lead to the next street's rounds, in their order."""
    onward_reach: Ints
    """[2, onward]: the same as `leaf_reach`, for the `onward` leaves."""
    rows: tuple[int, int]
    """How many actions each player has in all."""


def build_round(pot: float, stack: float, sizing: Sizing) -> BettingRound:
    """Build one street's betting from its start, with the sizes that `sizing` gives."""
    nodes = [BettingNode(0, (0.0, 0.0))]
    for node in nodes:
        actor, put, first = node.actor, node.put, len(nodes)
        if actor == NOBODY:
            continue
        current_bet = max(put)
        if current_bet:
            nodes += BettingNode(NOBODY, put, folder=actor), BettingNode(NOBODY, (current_bet, current_bet))
        else:
            nodes.append(BettingNode(NOBODY if actor else 1, put))
        if current_bet < stack:
            sizes = sizing(pot + 2 * current_bet, stack, current_bet, node.raises)
            # A size within rounding error of the stack is all-in.
            for to in sorted({size if size < stack * (1 - 1e-9) else stack for size in sizes}):
                nodes.append(BettingNode(1 - actor, (current_bet, to) if actor else (to, current_bet), node.raises + 1))
        node.children = range(first, len(nodes))
        _require_room(len(nodes))
    return BettingRound(pot, stack, nodes)


def in_chips(pot: float, rake: Callable[[float], float] = lambda pot: 0.0) -> Payoffs:
    """Return the payoffs of a cash game with this starting pot. `rake` gives the rake on a final pot."""

    def payoffs(called: Floats) -> Floats:
        gains = [(pot + 2 * put - rake(pot + 2 * put) - put, -put) for put in called.tolist()]
        return np.array([(won, lost, lost, won) for won, lost in gains]).reshape(-1, 2, 2)

    return payoffs


def build_tree(first: BettingRound, later: Sequence[Sizing], payoffs: Payoffs | None = None) -> list[StreetTrees]:
    """Build the trees of each street that has betting, with payoffs in units of the first round's pot."""
    streets: list[StreetTrees] = []
    rounds, count = [first], len(first.nodes)
    for sizing in (*later, None):
        following, onward, start = [], [], 0
        for each in rounds:
            for index, node in enumerate(each.nodes):
                if sizing and node.actor == node.folder == NOBODY and (called := min(node.put)) < each.stack:
                    following.append(build_round(each.pot + 2 * called, each.stack - called, sizing))
                    onward.append(start + index)
                    count += len(following[-1].nodes)
                    _require_room(count)
            start += len(each.nodes)
        streets.append(_flatten(rounds, onward, first.pot, payoffs or in_chips(first.pot), is_first=not streets))
        if not (rounds := following):
            break
    return streets


def _require_room(nodes: int) -> None:
    if nodes > MOST_NODES:
        raise Illegal(
            f"That betting tree has over {MOST_NODES:,} nodes. Use fewer sizes, larger raises or a shorter stack."
        )


def _flatten(
    rounds: list[BettingRound], onward: list[int], unit: float, payoffs: Payoffs, *, is_first: bool
) -> StreetTrees:
    places: dict[float, int] = {}  # Each amount that the players can have put in, numbered for one call of `payoffs`.
    table: list[int] = []
    starts = [0]
    for each in rounds:
        earlier = (each.pot - unit) / 2
        before = places.setdefault(earlier, len(places))
        for node in each.nodes:
            called = places.setdefault(earlier + min(node.put), len(places)) if node.actor == NOBODY else before
            table += node.actor, starts[-1] + node.children.start, len(node.children), node.folder, before, called
        starts.append(starts[-1] + len(each.nodes))
    nodes, roots, going = np.zeros(starts[-1], NODE), np.array(starts), np.array(onward, np.intp)
    rows = _fill(nodes, roots, np.array(table).reshape(-1, 6), payoffs(np.array(list(places))) / unit, is_first)
    leaves, where = (nodes["actor"] == NOBODY).nonzero()[0], nodes["reach"].T.astype(np.intp)
    return StreetTrees(nodes, roots, leaves, where.take(leaves, 1), going, where.take(going, 1), rows)


@allocating_kernel
def _fill(nodes: Record, starts: Ints, table: Ints, paid: Floats, is_first: bool) -> tuple[int, int]:
    """Fill in the nodes, and return how many actions each player has.

    A row of table[nodes, 6] is the actor, the first child, the number of actions, the folder, and two indexes into
    paid[amounts, winner, player]: for what was put in before the round, and by its end.
    """
    rows = np.zeros(2, np.intp)
    for root in starts[:-1]:
        nodes[root].reach[0] = nodes[root].reach[1] = root
    for index in range(len(nodes)):
        node = nodes[index]
        actor, child, actions, folder, before, called = table[index]
        node.actor = actor
        if actor != NOBODY:
            node.child, node.actions, node.row = child, actions, rows[actor]
            rows[actor] += actions
            for each in range(child, child + actions):
                nodes[each].reach[actor], nodes[each].reach[1 - actor] = each, node.reach[1 - actor]
            continue
        for player in range(2):
            won, lost = paid[called, player, player], paid[called, 1 - player, player]
            won_before = 0 if is_first else paid[before, player, player]
            lost_before = 0 if is_first else paid[before, 1 - player, player]
            node.base[player] = (won if folder == 1 - player else lost) - lost_before
            node.spread[player] = (won - lost if folder == NOBODY else 0) - (won_before - lost_before)
    return rows[0], rows[1]
