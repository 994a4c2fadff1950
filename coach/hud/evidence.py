"""Plain counts of what a pool's real players did, for a verdict to quote. `railbird lab pool-fit` makes them."""

import json
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Literal

from coach.hud.stats import BLUFF, POLARISED, SMALL
from engine.bots.buckets import MADE
from engine.bots.policy import buckets_on
from engine.rules.betting import FOLD, Street
from engine.rules.hand import Hand, Move
from engine.rules.ranges import combo
from engine.rules.setup import Seat

FILE = Path(__file__).with_name("evidence.json")
Counted = Literal["made", "folded", "bluffs"]
"""Of a kind of bet: how often it was made when it could be, how often it was folded to, and how many of those shown
down were bluffs.
"""


def kind_of_bet(move: Move, raises: int) -> str:
    """Name a bet or raise that followed that many on its street, as in "3-bet", "small flop bet" or "river raise"."""
    street, share = move.before.street, move.action.to / move.before.pot
    if not street:
        return _preflop_raise(raises)
    if raises:
        return f"{street.word} raise"
    return f"{('small', 'medium', 'large')[(share > SMALL) + (share >= POLARISED)]} {street.word} bet"


def evidence(pool: str, counted: Counted, kind: str) -> tuple[int, int]:
    """How many times, and out of how many. The live pool has no real hands, so its counts are 0."""
    times, out_of = _counts().get(pool, {}).get(f"{counted} {kind}", (0, 0))
    return times, out_of


def count(hands: Iterable[tuple[Hand, Seat | None]]) -> dict[str, list[int]]:
    """Count the evidence in some hands. Each comes with a seat to leave out."""
    counts: dict[str, list[int]] = defaultdict(lambda: [0, 0])

    def add(counted: Counted, kind: str, hit: bool) -> None:
        counts[f"{counted} {kind}"][0] += hit
        counts[f"{counted} {kind}"][1] += 1

    for hand, left_out in hands:
        shown = hand.betting.live if len(hand.betting.live) > 1 else ()
        for street in Street:
            raises, facing = 0, ""
            for move in (each for each in hand.moves if each.before.street is street):
                kind, held = kind_of_bet(move, raises), hand.holes[move.seat]
                if move.seat != left_out:
                    if facing and (street or len(move.before.live) == 2):
                        add("folded", facing, move.action == FOLD)
                    if not street and move.before.raise_bounds:
                        add("made", kind, move.action.aggressive)
                    if street and move.action.aggressive and held and move.seat in shown:
                        add("bluffs", kind, bool(MADE[buckets_on(hand.runout[: street.cards])[combo(held)]] < BLUFF))
                if move.action.aggressive:
                    raises, facing = raises + 1, kind
    return dict(counts)


def _preflop_raise(raises: int) -> str:
    return ("open", "3-bet", "4-bet", "5-bet")[min(raises, 3)]


@cache
def _counts() -> dict[str, dict[str, list[int]]]:
    counts: dict[str, dict[str, list[int]]] = json.loads(FILE.read_text(encoding="utf-8"))
    return counts
