from datetime import timedelta

from railbird.bot.reminders import send_reminders
from railbird.coach.client import CoachClient
from tests.bot.harness import has, text
from tests.conftest import execute


async def reminded(world, service, database_url):
    """The clock is moved to a minute after the reminder is due, which is then sent twice."""
    due = execute(database_url, "SELECT remind_at - now() FROM drill_settings")
    service.ahead, before = due + timedelta(minutes=1), len(world.dm.history())
    for _ in range(2):
        await send_reminders(world.env.bot, CoachClient(world.http))
    await world.env.settle()
    return world.dm.history()[before:]


async def test_a_reminder_is_sent_once_and_closed_dms_turn_it_off(world, service, database_url):
    await CoachClient(world.http).choose(f"discord:{world.user.id}", "d.remind.12")
    [message] = await reminded(world, service, database_url)
    assert "drill is ready" in text(message) and has(message, "Stop reminders")
    world.close_dms()
    assert not await reminded(world, service, database_url)
    assert execute(database_url, "SELECT remind_at FROM drill_settings") is None


async def test_a_topic_and_the_leaderboard_are_reached_by_their_commands(world):
    assert "River" in text((await world.user.slash("drill", topic="river")).response)
    board = (await world.member.slash(world.channel, "leaderboard")).response
    assert "Nobody has joined" in text(board) and has(board, "Join")
