"""Measures the full heads-up solves against finer ones, on one flop and some of its turns and rivers."""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

import numpy as np

from coach.judge.cache import IN_MEMORY, SolveKey
from coach.judge.errors import heads_up_row
from coach.judge.range_tracking import RARE, frequencies, propagate_ranges
from engine.rules.betting import Street
from engine.rules.cards import shuffled
from engine.rules.hand import Hand
from engine.rules.sizes import BETS, COMMITTED, OVERBET, geometric_sizing
from engine.solver.postflop.live_tree import Menu
from engine.solver.postflop.realtime import solve_realtime
from engine.solver.postflop.solution import Solution
from engine.solver.postflop.tree import Sizing
from lab.tables.errors.decisions import Decision, at_the_flop, common_decisions, comparable, next_street
from lab.tables.errors.misses import Misses

POTS = ("fffrfc", "ffrrffc", "rffffc", "fffrrfc", "ffrcff", "ffffrc", "frfffrc", "ffffcc", "ffrffc", "fffrrfrc")
"""The actions before the flop, as `at_the_flop` takes them."""
_NEXT_CARDS = {Street.FLOP: 2, Street.TURN: 2, Street.RIVER: 0}
"""How many times each street is played on to the next."""
_RARE_PLAYS = {Street.FLOP: 2, Street.TURN: 2, Street.RIVER: 5}
"""How many are drawn on each street. Now and then one is far out, so too few would give a lucky or unlucky figure."""


def _two_bets(streets: int) -> Sizing:
    """The coach's sizing for a later street, with a smaller bet and a larger one in place of its one."""
    usual = geometric_sizing(streets)

    def sizing(pot: float, stack: float, current_bet: float, raises: int) -> list[float]:
        if raises:
            return usual(pot, stack, current_bet, raises)
        return sorted({stack if share * pot > COMMITTED * stack else share * pot for share in (0.4, 1)})

    return sizing


_FINER = {
    Street.FLOP: (Menu((*BETS, OVERBET), 1, (_two_bets(2), _two_bets(1))), 250),
    Street.TURN: (Menu((*BETS, OVERBET), 1, (_two_bets(1),)), 300),
    Street.RIVER: (Menu((0.15, *BETS, 0.5, OVERBET, 2), 3, ()), 3_000),
}
"""Each street's reference: its sizes, and its iterations."""


@dataclass(frozen=True, slots=True)
class _FinerSolves:
    """Stands in for the cache of solves, and answers for one street with the reference's solve."""

    street: Street
    solved: dict[SolveKey, Solution] = field(default_factory=dict)

    def solution(self, key: SolveKey, solve: Callable[[], Solution]) -> Solution:
        if key.betting.street is not self.street:
            return IN_MEMORY.solution(key, solve)
        if key not in self.solved:
            ranges, (menu, iterations) = np.frombuffer(key.ranges, np.float32).reshape(2, -1), _FINER[self.street]
            self.solved[key] = solve_realtime(
                key.betting,
                key.board,
                ranges,
                key.line,
                raises=key.raises,
                menu=menu,
                iterations=iterations,
                merged=False,
            )
        return self.solved[key]


def measure_deal(number: int) -> list[Misses]:
    """The number picks the pot, and seeds the cards and the play."""
    return list(_measure_street(at_the_flop(POTS[number % len(POTS)], shuffled(number)[:5]), random.Random(number)))


def _measure_street(hand: Hand, chance: random.Random) -> Iterator[Misses]:
    """Measure the street that starts here, and then play on to the next."""
    street, situation, seat = hand.betting.street, hand.situation(), hand.betting.seat
    finer = _FinerSolves(street)
    solution, reference = (
        propagate_ranges(situation, seat, None, (), cache, full=street).solution for cache in (IN_MEMORY, finer)
    )
    assert solution and reference
    decisions = common_decisions(hand, solution, reference)
    for decision in decisions:
        yield decision.misses(heads_up_row(decision.hand.betting, after_rare_play=False))
    for rare in _after_rare_plays(decisions, finer, chance):
        yield rare.misses(heads_up_row(rare.hand.betting, after_rare_play=True))
    for _ in range(_NEXT_CARDS[street]):
        if later := next_street(decisions, chance):
            yield from _measure_street(later, chance)


def _after_rare_plays(decisions: list[Decision], finer: _FinerSolves, chance: random.Random) -> Iterator[Decision]:
    """The answers to some rare bets and raises. Each side smooths the range from its own solve, and solves again."""
    hands = {
        each.hand.act(action): float(each.weights.sum())
        for each in decisions
        for action, share in zip(each.node.actions, frequencies(each.node, each.weights), strict=True)
        if action.aggressive and share < RARE
    }
    for hand in chance.choices(list(hands), list(hands.values()), k=_RARE_PLAYS[finer.street]) if hands else ():
        if decision := _answer(hand, finer):
            yield decision


def _answer(hand: Hand, finer: _FinerSolves) -> Decision | None:
    state, true = (
        propagate_ranges(hand.situation(), hand.betting.seat, None, (), c, full=finer.street)
        for c in (IN_MEMORY, finer)
    )
    assert state.solution and true.solution
    node, true_node = state.solution.at(state.line), true.solution.at(true.line)
    own = state.weights[hand.betting.seat] * (node.strategy.sum(axis=0) > 0.5) * (true_node.strategy.sum(axis=0) > 0.5)
    return (
        Decision(hand, node, true_node, state.weights[list(hand.betting.live)], own / own.sum())
        if comparable(node, true_node)
        else None
    )
