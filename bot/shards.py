"""Forwards the updating of a DM to shard 0.

Discord tells only shard 0 what happens in DMs, so any other shard that kept a DM up to date would undo taps that it
never heard of. It adds a button to the message instead. Shard 0 hears of that edit, and makes the button's choice.
"""

import discord

from bot.buttons import FORWARDED, Button, buttons_on
from bot.render import view_of
from coach.api.wire import Choice, Screen


async def forward_to_shard_zero(message: discord.Message, screen: Screen, owner: int) -> None:
    """Add an Update button, if the screen has more to come. Should shard 0 miss the edit, the player can press it."""
    if choice_id := screen.follow or (screen.expiry and screen.expiry.id):
        choices = [*screen.choices, Choice(id=choice_id, label="Update", asks=FORWARDED)]
        await message.edit(view=view_of(choices, owner))


def forwarded_button(message: discord.Message) -> Button | None:
    """The button that `forward_to_shard_zero` added to the message, if any."""
    return next((button for button in buttons_on(message) if button.asks == FORWARDED), None)
