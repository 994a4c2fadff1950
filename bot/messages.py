"""Shows screens in messages, and keeps a message up to date while its screen has more to come."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

import discord

from bot.buttons import player_id
from bot.channels import is_private, reopen, send_privately
from bot.codes import ARCHIVED, EXPIRED
from bot.markup import message_text
from bot.posts import Posts
from bot.render import edited_message, new_message
from bot.replies import reply, send_downloads
from bot.shards import forward_to_shard_zero
from coach.api.client import CoachClient
from coach.api.wire import Origin, Refusal, Screen, Unavailable

_SHORTEST_WAIT = 1  # In seconds, in case the coach's clock is behind ours.
_RETRY_PAUSES = (1, 2, 4, 8, 15, 30)  # In seconds, between tries for a screen that follows.

_Edit = Callable[..., Awaitable[discord.Message]]


class _TokenExpired(Exception):
    """An ephemeral message can no longer be edited."""


@dataclass
class _Showing:
    """The latest screen given to a message. Edits hold the lock, so a late verdict never overwrites a tap's result."""

    screen: Screen
    editing: asyncio.Lock = field(default_factory=asyncio.Lock)


class Messages:
    def __init__(self, coach: CoachClient, posts: Posts, *, hears_dms: bool) -> None:
        self.posts = posts
        self._hears_dms = hears_dms
        self._coach = coach
        self._closing = False
        self._waits = set[asyncio.Timeout]()
        self._showing: WeakValueDictionary[int, _Showing] = WeakValueDictionary()

    def close(self) -> None:
        """Stop waiting for clocks, outages and long reviews."""
        self._closing = True
        while self._waits:
            self._waits.pop().reschedule(0)

    async def open(self, interaction: discord.Interaction, screen: Screen, *, dm: bool = False) -> None:
        """Show a screen in a new message in the player's own channel. The interaction must have been deferred."""
        if is_private(interaction, screen.table):
            await self.answer(interaction, screen)
        else:
            message, where = await send_privately(interaction, screen, dm=dm)
            await reply(interaction, content=where, ephemeral=True)
            await self._complete(interaction, message, screen)

    async def answer(self, interaction: discord.Interaction, screen: Screen) -> None:
        """Show a screen in a new message where it was asked for. The interaction must have been deferred."""
        await self._complete(interaction, await reply(interaction, **new_message(screen, interaction.user.id)), screen)

    async def replace(self, interaction: discord.Interaction, message: discord.Message, screen: Screen) -> None:
        """Show a screen in the message that was tapped."""
        showing = self._showing.setdefault(message.id, _Showing(screen))
        showing.screen = screen
        try:
            edited = await self._edit(showing, screen, partial(_edit_tapped, interaction, message), interaction.user.id)
        except discord.NotFound:  # The message was deleted, but the move has been made, so show it in a new one.
            await self.open(interaction, screen)
            return
        # Only the edited message knows this interaction's token, which an ephemeral one needs for its later edits.
        await self._complete(interaction, edited or message, screen)

    async def _complete(self, interaction: discord.Interaction, message: discord.Message, screen: Screen) -> None:
        """Once a screen is showing, send its notice, its downloads and any post that it changed, and then follow it."""
        showing = self._showing.setdefault(message.id, _Showing(screen))
        owner = interaction.user.id
        if screen.notice:
            await reply(interaction, content=message_text(screen.notice), ephemeral=True)
        await send_downloads(interaction, screen)
        if screen.post:
            await self.posts.refresh(screen.post)
        try:
            await self.follow(message, screen, owner, interaction.guild_id)
        except _TokenExpired:
            moved, _ = await send_privately(interaction, showing.screen, dm=False)
            await self.follow(moved, showing.screen, owner, interaction.guild_id)

    async def follow(self, message: discord.Message, screen: Screen, owner: int, server: int | None = None) -> None:
        """Keep a message up to date with the screens that follow this one, its polished wording and its clock.

        Returns when nothing more is coming, a tap takes the message over, or the message or its thread is deleted.
        """
        showing = self._showing.setdefault(message.id, _Showing(screen))
        in_a_dm = isinstance(message.channel, discord.DMChannel)
        coach = self._coach.asked_in(Origin(server=None if in_a_dm else server))
        edit = partial(_edit_ephemeral if message.flags.ephemeral else _edit_plainly, message)
        with suppress(discord.NotFound):
            if in_a_dm and not self._hears_dms:
                await forward_to_shard_zero(message, screen, owner)
                return
            while showing.screen is screen and not (screen.stop and self._closing):
                if not screen.follow:
                    await self._polish(coach, showing, edit, owner)
                if showing.screen is not screen or not (choice := screen.follow or await self._expired(showing)):
                    return
                later = await self._fetch(coach, showing, choice, owner)
                if later is None or showing.screen is not screen:
                    return
                showing.screen = screen = later
                await self._edit(showing, screen, edit, owner)

    async def _fetch(self, coach: CoachClient, showing: _Showing, choice: str, owner: int) -> Screen | None:
        """Ask the coach for the next screen, and retry through a short outage. None if it is no longer wanted."""
        screen = showing.screen
        for pause in (*_RETRY_PAUSES, None):
            try:
                return await coach.choose(player_id(owner), choice)
            except Refusal as refusal:
                if isinstance(refusal, Unavailable) and pause and not await self._closes_within(pause):
                    if showing.screen is screen:
                        continue
                # A table may well have been closed before its clock runs out.
                elif showing.screen is screen and screen.follow:
                    raise
                break
        return None

    async def _closes_within(self, seconds: float) -> bool:
        """Sleep for that long or until the bot starts to shut down, and return whether it has."""
        with suppress(TimeoutError):
            async with asyncio.timeout(None) as wait:
                self._waits.add(wait)
                try:
                    await asyncio.sleep(0 if self._closing else seconds)
                finally:
                    self._waits.discard(wait)
        return self._closing

    async def _polish(self, coach: CoachClient, showing: _Showing, edit: _Edit, owner: int) -> None:
        """Put Claude's wording in the message, if it comes before a tap and before the screen's clock runs out."""
        screen = showing.screen
        with suppress(TimeoutError):
            async with asyncio.timeout(screen.expiry.seconds_left if screen.expiry else None):
                better = await coach.polished(player_id(owner), screen)
            async with showing.editing:
                if better and showing.screen is screen:
                    await edit(**edited_message(better, owner))

    async def _expired(self, showing: _Showing) -> str | None:
        """Wait for the screen's clock to run out, and return the id to choose.

        None with no clock, or if a tap came first.
        """
        screen = showing.screen
        if screen.expiry is None:
            return None
        closed = await self._closes_within(max(screen.expiry.seconds_left, _SHORTEST_WAIT))
        return screen.expiry.id if showing.screen is screen and not closed else None

    @staticmethod
    async def _edit(showing: _Showing, screen: Screen, edit: _Edit, owner: int) -> discord.Message | None:
        """Edit the message to show `screen`. Returns None, and edits nothing, if a later screen has replaced it."""
        async with showing.editing:
            return await edit(**edited_message(screen, owner)) if showing.screen is screen else None


async def _edit_tapped(interaction: discord.Interaction, message: discord.Message, **content: Any) -> discord.Message:
    try:
        return await interaction.edit_original_response(**content)
    except discord.HTTPException as error:
        if error.code not in (*EXPIRED, ARCHIVED):
            raise
        return await _edit_plainly(message, **content)


async def _edit_ephemeral(message: discord.Message, **content: Any) -> discord.Message:
    """Edit an ephemeral message. Its channel doesn't know it, so this needs its interaction's token."""
    try:
        return await message.edit(**content)
    except discord.HTTPException as error:
        if error.code in EXPIRED:
            raise _TokenExpired from error
        raise


async def _edit_plainly(message: discord.Message, **content: Any) -> discord.Message:
    """Edit a message through its channel, since a long review outlasts an interaction's token.

    If its thread has been archived meanwhile, the thread is reopened.
    """

    async def edit() -> discord.Message:
        for file in content["attachments"]:
            file.reset()
        return await discord.PartialMessage(channel=message.channel, id=message.id).edit(**content)

    try:
        return await edit()
    except discord.HTTPException as error:
        if error.code != ARCHIVED:
            raise
    await reopen(message.channel, force=True)
    return await edit()
