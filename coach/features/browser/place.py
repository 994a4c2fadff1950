"""A place in the browser: a line of play, whose range is shown and how, and the verdict that it was opened from."""

from dataclasses import replace

from pydantic import BaseModel, ConfigDict

from coach.api.wire import Choice, Expiry, Refusal
from coach.features.browser.choices import Page
from coach.judge.case import Bots, read_case
from coach.judge.judge import MOST_ACTIONS
from coach.judge.verdict import SOLVER, Verdict
from engine.rules.betting import Action, Street
from engine.rules.cards import Cards
from engine.rules.formation import Formation
from engine.rules.hand import Hand, Situation, Spot
from engine.rules.notation import read_hand, write_hand
from engine.rules.setup import Seat, Setup

HAND_OVER = "That ends the betting, so nobody has a decision after it."


class Origin(BaseModel):
    """The verdict from which the browser was opened."""

    model_config = ConfigDict(frozen=True)

    case: str
    verdict: Verdict
    leave: Choice
    board: Cards = ()
    """The cards that came in the real hand, as far as the player saw them."""
    table: int | None = None
    """The table at which the hand is still being played, if it is."""
    expiry: Expiry | None = None
    """That table's clock."""

    @property
    def spot(self) -> Spot:
        return read_case(self.case)[0]

    @property
    def bots(self) -> Bots | None:
        return read_case(self.case)[2]


class Place(BaseModel):
    model_config = ConfigDict(frozen=True)

    line: str
    """The hand so far, in its one-line form. It has the hero's cards if any, and just the board that has been dealt."""
    hero: Seat
    """The player's own seat, which plays against the opponent model and is the one to train."""
    against: str = SOLVER
    page: Page = Page.GRID
    watched: Seat | None = None
    """The seat whose range is shown, if it is not the one to act."""
    asked: str = ""
    """A hand that the player has looked up, such as AQs or AhQh."""
    origin: Origin | None = None

    @classmethod
    def at_the_flop(cls, formation: Formation, setup: Setup, hero: str) -> "Place":
        moves, betting = formation.play(setup)
        hand = Hand(setup, (None,) * setup.seats, (), moves, betting)
        return cls(line=write_hand(hand), hero=setup.positions.index(hero), page=Page.FLOPS)

    @classmethod
    def of_verdict(cls, origin: Origin) -> "Place":
        spot = origin.spot
        return cls(line=write_hand(spot.as_hand()), hero=spot.seat, against=origin.verdict.against, origin=origin)

    @property
    def hand(self) -> Hand:
        return read_hand(self.line)

    @property
    def cards(self) -> Cards:
        return self.hand.holes[self.hero] or ()

    @property
    def needs_cards(self) -> bool:
        """Whether a street has ended, and the next has not been dealt."""
        return len(self.hand.runout) < self.hand.betting.street.cards

    @property
    def seat(self) -> Seat:
        """The seat whose range is shown."""
        return self.hand.betting.seat if self.watched is None else self.watched

    @property
    def at_origin(self) -> bool:
        return bool(self.origin and self.hand == self.origin.spot.as_hand())

    @property
    def in_play(self) -> bool:
        """Whether the hand is still being played at a table, where stepping on would give the next answer away."""
        return bool(self.origin and self.origin.table is not None)

    @property
    def formation(self) -> Formation | None:
        hand = self.hand  # A formation doesn't depend on the board, so any cards will do.
        return Formation.of(Situation(hand.moves, hand.betting, tuple(range(hand.betting.street.cards))))

    def after(self, action: Action) -> "Place":
        if self.needs_cards:
            raise Refusal(f"The {self.hand.betting.street.word} has to be dealt first.")
        if len(self.hand.moves) >= MOST_ACTIONS:
            raise Refusal(f"Railbird solves the first {MOST_ACTIONS} actions of a hand.")
        if (hand := self.hand.act(action)).over:
            raise Refusal(HAND_OVER)
        return self._at(hand)

    def dealt(self, cards: Cards) -> "Place":
        hand, street = self.hand, self.hand.betting.street
        if not self.needs_cards:
            raise Refusal(f"The {street.word} betting isn't over, so no card comes yet.")
        if len(hand.runout) + len(cards) != street.cards:
            raise Refusal(f"The {street.word} is {'three cards' if street is Street.FLOP else 'one card'}.")
        runout = Hand.start(hand.setup, hand.holes, hand.runout + cards).runout
        return self._at(replace(hand, runout=runout))

    def before(self, street: Street) -> "Place":
        """The place where that street, which must have been reached, was about to be dealt."""
        hand = self.hand.before(sum(move.before.street < street for move in self.hand.moves))
        return self._at(replace(hand, runout=hand.runout[: Street(street - 1).cards]))

    def previous(self) -> "Place | None":
        """The place before the last action or card."""
        hand = self.hand
        if not hand.moves:
            return None
        if hand.moves[-1].before.street < hand.betting.street and not self.needs_cards:
            return self.before(hand.betting.street)
        return self._at(hand.before(len(hand.moves) - 1))

    def _at(self, hand: Hand) -> "Place":
        page = Page.GRID if self.page is Page.FLOPS else self.page
        return self.model_copy(update={"line": write_hand(hand), "watched": None, "page": page})
