"""Values against known types or a pool. The solver's actions are each played on against them."""

from math import hypot

from coach.judge.errors import gap_error, pool_row
from coach.judge.evaluators.results import with_errors, worth
from coach.judge.evaluators.rollout import rollout_values
from coach.judge.grade import inaccuracy_bb
from coach.judge.verdict import ActionEV, Evaluation, OffBook
from engine.bots.policy import Policy
from engine.rules.betting import Action
from engine.rules.hand import Spot


class RolledOut:
    """One decision, with each action played on against the policy."""

    def __init__(self, spot: Spot, policy: Policy, solver: Evaluation) -> None:
        """`solver` is the solver's evaluation of it. The actions, their frequencies and the book all come from that."""
        self.spot, self.policy, self.solver = spot, policy, solver
        actions = [value.action for value in solver.values]
        self.played = rollout_values(spot, actions, policy, policy.weights(spot.situation))

    def evaluation(self, taken: Action | None, *, other_bets: bool = True) -> Evaluation:
        """`other_bets` is whether a bet or raise that was not made may be recommended."""
        spot, played = self.spot, self.played
        values = [
            value.model_copy(update={"frequency": solved.frequency, "off_book": solved.off_book})
            for value, solved in zip(played.values, self.solver.values, strict=True)
        ]
        slight = inaccuracy_bb(spot.betting.pot / spot.betting.setup.big_blind)

        fitted = any(self.policy.styles[seat].pool for seat in spot.betting.live)

        def error(first: ActionEV, second: ActionEV) -> float:
            """A type is known exactly. A pool is estimated from a sample, which adds to the rollout's noise."""
            of_the_fit = gap_error(pool_row(spot.betting), spot.betting, first, second) if fitted else 0
            return hypot(played.noise(first, second), of_the_fit)

        def beats(first: ActionEV, second: ActionEV) -> bool:
            return first.ev_bb - second.ev_bb > max(error(first, second), slight)

        # A play that is off the book comes into it where it clearly beats all that are in it.
        by_the_book = max((value for value in values if not value.off_book), key=worth)
        values = [
            value.model_copy(update={"off_book": None})
            if value.off_book is not OffBook.FREE_FOLD and beats(value, by_the_book)
            else value
            for value in values
        ]
        standard = {value.action for value in self.solver.values if self.solver.is_standard(value)}
        allowed = [value for value in values if other_bets or not value.action.aggressive or value.action == taken]
        # Before the flop an unusual play can gain just by surprising the simulated players on the streets to come. So
        # it is allowed where it gains, but is not recommended unless it ends the betting.
        trusted = (value for value in allowed if spot.betting.street or value.certain or value.action in standard)
        # Where every play but a bet is off the book, the most valuable of them stands in.
        top = max((value for value in trusted if not value.off_book), key=worth, default=max(allowed, key=worth))
        best = max(
            (value for value in allowed if value.action in standard and not beats(top, value)), key=worth, default=top
        )
        return with_errors(played.method, played.showdowns, values, best, error)
