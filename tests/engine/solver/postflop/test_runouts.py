import numpy as np
import pytest

from engine.rules.cards import parse_cards
from engine.rules.ranges import Range
from engine.rules.sizes import geometric_sizing
from engine.solver.postflop.solve import solve_tree
from engine.solver.postflop.tree import build_round, build_tree

RANGES = "22+,A2s+,KTs+,QTs+,JTs,T9s,98s,87s,ATo+,KQo", "55+,A8s+,KJs+,76s,65s,AJo+"


def gaps(iterations, board="Ts7s2d", **options):
    """Each combo's value of a bet less that of a check, in pots."""
    first, weights = build_round(1, 6, geometric_sizing(2)), np.array([Range.parse(text).weights for text in RANGES])
    streets = build_tree(first, (geometric_sizing(2), geometric_sizing(1))[len(parse_cards(board)) - 3 :])
    solved = solve_tree(first, streets, parse_cards(board), weights, iterations=iterations, **options)
    check, bet = solved.values(0, 0, first.nodes[0].children)[:2]
    return bet - check


def test_rivers_played_in_turn_give_truer_gaps_than_as_many_played_together():
    settled, strided = gaps(400), gaps(120, river_stride=3)
    assert np.abs(strided - settled).mean() < min(0.01, np.abs(gaps(40) - settled).mean())
    assert not np.array_equal(strided, gaps(120))
    assert np.array_equal(*(gaps(120, river_stride=3, threads=threads, most_threads=2) for threads in (1, 2)))


@pytest.mark.parametrize("board", ["Ts7s2d", "Ks7h2d", "7s7h7d", "Qs9s4s", "Ts7s2dAc", "Ks7h2d4c", "Qs9s4sQd"])
def test_merging_the_next_cards_moves_a_gap_by_under_half_a_percent_of_the_pot(board):
    apart, merged = (gaps(200, board, river_stride=3, merged=merged) for merged in (False, True))
    assert 0 < np.abs(merged - apart).mean() < 0.005
