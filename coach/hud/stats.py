"""Counts a player's stats from what the whole table could see."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pydantic import BaseModel

from engine.bots.buckets import MADE
from engine.bots.policy import buckets_on
from engine.bots.selfplay import Played
from engine.rules.betting import FOLD, Street
from engine.rules.hand import Hand, Move
from engine.rules.ranges import combo
from engine.rules.setup import Seat

BLUFF = 0.45
"""A bet or raise after the flop is a bluff if the hand beats less than this share of all combos."""
SMALL, POLARISED = 0.42, 0.85
"""Bet sizes as shares of the pot. A bet between the two is standard."""
FAST, SLOW = 3, 8
"""An action is fast if it takes fewer seconds than the first, and slow if it takes more than the second."""
SIZES, TIMED_ACTIONS = ("small", "standard", "polarised"), ("fold", "check", "call", "bet")
_STREETS = [street.word for street in Street]


class ObservedMove(NamedTuple):
    """One move, reduced to what the stats need. Amounts are in chips."""

    seat: Seat
    street: int
    to: float
    """The seat's bet after it, or -1 for a fold."""
    call: float
    """What it cost the seat to call."""
    current_bet: float
    """The highest bet on this street before the move."""
    pot: float
    made: float
    """The share of all combos that the hand beats. It is looked at only if the hand reaches a showdown."""
    seconds: float | None = None


class HudStats(BaseModel):
    hands: int = 0
    counts: dict[str, tuple[int, int]] = {}
    """For each stat, how often it was done and how often it could have been."""

    def add(self, moves: Sequence[ObservedMove], seat: Seat, *, showdown: bool) -> None:
        """Count a finished hand. `showdown` is whether it ended in one."""
        self.hands += 1
        for stat, done in events(moves, seat, showdown):
            hits, chances = self.counts.get(stat, (0, 0))
            self.counts[stat] = hits + done, chances + 1

    def of(self, stat: str) -> tuple[int, int]:
        """How often the player did this, and how many chances they had."""
        return self.counts.get(stat, (0, 0))

    def rate(self, stat: str) -> float | None:
        hits, chances = self.of(stat)
        return hits / chances if chances else None


def seen_in(hand: Hand, seconds: Sequence[float | None] = ()) -> list[ObservedMove]:
    """The moves of a hand, ready to be counted. `seconds` has each move's thinking time, if those are known."""
    moves = []
    for index, move in enumerate(hand.moves):
        before, cards, made = move.before, hand.holes[move.seat], 1.0
        if cards and before.street and move.action.aggressive:
            made = float(MADE[buckets_on(hand.runout[: before.street.cards])[combo(cards)]])
        moves.append(observed(move, made, seconds[index] if seconds else None))
    return moves


def seen_in_play(played: Played, seats: int) -> Iterator[tuple[list[ObservedMove], bool]]:
    """The moves of each hand that the compiled simulator played, and whether it ended in a showdown."""
    for row, count in zip(played.moves[list(ObservedMove._fields[:-1])], played.counts.tolist(), strict=True):
        moves = [ObservedMove(*move) for move in row[:count].tolist()]
        yield moves, sum(move.to < 0 for move in moves) < seats - 1


def observed(move: Move, made: float = 1.0, seconds: float | None = None) -> ObservedMove:
    before = move.before
    to = -1 if move.action == FOLD else max(move.action.to, before.bets[move.seat])
    return ObservedMove(move.seat, before.street, to, before.to_call, before.current_bet, before.pot, made, seconds)


def events(moves: Sequence[ObservedMove], seat: Seat, showdown: bool) -> Iterator[tuple[str, bool]]:
    """Each stat that the seat had a chance at in one hand, and whether it was a hit."""
    street = raises = 0
    raiser: Seat | None = None
    acted = entered = raised = out = continued = False
    unopened = True
    last_bet = None
    for move in moves:
        if move.street != street:
            street, raises = move.street, 0
        folds, bets = move.to < 0, move.to > move.current_bet
        if move.seat == seat:
            if not street:
                if raises == 1 and not raised:
                    yield "three_bet", bets
                if unopened and move.call == move.current_bet and not folds:
                    yield "limp", not bets
                acted, entered, raised = True, entered or bets or (move.call > 0 and not folds), raised or bets
            else:
                yield from _after_the_flop(move, raises)
                if street == 1 and not raises and raiser == seat:
                    yield "cbet", bets
                if street == 1 and raises == 1 and continued:
                    yield "fold_to_cbet", folds
                last_bet = move if bets else last_bet
            if move.seconds is not None and (street or not folds):  # A routine fold's time isn't shown.
                action = "fold" if folds else "bet" if bets else "call" if move.call else "check"
                yield f"{action}_fast", move.seconds < FAST
                yield f"{action}_slow", move.seconds > SLOW
            if folds:
                out = True
                break
        unopened &= folds
        if bets:
            continued = street == 1 and not raises and raiser == move.seat
            raises, raiser = raises + 1, raiser if street else move.seat
    if acted:  # A walk in the big blind is no chance to play.
        yield "vpip", entered
        yield "pfr", raised
    if street or (showdown and not out):
        yield "showdown", showdown and not out
    if showdown and not out and last_bet:
        yield "bluff", last_bet.made < BLUFF


def _after_the_flop(move: ObservedMove, raises: int) -> Iterator[tuple[str, bool]]:
    bets = move.to > move.current_bet
    if bets or move.call:  # A check counts neither way.
        yield "aggression", bets
    if move.call:
        yield "fold_to_bet", move.to < 0
    if bets and not raises:
        size = SIZES[(move.to > SMALL * move.pot) + (move.to >= POLARISED * move.pot)]
        for each in SIZES:
            yield each, each == size
            yield f"{_STREETS[move.street]}_{each}", each == size
