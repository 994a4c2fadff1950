"""Grades an action by two questions: is it a standard play, and what does it cost? It knows no method."""

from coach.judge.verdict import ActionEV, Evaluation, Grade

_GRADES = list(Grade)


def grade(evaluation: Evaluation, value: ActionEV, pot_bb: float) -> Grade:
    """The grade against the solver. The pot is counted before the hero acts."""
    return Grade.BEST if evaluation.is_standard(value) else _below_best(evaluation, value, pot_bb)


def grade_against_type(evaluation: Evaluation, value: ActionEV, pot_bb: float) -> Grade:
    """Against a known type, Best is the most valuable play, within the error.

    A wide error proves little, so a play that the solver doesn't make must also be cheap.
    """
    cost = evaluation.cost(value)
    level = cost <= value.error_bb and (evaluation.is_standard(value) or cost < inaccuracy_bb(pot_bb))
    return Grade.BEST if level and not value.off_book else _below_best(evaluation, value, pot_bb)


def grade_against_pool(evaluation: Evaluation, value: ActionEV, pot_bb: float) -> Grade:
    """As against a type, but a standard play is also Best where it loses less than an inaccuracy.

    Any other play is only Good if some action is clearly worth more, even one that is not recommended.
    """
    slight = inaccuracy_bb(pot_bb)
    if evaluation.is_standard(value):
        return Grade.BEST if evaluation.cost(value) < slight else grade_against_type(evaluation, value, pot_bb)
    if max(other.ev_bb for other in evaluation.values) - value.ev_bb > max(value.error_bb, slight):
        return _below_best(evaluation, value, pot_bb)
    return grade_against_type(evaluation, value, pot_bb)


def grade_of(cost_bb: float, pot_bb: float) -> Grade:
    """The grade that a cost earns by its size alone, from Good down."""
    if cost_bb >= max(2, 0.3 * pot_bb):
        return Grade.BLUNDER
    if cost_bb >= min(5, max(0.5, 0.1 * pot_bb)):
        return Grade.MISTAKE
    return Grade.INACCURACY if cost_bb >= inaccuracy_bb(pot_bb) else Grade.GOOD


def grade_by_cost(evaluation: Evaluation, value: ActionEV, pot_bb: float) -> Grade:
    """The grade that an action's cost earns, before the error and the book are considered."""
    cost = evaluation.cost(value)
    if not evaluation.prizes:
        return grade_of(cost, pot_bb)
    # A pot that is large in chips may be worth little in prizes, and a loss that it would dwarf is still a mistake.
    in_prizes = min(grade_of(cost, evaluation.prizes.pot_bb), Grade.MISTAKE, key=_GRADES.index)
    return max(grade_of(cost, pot_bb), in_prizes, key=_GRADES.index)


def inaccuracy_bb(pot_bb: float) -> float:
    """The least cost that is an inaccuracy."""
    return max(0.1, 0.03 * pot_bb)


def _below_best(evaluation: Evaluation, value: ActionEV, pot_bb: float) -> Grade:
    """The cost's grade, one step kinder if the error is as large as the cost. Off the book is never Good."""
    step = _GRADES.index(grade_by_cost(evaluation, value, pot_bb))
    if value.error_bb >= evaluation.cost(value):
        step -= 1
    return _GRADES[max(step, _GRADES.index(Grade.INACCURACY if value.off_book else Grade.GOOD))]
