"""A hand in one player's record, whether played, drilled or reviewed."""

from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from coach.explain.story import Live
from coach.judge.case import Bots
from coach.judge.people import switched
from coach.judge.verdict import Verdict
from coach.record.details import HandDetails
from coach.record.facts import hand_facts
from coach.record.rated_hands import is_standard, loss_if_abandoned
from engine.lazy import cached_property
from engine.rules.betting import Action
from engine.rules.games import Game
from engine.rules.hand import Hand, Spot
from engine.rules.notation import write_hand
from engine.rules.pots import total_pot
from engine.rules.setup import Seat

Source = Literal["play", "drill", "review"]


class HandRow(NamedTuple):
    """A stored hand as its row in Postgres. It takes far less memory, so an upload holds its hands in this form."""

    id: str
    source: Source
    line: str
    """The hand in its one-line form."""
    seat: Seat | None
    first_move: int
    net_bb: float | None
    rated: bool
    streets: list[int]
    """The street of each of the player's decisions."""
    standard: bool
    position: str | None
    abandoned_bb: float
    """What the decision that the player walked out on might have lost. Its column is `walked_bb`."""
    game: Game
    pot_bb: float
    facts: dict[str, Any] | None
    """What the analyser needs. A drill, or a hand with no hero, has none."""
    about: dict[str, Any]
    """The details, as JSON."""


@dataclass(frozen=True, kw_only=True)
class StoredHand:
    """A hand in one player's record."""

    id: str
    source: Source
    hand: Hand
    seat: Seat | None
    """The player's seat. It is None for a reviewed hand with no hero."""
    details: HandDetails
    first_move: int = 0
    """The index of the first move that was the player's own. In a drill, a bot made the seat's earlier moves."""
    net_bb: float | None = None
    rated: bool = True
    """False where the coach suggested the plays, a drill was a repeat, or a site's hand has been corrected."""
    verdicts: tuple[Verdict | None, ...] = ()
    """One for each decision, as loaded. A verdict that is still pending is None."""

    @property
    def bots(self) -> Bots | None:
        """The opponents that its verdicts are against. None means that they are taken to play well."""
        bots = Bots.read(self.details.opponents) if self.details.opponents else None
        if self.details.against and self.seat is not None:
            return switched(bots, self.details.against, self.hand.setup, self.seat)
        return bots

    @property
    def live(self) -> Live | None:
        """The names and think times, if the hand was played at our table."""
        details = self.details
        return Live(details.names, details.seconds, details.timeouts) if self.source == "play" else None

    @cached_property
    def decisions(self) -> list[tuple[Spot, Action | None]]:
        """Each of the player's spots with the action taken. A spot with no action is priced, and never graded.

        That happens where the clock acted, and where a reviewed history stops on the hero's turn. A spot that the
        player walked out on at a table is left out.
        """
        made = [] if self.seat is None else self.hand.decisions(self.seat, self.first_move)
        return [
            (spot, None if len(spot.situation.moves) in self.details.timeouts else action)
            for spot, action in made
            if action or self.source == "review"
        ]

    @property
    def standard(self) -> bool:
        """Whether it counts towards the skill rating of its game."""
        return self.source == "play" and self.rated and is_standard(self.hand.setup)

    @property
    def as_seen(self) -> Hand:
        """The hand as the player saw it, without the cards that our table dealt and never turned over."""
        hand = self.hand
        if self.source == "review":
            return hand
        tabled = hand.betting.live if hand.over and len(hand.betting.live) > 1 else ()
        holes = tuple(hole if seat == self.seat or seat in tabled else None for seat, hole in enumerate(hand.holes))
        return replace(hand, holes=holes, runout=hand.board)

    def as_row(self) -> HandRow:
        hand, streets = self.hand, [int(spot.betting.street) for spot, _ in self.decisions]
        position = None if self.seat is None else hand.setup.positions[self.seat]
        abandoned_bb = (
            loss_if_abandoned(hand.betting) if self.source == "play" and hand.betting.actor == self.seat else 0.0
        )
        pot_bb = total_pot(hand.betting) / hand.setup.big_blind
        about = self.details.model_dump(mode="json", exclude_unset=True)
        facts = None if self.seat is None or self.source == "drill" else hand_facts(hand, self.seat, self.net_bb)
        return HandRow(
            *(self.id, self.source, write_hand(hand), self.seat, self.first_move, self.net_bb, self.rated, streets),
            *(self.standard, position, abandoned_bb, Game.of(hand.setup), pot_bb, facts, about),
        )
