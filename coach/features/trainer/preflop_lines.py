"""The usual ways for the betting before the flop to go, played out from every choice of seats."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations

from engine.errors import Illegal
from engine.rules.betting import FOLD, Action, Kind
from engine.rules.hand import Hand
from engine.rules.setup import Chips, Seat, Setup
from engine.rules.sizes import is_ordinary, offered_actions, shove, shove_is_plausible

_LINES = {
    "A raises, B calls": 12,
    "A raises, B raises, A calls": 4,
    "A raises, B raises, A raises, B calls": 1,
    "A raises, B shoves, A calls": 1,
    "A raises, B raises, A shoves, B calls": 0.5,
    "A raises, B raises, A raises, B shoves, A calls": 0.2,
    "A raises, B calls, C calls": 4,
    "A raises, B calls, C calls, D calls": 1,
    "A raises, B calls, C raises, A calls": 3,
    "A raises, B calls, C raises, B calls": 1,
    "A raises, B calls, C raises, A calls, B calls": 0.5,
    "A calls, B calls": 2,
    "A calls, B raises, A calls": 2,
    "A calls, B calls, C calls": 1,
    "A calls, B calls, C raises, A calls": 1,
    "A calls, B calls, C raises, A calls, B calls": 0.3,
}
"""Each line's weight. The letters are seats in the order of play, and all others fold. A call may be a check."""
_COLD_CALLS, _OTHER_COLD_CALLS = {"BB": 1, "BTN": 0.4}, 0.12
"""What a line's weight is multiplied by when a seat comes in by calling a raise."""


def preflop_lines(setup: Setup, open_to: Chips | None) -> Iterator[tuple[Hand, float]]:
    """Every line that this table allows, as a hand with no cards, and its weight."""
    in_turn = [(setup.last_blind + step) % setup.seats for step in range(1, setup.seats + 1)]
    for line, weight in _LINES.items():
        steps = [step.split() for step in line.split(", ")]
        for seats in combinations(in_turn, len({letter for letter, _ in steps})):
            with suppress(Illegal):
                hand = _play(setup, [(seats["ABCD".index(letter)], verb) for letter, verb in steps], open_to)
                yield hand, weight * _likelihood(hand)


def _play(setup: Setup, steps: list[tuple[Seat, str]], open_to: Chips | None) -> Hand:
    """Raises Illegal if the line can't be played from these seats with these stacks."""
    hand = Hand.start(setup, [None] * setup.seats)
    for seat, verb in steps:
        while hand.betting.seat != seat:
            hand = _folded(hand)
        hand = hand.act(_action(hand, verb, open_to))
    while not hand.betting.street:
        hand = _folded(hand)
    return hand


def _folded(hand: Hand) -> Hand:
    if not hand.betting.to_call:
        raise Illegal("Nobody folds when a check is free.")
    return hand.act(FOLD)


def _action(hand: Hand, verb: str, open_to: Chips | None) -> Action:
    betting, raises = hand.betting, sum(move.action.aggressive for move in hand.moves)
    if verb == "calls":
        return betting.check_or_call()
    sizes = [action for action in offered_actions(betting, raises) if action.aggressive]
    if verb == "raises" and sizes:
        if raises or not open_to:
            return sizes[0]
        if is_ordinary(betting, raises, betting.bet_or_raise(open_to)):
            return betting.bet_or_raise(open_to)
    elif len(sizes) > 1 and shove_is_plausible(betting):
        return shove(betting)
    raise Illegal("Good players don't raise so here.")


def _likelihood(hand: Hand) -> float:
    likelihood, raised = 1.0, False
    for move in hand.moves:
        if raised and move.action.kind is Kind.CALL and move.before.answered[move.seat] is None:
            likelihood *= _COLD_CALLS.get(hand.setup.positions[move.seat], _OTHER_COLD_CALLS)
        raised |= move.action.aggressive
    return likelihood
