"""Kernels that look at the pot layer by layer, because a short stack can win only as much as it has put in.

A level is a number of chips put in over the whole hand. The pots up to a level are what a seat with that much can win.
"""

from engine.bots.betting_state import NOBODY
from engine.bots.position import is_villain
from engine.jit.kernel import Record, kernel

# By street: what driving the others out adds to a bluff's share of a pot that an all-in player stays in.
_AGAINST_ALL_IN = (0.1, 0.1, 0.07, 0.0)
# Some hands call whatever the odds. Where a bluff can win less than this share of the pot, they alone begin to make it
# a losing play.
_WORTH_A_BLUFF = 0.33


@kernel
def level_of(state: Record, seat: int, to: float) -> float:
    """Return the seat's level once it has matched a bet to `to`, or as much of it as it has chips for."""
    return float(state.committed[seat] + min(to - state.bets[seat], state.stacks[seat]))


@kernel
def pots_up_to(state: Record, level: float, seat: int, added: float) -> float:
    """Return the chips in the pots up to `level`, if the seat puts in `added` more. No level, NOBODY, has none."""
    if level == NOBODY:
        return 0.0
    chips = state.pot + added
    for other in range(state.seats):
        chips -= max(0, state.committed[other] + added * (other == seat) - level)
    return float(chips)


@kernel
def level_below(state: Record, level: float, to: float) -> float:
    """Return the highest level under `level` at which a villain runs out of chips against a bet to `to`, or NOBODY."""
    below = float(NOBODY)
    for seat in range(state.seats):
        if is_villain(state, seat) and level_of(state, seat, to) < level:
            below = max(below, level_of(state, seat, to))
    return below


@kernel
def matched_share(state: Record, seat: int, to: float) -> float:
    """Return the share that an opponent can win of the chips which the actor puts in with a bet or raise to `to`."""
    already = state.bets[state.actor]
    return float(max(0, min(to, state.bets[seat] + state.stacks[seat]) - already) / (to - already))


@kernel
def pressure_on(state: Record, seat: int, to: float) -> float:
    """Return how often a seat folds to a bet to `to`, as a share of how often it would with chips for all of the bet.

    That goes by the price that it is asked, so it is 0 for a seat that is all-in.
    """
    asked, paid = to - state.bets[seat], state.stacks[seat]
    return float(paid / (paid + state.pot) / (asked / (asked + state.pot))) if paid < asked else 1.0


@kernel
def bluffable_share(state: Record, bettor: int, to: float, put_in: float) -> float:
    """Return the share of the pot that a bluff to `to` wins when the opponents who can match it fold.

    The bettor is the actor, or else has already `put_in` the bet that the actor faces. A pot that the actor can't win
    doesn't count.
    """
    top, won, unopposed = level_of(state, state.actor, to), 0.0, 1.0
    while top != NOBODY:
        floor = level_below(state, top, to)
        won += unopposed * (pots_up_to(state, top, bettor, -put_in) - pots_up_to(state, floor, bettor, -put_in))
        for seat in range(state.seats):
            if is_villain(state, seat) and level_of(state, seat, to) == floor:
                unopposed *= 1 - (1 - pressure_on(state, seat, to)) * (1 - _AGAINST_ALL_IN[state.street])
        top = floor
    return float(won / (state.pot - put_in))


@kernel
def bluffing_weight(bluffable: float) -> float:
    """Return how much bluffs are a part of the game, from 0 to 1, where one can win this share of the pot."""
    return min(1.0, bluffable / _WORTH_A_BLUFF)
