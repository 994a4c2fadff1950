"""Chooses the hands that bet or raise: value hands that beat the calling range, and bluffs to suit the size."""

import numpy as np

from engine.bots.betting_state import effective_stack, to_call
from engine.bots.buckets import GUTSHOT, N_DRAW_KINDS, bucket_count
from engine.bots.position import depth_after, has_called, is_villain, still_to_act
from engine.bots.realised_equity import CALLED, CALLERS, OWN, PLAYABILITY, REALISED, REMAINING, SCORE, VILLAINS
from engine.bots.side_pots import bluffable_share, bluffing_weight, matched_share, pressure_on
from engine.bots.thresholds import dot, equity_against, find_threshold, soft_threshold, top_share
from engine.jit.kernel import Floats, Ints, Record, kernel
from engine.rules.ranges import N_HAND_CLASSES, Range

_MIN_VALUE_SHARE = 0.005  # A range with less value than this share of itself is topped up with its best hands.
# How often these re-raise whatever they face. Without them an all-in would be aces alone, and kings would fold to it.
_PREMIUM = Range.parse("KK+,QQ:0.6,AK:0.6").chart().ravel().astype(np.float32)
# Sums over buckets are kept in float32 throughout, which fits twice as many of them in a vector.
_ONE, _NO_HANDS = np.float32(1), np.zeros(N_HAND_CLASSES, np.float32)
_DRAW_KINDS = (np.arange(N_HAND_CLASSES) % N_DRAW_KINDS).astype(np.float32)
_NO_GOOD_DRAW = (_DRAW_KINDS < GUTSHOT).astype(np.float32)


@kernel
def fill_betting_range(
    state: Record, style: Record, to: float, ranges: Floats, matchups: Floats, order: Ints, work: Floats, out: Floats
) -> None:
    """Fill out[bucket] with how often each bucket bets or raises to `to`.

    No bucket does so more often than work[REMAINING] allows, which is the frequency that other sizes have left it.
    """
    street, count = state.street, bucket_count(state.street)
    to = min(to, effective_stack(state))
    if not street and not state.raises:
        top_share(work[OWN], order, opening_share(state, style, to), count, out)
        for bucket in range(count):
            out[bucket] *= work[REMAINING, bucket]
        return
    risk = to - state.bets[state.actor]
    opponents, pressure = _pool_villains(state, to, ranges, work[VILLAINS])
    folds = pressure * (risk / (risk + state.pot)) ** (1 / opponents)
    top_share(work[VILLAINS], order, (1 - folds) * (1.1 if street else 1.25), count, work[CALLERS])
    for bucket in range(count):
        work[CALLERS, bucket] *= work[VILLAINS, bucket]
    equity_against(matchups, work[CALLERS], count, work[CALLED])

    needed = style.value[street] + 0.02 * (opponents - 1) + (style.raise_margin if street and state.raises else 0)
    width, premium = (0.1, _NO_HANDS) if street else (0.06, _PREMIUM)
    for bucket in range(count):
        ahead = soft_threshold(work[CALLED, bucket], needed, width)
        out[bucket] = work[REMAINING, bucket] * max(ahead, premium[bucket])
    lacking = np.float32(4 * max(0, _MIN_VALUE_SHARE - dot(out, work[OWN], count)))
    top_share(work[OWN], order, 0.3 if street else 0.03, count, work[SCORE])
    made = _NO_GOOD_DRAW if street else _NO_HANDS
    for bucket in range(count):
        # A range with nothing good enough still makes this bet now and then, with its best part, as a person would.
        out[bucket] += (work[REMAINING, bucket] - out[bucket]) * work[SCORE, bucket] * lacking
        # A made hand near the top of the range is not used as a bluff, even if it is too weak to bet for value.
        work[REMAINING, bucket] = (work[REMAINING, bucket] - out[bucket]) * (_ONE - made[bucket] * work[SCORE, bucket])
    value = dot(out, work[OWN], count) * bluffing_weight(bluffable_share(state, state.actor, to, 0.0))
    _add_bluffs(state, style, to, value / opponents**style.multiway_bluff_exponent, folds, work, out)


@kernel
def _pool_villains(state: Record, to: float, ranges: Floats, pooled: Floats) -> tuple[float, float]:
    """Fill pooled[bucket] with the sum of the villains' ranges. Each counts by how much of a bet to `to` it can win.

    Return how many opponents that amounts to, and the mean pressure that the bet puts on them.
    """
    count, matched, most, pressure = bucket_count(state.street), 0.0, 0.0, 0.0
    for bucket in range(count):
        pooled[bucket] = 0
    for seat in range(state.seats):
        if is_villain(state, seat):
            share = matched_share(state, seat, to)
            matched, most, pressure = matched + share, max(most, share), pressure + share * pressure_on(state, seat, to)
            counted = np.float32(share * (3 if seat == state.aggressor else 1))
            for bucket in range(count):
                pooled[bucket] += ranges[seat, bucket] * counted
    return matched / most, pressure / matched


@kernel
def _add_bluffs(state: Record, style: Record, to: float, value: float, folds: float, work: Floats, out: Floats) -> None:
    """Add bluffs to out[bucket], in proportion to `value`, the share of the range that bets for value.

    `folds` is each opponent's chance of folding. The best bluffs keep most equity when called, and give up least by not
    calling or checking.
    """
    street, count, call = state.street, bucket_count(state.street), to_call(state, state.actor)
    final, depth = state.pot + 2 * to - state.bets[state.actor] - state.current_bet, depth_after(state, to)
    most_kept, price = np.float32(0.3 if street else 0.42), np.float32(call / (state.pot + call))
    when_called, later = np.float32((street < 3) * (1 - folds) * final / state.pot), np.float32(depth)
    blocks, often = np.float32(0.03 if street == 3 else 0), np.float32(1 if street == 3 else 0.75)
    playability = PLAYABILITY[street]
    for bucket in range(count):
        kept = min(work[CALLED, bucket], most_kept) * (_ONE + later * playability[bucket])
        given_up = max(np.float32(0), work[REALISED, bucket] - price)
        work[SCORE, bucket] = when_called * kept - given_up + blocks * _DRAW_KINDS[bucket]
    for bucket in range(count):
        work[REMAINING, bucket] *= often
        work[CALLERS, bucket] = work[REMAINING, bucket] * work[OWN, bucket]
    size = (to - state.current_bet) / (state.pot + call)
    leverage = 1 + (style.bluffs[street] - 1) * (0.4 + 0.6 * depth if street else 1.3 * depth - 0.3)
    width = (0.05, 0.15, 0.12, 0.08)[street]
    leverage *= style.raise_bluffs if 0 < street < 3 and state.raises else 1
    wanted = value * leverage * style.bluffing[street] * size / (1 + size)
    # A raise has few bluffs. Some come from anywhere, or one blocker in the hero's hand could remove them all.
    anywhere = 0.35 * wanted if street and state.raises else 0.0
    spread = min(1, anywhere / max(dot(work[REMAINING], work[OWN], count), 1e-12))
    threshold = find_threshold(work[SCORE], work[CALLERS], wanted - anywhere, width, -1.0, 1.0, count)
    for bucket in range(count):
        work[SCORE, bucket] = soft_threshold(work[SCORE, bucket], threshold, width)
    trim = min(1, (wanted - anywhere) / max(dot(work[SCORE], work[CALLERS], count), 1e-12))
    for bucket in range(count):
        out[bucket] += work[REMAINING, bucket] * min(_ONE, work[SCORE, bucket] * np.float32(trim) + np.float32(spread))


@kernel
def opening_share(state: Record, style: Record, to: float) -> float:
    """Return the share of all starting hands with which the actor makes the first raise, to this size."""
    limpers, dead, behind = 0, state.pot, still_to_act(state)
    for seat in range(state.seats):
        limpers += has_called(state, seat)
        dead -= state.bets[seat]
    share = style.opens_heads_up if state.seats == 2 and behind else style.opens[behind]
    if limpers:
        share = min(share, 0.3) * 0.65 * 0.85 ** (limpers - 1) if behind else share * (1 + 0.8 / limpers**2)
    # A larger raise needs a better hand, unless the stack is so short that all-in is the natural size.
    natural = state.current_bet * (max(3, style.opens_to) + limpers + 9 * to / effective_stack(state))
    return float(
        min(
            0.95, share * style.looseness * np.sqrt(1 + dead / (1.5 * state.current_bet)) * min(1, natural / to) ** 0.75
        )
    )
