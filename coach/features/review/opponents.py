"""Picks whom a reviewed hand is graded against: from its site, its stakes or its words, or as the player asks."""

import re
from collections import defaultdict
from typing import NamedTuple

from coach.api.wire import Refusal
from coach.api.words import listed
from coach.histories import History
from coach.histories.draft_replay import SITE
from coach.hud import pool_stats
from coach.hud.deviations import Estimate
from coach.judge.case import Bots, StatedRange
from coach.judge.people import MODELS, has_pool, seated, switched, taken_as
from engine.bots.pool_model import pool_record
from engine.bots.pools import ONLINE, POOLS
from engine.rules.setup import Seat

_LARGEST_ONLINE_BLIND = 1
"""In dollars, euros or pounds. The online pool is from micro stakes, and above this the solver is the nearer model."""
_OTHER_NAMES = {"gto": "solver", "station": "calling-station", "fish": "loose-fish", "omc": "old-man"}


class Seating(NamedTuple):
    """A hand's opponents, as `HandDetails` keeps them."""

    bots: Bots | None
    hands_seen: dict[Seat, int]
    reads: dict[Seat, tuple[str, ...]]


def model_named(text: str) -> str:
    """The one of `MODELS` that a player has typed, as in "Home", "live players" or "a calling station"."""
    key = "-".join(re.sub(r"^(?:an?|the) |s?\b(?: (?:game|pool|player)s?)?$", "", text.strip().lower()).split())
    if (key := _OTHER_NAMES.get(key, key).replace("_", "-")) not in MODELS:
        raise Refusal(f'There are no opponents called "{text[:30]}". There are {listed(list(MODELS))}.')
    return key


def pool_of(history: History) -> str | None:
    """None means the solver: for a tournament, fixed-limit, high stakes online, or a hand that names no setting."""
    setup = history.hand.setup
    if not has_pool(setup) or history.site == "PHH":
        return None
    pool = history.venue if history.site == SITE else pool_stats.pool_of(history.site)
    real_money = history.currency in ("$", "€", "£") or history.site == SITE
    return None if pool == ONLINE and real_money and setup.big_blind * history.chip > _LARGEST_ONLINE_BLIND else pool


class Opponents:
    """Seats the opponents of one upload's hands, in order. Names tell who recurs, and never leave this object."""

    def __init__(self, against: str | None = None) -> None:
        self.against = against
        self._estimates: defaultdict[tuple[str, str, str], Estimate] = defaultdict(Estimate)

    def seat(self, history: History) -> Seating:
        """The hand's opponents as the earlier hands show them. This hand then counts towards the later ones."""
        hand, hero, players = history.hand, history.hero, history.hand.setup.seats
        pool = self.against if self.against in POOLS and has_pool(hand.setup) else pool_of(history)
        deviations, hands_seen, habits, ranges = {}, {}, dict[Seat, tuple[str, ...]](), []
        for seat, name in enumerate(history.names):
            if pool and seat != hero and history.site != SITE and not history.anonymous:
                estimate = self._estimates[pool, history.site, name]
                if estimate.says_something:
                    deviations[seat], hands_seen[seat] = estimate.deviation, estimate.hands
                if hand.over:
                    estimate.add(hand, seat, pool_record(pool))
        if hero is None:
            return Seating(None, {}, {})
        for read in history.reads:
            if (place := read.position.seat(players)) is not None and place != hero:
                habits |= {place: tuple(taken_as(read.habits))} if read.habits else {}
                ranges += [StatedRange(place, read.street, read.hands)] if read.hands else []
        return Seating(seated(hand.setup, hero, pool, deviations, habits, ranges), hands_seen, habits)

    def graded_against(self, history: History) -> Bots | None:
        bots = self.seat(history).bots
        if self.against and history.hero is not None:
            return switched(bots, self.against, history.hand.setup, history.hero)
        return bots
