"""A solved street as the coach keeps it: each decision's strategy and values, by the line that leads to it."""

import io
import json
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from typing import NamedTuple

import numpy as np

from engine.errors import Illegal
from engine.jit.kernel import Floats, Ints
from engine.rules.betting import FOLD, Action, Kind
from engine.rules.setup import Seat
from engine.solver.postflop.live_tree import ActionLine


class Later(StrEnum):
    """How a solve valued the rest of the hand."""

    EXACT = "exact"
    """It was solved on the real cards."""
    GROUPED = "grouped"
    """It was solved, with hands that fare alike grouped together."""
    LEARNED = "learned"
    """The value model valued the later streets."""


@dataclass(frozen=True, slots=True)
class Node:
    """One decision. The columns of combos outside the actor's range are zero."""

    actions: tuple[Action, ...]
    """Fold, check or call, and then the sizes ascending."""
    strategy: Floats
    """[actions, 1326]"""
    values: Floats
    """[actions, 1326]: the chips won from here on against the opponents' ranges here. Folding is 0."""


class Decision(NamedTuple):
    """A `Node` as it is kept, with the actor's own columns in place of the 1,326 combos."""

    player: int
    actions: tuple[Action, ...]
    strategy: Floats
    values: Floats


@dataclass(frozen=True, slots=True)
class Solution:
    later: Later
    seats: tuple[Seat, ...]
    """Each player's seat."""
    ranges: Floats
    """[players, 1326], at the root."""
    _columns: Ints
    """[players, 1326]: each combo's column, or -1 if it is outside the player's range."""
    _decisions: Mapping[ActionLine, Decision]

    def __contains__(self, line: ActionLine) -> bool:
        return line in self._decisions

    def seat_at(self, line: ActionLine) -> Seat:
        return self.seats[self._decisions[line].player]

    def at(self, line: ActionLine) -> Node:
        if line not in self:
            raise Illegal("That line leads to no decision in this solve.")
        player, actions, *tables = self._decisions[line]
        columns = self._columns[player]
        strategy, values = (np.where(columns >= 0, table[:, columns].astype(float), 0) for table in tables)
        values[[action == FOLD for action in actions]] = 0
        return Node(actions, strategy, values)

    def packed(self) -> bytes:
        """Serialise the solution without loss, so that a verdict is the same whichever process made its solve."""

        def pairs(actions: ActionLine) -> list[tuple[str, int]]:
            return [(action.kind, action.to) for action in actions]

        file, decisions = io.BytesIO(), self._decisions.items()
        told = [(pairs(line), each.player, pairs(each.actions), each.values.shape[1]) for line, each in decisions]
        tables = np.concatenate([table.ravel() for _, each in decisions for table in (each.strategy, each.values)])
        for array in (
            np.array(json.dumps([self.later, self.seats, told]).encode()),
            self.ranges,
            self._columns,
            tables,
        ):
            np.save(file, array)
        return file.getvalue()

    @classmethod
    def unpacked(cls, packed: bytes) -> "Solution":
        def actions(pairs: list[tuple[str, int]]) -> ActionLine:
            return tuple(Action(Kind(kind), to) for kind, to in pairs)

        load = partial(np.load, io.BytesIO(packed))
        (later, seats, told), ranges, columns, rest = json.loads(load().item()), load(), load(), load()
        decisions = {}
        for line, player, own, width in told:
            tables, rest = rest[: 2 * len(own) * width], rest[2 * len(own) * width :]
            decisions[actions(line)] = Decision(player, actions(own), *tables.reshape(2, len(own), width))
        return cls(Later(later), tuple(seats), ranges, columns, decisions)
