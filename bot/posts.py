"""Sends the coach's public posts, and keeps them up to date. Any shard may deliver any post."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import cast

import discord
import structlog

from bot.buttons import ANYONE, buttons_on
from bot.channels import reopen, table_here
from bot.codes import ARCHIVED, UNKNOWN_CHANNEL, UNKNOWN_MESSAGE
from bot.permissions import TO_POST, missing_to_post
from bot.render import edited_message, new_message
from bot.replies import reply
from coach.api.client import CoachClient
from coach.api.wire import Delivery, Post, Refusal, Screen

_EVERY = 20  # In seconds.
_LOOK_BACK = 300  # How many of a channel's latest messages are searched for a post that was perhaps sent.

_Channel = discord.TextChannel | discord.Thread | discord.VoiceChannel | discord.DMChannel
_Send = Callable[[Post], Awaitable[discord.Message]]


class Posts:
    def __init__(self, bot: discord.Client, coach: CoachClient) -> None:
        self._bot, self._coach = bot, coach

    async def run(self) -> None:
        """Deliver whatever is due, a few times a minute, until cancelled."""
        await self._bot.wait_until_ready()
        while True:
            await self.refresh()
            await asyncio.sleep(_EVERY)

    async def refresh(self, post_id: str | None = None) -> None:
        """Deliver every post that is due, or only that one. Whatever fails is handed out again later."""
        try:
            while due := await self._coach.claim_posts(post_id):
                for outcome in await asyncio.gather(*map(self._deliver, due), return_exceptions=True):
                    if isinstance(outcome, BaseException):
                        structlog.get_logger().warning("a post failed, and will be tried again", exc_info=outcome)
        except Exception:
            structlog.get_logger().warning("posts could not be claimed, and will be asked for again", exc_info=True)

    async def publish(self, interaction: discord.Interaction, screen: Screen) -> None:
        """Post what a member has just made: where they asked, or from their own thread, in its channel."""
        channel, guild = interaction.channel, interaction.guild
        if isinstance(channel, discord.Thread) and table_here(interaction):
            channel = channel.parent
        if channel is None or screen.post is None:
            raise Refusal("I can't post here. Try again in a text channel.")
        member = interaction.user if isinstance(interaction.user, discord.Member) else None
        if missing_to_post(channel, member, {"send_messages": TO_POST["send_messages"]}):
            raise Refusal("You can't write in that channel, so I won't post there for you. Ask in another.")
        lacking = missing_to_post(channel, guild.me if guild else None)
        typed_here = interaction.type is discord.InteractionType.application_command and channel == interaction.channel
        if lacking and not typed_here:
            raise Refusal(f"To post in that channel, an admin must give me: {lacking}.")

        async def as_a_followup(post: Post) -> discord.Message:
            """A command's followup needs no permission. It does name the member, so it is only a last resort."""
            # While an ephemeral "thinking" shows, a followup would only take its place.
            await reply(interaction, content="Posting it to the channel.")
            return await interaction.followup.send(**new_message(post.screen, ANYONE, post.id), wait=True)

        if not (due := await self._coach.claim_posts(screen.post, channel.id)):
            await reply(interaction, content="That has been posted already.", ephemeral=True)
            return
        delivery = await self._deliver(due[0], as_a_followup if lacking else None)
        if delivery.message is None:
            raise Refusal("Discord wouldn't let me post in that channel. An admin can check my permissions there.")
        if not lacking:
            link = f"https://discord.com/channels/{interaction.guild_id or '@me'}/{delivery.channel}/{delivery.message}"
            await reply(interaction, content=f"It's posted: {link}", ephemeral=True)

    async def _deliver(self, post: Post, send: _Send | None = None) -> Delivery:
        """Show a post, and tell the coach how that went. An error that leaves it in doubt is raised instead."""
        delivery = Delivery(outcome="refused", revision=post.revision, channel=post.channel)
        try:
            if message := await (send or self._show)(post):
                delivery = delivery.model_copy(update={"outcome": "shown", "message": message.id})
        except Refusal:  # Its thread has been locked.
            pass
        except discord.HTTPException as error:
            if error.status == 429 or error.status >= 500:
                raise
            if gone := {UNKNOWN_CHANNEL: "channel deleted", UNKNOWN_MESSAGE: "message deleted"}.get(error.code):
                delivery = delivery.model_copy(update={"outcome": gone})
            else:
                structlog.get_logger().warning("Discord refused a post", code=error.code)
        await self._coach.report_post(post.id, delivery)
        return delivery

    async def _show(self, post: Post) -> discord.Message | None:
        """Send or edit the post's message, and open its thread. None if a permission to send it is lacking."""
        channel = cast(_Channel, self._bot.get_channel(post.channel) or await self._bot.fetch_channel(post.channel))
        if message_id := post.message or (await self._find(channel, post) if post.perhaps_sent else None):
            message = await _edit(channel, message_id, post)
        elif missing_to_post(channel, channel.guild.me if channel.guild else None):
            return None
        else:
            # Discord drops a repeat of a recent nonce, which covers a send that is still on its way.
            message = await channel.send(**new_message(post.screen, ANYONE, post.id), nonce=post.id)
        if post.thread and isinstance(channel, discord.TextChannel):
            try:
                await message.create_thread(name=post.thread)
            except discord.HTTPException as error:
                # It has a thread already, or may not have one. The reveal stands without it.
                if error.status >= 500:
                    raise
        return message

    async def _find(self, channel: _Channel, post: Post) -> int | None:
        async for message in channel.history(limit=_LOOK_BACK):
            if message.author == self._bot.user and any(button.post == post.id for button in buttons_on(message)):
                return message.id
        return None


async def _edit(channel: _Channel, message_id: int, post: Post) -> discord.Message:
    message = channel.get_partial_message(message_id)
    try:
        return await message.edit(**edited_message(post.screen, ANYONE, post.id))
    except discord.HTTPException as error:
        if error.code != ARCHIVED:
            raise
    await reopen(channel, force=True)
    return await message.edit(**edited_message(post.screen, ANYONE, post.id))
