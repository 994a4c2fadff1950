"""The rules of betting: who acts, what they may do, and what that changes. No cards are involved."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum, StrEnum
from operator import sub
from typing import TypeVar

from engine.errors import Illegal
from engine.rules.setup import USUAL_CAP, Chips, Limit, Seat, Setup

T = TypeVar("T")


class Street(IntEnum):
    PREFLOP = 0
    FLOP = 1
    TURN = 2
    RIVER = 3

    @property
    def cards(self) -> int:
        """How many board cards are face up."""
        return (0, 3, 4, 5)[self]

    @property
    def word(self) -> str:
        return self.name.lower()


_STREETS = tuple(Street)


class Kind(StrEnum):
    FOLD = "fold"
    CHECK = "check"
    CALL = "call"
    BET = "bet"
    RAISE = "raise"


_AGGRESSIVE = (Kind.BET, Kind.RAISE)


@dataclass(frozen=True, slots=True)
class Action:
    kind: Kind
    to: Chips = 0
    """For a call, bet or raise: the seat's whole bet on this street afterwards."""

    @property
    def aggressive(self) -> bool:
        return self.kind in _AGGRESSIVE


FOLD = Action(Kind.FOLD)
CHECK = Action(Kind.CHECK)


@dataclass(frozen=True, slots=True, kw_only=True)
class Betting:
    """The chips at one moment of a hand. Each tuple has one entry a seat."""

    setup: Setup
    street: Street
    actor: Seat | None
    """None once the betting is over. If two or more players are left, the street is then the river."""
    stacks: tuple[Chips, ...]
    bets: tuple[Chips, ...]
    """What each seat has bet on this street."""
    committed: tuple[Chips, ...]
    """What each seat has put in on all streets, this one included, apart from antes."""
    antes: tuple[Chips, ...]
    folded: tuple[bool, ...]
    answered: tuple[Chips | None, ...]
    """What the current bet was just after each seat last acted on this street, or None if it hasn't acted."""
    current_bet: Chips
    """The bet to match. Before the flop it is a full blind even where that was posted short."""
    increment: Chips
    """The last full bet or raise of this street, and so the least that a raise must add."""

    @classmethod
    def start(cls, setup: Setup) -> "Betting":
        antes = tuple(map(min, setup.antes, setup.stacks))
        behind = tuple(map(sub, setup.stacks, antes))
        bets = tuple(map(min, setup.blinds, behind))
        current_bet = max(setup.big_blind, *setup.blinds)
        stacks = tuple(map(sub, behind, bets))
        folded, answered = (False,) * setup.seats, (None,) * setup.seats
        increment = current_bet if setup.limit is Limit.NO_LIMIT and not setup.small_raises else setup.big_blind
        return _passed_on(
            setup.last_blind, setup, Street.PREFLOP, stacks, bets, bets, antes, folded, answered, current_bet, increment
        )

    @property
    def seat(self) -> Seat:
        """The seat to act. Unlike `actor`, it raises `Illegal` once the betting is over."""
        if self.actor is None:
            raise Illegal("The betting is over, so nobody can act.")
        return self.actor

    @property
    def anyone_all_in(self) -> bool:
        return not all(self.stacks[seat] for seat in self.live)

    @property
    def live(self) -> tuple[Seat, ...]:
        return tuple(seat for seat, folded in enumerate(self.folded) if not folded)

    @property
    def pot(self) -> Chips:
        """Everything put in so far, this street's bets included."""
        return sum(self.committed) + sum(self.antes)

    @property
    def to_call(self) -> Chips:
        return self._to_call(self.seat)

    @property
    def all_in(self) -> Chips:
        """The actor's bet on this street if every chip goes in."""
        return self.bets[self.seat] + self.stacks[self.seat]

    @property
    def raise_bounds(self) -> tuple[Chips, Chips] | None:
        """The least and most that the actor may bet or raise to, or None if neither is allowed."""
        if self._why_no_raise():
            return None
        full = min(self.current_bet + self.increment, self.all_in)
        if self.setup.limit is Limit.NO_LIMIT:
            return full, self.all_in
        # In limit, a raise over a short all-in may just complete it to a full bet.
        return min(full, (self.current_bet // self.increment + 1) * self.increment), full

    def check_or_call(self) -> Action:
        seat = self.seat
        return Action(Kind.CALL, self.bets[seat] + to_call) if (to_call := self._to_call(seat)) else CHECK

    def bet_or_raise(self, to: Chips) -> Action:
        return Action(Kind.RAISE if self.current_bet else Kind.BET, to)

    def most_matched(self, seat: Seat) -> Chips:
        """The largest bet on this street that some live opponent of this seat could match."""
        most = 0
        for other, folded in enumerate(self.folded):
            if not folded and other != seat and (reach := self.bets[other] + self.stacks[other]) > most:
                most = reach
        return most

    def fault(self, action: Action, amount: Callable[[Chips], str] = str) -> str | None:
        """Return why the actor may not take the action, or None if they may. A fold is always allowed.

        `amount` formats the chips in the message.
        """
        if action.kind is Kind.FOLD:
            return None
        if not action.aggressive:
            if action == self.check_or_call():
                return None
            return f"It costs {amount(self.to_call)} to call." if self.to_call else "There is no bet to call."
        if action != self.bet_or_raise(action.to):
            return "There is already a bet, so this is a raise." if self.current_bet else "There is no bet to raise."
        if (bounds := self.raise_bounds) is None:
            return self._why_no_raise()
        if action.to < bounds[0]:
            return f"The smallest {'raise is to' if self.current_bet else 'bet is'} {amount(bounds[0])}."
        if action.to > bounds[1]:
            return f"The largest {'raise is to' if self.current_bet else 'bet is'} {amount(bounds[1])}."
        return None

    def after(self, action: Action) -> "Betting":
        seat = self.seat
        if fault := self.fault(action):
            raise Illegal(fault)
        stacks, bets, committed, folded, answered = self.stacks, self.bets, self.committed, self.folded, self.answered
        current_bet = action.to if action.to > self.current_bet else self.current_bet
        if action.kind is Kind.FOLD:
            folded = _put(folded, seat, True)
        else:
            answered = _put(answered, seat, current_bet)
            if (added := action.to - bets[seat]) > 0:
                stacks = _put(stacks, seat, stacks[seat] - added)
                bets = _put(bets, seat, action.to)
                committed = _put(committed, seat, committed[seat] + added)
        increment = (
            self.increment if current_bet == self.current_bet else max(self.increment, current_bet - self.current_bet)
        )
        return _passed_on(
            seat, self.setup, self.street, stacks, bets, committed, self.antes, folded, answered, current_bet, increment
        )

    def _to_call(self, seat: Seat) -> Chips:
        if self.current_bet <= self.bets[seat]:
            return 0
        return max(0, min(min(self.current_bet, self.most_matched(seat)) - self.bets[seat], self.stacks[seat]))

    def _why_no_raise(self) -> str | None:
        if self.all_in <= self.current_bet:
            return "Calling already takes every chip, so there is none to raise with."
        if self.most_matched(self.seat) <= self.current_bet:
            return "Nobody left has the chips to call a raise."
        if self.setup.cap and self.current_bet > (self.setup.cap - 0.5) * self.increment:
            return f"The betting is capped at {self.setup.cap} bets."
        # Tournament Directors Association rule 47: a full raise reopens no-limit betting, and half of one limit.
        reopening = self.increment if self.setup.limit is Limit.NO_LIMIT else self.increment / 2
        answered = self.answered[self.seat]
        if answered is not None and self.current_bet - answered < reopening:
            return "A short all-in doesn't reopen the betting for a player who has already acted."
        return None


def fixed_raise(betting: Betting) -> Action | None:
    """Return fixed-limit's one full bet or raise, or None if there is none. An unknown cap is taken to be the usual
    one.
    """
    bounds = betting.raise_bounds
    capped = betting.setup.cap is None and betting.current_bet > (USUAL_CAP - 0.5) * betting.increment
    return betting.bet_or_raise(bounds[1]) if bounds and not capped else None


def _passed_on(
    last: Seat,
    setup: Setup,
    street: Street,
    stacks: tuple[Chips, ...],
    bets: tuple[Chips, ...],
    committed: tuple[Chips, ...],
    antes: tuple[Chips, ...],
    folded: tuple[bool, ...],
    answered: tuple[Chips | None, ...],
    current_bet: Chips,
    increment: Chips,
) -> Betting:
    """Give the turn to the next seat that has a decision, moving on a street if none has.

    It takes the fields one by one because every move of every hand comes through here, and a `replace` is slow.
    """
    seats, actor = len(stacks), None
    while folded.count(False) > 1:
        actor = _next_to_act(last, stacks, bets, folded, answered, current_bet)
        if actor is not None or street is Street.RIVER:
            break
        increment = setup.big_blind * (2 if setup.limit is Limit.FIXED_LIMIT and street >= Street.FLOP else 1)
        street, bets, answered, current_bet, last = _STREETS[street + 1], (0,) * seats, (None,) * seats, 0, seats - 1
    return Betting(
        setup=setup,
        street=street,
        actor=actor,
        stacks=stacks,
        bets=bets,
        committed=committed,
        antes=antes,
        folded=folded,
        answered=answered,
        current_bet=current_bet,
        increment=increment,
    )


def _next_to_act(
    last: Seat,
    stacks: tuple[Chips, ...],
    bets: tuple[Chips, ...],
    folded: tuple[bool, ...],
    answered: tuple[Chips | None, ...],
    current_bet: Chips,
) -> Seat | None:
    """Return the first seat after `last` that has a decision, or None.

    Such a seat has chips, faces a bet or has not acted, and has an opponent who could put in more than its own bet.
    """
    seats = len(stacks)
    for turn in range(last + 1, last + 1 + seats):
        seat = turn % seats
        if not folded[seat] and stacks[seat] and (current_bet > bets[seat] or answered[seat] is None):
            for other in range(seats):
                if other != seat and not folded[other] and bets[other] + stacks[other] > bets[seat]:
                    return seat
    return None


def _put(values: tuple[T, ...], seat: Seat, value: T) -> tuple[T, ...]:
    changed = list(values)
    changed[seat] = value
    return tuple(changed)
