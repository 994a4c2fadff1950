"""Values before the flop, from the preflop solver and its tables."""

from dataclasses import dataclass

from coach.judge.errors import gap_error, preflop_row
from coach.judge.evaluators.results import action_values, solved
from coach.judge.icm import outcomes
from coach.judge.showdowns import ShowdownEquity
from coach.judge.verdict import ActionEV, Evaluation, Method
from engine.rules.betting import FOLD, Action
from engine.rules.hand import Spot
from engine.rules.pots import winnable
from engine.rules.ranges import COMBO_TO_CLASS, combo
from engine.solver.preflop.advice import advise, class_ranges


@dataclass(frozen=True, slots=True)
class PreflopEvaluator:
    quick: bool = False
    """Whether what the tables lack is solved only roughly."""

    def evaluate(self, spot: Spot, taken: Action | None) -> Evaluation:
        betting, held = spot.betting, COMBO_TO_CLASS[combo(spot.cards)]
        advice = advise(spot.situation, None if taken == FOLD else taken, quick=self.quick)
        weights = class_ranges(spot.situation, quick=self.quick)[:, COMBO_TO_CLASS]
        strategy = advice.strategy[:, COMBO_TO_CLASS]
        showdowns, own = ShowdownEquity(spot, weights), weights[spot.seat]
        values = action_values(spot, advice.actions, advice.values[:, held], strategy, own, showdowns, taken)
        answers = dict(zip(advice.actions, advice.answers[..., held].tolist(), strict=True))
        for index, value in enumerate(values):
            if not value.certain or value.action.aggressive:
                folds, raises, raised = answers[value.action]
                found = {"raises": raises, "raised_bb": raised / betting.setup.big_blind}
                values[index] = value.model_copy(update=found | ({"folds": folds} if value.action.aggressive else {}))
        row, in_prizes = preflop_row(spot.situation), _prizes_per_chip(spot, showdowns)

        def error(first: ActionEV, second: ActionEV) -> float:
            return gap_error(row, betting, first, second) * (in_prizes if first.certain and second.certain else 1)

        return solved(Method.CHARTED, showdowns, values, error)


def _prizes_per_chip(spot: Spot, showdowns: ShowdownEquity) -> float:
    """An error is a share of what is at stake, and a last call may win far less in prizes than in chips."""
    if not (spot.betting.setup.uses_icm and showdowns.closing):
        return 1.0
    prizes = outcomes(spot.betting.after(showdowns.closing.action))[1][:, spot.seat].sum()
    return min(1.0, float(prizes) / winnable(spot.betting))
