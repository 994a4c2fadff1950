import random

import numpy as np
import pytest

from coach.hud.deviations import Estimate
from coach.hud.evidence import count
from engine.bots.character import Character
from engine.bots.policy import Policy
from engine.bots.pool_likelihood import conduct_of
from engine.bots.pool_model import CHOICES, FEATURES, HIDDEN, N_SHAPES, Deviation, pool_record
from engine.rules.cards import shuffled
from engine.rules.hand import Hand
from engine.rules.setup import Setup
from lab.plots import draw_plot
from lab.pool.calls import real_calls
from lab.pool.measure import measure
from lab.tables.pools.fit import Network, example_of, gradient
from lab.tables.pools.hands import RealHand, live_hands
from tests.hands import play

RIVER = "Kh8c4d2s9c"


def test_the_fits_gradient_is_the_slope_of_its_likelihood():
    chance, outputs = np.random.default_rng(0), CHOICES * N_SHAPES
    shapes = (2, FEATURES + 1, outputs), (2, FEATURES + 1, HIDDEN), (2, HIDDEN, outputs)
    network, way = (Network(*(chance.normal(size=shape) * 0.05 for shape in shapes)) for _ in range(2))
    conducts = (conduct_of(hand, seat) for hand in live_hands(12, seed=1) for seat in range(hand.setup.seats))
    examples = [example_of(each, pool_record("live"), np.ones(1)) for each in conducts if each]
    for index, slopes in enumerate(gradient(network, examples)[1]):
        up, down = (
            gradient(network._replace(**{Network._fields[index]: network[index] + step * way[index]}), examples)[0]
            for step in (0.02, -0.02)
        )
        assert (slopes * way[index]).sum() == pytest.approx((up - down) / 0.04, rel=0.03, abs=0.05)


def test_a_players_deviation_is_found_from_their_hands():
    chance, real, estimates = random.Random(3), Deviation(preflop_folds=-2, bets=-1.2), [Estimate(), Estimate()]
    for number in range(400):
        seats = [number % 3, (number + 1) % 3]
        players = [Character("home", deviation=real if seat == seats[0] else Deviation()) for seat in range(3)]
        hand = Hand.deal(Setup.standard([10_000] * 3), shuffled(number))
        while not hand.over:
            hand = hand.act(Policy(tuple(each.style() for each in players)).choose(hand.spot(), chance))
        for seat, estimate in zip(seats, estimates, strict=True):
            estimate.add(hand, seat, pool_record("home"))
    odd, typical = (each.deviation for each in estimates)
    assert odd.preflop_folds < -1.2 and odd.bets < -0.6 and max(map(abs, typical)) <= 0.6


def test_the_evidence_counts_each_kind_of_bet_and_leaves_out_the_files_owner():
    hand = play("f f f r250 f c / x x / x x / b400 r1200 c", cards={"BB": "KdQd", "BTN": "6d5d"}, board=RIVER)
    counts = count([(hand, None)])
    assert (counts["bluffs river raise"], counts["bluffs medium river bet"]) == ([1, 1], [0, 1])
    assert (counts["made open"], counts["made 3-bet"], counts["folded river raise"]) == ([1, 4], [0, 2], [0, 1])
    assert "bluffs river raise" not in count([(hand, 5)])


def test_where_losers_muck_only_all_in_calls_are_tested():
    both, line = {"BB": "KdQd", "BTN": "6d5d"}, "f f f r250 f c / x x / x x /"
    hands = [play(f"{line} {end}", cards=both, board=RIVER) for end in ("b400 c", "b9750 c")]
    mucked = play(f"{line} b400 c", cards={"BB": "KdQd"}, board=RIVER)
    sizes = [
        [call.taken.to for call in real_calls("home", [RealHand(hand, (), None, 0) for hand in each])]
        for each in (hands, [*hands, mucked])
    ]
    assert sizes == [[400, 9_750], [9_750]]


@pytest.mark.slow
def test_on_files_left_out_a_pool_foretells_people_better_than_the_solver(shared):
    rows = measure(40, 0, shared / "pools", lambda *_: None)
    assert all(row["fitted"] > row["solver"] for row in rows if row["measure"] in ("actions", "shown hands"))
    assert all(abs(row["fitted"] - row["real"]) <= 3 for row in rows if row["measure"].endswith("%"))
    assert draw_plot("pool", rows).startswith(b"\x89PNG")
