import random
from dataclasses import replace
from itertools import pairwise, product

import numpy as np
import pytest

from engine.bots.character import Character
from engine.bots.policy import Policy, orders
from engine.equity.all_in import equity
from engine.rules.betting import FOLD
from engine.rules.cards import parse_cards
from engine.rules.ranges import Range, combo
from tests.hands import play, random_hand

BASELINE = Policy.baseline(6)
TO_THE_FLOP = "f f f r250 f c /"


def frequencies(actions, board=""):
    hand = play(actions, board=board)
    weights = BASELINE.ranges(hand.situation())[hand.betting.seat].weights
    return {action: row @ weights / weights.sum() for action, row in BASELINE.strategy(hand.situation()).items()}


def button_range(actions, board):
    return BASELINE.ranges(play(actions, board=board).situation())[5]


def test_every_strategy_is_legal_and_sums_to_one_and_no_range_goes_empty_whatever_people_do():
    chance = random.Random(9)
    for _ in range(60):
        hand = random_hand(chance)
        policy = Policy.baseline(hand.setup.seats)
        weights = policy.weights(hand.before(0).situation()) if hand.moves else None
        for index, move in enumerate(hand.moves):
            situation = hand.before(index).situation()
            strategy, possible = policy.strategy(situation, weights), Range.full().without(situation.board).weights > 0
            assert not any(situation.betting.fault(action) for action in strategy)
            assert min(row.min() for row in strategy.values()) >= 0
            assert np.allclose(sum(strategy.values())[possible], 1, atol=1e-4)
            assert situation.betting.to_call or FOLD not in strategy
            assert (weights @ possible > 0).all()
            policy.narrow(weights, situation.moves, move, situation.board)
        if hand.moves:
            assert all(each.combos > 0 for each in policy.ranges(situation))


def test_the_range_is_the_true_posterior_of_what_the_bot_plays():
    hand, posterior = play(f"{TO_THE_FLOP} x b180 c / x b680 c / x x", board="Ks7h2d4cJs"), np.ones(1326)
    for index, move in enumerate(hand.moves):
        if move.seat == 5:
            posterior *= BASELINE.strategy(hand.before(index).situation())[move.action]
    read = BASELINE.ranges(hand.situation())[5].weights
    assert read / read.sum() == pytest.approx(posterior / posterior.sum(), abs=2e-5)


def test_ranges_are_the_same_whichever_hands_and_moments_were_asked_about_before():
    boards, policies = ("Ks7h2d4cJs", "Ks7h2d9cJs"), (BASELINE, Policy((Character("lag").style(),) * 6))
    for board, policy, count in product(boards, policies, (11, 7, 13, 4, 13)):
        situation = play(f"{TO_THE_FLOP} x b180 c / x b680 c / x", board=board).before(count).situation()
        afresh = np.ones((6, 1326), np.float32)
        for index, move in enumerate(situation.moves):
            policy.narrow(afresh, situation.moves[:index], move, situation.board)
        weights = policy.weights(situation)
        assert weights.tolist() == afresh.tolist()
        weights[:] = 0


def test_a_rare_mistake_hardly_changes_what_an_unusual_size_means():
    situation = play(f"{TO_THE_FLOP} x b234", board="Ks7h2d").situation()
    sound, erring = (replace(Character("loose-fish").style(), error_rate=rate) for rate in (0, 1e-4))
    assert Policy((erring,) * 6).weights(situation) == pytest.approx(Policy((sound,) * 6).weights(situation), abs=0.01)


def test_a_bot_samples_its_own_combos_row():
    spot, chance = play(f"{TO_THE_FLOP} x", cards={"BTN": "AsKd"}, board="Ks7h2d").spot(), random.Random(10)
    played = [BASELINE.choose(spot, chance) for _ in range(500)]
    for action, row in BASELINE.strategy(spot.situation).items():
        assert played.count(action) / 500 == pytest.approx(row[combo(spot.cards)], abs=0.07)


def test_later_seats_open_more_hands():
    opens = [1 - frequencies("f " * folds)[FOLD] for folds in range(4)]
    assert opens == sorted(opens)
    assert 0.13 < opens[0] < 0.2 and 0.38 < opens[3] < 0.5


def test_the_big_blind_defends_more_against_the_button_than_against_an_early_raise():
    assert frequencies("f f f r250 f")[FOLD] < frequencies("r250 f f f f")[FOLD] - 0.05


def test_folds_rise_with_the_size_and_never_by_a_jump():
    folds = [frequencies(f"{TO_THE_FLOP} x b{size}", "Ks7h2d")[FOLD] for size in range(150, 1_200, 25)]
    assert folds[0] < 0.35 and folds[-1] > 0.6
    assert all(-0.02 < later - earlier < 0.05 for earlier, later in pairwise(folds))


def test_a_larger_open_is_a_stronger_range():
    sizes = [button_range(f"f f f r{size}", "").combos for size in (250, 600, 2_000)]
    assert sizes[0] > 1.3 * sizes[1] > 2 * sizes[2]


def test_a_bets_range_depends_on_the_board():
    def weight(board):
        return button_range(f"{TO_THE_FLOP} x b410 c / x b1030", board).weights[combo(parse_cards("QcQd"))]

    assert weight("9s5h2d3c") > 4 * weight("AsKh7d3c")


def test_a_river_bet_holds_about_the_bluffs_that_make_a_bluff_catcher_break_even():
    board = "Ks9h4d2c7s"
    bets = button_range(f"{TO_THE_FLOP} x b410 c / x b1030 c / x b2570", board)
    assert equity([Range.parse("8d8c"), bets], parse_cards(board)).shares[0] == pytest.approx(0.3, abs=0.05)


def test_on_the_river_buckets_are_ordered_by_strength_all_the_way_down():
    made = [bucket for bucket in orders()[3, :100] if bucket % 4 == 0]
    assert made == sorted(made, reverse=True)


def test_a_rare_raise_still_has_its_bluffs():
    line = "f r250 r750 f f f r1880 c / b1300 c / x x / b2170 r6820"
    assert frequencies(line, "9c5h9d8d9s")[FOLD] < 0.8


def test_even_a_strong_range_shoves_with_bluffs_that_one_blocker_cannot_remove():
    hand = play("c f r600 c f f / x b900 c / x b2400 r8500", seats=5, board="Ad8dQhKc")
    shoves = Policy.baseline(5).ranges(hand.situation())[0]
    assert equity([Range.parse("AcQd"), shoves], hand.board).shares[0] > 0.2
