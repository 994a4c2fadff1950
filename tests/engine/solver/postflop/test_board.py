import random

import numpy as np
import pytest

from engine.equity.evaluator import strength
from engine.rules.ranges import COMBOS
from engine.solver.postflop.board import net_coolers, net_wins, ranks, runouts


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
