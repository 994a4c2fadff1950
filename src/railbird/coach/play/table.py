"""A live table: the same opponents and stacks each hand, and a button that moves on. Stored in Redis as JSON."""

import random
import secrets
from datetime import datetime, timedelta

from pydantic import BaseModel, ConfigDict

from railbird.coach.judging.case import Bots
from railbird.coach.play.arrangement import Arrangement, Feedback, Information
from railbird.coach.play.deal import Deal, check_or_fold
from railbird.coach.play.line_ups import NAMES, Preset
from railbird.coach.storage.hands import Entry
from railbird.coach.watching.classifier import Guess, classify
from railbird.coach.watching.tally import Tally, seen_in
from railbird.engine.betting import FOLD, Action
from railbird.engine.cards import shuffled
from railbird.engine.hand import Hand
from railbird.engine.notation import write_hand
from railbird.engine.opponents.character import Character
from railbird.engine.opponents.policy import Policy
from railbird.engine.ranges import combo
from railbird.engine.setup import Seat
from railbird.engine.showdown import net_result

EVIDENT = 0.8
"""The confidence from which a type that has been guessed right counts as known."""


class Opponent(BaseModel):
    model_config = ConfigDict(frozen=True)

    name: str
    character: str
    named: bool
    """Whether the player picked the type."""
    tally: Tally = Tally()

    def guess(self, seats: int) -> Guess | None:
        return classify(self.tally, seats)

    def is_known(self, seats: int) -> bool:
        guess = self.guess(seats)
        evident = guess and guess.confidence >= EVIDENT and guess.type is Character.read(self.character).type
        return self.named or bool(evident)


class Table(BaseModel):
    model_config = ConfigDict(frozen=True)

    id: str
    number: int
    """Among the player's tables, from 1."""
    version: int
    arrangement: Arrangement
    opponents: tuple[Opponent, ...]
    """By chair, from the player's left."""
    deal: Deal
    folded: Deal | None = None
    """The hand before, if a routine fold led straight from it to this one."""
    changed: datetime | None = None
    """Set as it is stored. On the hero's turn, it is when that began."""

    @classmethod
    def open(
        cls, number: int, arrangement: Arrangement, preset: Preset, seed: int | None, lean: str | None = None
    ) -> "Table":
        chance = random.SystemRandom() if seed is None else random.Random(f"{seed} table {number}")
        drawn, chosen = chance.sample(preset.pool, arrangement.seats - 1), arrangement.chosen
        opponents = tuple(
            Opponent(name=NAMES[chair], character=chosen.get(chair, str(character)), named=chair in chosen)
            for chair, character in enumerate(drawn)
        )
        lean = lean if any(Character.read(each.character).type.solves for each in opponents) else None
        deal = _deal(1, arrangement.seats - 1, arrangement, opponents, lean, seed)
        table = cls(
            id=secrets.token_hex(4), number=number, version=0, arrangement=arrangement, opponents=opponents, deal=deal
        )
        return table._with(deal.played_on(seed))

    @property
    def deadline(self) -> datetime | None:
        clock = self.arrangement.clock
        return self.changed + timedelta(seconds=clock) if clock and self.changed and self.deal.heros_turn else None

    def opponent(self, seat: Seat, deal: Deal | None = None) -> Opponent:
        return self.opponents[(seat - (deal or self.deal).hero - 1) % self.arrangement.seats]

    def after(self, action: Action, now: datetime, seed: int | None) -> "Table":
        seconds = (now - (self.changed or now)).total_seconds()
        table = self._with(self.deal.after(action, max(seconds, 0)).played_on(seed))
        if action == FOLD and is_routine_fold(self.deal.hand):
            return table.next_hand(seed).model_copy(update={"folded": table.deal})
        return table

    def timed_out(self, seed: int | None) -> "Table":
        """No next hand is dealt, since the player may have gone."""
        action, clock = check_or_fold(self.deal.hand.betting), self.arrangement.clock or 0
        return self._with(self.deal.after(action, clock, timed_out=True).played_on(seed))

    def noting(self, **changes: object) -> "Table":
        """With something recorded on the deal that is no move."""
        return self.model_copy(update={"deal": self.deal.model_copy(update=changes), "version": self.version + 1})

    def thought_out(self, seed: int | None) -> "Table":
        return self._with(self.deal.played_on(seed, patient=True))

    def next_hand(self, seed: int | None) -> "Table":
        # The button moves one seat to the left, which brings every player one nearer to it from behind.
        hero = (self.deal.hero - 1) % self.arrangement.seats
        deal = _deal(self.deal.number + 1, hero, self.arrangement, self.opponents, self.deal.bots.lean, seed)
        return self._with(deal.played_on(seed))

    def finished(self) -> list[Entry]:
        return [self.entry(deal) for deal in (self.folded, self.deal) if deal and deal.hand.over]

    def entry(self, deal: Deal) -> Entry:
        """For the player's record. Walking out forfeits the chips put in."""
        hand, hero, arrangement = deal.hand, deal.hero, self.arrangement
        net = net_result(hand)[hero] if hand.over else -hand.betting.staked[hero] - hand.setup.antes[hero]
        about = {
            **deal.model_dump(include={"number", "opponents", "seconds", "timeouts", "peeks"}),
            **arrangement.model_dump(include={"information", "feedback"}),
            "table": self.id,
            "table_number": self.number,
            "names": ["" if seat == hero else self.opponent(seat, deal).name for seat in range(arrangement.seats)],
        }
        rated, net_bb = arrangement.feedback is not Feedback.REAL_TIME, net / hand.setup.big_blind
        return Entry(id=deal.id, source="play", hand=hand, seat=hero, about=about, net_bb=net_bb, rated=rated)

    def _with(self, deal: Deal) -> "Table":
        """A hand is added to the tallies as it ends."""
        opponents = self.opponents
        if deal.hand.over:
            moves, showdown = seen_in(deal.hand, deal.seconds), len(deal.hand.betting.live) > 1
            opponents = tuple(each.model_copy(deep=True) for each in opponents)
            for chair, each in enumerate(opponents):
                each.tally.add(moves, (deal.hero + 1 + chair) % self.arrangement.seats, showdown=showdown)
        changes = {"deal": deal, "opponents": opponents, "folded": None, "version": self.version + 1}
        return self.model_copy(update=changes)


def _deal(
    number: int,
    hero: Seat,
    arrangement: Arrangement,
    opponents: tuple[Opponent, ...],
    lean: str | None,
    seed: int | None,
) -> Deal:
    seats, revealed = arrangement.seats, arrangement.information is Information.FULL
    seated = {(hero + 1 + chair) % seats: each for chair, each in enumerate(opponents)}
    bots = Bots(
        tuple(None if seat == hero else Character.read(seated[seat].character) for seat in range(seats)),
        arrangement.clock,
        tuple(sorted(seat for seat, each in seated.items() if revealed and each.is_known(seats))),
        lean,
    )
    hand = Hand.deal(arrangement.setup, shuffled(None if seed is None else f"{seed} {number}"))
    return Deal(id=secrets.token_hex(10), number=number, hero=hero, line=write_hand(hand), opponents=str(bots))


def is_routine_fold(hand: Hand) -> bool:
    """Before putting a chip in by choice, with a hand that a sound player all but always folds."""
    if hand.betting.street or hand.betting.answered[hand.betting.seat] is not None:
        return False
    folds = Policy.sound(hand.setup.seats).strategy(hand.situation()).get(FOLD)
    return folds is not None and bool(folds[combo(hand.spot().cards)] > 0.9)
