"""The state of the betting as a numpy record, with kernels that apply actions to it.

Compiled code can't use `Betting`, so the rules are repeated here. The tests check that the two agree.
"""

from itertools import takewhile

import numpy as np

from engine.equity.evaluator import mask
from engine.jit.kernel import Record, kernel
from engine.rules.betting import Betting, Street
from engine.rules.cards import Cards
from engine.rules.hand import Move
from engine.rules.setup import MAX_SEATS, USUAL_CAP, Limit

NOBODY = -1

BETTING_STATE = np.dtype(
    [
        *((name, np.float64, MAX_SEATS) for name in ("stacks", "bets", "committed", "answered")),
        *((name, np.float64) for name in ("pot", "current_bet", "increment", "big_blind")),
        ("largest_blind", np.float64),  # The big blind, or a straddle.
        ("wager", np.float64),  # The chips that the last bet or raise put in.
        ("pot_before_wager", np.float64),
        ("cap", np.int64),  # The most bets in a round of fixed-limit, or 0 in no-limit.
        *((name, np.int64) for name in ("seats", "street", "actor", "left")),
        ("raises", np.int64),  # The bets and raises so far on this street.
        ("aggressor", np.int64),  # The last to bet or raise, on this street or the one before.
        ("leader", np.int64),  # The last to bet or raise on the street before.
        ("barrels", np.int64),  # How many streets running the leader has been that, counting the one before the flop.
        ("preflop_raises", np.int64),  # 0 until the flop.
        ("boards", np.int64, 4),  # The board's mask on each street, as far as it is known.
        ("live", np.int8, MAX_SEATS),
    ],
    align=True,
)


def betting_state_of(betting: Betting, moves: tuple[Move, ...], board: Cards = ()) -> Record:
    """Convert `betting` to a one-row array of BETTING_STATE. `moves` are the moves that led to it."""
    setup, spare = betting.setup, (0,) * (MAX_SEATS - betting.setup.seats)
    recent = [move for move in moves if move.action.aggressive and move.before.street >= betting.street - 1]
    raises = [move for move in recent if move.before.street is betting.street]
    earlier = [move for move in moves if move.action.aggressive and move.before.street < betting.street]
    last_raisers = {move.before.street: move.seat for move in earlier}
    leaders = [last_raisers.get(street, NOBODY) for street in reversed(Street) if street < betting.street]
    leader = leaders[0] if leaders else NOBODY
    fields = {
        "stacks": betting.stacks + spare,
        "bets": betting.bets + spare,
        "committed": betting.committed + spare,
        "answered": tuple(NOBODY if current_bet is None else current_bet for current_bet in betting.answered) + spare,
        "pot": betting.pot,
        "current_bet": betting.current_bet,
        "increment": betting.increment,
        "big_blind": setup.big_blind,
        "largest_blind": max(setup.big_blind, *setup.blinds),
        "wager": raises[-1].action.to - raises[-1].before.bets[raises[-1].seat] if raises else 0,
        "pot_before_wager": raises[-1].before.pot if raises else 0,
        "cap": (setup.cap or USUAL_CAP) if setup.limit is Limit.FIXED_LIMIT else 0,
        "seats": setup.seats,
        "street": betting.street,
        "actor": NOBODY if betting.actor is None else betting.actor,
        "left": betting.folded.count(False),
        "raises": len(raises),
        "aggressor": recent[-1].seat if recent else NOBODY,
        "leader": leader,
        "barrels": len(list(takewhile(lambda seat: seat == leader != NOBODY, leaders))),
        "preflop_raises": sum(not move.before.street for move in earlier),
        "boards": tuple(mask(board[: street.cards]) for street in Street),
        "live": tuple(not folded for folded in betting.folded) + spare,
    }
    return np.array([tuple(fields[name] for name in BETTING_STATE.names or ())], BETTING_STATE)


@kernel
def most_matched(state: Record, seat: int) -> float:
    """Return the largest bet on this street that some live opponent of the seat could match."""
    most = 0.0
    for other in range(state.seats):
        if state.live[other] and other != seat:
            most = max(most, state.bets[other] + state.stacks[other])
    return most


@kernel
def to_call(state: Record, seat: int) -> float:
    return float(
        max(0.0, min(min(state.current_bet, most_matched(state, seat)) - state.bets[seat], state.stacks[seat]))
    )


@kernel
def effective_stack(state: Record) -> float:
    """Return the largest bet on this street that the actor can make and have called."""
    return float(min(state.bets[state.actor] + state.stacks[state.actor], most_matched(state, state.actor)))


@kernel
def may_raise(state: Record) -> bool:
    answered = state.answered[state.actor]
    if effective_stack(state) <= state.current_bet or (
        state.cap and state.current_bet > (state.cap - 0.5) * state.increment
    ):
        return False
    return bool(answered == NOBODY or state.current_bet - answered >= state.increment / (2 if state.cap else 1))


@kernel
def legal_size(state: Record, wanted: float) -> float:
    """Return the legal bet or raise nearest to `wanted`, rounded to a tenth of a big blind where the rules allow."""
    unit, stack = max(1.0, state.big_blind // 10), effective_stack(state)
    rounded = stack if wanted >= stack else min(np.rint(wanted / unit) * unit, stack)
    size = max(0 if state.cap else rounded, state.current_bet + state.increment)
    return float(min(size, state.bets[state.actor] + state.stacks[state.actor]))


@kernel
def fold(state: Record) -> None:
    state.live[state.actor] = False
    state.left -= 1
    _pass_turn(state)


@kernel
def put_in(state: Record, to: float) -> None:
    """Check, call, bet or raise, by bringing the actor's bet on this street up to `to`."""
    seat = state.actor
    added = to - state.bets[seat]
    if to > state.current_bet:
        state.increment, state.current_bet = max(state.increment, to - state.current_bet), to
        state.wager, state.pot_before_wager, state.aggressor = added, state.pot, seat
        state.raises += 1
    state.stacks[seat] -= added
    state.committed[seat] += added
    state.pot += added
    state.bets[seat], state.answered[seat] = to, state.current_bet
    _pass_turn(state)


@kernel
def _pass_turn(state: Record) -> None:
    """Give the turn to the next seat that has a decision, starting a new street if none has one on this street."""
    last, state.actor = state.actor, NOBODY
    while state.left > 1:
        for step in range(1, state.seats + 1):
            seat = (last + step) % state.seats
            if state.live[seat] and state.stacks[seat] > 0:
                has_option = state.answered[seat] == NOBODY and most_matched(state, seat) > state.bets[seat]
                if has_option or to_call(state, seat) > 0:
                    state.actor = seat
                    return
        if state.street == 3:
            return
        if not state.raises:
            state.aggressor = NOBODY
        state.barrels = (state.aggressor != NOBODY) * (1 + state.barrels * (state.aggressor == state.leader))
        state.leader = state.aggressor
        state.preflop_raises += state.raises * (state.street == 0)
        for seat in range(state.seats):
            state.bets[seat], state.answered[seat] = 0, NOBODY
        state.current_bet, state.increment, state.raises, state.wager, state.pot_before_wager = (
            0,
            state.big_blind,
            0,
            0,
            0,
        )
        state.street += 1
        state.increment *= 2 if state.cap and state.street > 1 else 1
        last = state.seats - 1
