from math import inf

import numpy as np
import pytest

from engine.equity.all_in import equity
from engine.errors import Illegal, PokerError
from engine.rules.cards import parse_cards
from engine.rules.ranges import Range, combo
from engine.solver.postflop.offline import solve_offline

WIDE = "22+,A2s+,KTs+,QTs+,JTs,T9s,98s,87s,ATo+,KQo", "55+,A8s+,KJs+,76s,65s,AJo+"


def solve(board, ranges, **options):
    weights = np.array([Range.parse(text).weights for text in ranges])
    return solve_offline(
        parse_cards(board), weights, **{"pot": 10, "stack": 30, "bets": (0.75,), "raises": (inf,), **options}
    )


def place(text):
    return combo(parse_cards(text))


def test_kuhn_poker_has_its_known_value_and_strategy():
    """Three single combos stand for the three cards, and card removal keeps both players from holding the same."""
    solved = solve("2c3d7h8s4c", ["AhAs,KhKs,QhQs"] * 2, pot=2, stack=1, bets=(0.5,), raises=(), accuracy=0.002)
    assert solved.game_value - 1 == pytest.approx(-1 / 18, abs=2e-4)
    high, middle, low = (solved.strategy[1, place(hand)] for hand in ("AhAs", "KhKs", "QhQs"))
    assert middle == pytest.approx(0, abs=0.005)
    assert high == pytest.approx(3 * low, abs=0.01)


@pytest.mark.parametrize("part", [0.5, 1, 2])
def test_nuts_or_air_bluffs_at_the_price_that_it_lays(part):
    solved = solve("2c3d7h8s4c", ["AhAs,QhQs", "KhKs"], stack=10 * part, bets=(part,), raises=(), accuracy=0.01)
    bluffs = part / (1 + part)
    assert solved.strategy[1, place("QhQs")] == pytest.approx(bluffs, abs=0.01)
    assert solved.game_value == pytest.approx(10 * (1 + bluffs) / 2, abs=0.01)


@pytest.mark.parametrize("board", ["Ks7h4s", "Ks7h4s2d", "Ks7h4s2dTs"])
def test_with_no_betting_a_range_wins_its_equity(board):
    share = equity([Range.parse(text) for text in WIDE], parse_cards(board))
    solved = solve(board, WIDE, bets=(), raises=())
    assert solved.game_value / 10 == pytest.approx(share.shares[0], abs=1e-4 + 3 * share.error)


@pytest.mark.parametrize("board", ["Ks7h4s2d", "Ks7h4s2dTs"])
@pytest.mark.parametrize("accuracy", [1, 0.1])
def test_it_reaches_the_accuracy_asked(board, accuracy):
    assert 0 < solve(board, WIDE, accuracy=accuracy).exploitability <= accuracy / 100 * 10


@pytest.mark.parametrize("board", ["Ks7h4s", "Ks7h4s2d"])
def test_the_number_of_threads_changes_nothing(board):
    one, two = (solve(board, WIDE, accuracy=5, threads=threads) for threads in (1, 2))
    assert np.array_equal(one.action_values, two.action_values)
    assert np.array_equal(one.strategy, two.strategy)


def test_the_unit_of_money_changes_nothing():
    small, large = (solve("Ks7h4s2dTs", WIDE, pot=unit, stack=3 * unit) for unit in (0.25, 2**20))
    assert small.game_value / 0.25 == pytest.approx(large.game_value / 2**20)


def test_a_flop_claims_no_exploitability_and_shares_out_the_pot():
    solved = solve("Ks7h4s", WIDE)
    assert solved.exploitability is None
    assert solved.values[0, place("7d7c")] > 10 > solved.values[0, place("As5s")] > solved.values[0, place("2d2c")] >= 0


@pytest.mark.parametrize(
    ("board", "ranges", "options", "message"),
    [
        ("Ks7h", WIDE, {}, "3, 4 or 5 cards"),
        ("Ks7h4s", WIDE, {"pot": 0}, "pot must be a number above zero"),
        ("Ks7h4s", WIDE, {"stack": float("nan")}, "stack must be a number above zero"),
        ("Ks7h4s", WIDE, {"raises": (1,)}, "more than 1 times"),
        ("Ks7h4s", ["KsQs", "AA"], {}, "on the board"),
        ("Ks7h4s", ["AsQs", "AsJs"], {}, "can't both be dealt"),
        ("Ks7h4s", WIDE, {"stack": 10_000, "bets": (0.1, 0.2, 0.3), "raises": (2, 3)}, "nodes"),
    ],
)
def test_a_spot_that_makes_no_sense_is_refused(board, ranges, options, message):
    with pytest.raises(Illegal, match=message):
        solve(board, ranges, **options)


def test_after_a_line_the_figures_are_those_of_the_player_to_act():
    """The nuts or air bets the pot, so a bluff-catcher breaks even and calls half the time."""
    solved = solve("2c3d7h8s4c", ["AhAs,QhQs", "KhKs"], stack=10, bets=(1,), raises=(), accuracy=0.01, line="b10")
    assert (solved.player, solved.actions, solved.pot) == (1, ("f", "c"), 20)
    assert solved.action_values[:, place("KhKs")] == pytest.approx([0, 0], abs=0.1)
    assert solved.strategy[:, place("KhKs")] == pytest.approx([0.5, 0.5], abs=0.02)
    assert (solved.reached, solved.game_value) == pytest.approx((0.75, 7.5), abs=0.01)


def test_a_line_that_deals_a_card_goes_on_from_the_ranges_that_reach_it():
    turn = solve("Ks7h4s2d", WIDE, accuracy=2, line="x b7.5")
    river = solve("Ks7h4s2d", WIDE, accuracy=2, line="x b7.5 c 9c")
    assert (river.player, river.actions, river.pot, river.stack) == (0, ("x", "b18.75"), 25, 22.5)
    called = Range(turn.chances * turn.strategy[1]).without(river.board).weights
    assert river.chances == pytest.approx(called / called.sum(), rel=0.2, abs=1e-4)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("x b5", "It has x, b7.5"),
        ("c", 'no "c"'),
        ("b7.5 f", "ends the betting"),
        ("b7.5 all-in c 9c", "ends the betting"),
        ("x x", "next card"),
        ("x x x", "next card"),
        ("x x Ks", "appears twice"),
        ("x bet", "not an action"),
        ("x " * 50, "up to 40"),
    ],
)
def test_a_line_that_is_not_in_the_tree_is_refused(line, cause):
    with pytest.raises(PokerError, match=cause):
        solve("Ks7h4s2d", WIDE, line=line)
