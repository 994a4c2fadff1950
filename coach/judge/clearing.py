"""Decides whether the quick solve is sure enough of a play to call it standard, so that no full solve is needed.

A river needs no value model. There the choice is between the ranges of the turn's two solves.

Where two kinds of action are worth nearly the same, the two solves can differ on which hands take each. They seldom
differ on whether a common play is made at all with a class of hand.
"""

import numpy as np

from coach.judge.cache import SolveCache
from coach.judge.evaluators.book import hands_like
from coach.judge.evaluators.postflop import PostflopEvaluator
from coach.judge.evaluators.preflop import PreflopEvaluator
from coach.judge.range_tracking import propagate_ranges
from coach.judge.verdict import Evaluation
from engine.rules.betting import FOLD, Action, Street
from engine.rules.games import Game
from engine.rules.hand import Spot
from engine.rules.ranges import COMBO_TO_CLASS
from engine.solver.preflop.advice import advise

_WELL_IN_THE_MIX = 0.25
_ALWAYS = 0.9
_NEAR_THE_TOP = 0.015  # In pots.
_COMMON = {Street.FLOP: 0.95, Street.TURN: 0.95, Street.RIVER: 1.1}
"""A kind of play is common if its share of the whole range and its share of the hands like this one add up to this."""


def quick_evaluation(spot: Spot, taken: Action | None, cache: SolveCache) -> Evaluation | None:
    """The quick solve's evaluation, if there is one and it stands. None calls for the full solve."""
    if not spot.betting.street:
        return _plain_fold(spot) if taken == FOLD and Game.of(spot.betting.setup) is Game.CASH else None
    if not taken:
        return None
    quick = PostflopEvaluator(cache, full=False).evaluate(spot, taken)
    return quick if clears(spot, quick, taken, cache) else None


def _plain_fold(spot: Spot) -> Evaluation | None:
    """The evaluation of a fold before the flop, if the quick solve folds this hand and all that are like it."""
    quick = PreflopEvaluator(quick=True).evaluate(spot, FOLD)
    advice = advise(spot.situation, quick=True)
    folds = advice.strategy[0, COMBO_TO_CLASS[hands_like(spot)]]
    return quick if advice.tabled or (advice.actions[0] == FOLD and folds.min() >= _ALWAYS) else None


def clears(spot: Spot, quick: Evaluation, taken: Action, cache: SolveCache) -> bool:
    value, pot_bb = quick.value(taken), spot.betting.pot / spot.betting.setup.big_blind
    assert value
    behind = max(other.ev_bb for other in quick.values) - value.ev_bb
    if len(spot.betting.live) > 2 and spot.betting.street is Street.FLOP:  # Its full solve is only a longer run.
        return not value.off_book and value.frequency >= _WELL_IN_THE_MIX
    if not quick.is_standard(value) or behind > _NEAR_THE_TOP * pot_bb:
        return False
    state = propagate_ranges(spot.situation, spot.seat, spot.cards, (taken,), cache)
    assert state.solution
    node, own = state.solution.at(state.line), state.weights[spot.seat]
    chances = node.strategy[[action.kind is taken.kind for action in node.actions]].sum(axis=0)
    of_all, of_alike = (np.average(chances, weights=hands) for hands in (own, own * hands_like(spot)))
    return bool(of_all + of_alike >= _COMMON[spot.betting.street])
