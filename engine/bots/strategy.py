"""The policy's main kernel, which works out how often each bucket folds, calls, and bets small or large.

A seat sees every range as the actions so far have narrowed it, so one rule serves every board, size and line. That base
strategy is then changed by the seat's habits, by its mistakes, and last by its timeouts.
"""

import numpy as np

from engine.bots.action_rows import ACTIONS, CALLS, FOLDS, LARGE, ODD, SMALL
from engine.bots.betting_range import fill_betting_range, opening_share
from engine.bots.betting_state import NOBODY, effective_stack, legal_size, may_raise, to_call
from engine.bots.buckets import MADE, bucket_count
from engine.bots.calling_range import fill_calling_range
from engine.bots.mistakes import add_mistakes
from engine.bots.personality import add_habits, add_timeouts
from engine.bots.pool_strategy import fill_pool_likelihood, fill_pool_strategy
from engine.bots.position import has_called, has_position, still_to_act
from engine.bots.realised_equity import CALLED, EQUITY, OWN, REMAINING, SCORE, WORK_ROWS, fill_realised_equity
from engine.bots.thresholds import top_share
from engine.jit.kernel import Floats, Ints, Record, allocating_kernel, kernel
from engine.rules.ranges import N_HAND_CLASSES
from engine.rules.sizes import COMMITTED, COMMITTED_PREFLOP, PUSH_OR_FOLD_BB, RAISE, SHALLOW_BB, preflop_multiple

_preflop_multiple = kernel(preflop_multiple)
_ZERO, _ONE = np.float32(0), np.float32(1)


@kernel
def fill_strategy(
    state: Record,
    style: Record,
    ranges: Floats,
    matchups: Floats,
    order: Ints,
    work: Floats,
    strategy: Floats,
    sizes: Floats,
) -> None:
    """Fill strategy[action, bucket] for the actor, and sizes[action] with the actor's bet after each action.

    Each seat's row of ranges[seat, bucket] sums to 1. matchups[theirs, ours] and `order`, the buckets from the
    strongest down, are those of the current street.
    """
    seat, street, count = state.actor, state.street, bucket_count(state.street)
    if style.pool.fitted:
        fill_pool_strategy(state, style.pool, work, strategy, sizes)
        work[EQUITY] = 0
        if style.timeout_rate:
            add_timeouts(state, style, strategy)
        return
    sizes[FOLDS], sizes[CALLS] = 0, state.bets[seat] + to_call(state, seat)
    _choose_sizes(state, style, sizes)
    fill_realised_equity(state, style, ranges, matchups, work)
    for bucket in range(count):
        strategy[SMALL, bucket] = strategy[LARGE, bucket] = strategy[ODD, bucket] = 0
    if may_raise(state):
        two_sizes = sizes[SMALL] < sizes[LARGE]
        _fill_bet_caps(state, style, style.large[street] if two_sizes else 1.0, work[REMAINING])
        fill_betting_range(state, style, sizes[LARGE], ranges, matchups, order, work, strategy[LARGE])
        if two_sizes:
            _fill_bet_caps(state, style, 1.0, work[REMAINING])
            for bucket in range(count):
                work[REMAINING, bucket] -= strategy[LARGE, bucket]
            fill_betting_range(state, style, sizes[SMALL], ranges, matchups, order, work, strategy[SMALL])
    if not to_call(state, seat):
        for bucket in range(count):
            strategy[CALLS, bucket] = 1
    elif state.raises:
        fill_calling_range(state, style, work, strategy[CALLS])
    else:
        _limp(state, style, order, work, strategy)
    for bucket in range(count):
        goes_on, passive = strategy[CALLS, bucket], max(_ZERO, _ONE - strategy[SMALL, bucket] - strategy[LARGE, bucket])
        strategy[FOLDS, bucket], strategy[CALLS, bucket] = passive * (_ONE - goes_on), passive * goes_on
    add_habits(state, style, order, sizes, strategy, work[SCORE])
    if style.error_rate:
        add_mistakes(state, style, strategy, work[CALLED:])
        if sizes[ODD] == sizes[LARGE] or sizes[ODD] == sizes[SMALL]:
            for bucket in range(count):
                strategy[LARGE if sizes[ODD] == sizes[LARGE] else SMALL, bucket] += strategy[ODD, bucket]
                strategy[ODD, bucket] = 0
    if style.timeout_rate:
        add_timeouts(state, style, strategy)


@allocating_kernel
def fill_likelihood(
    state: Record, style: Record, to: float, ranges: Floats, matchups: Floats, order: Ints, out: Floats
) -> None:
    """Fill out[bucket] with each bucket's chance of bringing its bet to `to`, or of folding if `to` is negative.

    For one of the policy's own sizes this is a row of the strategy. Any other size gets the range that the style would
    bet if it used that size.
    """
    if style.pool.fitted:
        fill_pool_likelihood(state, style.pool, to, out)
        return
    count = bucket_count(state.street)
    work, strategy = np.empty((WORK_ROWS, N_HAND_CLASSES), np.float32), np.empty((ACTIONS, N_HAND_CLASSES), np.float32)
    sizes = np.empty(ACTIONS)
    fill_strategy(state, style, ranges, matchups, order, work, strategy, sizes)
    action = FOLDS if to < 0 else CALLS if to <= state.current_bet else LARGE
    if action == LARGE and to != sizes[LARGE]:
        action = SMALL if to == sizes[SMALL] else ODD if to == sizes[ODD] and style.error_rate else LARGE
    if action == LARGE and to != sizes[LARGE]:
        small = sizes[SMALL] < sizes[LARGE]
        smallness = min(1, max(0, (sizes[LARGE] - to) / (sizes[LARGE] - sizes[SMALL]))) if small else 0
        _fill_bet_caps(state, style, 1.0, work[REMAINING])
        for bucket in range(count):
            cap = work[REMAINING, bucket]
            large_cap = cap * (style.large[state.street] if small else 1)
            work[REMAINING, bucket] = smallness * max(0, cap - strategy[LARGE, bucket]) + (1 - smallness) * large_cap
        fill_betting_range(state, style, to, ranges, matchups, order, work, strategy[LARGE])
        for bucket in range(count):
            strategy[FOLDS, bucket], strategy[CALLS, bucket] = 0, 1 - strategy[LARGE, bucket]
        sizes[SMALL] = sizes[LARGE]
        add_habits(state, style, order, sizes, strategy, work[SCORE])
    for bucket in range(count):
        out[bucket] = strategy[action, bucket] + likelihood_floor(work[EQUITY, bucket])


@kernel
def likelihood_floor(equity: float) -> float:
    """Return a tiny chance that is added to every action's, so that no range is ever narrowed to nothing.

    People make plays that the policy never would, and more often with better hands.
    """
    return 1e-8 + 1e-5 * equity**4


@kernel
def _choose_sizes(state: Record, style: Record, sizes: Floats) -> None:
    """Fill in the sizes of the bets and raises. They are the usual ones, unless the style has habits of its own."""
    seat, stack, pot = state.actor, effective_stack(state), state.pot + to_call(state, state.actor)
    committed = COMMITTED * stack  # A larger bet would leave too little to fold with, and so goes all-in.
    if state.street and not state.raises:
        small, large = style.sizes[0] * pot, style.sizes[1] * pot
    elif state.street:
        small = large = state.current_bet + RAISE * pot
    else:
        callers = 0
        for other in range(state.seats):
            callers += has_called(state, other)
        early, posted, depth = not has_position(state), state.bets[seat] > 0, stack / state.largest_blind
        times = _preflop_multiple(state.raises, callers, early, posted, depth < SHALLOW_BB, style.opens_to)
        small = large = legal_size(state, state.current_bet * times)
        committed = COMMITTED_PREFLOP * stack if state.raises or depth > PUSH_OR_FOLD_BB else 0.0
    odd = state.current_bet + style.odd_sizes[state.street] * pot
    sizes[SMALL] = legal_size(state, stack if small > committed else small)
    sizes[LARGE] = legal_size(state, stack if large > committed else large)
    sizes[ODD] = legal_size(state, stack if odd > committed else odd)


@kernel
def _fill_bet_caps(state: Record, style: Record, share: float, caps: Floats) -> None:
    """Fill caps[bucket] with `share` of the most often that it may bet or raise. It is 0 if the style never does."""
    most = np.float32(_bet_frequency(state, style) * share)
    weakest = np.float32(style.min_bet_strength if state.street else 0)
    for bucket in range(bucket_count(state.street)):
        caps[bucket] = most if MADE[bucket] >= weakest else _ZERO


@kernel
def _bet_frequency(state: Record, style: Record) -> float:
    """Return how often the style bets or raises here with a hand that is suitable for it."""
    street, aggressor = state.street, state.aggressor
    if state.current_bet:
        return float(style.raises[street] if state.raises or not to_call(state, state.actor) else 1)
    if aggressor != NOBODY and aggressor > state.actor and state.live[aggressor] and state.stacks[aggressor] > 0:
        return float(style.leads[street])
    return float(style.bets_early[street] if still_to_act(state) else style.bets_last[street])


@kernel
def _limp(state: Record, style: Record, order: Ints, work: Floats, strategy: Floats) -> None:
    """Fill strategy[CALLS] with how often a hand that doesn't raise limps.

    Hands limp from a blind, behind another limper, or where they can't raise. Otherwise they hardly ever do.
    """
    seat, limpers = state.actor, 0
    for other in range(state.seats):
        limpers += has_called(state, other)
    raised = opening_share(state, style, state.current_bet)
    if state.bets[seat] > 0 or not may_raise(state):
        share, often = max(raised + 0.1, 0.62 * min(style.looseness, 1)), 1.0
    elif limpers:
        share, often = raised + 0.12 * min(style.looseness, 1), 1.0
    else:
        share, often = 0.45, 0.003
    top_share(work[OWN], order, share, N_HAND_CLASSES, strategy[CALLS])
    for bucket in range(N_HAND_CLASSES):
        # Some good hands limp too, or a raise would always win the pot from a limper.
        trap = strategy[LARGE, bucket] * often * (0.08 if often == 1 else 0.4)
        strategy[LARGE, bucket] -= trap
        strategy[CALLS, bucket] = (trap + (1 - strategy[LARGE, bucket] - trap) * often * strategy[CALLS, bucket]) / max(
            1 - strategy[LARGE, bucket], 1e-9
        )
