"""Values after the flop, from a solve of the street, for any number of players."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import hypot

from coach.judge.cache import SolveCache
from coach.judge.errors import gap_error, postflop_rows
from coach.judge.evaluators.results import action_values, solved
from coach.judge.icm import conceded
from coach.judge.range_tracking import RangeState, frequencies, propagate_ranges
from coach.judge.showdowns import ShowdownEquity, villains_of
from coach.judge.solves import follows_a_quick_solve
from coach.judge.verdict import ActionEV, Evaluation, Method
from engine.equity.hand_strength import possible
from engine.jit.kernel import Floats
from engine.rules.betting import Action, Betting, Kind
from engine.rules.hand import Spot
from engine.rules.ranges import combo
from engine.solver.postflop.live_tree import ActionLine
from engine.solver.postflop.solution import Later, Solution
from engine.solver.street.live import menu_of

_METHODS = {Later.EXACT: Method.SOLVED, Later.GROUPED: Method.BUCKETED, Later.LEARNED: Method.LEARNED}


@dataclass(frozen=True, slots=True)
class PostflopEvaluator:
    cache: SolveCache
    full: bool
    """Whether this street and the earlier ones get their full solves."""

    def evaluate(self, spot: Spot, taken: Action | None) -> Evaluation:
        betting, held, then = spot.betting, combo(spot.cards), (taken,) if taken else ()
        full = betting.street if self.full else None
        state = propagate_ranges(spot.situation, spot.seat, spot.cards, then, self.cache, full=full)
        assert state.solution
        node, showdowns = state.solution.at(state.line), ShowdownEquity(spot, state.weights)
        own, method = state.weights[spot.seat], _METHODS[state.solution.later]
        values = action_values(spot, node.actions, node.values[:, held], node.strategy, own, showdowns, taken)
        values = [_with_answers(value, spot, state, showdowns) for value in values]
        quick_ranges = not self.full and follows_a_quick_solve(spot.situation)
        rows = postflop_rows(betting, method, after_rare_play=state.after_rare_play, quick_ranges=quick_ranges)

        def error(first: ActionEV, second: ActionEV) -> float:
            return hypot(*(gap_error(row, betting, first, second) for row in rows))

        def usual() -> Kind:
            advice = PostflopEvaluator(self.cache, full=False).evaluate(spot, None).advice
            assert advice
            return advice.kind

        size_added = taken and len(node.actions) > len(menu_of(betting).actions(betting, spot.situation.raises))
        return solved(method, showdowns, values, error, usual if size_added else None)


def _with_answers(value: ActionEV, spot: Spot, state: RangeState, showdowns: ShowdownEquity) -> ActionEV:
    """The value, with how often the opponents fold to the action or raise it in the solution."""
    solution, line, betting = state.solution, (*state.line, value.action), spot.betting
    assert solution
    if value.certain or line not in solution:
        return value
    held, ranges = combo(spot.cards), dict(enumerate(state.modelled * possible(spot.cards)))
    folds = raises = raised = 0.0
    for way, chance in _answers(solution, line, spot.seat, ranges):
        after = _after(state.betting, way[len(state.line) :])
        if way in solution:
            reply = solution.at(way)
            won = float(reply.strategy[:, held] @ reply.values[:, held]) + _folding(after) - _folding(betting)
            raises, raised = raises + chance, raised + chance * won
        elif len(after.live) == 1:
            folds += chance
    put_in = max(value.action.to - betting.bets[spot.seat], 0)
    found: dict[str, float | None] = {"raises": raises}
    found["raised_bb"] = (raised / raises if raises else -put_in) / betting.setup.big_blind
    if value.action.aggressive:
        found["folds"] = folds
        if len(betting.live) == 2:
            found["called_equity"] = showdowns.when_called(solution.seat_at(line), solution.at(line).strategy[1])
    return value.model_copy(update=found)


def _answers(
    solution: Solution, line: ActionLine, hero: int, ranges: dict[int, Floats]
) -> Iterator[tuple[ActionLine, float]]:
    """Each way that the opponents can go on, up to the hero's next turn or the end of the street, and its chance."""
    if line not in solution or (seat := solution.seat_at(line)) == hero:
        yield line, 1.0
        return
    node = solution.at(line)
    for action, row, chance in zip(node.actions, node.strategy, frequencies(node, ranges[seat]).tolist(), strict=True):
        if chance > 0:
            for way, later in _answers(solution, (*line, action), hero, ranges | {seat: ranges[seat] * row}):
                yield way, chance * later


def _after(betting: Betting, line: ActionLine) -> Betting:
    for action in line:
        betting = betting.after(action)
    return betting


def _folding(betting: Betting) -> float:
    """What the actor is left with by folding, in chips."""
    return conceded(betting, villains_of(betting)) if betting.setup.uses_icm else betting.stacks[betting.seat]
