"""The welcome that a server gets when it adds the bot, and the Start here panel. Neither needs the coach."""

from contextlib import suppress

import discord

from bot.buttons import ANYONE
from bot.permissions import missing_to_post
from bot.render import new_message
from coach.api.choices import Go
from coach.api.wire import Line, Screen, Section

_WAYS_IN = Section(
    lines=[
        Line(text="Play hands against bots in private, and learn from a verdict on each decision."),
        Line(label="New to poker", text="The course begins with the rules."),
        Line(label="Three minutes", text="The daily drill has five spots."),
        Line(label="Together", text="/challenge deals everyone the same ten hands. /leaderboard has the scores."),
        Line(text="Chips are play chips. /help lists everything.", quiet=True),
    ]
)
_FOR_ADMINS = Section(
    heading="For admins",
    lines=[
        Line(text="/setup can post a spot of the day, a weekly recap, and a Start here panel to pin."),
        Line(text="Nothing is posted on a schedule until you ask."),
    ],
)
PANEL = Screen(
    title="Start here · Railbird, a Texas hold'em coach",
    sections=[_WAYS_IN],
    choices=[
        Go("learn").button("The course", primary=True),
        Go("play").button("Play"),
        Go("drill").button("Daily drill"),
    ],
    public=True,
)
WELCOME = PANEL.model_copy(
    update={"title": "Hello! Railbird is a Texas hold'em coach", "sections": [_WAYS_IN, _FOR_ADMINS]}
)


async def welcome(guild: discord.Guild) -> None:
    """Say hello where Discord announces new members, or else in the first channel where everyone may write."""
    open_to_all = (each for each in guild.text_channels if each.permissions_for(guild.default_role).send_messages)
    places = [guild.system_channel, *open_to_all]
    if channel := next((each for each in places if each and not missing_to_post(each, guild.me)), None):
        with suppress(discord.HTTPException):
            await channel.send(**new_message(WELCOME, ANYONE), nonce=guild.id)


async def post_panel(channel: discord.TextChannel) -> str:
    """Post the panel, and return a sentence for the admin. They pin it, so that the bot needs no permission to."""
    if lacking := missing_to_post(channel, channel.guild.me):
        return f"⚠️ To post the panel in {channel.mention}, I need: {lacking}."
    message = await channel.send(**new_message(PANEL, ANYONE))
    return f"The panel is posted, for you to pin: {message.jump_url}"
