import numpy as np
import pytest

from coach.judge import solves
from coach.judge.cache import MemoryCache
from coach.judge.judge import judge, solve_ahead
from coach.judge.ranges import fully_solved, ranges_after, ranges_now
from coach.judge.verdict import Grade, Method
from engine.equity.hand_strength import equities, possible
from engine.rules.betting import FOLD, Street
from tests.hands import play
from tests.verdicts import BOARD

FACING_A_BET = "f f f r250 f c / x b180"


@pytest.fixture
def made(monkeypatch):
    """The name of each solve that is made."""
    names = []
    for name in ("solve_one_street", "solve_realtime", "solve_turn_with_rivers"):
        solve = getattr(solves, name)
        monkeypatch.setattr(solves, name, lambda *a, name=name, solve=solve, **k: names.append(name) or solve(*a, **k))
    return names


def test_a_standard_play_needs_no_full_solve_and_a_poor_one_is_priced_by_it(made):
    spot, cache = play(FACING_A_BET, cards={"BB": "9s8s"}, board=BOARD).spot(), MemoryCache(9)
    called = judge(spot, spot.betting.check_or_call(), cache=cache)
    assert (called.grade, called.evaluation.method, made) == (Grade.BEST, Method.LEARNED, ["solve_one_street"])
    folded = judge(spot, FOLD, cache=cache)
    assert folded.marked and folded.evaluation.method is Method.BUCKETED and made[1:] == ["solve_realtime"]
    assert called.chosen.ev_bb == pytest.approx(folded.best.ev_bb, abs=0.3)


@pytest.mark.parametrize(
    ("later", "cards", "streets"),
    [(" c / x b600", "Kd8d", [Street.FLOP, Street.TURN]), (" c / x x / x b600", "KdQd", list(Street)[1:])],
)
def test_a_later_street_that_is_not_cleared_is_priced_from_full_solves_of_every_street(later, cards, streets):
    spot, asked = play(FACING_A_BET + later, cards={"BB": cards}, board=BOARD).spot(), []

    class Recording(MemoryCache):
        def solution(self, key, solve):
            asked.append((key.betting.street, key.full))
            return super().solution(key, solve)

    cache = Recording(9)
    undecided = judge(spot, None, cache=cache)
    assert asked == [(street, True) for street in streets]
    folded = judge(spot, FOLD, cache=cache)
    assert folded.marked and folded.evaluation == undecided.evaluation
    asked.clear()
    cleared = judge(spot, undecided.best.action, cache=cache)
    assert cleared.grade is Grade.BEST and (Street.TURN, True) not in asked and (Street.FLOP, False) not in asked
    assert cleared.evaluation.value(FOLD).error_bb > folded.chosen.error_bb


@pytest.mark.parametrize(("line", "cards"), [("x x x / x b600 c", "KdQd"), ("x x x / x x x / x b600 c", "KdJd")])
def test_a_multiway_turn_or_river_that_is_not_cleared_is_priced_from_a_turn_with_its_rivers_solved(made, line, cards):
    spot, cache = play(f"r250 f c f f c / {line}", cards={"BB": cards}, board=BOARD).spot(), MemoryCache(9)
    folded = judge(spot, FOLD, cache=cache)
    assert folded.marked and folded.evaluation.method is Method.BUCKETED and "solve_turn_with_rivers" in made


def test_a_standard_multiway_turn_play_needs_no_rivers_solved(made):
    spot = play("r250 f c f f c / x x x / x b600 c", cards={"BB": "6c5c"}, board=BOARD).spot()
    folded = judge(spot, FOLD, cache=MemoryCache(9))
    assert (folded.grade, folded.evaluation.method) == (Grade.BEST, Method.LEARNED) and set(made) == {
        "solve_one_street"
    }


def test_a_cleared_turn_shows_the_flops_ranges_from_the_solve_that_it_went_on_from():
    spot = play(FACING_A_BET + " c / x b600", cards={"BB": "Kd8d"}, board=BOARD).spot()
    after_the_bet = len(spot.situation.moves) - 3
    cleared, priced = (ranges_after(spot, after_the_bet, None, full=full) for full in (False, True))
    on_the_flop = ranges_after(spot.as_hand().before(after_the_bet).spot(), after_the_bet, None)
    assert np.array_equal(cleared, priced) and not np.array_equal(cleared, on_the_flop)


def test_players_with_different_cards_share_a_solve_that_was_made_ahead(made):
    cache = MemoryCache(9)
    first, second = (play(FACING_A_BET, cards={"BB": cards}, board=BOARD).spot() for cards in ("9s8s", "Kc5c"))
    solve_ahead(first, cache)
    assert not any(judge(spot, spot.betting.check_or_call(), cache=cache).marked for spot in (first, second))
    assert made == ["solve_one_street"]


@pytest.mark.parametrize("folds", [False, True])
def test_the_pages_show_the_ranges_of_the_solve_that_graded(folds):
    spot = play(FACING_A_BET, cards={"BB": "9s8s"}, board=BOARD).spot()
    verdict = judge(spot, FOLD if folds else spot.betting.check_or_call())
    theirs = ranges_now(spot, verdict.taken, None, full=fully_solved(spot, verdict))[5] * possible(spot.cards)
    shown = np.average(equities(spot.cards, spot.situation.board), weights=theirs)
    assert fully_solved(spot, verdict) is folds and shown == pytest.approx(verdict.evaluation.equity, abs=1e-5)


def test_where_prizes_matter_a_heads_up_play_is_never_left_to_the_model():
    spot = play(FACING_A_BET, cards={"BB": "9s8s"}, board=BOARD, terms={"payouts": (50, 30, 20)}).spot()
    assert judge(spot, spot.betting.check_or_call()).evaluation.method is Method.BUCKETED


def test_an_overbet_is_never_left_to_the_model():
    spot = play("f f f r250 f c /", cards={"BB": "4c4s"}, board=BOARD).spot()
    assert judge(spot, spot.betting.bet_or_raise(2_500)).evaluation.method is Method.BUCKETED


@pytest.mark.parametrize(("cards", "rough", "marked"), [("8c3d", True, False), ("AcAd", False, True)])
def test_off_the_tables_only_a_plain_fold_before_the_flop_is_left_to_the_rough_solve(cards, rough, marked):
    spot = play("f f f r1900 f", cards={"BB": cards}).spot()
    verdict = judge(spot, FOLD)
    assert (not fully_solved(spot, verdict), verdict.marked) == (rough, marked)
    theirs = ranges_now(spot, FOLD, None, full=not rough)[5] * possible(spot.cards)
    assert theirs.sum() / theirs.max() == pytest.approx(verdict.evaluation.combos, rel=0.01)
