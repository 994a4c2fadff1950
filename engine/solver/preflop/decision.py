"""Solves one preflop decision on demand, from the ranges so far, for every action's value with every class."""

from dataclasses import dataclass, replace

import numpy as np

from engine.jit.kernel import Floats
from engine.rules.betting import FOLD, Action, Betting, Kind
from engine.rules.setup import Limit
from engine.rules.sizes import menu, passive_actions
from engine.solver.preflop.answers import RAISED
from engine.solver.preflop.book import at_stake, book_actions, cold_call_prior, is_cold, smoothing
from engine.solver.preflop.cfr import Outside, equilibrium
from engine.solver.preflop.equities import COMBOS_PER_CLASS
from engine.solver.preflop.tree import TooLarge, Tree, TreeLimits, build_tree

MOST_RAISES = 4
"""An open, a 3-bet, a 4-bet and an all-in."""
_ITERATIONS, _MOST_ITERATIONS = 200, 1_000
_MORE_IF_MIXED, _MORE_IF_EXACT = 100_000, 150_000
"""A small tree gets more iterations: this many, divided by its nodes. A strategy that mixes close actions rests on the
model of later streets, whose error more iterations would not mend. One for all-ins or under ICM has to be exact.
"""
FINE, COARSE, QUICK = 4_000, 600, 500
"""The most nodes in a tree: FINE for a decision that is graded, COARSE for one that narrows a range in a long hand, and
QUICK for telling whether a fold is plain. A QUICK solve also has few iterations.
"""
_QUICK_ITERATIONS = 100
_WHOLE_TREES = {
    Limit.NO_LIMIT: ((TreeLimits(2, MOST_RAISES), 1_500), (TreeLimits(1, MOST_RAISES), FINE)),
    Limit.FIXED_LIMIT: (
        (TreeLimits(2, MOST_RAISES), 1_500),
        (TreeLimits(1, MOST_RAISES), 2_000),
        (TreeLimits(1, 2), 3_000),
    ),
}
"""Trees in which any number of seats may call, each with the most nodes that it may have."""
_UNRAISED_TREES = (
    (TreeLimits(3, MOST_RAISES, callers=(3, 1)), 2_000),
    (TreeLimits(2, MOST_RAISES, callers=(3, 1)), 2_500),
)
"""Tried first where the actor may limp. A limp looks too cheap without room for a raise behind another limper."""
_PRUNED_TREES = (
    TreeLimits(1, MOST_RAISES, callers=(3, 1)),
    TreeLimits(1, 2, callers=(3, 1)),
    TreeLimits(1, 2, callers=(2, 1)),
    TreeLimits(1, 1, callers=(2, 1)),
)
_SMALLEST_TREE = TreeLimits(0, 1, callers=(1, 1))
_MANY_OPPONENTS = 4  # With this many opponents in the pot already, a whole tree is too large to be worth trying.
# Work, in nodes: the fixed cost of a solve, and the cost for each node of a tree that proves too large.
_SETTING_UP, _BUILDING = 100, 0.2
_ANY_HAND = 0.02  # How likely a hand that the strategy never raises is to make an unusual raise, beside one that does.


@dataclass(frozen=True, slots=True)
class Decision:
    betting: Betting
    actions: tuple[Action, ...]
    """Fold, check or call, and then the raises ascending."""
    strategy: Floats
    """[actions, 169]"""
    values: Floats
    """[actions, 169]: the chips won from here on. Folding is 0."""
    answers: Floats
    """[actions, 3, 169]: how the opponents respond to each action. answers.py names the rows; RAISED is in chips."""
    left_out: tuple[Action, ...] = ()
    """The actions that are priced, but are no part of the strategy."""
    work: float = 0
    """What it took to solve, counted in nodes."""

    def likelihood(self, action: Action, own: Floats) -> Floats:
        """[169]: each class's chance of taking the action, after smoothing. own[169] is the actor's range."""
        row = self.actions.index(action)
        losses, stake = self.values.max(axis=0) - self.values[row], at_stake(self.betting, action)
        prior = self.prior(action) if action in self.left_out or is_cold(self.betting, action) else 1.0
        strategy: Floats = self.strategy[row]
        rule = smoothing(action.aggressive and action not in self.left_out)
        return strategy + rule.added(strategy, losses, own * COMBOS_PER_CLASS, stake, prior)

    def prior(self, action: Action) -> Floats:
        """[169]: the hands with which people make a play that the strategy seldom or never does.

        They limp and cold-call with middling hands, and make an unusual raise with the hands that they would raise.
        """
        if not action.aggressive:
            return cold_call_prior()
        return np.asarray(self.strategy[[each.aggressive for each in self.actions]].sum(axis=0) + _ANY_HAND)

    def with_left_out(self, action: Action, values: Floats, answers: Floats, work: float = 0) -> "Decision":
        """Return the decision with one more action, which the strategy never takes."""
        row = sum(not each.aggressive or each.to < action.to for each in self.actions) if action.aggressive else 1
        return Decision(
            self.betting,
            (*self.actions[:row], action, *self.actions[row:]),
            np.insert(self.strategy, row, 0, axis=0),
            np.insert(self.values, row, values, axis=0),
            np.insert(self.answers, row, answers, axis=0),
            (*self.left_out, action),
            self.work + work,
        )


def solve_decision(
    betting: Betting, raises: int, likelihoods: Floats, instead: Action | None = None, most_nodes: int = FINE
) -> Decision:
    """Solve the decision after `raises` raises, for the ranges likelihoods[seats, 169].

    `instead` replaces the usual raise.
    """
    return _solve(betting, raises, book_actions(betting, raises, instead), likelihoods, most_nodes)


def solve_raise_or_fold(betting: Betting, likelihoods: Floats, most_nodes: int = FINE) -> Decision:
    """Solve an unraised pot in which the actor makes the largest raise or else folds (or checks, if that is free)."""
    actions = passive_actions(betting)[0], menu(betting, 0)[-1]
    return _solve(betting, 0, actions, likelihoods, most_nodes, push_fold=True)


def price(decision: Decision, raises: int, likelihoods: Floats, action: Action, most_nodes: int = FINE) -> Decision:
    """Return the decision with an action that its strategy leaves out, such as an open-limp or a wild raise.

    The betting after that action is solved as a game of its own. The action's range is the hands that people play so,
    joined by any hand that would do better there than by the strategy. So the opponents neither ignore a trap nor fear
    one too much. This is the nested subgame solving of Brown and Sandholm (2017).
    """
    betting = decision.betting
    best = decision.values[[each not in decision.left_out for each in decision.actions]].max(axis=0)
    outside = Outside(best / betting.setup.big_blind, decision.prior(action))
    found = _solve(betting, raises, (FOLD, action), likelihoods, most_nodes, outside=outside)
    return decision.with_left_out(action, found.values[1], found.answers[1], found.work)


def _richest_tree(
    betting: Betting, raises: int, actions: tuple[Action, ...], most_nodes: int, *, push_fold: bool
) -> tuple[Tree, float]:
    """Return the most detailed tree that fits in `most_nodes`, and the work of building and solving it."""
    setup, work = betting.setup, float(_SETTING_UP)
    opponents_in = sum(betting.answered[seat] is not None for seat in betting.live if seat != betting.seat)
    whole = _WHOLE_TREES[setup.limit] if opponents_in < _MANY_OPPONENTS else ()
    if whole and not raises and setup.limit is Limit.NO_LIMIT and any(each.kind is Kind.CALL for each in actions):
        whole = (*_UNRAISED_TREES, *whole[1:]) if len(betting.live) > 3 else whole
    raises_left = max(2, MOST_RAISES - raises) if setup.limit is Limit.NO_LIMIT else MOST_RAISES
    # Under ICM each leaf costs more to value, and every seat needs a value there, so trees must be smaller.
    share = 0.6 if setup.uses_icm else 1
    for limits, nodes in (*whole, *((each, FINE) for each in _PRUNED_TREES)):
        limits = replace(limits, raises=min(limits.raises, raises_left), push_fold=push_fold)
        try:
            tree = build_tree(betting, raises, actions, limits, int(share * min(nodes, most_nodes)))
            break
        except TooLarge:
            work += _BUILDING * min(nodes, most_nodes)
    else:
        tree = build_tree(betting, raises, actions, replace(_SMALLEST_TREE, push_fold=push_fold), FINE)
    return tree, work + len(tree.nodes) / share


def _solve(
    betting: Betting,
    raises: int,
    actions: tuple[Action, ...],
    likelihoods: Floats,
    most_nodes: int,
    *,
    push_fold: bool = False,
    outside: Outside | None = None,
) -> Decision:
    tree, work = _richest_tree(betting, raises, actions, most_nodes, push_fold=push_fold)
    more = _MORE_IF_MIXED if tree.nodes["mixing"][1] else _MORE_IF_EXACT
    iterations = min(_ITERATIONS + more // len(tree.nodes), _MOST_ITERATIONS)
    iterations = _QUICK_ITERATIONS if most_nodes == QUICK else iterations
    strategy, values, answers = equilibrium(tree, likelihoods, iterations, tree.children(0), outside)
    blind, nothing = betting.setup.big_blind, np.zeros(1)
    if betting.setup.uses_icm:
        nothing = values[0] * blind if actions[0] == FOLD else nothing + _conceded(betting, tree)
    answers[:, RAISED] = answers[:, RAISED] * blind - nothing
    return Decision(betting, actions, strategy, values * blind - nothing, answers, work=work)


def _conceded(betting: Betting, tree: Tree) -> float:
    """Return the ICM value that counts as 0 when the actor can check, and so has no fold to measure from.

    It is the actor's value at the tree's first leaf, if they lose the pot there.
    """
    first = tree.nodes[tree.nodes["end"] == np.arange(1, len(tree.nodes) + 1)][0]
    return float(first["nets"][betting.seat]) * betting.setup.big_blind
