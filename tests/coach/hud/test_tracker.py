import random

import pytest

from coach.hud.pool_stats import POOLS, pool_rates
from coach.hud.tracker import DECIDED, STATS, stats_at_stake, tracked
from tests.hands import play, random_hand

CBET_CALLED = "f f f r250 f c / x b200 c /"


@pytest.mark.parametrize(
    ("actions", "seat", "stat", "counts"),
    [
        ("f f f r250 f f", "BTN", "steal", (1, 1)),
        ("f f f f c x", "SB", "steal", (0, 1)),
        ("c f f r400", "BTN", "steal", None),
        ("f r250", "HJ", "steal", None),
        ("f f r250 f f c", "BB", "blind_defence", (1, 1)),
        ("f f r250 c f c", "BB", "blind_defence", None),
        ("r250 f f f f c", "BB", "blind_defence", None),
        ("f f f r250 r1000 f f", "BTN", "fold_to_three_bet", (1, 1)),
        ("f f f r250 r1000 f f", "BB", "fold_to_three_bet", None),
        ("f f f r250 r1000 f r2300", "BTN", "four_bet", (1, 1)),
        ("f f f r250 r10000 f c", "BTN", "four_bet", None),
        (f"{CBET_CALLED} x b500 r1500", "BB", "check_raise", (1, 2)),
        (f"{CBET_CALLED} x x", "BTN", "turn_barrel", (0, 1)),
        (f"{CBET_CALLED} b300 c", "BTN", "turn_barrel", None),
        ("f f f r250 f c / x x / x b300", "BTN", "turn_barrel", None),
        ("f f f r250 f c / x b200 r600 c / x b900", "BTN", "turn_barrel", None),
        (f"{CBET_CALLED} x", "BTN", "showdown", None),
    ],
)
def test_what_is_a_chance_at_each_stat(actions, seat, stat, counts):
    hand = play(actions, board="Ks9h4d2cQs")
    assert tracked(hand, hand.setup.positions.index(seat), None).get(stat) == counts


def test_the_stats_at_stake_in_a_hands_decisions_add_up_to_its_count():
    chance, compared = random.Random(8), set()
    for hand in (random_hand(chance) for _ in range(500)):
        seat = chance.choice([move.seat for move in hand.moves[-3:]] or [0])
        counts = tracked(hand, seat, None)
        committed = [stats_at_stake(spot, [action])[0] for spot, action in hand.decisions(seat)]
        for stat in DECIDED:
            done, (hits, chances) = [each[stat] for each in committed if stat in each], counts.get(stat, (0, 0))
            # A limp and then a raise is a PFR, though the first decision wasn't.
            assert len(done) == chances
            assert sum(done) == hits or (stat in ("vpip", "pfr") and len(committed) > 1 and not done[0])
            compared |= {stat} if done else set()
    assert compared == DECIDED.keys()


@pytest.mark.parametrize("pool", POOLS)
def test_each_pool_has_every_stat(pool):
    assert pool_rates(pool).keys() == STATS.keys() and all(0 < rate < 1 for rate in pool_rates(pool).values())
