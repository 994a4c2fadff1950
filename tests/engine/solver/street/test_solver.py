import random

import numpy as np
import pytest

from engine.equity.all_in import equity
from engine.equity.hand_strength import percentiles, possible
from engine.rules.betting import Street
from engine.rules.cards import parse_cards
from engine.rules.ranges import Range, combo
from engine.solver.postflop.solution import Later, Solution
from engine.solver.street.crowds import better_of, cut_down
from engine.solver.street.exact_river import ExactRiver
from engine.solver.street.hands import prepare_hands
from engine.solver.street.live import solve_one_street
from engine.solver.street.solver import StreetSolver
from engine.solver.street.tree import build_tree, start_of_street
from tests.engine.solver.street.test_payments import tree_of, uneven_river
from tests.hands import play

WIDE = "22-TT,A2s+,K5s+,Q8s+,J8s+,T8s+,97s+,86s+,75s+,65s,54s,A9o+,KTo+,QTo+,JTo", "55+,A2s+,K9s+,QTs+,JTs,ATo+,KJo+"
WIDE += "22-JJ,ATs+,A5s,KTs+,QTs+,JTs,T9s,98s,87s,76s,AQo", "33-99,A2s-A9s,K9s,Q9s,J9s,T9s,65s,KQo,AJo"


def ranges(*texts):
    return np.array([Range.parse(text).weights for text in texts])


def solved(tree, board, weights, iterations, columns=1326):
    solver = StreetSolver(tree, board, prepare_hands(board, weights, columns))
    solver.iterate(iterations)
    solver.finish()
    return solver


def root_value(solver, player):
    deals = solver.deals(0, player) * solver.hands[player].weights[0]
    return np.average(solver.values(0, player, range(1))[0], weights=deals)


@pytest.mark.parametrize("seed", range(3))
def test_a_river_with_side_pots_is_worth_what_the_exact_solver_finds(seed):
    chance = random.Random(seed)
    tree, board, weights = tree_of(uneven_river(chance, 3)), tuple(chance.sample(range(52), 5)), ranges(*WIDE[1:])
    exact, grouped = ExactRiver(tree, board, weights).solve(0.004), solved(tree, board, weights, 150, columns=112)
    assert [root_value(grouped, player) for player in range(3)] == pytest.approx(exact.values, abs=0.02)


@pytest.mark.parametrize("board", ["9h8h6s", "Ks7h2d", "QsTs4s", "7c7d2h", "Ks9s2dJh", "AsKsQsJsTs", "Ks9s2dJh4c"])
@pytest.mark.parametrize("players", [3, 4])
def test_a_hands_share_of_a_checked_down_pot_is_near_its_real_equity(board, players):
    board, weights = parse_cards(board), ranges(*WIDE[:players])
    betting = start_of_street(Street(len(board) - 2), [100] * players, [1] * players)
    tree = build_tree(betting, lambda state, _: [(call := state.check_or_call(), state.after(call))])
    solver = StreetSolver(tree, board, prepare_hands(board, weights, 1326))
    solver.later = None
    solver.finish()
    shares, misses = solver.values(0, 0, range(1))[0], []
    for held in ("9d9c", "Ah5h", "6d5d", "KdTc", "3c3d", "JcTc", "AcJd"):
        if not set(cards := parse_cards(held)) & set(board):
            true = equity([Range.of(cards), *map(Range, weights[1:])], board, samples=40_000).shares[0]
            misses.append(shares[solver.hands[0].combos.searchsorted(combo(cards))] - true)
    assert np.abs(misses).mean() < 0.015 and np.abs(misses).max() < 0.04


def test_a_wide_range_is_grouped_by_how_its_hands_fare_and_the_heros_own_stays_alone():
    board, held = parse_cards("Ks7s2d"), combo(parse_cards("9h8h"))
    hands, _ = prepare_hands(board, ranges("random", "AA"), 80, alone=(0, held))
    column = dict(zip(hands.combos.tolist(), hands.columns.tolist(), strict=True))
    same = [column[combo(parse_cards(text))] for text in ("AhKc", "AcKh", "AhQh", "AsQs")]
    assert hands.width == 80 and list(column.values()).count(column[held]) == 1
    assert same[0] == same[1] and len(set(same)) == 3
    assert np.bincount(hands.columns, hands.shares) == pytest.approx(1, abs=1e-5)


def test_a_solution_is_the_same_after_it_is_packed():
    betting = start_of_street(Street.TURN, [300] * 3, [900, 2_000, 2_000], 100)
    solution = solve_one_street(betting, parse_cards("Ks9s2dJh"), ranges(*WIDE[:3]), iterations=5)
    copy, line = Solution.unpacked(solution.packed()), solution.at(()).actions[1:2]
    assert (copy.later, copy.seats, copy.seat_at(line)) == (Later.LEARNED, (0, 1, 2), 1)
    for first, second in ((solution.at(each), copy.at(each)) for each in ((), line)):
        assert first.actions == second.actions
        assert np.array_equal(first.values, second.values) and np.array_equal(first.strategy, second.strategy)


def test_the_better_of_two_hands_is_as_often_under_a_strength_as_both_are():
    chance = np.random.default_rng(0)
    first, second, strengths = chance.dirichlet([1] * 50), chance.dirichlet([1] * 50), chance.integers(9, size=50)
    merged = better_of(first, second, strengths)
    for level in range(9):
        under = strengths <= level
        assert merged[under].sum() == pytest.approx(first[under].sum() * second[under].sum())


def test_cutting_a_crowd_down_keeps_the_price_and_the_choices_and_makes_the_rest_stronger():
    hand = play("c c c c c x / x b300 c c c", stacks={"HJ": 30_000, "BTN": 20_000}, board="Ks9h4d")
    weights = np.tile(possible(hand.board), (6, 1)).astype(float)
    weights[3] *= percentiles(hand.board) < 0.5
    fewer, merged = cut_down(hand.betting, hand.board, weights, 4)
    assert len(fewer.live) == 4 and {3, 5} < set(fewer.live)
    assert (fewer.pot, fewer.to_call, fewer.most_matched(5)) == (hand.betting.pot, 300, 29_900)
    assert (merged[list(fewer.live)] @ percentiles(hand.board)).max() > 0.6


def test_a_long_solve_is_the_same_whether_or_not_it_goes_on_from_the_quick_one():
    betting = start_of_street(Street.FLOP, [300] * 3, [900, 2_000, 2_000], 100)
    spot = betting, parse_cards("Ks9s2d"), ranges(*WIDE[:3])
    afresh = solve_one_street(*spot, iterations=8, long=True).at(())
    quick = solve_one_street(*spot, iterations=8)
    values = quick.at(()).values.copy()
    for _ in range(2):
        again = solve_one_street(*spot, iterations=8, long=True).at(())
        assert np.array_equal(again.values, afresh.values) and np.array_equal(again.strategy, afresh.strategy)
    assert np.array_equal(quick.at(()).values, values) and not np.allclose(values, afresh.values)
