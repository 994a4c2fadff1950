"""Turns a reviewed hand back into a draft, so that it can be corrected."""

from decimal import Decimal
from statistics import mode

from pydantic import ValidationError

from coach.features.builder.action_edits import play_of
from coach.features.builder.store import Step
from coach.histories.draft import USUAL_STACK_BB, Draft, Position, Read, Table, Venue
from coach.histories.draft_replay import SITE, Replayed, replay_draft
from coach.histories.rake import NO_RAKE, RakeTerms
from coach.judge.case import Bots
from coach.record.stored_hand import StoredHand
from engine.bots.pools import HOME, ONLINE


def step_of(stored: StoredHand) -> Step | None:
    """A reviewed hand as a draft, or None if it has no hero or has posts that a draft can't hold, like a dead blind.

    A typed hand is replaced by its correction. A site's own record of a hand is kept, and no longer counts.
    """
    hand, details, setup = stored.hand, stored.details, stored.hand.setup
    if stored.source != "review" or stored.seat is None or "SB" not in setup.positions:
        return None
    names = [Position(name) for name in setup.positions]
    try:
        draft = Draft(
            table=_table(stored, names),
            hero=names[stored.seat],
            cards=hand.holes[stored.seat],
            board=hand.runout,
            reads=_reads(stored, names),
            shown={names[seat]: cards for seat, cards in enumerate(hand.holes) if cards and seat != stored.seat},
        )
        original = Replayed(hand, stored.seat, details.chip, details.currency)
        draft = Draft.model_validate({**dict(draft), "plays": [play_of(draft, original, move) for move in hand.moves]})
    except ValidationError:
        return None
    again = replay_draft(draft)
    if again.doubt or _posts(again) != _posts(original):
        return None
    prizes = " ".join(map(str, setup.payouts)) if setup.payouts else None
    prizes = f"{prizes}; {setup.seats + setup.field[0]} left" if prizes and setup.field[0] else prizes
    replaces, corrects = (stored.id, details.corrects) if details.site == SITE else (None, stored.id)
    return Step(draft=draft, replaces=replaces, corrects=corrects, prizes=prizes, against=details.against or None)


def _reads(stored: StoredHand, names: list[Position]) -> tuple[Read, ...]:
    reads = {seat: Read(position=names[seat], habits=habits) for seat, habits in stored.details.reads.items()}
    for seat, street, hands in Bots.read(stored.details.opponents).ranges if stored.details.opponents else ():
        reads[seat] = Read(position=names[seat], habits=stored.details.reads.get(seat, ()), hands=hands, street=street)
    return tuple(reads.values())


def _venue(stored: StoredHand) -> Venue | None:
    """The venue of the pool that the hand was read with, where its blinds wouldn't say."""
    bots = Bots.read(stored.details.opponents) if stored.details.opponents else Bots(())
    keys = {each.key for seat, each in enumerate(bots.characters) if each and seat not in bots.stated}
    return "home" if HOME in keys else "online" if ONLINE in keys and not bots.ranges else None


def _table(stored: StoredHand, names: list[Position]) -> Table:
    setup, chip, currency = stored.hand.setup, stored.details.chip, stored.details.currency
    small, big = (1, 0) if setup.seats == 2 else (0, 1)
    usual = mode(setup.stacks)
    rake = RakeTerms(Decimal(setup.rake.basis_points) / 100, setup.rake.cap * chip) if setup.rake else None
    straddled = setup.last_blind != big
    return Table(
        players=setup.seats,
        small_blind=setup.blinds[small] * chip,
        big_blind=setup.big_blind * chip,
        ante=setup.antes[big] * chip or None,
        big_blind_ante=setup.antes[big] > setup.antes[small],
        straddle=setup.blinds[setup.last_blind] * chip if straddled else None,
        straddler=names[setup.last_blind] if straddled else Position.UTG,
        limit=setup.limit,
        tournament=setup.payouts is not None,
        live=setup.large_opens,
        venue=_venue(stored),
        currency=currency,
        rake=rake,
        rake_stated=(rake.sentence(currency) if rake else NO_RAKE) not in stored.details.assumptions,
        effective=None if usual == USUAL_STACK_BB * setup.big_blind else usual * chip,
        stacks={names[seat]: stack * chip for seat, stack in enumerate(setup.stacks) if stack != usual},
    )


def _posts(replayed: Replayed) -> list[Decimal]:
    setup = replayed.hand.setup
    return [replayed.amount(chips) for chips in (*setup.stacks, *setup.blinds, *setup.antes)]
