import random
from dataclasses import replace

import numpy as np
import pytest

from engine.bots.betting_state import betting_state_of
from engine.bots.buckets import N_DRAW_KINDS, POSTFLOP
from engine.bots.character import Character
from engine.bots.policy import Policy, buckets_on
from engine.bots.pool_features import describe
from engine.bots.pool_likelihood import conduct_of, slope_in_deviation
from engine.bots.pool_model import FEATURES, SHAPES, STEPS, TYPICAL, Deviation, pool_record
from engine.bots.pool_strategy import SCRATCH, find_coefficients
from engine.bots.pools import POOLS
from engine.equity.hand_strength import possible, strengths
from engine.errors import Unreadable
from engine.rules.betting import FOLD
from engine.rules.cards import parse_cards
from engine.rules.ranges import combo
from tests.hands import play, random_hand

RIVER = "Kh8c4d2s9c"
TO_THE_RIVER = "f f f r250 f c / x b180 c / x x /"


def table(key, seats=6, deviation=TYPICAL):
    return Policy((Character(key, deviation=deviation).style(),) * seats)


def situations(count):
    chance = random.Random(1)
    hands = [random_hand(chance) for _ in range(count)]
    return [hand.before(index).situation() for hand in hands for index in range(len(hand.moves))]


@pytest.mark.parametrize("key", POOLS)
def test_a_pool_takes_only_legal_actions_and_their_chances_add_up_to_one(key):
    for situation in situations(25):
        strategy, live = table(key, situation.setup.seats).strategy(situation), possible(situation.board)
        assert not any(map(situation.betting.fault, strategy))
        assert situation.betting.to_call or FOLD not in strategy
        assert sum(strategy.values())[live] == pytest.approx(1, abs=1e-4)


def test_the_kernel_agrees_with_the_model_written_out():
    record = pool_record("home", Deviation(0.5, -1, 0.3, 0.2, -2))[0]
    for situation in situations(10):
        state, after = (
            betting_state_of(situation.betting, situation.moves, situation.board)[0],
            min(situation.betting.street, 1),
        )
        describe(state, features := np.zeros(FEATURES, np.float32))
        sums = features @ record["first"][after]
        out = (features @ record["direct"][after] + sums / np.hypot(1, sums) @ record["second"][after]).reshape(4, -1)
        out[0, 1 : 1 + STEPS] = -(out[0, 1 : 1 + STEPS] + np.hypot(1, out[0, 1 : 1 + STEPS]))
        out += record["shift"][after]
        assert find_coefficients(state, record, np.empty(SCRATCH, np.float32)) == pytest.approx(out.ravel(), abs=1e-3)
        policy = table("home", situation.setup.seats, Deviation(0.5, -1, 0.3, 0.2, -2))
        if situation.betting.to_call:
            folds = 1 / (1 + np.exp(-out[0] @ SHAPES[after]))
            live, found = possible(situation.board), policy.strategy(situation)[FOLD]
            assert found[live] == pytest.approx(folds[buckets_on(situation.board)][live], abs=1e-3)


@pytest.mark.parametrize("key", POOLS)
def test_on_the_river_a_stronger_hand_never_folds_more_and_the_nuts_hardly_fold_to_any_size(key):
    buckets, shares = buckets_on(parse_cards(RIVER)), []
    plain = np.flatnonzero((buckets % N_DRAW_KINDS == 0) & (buckets < POSTFLOP))
    for size in (200, 650, 1_400, 9_570):
        situation = play(f"{TO_THE_RIVER} x b{size}", board=RIVER).situation()
        folds = table(key).strategy(situation)[FOLD]
        assert (np.diff(folds[plain[np.argsort(buckets[plain])]]) <= 1e-6).all()
        assert folds[combo(parse_cards("KdKs"))] < 0.03
        shares.append(np.average(folds, weights=table(key).weights(situation)[1] * possible(situation.board)))
    assert shares == sorted(shares)


def test_a_hidden_hands_likelihood_is_the_mean_of_those_of_the_hands_that_it_could_be():
    hand, record = play("f f f r250 f c / x b180 c / x x / b400 f", board=RIVER), pool_record("online")
    hidden = conduct_of(hand, 1)
    each = [hidden._replace(possible=np.arange(1326) == held) for held in np.flatnonzero(hidden.possible)]
    chances = np.exp([slope_in_deviation(conduct, record, np.zeros(5))[0] for conduct in each])
    assert slope_in_deviation(hidden, record, np.zeros(5))[0] == pytest.approx(np.log(chances.mean()), abs=1e-4)
    # Those chances are the range that the policy gives the player.
    weights = table("online").weights(hand.before(len(hand.moves) - 1).situation())[1][hidden.possible]
    assert weights / weights.sum() == pytest.approx(chances / chances.sum(), abs=1e-5)


def test_the_slope_is_that_of_the_likelihood():
    chance, record, at = random.Random(2), pool_record("home"), np.array([0.3, -0.2, 0.1, 0.4, -0.5])
    for hand in (random_hand(chance) for _ in range(10)):
        for conduct in filter(None, (conduct_of(hand, seat) for seat in range(hand.setup.seats))):
            ups, downs = (
                [slope_in_deviation(conduct, record, at + s)[0] for s in np.eye(5) * d] for d in (0.02, -0.02)
            )
            if min(ups) > -12:  # Below that, the log-odds may be at their bound.
                assert slope_in_deviation(conduct, record, at)[1] == pytest.approx(
                    np.subtract(ups, downs) / 0.04, abs=0.02
                )


def test_shown_cards_count_only_at_a_showdown_and_a_muck_there_is_a_hand_that_lost():
    called = play(f"{TO_THE_RIVER} b400 c", cards={"BB": "8d7d"}, board=RIVER)
    held, values = combo(parse_cards("8d7d")), strengths(parse_cards(RIVER))
    assert np.flatnonzero(conduct_of(called, 1).possible).tolist() == [held]
    mucked = conduct_of(called, 5).possible
    assert mucked.sum() > 300 and values[mucked].max() < values[held]
    shown_off = play(f"{TO_THE_RIVER} b400 f", cards={"BB": "8d7d"}, board=RIVER)
    assert conduct_of(shown_off, 1).possible.sum() == 1_081
    assert conduct_of(shown_off, 1, cards_known=True).possible.sum() == 1


def test_a_pools_player_is_written_with_their_deviation():
    player = Character("home", deviation=Deviation(-1.5, 0, 0.4, 0, -8))
    assert str(player) == "home/medium/0.5/-1.5_0_0.4_0_-8" and Character.read(str(player)) == player
    assert str(replace(player, deviation=TYPICAL)) == "home/medium/0.5"
    for text in ("nit/medium/0.5/1_0_0_0_0", "home/medium/0.5/nan", "home/medium/0.5/1_2_3_4_5_6"):
        with pytest.raises(Unreadable):
            Character.read(text)
