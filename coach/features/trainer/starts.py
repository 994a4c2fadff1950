"""Finds where a topic's spots can be: a preflop line, the player's seat and a street. Nothing is solved here."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from coach.features.trainer.phrases import WHOLE_HAND
from coach.features.trainer.preflop_lines import preflop_lines
from coach.features.trainer.spot_filter import SpotFilter
from coach.features.trainer.spot_types import SpotType
from engine.checkpoint import checkpoint
from engine.rules.betting import FOLD, Action, Street
from engine.rules.hand import Hand, Situation, Spot
from engine.rules.setup import Seat, Setup

_ANY_FLOP = (0, 1, 2)
_FIRST_IN = 2  # There are few such spots, and they are the commonest at a table, so each has this much more weight.


@dataclass(frozen=True, slots=True)
class Start:
    hand: Hand
    """With no cards. It stops at the player's decision before the flop, or else where the flop is dealt."""
    seat: Seat
    weight: float
    simplest: SpotType
    """Of the topic's types of spot that may come of it on one street, the one with the least betting."""
    leads: frozenset[str | None] = frozenset()
    """Who may have bet last on the street before, in any of those types."""

    @property
    def street(self) -> Street:
        return self.simplest.street


@lru_cache(32)
def starts_of(wanted: SpotFilter, setup: Setup) -> list[Start]:
    starts = list(_fitting(wanted, setup))
    for test in wanted.usually:
        starts = [start for start in starts if test(start.simplest)] or starts
    if starts and wanted.length == WHOLE_HAND and "street" not in wanted.named:
        first = min(start.street for start in starts)
        starts = [start for start in starts if start.street is first]
    return starts


def could_deal(wanted: SpotFilter, spot: Spot) -> bool:
    """Whether a spot from elsewhere is one of the topic's. A topic that names the kind of hand takes none."""
    situation, flop = spot.situation, spot.situation.board[:3]
    if wanted.strong is not None or wanted.flop or situation.setup not in wanted.setups:
        return False
    if not wanted.fits(SpotType.of(situation)) or (flop and not wanted.fits_flop(flop)):
        return False
    place = spot.seat, spot.betting.street, tuple(move for move in situation.moves if not move.before.street)
    return any((start.seat, start.street, start.hand.moves) == place for start in starts_of(wanted, situation.setup))


def _fitting(wanted: SpotFilter, setup: Setup) -> Iterator[Start]:
    decisions: dict[tuple[Action, ...], tuple[Hand, float]] = {}
    for hand, weight in preflop_lines(setup, wanted.open_to):
        checkpoint()
        actions = tuple(move.action for move in hand.moves)
        for index, action in enumerate(() if wanted.flop else actions):
            if action != FOLD and weight > decisions.get(actions[:index], (hand, 0))[1]:
                decisions[actions[:index]] = hand.before(index), weight
        for seat in () if hand.over or hand.betting.anyone_all_in else hand.betting.live:
            at_flop = SpotType.of(Situation(hand.moves, hand.betting, _ANY_FLOP), seat)
            for street in list(Street)[1:]:
                if types := tuple(filter(wanted.fits, _types_on(street, at_flop))):
                    yield Start(hand, seat, weight, types[0], frozenset(each.lead for each in types))
    for hand, weight in decisions.values():
        if wanted.fits(spot_type := SpotType.of(hand.situation())):
            yield Start(hand, hand.betting.seat, weight * (1 if spot_type.villains else _FIRST_IN), spot_type)


def _types_on(street: Street, at_flop: SpotType) -> Iterator[SpotType]:
    """The types of spot that a player may meet on that street, however the betting after the flop has gone."""
    villains = sorted(at_flop.villains)
    deep_into_the_stacks = street + at_flop.raises >= 4
    for lead in (at_flop.lead,) if street is Street.FLOP else (None, at_flop.seat, *villains):
        unbet = replace(at_flop, street=street, lead=lead)
        yield unbet
        for facing in (1, 2):
            for bettor in villains:
                yield replace(unbet, facing=facing, bettor=bettor)
        if deep_into_the_stacks:
            yield replace(unbet, facing=2, bettor=villains[0], all_in=True)
