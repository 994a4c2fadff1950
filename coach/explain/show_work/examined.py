"""A judged decision together with the players' ranges, which is what every page works from."""

from dataclasses import dataclass

import numpy as np

from coach.explain.judged import Judged
from coach.judge.cache import IN_MEMORY, SolveCache
from coach.judge.ranges import fully_solved, ranges_now
from engine.bots.policy import Policy
from engine.equity.hand_strength import possible
from engine.jit.kernel import Floats
from engine.lazy import cached_property
from engine.rules.betting import Street
from engine.rules.cards import Cards
from engine.rules.setup import Limit, Seat


@dataclass(frozen=True)
class Examined:
    judged: Judged
    villain: Seat
    """The opponent who matters most."""
    policy: Policy | None
    """The policy that the ranges are inferred from. None means the solver's strategy."""
    cache: SolveCache = IN_MEMORY

    @cached_property
    def ranges(self) -> Floats:
        """Each seat's weight for each combo at this decision, with shape [seats, 1326]."""
        verdict = self.judged.verdict
        return ranges_now(
            self.judged.spot,
            verdict.taken,
            self.policy,
            self.cache,
            full=fully_solved(self.judged.spot, verdict, self.cache),
        )

    @property
    def theirs(self) -> Floats:
        """The villain's weight for each of the 1326 combos, without those that hold one of the hero's cards."""
        return np.asarray(self.ranges[self.villain] * possible(self.held))

    @property
    def held(self) -> Cards:
        return self.judged.spot.cards

    @property
    def board(self) -> Cards:
        return self.judged.spot.situation.board

    @property
    def name(self) -> str:
        return "your opponent" if self.judged.plain else self.judged.betting.setup.positions[self.villain]

    @property
    def can_commit(self) -> bool:
        """Whether it means anything to be committed to the pot: in no-limit for chips, with a card still to come."""
        judged = self.judged
        return (
            len(self.board) in (3, 4) and judged.betting.setup.limit is Limit.NO_LIMIT and not judged.evaluation.prizes
        )

    @property
    def behind(self) -> float:
        """The effective stack between the hero and the villain once any bet is called, in big blinds."""
        betting = self.judged.betting
        ours = betting.stacks[betting.seat] - betting.to_call
        left = min(ours, betting.stacks[self.villain]) / betting.setup.big_blind
        # In fixed-limit, count no more than a bet and a raise on each big-bet street still to come.
        return (
            min(left, 4 * min(Street.RIVER - betting.street, 2)) if betting.setup.limit is Limit.FIXED_LIMIT else left
        )
