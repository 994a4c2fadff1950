"""Showing screens in messages, and keeping a message up to date while its screen has more to come."""

import asyncio
import io
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any
from weakref import WeakValueDictionary

import discord

from railbird.bot.buttons import player_id
from railbird.bot.markup import remark
from railbird.bot.places import is_private, send_privately
from railbird.bot.render import edited_message, new_message
from railbird.bot.replies import reply
from railbird.coach.client import CoachClient
from railbird.coach.wire import Refusal, Screen

_SOONEST = 1  # In seconds, in case the coach's clock is behind ours.


@dataclass
class _Showing:
    """The screen that a message has last been given. Edits take turns, so a late verdict never undoes a tap."""

    screen: Screen
    editing: asyncio.Lock = field(default_factory=asyncio.Lock)


class Messages:
    def __init__(self, coach: CoachClient) -> None:
        self._coach = coach
        self._showing: WeakValueDictionary[int, _Showing] = WeakValueDictionary()

    async def open(self, interaction: discord.Interaction, screen: Screen, *, dm: bool = False) -> None:
        """In a new message, in the player's own place. The interaction has been deferred."""
        if is_private(interaction, screen.table):
            message = await reply(interaction, **new_message(screen, interaction.user.id))
        else:
            message, where = await send_privately(interaction, screen, dm=dm)
            await reply(interaction, content=where, ephemeral=True)
        await self.follow(message, screen, interaction.user.id)

    async def replace(self, interaction: discord.Interaction, message: discord.Message, screen: Screen) -> None:
        """In the message that was tapped."""
        showing = self._showing.setdefault(message.id, _Showing(screen))
        showing.screen = screen
        await self._edit(showing, screen, interaction.edit_original_response, interaction.user.id)
        if screen.notice:
            await reply(interaction, content=remark(screen.notice), ephemeral=True)
        if screen.downloads:
            await reply(
                interaction, files=[discord.File(io.BytesIO(each.content), each.name) for each in screen.downloads]
            )
        await self.follow(message, screen, interaction.user.id)

    async def follow(self, message: discord.Message, screen: Screen, owner: int) -> None:
        """Until nothing more is coming, or a tap takes the message over."""
        showing = self._showing.setdefault(message.id, _Showing(screen))
        # An ordinary edit, since a long review outlasts an interaction's token.
        edit = discord.PartialMessage(channel=message.channel, id=message.id).edit
        while showing.screen is screen:
            if not screen.follow:
                await self._polish(showing, edit, owner)
            if showing.screen is not screen or not (choice := screen.follow or await self._expired(showing)):
                return
            try:
                later = await self._coach.choose(player_id(owner), choice)
            except Refusal:
                # A table may well have been closed before its clock runs out.
                if showing.screen is screen and screen.follow:
                    raise
                return
            if showing.screen is screen:
                showing.screen = screen = later
                await self._edit(showing, screen, edit, owner)

    async def _polish(self, showing: _Showing, edit: Callable[..., Awaitable[Any]], owner: int) -> None:
        """Put better words in the message if they come before a tap, and before its clock runs out."""
        screen = showing.screen
        with suppress(TimeoutError):
            async with asyncio.timeout(screen.expiry.seconds_left if screen.expiry else None):
                better = await self._coach.polished(player_id(owner), screen)
            async with showing.editing:
                if better and showing.screen is screen:
                    await edit(**edited_message(better, owner))

    @staticmethod
    async def _expired(showing: _Showing) -> str | None:
        """Wait for the screen's clock, if it has one. Then what to choose, unless a tap came first."""
        screen = showing.screen
        if screen.expiry is None:
            return None
        await asyncio.sleep(max(screen.expiry.seconds_left, _SOONEST))
        return screen.expiry.id if showing.screen is screen else None

    @staticmethod
    async def _edit(showing: _Showing, screen: Screen, edit: Callable[..., Awaitable[Any]], owner: int) -> None:
        async with showing.editing:
            if showing.screen is screen:
                await edit(**edited_message(screen, owner))
