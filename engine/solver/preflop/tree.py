"""Builds the betting tree below one preflop decision, pruned to solve quickly and laid out for the kernels."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from engine.checkpoint import checkpoint
from engine.icm.prizes import endings, icm_values, stakes_in
from engine.jit.kernel import Record
from engine.rules.betting import FOLD, Action, Betting, Kind, Street, fixed_raise
from engine.rules.pots import pots, uncalled
from engine.rules.setup import MAX_SEATS, Limit, Seat
from engine.rules.sizes import effective_stack, passive_actions, shove, usual_raise
from engine.solver.preflop.book import MIXING, at_stake, is_cold, shoves

NOBODY = -1
_LIMIT_DEPTH = 1.5  # In pots: what a fixed-limit hand is taken to have left to play for, however deep the stacks.

NODE = np.dtype(
    [
        ("parent", np.int32),
        ("end", np.int32),  # Nodes are in depth-first order, and this is the first that is not below this one.
        ("depth", np.int32),
        ("mover", np.int32),  # The seat whose action led here.
        ("source", np.int32),  # The row of the mover's range before the action.
        ("folds", np.int32),  # Whether the action was a fold.
        ("raises", np.int32),  # Whether it was a raise.
        ("plays_on", np.int32),  # Whether it was a raise, or a check or call that leaves chips to bet.
        ("cold", np.int32),  # Whether it was a limp or a cold call.
        ("at_stake", np.float32),  # In big blinds, as `at_stake` gives it, if it plays on.
        ("mixing", np.float32),  # The most, in big blinds, that it may lose and still be mixed with the best action.
        ("watchers", np.int32),  # A bit for each live seat that has a decision above, and so needs a value here.
        ("first_pot", np.int32),
        ("last_pot", np.int32),
        ("nets", np.float32, MAX_SEATS),  # Big blinds won for certain since the root, at a leaf or by a folder.
    ]
)
POT = np.dtype([("chips", np.float32), ("first_claim", np.int32), ("last_claim", np.int32)])
CLAIM = np.dtype(
    [
        ("seat", np.int32),
        ("row", np.int32),
        ("depth", np.float32),  # The stack-to-pot ratio on the flop.
        ("position", np.float32),  # The share of the other claimants with chips who act before this one.
        ("players", np.float32),  # How many seats claim the pot.
        ("scale", np.float32),  # What winning the pot is worth to this seat, as a multiple of its chips.
    ]
)


@dataclass(frozen=True, slots=True)
class TreeLimits:
    entrants: int
    """How many seats that have yet to act may enter the pot after the root's actor."""
    raises: int
    """How many raises may follow, the root's included. The last of them is all-in."""
    push_fold: bool = False
    rich: bool = False
    """Whether a seat may cold-call a 3-bet, and whether a 4-bet with three or more in the pot is short of all-in."""
    callers: tuple[int, int] = (MAX_SEATS, MAX_SEATS)
    """How many seats may choose to call the bet that the root's action leaves, and how many each later raise.

    The seats after those have no choice: they call if they are priced in, and otherwise fold. Without this limit, a
    table of limpers makes a tree of millions of nodes.
    """


class Turn(NamedTuple):
    line: tuple[Action, ...]
    """The actions since the root, with those that the tree left no choice about."""
    betting: Betting
    actions: tuple[Action, ...]
    room: int
    """How many more seats may enter the pot."""


@dataclass(frozen=True, slots=True)
class Tree:
    """The ranges that go with a tree are kept in rows: first each seat's at the root, then the mover's at each node."""

    nodes: Record
    pots: Record
    claims: Record
    turns: dict[int, Turn]
    """The decision at each node that has one."""

    def children(self, node: int) -> list[int]:
        """Return the node's children in the order of their actions: fold, check or call, and the raises ascending."""
        return np.flatnonzero(self.nodes["parent"] == node).tolist()


class TooLarge(Exception):
    pass


def build_tree(root: Betting, raises: int, actions: tuple[Action, ...], limits: TreeLimits, most_nodes: int) -> Tree:
    """Build the tree below these actions, after `raises` raises. Raises `TooLarge` if it would exceed `most_nodes`.

    Without ICM, a fold at the root is a leaf worth 0.
    """
    builder = _TreeBuilder(root, raises, limits, most_nodes)
    builder.nodes.append([NOBODY, 0, 0, NOBODY, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, _NOTHING])
    builder.branch(
        Turn((), root, actions, limits.entrants), tuple(range(root.setup.seats)), 0, limits.callers[0], raises
    )
    tree = Tree(
        np.array([tuple(node) for node in builder.nodes], NODE),
        np.array(builder.pots, POT),
        np.array(builder.claims, CLAIM),
        builder.turns,
    )
    if root.setup.uses_icm:
        _apply_icm(tree, root, builder.leaves)
    return tree


def _apply_icm(tree: Tree, root: Betting, leaves: dict[int, Betting]) -> None:
    """Replace the chips at the leaves with ICM values, under which a folded seat still cares how the hand ends."""
    ways = [endings(betting) for betting in leaves.values()]
    stacks, blind = np.concatenate([each for each, _ in ways]), root.setup.big_blind
    distinct, places = np.unique(stacks, axis=0, return_inverse=True)
    values, start = icm_values(root.setup, distinct)[places.ravel()], 0
    values = (values - values[0]) / blind  # Only differences matter, and small numbers keep their precision.
    for index, (_, won) in zip(leaves, ways, strict=True):
        node, own = tree.nodes[index], values[start : start + len(won)]
        start += len(won)
        floor, gains = stakes_in(own, won) if len(won) > 1 else (own[0], ())
        node["nets"][: len(floor)] = floor
        for pot, gain in zip(tree.pots[node["first_pot"] : node["last_pot"]], gains, strict=True):
            claims = tree.claims[pot["first_claim"] : pot["last_claim"]]
            claims["scale"] = gain[claims["seat"]] / pot["chips"]


def _priced_in(betting: Betting) -> bool:
    return betting.to_call <= 2 * betting.bets[betting.seat]


_NOTHING = (0.0,) * MAX_SEATS
_END, _DEPTH, _LEAF = 1, 2, slice(12, None)


class _TreeBuilder:
    def __init__(self, root: Betting, raises: int, limits: TreeLimits, most_nodes: int) -> None:
        self.root, self.last_raise, self.limits, self.most_nodes = root, raises + limits.raises, limits, most_nodes
        self.nodes: list[Record] = []
        self.pots: list[tuple[float, int, int]] = []
        self.claims: list[tuple[Seat, int, float, float, int, float]] = []
        self.leaves: dict[int, Betting] = {}
        self.turns: dict[int, Turn] = {}
        self.uses_icm, self.fixed = root.setup.uses_icm, root.setup.limit is Limit.FIXED_LIMIT

    def branch(self, turn: Turn, rows: tuple[int, ...], watchers: int, calls: int, raises: int) -> None:
        """Add the latest node's children. `calls` is how many more seats may call."""
        checkpoint()
        parent, betting = len(self.nodes) - 1, turn.betting
        seat, blind, self.turns[parent] = betting.seat, betting.setup.big_blind, turn
        # An all-in's values are exact, and under ICM the pot's chips are no measure of what is at stake.
        stack, depth = effective_stack(betting), self.nodes[parent][_DEPTH] + 1
        exact = self.limits.push_fold or self.uses_icm or betting.current_bet >= stack
        mixing = 0 if exact else MIXING * betting.pot / blind
        for action in turn.actions:
            if (index := len(self.nodes)) >= self.most_nodes:
                raise TooLarge
            folds, aggressive = action.kind is Kind.FOLD, action.aggressive
            watching = watchers & ~(1 << seat) if folds and not self.uses_icm else watchers | 1 << seat
            nets = self._nets(betting) if folds else _NOTHING
            plays_on = aggressive or (not folds and action.to < stack)
            kind = folds, aggressive, plays_on, is_cold(betting, action)
            chips = at_stake(betting, action) / blind if plays_on else 0, mixing
            self.nodes.append([parent, index + 1, depth, seat, rows[seat], *kind, *chips, watching, 0, 0, nets])
            if parent or not folds or self.uses_icm:
                enters = betting.answered[seat] is None and action.to > 0 if parent else -folds
                held = (*rows[:seat], MAX_SEATS + index, *rows[seat + 1 :])
                left = self._calls_left(calls, action) if parent else calls
                after = Turn((*turn.line, action), betting.after(action), (), turn.room - enters)
                self._go_on(after, held, watching, left, raises + aggressive)
        self.nodes[parent][_END] = len(self.nodes)

    def _calls_left(self, calls: int, action: Action) -> int:
        if action.aggressive:
            return self.limits.callers[1]
        return calls - 1 if action.kind is Kind.CALL else calls

    def _go_on(self, turn: Turn, rows: tuple[int, ...], watchers: int, calls: int, raises: int) -> None:
        line, betting, _, room = turn
        while betting.street is Street.PREFLOP and betting.actor is not None:
            actions = self._actions(betting, room, raises) if calls > 0 else self._after_the_callers(betting)
            if len(actions) > 1:
                self.branch(Turn(line, betting, actions, room), rows, watchers, calls, raises)
                return
            line, betting = (*line, actions[0]), betting.after(actions[0])
        self._settle(betting, rows)

    def _after_the_callers(self, betting: Betting) -> tuple[Action, ...]:
        """Return the actions once the limit on callers is reached. Only the root's actor, whose values we want, keeps a
        choice.
        """
        if betting.seat == self.root.seat:
            return passive_actions(betting)
        return (betting.check_or_call(),) if _priced_in(betting) else (FOLD,)

    def _actions(self, betting: Betting, room: int, raises: int) -> tuple[Action, ...]:
        seat, actions = betting.seat, passive_actions(betting)
        if betting.answered[seat] is None:
            # A seat that is priced in may always call, or those before it would count on winning its blind.
            priced_in = _priced_in(betting) or (raises < 2 and seat == betting.setup.last_blind)
            if room <= 0:
                return actions if priced_in else (FOLD,)
            small = betting.raise_bounds and betting.to_call < betting.stacks[seat] / 4
            if raises > (2 if self.limits.rich else 1) and not priced_in and small:
                actions = (FOLD,)
        if raises >= self.last_raise or betting.raise_bounds is None:
            return actions
        if self.fixed:
            return (*actions, raised) if (raised := fixed_raise(betting)) else actions
        if self.limits.push_fold:
            # A stack that is much deeper than the all-in that it faces can call, but not re-raise.
            return (
                actions
                if raises and effective_stack(betting) > 3 * betting.current_bet
                else (actions[0], shove(betting))
            )
        # With three or more in the pot the tree would be several times larger, so a re-raise there has only one size.
        crowded = sum(betting.answered[other] is not None or other == seat for other in betting.live) > 2 and raises > 1
        is_last = raises + 1 >= self.last_raise or (crowded and (raises > 2 or not self.limits.rich))
        usual = shove(betting) if is_last else usual_raise(betting, raises)
        if usual == shove(betting) or crowded or not shoves(betting):
            return *actions, usual
        return *actions, usual, shove(betting)

    def _nets(self, betting: Betting) -> list[float]:
        spent = zip(self.root.committed, betting.committed, strict=True)
        return [(before - now) / betting.setup.big_blind for before, now in spent] + [
            *_NOTHING[len(betting.committed) :]
        ]

    def _settle(self, betting: Betting, rows: tuple[int, ...]) -> None:
        """Make the latest node a leaf."""
        setup, stacks, live = betting.setup, betting.stacks, betting.live
        nets, first_pot = self._nets(betting), len(self.pots)
        self.leaves[len(self.nodes) - 1] = betting
        if len(live) == 1:
            nets[live[0]] += betting.pot / setup.big_blind
        else:
            bettor, excess = uncalled(betting)
            nets[bettor] += excess / setup.big_blind
            total, behind = betting.pot - excess, sorted(stacks[seat] for seat in live)[-2]
            behind = min(behind, int(_LIMIT_DEPTH * total)) if self.fixed else behind
            # Later bets are raked too. They are taken to come to one called bet of half the pot.
            kept = 1 - setup.rake_on(total + min(total, 2 * behind)) / total
            for pot in pots(betting):
                first_claim, playing = len(self.claims), [seat for seat in pot.contenders if stacks[seat]]
                for seat in pot.contenders:
                    position = sum(other < seat for other in playing) / max(1, len(playing) - 1)
                    depth = min(stacks[seat], behind) / total
                    self.claims.append((seat, rows[seat], depth, min(position, 1), len(pot.contenders), 1))
                self.pots.append((kept * pot.chips / setup.big_blind, first_claim, len(self.claims)))
        self.nodes[-1][_LEAF] = first_pot, len(self.pots), nets
