import asyncio
from datetime import timedelta

import aiohttp
import pytest

from bot import reminders
from bot.reminders import ReminderSender
from coach.api.client import CoachClient
from tests.bot.harness import has, text
from tests.conftest import execute


async def subscribe(world, service, database_url, *users):
    """The clock is then moved to a minute after their reminders are due."""
    for user in users:
        await CoachClient(world.http).choose(f"discord:{user.id}", "d.remind.12")
    service.ahead = execute(database_url, "SELECT max(remind_at) - now() FROM drill_settings") + timedelta(minutes=1)


async def reminded(world, service, database_url):
    """The clock is moved to a minute after the reminder is due, which is then sent twice."""
    due = execute(database_url, "SELECT remind_at - now() FROM drill_settings")
    service.ahead, before = due + timedelta(minutes=1), len(world.dm.history())
    for _ in range(2):
        await ReminderSender(world.env.bot, CoachClient(world.http)).send_due()
    await world.env.settle()
    return world.dm.history()[before:]


async def test_a_reminder_is_sent_once_and_closed_dms_turn_it_off(world, service, database_url):
    await CoachClient(world.http).choose(f"discord:{world.user.id}", "d.remind.12")
    [message] = await reminded(world, service, database_url)
    assert "drill is ready" in text(message) and has(message, "Stop reminders")
    world.close_dms()
    assert not await reminded(world, service, database_url)
    assert execute(database_url, "SELECT remind_at FROM drill_settings") is None


@pytest.mark.parametrize(("status", "code"), [(403, 40003), (500, 0)])
async def test_a_reminder_that_fails_for_a_passing_reason_comes_on_the_next_pass(
    world, service, database_url, status, code
):
    await subscribe(world, service, database_url, world.user)
    world.env.inject_error("POST", "/users/@me/channels", status=status, code=code)
    for sent in (0, 1, 1):
        await ReminderSender(world.env.bot, CoachClient(world.http)).send_due()
        assert len(world.dm.history()) == sent
    assert execute(database_url, "SELECT remind_hour FROM drill_settings") == 12


async def test_once_dms_are_opened_too_fast_the_rest_wait_for_the_next_pass(world, service, database_url):
    users = [world.env.create_user(name) for name in "abc"]
    await subscribe(world, service, database_url, *users)
    world.env.inject_error("POST", "/users/@me/channels", status=403, code=40003)
    for sent in (0, 1):
        await ReminderSender(world.env.bot, CoachClient(world.http)).send_due()
        assert [len(user.dm_channel.history()) for user in users] == [sent] * 3


async def test_a_reminder_is_kept_through_an_outage_of_discord_and_the_coach(world, service, database_url, monkeypatch):
    async def drop_both(_):
        service.stop()
        raise aiohttp.ServerDisconnectedError

    await subscribe(world, service, database_url, world.user)
    reminding = ReminderSender(world.env.bot, CoachClient(world.http))
    with monkeypatch.context() as patch:
        patch.setattr(world.env.bot, "create_dm", drop_both)
        await reminding.send_due()
    service.start()
    for _ in range(2):
        await reminding.send_due()
    assert len(world.dm.history()) == 1


async def test_a_reminder_whose_bot_died_holding_it_is_sent_once_by_the_next(world, service, database_url):
    await subscribe(world, service, database_url, world.user)
    assert await CoachClient(world.http).reminders()
    for minutes, sent in ((1, 0), (2, 1), (3, 1), (24 * 60, 2)):
        service.ahead += timedelta(minutes=minutes)
        await ReminderSender(world.env.bot, CoachClient(world.http)).send_due()
        assert len(world.dm.history()) == sent


async def test_an_unforeseen_error_is_logged_and_reminders_go_on(world, monkeypatch):
    passes, second_pass = [], asyncio.Event()

    async def fail_once(request):
        passes.append(request)
        if len(passes) == 1:
            raise RuntimeError
        second_pass.set()

    world.http.event_hooks["request"].append(fail_once)
    monkeypatch.setattr(reminders, "_EVERY", 0)
    running = asyncio.create_task(ReminderSender(world.env.bot, CoachClient(world.http)).run())
    await asyncio.wait_for(second_pass.wait(), 60)
    running.cancel()
    assert world.logs[-1]["event"] == "reminders failed, and will be tried again"


async def test_a_topic_and_the_leaderboard_are_reached_by_their_commands(world):
    assert "River" in text((await world.user.slash("drill", topic="river")).response)
    board = (await world.member.slash(world.channel, "leaderboard")).response
    assert "Nobody has joined" in text(board) and has(board, "Join")
