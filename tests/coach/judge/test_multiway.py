import random
from dataclasses import replace

import numpy as np
import pytest

from coach.judge.judge import judge
from coach.judge.ranges import ranges_now
from coach.judge.verdict import Grade, Method
from engine.rules.betting import CHECK, FOLD, Kind
from engine.rules.cards import shuffled
from engine.rules.hand import Hand
from engine.rules.setup import Limit, Rake
from tests.hands import play, random_action, random_setup
from tests.verdicts import BOARD, last_verdict

THREE_WAY = "r250 f c f f c /"


def test_top_set_bets_a_wet_flop_four_ways():
    spot = play("r250 f c c f c / x x x", cards={"BTN": "9d9c"}, board="9h8h6s").spot()
    checked, bet = judge(spot, CHECK), judge(spot, spot.betting.bet_or_raise(790))
    assert checked.marked and not bet.marked and bet.evaluation.method is Method.LEARNED


def king_high_beside_an_all_in():
    """The verdicts on a check and on three bets, on a river where the third player is all in for next to nothing."""
    hand = play("r250 c c f f f / x x / x b230 c", stacks={"CO": 5}, cards={"UTG": "KsJc"}, board="5s8hQsAd3c")
    return [judge(hand.spot(), action) for action in (CHECK, *map(hand.betting.bet_or_raise, (300, 700, 1_100)))]


def test_beside_a_player_who_is_all_in_the_advice_is_the_same_whichever_play_was_made():
    verdicts = king_high_beside_an_all_in()
    assert len({verdict.best.action.kind for verdict in verdicts}) == 1 and all(each.marked for each in verdicts[2:])


def test_beside_a_player_who_is_all_in_king_high_checks_as_it_does_in_a_full_heads_up_solve():
    for verdict in king_high_beside_an_all_in():
        top = max(verdict.evaluation.values, key=lambda value: value.ev_bb)
        assert top.action == verdict.best.action == CHECK and verdict.evaluation.is_standard(top)


def test_a_bluff_into_a_dry_side_pot_can_win_nothing():
    line = "r250 f f c f c / x x / x x / b600"
    verdict = last_verdict(play(line, stacks={"BTN": 250}, cards={"BB": "6s5s"}, board="Ks9s2dJhAc"))
    assert verdict.marked and verdict.best.action == CHECK and verdict.chosen.ev_bb < 0 and verdict.chosen.folds == 0


def test_a_bets_value_is_the_sum_of_its_folds_raises_and_calls():
    spot = play(f"{THREE_WAY} x x x / x x x / x x", cards={"CO": "7c6c"}, board=BOARD).spot()
    for bet in judge(spot, None).evaluation.values[1:]:
        # Seven-high loses its bet whenever it is called.
        called = -(1 - bet.folds - bet.raises) * bet.action.to / 100
        assert bet.ev_bb == pytest.approx(bet.folds * 8 + bet.raises * bet.raised_bb + called, abs=0.05)


def test_the_pot_is_solved_heads_up_from_the_moment_that_only_two_are_left():
    verdict = last_verdict(play(f"{THREE_WAY} x x x / x b400 f f", cards={"BB": "KhQh"}, board=BOARD))
    assert verdict.evaluation.method is Method.SOLVED and verdict.grade is Grade.BLUNDER


def test_an_opponents_fold_where_a_check_was_free_leaves_the_rest_to_play_on():
    verdict = last_verdict(play("r250 f c c f c / f x x b350", cards={"BTN": "9d9c"}, board=BOARD))
    assert not verdict.marked


def test_more_opponents_make_top_pair_worth_a_smaller_share_of_the_pot_even_where_some_are_merged():
    shares, errors = [], []
    for limpers in (2, 4, 7):
        line = "f " * (7 - limpers) + "c " * limpers + "c x /"
        spot = play(line, seats=9, cards={"SB": "Kc6d"}, board="KhTs9s").spot()
        verdict, pot = judge(spot, CHECK), spot.betting.pot / 100
        shares.append(verdict.chosen.ev_bb / pot)
        errors.append(verdict.evaluation.values[1].error_bb / pot)
        assert ranges_now(spot, CHECK, None)[list(spot.betting.live)].any(axis=1).all()
    assert shares == sorted(shares, reverse=True) and errors[1] > errors[0]


def test_prizes_make_a_call_dearer_for_a_player_who_could_go_out():
    stacks = {"SB": 2_000, "BB": 2_000, "UTG": 300, "BTN": 6_000}
    chips, prizes = (
        last_verdict(
            play("f r200 c c / x x b5800 c", seats=4, stacks=stacks, cards={"SB": "Kd8d"}, board=BOARD, terms=terms)
        )
        for terms in ({"payouts": ()}, {"payouts": (50, 30, 20)})
    )
    assert prizes.chosen.ev_bb < chips.chosen.ev_bb - 2


@pytest.mark.parametrize("seed", range(16))
def test_any_multiway_decision_gets_a_whole_verdict(seed):
    chance = random.Random(seed)
    terms = ({}, {"rake": Rake(500, 300)}, {"payouts": (50, 30, 20)}, {"limit": Limit.FIXED_LIMIT})[seed % 4]
    decisions = []
    while not decisions:
        setup = replace(random_setup(chance), **terms)
        hand = Hand.deal(setup, shuffled(chance.random()))
        while not hand.over and setup.seats <= 6:
            betting = hand.betting
            hand = hand.act(random_action(betting, chance) if betting.street else betting.check_or_call())
        decisions = [at for at, move in enumerate(hand.moves) if move.before.street and len(move.before.live) > 2]
    at = chance.choice(decisions)
    verdict = judge(hand.before(at).spot(), hand.moves[at].action)
    values, most = verdict.evaluation.values, sum(setup.stacks) / 100
    assert verdict.grade and sum(value.frequency for value in values) == pytest.approx(1, abs=1e-3)
    assert all(abs(value.ev_bb) <= most and 0 <= (value.folds or 0) + (value.raises or 0) <= 1.001 for value in values)
    assert np.isfinite([value.error_bb for value in values]).all()
    assert all(value.ev_bb == 0 for value in values if value.action == FOLD)
    assert verdict.best.action.kind is not Kind.FOLD or hand.moves[at].before.to_call
