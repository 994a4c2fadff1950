"""Answers an interaction where it was made. Nothing here is shown to a shared channel: bot/posts.py does that."""

import io
from typing import Any, cast

import discord

from bot.channels import is_private
from bot.codes import EXPIRED, UNKNOWN_MESSAGE
from coach.api.wire import Screen

_THINKING, _CONFIDENTIAL = "thinking", "confidential"  # Keys of an interaction's extras.
_MOST_BYTES_A_MESSAGE = 8_000_000


def is_confidential(interaction: discord.Interaction) -> bool:
    """Whether answers must be ephemeral: because others could read them here, or the tapped message was ephemeral."""
    from_ephemeral = interaction.message is not None and interaction.message.flags.ephemeral
    return from_ephemeral or _CONFIDENTIAL in interaction.extras or not is_private(interaction)


async def acknowledge(interaction: discord.Interaction, *, confidential: bool = False) -> None:
    """Show "thinking". With `confidential`, answers are ephemeral even in the player's thread, which moderators see."""
    if confidential and interaction.guild_id is not None:
        interaction.extras[_CONFIDENTIAL] = True
    await interaction.response.defer(thinking=True, ephemeral=is_confidential(interaction))
    interaction.extras[_THINKING] = True


async def reply(interaction: discord.Interaction, *, ephemeral: bool = False, **message: Any) -> discord.Message:
    """Send an answer: in place of "thinking" if that is showing, and otherwise as a new message.

    With `ephemeral`, it is ephemeral even in the player's own channel, as suits a passing remark. Once the
    interaction's token has expired, the answer is an ordinary message in that channel or in their DMs.
    """
    files, confidential = message.pop("files", []), is_confidential(interaction)
    try:
        # Discord has deprecated filling "thinking" with a followup.
        if interaction.extras.pop(_THINKING, False):
            return await interaction.edit_original_response(attachments=files, **message)
        return await interaction.followup.send(**message, files=files, ephemeral=ephemeral or confidential, wait=True)
    except discord.HTTPException as error:
        if error.code not in (*EXPIRED, UNKNOWN_MESSAGE):
            raise
    place = interaction.channel if interaction.channel and not confidential else interaction.user
    for file in files:
        file.reset()
    return await cast(discord.abc.Messageable, place).send(**message, files=files)


async def send_downloads(interaction: discord.Interaction, screen: Screen) -> None:
    """Send the screen's downloads: in one message if they fit, and otherwise in one message each."""
    if not screen.downloads:
        return
    fit = sum(len(each.content) for each in screen.downloads) < _MOST_BYTES_A_MESSAGE
    for group in [screen.downloads] if fit else [[each] for each in screen.downloads]:
        await reply(interaction, files=[discord.File(io.BytesIO(each.content), each.name) for each in group])
