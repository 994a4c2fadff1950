"""From a spot and the action taken to a verdict: the opponent model, its evaluation, and the grade."""

from collections.abc import Callable

from coach.judge.cache import IN_MEMORY, SolveCache
from coach.judge.case import Bots
from coach.judge.clearing import quick_evaluation
from coach.judge.evaluators.known_types import RolledOut
from coach.judge.evaluators.postflop import PostflopEvaluator
from coach.judge.evaluators.preflop import PreflopEvaluator
from coach.judge.exploits import find_exploit
from coach.judge.grade import grade, grade_against_pool, grade_against_type, grade_of
from coach.judge.opponent_model import KnownTypes, known_types
from coach.judge.range_tracking import propagate_ranges
from coach.judge.showdowns import ShowdownEquity, villains_of
from coach.judge.verdict import READ, VERSION, ActionEV, Evaluation, Grade, Method, Verdict
from engine.bots.policy import Policy
from engine.rules.betting import FOLD, Action, Betting
from engine.rules.hand import Spot
from engine.rules.pots import winnable
from engine.rules.symmetry import canonical

MOST_ACTIONS = 100


def judge(spot: Spot, taken: Action | None, bots: Bots | None = None, cache: SolveCache = IN_MEMORY) -> Verdict:
    """A pure function of the spot, the action and what the player knows of the bots."""
    if len(spot.situation.moves) > MOST_ACTIONS:
        return ungraded(spot, taken, f"Railbird prices the first {MOST_ACTIONS} actions of a hand.")
    spot, betting = canonical(spot), spot.betting
    gto = against_solver(spot, taken, cache)
    by_solver = _graded(_verdict(betting, taken, gto=gto), betting, grade)
    if not (model := known_types(bots, spot)):
        return by_solver
    if model.is_pool:
        return against_pool(spot, by_solver, model)
    exploitative = RolledOut(spot, model, gto).evaluation(taken)
    exploit = find_exploit(gto, exploitative, taken, betting) if taken else None
    found = {"against": model.name, "exploitative": exploitative, "exploit": exploit}
    verdict = _graded(by_solver.model_copy(update=found), betting, grade_against_type)
    # A read says which way an opponent leans and not how far, which is enough to pick a play but not its size.
    only_the_size = taken and exploitative.advice and taken.kind is exploitative.advice.kind
    if READ in model.name.split(",") and verdict.marked and by_solver.grade is Grade.BEST and only_the_size:
        return _with_a_tip(by_solver, model, exploitative)
    return verdict


def against_pool(spot: Spot, by_solver: Verdict, model: KnownTypes) -> Verdict:
    """A pool is only evidence about these opponents, so it doesn't mark a play that the solver makes. And what a bet
    would win from the pool beyond what it wins from the solver is an exploit, which is a tip and is not charged for.

    Before the flop, a fold that the solver only mixes in is a hand too close for it to call, against ranges that may be
    far tighter than the pool's. The pool settles that where it leaves no doubt. Most of a session is folds that the
    solver nearly always makes, and those are not played on.
    """
    assert by_solver.gto
    standard, taken = by_solver.grade is Grade.BEST, by_solver.taken
    preflop_fold = taken == FOLD and not spot.betting.street
    if standard and preflop_fold and not by_solver.gto.mix:
        return by_solver

    def graded(evaluation: Evaluation) -> Verdict:
        found = {"against": model.name, "exploitative": evaluation}
        return _graded(by_solver.model_copy(update=found), spot.betting, grade_against_pool)

    rolled_out = RolledOut(spot, model, by_solver.gto)
    by_pool = graded(exploitative := rolled_out.evaluation(taken))
    if not taken or by_pool.grade is Grade.BEST:
        return by_pool
    tipped = _with_a_tip(by_solver, model, exploitative)
    if standard:
        return by_pool if preflop_fold and _far_too_good_to_fold(exploitative, spot.betting) else tipped
    assert by_pool.best and by_solver.best
    if not by_pool.best.action.aggressive or by_pool.loss_bb <= by_solver.loss_bb:
        return by_pool
    # With that bet set aside, the pool still grades if it finds a costlier fault, or disputes the solver's.
    rest = graded(rolled_out.evaluation(taken, other_bets=False))
    costlier = rest.marked and rest.loss_bb > by_solver.loss_bb
    disputed = by_solver.marked and exploitative.gap(by_solver.best.action) >= exploitative.gap(taken)
    return rest if (costlier or disputed) and rest.best and not rest.best.off_book else tipped


def _far_too_good_to_fold(evaluation: Evaluation, betting: Betting) -> bool:
    """Whether a mere call, which wins nothing by making anyone fold, gains a blunder's worth beyond the error."""
    fold, call = evaluation.value(FOLD), evaluation.value(betting.check_or_call())
    if not (fold and call):
        return False
    least_gain = call.ev_bb - max(fold.error_bb, call.error_bb)
    return grade_of(least_gain, betting.pot / betting.setup.big_blind) is Grade.BLUNDER


def _with_a_tip(by_solver: Verdict, model: KnownTypes, exploitative: Evaluation) -> Verdict:
    kept = by_solver.grade if by_solver.marked else Grade.GOOD
    found = {"exploitative": exploitative, "tip": model.name, "grade": kept, "cost_bb": by_solver.loss_bb}
    return by_solver.model_copy(update=found)


def _graded(verdict: Verdict, betting: Betting, grading: Callable[[Evaluation, ActionEV, float], Grade]) -> Verdict:
    if not (chosen := verdict.chosen):
        return verdict.model_copy(update={"reason": "The hand stops before this decision."})
    evaluation, pot_bb = verdict.evaluation, betting.pot / betting.setup.big_blind
    return verdict.model_copy(update={"cost_bb": evaluation.cost(chosen), "grade": grading(evaluation, chosen, pot_bb)})


def against_solver(spot: Spot, taken: Action | None, cache: SolveCache) -> Evaluation:
    """The values against opponents who play well. The full solve is kept for plays that the quick one can't clear."""
    full = PostflopEvaluator(cache, full=True) if spot.betting.street else PreflopEvaluator()
    return quick_evaluation(spot, taken, cache) or full.evaluate(spot, taken)


def solve_ahead(spot: Spot, cache: SolveCache) -> None:
    """Make the first solve that a verdict on this decision after the flop will need, unless its size is unusual."""
    spot = canonical(spot)
    propagate_ranges(spot.situation, spot.seat, spot.cards, (), cache)


def ungraded(spot: Spot, taken: Action | None, reason: str) -> Verdict:
    """A verdict with only the price and the equity."""
    spot = canonical(spot)
    showdowns = ShowdownEquity(spot, Policy.baseline(spot.betting.setup.seats).weights(spot.situation))
    return _verdict(spot.betting, taken, gto=showdowns.evaluation(Method.NONE), reason=reason)


def with_values_in_chips(spot: Spot, verdict: Verdict, cache: SolveCache = IN_MEMORY) -> Verdict:
    """Where ICM applies, add the solver's values as they would be if only chips counted."""
    betting = spot.betting
    if not (betting.setup.uses_icm and verdict.best):
        return verdict
    in_chips = canonical(spot.as_hand().with_setup(betting.setup.in_chips()).spot())
    return verdict.model_copy(update={"in_chips": against_solver(in_chips, verdict.taken, cache)})


def _verdict(betting: Betting, taken: Action | None, **found: object) -> Verdict:
    pot_odds = betting.to_call / winnable(betting) if betting.to_call else None
    return Verdict(version=VERSION, taken=taken, villains=villains_of(betting), pot_odds=pot_odds).model_copy(
        update=found
    )
