"""How a verdict's cost bears on its grade. The headline and the remark both ask here, so that they tell one story."""

from coach.explain.sums import digits_for
from coach.judge.grade import grade_by_cost
from coach.judge.verdict import Grade, Verdict
from engine.rules.betting import Betting

_ROUNDING = 0.001  # In big blinds. The starter drills store four decimal places.


def shows_a_cost(verdict: Verdict, betting: Betting) -> bool:
    """Whether the recommended action's value, as printed, is above that of the action taken."""
    assert verdict.best and verdict.chosen
    return round(verdict.best.ev_bb, digits_for(betting)) > round(verdict.chosen.ev_bb, digits_for(betting))


def cost_shown(verdict: Verdict, betting: Betting) -> float:
    """The cost in big blinds, as a headline prints it."""
    assert verdict.best and verdict.chosen
    digits = digits_for(betting)
    if cost_includes_error(verdict):
        return round(verdict.loss_bb, digits)
    return max(0, round(round(verdict.best.ev_bb, digits) - round(verdict.chosen.ev_bb, digits), digits))


def marked_only_as_off_book(verdict: Verdict, betting: Betting) -> bool:
    """Whether the play is off the book, and would be Good by its cost alone."""
    return bool(verdict.chosen and verdict.chosen.off_book) and not _by_cost(verdict, betting).marked


def softened(verdict: Verdict, betting: Betting) -> bool:
    """Whether the error has made the grade kinder than the cost alone would."""
    assert verdict.grade
    return list(Grade).index(verdict.grade) < list(Grade).index(_by_cost(verdict, betting))


def cost_includes_error(verdict: Verdict) -> bool:
    """Whether it is one of an earlier release's verdicts against bots, which took a cost at the top of its error."""
    assert verdict.chosen
    return verdict.loss_bb > verdict.evaluation.cost(verdict.chosen) + _ROUNDING


def cost_was_waived(verdict: Verdict, betting: Betting) -> bool:
    """Whether it is one of an earlier release's verdicts, which charged nothing for a gap that was in doubt."""
    return verdict.grade is Grade.GOOD and not (verdict.cost_bb or verdict.tip) and shows_a_cost(verdict, betting)


def _by_cost(verdict: Verdict, betting: Betting) -> Grade:
    assert verdict.chosen
    return grade_by_cost(verdict.evaluation, verdict.chosen, betting.pot / betting.setup.big_blind)
