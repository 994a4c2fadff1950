"""The Discord client. It routes taps, forms and messages to the coach, and tells the player of any error."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any, cast

import aiohttp
import discord
from discord import app_commands

from bot.admin import add_setup
from bot.buttons import ANYONE, Button, player_id
from bot.channels import is_on_show, reopen
from bot.commands import add_commands
from bot.conversation import answer_message, is_for_the_bot
from bot.errors import error_text, explain_failure
from bot.forms import HISTORY, answer_of, question_form
from bot.guild_context import origin_of
from bot.messages import Messages
from bot.permissions import INVITE
from bot.posts import Posts
from bot.reminders import ReminderSender
from bot.replies import acknowledge
from bot.shards import forwarded_button
from bot.uploads import uploads
from bot.welcome import welcome
from coach.api.client import CoachClient
from coach.api.wire import NAME, Refusal, ScheduleChange, Screen

_SHUTDOWN_SECONDS = 20  # How long a shutdown waits for requests in flight.


class _CommandTree(app_commands.CommandTree[discord.Client]):
    async def interaction_check(self, interaction: discord.Interaction) -> bool:
        cast(Bot, self.client).note_request()
        return True


class Bot(discord.Client):
    def __init__(
        self, coach: CoachClient, announce: Callable[[str], None] = print, shard: tuple[int, int] = (0, 1)
    ) -> None:
        """`shard` is this process's shard number, from 0, and the number of shards."""
        # None is privileged. Without the intent for message content, only a DM or a mention comes with its text.
        intents = discord.Intents(guilds=True, dm_messages=True, guild_messages=True)
        shard_id, shard_count = shard if shard[1] > 1 else (None, None)
        super().__init__(
            intents=intents,
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_id=shard_id,
            shard_count=shard_count,
        )
        self._in_flight = set[asyncio.Task[Any]]()
        self._coach = coach
        self._announce = announce
        self.posts = Posts(self, coach)
        self._messages = Messages(coach, self.posts, hears_dms=shard[0] == 0)
        # User installs are off: they would bring the commands to chats where the bot can't edit its messages.
        self.tree = _CommandTree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=False),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
        )
        self.tree.error(explain_failure)
        add_commands(self.tree, coach, self._messages)
        add_setup(self.tree, coach, self.posts)

    def note_request(self) -> None:
        """Record the current task as a request in flight, so that a shutdown waits for it."""
        if task := asyncio.current_task():
            self._in_flight.add(task)
            task.add_done_callback(self._in_flight.discard)

    async def finish(self) -> None:
        """Wait for the requests in flight and their verdicts, but not for clocks or long reviews."""
        self._messages.close()
        if self._in_flight:
            await asyncio.wait(self._in_flight, timeout=_SHUTDOWN_SECONDS)

    async def setup_hook(self) -> None:
        if not self.shard_id:
            await self.tree.sync()
        link = discord.utils.oauth_url(self.application_id or 0, permissions=INVITE)
        self._announce(f"Signed in as {self.user}. Add it to a server with this link, then type /play:\n{link}")

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        data: Any = interaction.data or {}
        # A menu's option carries the id that its button would have.
        if button := Button.parse(next(iter(data.get("values", ())), interaction.custom_id or "")):
            self.note_request()
            try:
                await self._on_button(interaction, button)
            except Exception as error:
                await explain_failure(interaction, error)

    async def _on_button(self, interaction: discord.Interaction, button: Button) -> None:
        player = player_id(interaction.user.id)
        is_form = interaction.type is discord.InteractionType.modal_submit
        coach = self._coach.asked_in(origin_of(interaction))
        name = interaction.user.display_name if button.asks == NAME else None
        if button.owner == ANYONE:
            await acknowledge(interaction, confidential=True)
            screen = await coach.choose(player, button.choice_id, name)
            await (self._messages.open if screen.fresh else self._messages.answer)(interaction, screen)
        elif interaction.user.id != button.owner:
            raise Refusal("Those buttons are another player's. Type /play for a table of your own.")
        elif button.opens_a_form and not is_form:
            await interaction.response.send_modal(question_form(button))
        elif button.asks == HISTORY:
            await acknowledge(interaction)
            files = await uploads(answer_of(interaction))
            hero = button.choice_id[1:] or None
            await self._messages.open(interaction, await coach.review(player, files, hero))
        else:
            await interaction.response.defer()
            await reopen(interaction.channel)
            screen = await coach.choose(player, button.choice_id, answer_of(interaction) if is_form else name)
            if screen.public:
                await self.posts.publish(interaction, screen)
            elif screen.fresh or interaction.message is None or is_on_show(interaction.message):
                await self._messages.open(interaction, screen)
            else:
                await self._messages.replace(interaction, interaction.message, screen)

    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        """On shard 0, take over updating a DM that another shard has forwarded. See bot/shards.py."""
        message = event.message
        if event.guild_id or self.shard_id or message.author != self.user or not (button := forwarded_button(message)):
            return
        self.note_request()
        try:
            await self._messages.follow(message, Screen(title="", follow=button.choice_id), button.owner)
        except Exception as error:
            with suppress(discord.HTTPException):
                await message.channel.send(error_text(error))

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await welcome(guild)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """A server that adds the bot again must ask again for its posts."""
        with suppress(Refusal):
            await self._coach.change_schedule(guild.id, ScheduleChange(stop=["spot", "recap"]))

    async def on_message(self, message: discord.Message) -> None:
        if is_for_the_bot(message):
            self.note_request()
            await answer_message(message, self._coach, self._messages)


async def run_bot(
    coach: CoachClient, token: str, announce: Callable[[str], None], shard: tuple[int, int] = (0, 1)
) -> None:
    """Run the bot until cancelled. Raises discord.LoginFailure if the token is wrong."""
    async with Bot(coach, announce, shard) as bot:
        reminding = asyncio.create_task(ReminderSender(bot, coach).run())
        posting = asyncio.create_task(bot.posts.run())
        try:
            await bot.start(token)
        except (aiohttp.ClientError, OSError, discord.HTTPException, discord.GatewayNotFound) as error:
            raise Refusal(f"Can't reach Discord ({error}). Check the network, and try again.") from error
        finally:
            reminding.cancel()
            posting.cancel()
            await bot.finish()
