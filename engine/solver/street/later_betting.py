"""Values the betting that follows a flop or a turn, by the value model."""

import numpy as np

from engine.jit.kernel import Flags, Floats, Ints, Record, allocating_kernel, kernel
from engine.jit.simd import SIMD_WIDTH, load, splat, store, zeros
from engine.rules.betting import Betting, Street
from engine.rules.setup import Limit, Seat
from engine.solver.postflop.regret import AVERAGE, iteration_weight
from engine.solver.street.hands import Hands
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
from engine.solver.street.payments import PAYMENT, Payments, Stakes, rivals_among
from engine.solver.street.showdown import Facing, row_of
from engine.solver.street.tree import MOST_PLAYERS, Tree

FOLDED = -1
_RARE, _RARE_STRIDE = 0.01, 6
"""A leaf that less than this share of the opponents' deals reach is valued afresh only once in so many iterations."""


class Working:
    """The model's working for one player, at the onward leaves where they are still in."""

    def __init__(self, tree: Tree, payments: Payments, seat: Seat, hands: Hands, network: Network) -> None:
        onward = tree.onward
        self.places = np.flatnonzero([not tree.states[leaf].folded[seat] for leaf in onward])
        """Where each of those leaves is among all the onward ones."""
        own = [onward[place] for place in self.places]
        self.leaves: Record = np.array([_leaf(tree, payments, seat, leaf) for leaf in own], PAYMENT)
        """Their `pots` is what one of the model's pots is worth to the player."""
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
        self.added, self.won, self.met = zeros(3, len(own), hands.width)
        """The model's last answer, and the two sums that average its answers. Each is [leaves, columns]."""


class LaterBetting:
    """Asks the model about each iteration's ranges.

    Its answer for the average strategy's ranges would be less accurate than the average of those answers, so that is
    what a finished solve reports.
    """

    def __init__(self, tree: Tree, payments: Payments, hands: list[Hands], network: Network) -> None:
        self._network, self._rows = network, tree.nodes["reach"][tree.onward]
        self.working = [Working(tree, payments, *each, network) for each in zip(tree.seats, hands, strict=True)]
        self._summaries = zeros(len(hands), len(self._rows), UNITS)
        self._all_in = [player for player, rows in enumerate(tree.rows) if not rows]
        """The players who never have a turn."""

    def look(self, due: Flags, facing: list[Facing], reach: list[Floats]) -> None:
        """Sum up every player's range at the onward leaves that are `due`."""
        for player in range(len(reach)):
            self._sum_up(player, due, facing[player], reach[player])

    def add(self, player: int, step: int, facing: list[Facing], reach: list[Floats], values: Floats) -> None:
        """Add the later betting to the player's values[nodes, columns]."""
        own = self.working[player]
        if step == AVERAGE:
            own.added[:] = own.won / np.maximum(own.met, np.float32(1e-36))
        else:
            due = _due(own.places, self._rows, facing[player].shares, player, step)
            # Each opponent's summary is the one from their own last turn. Fresher ones cost more and solve no better.
            for each in (player, *self._all_in):
                self._sum_up(each, due, facing[each], reach[each])
            rows = np.flatnonzero(due[own.places])
            read_leaves(rows, own.roles, own.places, self._summaries, self._network, own.layers)
            value_hands(rows, own.layers[-1], own.base, self._network.standings, own.standings, own.added)
        _add(own.leaves, player, facing[player], own.added, iteration_weight(step), own.won, own.met, values)

    def _sum_up(self, player: int, due: Flags, facing: Facing, reach: Floats) -> None:
        own = self.working[player]
        where = own.leaves, own.roles, own.places, due, player, facing, reach
        sum_up(*where, own.base, self._network.standings, own.standings, self._summaries[player], own.scratch)


def _role(state: Betting, seat: Seat, other: Seat) -> int:
    if state.folded[other]:
        return FOLDED
    return OWN if other == seat else ALL_IN if not state.stacks[other] else EARLIER if other < seat else LATER


def _leaf(tree: Tree, payments: Payments, seat: Seat, leaf: int) -> tuple[object, ...]:
    state, stakes, worth = tree.states[leaf], payments.stakes[leaf], 1.0
    if state.setup.uses_icm:
        # The model knows only chips, so each is given what a chip of the present pot is worth in prizes.
        own = [place for place, pot in enumerate(stakes.pots) if seat in pot.contenders]
        worth = sum(stakes.gains[place][seat] for place in own) / sum(stakes.pots[place].chips for place in own)
    return leaf, tree.nodes["reach"][leaf], rivals_among(tree, state.live, seat), worth * state.pot / payments.unit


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


@allocating_kernel
def _due(places: Ints, rows: Ints, shares: Floats, player: int, step: int) -> Flags:
    """Which onward leaves to value for the player now. rows[leaves, players] is where everyone's reach is at each."""
    due = np.zeros(len(rows), np.bool_)
    for place in places:
        met = 1.0
        for other in range(MOST_PLAYERS):
            if other != player and rows[place, other]:
                met *= shares[rows[place, other]]
        due[place] = met > _RARE or step == 1 or (step + place) % _RARE_STRIDE == 0
    return due


@kernel
def _add(
    leaves: Record, player: int, facing: Facing, added: Floats, weight: float, won: Floats, met: Floats, values: Floats
) -> None:
    for place in range(len(leaves)):
        leaf = leaves[place]
        for column in range(0, values.shape[1], SIMD_WIDTH):
            dealt = splat(1)
            for other in range(facing.players):
                if other != player:
                    dealt *= load(facing.faced, row_of(facing, leaf, other), column)
            value = dealt * load(added, place, column)
            store(values, leaf.leaf, column, load(values, leaf.leaf, column) + splat(leaf.pots) * value)
            store(won, place, column, load(won, place, column) + splat(weight) * value)
            store(met, place, column, load(met, place, column) + splat(weight) * dealt)
