"""Builds the betting tree of one street for two to four players, by the rules of the table."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from engine.errors import Illegal
from engine.jit.kernel import Record
from engine.rules.betting import Action, Betting, Street
from engine.rules.setup import Chips, Seat, Setup
from engine.solver.postflop.live_tree import ActionLine
from engine.solver.postflop.tree import NOBODY

MOST_PLAYERS = 4
MOST_NODES = 6_000

NODE = np.dtype(
    [*((name, np.int32) for name in ("actor", "child", "actions", "row")), ("reach", np.int32, MOST_PLAYERS)],
    align=True,
)
"""The same fields as a heads-up node, so that both solvers share the passes of CFR."""

Moves = Callable[[Betting, ActionLine], list[tuple[Action, Betting]]]
"""Gives a decision's actions, each with the betting after it. Its second argument is the line from the root."""


class Tree(NamedTuple):
    seats: tuple[Seat, ...]
    """Each player's seat. Players are numbered in their order of play."""
    nodes: Record
    """In breadth-first order, so that a node's children are next to each other and come after it."""
    lines: list[ActionLine]
    """The actions that lead to each node."""
    states: list[Betting]
    """The betting at each node."""
    rows: list[int]
    """How many actions each player has in all."""

    @property
    def leaves(self) -> list[int]:
        return [int(index) for index in np.flatnonzero(self.nodes["actor"] == NOBODY)]

    @property
    def decisions(self) -> list[int]:
        return [int(index) for index in np.flatnonzero(self.nodes["actor"] != NOBODY)]

    @property
    def onward(self) -> list[int]:
        """The leaves after which there is more betting."""
        return [leaf for leaf in self.leaves if self.states[leaf].actor is not None]

    def children(self, index: int) -> range:
        node = self.nodes[index]
        return range(node["child"], node["child"] + node["actions"])


def build_tree(root: Betting, moves: Moves, seats: tuple[Seat, ...] = ()) -> Tree:
    """The rest of the root's street. `seats` are the players, where some of them have already folded."""
    seats = seats or root.live
    states, rows, reaches = [root], [0] * len(seats), [(0,) * MOST_PLAYERS]
    lines: list[ActionLine] = [()]
    records = []
    for state, line, reach in zip(states, lines, reaches, strict=True):
        if state.actor is None or state.street is not root.street:
            records.append((NOBODY, 0, 0, 0, reach))
            continue
        actor, following = seats.index(state.actor), moves(state, line)
        records.append((actor, len(states), len(following), rows[actor], reach))
        rows[actor] += len(following)
        for action, after in following:
            reaches.append((*reach[:actor], len(states), *reach[actor + 1 :]))
            lines.append((*line, action))
            states.append(after)
        if len(states) > MOST_NODES:
            raise Illegal(
                f"That betting tree has over {MOST_NODES:,} nodes. Use fewer sizes, larger raises or a shorter stack."
            )
    return Tree(seats, np.array(records, NODE), lines, states, rows)


def start_of_street(street: Street, put_in: Sequence[Chips], behind: Sequence[Chips], big_blind: Chips = 1) -> Betting:
    """A no-limit pot with nothing bet yet on this street, from what each seat has put in and has behind."""
    nothing = (0,) * len(behind)
    stacks = tuple(paid + left for paid, left in zip(put_in, behind, strict=True))
    setup = Setup(stacks=stacks, big_blind=big_blind, blinds=nothing, antes=nothing, last_blind=0)
    first = next(seat for seat, left in enumerate(behind) if left)
    return replace(
        Betting.start(setup), street=street, actor=first, stacks=tuple(behind), committed=tuple(put_in), current_bet=0
    )
