"""The Discord client: routes taps, forms and pastes, and turns every error into a sentence."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

import aiohttp
import discord
import structlog
from discord import app_commands

from railbird.bot.buttons import ANYONE, Button, player_id
from railbird.bot.commands import add_commands
from railbird.bot.forms import HISTORY, answer_of, question_form
from railbird.bot.markup import remark
from railbird.bot.messages import Messages
from railbird.bot.places import PERMISSIONS, reopen
from railbird.bot.reminders import keep_reminding
from railbird.bot.render import new_message
from railbird.bot.replies import acknowledge, reply
from railbird.bot.uploads import uploads, uploads_in
from railbird.coach.client import CoachClient
from railbird.coach.wire import Refusal


class Bot(discord.Client):
    def __init__(self, coach: CoachClient, announce: Callable[[str], None] = print) -> None:
        # Neither intent is privileged: a DM's text comes without the one for message content.
        intents = discord.Intents(guilds=True, dm_messages=True)
        super().__init__(intents=intents, allowed_mentions=discord.AllowedMentions.none(), max_messages=None)
        self._coach, self._messages, self._announce = coach, Messages(coach), announce
        # Left open, a user's own install would bring the commands to chats where the bot can't edit its messages.
        self.tree = app_commands.CommandTree[discord.Client](
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=False),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
        )
        self.tree.error(_explain_failure)
        add_commands(self.tree, coach, self._messages)

    async def setup_hook(self) -> None:
        await self.tree.sync()
        permissions = discord.Permissions(**dict.fromkeys(PERMISSIONS, True))
        link = discord.utils.oauth_url(self.application_id or 0, permissions=permissions)
        self._announce(f"Signed in as {self.user}. Add it to a server with this link, then type /play:\n{link}")

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if button := Button.parse(interaction.custom_id or ""):
            try:
                await self._on_button(interaction, button)
            except Exception as error:
                await _explain_failure(interaction, error)

    async def _on_button(self, interaction: discord.Interaction, button: Button) -> None:
        player, is_form = player_id(interaction.user.id), interaction.type is discord.InteractionType.modal_submit
        if button.owner == ANYONE:
            await acknowledge(interaction, shared=False)
            await reply(
                interaction, **new_message(await self._coach.choose(player, button.choice_id), interaction.user.id)
            )
        elif interaction.user.id != button.owner:
            raise Refusal("Those buttons are another player's. Type /play for a table of your own.")
        elif button.asks and not is_form:
            await interaction.response.send_modal(question_form(button))
        elif button.asks == HISTORY:
            await acknowledge(interaction)
            files, hero = await uploads(answer_of(interaction)), button.choice_id[1:] or None
            await self._messages.open(interaction, await self._coach.review(player, files, hero))
        else:
            await interaction.response.defer()
            await reopen(interaction.channel)
            screen = await self._coach.choose(player, button.choice_id, answer_of(interaction) if is_form else None)
            if screen.fresh or interaction.message is None:
                await self._messages.open(interaction, screen)
            else:
                await self._messages.replace(interaction, interaction.message, screen)

    async def on_message(self, message: discord.Message) -> None:
        if (
            message.guild
            or message.author.bot
            or not (message.content or message.attachments or message.message_snapshots)
        ):
            return
        owner = message.author.id
        try:
            async with message.channel.typing():
                screen = await self._coach.review(player_id(owner), await uploads_in(message))
            await self._messages.follow(await message.channel.send(**new_message(screen, owner)), screen, owner)
        except Exception as error:
            with suppress(discord.HTTPException):
                await message.channel.send(
                    f"{_sentence(error)}\n-# Type /learn to start from the beginning, /play to play, or /help."
                )


async def run_bot(coach: CoachClient, token: str, announce: Callable[[str], None]) -> None:
    """Until cancelled. Raises discord.LoginFailure if the token is wrong."""
    async with Bot(coach, announce) as bot:
        reminding = asyncio.create_task(keep_reminding(bot, coach))
        try:
            await bot.start(token)
        except (aiohttp.ClientError, OSError, discord.HTTPException, discord.GatewayNotFound) as error:
            raise Refusal(f"Can't reach Discord ({error}). Check the network, and try again.") from error
        finally:
            reminding.cancel()


def _sentence(error: BaseException) -> str:
    if isinstance(error, app_commands.CommandInvokeError):
        error = error.original
    if isinstance(error, Refusal):
        return remark(str(error))
    structlog.get_logger().error("a request from Discord failed", exc_info=error)
    return "Something went wrong, and it has been logged. Try that again."


async def _explain_failure(interaction: discord.Interaction, error: Exception) -> None:
    with suppress(discord.HTTPException):
        if interaction.response.is_done():
            await reply(interaction, content=_sentence(error), ephemeral=True)
        else:
            await interaction.response.send_message(_sentence(error), ephemeral=True)
