"""Decides which spots make fair puzzles.

The answer must be clearly best both at equilibrium and in rollouts against baseline bots, or else clearly best against
a named type of opponent.
"""

from collections.abc import Iterable

from coach.features.dealing.sizes import MOST_BUTTONS
from coach.features.drills.puzzle import ACTION_CLASSES, ActionClass, Puzzle, class_of_action, is_right
from coach.judge.case import Bots
from coach.judge.evaluators.rollout import RolloutEvaluator
from coach.judge.grade import inaccuracy_bb
from coach.judge.judge import judge
from coach.judge.verdict import ActionEV, Evaluation, Grade
from engine.bots.policy import Policy
from engine.equity.made_hands import Family, made
from engine.rollout.rollout import BUDGET
from engine.rules.betting import FOLD, Action, Betting
from engine.rules.hand import Spot
from engine.rules.ranges import Range, combo
from engine.rules.setup import Limit
from engine.rules.sizes import offered_actions
from engine.rules.symmetry import canonical

_MARGIN = 1.2  # A lead is clear if it is this many times its error.
_COSTLY_POTS = {Limit.NO_LIMIT: 0.1, Limit.FIXED_LIMIT: 0.05}  # In pots. At least one wrong answer loses this much.
_HOPELESS = 0.12  # Folding with less equity teaches nothing.
_BUDGETS = (BUDGET // 12, BUDGET // 3)  # The rollout budgets to try in turn. The first settles most spots.
_MONSTER, _WORTH_A_THOUGHT = 0.9, 0.25  # In equity.
_PREMIUM = Range.parse("QQ+")
_JUNK = Range.parse("K2o-K8o,Q2o-Q8o,J2o-J8o,T2o-T7o,92o-97o,82o-86o,72o+,62o+,52o+,42o+,32o")


def clear_puzzle(spot: Spot, *, own: bool = False, only: ActionClass | None = None) -> Puzzle | None:
    """Makes a puzzle from the spot if its answer is clear. Otherwise it returns None.

    The options are one action of each class or, given `only`, the best action and one of that class. A player's `own`
    mistake is worth asking however obvious it is, and there a class that is as good as the best is left out. The player
    is offered a table's other plays too, which are graded as they would be at a table.
    """
    spot, betting = canonical(spot), spot.betting
    gto = judge(spot, None).evaluation
    if not (best := gto.best):
        return None
    wrong = [
        value for value in _best_of_each_class(gto) if class_of_action(value.action) != class_of_action(best.action)
    ]
    wrong = [value for value in wrong if only in (None, class_of_action(value.action))]
    if own:
        wrong = [value for value in wrong if not gto.is_standard(value) and _leads(best, [value], betting)]
    classes = {class_of_action(value.action) for value in wrong}
    if not wrong or any(map(gto.is_standard, wrong)) or not (own or _teaches(gto, wrong, betting)):
        return None
    actions = [value.action for value in gto.values if value is best or value in wrong]

    def is_clear(values: Iterable[ActionEV], margin: float = _MARGIN) -> bool:
        priced = {value.action: value for value in values}
        answer = priced.pop(best.action)
        others = (value for action, value in priced.items() if class_of_action(action) in classes)
        return _leads(answer, others, betting, margin)

    if not is_clear(gto.values):
        return None
    for budget in _BUDGETS:
        if is_clear(rollout := _rollout(spot, best.action, budget).values):
            # The third class needn't be clearly behind, but the rollouts mustn't prefer it.
            if only and not _advises(_rollout(spot, best.action, BUDGET), class_of_action(best.action)):
                return None
            verdicts = {action: judge(spot, action) for action in actions}
            right = [(action, verdict.grade) for action, verdict in verdicts.items() if is_right(verdict)]
            if right != [(best.action, Grade.BEST)]:
                return None
            others = (each for each in offered_actions(betting, spot.situation.raises) if each not in verdicts)
            return Puzzle.of(spot, verdicts, others=[judge(spot, each) for each in others if gto.value(each)])
        if not is_clear(rollout, _MARGIN / 2):
            break
    return None


def is_trivial(puzzle: Puzzle) -> bool:
    """Whether anyone would get it right: the answer is to put chips in with a monster, or to fold junk."""
    spot, folds = puzzle.spot, puzzle.answer_class == "fold"
    if not puzzle.street:
        return bool((_JUNK if folds else _PREMIUM).weights[combo(spot.cards)])
    if folds:
        return made(spot.cards, spot.situation.board).family is Family.NOTHING and puzzle.equity < _WORTH_A_THOUGHT
    return puzzle.equity >= _MONSTER and (puzzle.answer_class == "aggressive" or spot.betting.to_call > 0)


def with_size(puzzle: Puzzle, size: Action) -> Puzzle:
    """Adds a far larger or smaller size as an option, if the equilibrium and the rollouts both call it an error."""
    spot, verdict = puzzle.spot, judge(puzzle.spot, size)
    if size in puzzle.options or is_right(verdict) or not _advises(verdict.evaluation, puzzle.answer_class):
        return puzzle
    rollout = _rollout(spot, size, _BUDGETS[0])
    best, value = rollout.best, rollout.value(size)
    if not (best and value and _advises(rollout, puzzle.answer_class) and _leads(best, [value], spot.betting)):
        return puzzle
    verdicts = dict(zip(puzzle.options, puzzle.verdicts, strict=True)) | {size: verdict}
    sized = Puzzle.of(spot, dict(sorted(verdicts.items(), key=lambda option: option[0].to)), others=puzzle.others)
    return sized if len(sized.plays) < MOST_BUTTONS else puzzle  # A question keeps room for one other button.


def exploit_puzzle(spot: Spot, bots: Bots) -> Puzzle | None:
    """Makes a puzzle about a named opponent, if the best action against them is clear.

    Its one wrong option is the equilibrium play where that differs, or else the next best against this opponent.
    """
    spot, betting = canonical(spot), spot.betting
    asked = judge(spot, None, bots)
    rollout, gto = asked.evaluation, asked.gto
    assert gto
    best, gto_best = rollout.best, gto.best
    assert best and gto_best
    others = [value for value in rollout.values if class_of_action(value.action) != class_of_action(best.action)]
    other = max(
        others, key=lambda value: (class_of_action(value.action) == class_of_action(gto_best.action), value.ev_bb)
    )
    if not _leads(best, others, betting) or best.ev_bb - other.ev_bb < _costly_bb(betting):
        return None
    if best.action == FOLD and gto.equity < _HOPELESS:
        return None
    verdicts = {value.action: judge(spot, value.action, bots) for value in rollout.values if value in (best, other)}
    return None if is_right(verdicts[other.action]) else Puzzle.of(spot, verdicts, bots)


def _rollout(spot: Spot, action: Action, budget: int) -> Evaluation:
    """Evaluates the spot against baseline bots, with that action at its exact size among those evaluated."""
    return RolloutEvaluator(Policy.baseline(spot.betting.setup.seats), budget=budget).evaluate(spot, action)


def _advises(evaluation: Evaluation | None, action_class: ActionClass | None) -> bool:
    return bool(evaluation and evaluation.advice and class_of_action(evaluation.advice) == action_class)


def _best_of_each_class(evaluation: Evaluation) -> list[ActionEV]:
    by_class = (
        [value for value in evaluation.values if class_of_action(value.action) == action_class]
        for action_class in ACTION_CLASSES
    )
    return [
        max(values, key=lambda value: (evaluation.is_standard(value), not value.off_book, value.ev_bb))
        for values in by_class
        if values
    ]


def _teaches(evaluation: Evaluation, wrong: Iterable[ActionEV], betting: Betting) -> bool:
    """Whether some wrong answer is costly, and the right one is not just to fold a hopeless hand."""
    largest_loss = max(evaluation.gap(value.action) for value in wrong)
    return largest_loss >= _costly_bb(betting) and not (evaluation.advice == FOLD and evaluation.equity < _HOPELESS)


def _costly_bb(betting: Betting) -> float:
    return _COSTLY_POTS[betting.setup.limit] * betting.pot / betting.setup.big_blind


def _leads(best: ActionEV, others: Iterable[ActionEV], betting: Betting, margin: float = _MARGIN) -> bool:
    """Whether each of the others trails the best by more than its error, and by enough to be an inaccuracy."""
    pot = betting.pot / betting.setup.big_blind
    return all(
        (gap := best.ev_bb - value.ev_bb) > margin * value.error_bb and gap >= inaccuracy_bb(pot) for value in others
    )
