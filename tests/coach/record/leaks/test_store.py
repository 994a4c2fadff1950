import random

from coach.features.dealing.presets import leak_to_exploit
from coach.record.leaks.catalogue import LEAKS
from coach.record.leaks.evidence import Evidence, Threshold
from coach.record.leaks.store import commonest_blunder, focus, leaking
from tests.coach.features.progress.records import ask, record


def after(habit, rate, chances, chance):
    evidence = Evidence(Threshold(habit))
    for _ in range(chances):
        evidence.add(chance.random() < rate)
    return evidence


def test_a_habit_is_confirmed_and_the_odd_slip_is_not():
    chance = random.Random(3)
    for habit in (0.04, 0.1, 0.25):
        chances = round(20 / habit)
        assert sum(after(habit, 2.5 * habit, chances, chance).confirmed for _ in range(100)) >= 98
        assert sum(after(habit, habit / 3, chances, chance).confirmed for _ in range(100)) <= 2


def test_a_sound_player_is_seldom_ever_told_of_too_many_pots_and_a_loose_one_soon_is():
    def ever_told(rate, chances, chance):
        evidence = LEAKS["too_many_pots"].evidence()
        for _ in range(chances):
            evidence.add(chance.random() < rate)
        return evidence.ever_confirmed

    # In 5,000 hands of fixed-limit, the calibration's flawless player slips on 7% of 3,400 chances.
    chance = random.Random(0)
    assert sum(ever_told(0.07, 3_400, chance) for _ in range(100)) <= 10
    assert sum(ever_told(0.35, 70, chance) for _ in range(100)) >= 95


def test_a_long_habit_clears_as_soon_as_a_short_one_and_can_come_back():
    for length in (20, 2_000):
        evidence, standings = after(0.25, 1, length, random.Random(0)), []
        for shown in [False] * 28 + [True] * 6:
            evidence.add(shown)
            standings.append(evidence.status)
        assert standings == ["confirmed"] * 27 + ["cleared"] * 3 + ["watched"] * 3 + ["confirmed"]


async def test_the_focus_is_the_costliest_confirmed_leak_and_a_dearer_slip_is_only_watched(coach):
    hands = await record(coach, ["surrenders"] * 8 + ["folds aces"] * 3 + ["defends"])
    tight, blind = await ask(coach, leaking)
    assert (tight.key, tight.times, tight.chances, tight.confirmed) == ("too_tight", 3, 3, False)
    assert (blind.key, blind.times, blind.chances, blind.confirmed) == ("surrendered_big_blind", 8, 9, True)
    assert abs(blind.cost_bb - 8 * hands[0][1][0].cost_bb) < 1e-9
    assert abs(blind.cost_per_100 - 100 * blind.cost_bb / 12) < 1e-9
    assert tight.examples == [entry.id for entry, _ in hands[8:10]]
    assert await ask(coach, focus) == "surrendered_big_blind" == await ask(coach, leak_to_exploit, 70)


async def test_the_commonest_blunder_is_of_the_last_100_decisions_and_is_exploited(coach):
    await record(coach, ["folds aces"] + ["surrenders"] * 2 + ["rags"] * 97 + ["walks"] * 3)
    assert await ask(coach, commonest_blunder) == "too_tight" == await ask(coach, leak_to_exploit, 70)
    assert await ask(coach, leak_to_exploit, 50) is None
    await record(coach, ["rags"], source="review")
    assert await ask(coach, commonest_blunder) is None
