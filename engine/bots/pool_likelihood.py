"""The likelihood of what one player did in one hand, summed over the cards that they might have held, and its slope.

The fit of a pool and the estimate of one opponent's deviation both climb it.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from engine.bots.action_rows import ACTIONS, CALLS, FOLDS, LARGE, ODD, SMALL
from engine.bots.betting_state import betting_state_of, may_raise, to_call
from engine.bots.buckets import bucket_count
from engine.bots.policy import as_bet, buckets_on
from engine.bots.pool_model import CHOICES, DIRECTIONS, N_SHAPES, SHAPES, TO_FOLD, TO_HUGE, TO_RAISE, TO_SMALL
from engine.bots.pool_strategy import SCRATCH, find_coefficients, match_action, spread_over_buckets
from engine.equity.evaluator import COMBO_BITS, evaluate_all, mask
from engine.jit.kernel import Flags, Floats, Ints, Record, allocating_kernel, kernel
from engine.rules.betting import Street
from engine.rules.cards import Cards
from engine.rules.hand import Hand
from engine.rules.ranges import N_HAND_CLASSES, combo
from engine.rules.setup import Seat

DECISION = np.dtype(
    [("street", np.int64), ("can_fold", np.bool_), ("can_raise", np.bool_), ("rows", np.float32, ACTIONS)], align=True
)
"""`rows` is how far the action taken counts as each row of a strategy."""


class Conduct(NamedTuple):
    """One player's part in a hand."""

    states: Record
    """[decisions] of BETTING_STATE"""
    bets: Floats
    """[decisions]: their bet after each, or -1 for a fold."""
    buckets: Ints
    """[street, 1326]"""
    possible: Flags
    """[1326]: the combos that they might have held."""


def conduct_of(hand: Hand, seat: Seat, *, cards_known: bool = False) -> Conduct | None:
    """Return None if the seat made no decision. `cards_known` is for a player whose cards are always in the file.

    Anyone else's count only at a showdown, since a hand that is shown by choice is not a random one. A player who
    mucks at a showdown held a hand that loses.
    """
    moves = [(index, move) for index, move in enumerate(hand.moves) if move.seat == seat]
    if not moves:
        return None
    states = np.concatenate([betting_state_of(move.before, hand.moves[:index], hand.runout) for index, move in moves])
    live = hand.betting.live
    others = [card for other, hole in enumerate(hand.holes) if other != seat for card in hole or ()]
    possible = COMBO_BITS & mask((*hand.runout, *others)) == 0
    showdown = hand.over and len(live) > 1 and seat in live
    if (held := hand.holes[seat]) and (showdown or cards_known):
        possible = np.arange(len(possible)) == combo(held)
    elif showdown and len(hand.runout) == 5 and (shown := [combo(h) for each in live if (h := hand.holes[each])]):
        evaluate_all(mask(hand.runout), strengths := np.empty(1326, np.int16))
        if (loses := possible & (strengths < strengths[shown].max())).any():
            possible = loses
    bets = np.array([as_bet(move.before, move.action) for _, move in moves])
    return Conduct(states, bets, _buckets_by_street(hand.runout[: moves[-1][1].before.street.cards]), possible)


@lru_cache(16)
def _buckets_by_street(board: Cards) -> Ints:
    return np.array([buckets_on(board[: street.cards]) for street in Street])


def slope_in_deviation(conduct: Conduct, pool: Record, deviation: Floats) -> tuple[float, Floats]:
    """Return the conduct's log-likelihood for a player with that deviation from a one-row array of POOL, and its
    slope in each field of the deviation.
    """
    count = len(conduct.bets)
    decisions, coefficients = np.zeros(count, DECISION), np.empty((count, CHOICES * N_SHAPES), np.float32)
    _prepare(conduct.states, conduct.bets, pool[0], decisions, coefficients)
    directions = DIRECTIONS[:, np.minimum(decisions["street"], 1)].reshape(len(deviation), -1)
    coefficients += (deviation @ directions).reshape(count, -1)
    slopes = np.empty_like(coefficients)
    fit = log_likelihood(decisions, coefficients, conduct.buckets, conduct.possible, slopes)
    return fit, directions @ slopes.ravel()


@kernel
def fill_decision(state: Record, to: float, pool: Record, decision: Record) -> None:
    decision.street, decision.can_raise = state.street, may_raise(state) or to > state.current_bet
    decision.can_fold = to_call(state, state.actor) > 0
    match_action(state, pool, to, decision.rows[:])


@allocating_kernel
def _prepare(states: Record, bets: Floats, pool: Record, decisions: Record, coefficients: Floats) -> None:
    scratch = np.empty(SCRATCH, np.float32)
    for index in range(len(bets)):
        fill_decision(states[index], bets[index], pool, decisions[index])
        coefficients[index] = find_coefficients(states[index], pool, scratch)


@allocating_kernel
def log_likelihood(decisions: Record, coefficients: Floats, buckets: Ints, possible: Flags, slopes: Floats) -> float:
    """Return the logarithm of the chance of all the decisions, averaged over the possible combos.

    It fills slopes[decisions, CHOICES * N_SHAPES] with its slope in each of the coefficients, which have that shape.
    """
    strategies = np.empty((len(decisions), ACTIONS, N_HAND_CLASSES), np.float32)
    chances, by_street = np.zeros((len(decisions), N_HAND_CLASSES), np.float32), np.ones((4, N_HAND_CLASSES))
    for index, each in enumerate(decisions):
        spread_over_buckets(coefficients[index], each.street, each.can_fold, each.can_raise, strategies[index])
        for row in range(ACTIONS):
            if each.rows[row] > 0:
                for bucket in range(bucket_count(each.street)):
                    chances[index, bucket] += each.rows[row] * strategies[index, row, bucket]
        for bucket in range(bucket_count(each.street)):
            by_street[each.street, bucket] *= chances[index, bucket]
    posterior, streets, total = np.zeros((4, N_HAND_CLASSES)), decisions[-1].street + 1, 0.0
    for held in range(1326):
        if possible[held]:
            chance = 1.0
            for street in range(streets):
                chance *= by_street[street, buckets[street, held]]
            for street in range(streets):
                posterior[street, buckets[street, held]] += chance
            total += chance
    for index, each in enumerate(decisions):
        _fill_slopes(each, strategies[index], chances[index], posterior[each.street] / total, slopes[index])
    return float(np.log(total / possible.sum()))


@allocating_kernel
def _fill_slopes(decision: Record, strategy: Floats, chances: Floats, posterior: Floats, slopes: Floats) -> None:
    count, rows = bucket_count(decision.street), decision.rows
    by_choice = np.zeros((CHOICES, N_HAND_CLASSES), np.float32)
    went_on, raised = 1 - rows[FOLDS], 1 - rows[FOLDS] - rows[CALLS]
    for bucket in range(count):
        weight = posterior[bucket]
        if weight > 0:
            raises = strategy[SMALL, bucket] + strategy[LARGE, bucket] + strategy[ODD, bucket]
            by_choice[TO_FOLD, bucket] = weight * (rows[FOLDS] - strategy[FOLDS, bucket])
            by_choice[TO_RAISE, bucket] = weight * (raised - went_on * raises / (raises + strategy[CALLS, bucket]))
            if raised:
                for choice, row in ((TO_SMALL, SMALL), (TO_HUGE, ODD)):
                    by_choice[choice, bucket] = (
                        weight * strategy[row, bucket] * (rows[row] / chances[bucket] - 1 / raises)
                    )
    for choice in range(CHOICES):
        for shape in range(N_SHAPES):
            slope = np.float32(0)
            for bucket in range(count):
                slope += by_choice[choice, bucket] * SHAPES[min(decision.street, 1), shape, bucket]
            slopes[choice * N_SHAPES + shape] = slope
