"""A pool's policy: how often each bucket takes each action. It looks at the betting and the board, and at no range."""

import numpy as np

from engine.bots.action_rows import ACTIONS, CALLS, FOLDS, LARGE, ODD, SMALL
from engine.bots.betting_state import effective_stack, legal_size, may_raise, to_call
from engine.bots.buckets import bucket_count
from engine.bots.pool_features import describe, log_size, match_size, size_case
from engine.bots.pool_model import (
    CHOICES,
    FEATURES,
    HIDDEN,
    N_SHAPES,
    SHAPES,
    STEPS,
    TO_FOLD,
    TO_HUGE,
    TO_RAISE,
    TO_SMALL,
)
from engine.jit.kernel import Floats, Record, allocating_kernel, kernel
from engine.rules.ranges import N_HAND_CLASSES
from engine.rules.sizes import COMMITTED

_ONE, _SUREST = np.float32(1), np.float32(14)
SCRATCH = FEATURES + HIDDEN + CHOICES * N_SHAPES


@kernel
def fill_pool_strategy(state: Record, pool: Record, work: Floats, strategy: Floats, sizes: Floats) -> None:
    """Fill strategy[action, bucket] and sizes[action]. The row ODD is the pool's largest size."""
    seat, call, stack = state.actor, to_call(state, state.actor), effective_stack(state)
    _fill_chances(state, pool, work[0], strategy)
    sizes[FOLDS], sizes[CALLS] = 0, state.bets[seat] + call
    for row in range(SMALL, ACTIONS):
        wanted = state.current_bet + np.exp(pool.sizes[size_case(state), row - SMALL]) * (state.pot + call)
        sizes[row] = legal_size(state, stack if wanted > COMMITTED * stack else wanted)
    for row in (ODD, SMALL):
        if sizes[row] == sizes[LARGE]:
            for bucket in range(bucket_count(state.street)):
                strategy[LARGE, bucket] += strategy[row, bucket]
                strategy[row, bucket] = 0


@allocating_kernel
def fill_pool_likelihood(state: Record, pool: Record, to: float, out: Floats) -> None:
    """Fill out[bucket] in proportion to its chance of bringing its bet to `to`, or of folding if that is negative."""
    strategy, rows = np.zeros((ACTIONS, N_HAND_CLASSES), np.float32), np.empty(ACTIONS, np.float32)
    _fill_chances(state, pool, np.empty(SCRATCH, np.float32), strategy)
    match_action(state, pool, to, rows)
    for bucket in range(bucket_count(state.street)):
        out[bucket] = 1e-8
        for row in range(ACTIONS):
            out[bucket] += rows[row] * strategy[row, bucket]


@kernel
def match_action(state: Record, pool: Record, to: float, rows: Floats) -> None:
    """Fill rows[action] with how far the action that was taken counts as each row of a strategy."""
    rows[:] = 0
    if to > state.current_bet:
        match_size(log_size(state, to), to >= effective_stack(state), pool.sizes[size_case(state)], rows[SMALL:])
    else:
        rows[FOLDS if to < 0 and to_call(state, state.actor) else CALLS] = 1


@allocating_kernel
def find_coefficients(state: Record, pool: Record, scratch: Floats) -> Floats:
    """Return the coefficients, [CHOICES * N_SHAPES], as a part of scratch[SCRATCH]."""
    after = min(state.street, 1)
    features, hidden = scratch[:FEATURES], scratch[FEATURES : FEATURES + HIDDEN]
    out = scratch[FEATURES + HIDDEN : SCRATCH]
    scratch[:SCRATCH] = 0
    describe(state, features)
    for feature in range(FEATURES):
        value = features[feature]
        if value != 0:
            for unit in range(HIDDEN):
                hidden[unit] += value * pool.first[after, feature, unit]
            for index in range(CHOICES * N_SHAPES):
                out[index] += value * pool.direct[after, feature, index]
    for unit in range(HIDDEN):
        value = hidden[unit] / np.sqrt(_ONE + hidden[unit] * hidden[unit])
        for index in range(CHOICES * N_SHAPES):
            out[index] += value * pool.second[after, unit, index]
    for step in range(TO_FOLD * N_SHAPES + 1, TO_FOLD * N_SHAPES + 1 + STEPS):
        out[step] = -(out[step] + np.sqrt(_ONE + out[step] * out[step]))  # A stronger hand never folds more.
    for choice in range(CHOICES):
        for shape in range(N_SHAPES):
            out[choice * N_SHAPES + shape] += pool.shift[after, choice, shape]
    return out


@kernel
def spread_over_buckets(coefficients: Floats, street: int, can_fold: bool, can_raise: bool, strategy: Floats) -> None:
    """Fill strategy[action, bucket] from the coefficients."""
    after, count = min(street, 1), bucket_count(street)
    for choice, row, allowed in (
        (TO_FOLD, FOLDS, can_fold),
        (TO_RAISE, LARGE, can_raise),
        (TO_SMALL, SMALL, can_raise),
        (TO_HUGE, ODD, can_raise),
    ):
        odds = strategy[row]
        odds[:count] = 0
        if allowed:
            for shape in range(N_SHAPES):
                weight = coefficients[choice * N_SHAPES + shape]
                for bucket in range(count):
                    odds[bucket] += weight * SHAPES[after, shape, bucket]
            for bucket in range(count):
                odds[bucket] = _exp(odds[bucket])
    folds, calls, small, large, huge = strategy[FOLDS], strategy[CALLS], strategy[SMALL], strategy[LARGE], strategy[ODD]
    for bucket in range(count):
        goes_on = _ONE / (_ONE + folds[bucket])
        folds[bucket] *= goes_on
        calls[bucket] = goes_on / (_ONE + large[bucket])
        large[bucket] *= calls[bucket] / (_ONE + small[bucket] + huge[bucket])
        small[bucket] *= large[bucket]
        huge[bucket] *= large[bucket]


@allocating_kernel
def _fill_chances(state: Record, pool: Record, scratch: Floats, strategy: Floats) -> None:
    coefficients = find_coefficients(state, pool, scratch)
    spread_over_buckets(coefficients, state.street, to_call(state, state.actor) > 0, may_raise(state), strategy)


@kernel
def _exp(log_odds: float) -> float:
    """The exponential by repeated squaring, which unlike the library's can be vectorised."""
    small = min(max(np.float32(log_odds), -_SUREST), _SUREST) * np.float32(1 / 64)
    power = _ONE + small * (
        _ONE + small * (np.float32(1 / 2) + small * (np.float32(1 / 6) + small * np.float32(1 / 24)))
    )
    for _ in range(6):
        power *= power
    return power  # type: ignore[return-value]
