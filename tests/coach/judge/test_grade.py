import numpy as np
import pytest

from coach.judge.evaluators.book import hands_like
from coach.judge.evaluators.results import advised, settled
from coach.judge.grade import grade, grade_against_type, grade_of
from coach.judge.judge import judge
from coach.judge.verdict import ActionEV, Evaluation, Grade, OffBook
from engine.rules.betting import FOLD, Action, Kind
from engine.rules.hand import Spot
from engine.rules.ranges import COMBO_TO_CLASS, COMBOS, class_name
from engine.rules.sizes import usual_raise
from engine.solver.preflop.advice import advise
from tests.hands import play
from tests.verdicts import BOARD, TO_THE_RIVER, last_verdict

CALL, SMALL, LARGE = Action(Kind.CALL, 100), Action(Kind.RAISE, 300), Action(Kind.RAISE, 900)
MULTIWAY = "r250 f c f f c /"


def graded(action, cost, grading=grade, pot=10, **fields):
    """The grade for an action that is worth `cost` less than the small raise which the solver otherwise makes."""
    taken = ActionEV(action=action, ev_bb=10 - cost, **fields)
    values = ActionEV(action=SMALL, ev_bb=10, frequency=1 - taken.frequency), taken
    return grading(Evaluation(method="solved", equity=0.5, combos=1, values=values, advice=SMALL), taken, pot)


@pytest.mark.parametrize(
    ("cost", "pot", "expected"),
    [
        (0, 1.5, "good"),
        (0.09, 1.5, "good"),
        (0.1, 1.5, "inaccuracy"),
        (0.5, 1.5, "mistake"),
        (2, 1.5, "blunder"),
        (0.59, 20, "good"),
        (1.9, 20, "inaccuracy"),
        (5.9, 20, "mistake"),
        (6, 20, "blunder"),
        (5, 200, "mistake"),
    ],
)
def test_a_cost_is_graded_by_the_larger_of_big_blinds_and_the_pot(cost, pot, expected):
    assert grade_of(cost, pot) == expected


def test_only_a_kind_of_action_in_the_mix_is_best_whatever_it_costs():
    assert graded(CALL, 0.4, frequency=0.1) is Grade.BEST
    assert graded(CALL, 0, frequency=0.09) is graded(CALL, -0.2) is Grade.GOOD


@pytest.mark.parametrize(("cost", "expected"), [(-0.1, "best"), (0.1, "good"), (0.5, "inaccuracy"), (4, "blunder")])
def test_another_size_is_graded_by_its_cost_alone(cost, expected):
    assert graded(LARGE, cost) == expected


@pytest.mark.parametrize(
    ("cost", "sure", "unsure"),
    [(0.1, "good", "good"), (0.5, "inaccuracy", "good"), (1.5, "mistake", "inaccuracy"), (4, "blunder", "mistake")],
)
def test_an_error_as_large_as_the_cost_softens_the_grade_by_one_step_and_never_to_best(cost, sure, unsure):
    assert graded(CALL, cost, error_bb=0.99 * cost) == sure
    assert graded(CALL, cost, error_bb=1.01 * cost) == graded(CALL, cost, error_bb=100) == unsure


@pytest.mark.parametrize("grading", [grade, grade_against_type])
@pytest.mark.parametrize(("cost", "expected"), [(-1, "inaccuracy"), (0.5, "inaccuracy"), (4, "mistake")])
def test_a_play_off_the_book_is_an_inaccuracy_at_best(grading, cost, expected):
    assert graded(CALL, cost, grading, error_bb=5, off_book=OffBook.UNUSED) == expected


def test_against_a_type_best_is_within_the_error_and_a_wide_error_excuses_only_standard_play():
    assert graded(CALL, 0.2, grade_against_type, error_bb=0.3) is Grade.BEST
    assert graded(CALL, 1.5, grade_against_type, error_bb=2, frequency=0.5) is Grade.BEST
    assert graded(CALL, 1.5, grade_against_type, error_bb=2) is Grade.INACCURACY
    assert graded(CALL, 1.5, grade_against_type, error_bb=1, frequency=0.5) is Grade.MISTAKE


def test_an_action_that_the_strategy_leaves_out_is_not_advised_for_being_worth_a_little_more():
    limp = ActionEV(action=CALL, ev_bb=10.3, frequency=0.01)
    opened, shoved = ActionEV(action=SMALL, ev_bb=10, frequency=0.99), ActionEV(action=LARGE, ev_bb=10.2)
    assert advised([limp, opened, shoved], lambda *_: 0.05) is opened


def test_the_usual_kind_of_action_is_advised_only_where_it_is_level_with_the_commonest():
    called, raised = ActionEV(action=CALL, ev_bb=10, frequency=0.3), ActionEV(action=SMALL, ev_bb=10.1, frequency=0.7)
    assert advised([called, raised], lambda *_: 0.2) is raised
    assert advised([called, raised], lambda *_: 0.2, lambda: CALL.kind) is called
    assert advised([called, raised], lambda *_: 0.05, lambda: pytest.fail("It cost a solve.")) is raised


def test_an_action_that_clearly_trails_or_has_a_bad_size_gives_its_frequency_to_the_best_that_is_left():
    values = [
        ActionEV(action=FOLD, ev_bb=0, frequency=0.5),
        ActionEV(action=CALL, ev_bb=3, off_book=OffBook.WRONG_HAND),
        ActionEV(action=LARGE, ev_bb=4, frequency=0.5, off_book=OffBook.DEEP_SHOVE),
    ]
    taught = [(value.frequency, value.off_book) for value in settled(values, values, lambda *_: 1)]
    assert taught == [(0, None), (1, None), (0, OffBook.DEEP_SHOVE)]
    assert [value.frequency for value in settled(values, values, lambda *_: 5)] == [1, 0, 0]


@pytest.mark.parametrize(
    ("line", "seat", "cards", "cause"),
    [
        ("f f f c", "BTN", "AsAh", OffBook.UNUSED),
        ("r250", "UTG", "Js4s", OffBook.WRONG_HAND),
        ("r10000", "UTG", "AsAh", OffBook.DEEP_SHOVE),
        ("f f f r800", "BTN", "AsAh", OffBook.ODD_SIZE),
        ("f f f c f f", "BB", "7c2d", OffBook.FREE_FOLD),
        (f"{TO_THE_RIVER} x b100", "BTN", "Ah9c", OffBook.MIN_BET),
        (f"{TO_THE_RIVER} x b9570", "BTN", "JdTd", OffBook.DEEP_SHOVE),
        (f"{TO_THE_RIVER} x x", "BTN", "JdTd", OffBook.WRONG_HAND),
    ],
)
def test_a_play_off_the_book_is_marked_with_its_cause_and_a_standard_play_is_advised(line, seat, cards, cause):
    verdict = last_verdict(play(line, cards={seat: cards}, board=BOARD))
    assert verdict.chosen.off_book is cause and verdict.marked
    assert verdict.best.frequency >= 0.1 and not verdict.best.off_book


@pytest.mark.parametrize("stack", [1_000, 2_000])
@pytest.mark.parametrize("action", ["c", "r200"])
def test_a_short_tournament_stacks_limp_or_min_raise_is_in_the_book(stack, action):
    hand = play(f"f f f {action}", cards={"BTN": "AsAh"}, stacks={"BTN": stack}, terms={"payouts": ()})
    assert last_verdict(hand).chosen.off_book is None


@pytest.mark.parametrize(
    ("cards", "alike"), [("7s7h", "88 77 66"), ("AsKd", "AKo AQo KQo"), ("Qs4s", "K5s K4s K3s Q5s Q4s Q3s J5s J4s J3s")]
)
def test_the_hands_like_a_starting_hand_are_its_neighbours_on_the_chart(cards, alike):
    classes = COMBO_TO_CLASS[hands_like(play(cards={"UTG": cards}).spot())]
    assert set(map(class_name, classes.tolist())) == set(alike.split())


def test_multiway_no_usual_size_of_a_value_bet_is_marked_and_no_action_becomes_the_advice_by_being_taken():
    spot = play(f"{MULTIWAY} x x", cards={"CO": "KdQc"}, board=BOARD).spot()
    bets = [judge(spot, spot.betting.bet_or_raise(size)) for size in (270, 400, 600)]
    assert Grade.BEST in [verdict.grade for verdict in bets] and not any(verdict.marked for verdict in bets)
    others = [judge(spot, action) for action in (None, spot.betting.check_or_call(), spot.betting.bet_or_raise(3_000))]
    standard = {value.action for value in others[0].evaluation.values if value.in_mix}
    assert {verdict.best.action for verdict in bets + others} <= standard
    for verdict in bets + others:
        assert sum(value.frequency for value in verdict.evaluation.values) == pytest.approx(1)


def _preflop_lines():
    """Each seat first in, facing each earlier seat's open, and facing each later seat's 3-bet, with the usual sizes."""
    for opener in range(5):
        yield "f " * opener
        for raiser in range(opener + 1, 6):
            yield (facing := f"{'f ' * opener}r {'f ' * (raiser - opener - 1)}")
            yield f"{facing}r {'f ' * (5 - raiser)}"


@pytest.mark.parametrize("line", [each.strip() for each in _preflop_lines()])
def test_before_the_flop_no_rare_kind_of_action_is_best_and_no_action_in_the_mix_is_marked(line):
    hand = play()
    for word in line.split():
        hand = hand.act(FOLD if word == "f" else usual_raise(hand.betting, hand.situation().raises))
    situation, pot_bb = hand.situation(), hand.betting.pot / 100
    advice = advise(situation)
    for held, first in enumerate(np.unique(COMBO_TO_CLASS, return_index=True)[1]):
        evaluation = judge(Spot(situation, tuple(COMBOS[first].tolist())), None).evaluation
        assert [value.action for value in evaluation.values] == list(advice.actions)
        assert sum(value.frequency for value in evaluation.values) == pytest.approx(1)
        for value, played in zip(evaluation.values, advice.strategy[:, held], strict=True):
            kind = advice.strategy[[each.kind is value.action.kind for each in advice.actions], held].sum()
            given = grade(evaluation, value, pot_bb)
            assert kind >= 0.05 or given is not Grade.BEST, (class_name(held), value)
            assert played < 0.1 or given is Grade.BEST, (class_name(held), value)
