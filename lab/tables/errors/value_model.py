"""Measures the quick heads-up solves against full ones: their values, the ranges that they leave to the river, and
the plays that they clear.
"""

import random
from collections.abc import Iterator
from dataclasses import replace

from coach.judge.errors import QUICK_RANGES_ROW, model_row
from coach.judge.range_tracking import propagate_ranges
from engine.rules.betting import Street
from engine.rules.hand import Hand
from engine.rules.setup import Rake
from engine.solver.postflop.realtime import solve_realtime
from lab.tables.errors.clearing import Cleared, try_plays
from lab.tables.errors.decisions import at_the_flop, common_decisions, next_street
from lab.tables.errors.misses import Misses
from lab.tables.errors.postflop import POTS
from lab.tables.values.samples import held_out_runout

DEALS = 30
_ITERATIONS = 300
_NEXT_CARDS = {Street.FLOP: 2, Street.TURN: 1, Street.RIVER: 0}
"""How many times each street is played on to the next."""
_HANDS = {Street.FLOP: 60, Street.TURN: 20, Street.RIVER: 15}
"""How many decisions are tried for clearing. In all, each street has about the share of them that it has in play."""
_RAKE = Rake(500, 300)


def measure_model(number: int) -> list[Misses | Cleared]:
    """The number picks the pot, and seeds the cards and the play. One deal in three is raked."""
    chance = random.Random(number)
    hand = at_the_flop(POTS[number % len(POTS)], held_out_runout(chance))
    return list(_measure_street(hand if number % 3 else hand.with_setup(replace(hand.setup, rake=_RAKE)), chance))


def _measure_street(hand: Hand, chance: random.Random) -> Iterator[Misses | Cleared]:
    betting, street = hand.betting, hand.betting.street
    quick, full = (propagate_ranges(hand.situation(), betting.seat, None, (), full=f).solution for f in (None, street))
    assert quick and full
    if street is Street.RIVER:
        decisions = common_decisions(hand, quick, quick)
        yield from (decision.misses(QUICK_RANGES_ROW) for decision in common_decisions(hand, quick, full))
    else:
        reference = solve_realtime(betting, hand.board, quick.ranges, iterations=_ITERATIONS, merged=False)
        decisions = common_decisions(hand, quick, reference)
        yield from (decision.misses(model_row(betting)) for decision in decisions)
    yield from try_plays(decisions, _HANDS[street], chance)
    for _ in range(_NEXT_CARDS[street]):
        if later := next_street(decisions, chance):
            yield from _measure_street(later, chance)
