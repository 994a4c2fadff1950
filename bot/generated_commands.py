"""Builds a slash command from a row of the table in coach/api/commands.py."""

from inspect import Parameter, Signature
from typing import Any

import discord
from discord import app_commands

from bot.buttons import player_id
from bot.channels import archive, table_here
from bot.guild_context import origin_of
from bot.messages import Messages
from bot.replies import acknowledge
from coach.api.client import CoachClient
from coach.api.commands import MAX_TABLES, Command, Shown
from coach.api.wire import MAX_ANSWER

TypedWords = app_commands.Range[str, 1, MAX_ANSWER]
_TableNumber = app_commands.Range[int, 1, MAX_TABLES]


def slash_command(command: Command, coach: CoachClient, messages: Messages) -> app_commands.Command[Any, ..., None]:
    async def callback(interaction: discord.Interaction, **given: Any) -> None:
        await _run(command, coach, messages, interaction, given)

    # discord.py reads a command's options from its callback's signature.
    options = _options(command)
    first = Parameter("interaction", Parameter.POSITIONAL_OR_KEYWORD)
    callback.__signature__ = Signature([first, *(option for option, _ in options)])  # type: ignore[attr-defined]
    app_commands.describe(**{option.name: description for option, description in options})(callback)
    return app_commands.Command(name=command.name, description=command.discord_help, callback=callback)


def _options(command: Command) -> list[tuple[Parameter, str]]:
    """The command's options in the order that Discord shows them, each with its description."""
    options = []

    def add(name: str, kind: object, default: object, description: str) -> None:
        options.append((Parameter(name, Parameter.KEYWORD_ONLY, annotation=kind, default=default), description))

    for option in command.text_options:
        add(option.name, TypedWords, Parameter.empty if option.required else None, option.discord_help)
    if command.shown is Shown.IN_OWN_CHANNEL:
        add("dm", bool, False, "In a server: use your DMs, and not a private thread")
    if command.takes_table:
        add("table", _TableNumber, None, "Which of your tables, if you have several")
    return options


async def _run(
    command: Command, coach: CoachClient, messages: Messages, interaction: discord.Interaction, given: dict[str, Any]
) -> None:
    """Acknowledge Discord, ask the coach, and show its screen where the row says."""
    await acknowledge(interaction, confidential=command.shown in (Shown.TO_PLAYER_ALONE, Shown.TO_EVERYONE))
    if command.shown is not Shown.TO_PLAYER_ALONE:
        coach = coach.asked_in(origin_of(interaction))
    threads_table = table_here(interaction)
    table = given.get("table") or threads_table
    player, words = player_id(interaction.user.id), _words(command, interaction, given)
    screen = await coach.command(player, command.name, table, words)
    match command.shown:
        case Shown.IN_OWN_CHANNEL:
            await messages.open(interaction, screen, dm=given["dm"])
        case Shown.TO_EVERYONE:
            await messages.posts.publish(interaction, screen)
        case Shown.IN_PLACE | Shown.TO_PLAYER_ALONE:
            await messages.answer(interaction, screen)
    if command.archives_thread and threads_table and table == threads_table:
        await archive(interaction.channel)


def _words(command: Command, interaction: discord.Interaction, given: dict[str, Any]) -> str:
    """The text that goes to the coach with the command, which is empty if there is none."""
    if command.sends_server:
        return f"{interaction.guild_id} {interaction.user.display_name}" if interaction.guild_id else ""
    return " | ".join(given[option.name] for option in command.text_options if given[option.name])
