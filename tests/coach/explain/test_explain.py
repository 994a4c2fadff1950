import re

import pytest

from coach.explain.explain import explain, explain_in_full
from coach.explain.judged import ReadingLevel
from coach.explain.play_types import chip, play_type_for, play_type_of
from coach.explain.result import result_section
from coach.explain.story import spot_section
from coach.judge.judge import judge
from engine.rules.betting import FOLD
from tests.equations import reckon
from tests.hands import play
from tests.verdicts import BOARD, TO_THE_RIVER, button, last_verdict


def lines_of(section):
    return {line.label or line.text: line.text for line in section.lines}


def test_a_bad_call_shows_the_answer_the_price_the_equity_and_the_sum():
    hand = play(f"{TO_THE_RIVER} x b680", cards={"BB": "6h5h"}, board="Ks9h4d2cQs")
    section = explain(hand.spot(), judge(hand.spot(), hand.betting.check_or_call()), ReadingLevel.STANDARD)
    lines = lines_of(section)
    assert re.fullmatch(r"Blunder on the river · folding was better by 6\.\d bb", section.heading)
    assert lines["Price"] == "call ÷ (pot + call) = 6.8 ÷ (15.9 + 6.8) = 30%"
    assert re.fullmatch(r"[\d.]+% against BTN's range of about \d+ combos", lines["Equity"])
    assert re.fullmatch(r"[\d.]+% × 22.7 − 6.8( [+−] 0\.1 rounding)? = −6\.\d bb", lines["Call 6.8 (you)"])
    assert lines["Fold"] == "0 bb"
    assert lines["Your hand"] == "six-high" and section.chip.text == "bluff-catch"
    assert section.lines[0].text.startswith("With no pair you can beat only a bluff")
    assert [line.label for line in section.lines if not line.quiet][-1] == "Next time"


def test_a_preflop_raise_is_worked_by_its_folds_calls_and_raises():
    spot = play("f f f", cards={"BTN": "Kh9h"}).spot()
    worked = lines_of(explain_in_full(spot, judge(spot, FOLD))[0])["Raise to 2.5"]
    branches = r"(\d+)% fold × 1.5 \+ (\d+)% call × ([\d.]+) \+ (\d+)% raise × \(−([\d.]+)\)(.*) = \+([\d.]+) bb"
    *figures, rounding, value = re.search(branches, worked).groups()
    folds, calls, won, raises, lost = map(float, figures)
    assert folds + calls + raises == 100 and min(folds, calls, raises) > 10 and lost <= 2.5
    assert abs(extra := reckon(rounding or "0")) <= 0.03
    assert (folds * 1.5 + calls * won - raises * lost) / 100 + extra == pytest.approx(float(value), abs=0.0051)


def test_the_sum_and_the_prose_round_the_folds_alike():
    spot = play("f", cards={"HJ": "ThTd"}).spot()
    verdict = judge(spot, spot.betting.check_or_call())
    for thousandths in range(305, 600, 10):
        values = [
            each.model_copy(update={"folds": each.folds and thousandths / 1000}) for each in verdict.evaluation.values
        ]
        tied = verdict.model_copy(update={"gto": verdict.evaluation.model_copy(update={"values": tuple(values)})})
        section = explain(spot, tied, ReadingLevel.EXPERT)
        folds = lines_of(section)["Raise to 2.5"].partition("% fold")[0]
        assert f" {folds}% of the time" in section.prose.text


def test_a_mix_is_shown_as_a_mix():
    spots = (
        play(f"{TO_THE_RIVER} x b680", cards={"BB": c}, board=BOARD).spot()
        for c in ("9c8c", "4c3c", "Jd9d", "9d7d", "Tc9c", "Ac4c")
    )
    called = ((spot, judge(spot, spot.betting.check_or_call())) for spot in spots)
    spot, verdict = next((spot, verdict) for spot, verdict in called if verdict.evaluation.mix)
    for value in verdict.evaluation.mix:
        section = explain(spot, judge(spot, value.action), ReadingLevel.STANDARD)
        assert re.fullmatch(r"Best · \w+ on the river is part of the mix", section.heading)
        assert f"{value.frequency:.0%}" in lines_of(section)["Mix"]
        assert re.match(r"This is a close decision: .* are (both|all) fine\.", section.prose.text)
        assert "Next time" not in lines_of(section)


def test_the_wrong_size_of_the_right_action_gets_a_reason_about_size():
    spot = play(f"{TO_THE_RIVER} x", cards={"BTN": "JdTd"}, board=BOARD).spot()
    section = explain(spot, judge(spot, spot.betting.bet_or_raise(100)), ReadingLevel.STANDARD)
    assert "a larger bet was better" in section.heading and "the small one misses value" in section.prose.text


def test_against_a_known_type_the_figures_are_its_own_and_the_solvers_play_is_one_line():
    spot = play(f"{TO_THE_RIVER} x b680", cards={"BB": "Qd8d"}, board=BOARD).spot()
    [section] = explain_in_full(spot, judge(spot, FOLD, button("old-man")))
    assert section.heading == "Best · folding on the river, against an Old Man"
    assert section.lines[-1].text == "Every line counted against an Old Man, not solved"
    assert lines_of(section)["Against a stranger"].startswith("call 6.8")
    [section] = explain_in_full(spot, judge(spot, FOLD))
    assert section.lines[-1].text.startswith("Solved against opponents who play well")


def test_a_missed_exploit_is_graded_and_is_said_to_be_fine_against_a_stranger():
    spot = play(f"{TO_THE_RIVER} x b680", cards={"BB": "Qd8d"}, board=BOARD).spot()
    section = explain(spot, judge(spot, spot.betting.check_or_call(), button("old-man")), ReadingLevel.STANDARD)
    assert re.fullmatch(
        r"(Mistake|Blunder) on the river, against an Old Man · folding was better by [\d.]+ bb", section.heading
    )
    assert lines_of(section)["Call 6.8 (you)"].rpartition("= ")[2].startswith("−")
    assert "Against a stranger your play is fine" in section.prose.text


def test_each_level_goes_deeper():
    spot = play(f"{TO_THE_RIVER} x b680", cards={"BB": "Jd9d"}, board=BOARD).spot()
    plain, standard, expert = (lines_of(explain(spot, judge(spot, FOLD), level)) for level in ReadingLevel)
    assert plain["The price"] == "paying 6.8 to win 15.9, you must win 6.8 ÷ (15.9 + 6.8) = 30% of the time"
    assert "Equity" in standard and "Range" not in standard and {"Range", "Others"} <= set(expert)


@pytest.mark.parametrize(
    ("line", "seat", "cards", "board", "tag"),
    [
        (f"{TO_THE_RIVER} x b680", "BTN", "JdTd", BOARD, "value_bet"),
        (f"{TO_THE_RIVER} x b680", "BTN", "6h5h", BOARD, "pure_bluff"),
        (f"{TO_THE_RIVER} x x", "BTN", "6h5h", BOARD, "give_up"),
        (f"{TO_THE_RIVER} x x", "BTN", "8h8d", BOARD, "marginal"),
        (f"{TO_THE_RIVER} x b680 c", "BB", "9c8c", BOARD, "bluff_catch"),
        (f"{TO_THE_RIVER} x b680 c", "BB", "JdTd", BOARD, "value_call"),
        (f"{TO_THE_RIVER} x b680 r1930", "BB", "JdTd", BOARD, "value_raise"),
        (f"{TO_THE_RIVER} x b680 f", "BB", "9c8c", BOARD, "give_up"),
        ("f f f r250 f c / x b180", "BTN", "JdTd", BOARD, "semi_bluff"),
    ],
)
def test_a_decision_is_tagged_by_what_it_does(line, seat, cards, board, tag):
    hand = play(line, cards={seat: cards}, board=board)
    assert play_type_of(hand.before(len(hand.moves) - 1).spot(), last_verdict(hand)) == tag


@pytest.mark.parametrize(
    ("line", "seat", "cards", "text"),
    [
        ("f f f c", "BTN", "AsAh", "limp"),
        ("f f f r250", "BTN", "Kh8h", "open raise"),
        ("f f f f c x", "BB", "AsAh", "free flop"),
        (f"{TO_THE_RIVER} x x", "BTN", "JdTd", "value check"),
    ],
)
def test_a_tag_names_the_play_that_was_made(line, seat, cards, text):
    hand = play(line, cards={seat: cards}, board=BOARD)
    assert chip(hand.before(len(hand.moves) - 1).spot(), last_verdict(hand), glossed=False).text == text


def test_a_check_with_no_pair_is_not_tagged_for_value_however_much_it_beats():
    spot = play(f"{TO_THE_RIVER} x", cards={"BTN": "Ac8c"}, board=BOARD).spot()
    evaluation = judge(spot, None).evaluation
    versus = evaluation.hand_vs_range.model_copy(update={"ahead": 0.9})
    ahead = evaluation.model_copy(update={"equity": 0.9, "hand_vs_range": versus})
    assert play_type_for(spot.betting.check_or_call(), spot, ahead, 1) == "marginal"


def test_no_tag_has_the_colour_of_a_grade():
    for cards in ("JdTd", "9c8c", "6h5h"):
        spot = play(f"{TO_THE_RIVER} x b680", cards={"BB": cards}, board=BOARD).spot()
        for value in (verdict := judge(spot, None)).evaluation.values:
            tag = chip(spot, verdict.model_copy(update={"taken": value.action}), glossed=False)
            assert tag.colour in ("blue", "purple", "grey")


def test_the_text_alone_is_enough_to_decide_from():
    section = spot_section(play("f f f r250 f c / x b180", cards={"BB": "QcJc"}, board="KsJh4s2d7c").spot())
    assert section.heading == "Flop K♠ J♥ 4♠ · pot 7.3 bb · 1.8 to call"
    assert [line.text for line in section.lines] == [
        "UTG, HJ and CO fold, BTN raises to 2.5, SB folds, you call 1.5",
        "K♠ J♥ 4♠ · you check, BTN bets 1.8",
        "Stacks in big blinds (bb): you 97.5, BTN 95.7",
    ]


def test_only_a_showdown_reveals_an_opponents_cards():
    table = {"cards": {"BB": "QcJc", "BTN": "AsAh", "CO": "8d8h"}, "board": "KsJh4s2d7c"}
    folded, shown = (result_section(play(f"{TO_THE_RIVER} x b680 {end}", **table), 1, ()) for end in "fc")
    assert (folded.heading, folded.lines[-1].text) == ("You lost 4.3 bb", "BTN wins 9.1.")
    assert shown.lines[-1].text == "BTN shows A♠ A♥ (pair, aces) and wins 22.7."
    assert "8♦" not in str(shown.lines) and "A♠" not in str(folded.lines)
