import json
import os
import random
import subprocess
import sys
from dataclasses import replace

import pytest

from coach.histories import read_histories
from coach.judge.cache import IN_MEMORY
from coach.judge.case import read_case, write_case
from coach.judge.judge import judge
from coach.judge.verdict import Grade, Method, Verdict
from engine.errors import PokerError
from engine.rules.betting import CHECK, FOLD, Kind, Street
from engine.rules.hand import Hand
from engine.rules.setup import Limit, Rake
from tests.hands import play, random_hand
from tests.verdicts import BOARD, TO_THE_RIVER, button, last_verdict

BAD = (Grade.MISTAKE, Grade.BLUNDER)


def test_a_call_that_ends_the_hand_is_worth_its_equity_less_its_price():
    verdict = last_verdict(play(f"{TO_THE_RIVER} x b680 c", cards={"BB": "6h5h"}, board=BOARD))
    assert verdict.pot_odds == pytest.approx(680 / 2_270)
    assert verdict.chosen.ev_bb == pytest.approx(verdict.evaluation.equity * 22.7 - 6.8)
    assert (verdict.evaluation.method, verdict.best.action, verdict.grade) == (Method.SOLVED, FOLD, Grade.BLUNDER)
    assert verdict.cost_bb == -verdict.chosen.ev_bb


def test_a_check_is_played_on_and_not_valued_at_nothing():
    verdict = last_verdict(play("f f f r250 f c / x", cards={"BB": "9c9d"}, board=BOARD))
    assert verdict.chosen.ev_bb > 5.5 and verdict.grade not in BAD and verdict.evaluation.method.equilibrium


def test_checking_back_the_nuts_is_a_loss():
    verdict = last_verdict(play(f"{TO_THE_RIVER} x x", cards={"BTN": "JdTd"}, board=BOARD))
    assert verdict.grade in BAD and verdict.best.action.kind is Kind.BET


def test_several_sizes_are_priced_and_one_is_the_very_size_taken():
    verdict = last_verdict(play(f"{TO_THE_RIVER} x b666", cards={"BTN": "JdTd"}, board=BOARD))
    assert [value.action.to for value in verdict.evaluation.values] == [0, 300, 666, 1_140]


def test_a_huge_open_is_not_excused_by_a_sound_players_small_one():
    verdict = last_verdict(play("r10000", cards={"UTG": "KsJs"}))
    assert verdict.grade in BAD and verdict.error_bb < verdict.cost_bb


def test_folding_aces_is_a_blunder_and_opening_rags_is_a_loss():
    assert last_verdict(play("r250", cards={"UTG": "AsAh"})).grade is Grade.BEST
    folded = last_verdict(play("f", cards={"UTG": "AsAh"}))
    assert (folded.grade, folded.best.action.kind, folded.evaluation.method) == (
        Grade.BLUNDER,
        Kind.RAISE,
        Method.CHARTED,
    )
    assert last_verdict(play("r250", cards={"UTG": "7s2h"})).cost_bb > 0.2


@pytest.mark.parametrize("cards", ["AsKs", "AsKh", "QsQh", "KsKh"])
@pytest.mark.parametrize(
    ("actions", "seat"),
    [
        ("r250 f f f f r1100", "BB"),
        ("r200 f f f f r900", "BB"),
        ("f r200 f f f r900", "BB"),
        ("r250 r800 r1900", "CO"),
        ("r250 f r800 f r2100", "SB"),
        ("f r250 f r800 f r2100", "BB"),
    ],
)
def test_a_premium_hand_is_not_marked_for_re_raising_a_narrow_range(actions, seat, cards):
    assert last_verdict(play(actions, cards={seat: cards})).grade in (Grade.BEST, Grade.GOOD)


@pytest.mark.parametrize("cards", ["JsJh", "AsKh"])
def test_nor_is_one_in_fixed_limit(cards):
    hand = play("r200 f f f f r300", cards={"BB": cards}, terms={"limit": Limit.FIXED_LIMIT})
    assert last_verdict(hand).grade in (Grade.BEST, Grade.GOOD)


def test_the_cost_is_the_gap_however_wide_the_error_and_no_action_of_a_mix_is_marked():
    mixes = within_error = 0
    for cards in ("Ah3h", "9c8c", "4c3c", "Kd5d", "Jd9d", "9d7d", "Ac4c", "5c5d", "Tc9c", "Qd9d"):
        for action in ("f", "c"):
            verdict = last_verdict(play(f"{TO_THE_RIVER} x b680 {action}", cards={"BB": cards}, board=BOARD))
            assert verdict.cost_bb == max(0, verdict.best.ev_bb - verdict.chosen.ev_bb)
            within_error += 0 < verdict.cost_bb < verdict.error_bb
            if verdict.chosen in verdict.evaluation.mix:
                assert (verdict.grade, verdict.loss_bb) == (Grade.BEST, 0)
                mixes += 1
    assert mixes and within_error


def test_the_opponents_policy_decides_a_bluff_catch_in_the_rollout():
    hand = play(f"{TO_THE_RIVER} x b680", cards={"BB": "4c3c"}, board=BOARD)
    spot, call = hand.spot(), hand.betting.check_or_call()
    honest, wild = (judge(spot, call, button(key)) for key in ("old-man", "maniac"))
    assert honest.exploitative.value(call).ev_bb < -3 and wild.exploitative.value(call).ev_bb > 1
    assert honest.gto == wild.gto == judge(spot, call).gto


@pytest.mark.parametrize(
    ("actions", "cards"),
    [("f f f r250 f c", "9c8c"), (f"{TO_THE_RIVER} x b680 c", "JdTh"), ("r250 c f f f c / x", "9c9d")],
)
def test_rake_comes_off_the_values(actions, cards):
    free = play(actions, cards={"BB": cards}, board=BOARD)
    raked = Hand.start(replace(free.setup, rake=Rake(500, 300)), free.holes, free.runout)
    for move in free.moves:
        raked = raked.act(move.action)
    assert 0.03 < last_verdict(free).chosen.ev_bb - last_verdict(raked).chosen.ev_bb < 5


def test_a_call_for_a_side_pot_counts_each_pot_against_its_own_players():
    table = {"stacks": {"SB": 1_000}, "cards": {"BB": "AsAh"}, "board": "AdAc7h2s9d", "seats": 3}
    verdict = last_verdict(play("r300 c c / b700 c c / x x / x b2000 c", **table))
    assert verdict.chosen.ev_bb == pytest.approx(50)


@pytest.mark.parametrize("decision", range(4))
def test_a_verdict_ignores_the_opponents_cards_the_later_board_and_later_sizes(decision):
    streets = ["f f f r250 f c /", "x b180 c /", "x x /", "x x"]
    later = ("JcJd3h5h6h", "Ks9h4dAsQd", "Ks9h4dAsQd", "Ks9h4d2c7d")[decision]
    first = play(" ".join(streets), cards={"BB": "9s8s", "BTN": "AhAd"}, board=BOARD)
    streets[(1, 1, 2, 2)[decision]] = ("b100 c /", "x b550 c /", "b900 c /", "x b123 c /")[decision]
    second = play(" ".join(streets), cards={"BB": "9s8s", "BTN": "3c2h", "CO": "KhKd"}, board=later)
    assert judge(*list(first.decisions(1))[decision]) == judge(*list(second.decisions(1))[decision])


def test_a_verdict_is_the_same_whatever_the_suits_are_called():
    first, second = (
        last_verdict(play("r250 c f f f c / x b400 c c", cards={"BB": cards}, board=board))
        for cards, board in (("9s8s", "Ks7h4s"), ("8d9d", "7c4dKd"))
    )
    assert first == second


@pytest.mark.parametrize(
    "actions",
    ["r250 c f f f c / x b400 c f", pytest.param("r250 f f r750 f f c / x x / b500 c", marks=pytest.mark.slow)],
)
def test_a_verdicts_line_gives_the_same_verdict_in_a_second_process(actions):
    hand = play(actions, cards={"BB": "9s8s", "BTN": "AsQh"}, board="Ks7h4s2d")
    case = (hand.before(len(hand.moves) - 1).spot(), hand.moves[-1].action, button("nit"))
    script = (
        "import sys; from coach.judge.judge import *; from coach.judge.case import read_case;"
        "spot, taken, bots = read_case(sys.argv[1]);"
        "print(judge(spot, taken, bots).model_dump_json())"
    )
    printed = subprocess.check_output(
        [sys.executable, "-c", script, write_case(*case)], env={**os.environ, "PYTHONHASHSEED": "123"}
    )
    assert Verdict.model_validate_json(printed) == judge(*case)


@pytest.mark.slow
def test_a_verdict_does_not_depend_on_what_was_solved_before():
    hand = play("r250 f f r750 f f c / x b500 c / x b1111 r4000", cards={"UTG": "JsJh"}, board=BOARD)
    in_order = [judge(*decision) for decision in hand.decisions(2)]
    IN_MEMORY.clear()
    assert last_verdict(hand) == in_order[-1]


@pytest.mark.parametrize(
    "line", ["", "nonsense", "no-limit bb=100 stacks=900,900 blinds=100,50 last=0 | AsKd ???? | | r900 | r5 | bots"]
)
def test_a_line_that_is_no_case_is_refused(line):
    with pytest.raises(PokerError):
        read_case(line)


@pytest.mark.parametrize("change", [{"payouts": ()}, {"limit": Limit.FIXED_LIMIT}])
def test_folding_aces_is_a_blunder_in_any_game(change):
    hand = play(cards={"UTG": "AsAh"})
    verdict = judge(Hand.start(replace(hand.setup, **change), hand.holes).spot(), FOLD)
    assert (verdict.grade, verdict.pot_odds) == ("blunder", 0.4)


@pytest.mark.slow
def test_plain_spots_from_outside_get_their_grades(shared):
    for row in json.loads((shared / "spots/expected.json").read_text()):
        if "grade" in row:
            [history] = read_histories((shared / "spots" / row["file"]).read_bytes())
            assert judge(*list(history.hand.decisions(history.hero))[-1]).grade in row["grade"], row["file"]


def test_any_legal_decision_gets_values_that_make_sense(full):
    chance, methods = random.Random(21), set()
    for _ in range(100 if full else 14):
        hand = random_hand(chance)
        index = chance.randrange(len(hand.moves) or 1)
        if hand.moves:
            spot, taken = hand.before(index).spot(), hand.moves[index].action
            verdict, betting = judge(spot, taken), spot.betting
            methods.add(verdict.evaluation.method)
            assert verdict.chosen and verdict.cost_bb >= 0 and 0 <= verdict.evaluation.equity <= 1
            assert sum(value.frequency for value in verdict.evaluation.values) == pytest.approx(1, abs=1e-3)
            assert verdict.evaluation.is_standard(verdict.best)
            for value in verdict.evaluation.values:
                assert betting.fault(value.action) is None
                assert -betting.stacks[spot.seat] - 1 <= value.ev_bb * 100 <= sum(betting.setup.stacks)
    assert Method.CHARTED in methods and len(methods) > 1


@pytest.mark.parametrize("actions", ["r250 f f f f c / x x / x", "r250 c f f f c / x x x / x"])
def test_a_check_is_never_worth_less_than_giving_up(actions):
    assert last_verdict(play(actions, cards={"BB": "9h8h"}, board="8dKdAhAd")).chosen.ev_bb >= -0.005


@pytest.mark.parametrize(
    ("actions", "seat"), [("f f r250 f", "SB"), ("f f r250 c c", "BB"), ("f f r250 r750 f f", "CO")]
)
def test_shoving_trash_over_a_raise_is_called_often_enough_to_be_a_blunder(actions, seat):
    assert last_verdict(play(f"{actions} r10000", cards={seat: "9d4s"})).grade is Grade.BLUNDER


def test_a_short_stacks_shove_is_sound_and_a_small_raise_is_priced_beside_it():
    verdict = last_verdict(play("f f f r1000", cards={"BTN": "KsJs"}, stacks={"BTN": 1_000}))
    assert verdict.grade in (Grade.BEST, Grade.GOOD)
    assert [value.action.to for value in verdict.evaluation.values] == [0, 100, 200, 1_000]


def test_folding_a_board_that_plays_gives_up_half_the_pot_beyond_doubt():
    verdict = last_verdict(play(f"{TO_THE_RIVER} x b9570 f", cards={"BB": "7c2d"}, board="AsKsQsJsTs"))
    assert (verdict.cost_bb, verdict.error_bb) == (pytest.approx(9.1 / 2), 0)


def test_multiway_a_fold_is_a_loss_where_a_call_clearly_pays():
    verdict = last_verdict(play("c c c c c x / x x b400 c f f f f", cards={"BB": "8cAd"}, board="8s8h2d"))
    assert verdict.best.action.kind is not Kind.FOLD and verdict.cost_bb > 0


@pytest.mark.parametrize("bots", [None, button("maniac")])
@pytest.mark.parametrize("actions", [f"{TO_THE_RIVER} x f", f"{TO_THE_RIVER} f", "f f f c f f"])
def test_folding_when_a_check_is_free_is_marked(actions, bots):
    verdict = last_verdict(play(actions, cards={"BTN": "3c2h", "BB": "3d2d"}, board=BOARD.replace("2c", "7c")), bots)
    assert verdict.marked and verdict.evaluation.value(CHECK)


def test_only_a_solved_spot_is_called_solved():
    hand = play("r250 c f f f c / x x x / x b400 f c / x x", cards={"BB": "Kd8d"}, board=BOARD)
    methods = {
        (spot.betting.street, len(spot.betting.live)): judge(spot, None).evaluation.method
        for spot, _ in hand.decisions(1)
    }
    assert (methods[Street.FLOP, 3], methods[Street.TURN, 3]) == (Method.LEARNED, Method.BUCKETED)
    assert methods[Street.RIVER, 2] is Method.SOLVED


@pytest.mark.parametrize("bets", [5, 6, 9])
def test_a_fixed_limit_hand_that_is_raised_past_the_usual_cap_before_the_flop_is_graded_throughout(bets):
    raises = " ".join(f"r{100 * count}" for count in range(2, bets + 1))
    cards, terms = {"SB": "AsAh", "BB": "KhKd"}, {"limit": Limit.FIXED_LIMIT, "cap": None}
    hand = play(f"f {raises} c / b100 c", seats=3, cards=cards, board=BOARD, terms=terms)
    verdicts = [judge(spot, action) for seat in (0, 1) for spot, action in hand.decisions(seat) if action]
    assert len(verdicts) == bets + 2 and all(verdict.chosen for verdict in verdicts)
    assert not any(judge(spot, action).grade is Grade.BLUNDER for spot, action in hand.decisions(0))
