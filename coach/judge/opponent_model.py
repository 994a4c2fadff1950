"""Picks a verdict's opponent model from what the player knows. A type that is hidden from them never reaches it."""

from dataclasses import dataclass

from coach.judge.case import Bots
from coach.judge.range_tracking import propagate_ranges
from engine.bots.character import Character
from engine.bots.policy import Policy
from engine.bots.style import BASELINE
from engine.jit.kernel import Floats
from engine.rules.cards import Cards
from engine.rules.hand import Situation, Spot
from engine.rules.setup import Seat
from engine.rules.symmetry import canonical


@dataclass(frozen=True, slots=True)
class KnownTypes(Policy):
    """A table at which each known opponent is typical of their type."""

    name: str
    """The keys of the known types that are still in the hand, as in `nit` or `nit,maniac`."""
    others: tuple[Seat, ...]
    """The other opponents in the hand. They hold the solver's ranges, and play on by the baseline policy."""
    hero: Seat
    cards: Cards
    """The hero's, in the suits that verdicts use, so that those ranges come from solves that are made already."""

    def weights(self, situation: Situation) -> Floats:
        weights = Policy.weights(self, situation)
        if others := list(self.others):
            weights[others] = propagate_ranges(situation, self.hero, self.cards).weights[others]
        return weights


def known_types(bots: Bots | None, spot: Spot) -> KnownTypes | None:
    """The model for a decision against opponents of known types. None means that the solver is the model."""
    if bots is None:
        return None
    betting = spot.betting
    known = {
        seat: Character(each.key)
        for seat, each in enumerate(bots.characters)
        if each and seat in bots.known and not each.type.solves
    }
    opponents = [seat for seat in betting.live if seat != betting.seat]
    if not (keys := dict.fromkeys(known[seat].key for seat in opponents if seat in known)):
        return None
    # Before the flop, one known player among strangers who have yet to act is too little to give up the solver for.
    entered = any(betting.answered[seat] is not None for seat in opponents if seat in known)
    if not (betting.street or entered or known.keys() >= set(opponents)):
        return None
    styles = tuple(known[seat].style(bots.clock) if seat in known else BASELINE for seat in range(betting.setup.seats))
    others = tuple(seat for seat in opponents if seat not in known)
    return KnownTypes(styles, ",".join(keys), others, spot.seat, canonical(spot).cards)
