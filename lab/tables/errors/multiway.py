"""Measures the multiway solves: their leaves' values, their groups, what they clear, and a crowd cut down."""

import random
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from coach.judge.errors import WITH_RIVERS_GROUPING_ROW, WITH_RIVERS_ROW, cut_down_row, grouping_row, model_row
from coach.judge.range_tracking import propagate_ranges
from engine.jit.kernel import Floats
from engine.rules.betting import Street
from engine.rules.hand import Hand
from engine.rules.ranges import COMBOS
from engine.solver.postflop.solution import Solution
from engine.solver.street.crowds import cut_down
from engine.solver.street.live import solve_one_street, solve_turn_with_rivers
from lab.tables.errors.clearing import Cleared, try_plays
from lab.tables.errors.decisions import at_the_flop, common_decisions, next_street
from lab.tables.errors.misses import Misses
from lab.tables.errors.slow_multiway import solve_slowly
from lab.tables.values.samples import held_out_runout

THREE_WAY = ("ffrcfc", "rffcfc", "fffrcc", "fffccc", "frfcrfcc", "frcffc", "ffrccf", "fcffcc")
FOUR_WAY = ("rfccfc", "ffcccc", "ffrccc", "frccfc")
"""The actions before the flop, as `at_the_flop` takes them."""
_NEXT_CARDS = {Street.FLOP: 2, Street.TURN: 1, Street.RIVER: 0}
_NARROW = 80
"""The most combos in a range of the slow solve."""
_SLOW_ITERATIONS = {Street.FLOP: 120, Street.TURN: 200, Street.RIVER: 300}
_FINE_COLUMNS, _FINE_ITERATIONS = 320, 150
_CUT_DECISIONS, _HANDS_TO_CLEAR = 4, 14


def measure_three_way(number: int) -> list[Misses]:
    """The number picks the pot, and seeds the cards and the play."""
    chance, found = random.Random(1_000 + number), []
    for hand, solution in _streets(at_the_flop(THREE_WAY[number], held_out_runout(chance)), chance):
        betting, board = hand.betting, hand.board
        narrow = np.array([_thinned(row, chance) for row in solution.ranges])
        slow = solve_slowly(betting, board, narrow, _SLOW_ITERATIONS[betting.street])
        decisions = common_decisions(hand, solve_one_street(betting, board, narrow), slow)
        found += [decision.misses(model_row(betting)) for decision in decisions]
        if betting.street is Street.TURN:
            found += _with_rivers(hand, solution.ranges, slow)
        fine = solve_one_street(betting, board, solution.ranges, columns=_FINE_COLUMNS, iterations=_FINE_ITERATIONS)
        found += [decision.misses(grouping_row(betting)) for decision in common_decisions(hand, solution, fine)]
    return found


def _with_rivers(hand: Hand, ranges: Floats, slow: Solution) -> Iterator[Misses]:
    """The turn's full solve: beside the slow one on its narrow ranges, and beside finer groups on the real ranges."""
    solve = partial(solve_turn_with_rivers, hand.betting, hand.board)
    for decision in common_decisions(hand, solve(slow.ranges), slow):
        yield decision.misses(WITH_RIVERS_ROW)
    for decision in common_decisions(hand, solve(ranges), solve(ranges, columns=2 * _FINE_COLUMNS)):
        yield decision.misses(WITH_RIVERS_GROUPING_ROW)


def measure_clearing(number: int) -> list[Cleared]:
    """On the turn and the river, where the full solves are more than longer runs of the quick ones."""
    chance, found = random.Random(3_000 + number), list[Cleared]()
    for hand, solution in _streets(at_the_flop(THREE_WAY[number], held_out_runout(chance)), chance):
        if hand.betting.street is not Street.FLOP:
            three_way = [each for each in common_decisions(hand, solution, solution) if len(each.hand.betting.live) > 2]
            found += try_plays(three_way, _HANDS_TO_CLEAR, chance)
    return found


def measure_cutting_down(number: int) -> list[Misses]:
    """No pot of five can be solved, so this cuts four players down to three."""
    chance, found = random.Random(2_000 + number), []
    for hand, solution in _streets(at_the_flop(FOUR_WAY[number], held_out_runout(chance)), chance):
        crowded = [each for each in common_decisions(hand, solution, solution) if len(each.hand.betting.live) == 4]
        for each in chance.sample(crowded, min(_CUT_DECISIONS, len(crowded))):
            situation, weights = each.hand.situation(), np.ones((hand.setup.seats, len(COMBOS)))
            weights[list(solution.seats)] = each.ranges
            fewer, merged = cut_down(situation.betting, hand.board, weights, 3)
            node = solve_one_street(fewer, hand.board, merged[list(fewer.live)], raises=situation.raises).at(())
            if node.actions == each.node.actions:
                found.append(replace(each, node=node).misses(cut_down_row(hand.betting)))
    return found


def _streets(hand: Hand, chance: random.Random) -> Iterator[tuple[Hand, Solution]]:
    """The street that starts here and some that follow it with everyone still in, each with the coach's solve."""
    solution = propagate_ranges(hand.situation(), hand.betting.seat, None, ()).solution
    assert solution
    yield hand, solution
    for _ in range(_NEXT_CARDS[hand.betting.street]):
        if later := next_street(common_decisions(hand, solution, solution), chance):
            yield from _streets(later, chance)


def _thinned(weights: Floats, chance: random.Random) -> Floats:
    """A narrow range like this one: evenly spaced draws along it."""
    running = weights.cumsum(dtype=float)
    drawn = running.searchsorted((np.arange(_NARROW) + chance.random()) / _NARROW * running[-1])
    return np.bincount(drawn, minlength=len(weights)).astype(np.float32)
