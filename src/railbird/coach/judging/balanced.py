"""The balanced lens: every action valued against opponents who play well."""

from collections.abc import Callable, Sequence

import numpy as np

from railbird.coach.judging.carry import RARE, Carried, carry, frequencies
from railbird.coach.judging.premium import outcomes
from railbird.coach.judging.read import roll_out
from railbird.coach.judging.showdowns import Showdowns
from railbird.coach.judging.verdict import Lens, Method, Value, runner_up
from railbird.engine.betting import CHECK, FOLD, Action, Betting, Street
from railbird.engine.hand import Spot
from railbird.engine.kernel import Floats
from railbird.engine.opponents.policy import Policy
from railbird.engine.pots import winnable
from railbird.engine.preflop.advice import advise, class_ranges
from railbird.engine.prizes import duel
from railbird.engine.ranges import CELLS, combo
from railbird.engine.setup import Seat
from railbird.engine.standing import possible

# Parts of an error, as shares of the pot and of the chips that either action puts in. docs/verdicts.md has the reasons.
_BORROWED = 0.06
_POLICY_POT, _POLICY_STAKE = 0.04, 0.06
_STRAY_COMBOS, _MOST_SURPRISE = 0.25, 0.15
_BLUFF = 0.5  # The equity under which a bet is one.
_MOST_STAKE = 2  # In pots. A wild overbet mustn't buy its own excuse.

_Error = Callable[[Value, Value], float]
"""Of the gap between two actions, in big blinds."""


def balanced_lens(spot: Spot, taken: Action | None) -> Lens:
    if spot.betting.street is Street.PREFLOP:
        return _charted(spot, taken)
    return _solved(spot, taken) if len(spot.betting.live) == 2 else _multiway(spot, taken)


def _charted(spot: Spot, taken: Action | None) -> Lens:
    betting, held = spot.betting, CELLS[combo(spot.cards)]
    advice = advise(spot.situation, None if taken == FOLD else taken)
    showdowns = Showdowns(spot, class_ranges(spot.situation)[:, CELLS])
    values = _values(betting, advice.actions, advice.values[:, held], advice.strategy[:, held], showdowns, taken)
    answers = dict(zip(advice.actions, advice.answers[..., held].tolist(), strict=True))
    for index, value in enumerate(values):
        if not value.certain or value.action.aggressive:
            folds, raises, raised = answers[value.action]
            found = {"raises": raises, "raised_bb": raised / betting.setup.big_blind}
            values[index] = value.model_copy(update=found | ({"folds": folds} if value.action.aggressive else {}))
    errors: dict[Action, float] = dict(zip(advice.actions, advice.errors.tolist(), strict=True))

    if betting.setup.by_prizes and showdowns.closing and showdowns.closing.action in errors:
        # A doubt about the ranges costs its share of what is at stake, which may be far less in prizes than in chips.
        at_stake = outcomes(betting.after(showdowns.closing.action))[1][:, spot.seat].sum()
        errors[showdowns.closing.action] *= min(1, float(at_stake) / winnable(betting))

    def error(first: Value, second: Value) -> float:
        return max(errors.get(first.action, 0.0), errors.get(second.action, 0.0)) / betting.setup.big_blind

    return _lens(Method.CHARTED, showdowns, values, _advised(values, error), error)


def _solved(spot: Spot, taken: Action | None) -> Lens:
    betting, held = spot.betting, combo(spot.cards)
    carried = carry(spot.situation, spot.seat, spot.cards, then=(taken,) if taken else ())
    solution, [rival] = carried.solution, (seat for seat in betting.live if seat != spot.seat)
    assert solution
    node, showdowns = solution.at(carried.line), Showdowns(spot, carried.weights)
    values = _values(betting, node.actions, node.values[:, held], node.strategy[:, held], showdowns, taken)
    for index, value in enumerate(values):
        if (after := betting.after(value.action)).actor == rival and after.street is betting.street:
            values[index] = _answered(value, spot, carried, rival, showdowns)
    # The answer to a size that the hero's range hardly uses was never put to the test.
    rarity = np.maximum(0, 1 - frequencies(node, carried.weights[spot.seat]) / RARE)
    untested = {action: share for action, share in zip(node.actions, rarity.tolist(), strict=True) if action.aggressive}

    def error(first: Value, second: Value) -> float:
        doubt = max(carried.doubt, *(untested.get(value.action, 0.0) / 2 for value in (first, second)))
        at_stake = betting.pot + _stake(betting, first, second)
        ranges = at_stake * (_BORROWED * doubt + _surprise(showdowns))
        return float(np.hypot(node.error, ranges)) / betting.setup.big_blind

    method = Method.SOLVED if solution.exact else Method.BUCKETED
    return _lens(method, showdowns, values, _advised(values, error), error)


def _answered(value: Value, spot: Spot, carried: Carried, rival: Seat, showdowns: Showdowns) -> Value:
    """With how the rival answers it in the solution."""
    assert carried.solution
    line, held = (*carried.line, value.action), combo(spot.cards)
    answer, raises, raised = carried.solution.at(line), 0.0, 0.0
    chances = frequencies(answer, carried.weights[rival] * possible(spot.cards)).tolist()
    for action, chance in zip(answer.actions, chances, strict=True):
        if action.aggressive:
            reply = carried.solution.at((*line, action))
            raises, raised = raises + chance, raised + chance * float(reply.strategy[:, held] @ reply.values[:, held])
    staked: float = max(value.action.to - spot.betting.bets[spot.seat], 0)
    if spot.betting.setup.by_prizes and raises:
        both = duel(spot.betting, (spot.seat, rival), spot.betting.staked[spot.seat] + np.array([0, staked]))
        staked = float(both[0, 1, 0] - both[1, 1, 0])
    found = {"raises": raises, "raised_bb": (raised / (raises or 1) - staked) / spot.betting.setup.big_blind}
    if not value.action.aggressive:
        return value.model_copy(update=found)
    called = showdowns.when_called(rival, answer.strategy[1])
    return value.model_copy(update=found | {"folds": chances[0], "called_equity": called})


def _multiway(spot: Spot, taken: Action | None) -> Lens:
    betting, blind = spot.betting, spot.betting.setup.big_blind
    weights = carry(spot.situation, spot.seat, spot.cards).weights
    played = roll_out(spot, taken, Policy.sound(betting.setup.seats), weights)
    # The policy may play a hand on at a loss, but the hero can always give up instead.
    values = [
        value.model_copy(update={"ev_bb": max(value.ev_bb, min(0, betting.bets[spot.seat] - value.action.to) / blind)})
        if not betting.setup.by_prizes
        else value
        for value in played.values
    ]

    def error(first: Value, second: Value) -> float:
        stake = _stake(betting, first, second)
        quirks = _POLICY_POT * betting.pot + _POLICY_STAKE * stake
        return played.noise(first, second) + (quirks + (betting.pot + stake) * _surprise(played.showdowns)) / blind

    # The policy is no equilibrium, so a raise or a slow play that it never makes with this hand can come out ahead
    # just by surprising it. It also fears an all-in player for the whole pot, however little they can win, and so
    # folds too much to a bluff. Such a play is passed over, unless it was the one made.
    no_bluffs = betting.anyone_all_in and played.showdowns.lens(played.method).equity < _BLUFF
    sound = [value for value in values if value.action == taken or not (no_bluffs and value.action.aggressive)]
    slow_play = any(value.usual and value.action.aggressive for value in sound)
    trusted = (
        value
        for value in sound
        if value.usual or value.certain or value.action == taken or not (value.action.aggressive or slow_play)
    )
    best = max(trusted, key=lambda value: (value.ev_bb, value.action == CHECK, value.action == taken))
    return _lens(played.method, played.showdowns, values, best, error)


def _values(
    betting: Betting,
    actions: Sequence[Action],
    chips: Floats,
    shares: Floats,
    showdowns: Showdowns,
    taken: Action | None,
) -> list[Value]:
    """A call that ends the betting is worked out afresh, so that its value is the equity on the screen."""
    values = [Value(action=FOLD, ev_bb=0)] if taken == FOLD and FOLD not in actions else []
    for action, won, share in zip(actions, chips.tolist(), shares.tolist(), strict=True):
        if showdowns.closing and action == showdowns.closing.action:
            values.append(showdowns.closing.model_copy(update={"share": share}))
        else:
            values.append(Value(action=action, ev_bb=won / betting.setup.big_blind * (action != FOLD), share=share))
    return values


def _advised(values: Sequence[Value], error: _Error) -> Value:
    """The equilibrium's commonest action, among those that the error can't tell from the most valuable."""
    top = max(values, key=lambda value: (value.ev_bb, value.action == CHECK))
    level = [value for value in values if top.ev_bb - value.ev_bb <= error(top, value)]

    def commonness(value: Value) -> tuple[float, float, float, bool]:
        kind = sum(other.share for other in level if other.action.kind is value.action.kind)
        return kind * (kind >= 0.1), value.share * value.usual, value.ev_bb, value is top

    return max(level, key=commonness)


def _lens(method: Method, showdowns: Showdowns, values: Sequence[Value], best: Value, error: _Error) -> Lens:
    def with_error(value: Value) -> Value:
        other = runner_up(tuple(values), best) if value is best else best
        return value.model_copy(
            update={"error_bb": 0.0 if showdowns.beyond_doubt(value, other) else error(value, other)}
        )

    return showdowns.lens(method, tuple(map(with_error, values)), best.action)


def _stake(betting: Betting, first: Value, second: Value) -> float:
    most = min(max(first.action.to, second.action.to), betting.most_matched(betting.seat))
    return min(max(most - betting.bets[betting.seat], 0), _MOST_STAKE * betting.pot)


def _surprise(showdowns: Showdowns) -> float:
    """The narrower a range, the more it matters that a real player holds a hand that the model has ruled out."""
    return min(_MOST_SURPRISE, _STRAY_COMBOS / showdowns.combos)
