import asyncio
from datetime import UTC, datetime, timedelta
from zoneinfo import available_timezones

import pytest

from coach.api.wire import Chosen, Refusal
from coach.features.drills.reminders import STOP, due_reminders
from coach.record.time_zones import read_zone
from coach.service.routing import choose
from tests.players import choice, text_of

SUMMER = datetime(2026, 7, 1, tzinfo=UTC)


@pytest.mark.parametrize(
    ("text", "hours"),
    [
        *[("Chicago", -5), ("new york", -4), ("Europe/Paris", 2), ("São Paulo", -3), ("EST", -4), ("Pacific time", -7)],
        *[("Mumbai", 5.5), ("Austin, TX", -5), ("utc", 0), ("UTC+2", 2), ("GMT -8", -8), ("+5:45", 5.75), ("+0", 0)],
    ],
)
def test_a_zone_is_read_as_people_type_it(text, hours):
    zone = read_zone(text)
    assert SUMMER.astimezone(zone).utcoffset() == timedelta(hours=hours)
    assert str(read_zone(str(zone))) == str(zone)


def test_every_places_zone_is_read_by_its_name():
    for name in available_timezones():
        if name.startswith(("America/", "Europe/", "Asia/", "Africa/", "Australia/", "Pacific/")):
            assert str(read_zone(name)) == name


@pytest.mark.parametrize("text", ["", "Atlantis", "UTC+15", "UTC+2:75", "../../etc/passwd", "localtime", "\0", "5"])
async def test_an_unknown_zone_is_refused(text):
    with pytest.raises(Refusal, match="UTC\\+2"):
        read_zone(text)


async def test_a_reminder_is_opt_in_and_sent_once_however_many_coaches_ask(player, stranger, coach, clock):
    await stranger.choose("d.zone", "Paris")
    settings = await player.tap(await player.choose("d.settings"), "Remind me at 19")
    assert "On." in text_of(settings) and await due_reminders(coach) == []
    clock.now += timedelta(hours=7)
    [(name, screen)] = [each for due in await asyncio.gather(*(due_reminders(coach) for _ in range(6))) for each in due]
    assert name == player.name and "1 of 5" in (await player.tap(screen, "Start")).title

    await player.choose("d.zone", "UTC-2")
    clock.now += timedelta(hours=2)
    assert await due_reminders(coach) == []
    clock.now += timedelta(1)
    assert len(await due_reminders(coach)) == 1
    assert "Off." in text_of(await player.tap(screen, "Stop reminders"))
    clock.now += timedelta(1)
    assert await due_reminders(coach) == []


async def test_no_reminder_comes_after_the_drill_or_in_the_night_or_to_closed_dms(player, coach, clock):
    await player.choose("d.remind.19")
    await player.daily()
    for hours, reminders in ((7, 0), (24 + 8, 0), (48 - 7, 1)):
        clock.now += timedelta(hours=hours)
        assert len(await due_reminders(coach)) == reminders
    await player.choose(STOP.id)
    clock.now += timedelta(1)
    assert await due_reminders(coach) == []


async def test_an_unsent_reminder_is_due_again_until_it_is_too_late_or_stopped(player, coach, clock):
    await player.choose("d.remind.19")
    clock.now += timedelta(hours=7)
    [reminder] = await player.client.reminders()
    for hours, reminders in ((2, 1), (2, 0), (20, 1)):
        await player.choose(reminder.retry)
        clock.now += timedelta(hours=hours)
        assert len(await due_reminders(coach)) == reminders
    await player.choose(reminder.stop)
    await player.choose(reminder.retry)
    assert await due_reminders(coach) == []


async def test_reporting_an_unsent_reminder_does_not_bring_back_a_forgotten_player(player, coach):
    for choice_id in (STOP.id, "d.unsent", "d.sent"):
        await player.choose(choice_id)
    async with coach.database.transaction() as connection:
        assert not await connection.fetch("SELECT id FROM players")


async def test_the_terminal_has_a_zone_and_no_reminder(coach):
    screen = await choose(coach, "terminal:me", Chosen(id="d.zone", answer="Tokyo"))
    assert "Asia/Tokyo, where it is 21:00" in text_of(screen) and not choice(screen, "Remind")
    with pytest.raises(Refusal, match="Discord"):
        await choose(coach, "terminal:me", Chosen(id="d.remind.8"))
