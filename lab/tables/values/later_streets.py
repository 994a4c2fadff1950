"""The slow solve that the value model learns from: the turn and river below one leaf, for two to four players."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from engine.jit.kernel import Floats, Index, Ints, Record, allocating_kernel, kernel
from engine.jit.simd import SIMD_WIDTH, load, splat, store, zeros
from engine.rules.betting import Action, Betting, Kind, Street, fixed_raise
from engine.rules.setup import Limit
from engine.rules.sizes import effective_stack, geometric_sizing, passive_actions
from engine.solver.postflop.combos import multiply
from engine.solver.postflop.live_tree import ActionLine
from engine.solver.postflop.regret import backward_cfv, forward_reach, iteration_weight
from engine.solver.street.payments import PAYMENT, Payments
from engine.solver.street.tree import MOST_PLAYERS, Tree, build_tree
from lab.tables.values.cells import Cells

_ROUND = np.dtype(
    [
        *((name, np.int32) for name in ("target", "first", "last")),
        *((name, np.int32, MOST_PLAYERS) for name in ("reach", "first_payment", "last_payment")),
    ],
    align=True,
)
"""A river's betting, or a result that needs none. It takes the turn's rows of `reach`, and adds to node `target`."""
_ABANDONED = 1e-5  # A round that less than this share of the opponents' deals reach is skipped.
_GAUSS = 12**-0.5


class _Game(NamedTuple):
    turn: Record
    moved: Ints
    """[players, nodes]: the turn's nodes that hold each player's reach, and after them -1."""
    targets: Ints
    rounds: Record
    rivers: Record
    """Every round's nodes. Their children and reach count from the round's own root."""
    payments: Record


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


class LaterStreets:
    """CFR on all the betting after one leaf of a flop or a turn. It averages its iterations' values."""

    def __init__(self, leaf: Betting, cells: Cells, players: Ints) -> None:
        """`players` is the place in `cells` of each player who is still in."""
        self._cells, self._players = cells, players
        turn = build_tree(leaf, later_moves) if leaf.street is Street.TURN else _over(leaf, leaf.live)
        self._game, rows = _game_of(leaf, turn)
        (_, turns, width, size), count, nodes = cells.down.shape, len(players), len(turn.nodes)
        self._regrets = zeros(count, turns, max(*turn.rows, 1), width), zeros(count, turns, max(*rows, 1), size)
        largest = int((self._game.rounds["last"] - self._game.rounds["first"]).max())
        self._turn = (
            zeros(count, nodes, width),
            zeros(nodes + 2, width),
            zeros(count, nodes, size),
            zeros(nodes + 2, size),
        )
        self._river = zeros(count, largest, size), zeros(largest, size), zeros(2, size)
        self._won, self._met = np.zeros((2, count, width))

    def traverse(self, player: int, entering: Floats, step: int) -> Floats:
        """Return [columns]: the pots that the betting adds to each hand, against entering[players, columns]."""
        masses = entering.sum(axis=1, keepdims=True)
        self._turn[0][:, 0] = entering / masses
        added, deals = self._pass(player, step, float(masses.prod(dtype=float) / masses[player, 0]))
        return np.asarray(added / np.maximum(deals, np.float32(1e-30)))

    def solve(self, entering: Floats, iterations: int) -> None:
        """Run every player's iterations for ranges that stay as they are."""
        self._turn[0][:, 0] = entering / entering.sum(axis=1, keepdims=True)
        for step in range(1, iterations + 1):
            for player in range(len(entering)):
                self._pass(player, step, 1)

    def average(self) -> Floats:
        """[players, columns]: the mean of what `traverse` has returned, with the later iterations counting for more."""
        return np.asarray(self._won / np.maximum(self._met, 1e-300), np.float32)

    def _pass(self, player: int, step: int, mass: float) -> tuple[Floats, Floats]:
        played, checked_down, deals = found = np.zeros((3, self._won.shape[1]), np.float32)
        _traverse(self._game, self._cells, self._players, player, self._regrets, self._turn, self._river, step, found)
        played -= checked_down
        self._won[player] += iteration_weight(step) * mass * played
        self._met[player] += iteration_weight(step) * mass * deals
        return played, deals


def _over(state: Betting, seats: tuple[int, ...]) -> Tree:
    """A tree in which nobody has anything to decide."""
    return build_tree(replace(state, actor=None), later_moves, seats)


def _game_of(root: Betting, turn: Tree) -> tuple[_Game, list[int]]:
    """The game, and how many actions each player has on the rivers.

    Two more targets follow the turn's nodes: each hand's value if the pot is checked down, and the weight of its deals.
    """
    seats, count, reaches = turn.seats, len(turn.nodes), turn.nodes["reach"]
    rounds: list[tuple[object, ...]] = []
    rivers, payments, rows, ends = [], [], [0] * len(seats), [0, 0]

    def add(target: int, source: int, tree: Tree, paid: list[Record]) -> None:
        nodes, limits = tree.nodes.copy(), np.zeros(MOST_PLAYERS + 1, int)
        nodes["row"] += np.array(rows)[nodes["actor"]]
        limits[: len(seats) + 1] = ends[1] + np.cumsum([0, *map(len, paid)])
        rounds.append((target, ends[0], ends[0] + len(nodes), reaches[source], limits[:-1], limits[1:]))
        rivers.append(nodes)
        payments.extend(paid)
        rows[:], ends[:] = np.add(rows, tree.rows).tolist(), (ends[0] + len(nodes), limits[len(seats)])

    def constants(pots: list[float]) -> list[Record]:
        return [np.array([(0, 0, False, each)] if each else [], PAYMENT) for each in pots]

    for leaf in turn.leaves:
        river = build_tree(turn.states[leaf] if count > 1 else root, later_moves, seats)
        add(leaf, leaf, river, Payments(river, root).by_player)
    over = _over(root, seats)
    for index in turn.decisions:
        state, leaf = turn.states[index], turn.children(index)[0]
        if turn.lines[leaf][-1].kind is Kind.FOLD:
            while turn.children(leaf):
                leaf = turn.children(leaf)[0]
            lost = (state.stacks[state.seat] - root.stacks[state.seat]) / root.pot
            add(leaf, index, over, constants([lost * (seat == state.seat) for seat in seats]))
    add(count, 0, over, Payments(over).by_player)
    add(count + 1, 0, over, constants([1.0] * len(seats)))
    moved = np.full((len(seats), count + 1), -1)
    for player, row in enumerate(moved):
        own = np.unique(reaches[:, player])
        row[: len(own)] = own
    targets = np.array([*turn.leaves, count, count + 1])
    game = _Game(turn.nodes, moved, targets, np.array(rounds, _ROUND), np.concatenate(rivers), np.concatenate(payments))
    return game, rows


@allocating_kernel
def _traverse(
    game: _Game,
    cells: Cells,
    places: Ints,
    player: int,
    regrets: tuple[Floats, Floats],
    turn: tuple[Floats, ...],
    river: tuple[Floats, ...],
    step: int,
    found: Floats,
) -> None:
    """Add to found[3, columns] the player's values at the root and at the two extra targets, on every turn card."""
    reach, values, dealt, won = turn
    nodes, top, no_sums = game.turn, np.intp(0), values[:0]
    masses = np.ones((len(places), len(nodes)))
    for card in range(cells.down.shape[1]):
        for other in range(len(places)):
            if other != player:
                forward_reach(nodes, top, len(nodes), other, regrets[0][other, card], no_sums, reach[other], step)
                rows = game.moved[other, : np.argmin(game.moved[other])]
                multiply(reach[other], rows, cells.down[places[other], card], dealt[other], rows)
                for row in rows:
                    masses[other, row] = reach[other, row].sum()
        for target in game.targets:
            for column in range(0, won.shape[1], SIMD_WIDTH):
                store(won, target, column, splat(0))
        for each in game.rounds:
            mass = 1.0
            for other in range(len(places)):
                mass *= masses[other, each.reach[other]]
            if mass > _ABANDONED and each.first_payment[player] < each.last_payment[player]:
                _play_round(game, each, cells.tiers, player, regrets[1], card, dealt, won, river, step)
        multiply(won, game.targets, cells.up[places[player], card], values, game.targets)
        backward_cfv(nodes, top, len(nodes), player, regrets[0][player, card], no_sums, values, step)
        for place, row in enumerate((top, len(nodes), len(nodes) + 1)):
            for column in range(0, values.shape[1], SIMD_WIDTH):
                store(found, place, column, load(found, place, column) + load(values, row, column))


@kernel
def _play_round(
    game: _Game,
    each: Record,
    tiers: int,
    player: int,
    regrets: Floats,
    card: int,
    dealt: Floats,
    won: Floats,
    river: tuple[Floats, ...],
    step: int,
) -> None:
    reach, values, scratch = river
    nodes, top, no_sums, size = game.rivers[each.first : each.last], np.intp(0), values[:0], won.shape[1]
    for other in range(len(dealt)):
        if other != player:
            theirs, entering = reach[other], dealt[other]
            for column in range(0, size, SIMD_WIDTH):
                store(theirs, 0, column, load(entering, each.reach[other], column))
            forward_reach(nodes, top, len(nodes), other, regrets[other, card], no_sums, theirs, step)
    for index in range(len(nodes)):
        if not nodes[index].actions:
            for column in range(0, size, SIMD_WIDTH):
                store(values, index, column, splat(0))
    rows = reach.reshape(-1, size)
    for place in range(each.first_payment[player], each.last_payment[player]):
        for start in range(0, size, tiers * SIMD_WIDTH):
            _pay(game.payments[place], player, len(dealt), rows, start, start + tiers * SIMD_WIDTH, scratch, values)
    backward_cfv(nodes, top, len(nodes), player, regrets[player, card], no_sums, values, step)
    for column in range(0, size, SIMD_WIDTH):
        store(won, each.target, column, load(won, each.target, column) + load(values, 0, column))


@kernel
def _pay(
    payment: Record, player: int, players: int, reach: Floats, start: Index, end: Index, scratch: Floats, values: Floats
) -> None:
    """Add a payment to its leaf's cells from `start` to `end`. reach[players × nodes, cells] is everyone's."""
    paid, rivals, nodes = splat(payment.pots), 0, len(values)
    for other in range(players):
        if other == player:
            continue
        row, weaker = other * nodes + payment.reach[other], splat(0)
        if not payment.rivals[other]:
            for column in range(start, end, SIMD_WIDTH):
                weaker += load(reach, row, column)
            paid *= weaker
            continue
        # Hands in one tier tie, and two well-chosen shares of the tied hands split the pot exactly (Gauss's rule).
        for column in range(start, end, SIMD_WIDTH):
            tied = load(reach, row, column)
            low, high = weaker + splat(0.5 - _GAUSS) * tied, weaker + splat(0.5 + _GAUSS) * tied
            store(scratch, 0, column, low * load(scratch, 0, column) if rivals else low)
            store(scratch, 1, column, high * load(scratch, 1, column) if rivals else high)
            weaker += tied
        rivals += 1
    for column in range(start, end, SIMD_WIDTH):
        share = splat(0.5) * (load(scratch, 0, column) + load(scratch, 1, column)) if rivals else splat(1)
        store(values, payment.leaf, column, load(values, payment.leaf, column) + paid * share)
