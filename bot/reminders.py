"""Sends the daily reminders that players have asked for."""

import asyncio
from collections import deque

import discord
import structlog

from bot.buttons import user_id
from bot.codes import DMS_CLOSED, DMS_TOO_FAST, UNKNOWN_USER
from bot.render import new_message
from coach.api.client import CoachClient
from coach.api.wire import Refusal, Reminder, Unavailable

_EVERY = 60  # In seconds.


class ReminderSender:
    def __init__(self, bot: discord.Client, coach: CoachClient) -> None:
        self._bot, self._coach = bot, coach
        self._to_report = deque[tuple[str, str]]()
        """For each reminder, the player and the choice that tells the coach what became of it."""

    async def run(self) -> None:
        """Send the reminders that are due, once a minute, until cancelled."""
        await self._bot.wait_until_ready()
        while True:
            try:
                await self.send_due()
            except Exception:
                structlog.get_logger().warning("reminders failed, and will be tried again", exc_info=True)
            await asyncio.sleep(_EVERY)

    async def send_due(self) -> None:
        """Send each reminder that is due.

        A player who can't be reached has their reminders stopped. After any other failure, the reminder is due again,
        as it is if the bot dies before it can report.
        """
        await self._report()
        too_fast = False
        for reminder in await self._coach.reminders():
            if too_fast:
                self._to_report.append((reminder.player, reminder.retry))
                continue
            try:
                await self._send(reminder)
            except Exception as error:
                code = error.code if isinstance(error, discord.HTTPException) else None
                if code in (*DMS_CLOSED, UNKNOWN_USER):
                    self._to_report.append((reminder.player, reminder.stop))
                else:
                    structlog.get_logger().warning("a reminder was not sent, and will be tried again", exc_info=True)
                    self._to_report.append((reminder.player, reminder.retry))
                    too_fast = code == DMS_TOO_FAST
            else:
                self._to_report.append((reminder.player, reminder.sent))
                await self._report()
        await self._report()

    async def _send(self, reminder: Reminder) -> None:
        owner = user_id(reminder.player)
        channel = await self._bot.create_dm(discord.Object(owner))
        # Discord drops a repeat of a recent nonce, so a message whose receipt was lost doesn't come twice.
        await channel.send(**new_message(reminder.screen, owner), nonce=owner)

    async def _report(self) -> None:
        """Tell the coach what became of each reminder. If it is unavailable, the reports wait for the next pass."""
        for _ in range(len(self._to_report)):
            player, choice_id = self._to_report.popleft()
            try:
                await self._coach.choose(player, choice_id)
            except Unavailable:
                self._to_report.append((player, choice_id))
            except Refusal:
                structlog.get_logger().warning("the coach refused to hear of a reminder", exc_info=True)
