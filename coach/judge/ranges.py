"""The ranges behind a verdict's figures, at any moment of the hand, for the pages that show them.

Each function's `full` is what `fully_solved` says of the verdict.
"""

import numpy as np

from coach.judge.cache import IN_MEMORY, SolveCache
from coach.judge.case import Bots
from coach.judge.clearing import quick_evaluation
from coach.judge.earlier_verdicts import THE_BOTS
from coach.judge.opponent_model import known_types
from coach.judge.range_tracking import propagate_ranges
from coach.judge.verdict import Method, Verdict
from engine.bots.policy import Policy
from engine.equity.hand_strength import possible
from engine.jit.kernel import Floats
from engine.rules.betting import Action, Street
from engine.rules.hand import Situation, Spot
from engine.rules.ranges import COMBO_TO_CLASS
from engine.rules.symmetry import canonical, in_own_suits
from engine.solver.postflop.live_tree import ActionLine
from engine.solver.preflop.advice import class_ranges


def policy_behind(spot: Spot, verdict: Verdict, bots: Bots | None) -> Policy | None:
    """The policy whose ranges the verdict's figures rest on. None means the solver's."""
    if not verdict.against_solver:
        return bots.policy if bots and verdict.against == THE_BOTS else known_types(bots, spot)
    return Policy.baseline(spot.betting.setup.seats) if verdict.evaluation.method is Method.NONE else None


def fully_solved(spot: Spot, verdict: Verdict, cache: SolveCache = IN_MEMORY) -> bool:
    """Whether the solver's figures are from the full solve, where there is also a quick one."""
    return quick_evaluation(canonical(spot), verdict.taken, cache) is None


def ranges_after(
    spot: Spot, moves: int, policy: Policy | None, cache: SolveCache = IN_MEMORY, *, full: bool = False
) -> Floats:
    """Each seat's range, [seats, 1326], after that many moves. It may need a solve.

    Combos that hold a card dealt at that very moment are still in it.
    """
    renamed = canonical(spot)
    situation = renamed.as_hand().before(moves).situation()
    return in_own_suits(spot, _weights(renamed, situation, None, policy, cache, full=full)).astype(float)


def ranges_now(
    spot: Spot, taken: Action | None, policy: Policy | None, cache: SolveCache = IN_MEMORY, *, full: bool = False
) -> Floats:
    """Each seat's range at the decision, [seats, 1326], exactly as the values were worked out from it."""
    renamed, then = canonical(spot), tuple(filter(None, [taken])) if spot.betting.street else None
    return _on_the_board(spot, _weights(renamed, renamed.situation, then, policy, cache, full=full))


def own_range_after(
    spot: Spot, action: Action, policy: Policy | None, cache: SolveCache = IN_MEMORY, *, full: bool = False
) -> Floats:
    """The range, [1326], that the hero represents by making this bet or raise."""
    renamed = canonical(spot)
    situation = renamed.as_hand().act(action).situation()
    return _on_the_board(spot, _weights(renamed, situation, None, policy, cache, full=full)[spot.seat])


def _weights(
    spot: Spot, situation: Situation, then: ActionLine | None, policy: Policy | None, cache: SolveCache, *, full: bool
) -> Floats:
    if policy:
        return policy.weights(situation)
    if not spot.betting.street:
        return class_ranges(situation, quick=not full)[:, COMBO_TO_CLASS]
    street, full_flop = spot.betting.street if full else None, spot.betting.street > Street.FLOP
    return propagate_ranges(situation, spot.seat, spot.cards, then, cache, full=street, full_flop=full_flop).weights


def _on_the_board(spot: Spot, weights: Floats) -> Floats:
    return np.asarray(in_own_suits(spot, weights) * possible(spot.situation.board), dtype=float)
