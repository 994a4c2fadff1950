import random
from dataclasses import replace
from decimal import Decimal

import pytest

from coach.features.progress.session_stats import overall_section, solver_lines
from coach.histories import History
from coach.hud.stats import HudStats
from coach.record.leaks.habits import Habit
from coach.record.sessions import Session, SessionStats, result_of
from engine.equity.showdown import net_result
from engine.rules.setup import Rake
from tests.hands import play, random_hand


def history(hand, hero):
    names = tuple(map(str, range(hand.setup.seats)))
    return History(hand, "Test", "", 1, names, hero, Decimal(1), "", won=tuple(net_result(hand)))


def test_an_all_in_is_adjusted_to_its_equity_after_rake():
    # Two kings are left among 44 cards, and one of them comes.
    hand = play("c x x x b9900 c", seats=2, cards={"BB": "AsAh", "SB": "KsKh"}, board="2c7d9hJsKd")
    assert result_of(history(hand, 0)) == pytest.approx((-100, 200 * 42 / 44 - 100))
    raked = replace(hand, setup=replace(hand.setup, rake=Rake(500, 300)))
    assert result_of(history(raked, 0))[1] == pytest.approx(197 * 42 / 44 - 100)
    assert result_of(replace(history(hand, 0), won=(-10_000, 9_700)))[1] == pytest.approx(197 * 42 / 44 - 100)


def test_adjusted_results_sum_to_nothing_and_differ_only_after_an_all_in():
    chance, adjusted = random.Random(5), 0
    for _ in range(60):
        hand = random_hand(chance)
        results = [result_of(history(hand, seat)) for seat in range(hand.setup.seats)]
        assert sum(result[1] for result in results) == pytest.approx(0, abs=1e-6)
        if any(won != fair for won, fair in results):
            adjusted += 1
            assert hand.last_street < 3 and 0 in hand.betting.stacks
    assert adjusted > 10


def test_a_split_pot_is_a_showdown_won_and_a_lost_one_is_not():
    session = Session()
    for cards in ("AdKc", "QdQc"):
        hand = play("c x x x x x x x", seats=2, cards={"BB": "AsKh", "SB": cards}, board="2c7d9hJs3d")
        session.add(history(hand, 0), result_of(history(hand, 0)))
    assert session.overall.tally.of("won_showdown") == (1, 2)
    assert session.overall.won_bb == -1


@pytest.mark.parametrize(
    ("played", "chances", "game", "ending"),
    [
        (20, 25, "6-max", "healthy 18–24%"),
        (20, 40, "6-max", "too high"),
        (28, 100, "6-max", "healthy 18–24%"),
        (280, 1000, "6-max", "too high"),
        (100, 1000, "6-max", "too low"),
        (280, 1000, "tournament", "(280 of 1,000)"),
    ],
)
def test_a_stat_is_flagged_only_beyond_luck_and_in_the_game_that_its_band_is_for(played, chances, game, ending):
    tally = HudStats(hands=chances, counts={"vpip": (played, chances)})
    assert (
        overall_section(Session(overall=SessionStats(tally=tally), games={game: chances}))
        .lines[0]
        .text.endswith(ending)
    )


@pytest.mark.parametrize(
    ("habit", "ending"), [((20, 20, 5, 1), "(20)"), ((200, 52, 50, 4), "(200)"), ((200, 80, 50, 4), "high")]
)
def test_a_difference_from_the_solver_is_flagged_only_beyond_luck(habit, ending):
    assert solver_lines({"cbet": Habit(*habit)})[0].text.endswith(ending)
