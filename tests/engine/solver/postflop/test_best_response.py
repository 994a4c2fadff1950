"""The solver's values and exploitability beside a slow twin that looks at every pair of hands, with treys as judge."""

import random
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
import treys

from engine.rules.cards import spell
from engine.rules.ranges import COMBOS
from engine.solver.postflop.solve import solve_tree
from engine.solver.postflop.tree import NOBODY, build_round, build_tree, in_chips

POT, STACK = 10, 23
EVALUATOR = treys.Evaluator()


def sizing(pot, stack, level, raises):
    return [stack] if level else [0.4 * pot, pot]


@cache
def rank(hand, board):
    cards = [treys.Card.new(spell([card])) for card in {*hand, *board}]
    return EVALUATOR.evaluate(cards, []) if len(cards) == 7 else 0


class Twin:
    """Takes nothing from the solve but its strategies."""

    def __init__(self, solved, board, weights, rake):
        self.solved, self.board, self.rake = solved, board, rake
        combos = [live_range.combos for live_range in solved.street.ranges]
        self.hands = [[tuple(COMBOS[place].tolist()) for place in side] for side in combos]
        apart = np.array([[not {*ours} & {*theirs} for theirs in self.hands[1]] for ours in self.hands[0]])
        self.deals = np.outer(weights[0, combos[0]], weights[1, combos[1]]) * apart
        self.deals /= self.deals.sum()
        self.rivers = [card for card in range(52) if card not in board]

    def wins(self, player, *, best):
        return self.traverse(player, best, self.solved.first, 0, self.deals, self.board, self.solved.strategy).sum()

    def traverse(self, player, best, betting, index, deals, board, strategy):
        """What each of the player's hands wins, times its chance. `deals` holds the other's reach too."""
        node = betting.nodes[index]
        if node.actor == NOBODY:
            return self.leaf(player, best, betting, index, deals, board)
        pairs = list(zip(node.children, strategy(index), strict=True))
        if node.actor != player:
            return sum(
                self.traverse(
                    player, best, betting, child, deals * (row if node.actor else row[:, None]), board, strategy
                )
                for child, row in pairs
            )
        values = np.array([self.traverse(player, best, betting, child, deals, board, strategy) for child, _ in pairs])
        return values.max(axis=0) if best else (values * strategy(index)).sum(axis=0)

    def leaf(self, player, best, betting, index, deals, board):
        node = betting.nodes[index]
        pot = betting.pot + 2 * min(node.put)
        if node.folder != NOBODY:
            share = float(node.folder != player)
        elif len(board) == 5:
            ours, theirs = ([rank(hand, board) for hand in side] for side in self.hands)
            share = (1 + np.sign(np.subtract.outer(ours, theirs)) * (1 if player else -1)) / 2
        else:
            river, total = build_round(pot, betting.stack - min(node.put), sizing), 0
            for card in self.rivers:
                live = np.outer(*([card not in hand for hand in side] for side in self.hands))
                strategy = self.river_strategy(index, card, river)
                total += self.traverse(player, best, river, 0, deals * live / 44, (*board, card), strategy)
            return total
        return (deals * (share * (pot - self.rake(pot)) - (pot - POT) / 2)).sum(axis=1 - player)

    def river_strategy(self, leaf, card, betting):
        rivers, onward, river = self.solved.street._later, self.solved.street.trees.onward, self.rivers.index(card)

        def strategy(index):
            node = betting.nodes[index]
            shares = np.ones((len(node.children), len(self.hands[node.actor])))
            if leaf in onward:
                row = rivers._trees.nodes[rivers._trees.starts[list(onward).index(leaf)] + index]["row"]
                places = rivers._ranked[river, node.actor, : rivers._counts[river, node.actor]]["place"]
                shares[:, places] = rivers._tables[node.actor][river, 1, row : row + len(shares), : len(places)]
            return shares / shares.sum(axis=0)

        return strategy


def crowded_deal(cards, seed):
    """A board and two ranges from part of the deck, so that hands often block each other and often tie."""
    chance, deck = random.Random(seed), range(28, 52)
    board, weights = tuple(chance.sample(deck, cards)), np.zeros((2, len(COMBOS)))
    possible = [place for place, hand in enumerate(COMBOS.tolist()) if {*hand} <= {*deck} - {*board}]
    for row in weights:
        for place in chance.sample(possible, 40 if cards == 5 else 9):
            row[place] = chance.uniform(0.1, 1)
    return board, weights


def after(betting, *actions):
    """The rest of a round of betting, once the actions with these indexes have been taken."""
    nodes = [betting.nodes[0]]
    for action in actions:
        nodes = [betting.nodes[nodes[0].children[action]]]
    for index, node in enumerate(nodes):
        nodes[index] = replace(node, children=range(len(nodes), len(nodes) + len(node.children)))
        nodes += [betting.nodes[child] for child in node.children]
    return replace(betting, nodes=nodes)


@pytest.mark.parametrize(
    ("cards", "seed", "iterations", "raked"),
    [*((5, seed, 5 + 15 * seed, seed % 2) for seed in range(6)), (4, 0, 6, False), (4, 1, 40, True)],
)
def test_the_value_and_the_exploitability_are_those_of_the_strategies_found(cards, seed, iterations, raked):
    board, weights = crowded_deal(cards, seed)

    def rake(pot):
        return min(0.05 * pot, 1.5) * raked

    first = build_round(POT, STACK, sizing)
    payoffs = in_chips(POT, rake) if raked else None
    streets = build_tree(first, [sizing] * (5 - cards), payoffs)
    solved = solve_tree(first, streets, board, weights, iterations=iterations, payoffs=payoffs)
    twin = Twin(solved, board, weights, rake)
    followed, best = ([twin.wins(player, best=best) for player in (0, 1)] for best in (False, True))
    assert solved.values(0, 0, range(1))[0] @ twin.deals.sum(axis=1) == pytest.approx(followed[0], abs=1e-3)
    assert solved.exploitability == pytest.approx((sum(best) - sum(followed)) / 2, abs=1e-3)
    assert solved.exploitability > 5e-3


@pytest.mark.parametrize("line", [(), (0,), (1,), (0, 1), (1, 2)])
@pytest.mark.parametrize("raked", [False, True])
def test_every_action_on_a_river_has_its_true_value_wherever_the_solve_starts(line, raked):
    def two_raises(pot, stack, level, raises):
        return [2.2 * level, 3 * level] if level else [0.2 * pot, pot]

    def rake(pot):
        return min(0.05 * pot, 1.5) * raked

    (board, weights), first = crowded_deal(5, 7), after(build_round(POT, 60, two_raises), *line)
    payoffs = in_chips(POT, rake) if raked else None
    solved = solve_tree(first, build_tree(first, [], payoffs), board, weights, iterations=8, payoffs=payoffs)
    twin = Twin(solved, board, weights, rake)
    followed, best = (sum(twin.wins(player, best=best) for player in (0, 1)) for best in (False, True))
    assert solved.exploitability == pytest.approx((best - followed) / 2, abs=1e-3)
    for player in (0, 1):
        waiting = [(0, twin.deals)]
        for index, deals in waiting:
            node = first.nodes[index]
            if node.actor == player:
                won = [
                    twin.traverse(player, False, first, each, deals, board, solved.strategy) for each in node.children
                ]
                expected = np.array(won) / deals.sum(axis=1 - player) + node.put[player]
                assert solved.values(index, player, node.children) == pytest.approx(expected, abs=0.02)
                waiting += [(child, deals) for child in node.children]
            elif node.actor != NOBODY:
                shares = (row if node.actor else row[:, None] for row in solved.strategy(index))
                waiting += [(child, deals * share) for child, share in zip(node.children, shares, strict=True)]
