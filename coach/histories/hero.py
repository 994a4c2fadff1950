"""Finds the hero's seat in one hand. `owner.py` settles what takes a whole file."""

from collections.abc import Sequence

from coach.histories.text import loosely
from coach.histories.transcript import Transcript
from engine.rules.cards import Cards
from engine.rules.setup import Seat


def seat_named(transcript: Transcript, name: str) -> Seat | None:
    """The seat of the player with this name. An exact match wins over a loose one."""
    names = [player.name for player in transcript.players]
    numbered = [f"p{seat + 1}" for seat in range(len(names)) if transcript.authored]
    for wanted, known in (name, names), (loosely(name), list(map(loosely, names))), (loosely(name), numbered):
        if wanted in known:
            return known.index(wanted)
    return None


def seat_face_up(dealt: dict[Seat, Cards], names: Sequence[str]) -> Seat | None:
    """The hero's seat when no name is given: the only player who is dealt known cards, or the one called Hero."""
    found = [seat for seat, cards in dealt.items() if len(cards) == 2]
    if len(found) > 1:
        found = [seat for seat in found if names[seat].lower() == "hero"]
    return found[0] if len(found) == 1 else None
