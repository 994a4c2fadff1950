"""Values the betting that follows a flop or a turn, by the value model."""

import numpy as np

from engine.jit.kernel import Flags, Floats
from engine.jit.simd import zeros
from engine.rules.betting import Betting, Street
from engine.rules.setup import Limit, Seat
from engine.solver.street.hands import Hands
from engine.solver.street.later_betting import LaterBetting
from engine.solver.street.network import (
    ALL_IN,
    EARLIER,
    HIDDEN,
    INPUTS,
    LATER,
    OUTPUTS,
    OWN,
    STANDINGS,
    TERMS,
    UNITS,
    Network,
    read_leaves,
    sum_up,
    value_hands,
)
from engine.solver.street.payments import Payments, Stakes
from engine.solver.street.showdown import Facing
from engine.solver.street.tree import Tree

FOLDED = -1


class Working:
    """The model's working for one player, at the onward leaves where they are still in."""

    def __init__(self, tree: Tree, payments: Payments, seat: Seat, hands: Hands, network: Network) -> None:
        own = [leaf for leaf in tree.onward if not tree.states[leaf].folded[seat]]
        roles = [_role(tree.states[leaf], seat, other) for leaf in own for other in tree.seats]
        self.roles = np.array(roles, np.intp).reshape(-1, len(tree.seats))
        """[leaves, players]: the part of the input that each player's summary goes to, or FOLDED."""
        self.layers = tuple(zeros(len(own), size) for size in (INPUTS, HIDDEN, HIDDEN, OUTPUTS))
        self.terms = self.layers[0][:, -TERMS:]
        for terms, leaf in zip(self.terms, own, strict=True):
            terms[:] = _terms(tree.states[leaf], payments.stakes[leaf], seat)
        self.base = zeros(UNITS, hands.width)
        self.base[:] = np.einsum("tu,tc->uc", network.traits[:-1], hands.traits) + network.traits[-1][:, None]
        self.standings, self.scratch = zeros(STANDINGS * len(own), hands.width), zeros(3, hands.width)


class LearnedBetting(LaterBetting):
    def __init__(self, tree: Tree, payments: Payments, hands: list[Hands], network: Network) -> None:
        super().__init__(tree, payments, hands)
        self._network = network
        self.working = [Working(tree, payments, *each, network) for each in zip(tree.seats, hands, strict=True)]
        self._summaries = zeros(len(hands), len(self._rows), UNITS)
        self._all_in = [player for player, rows in enumerate(tree.rows) if not rows]
        """The players who never have a turn."""

    def look(self, due: Flags, facing: list[Facing], reach: list[Floats]) -> None:
        """Sum up every player's range at the onward leaves that are `due`."""
        for player in range(len(reach)):
            self._sum_up(player, due, facing[player], reach[player])

    def _value(self, player: int, step: int, due: Flags, facing: list[Facing], reach: list[Floats]) -> None:
        own, gains = self.working[player], self.gains[player]
        # Each opponent's summary is the one from their own last turn. Fresher ones cost more and solve no better.
        for each in (player, *self._all_in):
            self._sum_up(each, due, facing[each], reach[each])
        rows = np.flatnonzero(due[gains.places])
        read_leaves(rows, own.roles, gains.places, self._summaries, self._network, own.layers)
        value_hands(rows, own.layers[-1], own.base, self._network.standings, own.standings, gains.added)

    def _sum_up(self, player: int, due: Flags, facing: Facing, reach: Floats) -> None:
        own, gains = self.working[player], self.gains[player]
        where = gains.leaves, own.roles, gains.places, due, player, facing, reach
        sum_up(*where, own.base, self._network.standings, own.standings, self._summaries[player], own.scratch)


def _role(state: Betting, seat: Seat, other: Seat) -> int:
    if state.folded[other]:
        return FOLDED
    return OWN if other == seat else ALL_IN if not state.stacks[other] else EARLIER if other < seat else LATER


def _terms(state: Betting, stakes: Stakes, seat: Seat) -> list[float]:
    """What the model is told of the betting to come, each roughly between 0 and 1."""

    def squashed(pots: float, *halves: float) -> list[float]:
        return [pots / (pots + half) for half in halves]

    setup, pot, live = state.setup, state.pot, state.live
    behind = sorted(state.stacks[each] / pot for each in live if state.stacks[each])
    deepest, limit = behind[-2], setup.limit is Limit.FIXED_LIMIT
    rate = setup.rake.basis_points / 10_000 if setup.rake else 0
    still_raked = min(max(setup.rake.cap / rate / pot - 1, 0), 1e6) if setup.rake and rate else 0
    side_pot = sum(each.chips for each in stakes.pots if all(state.stacks[other] for other in each.contenders))
    return [
        *squashed(min(state.stacks[seat] / pot, deepest), 0.3, 1, 3, 10),
        *squashed(deepest, 1, 5),
        *squashed(behind[0], 1, 5),
        *(10 * rate * each for each in squashed(still_raked, 1, 8)),
        float(limit),
        limit * 4 * setup.big_blind / pot,
        1 - side_pot / pot,
        sum(other < seat and state.stacks[other] > 0 for other in live) / 2,
        sum(other > seat and state.stacks[other] > 0 for other in live) / 2,
        float(state.street is Street.RIVER),
    ]
