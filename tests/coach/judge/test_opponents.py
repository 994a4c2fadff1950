import random

import numpy as np
import pytest

from coach.judge.case import Bots, read_case, write_case
from coach.judge.evaluators.rollout import RolloutEvaluator
from coach.judge.verdict import Exploit, Grade, OffBook, Tendency
from engine.bots.character import Character, Skill
from engine.errors import PokerError
from engine.rules.betting import CHECK, FOLD
from engine.rules.cards import parse_cards
from engine.rules.ranges import COMBO_TO_CLASS, combo
from engine.solver.preflop.advice import advise
from tests.hands import play
from tests.verdicts import BOARD, TO_THE_RIVER, button, last_verdict


@pytest.mark.parametrize("line", [f"{TO_THE_RIVER} x b680", "f f f r250 f c / x b400 c / x b1000 c / x b2500"])
def test_the_same_bluff_catcher_folds_to_the_old_man_and_calls_the_maniac(line):
    spot = play(line, cards={"BB": "9c8c"}, board=BOARD).spot()
    old_man, maniac = (RolloutEvaluator(button(key).policy).evaluate(spot, None) for key in ("old-man", "maniac"))
    call = spot.betting.check_or_call()
    assert old_man.advice == FOLD and old_man.value(call).ev_bb < -3
    assert maniac.value(call).ev_bb > 1


@pytest.mark.parametrize(("line", "size"), [(TO_THE_RIVER, 680), ("f f f r250 f c / x x / x x", 400)])
def test_a_pure_bluff_is_wrong_against_the_station_and_right_against_the_nit(line, size):
    spot = play(line, cards={"BB": "6h5h"}, board=BOARD).spot()
    bet = spot.betting.bet_or_raise(size)
    station, nit = (RolloutEvaluator(button(key).policy).evaluate(spot, bet) for key in ("calling-station", "nit"))
    assert station.advice == CHECK and station.value(bet).ev_bb < -1
    assert nit.value(bet).ev_bb > nit.value(CHECK).ev_bb + 0.5


def test_a_chance_to_exploit_is_noted_whether_or_not_it_is_taken():
    for action, taken in (("f", True), ("c", False)):
        verdict = last_verdict(
            play(f"{TO_THE_RIVER} x b680 {action}", cards={"BB": "Qd8d"}, board=BOARD), button("old-man")
        )
        assert verdict.exploit == Exploit(seat=5, tendency=Tendency.RARELY_BLUFFS, taken=taken)


@pytest.mark.parametrize("key", ["old-man", "maniac", "gto-reg"])
@pytest.mark.parametrize("action", ["f", "c"])
def test_a_hidden_type_changes_nothing_in_a_verdict(key, action):
    hand = play(f"{TO_THE_RIVER} x b680 {action}", cards={"BB": "Qd8d"}, board=BOARD)
    assert last_verdict(hand, button(key, known=False)) == last_verdict(hand)


def test_against_a_known_type_its_costs_grade_and_the_frequencies_stay_the_solvers():
    folded, called = (play(f"{TO_THE_RIVER} x b680 {each}", cards={"BB": "Qd8d"}, board=BOARD) for each in "fc")
    assert last_verdict(folded).marked and last_verdict(called).grade is Grade.BEST
    exploit, missed = (last_verdict(hand, button("old-man")) for hand in (folded, called))
    assert (exploit.grade, exploit.against, exploit.evaluation) == (Grade.BEST, "old-man", exploit.exploitative)
    assert missed.marked and missed.cost_bb == -missed.exploitative.value(missed.taken).ev_bb > 1
    solver = last_verdict(called).evaluation
    assert [(v.action, v.frequency) for v in missed.evaluation.values] == [
        (v.action, v.frequency) for v in solver.values
    ]


def test_of_several_opponents_only_the_known_types_reach_a_verdict():
    hand = play("r250 f f c f c / x b400 c c", cards={"BB": "9s8s"}, board=BOARD)

    def verdict(utg, button, known, node_lock=None):
        return last_verdict(hand, Bots((Character("lag"), None, utg, None, None, button), None, known, node_lock))

    nit, maniac, whale = map(Character, ("nit", "maniac", "whale"))
    one_known = verdict(nit, maniac, (2,))
    assert one_known.against == "nit" and one_known == verdict(Character("nit", Skill.NOVICE), whale, (2,), "chasing")
    both = verdict(nit, maniac, (2, 5))
    assert both.against == "nit,maniac" and both.evaluation.equity != one_known.evaluation.equity
    assert verdict(nit, maniac, (0,)) == last_verdict(hand)  # The one known opponent has folded.


def test_a_play_off_the_book_is_marked_against_a_type_unless_it_clearly_gains():
    def shove(cards, key):
        bots = Bots((None, Character(key), None, None, None, None), known=(1,))
        return last_verdict(play(f"{TO_THE_RIVER} x b9570", cards={"BTN": cards}, board=BOARD), bots)

    nit, whale = shove("AhKd", "nit"), shove("JdTd", "whale")
    assert nit.marked and nit.chosen.off_book is OffBook.DEEP_SHOVE
    assert whale.grade is Grade.BEST and whale.gto.value(whale.taken).off_book is OffBook.DEEP_SHOVE


def test_before_the_flop_a_type_counts_once_it_is_in_the_pot_and_never_makes_a_limp_the_advice():
    opened = play("f r250", cards={"HJ": "AdKh"})
    assert last_verdict(opened, button("nit")).against_solver
    characters = tuple(None if seat == 3 else Character("nit" if seat < 2 else "loose-fish") for seat in range(6))
    verdict = last_verdict(opened, Bots(characters, known=(0, 1, 2, 4, 5)))
    assert (verdict.against, verdict.grade, verdict.best) == ("nit,loose-fish", Grade.BEST, verdict.chosen)
    shoved_on = play("f r250 f r10000 f f c", cards={"HJ": "9d9h"})
    assert last_verdict(shoved_on, button("nit")).marked and not last_verdict(shoved_on, button("maniac")).marked


def test_a_solver_seat_plays_the_solve_and_its_range_is_the_posterior_of_that():
    policy, hand = button("gto-reg").policy, play(f"{TO_THE_RIVER} x", cards={"BTN": "KdQd"}, board=BOARD)
    opening = hand.before(3).situation()
    assert np.array(list(policy.strategy(opening).values())) == pytest.approx(
        advise(opening).strategy[:, COMBO_TO_CLASS]
    )
    posterior = np.prod(
        [policy.strategy(hand.before(i).situation())[m.action] for i, m in enumerate(hand.moves) if m.seat == 5], 0
    )
    assert policy.weights(hand.situation())[5] == pytest.approx(posterior / posterior.max(), abs=1e-4)
    rows = np.array(list(policy.strategy(hand.situation()).values()))
    assert rows.sum(axis=0)[[combo(parse_cards(each)) for each in ("KdQd", "7c3d")]] == pytest.approx(1, abs=1e-4)
    assert policy.choose(hand.spot(), random.Random(1)).aggressive


@pytest.mark.parametrize(
    ("lean", "line", "more"),
    [
        ("surrendered_big_blind", "f f f", True),
        ("too_tight", "f f f", True),
        ("open_limping", "f f f", None),
        ("flop_folds", "f f f r250 f c / x", True),
        ("flop_folds", f"{TO_THE_RIVER} x", None),
        ("late_folds", f"{TO_THE_RIVER} x", True),
        ("chasing", "f f f r250 f c / x", False),
        ("paying_off", f"{TO_THE_RIVER} x", False),
    ],
)
def test_a_gto_bot_exploits_a_leak_only_where_it_shows_and_its_range_follows(lean, line, more):
    seated = tuple(None if seat == 1 else Character("gto-reg" if seat == 5 else "tag") for seat in range(6))
    hand, leaning = play(line, board=BOARD), Bots(seated, node_lock=lean).policy
    before = leaning.weights(hand.situation())[5]
    plain, leaned = (policy.strategy(hand.situation()) for policy in (Bots(seated).policy, leaning))
    bets = [sum(row @ before for action, row in each.items() if action.aggressive) for each in (plain, leaned)]
    clearly_more = min(1.1 * bets[0], (bets[0] + sum(plain.values()) @ before) / 2)  # It may bet most hands already.
    assert bets[1] == bets[0] if more is None else bets[1] > clearly_more if more else bets[1] < 0.95 * bets[0]
    assert sum(leaned.values()) == pytest.approx(sum(plain.values()), abs=1e-5)
    bet = max((action for action in leaned if action.aggressive), key=lambda action: leaned[action].sum())
    posterior = before * leaned[bet]
    assert leaning.weights(hand.act(bet).situation())[5] == pytest.approx(posterior / posterior.max(), abs=1e-4)


def test_a_case_carries_its_opponents():
    bots = Bots((Character("whale", Skill.NOVICE, 0.85), None), clock=15, known=(0,), node_lock="chasing")
    case = play(seats=2, cards={"SB": "AsKd"}).spot(), FOLD, bots
    line = write_case(*case)
    assert read_case(line) == case
    for old, new in (("whale", "shark"), ("0.85", "nan"), (",sound", ""), ("clock=15", "clock=0"), ("chasing", "x")):
        with pytest.raises(PokerError):
            read_case(line.replace(old, new))
