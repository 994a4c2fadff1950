import numpy as np
import pytest

from coach.explain.range_mix import RangeMix
from coach.explain.simple_rule import simple_rule
from engine.equity.made_classes import MadeClass, made_classes
from engine.rules.cards import parse_cards, shuffled
from engine.rules.ranges import Range

BOARD = parse_cards("Ks9s4d")
CLASSES = made_classes(BOARD)
EVERY_HAND = (CLASSES >= 0).astype(float)


def test_a_strategy_that_is_a_rule_is_found_and_gives_up_nothing():
    bets = (
        (CLASSES <= MadeClass.WEAK_TOP_PAIR) | (CLASSES == MadeClass.FLUSH_DRAW) | (CLASSES == MadeClass.PAIR_AND_DRAW)
    )
    bets = bets + 0.5 * (CLASSES == MadeClass.AIR)
    strategy = np.array([1 - bets, bets])
    rule = simple_rule(BOARD, EVERY_HAND, strategy, (strategy > 0) * 1.0, pot=5, passive=1)
    assert rule.lines == {1: "top pair or better, pairs with a draw, flush draws and half your air", 0: "the rest"}
    assert rule.loss == 0


def test_a_rule_has_one_size_and_is_charged_for_the_hands_that_wanted_the_other():
    weights = Range.parse("99,KQ,QQ").without(BOARD).weights  # 3 sets, 12 top pairs and 6 middle pairs.
    rows = np.select([CLASSES == MadeClass.SET, CLASSES == MadeClass.TOP_PAIR], [2, 1], 0)
    strategy = np.eye(3)[rows].T
    values = np.where(strategy > 0, 7.0, np.array([[0.0], [6.3], [0.0]]))
    values[1, rows == 0] = 0
    lines = RangeMix(BOARD, ("Check", "Bet 2", "Bet 5"), weights, strategy).rule_lines(values, 5, " bb")
    assert [(line.label, line.text) for line in lines] == [
        ("Check", "middle pairs"),
        ("Bet 2", "the rest"),
        ("", "It gives up 0.1 bb (2% of the pot), if nobody adjusts."),
    ]


def test_before_the_flop_a_rule_is_in_the_usual_shorthand():
    raises, plays = (Range.parse(text).weights for text in ("QQ+,AK", "22+,A2s+,K2s+,Q2s+,JTs,AQo+"))
    rule = simple_rule((), np.ones(1326), np.array([1 - plays, plays - raises, raises]), None, pot=4, passive=2)
    assert (
        rule.lines == {2: "QQ+, AKs, AKo", 1: "otherwise 22+, Axs-Qxs, JTs, AQo+", 0: "the rest"} and rule.loss is None
    )


@pytest.mark.parametrize("seed", range(12))
def test_any_rule_has_up_to_three_lines_and_its_loss_is_a_plain_sum(seed):
    chance, board = np.random.default_rng(seed), shuffled(seed)[: 3 + seed % 3]
    actions, classes = 2 + seed % 4, made_classes(board)
    weights, values = chance.random(1326) * (classes >= 0), chance.normal(size=(actions, 19))[:, classes]
    strategy = np.exp(3 * values) / np.exp(3 * values).sum(axis=0)
    rule = simple_rule(board, weights, strategy, values, pot=10, passive=1 + seed % 2)
    assert 1 <= len(rule.lines) <= 3 and list(rule.lines.values())[-1] in ("the rest", "everything")
    assert set(np.flatnonzero(rule.strategy @ weights)) == set(rule.lines)
    given_up = sum(weights[held] * (strategy - rule.strategy)[:, held] @ values[:, held] for held in range(1326))
    assert rule.loss == pytest.approx(max(given_up / weights.sum(), 0))
    bars = RangeMix(board, tuple("abcde"[:actions]), weights, strategy).by_class()
    assert sum(bar.share * np.array(bar.mix) for bar in bars) == pytest.approx(
        strategy @ weights / weights.sum(), abs=0.01
    )
