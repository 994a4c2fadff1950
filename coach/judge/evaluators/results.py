"""What the evaluators share in putting a result together: the values, the advice, and the stated error."""

from collections.abc import Callable, Sequence

import numpy as np

from coach.judge.evaluators.book import mark_off_book
from coach.judge.showdowns import ShowdownEquity
from coach.judge.verdict import IN_THE_MIX, ActionEV, Evaluation, Method, OffBook, kind_frequency, runner_up
from engine.jit.kernel import Floats
from engine.rules.betting import CHECK, FOLD, Action, Kind
from engine.rules.hand import Spot
from engine.rules.ranges import combo

_UNCONVERGED = 3
"""At an equilibrium a hand's actions are worth the same, so one that trails by this many errors has not converged."""
GapError = Callable[[ActionEV, ActionEV], float]
"""The error, in big blinds, of the gap between two actions' values."""
UsualKind = Callable[[], Kind]
"""The kind of action that is advised where the tree has only its usual sizes. It may cost a solve."""


def action_values(
    spot: Spot,
    actions: Sequence[Action],
    chips: Floats,
    strategy: Floats,
    weights: Floats,
    showdowns: ShowdownEquity,
    taken: Action | None,
) -> list[ActionEV]:
    """A solver's results as `ActionEV`s: the hero's chips[actions], strategy[actions, 1326] and range weights[1326].

    A call that ends the betting is worked out afresh, so that its value agrees with the equity on the screen.
    """
    if taken == FOLD and FOLD not in actions:
        actions, chips, strategy = (FOLD, *actions), np.insert(chips, 0, 0), np.insert(strategy, 0, 0, axis=0)
    values = []
    for action, won, share in zip(actions, chips.tolist(), strategy[:, combo(spot.cards)].tolist(), strict=True):
        if showdowns.closing and action == showdowns.closing.action:
            values.append(showdowns.closing.model_copy(update={"frequency": share}))
        else:
            ev_bb = 0.0 if action == FOLD else won / spot.betting.setup.big_blind
            values.append(ActionEV(action=action, ev_bb=ev_bb, frequency=share))
    return mark_off_book(spot, values, strategy, weights)


def solved(
    method: Method,
    showdowns: ShowdownEquity,
    values: Sequence[ActionEV],
    error: GapError,
    usual: UsualKind | None = None,
) -> Evaluation:
    """The evaluation from a solve. The answer to a play that the range never makes is untested, and so is its value."""
    tested = [value for value in values if value.certain or value.in_mix or value.off_book is not OffBook.UNUSED]
    values = settled(values, tested, lambda first, second: _UNCONVERGED * error(first, second))
    return with_errors(method, showdowns, values, advised(values, error, usual), error)


def settled(values: Sequence[ActionEV], trusted: Sequence[ActionEV], allowed: GapError) -> list[ActionEV]:
    """The values, with a strategy for the hero's hand that can be taught.

    A strategy may use a size that is off the book, or an action that trails a `trusted` value by more than is
    `allowed`, as a solve does with a hand that it never brings here. Their frequency goes to the best play left.
    """
    sound = [value for value in values if not (value.off_book and value.off_book.with_any_hand)]
    trusted = [value for value in trusted if value in sound] or sound
    top = max(trusted, key=worth)
    kept = [value for value in sound if top.ev_bb - value.ev_bb <= allowed(top, value)]
    if not (spare := sum(value.frequency for value in values if value not in kept)):
        return list(values)
    heir = max(
        (value for value in kept if value in trusted),
        key=lambda value: (value.in_mix, not value.off_book, worth(value)),
    )
    changed = [value if value in kept else value.model_copy(update={"frequency": 0.0}) for value in values]
    changed[values.index(heir)] = heir.model_copy(update={"frequency": heir.frequency + spare})
    # What has come into the mix is in the book.
    return [
        value.model_copy(update={"off_book": None})
        if before in sound and kind_frequency(changed, value.action.kind) >= IN_THE_MIX
        else value
        for before, value in zip(values, changed, strict=True)
    ]


def advised(values: Sequence[ActionEV], error: GapError, usual: UsualKind | None = None) -> ActionEV:
    """The action to recommend. Of those in the mix, it is the commonest within the error of the most valuable.

    Adding the player's size to a tree stirs the mix, and a close choice should not turn on which play was made. So
    where kinds of action are level, the `usual` one comes first.
    """
    kinds = {value.action.kind: kind_frequency(values, value.action.kind) for value in values}
    mixed = [
        value
        for value in values
        if not value.off_book
        and (kind := kinds[value.action.kind]) >= IN_THE_MIX
        and value.frequency >= IN_THE_MIX * kind
    ]
    top = max(mixed, key=worth)
    level = [value for value in mixed if top.ev_bb - value.ev_bb <= error(top, value)]
    first = usual() if usual and len({value.action.kind for value in level}) > 1 else None
    return max(
        level, key=lambda value: (value.action.kind is first, kinds[value.action.kind], value.frequency, worth(value))
    )


def with_errors(
    method: Method, showdowns: ShowdownEquity, values: Sequence[ActionEV], best: ActionEV, error: GapError
) -> Evaluation:
    """The evaluation, with each action given the error of its gap to the best."""

    def with_error(value: ActionEV) -> ActionEV:
        other = runner_up(tuple(values), best) if value is best else best
        return value.model_copy(
            update={"error_bb": 0.0 if showdowns.beyond_doubt(value, other) else error(value, other)}
        )

    return showdowns.evaluation(method, tuple(map(with_error, values)), best.action)


def worth(value: ActionEV) -> tuple[float, bool]:
    """A key that sorts actions by value. A check wins a tie."""
    return value.ev_bb, value.action == CHECK
