"""Chooses the hands that call a bet: the minimum defence frequency, kept within a margin of the pot odds."""

from engine.bots.betting_state import to_call
from engine.bots.buckets import N_DRAW_KINDS, bucket_count
from engine.bots.position import depth_after, has_position, is_villain, still_to_act
from engine.bots.realised_equity import LATER_BETTING, OWN, REALISED
from engine.bots.side_pots import bluffable_share, bluffing_weight, pots_up_to
from engine.bots.thresholds import find_threshold, soft_threshold
from engine.jit.kernel import Floats, Record, kernel


@kernel
def fill_calling_range(state: Record, style: Record, work: Floats, out: Floats) -> None:
    """Fill out[bucket] with how often each bucket calls, given that it doesn't raise."""
    seat, street, count = state.actor, state.street, bucket_count(state.street)
    call, behind, callers = to_call(state, seat), still_to_act(state), -1
    level = state.committed[seat] + call
    for other in range(state.seats):
        callers += is_villain(state, other) and state.committed[other] >= level
    price = call / pots_up_to(state, level, seat, call)
    price += style.per_player_behind_margin[street] * behind - style.call_light_margin[street]
    if behind and not street:
        price += 0.04 * (not has_position(state)) + 0.04 * (state.raises > 1)
    # With cards to come a bluff has outs, so it risks less than its size. That matters most when it is all-in, and when
    # it is a raise.
    depth = depth_after(state, state.current_bet)
    outs = max(style.outs * (1 - depth), style.raise_outs * (state.raises > 1))
    risk = (state.wager - (state.current_bet - state.bets[seat] - call)) * (1 - outs * LATER_BETTING[street])
    # Players still to act share the defence, but against a re-raise few of them will have a good enough hand.
    others = callers + behind * (0.3 if state.raises > 1 else 1)
    bluffable = bluffable_share(state, state.aggressor, state.current_bet, state.wager)
    folds = (risk / (risk + bluffable * state.pot_before_wager)) ** (1 / (1 + others)) if risk > 0 else 0.0
    # Leaving the pot odds is a defence against bluffs, so there is no call for it where a bluff can win nothing.
    slack = max(style.slack[street], style.raise_slack * (state.raises > 1) * (1.5 - 0.5 * depth))
    slack *= bluffing_weight(bluffable)
    width = 0.05 if street else 0.03
    threshold = find_threshold(
        work[REALISED], work[OWN], style.defence[street] * (1 - folds), width, price - slack, price + slack, count
    )
    for bucket in range(count):
        out[bucket] = soft_threshold(work[REALISED, bucket], max(threshold, width / 2), width)
    if street:
        out[count - N_DRAW_KINDS : count] = 1  # The nuts never fold, even where all they can do is split the pot.
