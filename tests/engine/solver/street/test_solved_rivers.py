import random
from dataclasses import replace

import numpy as np
import pytest

from engine.rules.betting import Street
from engine.rules.cards import parse_cards
from engine.rules.setup import USUAL_CAP, Limit, Rake
from engine.solver.postflop.realtime import solve_realtime
from engine.solver.postflop.solution import Later
from engine.solver.street.cells import cells_of
from engine.solver.street.hands import prepare_hands
from engine.solver.street.live import solve_one_street, solve_turn_with_rivers
from engine.solver.street.solver import StreetSolver
from engine.solver.street.tree import start_of_street
from tests.engine.solver.street.test_payments import tree_of
from tests.engine.solver.street.test_solver import WIDE, ranges, root_value


def best_values(solution):
    return solution.at(()).values.max(axis=0)


@pytest.mark.parametrize("board", ["Ks9s2dJh", "5s8hQsAd", "7c7d2h4s"])
def test_beside_a_player_who_is_all_in_for_nothing_it_is_nearer_the_exact_heads_up_solve_than_the_model_is(board):
    board, weights = parse_cards(board), ranges(*WIDE[:3])
    heads_up = start_of_street(Street.TURN, [5_000] * 2, [60_000] * 2, 1_000)
    exact = solve_realtime(heads_up, board, weights[:2], iterations=200, merged=False)
    three_way = start_of_street(Street.TURN, [5_000, 5_000, 1], [60_000, 60_000, 0], 1_000)
    solved, learned = (solve(three_way, board, weights) for solve in (solve_turn_with_rivers, solve_one_street))
    held = weights[0] * (exact.at(()).strategy.sum(axis=0) > 0.5)
    misses = [np.average(abs(best_values(each) - best_values(exact)), weights=held) for each in (solved, learned)]
    assert (solved.later, learned.later) == (Later.GROUPED, Later.LEARNED)
    assert misses[0] < min(misses[1], 0.025 * heads_up.pot)


@pytest.mark.parametrize("seed", range(8))
def test_with_any_stacks_what_the_rivers_give_one_player_they_take_from_the_others(seed):
    chance, players = random.Random(seed), 3 + seed % 2
    behind = [chance.choice((150, 600, 2_000, 9_000)) for _ in range(players)]
    put_in = [600] * players
    if seed % 3 == 0:
        put_in[-1], behind[-1] = chance.choice((200, 600)), 0
    betting = start_of_street(Street.TURN, put_in, behind, 100)
    terms = ({}, {"rake": Rake(500, 60)}, {"limit": Limit.FIXED_LIMIT, "cap": USUAL_CAP}, {})[seed // 2]
    betting = replace(betting, setup=replace(betting.setup, **terms))
    board, weights = tuple(chance.sample(range(52), 4)), ranges(*WIDE[:players])
    hands, totals = prepare_hands(board, weights, 48), []
    for checked_down in (False, True):
        solver = StreetSolver(tree_of(betting), board, hands, cells_of(board, weights, hands))
        solver.later = None if checked_down else solver.later
        solver.iterate(60)
        solver.finish()
        totals.append(sum(root_value(solver, player) for player in range(players)))
    assert totals[0] == pytest.approx(totals[1], abs=0.007)


def test_the_rivers_betting_adds_much_to_a_set_and_little_to_a_weak_pair():
    board, weights = parse_cards("Ks9s2dJh"), ranges(*WIDE[:3])
    hands = prepare_hands(board, weights, 1326)
    tree = tree_of(start_of_street(Street.TURN, [600] * 3, [5_000] * 3, 100))
    solver = StreetSolver(tree, board, hands, cells_of(board, weights, hands))
    solver.iterate(60)
    solver.finish()
    checked_round = solver.later.gains[0].added[0]
    nines, eights = (
        checked_round[: len(hands[0].combos)][ranges(text)[0, hands[0].combos] > 0] for text in ("99", "88")
    )
    assert nines.min() > 0.15 and eights.mean() < 0.05
