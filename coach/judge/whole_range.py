"""The whole range's strategy at a decision, from the same solves that verdicts come from."""

from dataclasses import dataclass, replace

import numpy as np

from coach.judge.cache import SolveCache
from coach.judge.range_tracking import propagate_ranges
from engine.equity.hand_strength import possible
from engine.jit.kernel import Floats
from engine.rules.betting import FOLD, Action, Street
from engine.rules.cards import Cards
from engine.rules.hand import Situation, Spot
from engine.rules.ranges import COMBO_TO_CLASS
from engine.rules.setup import Seat
from engine.rules.symmetry import in_own_suits
from engine.solver.postflop.live_tree import ActionLine
from engine.solver.preflop.advice import advise, class_ranges


@dataclass(frozen=True, slots=True)
class WholeRange:
    actions: tuple[Action, ...]
    """Fold, check or call, and then the sizes ascending."""
    ranges: Floats
    """[seats, 1326]. The actor's holds only the combos that have a strategy."""
    strategy: Floats
    """[actions, 1326]"""
    values_bb: Floats | None
    """[actions, 1326]: what each action wins from here on. None for a policy's own play, which has no values."""

    def in_suits_of(self, spot: Spot) -> "WholeRange":
        """Convert it from the suits of `canonical(spot)` to the spot's own."""
        ranges, strategy = in_own_suits(spot, self.ranges), in_own_suits(spot, self.strategy)
        values = None if self.values_bb is None else in_own_suits(spot, self.values_bb)
        return replace(self, ranges=ranges, strategy=strategy, values_bb=values)


def solved_strategy(
    situation: Situation, hero: Seat, cards: Cards, then: ActionLine, cache: SolveCache, *, full: Street | None
) -> WholeRange:
    """The solver's strategy for whoever is to act. The other arguments are those of `propagate_ranges`."""
    if situation.betting.street is Street.PREFLOP:
        advice = advise(situation, next((action for action in then[:1] if action != FOLD), None))
        actions, ranges = advice.actions, class_ranges(situation)[:, COMBO_TO_CLASS]
        strategy, chips = advice.strategy[:, COMBO_TO_CLASS], advice.values[:, COMBO_TO_CLASS]
    else:
        state = propagate_ranges(situation, hero, cards, then, cache, full=full)
        assert state.solution
        node = state.solution.at(state.line)
        actions, ranges, strategy, chips = node.actions, state.weights, node.strategy, node.values
    ranges = ranges.astype(float) * possible(situation.board)
    ranges[situation.betting.seat] *= strategy.sum(axis=0) > 0.5
    return WholeRange(actions, ranges, np.asarray(strategy, float), chips / situation.setup.big_blind)
