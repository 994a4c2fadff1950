import random

import numpy as np
import pytest

from engine.bots.betting_state import betting_state_of
from engine.bots.buckets import POSTFLOP
from engine.bots.character import Character
from engine.bots.matchups import matchups
from engine.bots.policy import Policy
from engine.bots.realised_equity import EQUITY, WORK_ROWS, fill_realised_equity
from engine.bots.side_pots import bluffable_share, matched_share, pressure_on
from engine.equity.hand_strength import percentiles
from engine.rollout.rollout import roll_out
from engine.rules.betting import CHECK, FOLD, Street
from engine.rules.pots import pots
from engine.rules.ranges import N_HAND_CLASSES
from tests.hands import play, random_hand

BASELINE = Policy.baseline(6)
BB, UTG, BTN = 1, 2, 5


def river(button, actions=""):
    """UTG opens to 250, the button calls for as much as it has, and the big blind calls. All check to the river."""
    checks = "x x / x x" if button <= 250 else "x x x / x x x"
    line = f"r250 f f {'c' if button else 'f'} f c / {checks} / {actions}"
    return play(line, stacks={"BTN": button or 10_000}, cards={"BB": "6s5s"}, board="Ks9s2dJhAc")


def state_of(hand):
    return betting_state_of(hand.betting, hand.moves)[0]


def folds(hand):
    weights = BASELINE.ranges(hand.situation())[hand.betting.seat].weights
    return BASELINE.strategy(hand.situation())[FOLD] @ weights / weights.sum()


def test_a_river_calls_equity_is_its_share_of_each_pot_against_those_who_are_in_that_pot():
    chance, numbers, layered = random.Random(3), np.random.default_rng(3), 0
    for _ in range(400):
        hand = random_hand(chance)
        if not hand.moves or hand.moves[-1].before.street is not Street.RIVER or not hand.moves[-1].before.to_call:
            continue
        last = hand.before(len(hand.moves) - 1)
        betting, ranges = last.betting, np.zeros((hand.setup.seats, N_HAND_CLASSES), np.float32)
        ranges[:, :POSTFLOP] = numbers.dirichlet(np.ones(POSTFLOP), hand.setup.seats)
        work, style = np.empty((WORK_ROWS, N_HAND_CLASSES), np.float32), BASELINE.style_records(hand.setup)[0]
        fill_realised_equity(state_of(last), style, ranges, matchups()[3], work)
        beats = ranges[:, :POSTFLOP] @ matchups()[3, :POSTFLOP, :POSTFLOP]
        own = [pot for pot in pots(betting.after(betting.check_or_call())) if betting.seat in pot.contenders]
        shares = [beats[[seat for seat in pot.contenders if seat != betting.seat]].prod(axis=0) for pot in own]
        expected = np.average(shares, axis=0, weights=[pot.chips for pot in own])
        assert work[EQUITY, :POSTFLOP] == pytest.approx(expected, abs=5e-3)
        layered += len(own) > 1
    assert layered >= 10


@pytest.mark.parametrize(
    ("button", "side_pot", "pot"),
    [(0, 550, 550), (10_000, 800, 800), (100, 300, 650), (200, 100, 750), (250, 0, 800)],
)
def test_a_river_bluff_can_win_only_the_side_pot_as_both_players_know(button, side_pot, pot):
    assert bluffable_share(state_of(river(button)), BB, 600.0, 0.0) == pytest.approx(side_pot / pot)
    assert bluffable_share(state_of(river(button, "b600")), BB, 600.0, 600.0) == pytest.approx(side_pot / pot)


def test_a_short_caller_can_win_only_a_part_of_a_bet_and_is_asked_a_better_price():
    state = state_of(river(450))  # The button has 200 left, and the pot is 800.
    assert [matched_share(state, seat, 800.0) for seat in (UTG, BTN)] == [1, 0.25]
    assert [pressure_on(state, seat, 800.0) for seat in (UTG, BTN)] == pytest.approx([1, (200 / 1000) / (800 / 1600)])
    assert bluffable_share(state, BB, 800.0, 0.0) == pytest.approx(0.4)


def test_a_short_caller_meets_any_bet_that_covers_it_alike():
    weights = BASELINE.weights(river(450).situation())
    small, large = (BASELINE.strategy(river(450, f"b{size} f").situation(), weights)[FOLD] for size in (200, 2_000))
    assert 0.02 < small.mean() < 0.98
    assert large == pytest.approx(small, abs=1e-3)


@pytest.mark.parametrize("size", [200, 450])
def test_a_player_who_is_all_in_for_next_to_nothing_changes_next_to_nothing(size):
    assert folds(river(5, f"b{size}")) == pytest.approx(folds(river(0, f"b{size}")), abs=0.025)


@pytest.mark.parametrize("size", [200, 500])
def test_a_side_pot_is_defended_so_that_a_bluff_at_it_breaks_even(size):
    assert folds(river(100, f"b{size}")) == pytest.approx(size / (size + 300), abs=0.03)


def test_nobody_bluffs_at_a_dry_side_pot_on_the_river():
    def weak_bets(hand):
        weak = BASELINE.ranges(hand.situation())[BB].weights * (percentiles(hand.board) < 0.4)
        return 1 - BASELINE.strategy(hand.situation())[CHECK] @ weak / weak.sum()

    assert weak_bets(river(250)) < 1e-4 < 0.1 < weak_bets(river(0))


@pytest.mark.parametrize("policy", [BASELINE, Policy((Character("tag").style(),) * 6)], ids=["baseline", "tag"])
def test_a_bluff_at_a_dry_side_pot_loses_to_the_check(policy):
    spot = river(250).spot()
    actions = [CHECK, *map(spot.betting.bet_or_raise, (250, 600))]
    check, *bluffs = roll_out(spot, actions, policy, seed=0).values.mean(axis=0)
    assert max(bluffs) < check - 10
