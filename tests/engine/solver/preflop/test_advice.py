import random

import numpy as np
import pytest

from engine.rules.betting import Kind
from engine.rules.ranges import N_HAND_CLASSES, class_name
from engine.rules.setup import Setup
from engine.solver.preflop.advice import advise, class_ranges
from engine.solver.preflop.equities import COMBOS_PER_CLASS
from tests.hands import play, random_hand

PLACE = {class_name(place): place for place in range(N_HAND_CLASSES)}
SEATS = ("SB", "BB", "UTG", "HJ", "CO", "BTN")


def played(actions="", **table):
    """The share of all hands that don't fold."""
    return 1 - advise(play(actions, **table).situation()).strategy[0] @ COMBOS_PER_CLASS / COMBOS_PER_CLASS.sum()


def test_a_later_seat_plays_more_hands():
    shares = [played("f " * folds, seats=9) for folds in range(8)]
    assert shares == sorted(shares) and 0.08 < shares[0] < 0.16


@pytest.mark.parametrize("folds", range(7))
def test_no_hand_that_is_folded_gains_by_opening_and_no_hand_that_is_opened_loses(folds):
    advice = advise(play("f " * folds, seats=9).situation())
    gains, folded = advice.values[1:].max(axis=0) - advice.values[0], advice.strategy[0]
    assert gains[folded > 0.9].max() < 0 < gains[folded < 0.1].min()


def test_a_larger_open_is_defended_less_on_the_grid_and_off_it():
    shares = [played(f"f f f r{size} f") for size in (200, 225, 250, 300, 450, 600, 900)]
    assert shares == sorted(shares, reverse=True) and shares[2] > 2 * shares[5]


def test_antes_widen_a_range():
    assert played(ante=12) > played() + 0.02


@pytest.mark.parametrize("folds", range(7))
@pytest.mark.parametrize(("stack", "ante"), [(2_600, 12), (4_000, 12), (10_000, 0), (25_000, 0)])
def test_unless_stacks_are_short_the_strategy_never_open_limps_or_open_shoves(folds, stack, ante):
    stacks = dict.fromkeys(Setup.standard([1] * 9).positions, stack)
    advice = advise(play("f " * folds, seats=9, stacks=stacks, ante=ante).situation())
    assert [action.kind for action in advice.actions] == [Kind.FOLD, Kind.CALL, Kind.RAISE]
    assert not advice.strategy[1].any() and advice.actions[2].to <= 250


def test_a_short_stack_opens_to_two_blinds_or_goes_all_in():
    advice = advise(play("f f f", stacks=dict.fromkeys(SEATS, 1_500)).situation())
    assert [action.to for action in advice.actions[2:]] == [200, 1_500]
    assert (advice.strategy[2:] @ COMBOS_PER_CLASS > 30).all()


@pytest.mark.parametrize("actions", ["r250 f f r800 f f", "f f r250 r800 f f", "f f f r250 r1100 f"])
def test_an_opener_folds_a_third_to_three_fifths_of_their_hands_to_a_three_bet(actions):
    situation = play(actions).situation()
    own = class_ranges(situation)[situation.betting.seat] * COMBOS_PER_CLASS
    assert 0.35 < np.average(advise(situation).strategy[0], weights=own) < 0.6


@pytest.mark.parametrize(("actions", "to"), [("", 100), ("f f f", 100), ("f f", 10000), ("f f f", 900), ("c c", 10000)])
def test_a_play_that_the_strategy_leaves_out_is_priced_and_hardly_gains_with_any_hand(actions, to):
    hand = play(actions)
    action = hand.betting.bet_or_raise(to) if to > 100 else hand.betting.check_or_call()
    usual, advice = advise(hand.situation()), advise(hand.situation(), action)
    row = advice.actions.index(action)
    gain = advice.values[row] - np.delete(advice.values, row, axis=0).max(axis=0)
    assert not advice.strategy[row].any() and np.array_equal(advice.strategy[0], usual.strategy[0])
    assert gain[PLACE["72o"]] < -20 and (gain < 15 + 0.02 * advice.values[row].clip(0)).all()  # Chips.


@pytest.mark.parametrize("actions", ["c", "f f c", "f f r250 r800 c"])
def test_people_limp_and_cold_call_with_middling_hands_and_seldom_with_aces(actions):
    hand = play(actions)
    held = class_ranges(hand.situation())[hand.moves[-1].seat]
    combos = held * COMBOS_PER_CLASS / (held @ COMBOS_PER_CLASS)
    assert combos[PLACE["AA"]] < 0.03 and held[PLACE["72o"]] < 0.2 and 1 / (combos**2).sum() > 12


def test_small_pairs_and_suited_hands_gain_on_offsuit_hands_when_deep_and_when_multiway():
    def edge(actions, stack):
        calls = advise(play(actions, stacks=dict.fromkeys(SEATS, stack)).situation()).values[1]
        return calls[[PLACE["33"], PLACE["76s"]]] - calls[PLACE["K9o"]]

    assert (edge("r250 f f f f", 20_000) > edge("r250 f f f f", 3_000)).all()
    assert (edge("r250 c f c f", 10_000) > edge("r250 f f f f", 10_000)).all()


@pytest.mark.parametrize(
    "actions",
    ["c c", "r250 c c", "r250 r750 f f f f", "f f r250 r750 f f r1700", "f r10000", "c c c c c", "c r450 f f f f"],
)
def test_aces_never_fold_and_rags_do_not_go_all_in(actions):
    advice = advise(play(actions).situation())
    assert advice.values[:, PLACE["AA"]].max() > 200 and advice.strategy[-1, PLACE["72o"]] < 0.05
    assert advice.actions[0].to or advice.strategy[0, PLACE["AA"]] < 0.5


def test_any_decision_is_priced_at_the_size_taken_and_no_range_goes_empty():
    chance, count = random.Random(3), 0
    for _ in range(12):
        hand = random_hand(chance)
        for index, move in enumerate(hand.moves[:5]):
            if not move.before.street:
                advice, count = advise(hand.before(index).situation(), move.action), count + 1
                assert move.action in advice.actions and np.isfinite(advice.values).all()
                assert np.allclose(advice.strategy.sum(axis=0), 1)
                assert class_ranges(hand.before(index + 1).situation()).min() > 0
    assert count > 30
