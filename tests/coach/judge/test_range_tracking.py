import numpy as np
import pytest

from coach.judge import range_tracking
from coach.judge.judge import judge
from coach.judge.range_tracking import frequencies, propagate_ranges
from engine.rules.betting import FOLD
from engine.rules.cards import parse_cards
from engine.rules.ranges import Range
from engine.rules.setup import Rake
from tests.hands import play
from tests.verdicts import BOARD, last_verdict

HELD = parse_cards("9s8s")


def ranges_after(actions):
    return propagate_ranges(play(actions, cards={"BB": "9s8s"}, board=BOARD).situation(), 1, HELD)


def share_of(weights, text):
    live = Range(weights.astype(float)).without(parse_cards(BOARD)).weights
    return live @ Range.parse(text).weights / live.sum()


def test_a_call_on_the_flop_takes_the_air_out_of_a_range():
    before, after = ranges_after("f f f r250 f c"), ranges_after("f f f r250 f c / x b180 c")
    assert share_of(after.weights[1], "76o,86o,65o,87o") < 0.3 * share_of(before.weights[1], "76o,86o,65o,87o")
    assert share_of(after.weights[1], "K8o,K7o,T9o") > share_of(before.weights[1], "K8o,K7o,T9o")
    assert not after.after_rare_play


def test_the_ranges_of_a_multiway_flop_start_the_solve_once_it_is_heads_up():
    before, after = ranges_after("r250 c f f f c"), ranges_after("r250 c f f f c / x b600 f r1800 c")
    assert share_of(after.weights[1], "44,99,K9s") > 3 * share_of(before.weights[1], "44,99,K9s")


@pytest.mark.parametrize("line", ["b100 r200 r300 c", "b2500 c", "x b100 r9000 c"])
def test_a_play_that_the_solution_never_makes_leaves_a_real_range_and_some_doubt(line):
    odd = ranges_after(f"f f f r250 f c / {line}")
    live = Range.full().without(parse_cards(BOARD)[:3]).weights > 0
    for weights in odd.weights[[1, 5]]:
        assert np.isfinite(weights).all() and weights[live].min() > 0 and weights.sum() / weights.max() > 4
    assert odd.after_rare_play


def test_top_pair_does_not_fold_to_a_single_bet_because_the_solver_never_makes_it():
    stacks, terms = dict.fromkeys(("SB", "BB", "UTG", "HJ", "CO", "BTN"), 3_000), {"rake": Rake(500, 300)}
    line = "f f r250 r750 f f c / x x / b1200"
    hand = play(line, stacks=stacks, cards={"BTN": "AsKs"}, board="9h8h6sKd", terms=terms)
    asked, called = (judge(hand.spot(), action) for action in (None, hand.betting.check_or_call()))
    assert propagate_ranges(hand.situation(), 5, None).after_rare_play
    assert asked.best.action != FOLD and called.chosen.ev_bb > 0


def test_a_range_shades_from_smoothed_to_solved_as_a_play_becomes_common(monkeypatch):
    hand = play("f f r250 c f c / x b400", board="9h8h6s")
    bet, before = hand.moves[-1], hand.before(len(hand.moves) - 1).situation()
    state = propagate_ranges(before, 5, None, (bet.action,))
    node = state.solution.at(state.line)
    share = frequencies(node, propagate_ranges(before, 5, None).weights[bet.seat])[node.actions.index(bet.action)]

    def solved_for(rare, common):
        monkeypatch.setattr(range_tracking, "RARE", rare * share)
        monkeypatch.setattr(range_tracking, "_COMMON", common * share)
        theirs = propagate_ranges(hand.situation(), 5, None, ()).weights[bet.seat]
        return theirs / theirs.sum()

    rare, nearly_rare = solved_for(1.05, 2), solved_for(0.95, 2)
    nearly_common, common = solved_for(0.1, 1.05), solved_for(0.1, 0.95)
    assert max(abs(rare - nearly_rare).sum(), abs(common - nearly_common).sum()) < abs(rare - common).sum() / 5


def test_a_guessed_range_widens_the_error():
    usual, odd = (
        last_verdict(play(f"f f f r250 f c / {line} c", cards={"BB": "9s8s", "BTN": "Jd9d"}, board=BOARD))
        for line in ("x b180", "b2500")
    )
    assert odd.error_bb / 30.5 > 1.5 * usual.error_bb / 7.3


def test_a_hand_that_no_sound_player_would_hold_here_is_valued_all_the_same():
    verdict = last_verdict(play("r250 f f r750 f f c / x b500 f", cards={"UTG": "7c2d"}, board="7s7h2h"))
    assert verdict.grade == "blunder" and verdict.best.ev_bb > 20
