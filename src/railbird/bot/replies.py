"""Answering an interaction where it was made."""

import io
from typing import Any, cast

import discord

from railbird.bot.places import is_private
from railbird.coach.wire import Screen

# Discord's error codes.
EXPIRED, UNKNOWN_MESSAGE, ARCHIVED = (10015, 50027), 10008, 50083
_THINKING, _A_MESSAGE = "thinking", 8_000_000


async def acknowledge(interaction: discord.Interaction, *, shared: bool | None = None) -> None:
    """Show "thinking". Unless `shared` says otherwise, in a shared channel only the player sees it."""
    await interaction.response.defer(
        thinking=True, ephemeral=not (is_private(interaction) if shared is None else shared)
    )
    interaction.extras[_THINKING] = True


async def reply(interaction: discord.Interaction, *, ephemeral: bool = False, **message: Any) -> discord.Message:
    """In place of "thinking" if that is showing, whose audience it keeps, and otherwise in a new message.

    Once the interaction's token has expired, it is an ordinary message in the player's own place or their DMs.
    """
    files = message.pop("files", [])
    try:
        # Discord has deprecated filling "thinking" with a followup.
        if interaction.extras.pop(_THINKING, False):
            return await interaction.edit_original_response(attachments=files, **message)
        return await interaction.followup.send(**message, files=files, ephemeral=ephemeral, wait=True)
    except discord.HTTPException as error:
        if error.code not in (*EXPIRED, UNKNOWN_MESSAGE):
            raise
    place = interaction.channel if is_private(interaction) and interaction.channel else interaction.user
    for file in files:
        file.reset()
    return await cast(discord.abc.Messageable, place).send(**message, files=files)


async def hand_over(interaction: discord.Interaction, screen: Screen, *, ephemeral: bool = False) -> None:
    """The screen's downloads, in as few messages as Discord's limit on a message's size allows."""
    small = sum(len(each.content) for each in screen.downloads) < _A_MESSAGE
    for group in [screen.downloads] * bool(screen.downloads) if small else [[each] for each in screen.downloads]:
        files = [discord.File(io.BytesIO(each.content), each.name) for each in group]
        await reply(interaction, files=files, ephemeral=ephemeral)
