"""The strategy at a place. At a verdict's own decision it comes from the very solve that graded it."""

from dataclasses import replace

import numpy as np

from coach.explain.opponents import opponents_of
from coach.features.browser.opponents import OPPONENTS
from coach.features.browser.place import Place
from coach.judge.cache import SolveCache
from coach.judge.range_exploit import exploiting, policy_strategy
from coach.judge.ranges import fully_solved, policy_behind
from coach.judge.verdict import SOLVER, Evaluation
from coach.judge.whole_range import WholeRange, solved_strategy
from engine.bots.policy import Policy
from engine.rules.hand import Spot
from engine.rules.ranges import COMBO_TO_CLASS, combo
from engine.rules.symmetry import canonical
from engine.solver.postflop.live_tree import ActionLine


def strategy_at(place: Place, cache: SolveCache) -> WholeRange:
    spot, policy = Spot(place.hand.situation(), place.cards), _policy(place)
    renamed, hero = canonical(spot), place.hero
    if policy and place.seat != hero:
        return policy_strategy(renamed.situation, policy).in_suits_of(spot)
    full = spot.betting.street if _fully_solved(place, cache) else None
    found = solved_strategy(renamed.situation, hero, renamed.cards, _real_line(place), cache, full=full)
    if policy and spot.seat == hero:
        found = exploiting(renamed.situation, policy, found)
    return found.in_suits_of(spot)


def evaluation_at(place: Place) -> Evaluation | None:
    """The verdict's own evaluation, if this is its decision and it has one against this opponent."""
    if not (place.origin and place.at_origin):
        return None
    verdict = place.origin.verdict
    return verdict.evaluation if place.against == verdict.against else verdict.gto if place.against == SOLVER else None


def as_in_the_verdict(place: Place, found: WholeRange) -> WholeRange:
    """The strategy, with the hero's own hand played as the verdict says.

    A verdict tidies a mix that has not converged, and against a type it rolls out that very hand.
    """
    if not (evaluation := evaluation_at(place)):
        return found
    values = (evaluation.value(action) for action in found.actions)
    mix = [(each.frequency if place.against == SOLVER else each == evaluation.best) if each else 0 for each in values]
    if sum(mix) < 0.99:  # A verdict from an earlier release may have other sizes.
        return found
    held, strategy = combo(place.cards), found.strategy.copy()
    alike = [held] if place.hand.board else np.flatnonzero(COMBO_TO_CLASS[held] == COMBO_TO_CLASS)
    strategy[:, alike] = np.array(mix, float)[:, None]
    return replace(found, strategy=strategy)


def opponent_in_words(place: Place) -> str:
    """Worded to follow "against"."""
    if place.origin and SOLVER != place.against == place.origin.verdict.against:
        return opponents_of(place.origin.verdict)
    return OPPONENTS[place.against].in_words


def _policy(place: Place) -> Policy | None:
    if (origin := place.origin) and SOLVER != place.against == origin.verdict.against:
        return policy_behind(origin.spot, origin.verdict, origin.bots)
    return OPPONENTS[place.against].policy(place.hand.setup, place.hero)


def _real_line(place: Place) -> ActionLine:
    """The rest of this street in the verdict's hand, up to the action that it graded, if the place is on the way there.

    Those actions' sizes were in the verdict's trees.
    """
    if not (origin := place.origin):
        return ()
    hand, real = place.hand, origin.spot.as_hand()
    real = real.act(origin.verdict.taken) if origin.verdict.taken else real
    if real.moves[: len(hand.moves)] != hand.moves or real.runout[: len(hand.runout)] != hand.runout:
        return ()
    return tuple(move.action for move in real.moves[len(hand.moves) :] if move.before.street is hand.betting.street)


def _fully_solved(place: Place, cache: SolveCache) -> bool:
    """Whether to ask for the full solve. That is so everywhere but on a street whose verdict did not."""
    street = place.hand.betting.street
    if not (origin := place.origin) or street is not origin.spot.betting.street:
        return True
    return fully_solved(origin.spot, origin.verdict, cache)
