import random

import numpy as np
import pytest

from engine.equity.evaluator import strength
from engine.rules.cards import parse_cards
from engine.rules.ranges import COMBOS
from engine.solver.postflop.board import net_coolers, net_wins, next_cards, ranks, runouts, unseen


@pytest.mark.parametrize("cards", [3, 4, 5])
def test_net_wins_and_coolers_are_those_of_dealing_every_runout(cards):
    chance = random.Random(cards)
    deck = chance.sample(range(52), cards + 12)
    board, holes = tuple(deck[:cards]), np.sort(np.reshape(deck[cards:], (6, 2))).tolist()
    combos = np.array([COMBOS.tolist().index(hole) for hole in holes])
    weak = np.array([chance.randint(1, 40) for _ in runouts(board)], np.uint8)
    wins, coolers = np.zeros((2, 6, 6), int)
    for rest, places, least in zip(runouts(board).tolist(), ranks(board)[:, combos], weak, strict=True):
        live = np.array([not set(hole) & set(rest) for hole in holes])
        made = np.array(
            [strength((*board, *rest, *hole)) if able else 0 for hole, able in zip(holes, live, strict=True)]
        )
        leads = np.sign(made[:, None] - made) * np.outer(live, live)
        wins += leads
        coolers += leads * np.outer(places > least, places > least)
    assert np.array_equal(net_wins(board, combos), wins) and wins.any()
    assert np.array_equal(net_coolers(board, combos, weak), coolers)


@pytest.mark.parametrize(
    ("board", "groups"), [("Ks7h2d", 13), ("Ks7s2d", 24), ("Ks7s2s", 23), ("Ks7h2d4c", 13), ("Ks7s2d4d", 35)]
)
def test_only_the_suits_that_could_make_a_flush_keep_their_own_cards(board, groups):
    board = parse_cards(board)
    assert len(next_cards(board, merged=True)) == groups and len(next_cards(board, merged=False)) == 52 - len(board)


@pytest.mark.parametrize("seed", range(12))
def test_a_hand_is_as_strong_on_one_card_of_a_group_as_on_another(seed):
    chance = random.Random(seed)
    board = tuple(chance.sample(range(52), 3 + seed % 2))
    groups, cards = next_cards(board, merged=True), unseen(board)
    assert sorted(np.concatenate(groups)) == list(range(len(cards)))
    for hole in (chance.sample(cards, 2) for _ in range(60)):
        for group in groups:
            assert len({strength((*board, *hole, cards[at])) for at in group if cards[at] not in hole}) <= 1
