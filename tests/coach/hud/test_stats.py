import numpy as np
import pytest

from coach.hud.classifier import TableFormat, classify, rates_at
from coach.hud.patterns import numbers, patterns
from coach.hud.stats import HudStats, seen_in
from engine.bots.types import TYPES
from engine.rules.setup import Limit
from lab.reading import guesses
from lab.tables.classifier import measure
from tests.hands import play

CARDS = {"BTN": "6h5h", "BB": "KdQd"}
SIX, TWO = TableFormat(6), TableFormat(2)


def counted(actions, position, seconds=()):
    hand, stats = play(actions, cards=CARDS, board="Ks9h4d2cJs"), HudStats()
    stats.add(seen_in(hand, seconds), hand.setup.positions.index(position), showdown=len(hand.betting.live) > 1)
    return stats


@pytest.mark.parametrize(
    ("actions", "position", "expected"),
    [
        (
            "f f f r250 f c / x b180 c / x x / x b900 c",
            "BTN",
            {"vpip": (1, 1), "pfr": (1, 1), "cbet": (1, 1), "bluff": (1, 1)},
        ),
        ("f f f r250 f c / x b180 c / x x / x b900 c", "BTN", {"flop_small": (1, 1), "river_polarised": (1, 1)}),
        (
            "f f f r250 f c / x b180 c / x x / x b900 c",
            "BB",
            {"three_bet": (0, 1), "fold_to_cbet": (0, 1), "showdown": (1, 1)},
        ),
        ("f f f r250 f c / x b180 c / x x / x b900 c", "BB", {"aggression": (0, 2), "bluff": (0, 0), "pfr": (0, 1)}),
        ("f f f r250 f c / x b180 c / x x / x b900 f", "BTN", {"bluff": (0, 0), "showdown": (0, 1)}),
        ("f f f r250 f c / b180 f", "BTN", {"cbet": (0, 0), "fold_to_cbet": (0, 0), "fold_to_bet": (1, 1)}),
        ("f f f r250 f r1000 f", "BB", {"three_bet": (1, 1), "showdown": (0, 0)}),
        ("f f f r250 f r1000 f", "BTN", {"three_bet": (0, 0), "vpip": (1, 1)}),
        ("f f f c f x / x x / x x / x x", "BB", {"vpip": (0, 1), "showdown": (1, 1), "aggression": (0, 0)}),
        ("f f f c f x / x x / x x / x x", "BTN", {"vpip": (1, 1), "limp": (1, 1), "cbet": (0, 0)}),
        ("f f f r10000 f c", "BB", {"showdown": (1, 1)}),
        ("f f f r250 f c / x x / x x / x x", "UTG", {"showdown": (0, 0), "vpip": (0, 1)}),
        ("f f f f f", "BB", {"vpip": (0, 0)}),
    ],
)
def test_stats_are_counted_as_trackers_count_them(actions, position, expected):
    stats = counted(actions, position)
    assert {stat: stats.of(stat) for stat in expected} == expected


def test_times_are_counted_by_the_kind_of_action():
    stats = counted("f f f r250 f c / x b180 f", "BB", seconds=(1, 1, 1, 1, 1, 2, 5, 1, 14))
    assert [stats.of(stat)[0] for stat in ("call_fast", "check_fast", "check_slow", "fold_slow")] == [1, 0, 0, 1]


def test_a_thin_sample_is_a_count_and_makes_no_pattern():
    thin, long = (HudStats(hands=hands, counts={"vpip": (hands * 2 // 3, hands)}) for hands in (3, 30))
    assert (numbers(thin), patterns(thin, SIX)) == ("VPIP 2 of 3", [])
    assert (numbers(long), patterns(long, SIX), patterns(long, TWO)) == ("VPIP 67%", ["plays a lot of hands"], [])


@pytest.mark.parametrize(("hands", "most"), [(9, None), (10, 0.6), (19, 0.6), (20, 0.8), (39, 0.8), (40, 0.99)])
def test_confidence_is_held_down_until_enough_hands_have_been_seen(hands, most):
    guess = classify(HudStats(hands=hands, counts={"vpip": (110, 200), "pfr": (96, 200), "three_bet": (35, 100)}), SIX)
    assert (guess and (guess.type.name, guess.confidence)) == (most and ("Maniac", most))


def test_the_classifier_names_the_types():
    marks = [late.type is kind for key, kind in TYPES.items() if not kind.solves for _, late in guesses(5, 9, key)]
    assert np.mean(marks) >= 0.8


@pytest.mark.parametrize("table", [SIX, TableFormat(6, Limit.FIXED_LIMIT), TableFormat(6, push_or_fold=True)])
def test_the_shipped_rates_are_those_of_todays_types(table):
    vpip = measure(table, hands_each=1_000)[:, :, 0].mean(axis=1)
    assert vpip == pytest.approx(rates_at(table)[:, :, 0].mean(axis=1), abs=0.02)
