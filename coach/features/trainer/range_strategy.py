"""The solver's play at one decision, for every hand at once. It comes from the solves that the judge uses."""

from dataclasses import dataclass

import numpy as np

from coach.judge.cache import IN_MEMORY, SolveCache
from coach.judge.range_tracking import propagate_ranges
from engine.jit.kernel import Floats
from engine.rules.betting import Action
from engine.rules.cards import Cards
from engine.rules.hand import Situation
from engine.rules.ranges import COMBO_TO_CLASS
from engine.rules.setup import Seat
from engine.solver.preflop.advice import advise, class_ranges


@dataclass(frozen=True, slots=True)
class RangeStrategy:
    situation: Situation
    actions: tuple[Action, ...]
    strategy: Floats
    values: Floats
    """The EVs in chips. This and `strategy` have the shape [actions, 1326]."""
    ranges: Floats
    """[seats, 1326]"""

    @classmethod
    def at(
        cls, situation: Situation, cache: SolveCache = IN_MEMORY, hero: tuple[Seat, Cards] | None = None
    ) -> "RangeStrategy":
        """The situation must be in canonical suits. With `hero`, the solve is the one for that seat's very cards."""
        if not situation.betting.street:
            advice, ranges = advise(situation), class_ranges(situation)[:, COMBO_TO_CLASS]
            strategy, values = advice.strategy[:, COMBO_TO_CLASS], advice.values[:, COMBO_TO_CLASS]
            return cls(situation, advice.actions, strategy, values, ranges)
        seat, cards = hero or (situation.betting.seat, None)
        state = propagate_ranges(situation, seat, cards, (), cache)
        assert state.solution
        node = state.solution.at(state.line)
        return cls(situation, node.actions, node.strategy, node.values, state.weights)

    @property
    def weights(self) -> Floats:
        """[1326]: the range of the player to act, scaled so that the likeliest combo is 1."""
        own = self.ranges[self.situation.betting.seat]
        return np.asarray(own / own.max())
