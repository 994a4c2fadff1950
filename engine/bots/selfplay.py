"""A compiled dealer, fast enough for the many hands that it takes to measure a bot. Tests check it against `Hand`."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from engine.bots.action_rows import ACTIONS, CALLS, FOLDS
from engine.bots.betting_state import (
    BETTING_STATE,
    NOBODY,
    betting_state_of,
    fold,
    legal_size,
    may_raise,
    put_in,
    to_call,
)
from engine.bots.buckets import MADE, sort_into_buckets
from engine.bots.matchups import matchups
from engine.bots.policy import orders
from engine.bots.realised_equity import EQUITY, WORK_ROWS
from engine.bots.strategy import fill_likelihood, fill_strategy, likelihood_floor
from engine.bots.style import Style, style_rows
from engine.equity.all_in import draw_cards
from engine.equity.evaluator import BITS, COMBO_BITS, evaluate
from engine.jit.kernel import Floats, Ints, Record, allocating_kernel, kernel
from engine.rules.betting import Betting
from engine.rules.ranges import COMBOS, N_HAND_CLASSES
from engine.rules.setup import MAX_SEATS, Setup

_MOST_MOVES, _RANDOM_DRAWS, _RUNOUTS = 48, 4, 120
_COMBO_OF = np.zeros((52, 52), np.int64)
_COMBO_OF[COMBOS[:, 0], COMBOS[:, 1]] = _COMBO_OF[COMBOS[:, 1], COMBOS[:, 0]] = np.arange(len(COMBOS))

MOVE = np.dtype(
    [
        *((name, np.int8) for name in ("seat", "street")),
        ("flipped", np.bool_),  # Whether the real cards would have led to another action.
        ("to", np.float32),  # The seat's bet after it, or -1 for a fold.
        *((name, np.float32) for name in ("call", "current_bet", "pot")),  # As they were before the move.
        ("made", np.float32),  # After the flop, the share of all combos that the hand beats.
    ],
    align=True,
)
_TABLE = np.dtype(
    [
        ("state", BETTING_STATE),
        ("weights", np.float32, (MAX_SEATS, 1326)),
        ("ranges", np.float32, (MAX_SEATS, N_HAND_CLASSES)),
        ("buckets", np.uint8, 1326),
        ("strengths", np.int16, 1326),
        ("work", np.float32, (WORK_ROWS, N_HAND_CLASSES)),
        ("strategy", np.float32, (ACTIONS, N_HAND_CLASSES)),
        ("likelihood", np.float32, N_HAND_CLASSES),
        ("sizes", np.float64, ACTIONS),
    ],
    align=True,
)


class Trick(IntEnum):
    """A way to play that ignores the cards. The other seats don't know, and assume that the seat plays its style."""

    NONE, SHOVE, MIN_BET, POT_BET, MIN_RAISE, POT_RAISE, CALL, FOLD = range(8)


@dataclass(frozen=True, slots=True)
class Deals:
    """The cards and random numbers for many hands.

    Two line-ups that play the same deals get different results only where their strategies differ.
    """

    decks: Ints
    """[hands, 52], dealt as `Hand.deal` does."""
    random_draws: Floats
    """[hands, seats, street, decision]: the number from 0 to 1 that picks each action from a strategy."""

    @classmethod
    def draw(cls, hands: int, seats: int, chance: np.random.Generator) -> "Deals":
        decks = chance.permuted(np.tile(np.arange(52), (hands, 1)), axis=1)
        return cls(decks, chance.random((hands, seats, 4, _RANDOM_DRAWS), np.float32))

    @property
    def holes(self) -> Ints:
        """[hands, seats, 2]"""
        seats = self.random_draws.shape[1]
        return self.decks[:, 5 : 5 + 2 * seats].reshape(-1, seats, 2)


@dataclass(frozen=True, slots=True)
class Played:
    net: Floats
    """[hands, seats]: the chips won or lost. An all-in is paid by its equity, and not by the cards that came."""
    moves: Record
    """[hands, 48]: MOVE records, of which each hand uses the first counts[hand]. A longer hand is cut short."""
    counts: Ints


def play_hands(
    setup: Setup,
    deals: Deals,
    styles: Sequence[Style],
    seating: Ints,
    *,
    tricks: Ints | None = None,
    believed: Ints | None = None,
) -> Played:
    """Play every deal to its end.

    seating[hands, seats] is each seat's index in `styles`, and tricks[hands, seats] is its `Trick`. believed[hands,
    seats, 2] is the cards that each seat thinks it holds, if those may differ from the real ones.
    """
    hands, holes = len(seating), deals.holes
    played = Played(np.zeros(seating.shape), np.zeros((hands, _MOST_MOVES), MOVE), np.zeros(hands, np.int64))
    held = np.stack(
        [_COMBO_OF[each[..., 0], each[..., 1]] for each in (holes, holes if believed is None else believed)], 1
    )
    _play_all(
        betting_state_of(Betting.start(setup), ())[0],
        np.bitwise_or.accumulate(BITS[deals.decks[:, :5]], axis=1)[:, 1:] * np.array([0, 1, 1, 1]),
        held,
        deals.random_draws,
        style_rows(tuple(styles)),
        np.ascontiguousarray(seating, np.int64),
        np.zeros(seating.shape, np.int64) if tricks is None else np.ascontiguousarray(tricks, np.int64),
        matchups(),
        orders(),
        np.zeros(1, _TABLE)[0],
        played.moves,
        played.counts,
        played.net,
    )
    played.net[:] -= setup.stacks
    return played


def misread(holes: Ints, chance: np.random.Generator) -> Ints:
    """Return holes[..., 2] with one card of each hand misread: as the next rank, or as the other suit of its colour."""
    which, ways = chance.integers(2, size=(*holes.shape[:-1], 1)), chance.integers(4, size=(*holes.shape[:-1], 1))
    card, other = np.take_along_axis(holes, which, -1), np.take_along_axis(holes, 1 - which, -1)
    choices = [(card + 4) % 52, (card - 4) % 52, card ^ 3, card ^ 3]
    seen = np.choose(ways, choices)
    seen = np.where(seen == other, np.choose(3 - ways, choices), seen)  # Nobody sees the same card twice.
    return np.concatenate((seen, other), axis=-1)


@allocating_kernel
def _play_all(
    start: Record,
    boards: Ints,
    held: Ints,
    random_draws: Floats,
    styles: Record,
    seating: Ints,
    tricks: Ints,
    matchups: Floats,
    orders: Ints,
    table: Record,
    moves: Record,
    counts: Ints,
    stacks: Floats,
) -> None:
    """Fill `moves`, `counts` and the final `stacks` for every hand.

    boards[hands, street] are card masks. held[hands, 2, seats] are each seat's real combo and the one it believes.
    """
    turns = np.zeros(MAX_SEATS, np.int64)
    for hand in range(len(seating)):
        table.state, street = start, -1
        state = table.state
        state.boards[:] = boards[hand]
        table.weights[: state.seats] = 1
        while state.actor != NOBODY:
            if state.street != street:
                street, turns[:] = state.street, 0
                _start_street(table, boards[hand, street])
            seat = state.actor
            style, move = styles[seating[hand, seat]], moves[hand, min(counts[hand], _MOST_MOVES - 1)]
            real, seen = table.buckets[held[hand, 0, seat]], table.buckets[held[hand, 1, seat]]
            # A card that the player thinks they hold has come on the board, so they look again.
            seen = real if COMBO_BITS[held[hand, 1, seat]] & boards[hand, street] else seen
            move.seat, move.street, move.made = seat, street, MADE[real] * (street > 0)
            move.call, move.current_bet, move.pot = to_call(state, seat), state.current_bet, state.pot
            if tricks[hand, seat]:
                to = _trick(state, tricks[hand, seat])
                fill_likelihood(
                    state, style, to, table.ranges[:], matchups[street], orders[street], table.likelihood[:]
                )
            else:
                strategy, work = table.strategy[:], table.work[:]
                fill_strategy(
                    state, style, table.ranges[:], matchups[street], orders[street], work, strategy, table.sizes[:]
                )
                random_draw = random_draws[hand, seat, street, turns[seat] % _RANDOM_DRAWS]
                row = _pick_action(strategy, seen, random_draw)
                to, move.flipped = (
                    -1.0 if row == FOLDS else table.sizes[row],
                    row != _pick_action(strategy, real, random_draw),
                )
                for bucket in range(N_HAND_CLASSES):
                    table.likelihood[bucket] = strategy[row, bucket] + likelihood_floor(work[EQUITY, bucket])
            move.to, counts[hand] = to, min(counts[hand] + 1, _MOST_MOVES)
            turns[seat] += 1
            if to < 0:
                fold(state)
            else:
                _narrow(table, seat)
                put_in(state, to)
        np.random.seed(boards[hand, 3] % 2**31)
        _pay(state, street, boards[hand, street], held[hand, 0], stacks[hand])


@kernel
def _start_street(table: Record, board: int) -> None:
    """Sort the combos into the new street's buckets, and sum each live range by them."""
    state = table.state
    sort_into_buckets(board, state.street, table.strengths, table.buckets)
    table.likelihood[:] = 1
    for seat in range(state.seats):
        if state.live[seat]:
            _narrow(table, seat)


@kernel
def _narrow(table: Record, seat: int) -> None:
    """Multiply the seat's range by `table.likelihood`, and sum it by bucket into `table.ranges`."""
    weights, sums, total, most = table.weights[seat], table.ranges[seat], np.float32(0), np.float32(0)
    sums[:] = 0
    for index in range(1326):
        possible = not table.state.street or table.strengths[index] >= 0
        weights[index] *= table.likelihood[table.buckets[index]] if possible else 0
        most = max(most, weights[index])
    for index in range(1326):
        if weights[index]:
            weights[index] = max(weights[index] / most, np.float32(1e-12))
            sums[table.buckets[index]] += weights[index]
            total += weights[index]
    sums /= total


@kernel
def _pick_action(strategy: Floats, bucket: int, random_draw: float) -> int:
    last = CALLS
    for row in range(ACTIONS):
        if strategy[row, bucket] > 0:
            last, random_draw = row, random_draw - strategy[row, bucket]
            if random_draw < 0:
                break
    return last


@kernel
def _trick(state: Record, trick: int) -> float:
    """Return the seat's bet after the trick's action, or -1 for a fold."""
    call = to_call(state, state.actor)
    if trick == Trick.FOLD and call:
        return -1.0
    # MIN_BET and POT_BET make the first bet of a street, or the first raise before the flop. Otherwise they call.
    passive = trick >= Trick.CALL or (state.raises and trick in (Trick.MIN_BET, Trick.POT_BET))
    if passive or not may_raise(state):
        return float(state.bets[state.actor] + call)
    if trick == Trick.SHOVE:
        return legal_size(state, 1e15)
    return legal_size(state, state.current_bet + (state.pot + call) * (trick in (Trick.POT_BET, Trick.POT_RAISE)))


@allocating_kernel
def _pay(state: Record, street: int, board: int, held: Ints, stacks: Floats) -> None:
    """Fill in the final stacks. If the betting ended with cards to come, they are averaged over many runouts."""
    dealt, values = board, np.zeros(MAX_SEATS, np.int64)
    for seat in range(state.seats):
        stacks[seat], dealt = state.stacks[seat], dealt | COMBO_BITS[held[seat]]
    runouts = _RUNOUTS if state.left > 1 and street < 3 else 1
    for _ in range(runouts):
        whole = board | draw_cards(dealt, 5 if street == 0 else 3 - street)
        for seat in range(state.seats):
            values[seat] = evaluate(whole | COMBO_BITS[held[seat]]) if state.live[seat] else -1
        floor, antes = 0.0, state.pot - state.committed[: state.seats].sum()
        while True:
            top, best, winners, pot = np.inf, -1, 0, antes
            for seat in range(state.seats):
                if state.live[seat] and state.committed[seat] > floor:
                    top, best = min(top, state.committed[seat]), max(best, values[seat])
            if best < 0:
                break
            for seat in range(state.seats):
                pot += min(state.committed[seat], top) - min(state.committed[seat], floor)
                winners += values[seat] == best and state.committed[seat] > floor
            for seat in range(state.seats):
                stacks[seat] += (values[seat] == best and state.committed[seat] > floor) * pot / winners / runouts
            floor, antes = top, 0.0
