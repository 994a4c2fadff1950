"""What a pool's network is told of the betting and the board, and how a size is matched to its three."""

import numpy as np

from engine.bots.betting_state import NOBODY, effective_stack, may_raise, to_call
from engine.bots.position import has_called, has_position, still_to_act
from engine.equity.evaluator import COUNT
from engine.jit.kernel import Floats, Record, kernel
from engine.rules.sizes import COMMITTED

_SIZE_SPREAD = 0.14  # The scale of the logistic distribution of a size's logarithm around the pool's.
_DEEPEST_BB = 250  # Deeper stacks are rare, and are taken to play like this.


@kernel
def describe(state: Record, out: Floats) -> None:
    """Fill out[FEATURES] with the betting as the actor sees it. Most features are between -1 and 1."""
    seat, aggressor, call = state.actor, state.aggressor, to_call(state, state.actor)
    stack = min(effective_stack(state) - state.bets[seat], _DEEPEST_BB * state.largest_blind)
    callers, behind, acted = 0, still_to_act(state), state.answered[seat] != NOBODY
    for other in range(state.seats):
        callers += has_called(state, other) and other != seat and state.current_bet > 0
    out[0], out[1], out[2] = 1, state.raises >= 1, state.raises >= 2
    out[3], out[4], out[5] = call > 0, 4 * call / (state.pot + call) - (call > 0), min(1.0, call / max(stack, 1.0))
    out[6], out[7], out[8] = not may_raise(state), has_position(state), acted
    out[9], out[10], out[11] = callers >= 1, min(max(callers - 1, 0), 3) / 2, behind == 0
    out[12], out[13] = min(behind, 8) / 4, min(np.log(state.pot / state.largest_blind), 6.0) / 2 - 1
    out[14], out[15] = state.seats == 2, min(state.seats, 9) / 3 - 2
    out[16:] = 0
    if state.street:
        out[16], out[17], out[18] = state.street >= 2, state.street == 3, min(np.log(1 + stack / state.pot), 3.5) - 1.5
        out[19], out[20], out[21] = state.left >= 3, state.left >= 4, state.leader == seat
        out[22], out[23] = state.leader == NOBODY, state.raises == 1 and state.leader == aggressor
        if state.leader != NOBODY and state.leader != seat and not state.raises and state.live[state.leader]:
            out[24], out[25] = state.leader > seat, state.leader < seat
        if state.raises:
            out[26] = min(max(np.log(state.wager / state.pot_before_wager), -2.0), 1.5) + 0.5
        out[27] = state.raises > 0 and state.street == 3
        out[28], out[29] = state.preflop_raises == 0, state.preflop_raises >= 2
        out[30], out[31] = (
            max(state.barrels - 1, 0) * (state.leader == seat),
            max(state.barrels - 1, 0) * (state.leader != seat),
        )
        _describe_board(state.boards[state.street], state.boards[state.street - 1], state.street, out[32:])
    else:
        posted = 0.0 if acted else state.bets[seat] / state.largest_blind
        out[16], out[17], out[18] = state.raises >= 3, posted >= 1, 0 < posted < 1
        out[19], out[20] = (
            np.log(stack / state.largest_blind / 100 + 0.1),
            min(np.log(1 + call / state.big_blind), 5) / 2,
        )
        out[21], out[22] = behind == 1, behind == 2
        if state.raises:
            out[23], out[24] = aggressor < 2, min(state.seats - 1 - aggressor, 6) / 3 * (aggressor >= 2)
            out[25] = min(max(np.log(state.wager / state.pot_before_wager), -1.0), 2.5) - 0.7
            out[26], out[27] = acted and state.bets[seat] <= state.largest_blind, state.raises >= 2 and not acted


@kernel
def _describe_board(board: int, before: int, street: int, out: Floats) -> None:
    """Fill out[8] with the texture, and with what the last card has changed."""
    ranks, suited = _ranks_and_most_suited(board)
    ranks_before, suited_before = _ranks_and_most_suited(before)
    connected = 0
    for low in range(10):
        connected = max(connected, COUNT[(ranks << 1 | ranks >> 12) >> low & 31])
    out[0], out[1], out[2] = COUNT[ranks] < street + 2, suited >= 3, suited >= 4
    out[3], out[4], out[5] = connected >= 3, connected >= 4, (ranks >= 1 << 12) - (ranks < 1 << 9)
    out[6], out[7] = street > 1 and suited > max(suited_before, 2), street > 1 and ranks ^ ranks_before > ranks_before


@kernel
def _ranks_and_most_suited(board: int) -> tuple[int, int]:
    ranks = most = 0
    for suit in range(4):
        of_suit = board >> (16 * suit) & 0x1FFF
        ranks, most = ranks | of_suit, max(most, COUNT[of_suit])
    return ranks, most


@kernel
def size_case(state: Record) -> int:
    return int(3 + (state.raises > 0) if state.street else min(state.raises, 2))


@kernel
def log_size(state: Record, to: float) -> float:
    """The logarithm of what a bet or raise adds, as a share of the pot after a call."""
    added = min(to, effective_stack(state)) - state.current_bet
    return float(np.log(max(added, 1.0) / (state.pot + to_call(state, state.actor))))


@kernel
def match_size(size: float, all_in: bool, sizes: Floats, out: Floats) -> None:
    """Fill out[3] with how well a `log_size` fits each of the pool's sizes[3], adding up to 1.

    An all-in fits every size that would have committed the stack.
    """
    for index in range(3):
        if all_in:
            out[index] = 1 / (1 + np.exp((size + np.log(COMMITTED) - sizes[index]) / _SIZE_SPREAD))
        else:
            out[index] = np.cosh((size - sizes[index]) / (2 * _SIZE_SPREAD)) ** -2
        out[index] = max(out[index], 1e-30)
    out /= out.sum()
