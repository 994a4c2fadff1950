"""An upgrade moves no rating and no leak, though the grades, the scales and the leaks' thresholds have all changed."""

import random
from dataclasses import replace
from functools import partial
from itertools import pairwise

import pytest

from coach.judge.verdict import VERSION
from coach.record.leaks.catalogue import LEAKS
from coach.record.leaks.store import leaking
from coach.record.ratings.rating import rate_hands, skill_rating
from coach.record.ratings.scale import scale_for, shipped_scale
from engine.rules.games import Game
from tests.coach.features.progress.records import ask, record

AT_THE_FIRST_RELEASE = {Game.CASH: 54.453, Game.TOURNAMENT: 49.816, Game.LIMIT: 51.430}
"""The ratings that commit f783d4e gives to `long_record`."""


def long_record():
    """3,000 hands graded by version 2, by a player who checks two good rivers in five. Some hands have no decision."""
    chance, rows = random.Random(0), []
    for hand in range(3_000):
        if hand % 7 == 0:
            rows.append((hand, 0, 0, [], None, None))
            continue
        rows.append((hand, 3 * (chance.random() < 0.04), 2 * (chance.random() < 0.002), [], None, 2))
        if hand % 11 == 0:
            rows.append((hand, 0, 0, ["river_checks"], "river_checks" if hand % 5 < 2 else None, 2))
    return rows


def ratings(rows, game):
    return [rating for _, rating in rate_hands(rows, partial(scale_for, game))]


@pytest.mark.parametrize("game", Game)
def test_a_long_record_rates_as_it_did_before_the_upgrade(game):
    rating = ratings(long_record(), game)[-1]
    assert (rating.value, rating.penalty) == (pytest.approx(AT_THE_FIRST_RELEASE[game], abs=0.001), 5)


@pytest.mark.parametrize("game", Game)
def test_new_hands_bring_it_to_todays_scale_by_small_steps(game):
    later = [(hand, 0.1, 0, [], None, VERSION) for hand in range(3_000, 8_000)]
    values = [rating.value for rating in ratings(long_record() + later, game)[2_999:]]
    assert max(abs(after - before) for before, after in pairwise(values)) < 0.2
    assert values[-1] == pytest.approx(shipped_scale(game).rating(10, penalty=5), abs=0.1)


@pytest.mark.parametrize(("version", "slips"), [(2, 5), (VERSION, 7)])
def test_a_leak_takes_as_much_evidence_as_it_did_in_the_release_that_graded_it(version, slips):
    rows = [(hand, 0, 0, ["too_many_pots"], "too_many_pots", version) for hand in range(10)]
    assert [rating.penalty for rating in ratings(rows, Game.CASH)] == [0] * (slips - 1) + [5] * (11 - slips)


async def test_stored_decisions_count_by_their_own_version(coach, monkeypatch):
    await record(coach, ["walks", "rags", "steals", "surrenders"] * 10)
    async with coach.database.transaction() as connection:
        await connection.execute("UPDATE decisions SET verdict = jsonb_set(verdict, '{version}', '2')")
    # At this rate no leak could be confirmed.
    monkeypatch.setitem(LEAKS, "surrendered_big_blind", replace(LEAKS["surrendered_big_blind"], habit=1))
    rating, [leak] = await ask(coach, skill_rating), await ask(coach, leaking)
    assert leak.confirmed
    assert rating.value == pytest.approx(50 + 40 / 200 * (88.183 - 2.649 * rating.cost_per_100 - 5 - 50))
