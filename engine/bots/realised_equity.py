"""Estimates each bucket's equity for the actor, and how much of that equity it will realise."""

import numpy as np

from engine.bots.betting_state import NOBODY, to_call
from engine.bots.buckets import N_DRAW_KINDS, bucket_count
from engine.bots.position import depth_after, has_position, is_villain
from engine.bots.side_pots import level_below, pots_up_to
from engine.bots.thresholds import equity_against
from engine.jit.kernel import Floats, Ints, Record, kernel
from engine.rules.ranges import COMBO_TO_CLASS, N_HAND_CLASSES, cell

# The rows of work[row, bucket], the scratch array that the policy's kernels share. OWN is the actor's range, VILLAINS
# the opponents' pooled range, and CALLERS the part of it that would call. EQUITY is the share of the pots at showdown,
# CALLED is equity when called, and REALISED is realised equity. REMAINING is how often a bucket is still free to bet.
# PRODUCT and SCORE hold intermediate results. The rows from CALLED on are free once a strategy is made.
OWN, VILLAINS, CALLERS, EQUITY, REALISED, CALLED, PRODUCT, SCORE, REMAINING = range(9)
WORK_ROWS = 9

_ONE = np.float32(1)
LATER_BETTING = (1.0, 1.0, 0.7, 0.0)
"""By street: how much the betting still to come matters, from 1 down to 0 on the river."""
_INDEPENDENT = (0.0, 0.5, 0.7, 1.0)  # By street: how independent beating one opponent is of beating another.


def _playability() -> Floats:
    """Return bonus[street, bucket]: the extra share of its equity that a hand realises while betting remains."""
    bonus = np.zeros((4, N_HAND_CLASSES), np.float32)
    for high in range(13):
        bonus[0, cell(high, high, False)] = 0.02 + 0.008 * high
        for low in range(high):
            gap = min(high - low - 1, 2 if high == 12 and low <= 3 else 4)
            shape = 0.025 * (4 - gap) + 0.022 * min(max(low - 5, 0), 3) - (0.02 if low <= 1 else 0)
            bonus[0, cell(high, low, True)] = shape + 0.02 + (0.04 if gap == 0 else 0)
            bonus[0, cell(high, low, False)] = shape - 0.1
    bonus[1] = bonus[2] = np.array([-0.03, 0.03, 0.14, 0.25])[np.arange(N_HAND_CLASSES) % N_DRAW_KINDS]
    return bonus


PLAYABILITY = _playability()


@kernel
def fill_realised_equity(state: Record, style: Record, ranges: Floats, matchups: Floats, work: Floats) -> None:
    """Fill the OWN, EQUITY and REALISED rows of `work`, from ranges[seat, bucket].

    Each pot is contested by the villains who have paid into it, and counts by its share of all that the actor can win.
    """
    street, count, seat, villains = state.street, bucket_count(state.street), state.actor, 0
    for bucket in range(count):
        work[OWN, bucket] = ranges[seat, bucket]
        work[SCORE, bucket] = work[EQUITY, bucket] = work[REALISED, bucket] = 0
        work[PRODUCT, bucket] = 1
    call = to_call(state, seat)
    highest = top = state.committed[seat] + call
    winnable = pots_up_to(state, highest, seat, call)
    while top != NOBODY:  # From the last side pot down to the main pot, each with more villains than the one before.
        for other in range(state.seats):
            if is_villain(state, other) and (street or state.raises) and min(state.committed[other], highest) == top:
                villains += 1
                equity_against(matchups, ranges[other], count, work[CALLED])
                for bucket in range(count):
                    alone = max(work[CALLED, bucket], np.float32(1e-4))
                    work[SCORE, bucket] += _ONE / alone - _ONE
                    work[PRODUCT, bucket] *= alone
        floor = level_below(state, top, state.current_bet)
        chips = pots_up_to(state, top, seat, call) - pots_up_to(state, floor, seat, call)
        _add_pot(state, style, villains, chips / winnable, work)
        top = floor


@kernel
def _add_pot(state: Record, style: Record, villains: int, share: float, work: Floats) -> None:
    """Add one pot, which is `share` of them all, to the EQUITY and REALISED rows of `work`.

    work[SCORE] is the sum of the odds against beating each of its villains, and work[PRODUCT] the product of the
    chances.
    """
    street, weight = state.street, np.float32(share)
    later = np.float32(LATER_BETTING[street] * depth_after(state, state.current_bet))
    place = np.float32((0.0 if has_position(state) else -style.position) - 0.04 * (villains - 1))
    independent = np.float32(_INDEPENDENT[street])
    multiway_scale = np.float32((1 + villains) / 2)
    playability = PLAYABILITY[street]
    for bucket in range(bucket_count(street)):
        # With cards to come, the odds against each opponent add up. On the river, the chances multiply.
        by_odds = _ONE / (_ONE + work[SCORE, bucket])
        equity = by_odds + independent * (work[PRODUCT, bucket] - by_odds)
        edge = np.float32(0.55) * (min(equity * multiway_scale, _ONE) - np.float32(0.6))
        work[EQUITY, bucket] += weight * equity
        work[REALISED, bucket] += weight * equity * (_ONE + later * (place + edge + playability[bucket]))


def strongest_first(matchups: Floats) -> Ints:
    """Return each street's buckets from the strongest to the weakest, as [street, place].

    Strength is measured mostly against the better hands, because those are the ones that stay in the pot.
    """
    orders = np.zeros((4, N_HAND_CLASSES), np.int64)
    for street in range(4):
        count = bucket_count(street)
        table = matchups[street, :count, :count]
        if street:
            weights = (np.arange(count) % N_DRAW_KINDS == 0) * np.where(np.arange(count) >= count // 3, 1, 0.3)
            score = weights @ table
        else:
            combos = np.bincount(COMBO_TO_CLASS)
            weights = combos * np.clip((combos @ table / 1326 - 0.4) * 5, 0, 1)
            score = weights @ table * (1 + 0.65 * PLAYABILITY[0])
        orders[street, :count] = np.argsort(-score, kind="stable")
    return orders
