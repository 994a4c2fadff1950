import random
from collections import Counter, defaultdict
from datetime import UTC, date, datetime, time, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest

from coach.api.wire import Refusal
from coach.features.drills.puzzle_filter import is_trivial
from coach.features.drills.reminders import due_reminders
from coach.features.drills.schedule import due_by_day
from coach.record.drill_days import days_done
from tests.players import text_of

CHICAGO, FIRST = ZoneInfo("America/Chicago"), date(2026, 2, 20)  # Its clocks go forward on 8 March.
AWAY = range(26, 40)


async def test_sixty_days_with_a_clock_change_and_a_fortnight_away(player, coach, clock):
    """The learner misses a third of new spots until day 46, and knows each from then on."""

    def set_clock(day, hour, minute):
        clock.now = datetime.combine(day, time(hour, minute), CHICAGO).astimezone(UTC)

    def knows(question):
        days = seen[question.puzzle.id]
        days.append(number)
        if len(days) == 1 and number < 46 and chance.random() < 1 / 3:
            missed.append(question.puzzle.id)
            return False
        return True

    chance, seen, missed, shared, reminded = random.Random(7), defaultdict(list), [], [], Counter()
    set_clock(FIRST, 0, 0)
    await player.choose("d.zone", "Chicago")
    await player.choose("d.remind.8")
    for number in range(60):
        day = FIRST + timedelta(number)
        set_clock(day, 0, 1)
        async with coach.database.transaction() as connection:
            week = await due_by_day(connection, player.name, clock.now, 7)
        assert max(week) <= 2
        for hour in (7, 8, 9):
            set_clock(day, hour, 0)
            reminded[hour] += len(await due_reminders(coach))
        if number in AWAY:
            continue
        # Just after one midnight, and just before the next: in UTC, two of these drills often share a date.
        set_clock(day, *((9, 30), (23, 59))[number % 2])
        asked, summary = await player.daily(knows)
        assert summary.title.startswith(f"Railbird {day.day} {day:%b}")
        assert sum(bool(each.source) for each in asked) == week[0]
        shared += [each.puzzle for each in asked[:3]]
        if number in (16, 17, 25, 40):
            assert f"Streak: {1 if number == 40 else number + 1} day" in text_of(summary)
            set_clock(day, 23, 59)
            assert (await player.choose("go.drill")).title == summary.title

    async with coach.database.transaction() as connection:
        assert (
            await days_done(connection, player.name) == [FIRST + timedelta(n) for n in range(60) if n not in AWAY][::-1]
        )
    assert reminded == {7: 0, 8: 60, 9: 0}
    assert len({each.id for each in shared}) == len(shared)
    assert not any(map(is_trivial, shared))
    assert max(Counter(each.answer_class for each in shared).values()) < 0.45 * len(shared)
    waits = [seen[each][1] - seen[each][0] for each in missed]
    mastered = await player.count("drill_cards WHERE due IS NULL")
    print(f"\n{len(missed)} missed, back after {sorted(Counter(waits).items())} (days, spots), {mastered} mastered")
    assert len(missed) > 25 and waits.count(1) > 0.7 * len(waits)
    assert max(len(seen[each]) for each in missed) <= 4 and mastered


async def test_a_missed_spot_comes_back_ever_more_rarely_until_it_is_mastered(player, clock):
    await player.answer(await player.command("drill", about="anything"), right=False)
    days, lines = [0], set()
    for day in range(1, 120):
        clock.now += timedelta(1)
        try:
            screen = await player.choose("d.topic.my-misses")
        except Refusal:
            continue
        days.append(day)
        lines.add((await player.question(screen)).puzzle.line)
        await player.answer(screen)
    gaps = [later - earlier for earlier, later in pairwise(days)]
    assert gaps == [1, 4, 17]
    assert len(lines) == len(gaps) and await player.count("drill_cards WHERE due IS NOT NULL") == 0


async def test_a_new_miss_does_not_queue_behind_those_from_before_an_absence(player, clock):
    await player.drill(await player.command("drill", about="anything"), 12, lambda _: False)
    clock.now += timedelta(14)
    asked, summary = await player.daily(lambda question: question.number != 1)
    assert [bool(each.source) for each in asked] == [False] * 3 + [True] * 2 and "done" in text_of(summary)
    clock.now += timedelta(1)
    assert asked[1].puzzle.id in [each.puzzle.id for each in (await player.daily())[0]]
    with pytest.raises(Refusal, match="None of your misses"):
        await player.drill(await player.command("drill", about="my misses"), 12)
