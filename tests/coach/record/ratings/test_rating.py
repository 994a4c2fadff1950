import random
from dataclasses import replace
from datetime import timedelta

import pytest

from coach.features.dealing.standard import POLICY, SETUP
from coach.judge.judge import judge
from coach.judge.verdict import VERSION
from coach.record.leaks.catalogue import leaks_at
from coach.record.leaks.store import focus, leaking
from coach.record.ratings.decisions import rated_loss
from coach.record.ratings.rating import SkillRating, rate_hands, skill_rating
from coach.record.ratings.scale import Scale, shipped_scale
from coach.record.ratings.store import load_ratings
from engine.rules.betting import FOLD
from engine.rules.cards import shuffled
from engine.rules.games import Game
from engine.rules.hand import Hand
from tests.coach.features.progress.records import ask, record

SCALE = Scale(top=90, slope=1)
TRICKS = {
    "fold": lambda betting: FOLD if betting.to_call else betting.check_or_call(),
    "call": lambda betting: betting.check_or_call(),
    "shove": lambda at: at.bet_or_raise(at.raise_bounds[1]) if at.raise_bounds else at.check_or_call(),
}


def steps(costs, doubts=None, leaks=()):
    marked = ((hand, cost, doubts[hand] if doubts else 0, [], None, VERSION) for hand, cost in enumerate(costs))
    slips = ((len(costs) - 1, 0, 0, [key], key, VERSION) for key in leaks for _ in range(20))
    return [each for _, each in rate_hands([*marked, *slips], lambda _: SCALE)]


def test_it_is_pulled_towards_50_until_exactly_200_hands():
    made = steps([0.2] * 300)
    assert [made[hands - 1].value for hands in (100, 200, 300)] == pytest.approx([60, 70, 70])
    assert made[198].value < 69.95 and not made[198].settled and made[199].settled


@pytest.mark.parametrize(
    ("value", "band"),
    [(0, "Beginner"), (24, "Beginner"), (25, "Improving"), (45, "Solid amateur"), (64.4, "Solid amateur"),
     (64.6, "Strong amateur"), (79, "Strong amateur"), (80, "Low pro")],
)  # fmt: skip
def test_the_band_is_that_of_the_number_shown(value, band):
    assert SkillRating(value).band == band


def test_confirmed_leaks_take_off_up_to_15_and_missed_exploits_nothing():
    keys = ["flop_folds", "chasing", "paying_off", "sizing"]
    assert [steps([0] * 200, leaks=keys[:count])[-1].value for count in range(5)] == [90, 85, 80, 75, 75]
    assert steps([0] * 200, leaks=["bluffing_callers"])[-1].value == 90


def test_recent_play_counts_most():
    assert steps([0.6] * 500 + [0] * 500)[-1].value > 70 > 50 > steps([0] * 500 + [0.6] * 500)[-1].value


def test_dodging_decisions_never_raises_it_even_for_a_player_who_dodges_just_their_mistakes():
    for seed in range(20):
        chance = random.Random(seed)
        often, start = chance.uniform(0.05, 0.3), chance.randrange(400)
        costs = [chance.expovariate(0.5) * (chance.random() < often) for _ in range(800)]
        doubts = [0] * start + [cost * chance.uniform(1, 2) for cost in costs[start:]]
        honest, dodging = steps(costs), steps(costs[:start] + [0] * (800 - start), doubts)
        for before, after, fair in zip(dodging, dodging[1:], honest[1:], strict=False):
            assert after.value <= max(before.value, fair.value) + 1e-9


async def test_peeking_or_quitting_on_the_hard_hands_earns_nothing_and_costs_nothing(coach):
    await record(coach, ["rags", "rags", "defends"] * 10, player="honest")
    await record(coach, ["rags", "rags", "defends"] * 10, player="peeks", peeks=[5])
    await record(coach, ["walks out", "rags", "rags"] * 10, player="quits")
    honest, peeks, quits = [await ask(coach, skill_rating, player=each) for each in ("honest", "peeks", "quits")]
    assert honest.value > 54 and 50 <= peeks.value < 50.5 and quits.value == 50


@pytest.mark.parametrize("trick", TRICKS)
def test_no_cheap_trick_rates_45(trick, full):
    """Only the decisions before the flop are judged. Later ones could only add to the cost."""
    chance, marked = random.Random(trick), []
    for number in range(200):
        hand, hero = Hand.deal(SETUP, shuffled(number)), number % 6
        marked.append((number, 0, 0, [], None, None))
        while not (hand.over or hand.betting.street or hand.betting.folded[hero]):
            spot = hand.spot()
            action = TRICKS[trick](spot.betting) if spot.seat == hero else POLICY.choose(spot, chance)
            if spot.seat == hero:
                verdict = judge(spot, action)
                marked.append((number, rated_loss(spot, verdict), 0, *leaks_at(spot, verdict), VERSION))
                if not full:
                    break
            hand = hand.act(action)
    *_, (_, rating) = rate_hands(marked, lambda _: shipped_scale())
    print(trick, rating)
    assert rating.settled and rating.value < 45


async def test_a_learner_who_mends_a_leak_sees_it_cleared_and_the_rating_rise(coach):
    start, seen = coach.now(), []
    for day in range(60):
        today = replace(coach, now=lambda day=day: start + timedelta(days=day))
        await record(today, ["rags", "steals", "walks", "rags", "surrenders" if day < 20 else "defends"])
        if day in (0, 19, 20, 59):
            [leak] = await ask(coach, leaking)
            overall = (await ask(coach, load_ratings))["overall"].value
            seen.append((leak.status, await ask(coach, focus), await ask(coach, skill_rating), overall))
    standings, focuses, headlines, overall = zip(*seen, strict=True)
    assert standings == ("watched", "confirmed", "confirmed", "cleared")
    assert focuses == (None, "surrendered_big_blind", "surrendered_big_blind", None)
    assert [each.penalty for each in headlines] == [0, 5, 5, 0]
    assert headlines[3].value > headlines[1].value + 15 and overall[3] > overall[1] + 100
    assert await ask(coach, skill_rating, Game.CASH, start + timedelta(days=19)) == headlines[1]
