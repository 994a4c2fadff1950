"""A live table, stored in Redis as JSON. At a cash table, every hand starts with the same stacks."""

import random
import secrets
from datetime import datetime, timedelta

from pydantic import BaseModel, ConfigDict

from coach.explain.tournaments import YOU
from coach.features.dealing.deal import LiveHand, check_or_fold
from coach.features.dealing.presets import NAMES, Preset
from coach.features.dealing.table_config import Feedback, TableConfig
from coach.hud.classifier import Guess, TableFormat, classify
from coach.hud.stats import HudStats, seen_in
from coach.judge.case import Bots
from coach.record.details import HandDetails
from coach.record.stored_hand import StoredHand
from engine.bots.character import Character
from engine.bots.policy import Policy
from engine.bots.pools import POOLS
from engine.equity.showdown import net_result
from engine.rules.betting import FOLD, Action
from engine.rules.cards import shuffled
from engine.rules.hand import Hand
from engine.rules.notation import write_hand
from engine.rules.ranges import combo
from engine.rules.setup import Seat
from engine.rules.tournament import Tournament

KNOWN_FROM_CONFIDENCE = 0.8
"""An opponent's type counts as known once the HUD's guess is right and at least this confident."""
_JSON_NAMES = {"config": "arrangement", "stats": "tally"}
"""The fields that have another name in Redis, in backups and in exports."""
_STORED = ConfigDict(
    frozen=True,
    alias_generator=lambda field: _JSON_NAMES.get(field, field),
    validate_by_name=True,
    serialize_by_alias=True,
)


class Opponent(BaseModel):
    model_config = _STORED

    name: str
    character: str
    named: bool
    """Whether the player picked the type."""
    stats: HudStats = HudStats()

    def guess(self, table: TableFormat) -> Guess | None:
        """The type that the player is told. It is certain only if they picked that type or its pool."""
        character = Character.read(self.character)
        return Guess(character.type, 1) if self.named or character.key in POOLS else classify(self.stats, table)

    def is_known(self, table: TableFormat) -> bool:
        """Whether the type that the player is told is right, and confident."""
        guess, character = self.guess(table), Character.read(self.character)
        return bool(guess and guess.confidence >= KNOWN_FROM_CONFIDENCE and guess.type is character.type)


class LiveTable(BaseModel):
    model_config = _STORED

    id: str
    number: int
    """Which of the player's tables it is, counted from 1."""
    version: int
    """It rises with every change. Buttons carry it, so that a late tap changes nothing."""
    config: TableConfig
    opponents: tuple[Opponent, ...]
    """The opponents in the order of their chairs, from the player's left."""
    deal: LiveHand
    folded: LiveHand | None = None
    """The previous hand, if the player made a routine fold in it and this one was dealt at once."""
    tournament: Tournament | None = None
    """The tournament as it stood after the last finished hand. The player is entrant 0, and the chairs follow in order.
    """
    changed: datetime | None = None
    """When the table was last stored. On the hero's turn, that is when the turn began."""

    @classmethod
    def open(
        cls,
        number: int,
        config: TableConfig,
        preset: Preset,
        seed: int | None,
        exploited_leak: str | None = None,
        *,
        tournament: bool = False,
    ) -> "LiveTable":
        """Seats the opponents and deals the first hand. Only bots that play the solver's strategy exploit a leak."""
        chance = random.SystemRandom() if seed is None else random.Random(f"{seed} table {number}")
        drawn, chosen = chance.sample(preset.characters, config.seats - 1), config.chosen
        opponents = tuple(
            Opponent(name=NAMES[chair], character=chosen.get(chair, str(character)), named=chair in chosen)
            for chair, character in enumerate(drawn)
        )
        exploited_leak = (
            exploited_leak if any(Character.read(each.character).type.solves for each in opponents) else None
        )
        begun = Tournament.start(config.seats, config.structure) if tournament else None
        deal = _deal(1, config.seats - 1, config, opponents, begun, exploited_leak, seed)
        table = cls(
            id=secrets.token_hex(4),
            number=number,
            version=0,
            config=config,
            opponents=opponents,
            deal=deal,
            tournament=begun,
        )
        return table._with(deal.played_on(seed))

    @property
    def format(self) -> TableFormat:
        return _format_of(self.config, self.tournament)

    @property
    def ended(self) -> bool:
        """Whether it was a tournament, and the player has finished it."""
        return bool(self.tournament and self.tournament.places[0])

    @property
    def is_untouched(self) -> bool:
        """Whether nothing has happened since the table opened."""
        return self.version == 1

    @property
    def finished_deals(self) -> list[LiveHand]:
        return [deal for deal in (self.folded, self.deal) if deal and deal.hand.over]

    @property
    def deadline(self) -> datetime | None:
        clock = self.config.clock
        return self.changed + timedelta(seconds=clock) if clock and self.changed and self.deal.heros_turn else None

    def opponent(self, seat: Seat, deal: LiveHand | None = None) -> Opponent:
        return self.opponents[(deal or self.deal).chair_of(seat)]

    def after(self, action: Action, now: datetime, seed: int | None) -> "LiveTable":
        """Takes the hero's action and lets the bots reply. After a routine fold, the next hand is dealt at once."""
        seconds = (now - (self.changed or now)).total_seconds()
        table = self._with(self.deal.after(action, max(seconds, 0)).played_on(seed))
        if action == FOLD and is_routine_fold(self.deal.hand) and not table.deal.finishes:
            return table.next_hand(seed).model_copy(update={"folded": table.deal})
        return table

    def timed_out(self, seed: int | None) -> "LiveTable":
        """Checks or folds for a hero whose time has run out. No next hand is dealt, since they may have gone."""
        action, clock = check_or_fold(self.deal.hand.betting), self.config.clock or 0
        return self._with(self.deal.after(action, clock, timed_out=True).played_on(seed))

    def noting(self, **changes: object) -> "LiveTable":
        """Records something on the current hand that is not a move, such as a peek or an answer."""
        return self.model_copy(update={"deal": self.deal.model_copy(update=changes), "version": self.version + 1})

    def thought_out(self, seed: int | None) -> "LiveTable":
        """Lets the bots act, including those that need a solve."""
        return self._with(self.deal.played_on(seed, patient=True))

    def next_hand(self, seed: int | None) -> "LiveTable":
        # The button moves one seat to the left, which brings every player one nearer to it from behind.
        hero = (self.deal.hero - 1) % self.config.seats
        deal = _deal(
            self.deal.number + 1, hero, self.config, self.opponents, self.tournament, self.deal.bots.node_lock, seed
        )
        return self._with(deal.played_on(seed))

    def finished(self) -> list[StoredHand]:
        """Returns the finished hands that are still on the table, ready to be saved."""
        return [self.stored_hand(deal) for deal in self.finished_deals]

    def stored_hand(self, deal: LiveHand) -> StoredHand:
        """Converts a hand for the player's record. If it is unfinished, the player forfeits the chips they put in."""
        hand, hero, config = deal.hand, deal.hero, self.config
        net = net_result(hand)[hero] if hand.over else -hand.betting.committed[hero] - hand.setup.antes[hero]
        details = HandDetails(
            **deal.model_dump(include={"number", "opponents", "seconds", "timeouts", "peeks", "finishes"}),
            **config.model_dump(include={"information", "feedback"}),
            table=self.id,
            table_number=self.number,
            names=tuple("" if seat == hero else self.opponent(seat, deal).name for seat in range(hand.setup.seats)),
        )
        rated = config.feedback is not Feedback.REAL_TIME
        net_bb = net / hand.setup.big_blind
        return StoredHand(id=deal.id, source="play", hand=hand, seat=hero, details=details, net_bb=net_bb, rated=rated)

    def _with(self, deal: LiveHand) -> "LiveTable":
        """Returns the table with this as its hand. A finished hand is added to the HUD stats and to the tournament."""
        opponents, tournament = self.opponents, self.tournament
        if deal.hand.over:
            moves, showdown = seen_in(deal.hand, deal.seconds), len(deal.hand.betting.live) > 1
            opponents = tuple(each.model_copy(deep=True) for each in opponents)
            for seat in set(range(deal.hand.setup.seats)) - {deal.hero}:
                opponents[deal.chair_of(seat)].stats.add(moves, seat, showdown=showdown)
        if deal.hand.over and tournament:
            before, tournament = tournament, tournament.after(deal.hand, net_result(deal.hand))
            results = zip(
                (YOU, *(each.name for each in opponents)),
                before.places,
                tournament.places,
                tournament.prizes,
                strict=True,
            )
            finishes = {name: (place, prize) for name, earlier, place, prize in results if place != earlier}
            deal = deal.model_copy(update={"finishes": finishes})
        changes = {"deal": deal, "opponents": opponents, "tournament": tournament}
        return self.model_copy(update=changes | {"folded": None, "version": self.version + 1})


def _format_of(config: TableConfig, tournament: Tournament | None) -> TableFormat:
    """A tournament's stats are counted from its first hand, so it keeps the format that it began with."""
    return TableFormat(config.seats) if tournament else TableFormat.of(config.setup)


def _deal(
    number: int,
    hero: Seat,
    config: TableConfig,
    opponents: tuple[Opponent, ...],
    tournament: Tournament | None,
    exploited_leak: str | None,
    seed: int | None,
) -> LiveHand:
    """Deals a new hand. In a tournament `hero` is ignored, since the tournament decides the seats."""
    setup, chairs = config.setup, None
    if tournament:
        setup, hero = tournament.setup, tournament.seated.index(0)
        chairs = tuple(sorted(entrant - 1 for entrant in tournament.seated if entrant))
    seated = {
        (hero + step) % setup.seats: opponents[chair] for step, chair in enumerate(chairs or range(len(opponents)), 1)
    }
    revealed, table = config.information.reveals_types, _format_of(config, tournament)
    bots = Bots(
        tuple(None if seat == hero else Character.read(seated[seat].character) for seat in range(setup.seats)),
        config.clock,
        tuple(sorted(seat for seat, each in seated.items() if revealed and each.is_known(table))),
        exploited_leak,
    )
    line = write_hand(Hand.deal(setup, shuffled(None if seed is None else f"{seed} {number}")))
    return LiveHand(id=secrets.token_hex(10), number=number, hero=hero, line=line, opponents=str(bots), chairs=chairs)


def is_routine_fold(hand: Hand) -> bool:
    """Whether the player to act has yet to act preflop, with cards that the baseline policy nearly always folds."""
    if hand.betting.street or hand.betting.answered[hand.betting.seat] is not None:
        return False
    folds = Policy.baseline(hand.setup.seats).strategy(hand.situation()).get(FOLD)
    return folds is not None and bool(folds[combo(hand.spot().cards)] > 0.9)
