"""Walks two solves of one street together, and compares them at the decisions that a player commonly meets."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, replace

from coach.features.dealing.standard import SETUP
from coach.judge.range_tracking import RARE, frequencies
from engine.jit.kernel import Floats
from engine.rules.betting import FOLD
from engine.rules.cards import Cards
from engine.rules.hand import Hand
from engine.rules.sizes import usual_raise
from engine.solver.postflop.live_tree import ActionLine
from engine.solver.postflop.solution import Node, Solution
from lab.tables.errors.misses import Misses, compare

_LEAST_REACHED = 0.01  # A decision that comes up less often in its street is left out.


@dataclass(frozen=True, slots=True)
class Decision:
    hand: Hand
    node: Node
    reference: Node
    ranges: Floats
    """[players, 1326]: everyone's range here."""
    weights: Floats
    """[1326]: the actor's range. It adds up to the chance of coming to this decision."""

    def misses(self, row: str) -> Misses:
        true_values = self.reference.values[[self.reference.actions.index(action) for action in self.node.actions]]
        in_both = self.weights * (self.reference.strategy.sum(axis=0) > 0.5)
        return compare(row, self.hand.betting, self.node.actions, self.node.values, true_values, in_both)


def at_the_flop(letters: str, runout: Cards) -> Hand:
    """Play the actions before the flop at a table of six: f is a fold, c a call or check, and r the usual raise."""
    hand = Hand.start(SETUP, [None] * SETUP.seats, runout)
    for letter in letters:
        betting = hand.betting
        raised = usual_raise(betting, hand.situation().raises) if letter == "r" else None
        hand = hand.act(raised or (FOLD if letter == "f" else betting.check_or_call()))
    return hand


def common_decisions(hand: Hand, solution: Solution, reference: Solution) -> list[Decision]:
    """The root's decision, and those of the street that follow it by plays that both solves make."""

    def below(hand: Hand, line: ActionLine, ranges: Floats, reached: float) -> Iterator[Decision]:
        node, true_node = solution.at(line), reference.at(line)
        if not comparable(node, true_node):
            return
        actor = solution.seats.index(hand.betting.seat)
        own = ranges[actor]
        yield Decision(hand, node, true_node, ranges, own * (reached / own.sum()))
        true_shares = dict(zip(true_node.actions, frequencies(true_node, own), strict=True))
        for action, row, share in zip(node.actions, node.strategy, frequencies(node, own), strict=True):
            common = min(share, true_shares[action]) >= RARE and reached * share >= _LEAST_REACHED
            if common and (*line, action) in solution:
                narrowed = ranges.copy()
                narrowed[actor] *= row
                yield from below(hand.act(action), (*line, action), narrowed, reached * share)

    return list(below(hand, (), solution.ranges, 1))


def comparable(node: Node, reference: Node) -> bool:
    """Deep in a war of raises, the coach can only go all-in where the reference still has a smaller raise."""
    return set(node.actions) <= set(reference.actions)


def next_street(decisions: list[Decision], chance: random.Random) -> Hand | None:
    """Draw a line on which everyone goes on to the next street, by how often the solve takes it, and a new card."""
    endings, start = {}, decisions[0].hand.betting
    for each in decisions:
        after = each.hand.act(action := each.hand.betting.check_or_call())
        if not after.over and after.betting.street is not start.street and after.betting.live == start.live:
            endings[after] = float(each.node.strategy[each.node.actions.index(action)] @ each.weights)
    if not any(endings.values()):
        return None
    [hand] = chance.choices(list(endings), list(endings.values()))
    dealt = hand.board[:-1]
    deck = [card for card in range(52) if card not in dealt]
    return replace(hand, runout=(*dealt, *chance.sample(deck, 5 - len(dealt))))
