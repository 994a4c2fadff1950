"""Registers the slash commands and the message menu. Each acknowledges Discord before it does anything else.

Most are generated from the table in coach/api/commands.py. Those whose input is special are written out here.
"""

from typing import Literal

import discord
from discord import app_commands

from bot.buttons import player_id
from bot.forms import history_form
from bot.generated_commands import TypedWords, slash_command
from bot.guild_context import origin_of
from bot.help import help_screen
from bot.messages import Messages
from bot.render import new_message
from bot.replies import acknowledge, is_confidential
from bot.uploads import uploads, uploads_in
from coach.api.client import CoachClient
from coach.api.commands import COMMANDS, generated_commands
from coach.api.wire import ChartRequest


def add_commands(tree: app_commands.CommandTree[discord.Client], coach: CoachClient, messages: Messages) -> None:
    for command in generated_commands():
        tree.add_command(slash_command(command, coach, messages))

    def here(interaction: discord.Interaction) -> CoachClient:
        return coach.asked_in(origin_of(interaction))

    @tree.command(description=COMMANDS["review"].discord_help)
    @app_commands.describe(
        file="Hand histories from any major site, a zip of them, or a screenshot",
        hero="Your name in it, if it doesn't say",
        prizes="With a tournament's file: its prizes and the players left, such as 50, 30, 20; 12 left",
        against="With a file: solver, online, home, live, or a type such as nit. Without it, each hand decides",
    )
    async def review(
        interaction: discord.Interaction,
        file: discord.Attachment | None = None,
        hero: app_commands.Range[str, 1, 50] | None = None,
        prizes: TypedWords | None = None,
        against: TypedWords | None = None,
    ) -> None:
        if file is None:
            await interaction.response.send_modal(history_form(interaction.user.id, hero))
            return
        await acknowledge(interaction)
        player, files = player_id(interaction.user.id), await uploads("", [file])
        screen = await here(interaction).review(player, files, hero, prizes, against=against)
        await messages.open(interaction, screen)

    @tree.context_menu(name="Review this hand")
    async def review_message(interaction: discord.Interaction, message: discord.Message) -> None:
        await acknowledge(interaction)
        files = await uploads_in(message)
        await messages.open(interaction, await here(interaction).review(player_id(interaction.user.id), files))

    @tree.command(description=COMMANDS["chart"].discord_help)
    @app_commands.describe(
        position="Your seat: UTG, HJ, CO, BTN, SB or BB",
        facing="An earlier seat that has opened, or a later one that has 3-bet you",
        after="Or the actions so far, such as: UTG limps, CO raises to 4",
        stack="In big blinds (100)",
        players="At the table (6)",
        ante="From each player, in big blinds (0)",
        game="No-limit cash, all-in or fold for up to 20 big blinds, or fixed-limit",
        rake="As a percentage of each pot that sees a flop (0)",
        rake_cap="The most rake in one pot, in big blinds (4)",
        open_to="The size of the first raise, in big blinds (the usual size)",
        straddle="Whether UTG has straddled to 2 big blinds",
        hand="Hands to give the percentages and values of, such as: AJs, 77",
    )
    async def chart(
        interaction: discord.Interaction,
        position: app_commands.Range[str, 1, 40],
        facing: app_commands.Range[str, 1, 40] | None = None,
        after: app_commands.Range[str, 1, 300] | None = None,
        stack: float = 100.0,
        players: app_commands.Range[int, 2, 9] = 6,
        ante: float = 0.0,
        game: Literal["cash", "push-fold", "limit"] = "cash",
        rake: float = 0.0,
        rake_cap: float = 4.0,
        open_to: float | None = None,
        straddle: bool = False,
        hand: app_commands.Range[str, 1, 40] | None = None,
    ) -> None:
        await acknowledge(interaction)
        request = ChartRequest(
            position=position,
            facing=facing,
            after=after,
            stack=stack,
            players=players,
            ante=ante,
            game=game,
            rake=rake,
            rake_cap=rake_cap,
            open_to=open_to,
            straddle=straddle,
            hand=hand,
        )
        await messages.answer(interaction, await here(interaction).chart(player_id(interaction.user.id), request))

    @tree.command(name="help", description="What Railbird does, and how to read a verdict")
    async def show_help(interaction: discord.Interaction) -> None:
        message = new_message(help_screen(), interaction.user.id)
        await interaction.response.send_message(**message, ephemeral=is_confidential(interaction))
