"""Sending the daily reminders that players have asked for."""

import asyncio
from contextlib import suppress

import discord
import structlog

from railbird.bot.buttons import user_id
from railbird.bot.render import new_message
from railbird.coach.client import CoachClient
from railbird.coach.wire import Refusal

_EVERY = 60  # In seconds.


async def keep_reminding(bot: discord.Client, coach: CoachClient) -> None:
    await bot.wait_until_ready()
    while True:
        with suppress(Refusal):
            await send_reminders(bot, coach)
        await asyncio.sleep(_EVERY)


async def send_reminders(bot: discord.Client, coach: CoachClient) -> None:
    """A player whose DMs are closed isn't tried again."""
    for reminder in await coach.reminders():
        try:
            channel = await bot.create_dm(discord.Object(owner := user_id(reminder.player)))
            await channel.send(**new_message(reminder.screen, owner))
        except (discord.Forbidden, discord.NotFound):
            with suppress(Refusal):
                await coach.choose(reminder.player, reminder.stop)
        except (discord.HTTPException, OSError, ValueError):
            structlog.get_logger().warning("a reminder was not sent", exc_info=True)
