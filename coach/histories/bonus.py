"""Accounts for chips that a site adds to the pot."""

from dataclasses import replace

from coach.histories.amounts import write_amount
from coach.histories.hero import seat_named
from coach.histories.transcript import Transcript, Verb
from engine.rules.setup import Seat


def donor_of(transcript: Transcript, hero: str | None) -> Seat:
    """The seat that is treated as having paid a bonus into the pot.

    It is the deepest stack other than the hero's, since that is where the extra chips matter least.
    """
    if not transcript.bonus:
        return 0
    heroes = {event.seat for event in transcript.events if event.verb is Verb.DEALT and event.cards}
    heroes |= {seat} if hero and (seat := seat_named(transcript, hero)) is not None else set()
    return max(range(len(transcript.players)), key=lambda seat: (seat not in heroes, transcript.players[seat].stack))


def with_bonus(transcript: Transcript, donor: Seat) -> Transcript:
    """Turn a bonus into an ante by the donor, whose stack grows by the same amount.

    The rules have no way to add chips from outside the hand, and this way changes nobody's price.
    """
    players, bonus = list(transcript.players), transcript.bonus
    players[donor] = replace(players[donor], stack=players[donor].stack + bonus, ante=players[donor].ante + bonus)
    note = (
        f"{write_amount(bonus, transcript.currency)} in the pot came from nobody in the hand. It counts as an ante "
        "from the deepest opponent, whose stack is that much larger."
    )
    return replace(transcript, players=players, assumptions=(*transcript.assumptions, note))
