"""The preflop solver's interface: each action's value at a decision, and the ranges that the actions so far imply."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from engine.jit.kernel import Floats
from engine.rules.betting import FOLD, Action, Betting, Street
from engine.rules.hand import Move, Situation
from engine.rules.ranges import N_HAND_CLASSES
from engine.rules.setup import Limit, Setup
from engine.rules.sizes import PUSH_OR_FOLD_BB, effective_stack, is_ordinary, raises_or_folds, shove
from engine.solver.preflop.book import book_actions
from engine.solver.preflop.decision import COARSE, FINE, QUICK, Decision, price, solve_decision, solve_raise_or_fold
from engine.solver.preflop.lookup import look_up

# Narrowing the ranges takes a solve for each earlier action that the tables lack. Once their work, counted in nodes,
# passes _FINE_WORK the solves are coarse, and past _MOST_WORK the ranges are left as they are. That takes dozens of
# raises and calls.
_FINE_WORK, _MOST_WORK = 3_000, 13_000


@dataclass(frozen=True, slots=True)
class Advice:
    actions: tuple[Action, ...]
    """Fold, check or call, and then the raises ascending."""
    strategy: Floats
    """[actions, 169]"""
    values: Floats
    """[actions, 169]: the chips won from here on. Folding is 0."""
    answers: Floats
    """[actions, 3, 169]: how the opponents respond to each action. answers.py names the rows; RAISED is in chips."""
    tabled: bool
    """Whether it all came from the shipped tables, with no solve."""


@dataclass(frozen=True, slots=True)
class _RangesSoFar:
    likelihoods: Floats
    """[seats, 169]: each class's relative chance of having taken the seat's actions."""
    work: float = 0
    """What the solves behind these ranges took, counted in nodes."""


def advise(
    situation: Situation, taken: Action | None = None, short: float = PUSH_OR_FOLD_BB, *, quick: bool = False
) -> Advice:
    """Value every action at a preflop decision. The action `taken` is among them, at its exact size.

    In a tournament, stacks of up to `short` big blinds play push or fold. If `quick`, what the tables lack is solved
    only roughly.
    """
    moves, betting, nodes = situation.moves, situation.betting, QUICK if quick else FINE
    decision = _with_action(moves, betting, taken, short, nodes)
    limp = betting.check_or_call()
    if limp not in decision.actions and not raises_or_folds(betting, _raises(moves), short):
        limped = _with_action(moves, betting, limp, short, nodes)
        decision = decision.with_left_out(limp, limped.values[1], limped.answers[1], limped.work)
    tabled = not decision.work and not _ranges_so_far(situation.setup, moves, short, quick).work
    return Advice(decision.actions, decision.strategy, decision.values, decision.answers, tabled)


def class_ranges(situation: Situation, short: float = PUSH_OR_FOLD_BB, *, quick: bool = False) -> Floats:
    """[seats, 169]: how likely each seat is to have played each class so before the flop. The likeliest is 1."""
    moves = tuple(move for move in situation.moves if move.before.street is Street.PREFLOP)
    return _ranges_so_far(situation.setup, moves, short, quick).likelihoods.copy()


def warm_preflop() -> None:
    """Compile every kernel or load it from the cache."""
    solve_decision(Betting.start(Setup.standard([300, 300])), 0, np.ones((2, N_HAND_CLASSES)))


def forget_preflop() -> None:
    """For timing a verdict from nothing."""
    for cached in (_ranges_so_far, _with_action, _decision):
        cached.cache_clear()


@lru_cache(1024)
def _ranges_so_far(setup: Setup, moves: tuple[Move, ...], short: float, quick: bool) -> _RangesSoFar:
    """Narrow the ranges by each move in turn."""
    while moves and moves[-1].action == FOLD:
        moves = moves[:-1]
    if not moves:
        return _RangesSoFar(np.ones((setup.seats, N_HAND_CLASSES)))
    past, betting, action = _ranges_so_far(setup, moves[:-1], short, quick), moves[-1].before, moves[-1].action
    if past.work > _MOST_WORK:
        return past
    nodes = QUICK if quick else FINE if past.work < _FINE_WORK else COARSE
    decision = _with_action(moves[:-1], betting, action, short, nodes)
    likelihoods = past.likelihoods.copy()
    own = likelihoods[betting.seat]
    own *= decision.likelihood(action, own)
    own /= own.max()
    return _RangesSoFar(likelihoods, past.work + decision.work)


@lru_cache(1024)
def _with_action(moves: tuple[Move, ...], betting: Betting, taken: Action | None, short: float, nodes: int) -> Decision:
    """Return the decision, with `taken` among its actions unless that is a fold.

    A raise of an ordinary size is taken to be the player's usual one. Any other play outside the strategy is priced
    beside it.
    """
    raises = _raises(moves)
    if taken and taken.aggressive and betting.setup.limit is Limit.NO_LIMIT and taken.to >= effective_stack(betting):
        if taken != shove(betting):  # Any raise that puts everyone all-in is the same raise.
            decision = _with_action(moves, betting, shove(betting), short, nodes)
            return _renamed(decision, shove(betting), taken)
    elif taken and taken.aggressive and _is_a_usual_size(betting, raises, taken, short):
        return _decision(moves, betting, None if taken in book_actions(betting, raises) else taken, short, nodes)
    decision = _decision(moves, betting, None, short, nodes)
    if not taken or taken == FOLD or taken in decision.actions:
        return decision
    return price(
        decision, raises, _ranges_so_far(betting.setup, moves, short, nodes == QUICK).likelihoods, taken, nodes
    )


@lru_cache(1024)
def _decision(moves: tuple[Move, ...], betting: Betting, instead: Action | None, short: float, nodes: int) -> Decision:
    """Look the decision up in the shipped tables, or else solve it. `instead` replaces the usual raise."""
    likelihoods, raises = _ranges_so_far(betting.setup, moves, short, nodes == QUICK).likelihoods, _raises(moves)
    if raises_or_folds(betting, raises, short):
        return solve_raise_or_fold(betting, likelihoods, nodes)
    return look_up(moves, betting, instead) or solve_decision(betting, raises, likelihoods, instead, nodes)


def _is_a_usual_size(betting: Betting, raises: int, action: Action, short: float) -> bool:
    if raises_or_folds(betting, raises, short):
        return False
    return betting.setup.limit is Limit.FIXED_LIMIT or is_ordinary(betting, raises, action)


def _renamed(decision: Decision, old: Action, new: Action) -> Decision:
    def renamed(actions: tuple[Action, ...]) -> tuple[Action, ...]:
        return tuple(new if action == old else action for action in actions)

    return replace(decision, actions=renamed(decision.actions), left_out=renamed(decision.left_out))


def _raises(moves: tuple[Move, ...]) -> int:
    return sum(move.action.aggressive for move in moves)
