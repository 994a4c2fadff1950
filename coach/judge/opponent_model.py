"""Picks a verdict's opponent model from what the player knows. A type that is hidden from them never reaches it."""

from dataclasses import dataclass

import numpy as np

from coach.judge.case import Bots, StatedRange
from coach.judge.people import has_pool
from coach.judge.range_tracking import propagate_ranges
from coach.judge.verdict import READ
from engine.bots.character import Character
from engine.bots.policy import Policy
from engine.bots.pool_model import TYPICAL
from engine.bots.pools import POOLS
from engine.bots.style import BASELINE
from engine.equity.hand_strength import possible
from engine.jit.kernel import Floats
from engine.rules.cards import Cards
from engine.rules.hand import Situation, Spot
from engine.rules.ranges import Range
from engine.rules.setup import Seat
from engine.rules.symmetry import canonical


@dataclass(frozen=True, slots=True)
class KnownTypes(Policy):
    """A table at which each known opponent is typical of their type, or plays as their pool does."""

    name: str
    """The keys of the known types and pools that are still in the hand, as in `nit` or `nit,live`."""
    others: tuple[Seat, ...]
    """The other opponents in the hand. They hold the solver's ranges, and play on by the baseline policy."""
    hero: Seat
    cards: Cards
    """The hero's, in the suits that verdicts use, so that those ranges come from solves that are made already."""
    stated_ranges: tuple[StatedRange, ...] = ()
    is_pool: bool = False
    """Whether it is only a guess at the opponents from where they play, and nothing that the player knows of them."""

    def weights(self, situation: Situation) -> Floats:
        weights = Policy.weights(self, situation)
        if others := list(self.others):
            weights[others] = propagate_ranges(situation, self.hero, self.cards).weights[others]
        for stated in self.stated_ranges:
            if situation.betting.street >= stated.street:
                weights[stated.seat] = self._narrowed(stated, situation)
        return weights

    def _narrowed(self, stated: StatedRange, situation: Situation) -> Floats:
        """A stated range, after what its player has done on later streets."""
        held = np.maximum(Range.parse(stated.hands).weights, 1e-12).astype(np.float32)
        for index, move in enumerate(situation.moves):
            if move.seat == stated.seat and move.before.street > stated.street:
                earlier = Situation(situation.moves[:index], move.before, situation.board[: move.before.street.cards])
                weights = Policy.weights(self, earlier)
                weights[stated.seat] = held
                self.narrow(weights, earlier.moves, move, situation.board)
                held = weights[stated.seat]
        return held


def known_types(bots: Bots | None, spot: Spot) -> KnownTypes | None:
    """The model for a decision against known types or a pool. None means that the solver is the model."""
    if bots is None:
        return None
    betting = spot.betting
    given = {*bots.stated, *(each.seat for each in bots.ranges)}
    known = {
        seat: Character(each.key, deviation=each.deviation)
        for seat, each in enumerate(bots.characters)
        if each and seat in bots.known and not each.type.solves
        if each.key not in POOLS or has_pool(betting.setup) or seat in given
    }
    opponents = [seat for seat in betting.live if seat != betting.seat]
    named = [seat for seat in opponents if seat in known]
    entered = [seat for seat in named if betting.street or betting.answered[seat] is not None]
    pooled = any(known[seat].key in POOLS for seat in named)
    # Before the flop, players who have yet to act are too little to give up the solver for, unless all are known types.
    if not entered and (pooled or len(named) < len(opponents)):
        return None
    dealt = possible(spot.cards + spot.situation.board)
    ranges = tuple(
        each for each in bots.ranges if each.street <= betting.street and Range.parse(each.hands).weights @ dealt
    )
    read = {each.seat for each in ranges} | {
        seat for seat in named if seat in bots.stated and known[seat].deviation != TYPICAL
    }
    counted = entered if pooled else named
    keys = dict.fromkeys(READ if seat in read else known[seat].key for seat in counted)
    is_pool = POOLS.keys() >= keys.keys() and not set(bots.stated) & set(counted)
    styles = tuple(known[seat].style(bots.clock) if seat in known else BASELINE for seat in range(betting.setup.seats))
    others = tuple(seat for seat in opponents if seat not in known)
    return KnownTypes(styles, ",".join(keys), others, spot.seat, canonical(spot).cards, ranges, is_pool)
