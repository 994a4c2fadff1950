"""Seats a model for each of a reviewed hand's opponents: a pool's player, a type, or the read that the player gave."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from coach.judge.case import Bots, StatedRange
from coach.judge.verdict import SOLVER
from engine.bots.character import Character
from engine.bots.pool_model import TYPICAL, Deviation
from engine.bots.pools import ONLINE, POOLS
from engine.bots.types import TYPES
from engine.rules.games import Game
from engine.rules.setup import Seat, Setup

MODELS = (SOLVER, *POOLS, *(key for key, kind in TYPES.items() if not kind.solves))
"""What a review can be graded against."""
PLAYS_WELL = "gto-reg"
HABITS = {
    "passive": Deviation(preflop_raises=-1, bets=-0.7, bluffs=-1),
    "very passive": Deviation(preflop_raises=-2, bets=-1.2, bluffs=-2.5),
    "aggressive": Deviation(preflop_raises=1, bets=0.5, bluffs=0.7),
    "very aggressive": Deviation(preflop_raises=2, bets=0.9, bluffs=1.4),
    "tight": Deviation(preflop_folds=1.5, folds=0.5),
    "very tight": Deviation(preflop_folds=3, folds=1),
    "loose": Deviation(preflop_folds=-1.5, folds=-0.5),
    "very loose": Deviation(preflop_folds=-3, folds=-1),
    "never bluffs": Deviation(bluffs=-8),
    "seldom bluffs": Deviation(bluffs=-2),
    "bluffs a lot": Deviation(bluffs=1.5),
    "seldom folds": Deviation(folds=-2),
    "folds a lot": Deviation(folds=1.5),
}
"""What each of a player's words moves a pool by. These are set by judgement, beside the spread of real players."""
_WILD_TYPES = {"maniac": ("very loose", "very aggressive", "bluffs a lot"), "lag": ("loose", "aggressive")}
"""These bots bluff at once with every weak hand, so after a check they hold none. People of these types are not so."""


def has_pool(setup: Setup) -> bool:
    """The pools know only no-limit cash games."""
    return Game.of(setup) is Game.CASH


def seated(
    setup: Setup,
    hero: Seat,
    pool: str | None,
    deviations: Mapping[Seat, Deviation],
    habits: Mapping[Seat, Sequence[str]],
    ranges: Iterable[StatedRange] = (),
) -> Bots | None:
    """The opponents, or None if all are taken to play well. `habits` has keys of `TYPES` and of `HABITS`.

    A read that names no type moves the hand's pool, or the online pool where the hand has none.
    """
    pool, ranges = pool if has_pool(setup) else None, tuple(ranges)
    characters: list[Character | None] = []
    for seat in range(setup.seats):
        if seat == hero:
            characters.append(None)
        elif said := habits.get(seat):
            characters.append(_as_described(said, pool or ONLINE))
        elif pool or any(each.seat == seat for each in ranges):
            characters.append(Character(pool or ONLINE, deviation=deviations.get(seat, TYPICAL)))
        else:
            characters.append(None)
    known = tuple(seat for seat, each in enumerate(characters) if each)
    stated = tuple(seat for seat in known if habits.get(seat))
    return Bots(tuple(characters), known=known, stated=stated, ranges=ranges) if known else None


def switched(bots: Bots | None, model: str, setup: Setup, hero: Seat) -> Bots | None:
    """The opponents when the player asks for one of `MODELS`. Those who are of that pool already stay as they are."""
    if model == SOLVER or (model in POOLS and not has_pool(setup)):
        return None
    others = tuple(seat for seat in range(setup.seats) if seat != hero)
    kept = {
        seat: each
        for seat, each in enumerate(bots.characters if bots else ())
        if bots and each and each.key == model and seat not in bots.stated
    }
    characters = (None if seat == hero else kept.get(seat, Character(model)) for seat in range(setup.seats))
    return Bots(tuple(characters), known=others)


def taken_as(habits: Sequence[str]) -> list[str]:
    """The part of a read that counts: one type, or else its habits.

    A type says more than a habit does, unless the type is just "reg" or the habit is "never bluffs".
    """
    habits = list(dict.fromkeys(word for key in habits for word in _WILD_TYPES.get(key, (key,))))
    types = sorted((key for key in habits if key in TYPES), key=lambda key: key == PLAYS_WELL)
    words = [word for word in habits if word in HABITS]
    return types[:1] if types and not (words and (types[0] == PLAYS_WELL or "never bluffs" in words)) else words


def _as_described(habits: Sequence[str], pool: str) -> Character:
    if (counted := taken_as(habits)) and counted[0] in TYPES:
        return Character(counted[0])
    deviation = np.sum([TYPICAL, *map(HABITS.__getitem__, counted)], axis=0).round(1)
    return Character(pool, deviation=Deviation(*deviation.tolist()))
