"""Finds or makes a player's own channel: their DMs or, in a server, a private thread."""

import re
from contextlib import suppress
from typing import Final, TypeGuard

import discord

from bot.codes import DMS_CLOSED
from bot.permissions import TO_PLAY, missing
from bot.render import new_message
from coach.api.commands import MAX_TABLES
from coach.api.wire import Refusal, Screen

_A_WEEK: Final = 10080  # In minutes. A hand waits that long, so its thread stays in the list that long.
_THREAD_NAME = re.compile(rf"Railbird · .+?(?: · table (?P<table>[2-{MAX_TABLES}]))? · (?P<id>[0-9]+)")

Asking = discord.Interaction | discord.Message
"""What a player did: a command, a tap, or a message to the bot."""


class _CannotSend(Exception):
    """A DM or a thread can't be used. The message tells the player why."""


def is_private(asking: Asking, table: int | None = None) -> bool:
    """Whether this is the player's own channel: a DM, or their thread for `table` if that is given."""
    return _in_a_dm(asking) or ((here := table_here(asking)) is not None and table in (None, here))


def is_on_show(message: discord.Message) -> bool:
    """Whether a whole channel can see one of the bot's messages, as it can a general answer to a mention."""
    in_a_private_thread = isinstance(message.channel, discord.Thread) and message.channel.is_private()
    return not (message.guild is None or message.flags.ephemeral or in_a_private_thread)


def table_here(asking: Asking) -> int | None:
    """The number of the table whose thread this is, or None if it isn't one of the player's threads.

    The first table's thread also holds their drills and reviews.
    """
    return _table_of(asking.channel, asking) or _table_of_an_earlier_thread(asking)


async def send_privately(asking: Asking, screen: Screen, *, dm: bool) -> tuple[discord.Message, str]:
    """Send a screen to the player's thread or DMs, and try the other if that fails.

    Returns the message, and a sentence that tells the player where it went.
    """
    failures = ""
    for send in (_to_dm, _to_thread) if dm else (_to_thread, _to_dm):
        try:
            message = await send(asking, screen)
        except _CannotSend as failure:
            failures += f"{failure} "
        else:
            place = "your DMs" if send is _to_dm else "a private thread"
            return message, f"{failures}It's waiting for you in {place}: {message.jump_url}"
    raise Refusal(f"{failures}Once either is fixed, ask again.")


async def reopen(channel: object, *, force: bool = False) -> None:
    """Unarchive a thread, since some of Discord's apps allow a tap in an archived one, where no message can be edited.

    With `force`, do so even if our copy of the thread says that it is open.
    """
    if isinstance(channel, discord.Thread) and (channel.archived or force):
        try:
            await channel.edit(archived=False)
        except (discord.Forbidden, discord.NotFound) as error:
            raise Refusal("This thread has been closed. Type /play in a channel to carry on in a new one.") from error


async def archive(channel: object) -> None:
    """Archive a finished thread, so that it stops counting towards the server's cap. Its maker needs no permission."""
    if isinstance(channel, discord.Thread):
        with suppress(discord.HTTPException):
            await channel.edit(archived=True)


def _player(asking: Asking) -> discord.User | discord.Member:
    return asking.author if isinstance(asking, discord.Message) else asking.user


def _in_a_dm(asking: Asking) -> bool:
    return (asking.guild if isinstance(asking, discord.Message) else asking.guild_id) is None


def _title(user: discord.abc.User, table: int) -> str:
    return f"Railbird · {user.name} · table {table}" if table > 1 else f"Railbird · {user.name}"


def _is_ours(channel: object) -> TypeGuard[discord.Thread]:
    """Whether it is a private thread that the bot made and can still use."""
    return (
        isinstance(channel, discord.Thread)
        and channel.is_private()
        and not channel.locked
        and channel.owner_id == channel.guild.me.id
    )


def _table_of(channel: object, asking: Asking) -> int | None:
    """A thread is known by the id that ends its name, since a username can change, and then be someone else's."""
    if _is_ours(channel) and (name := _THREAD_NAME.fullmatch(channel.name)) and int(name["id"]) == _player(asking).id:
        return int(name["table"] or 1)
    return None


def _table_of_an_earlier_thread(asking: Asking) -> int | None:
    """The first release put no id in a thread's name. Such a thread serves whoever is in it, and nobody is added."""
    titles = {_title(_player(asking), table): table for table in range(1, MAX_TABLES + 1)}
    return titles.get(asking.channel.name) if _is_ours(asking.channel) else None


async def _to_dm(asking: Asking, screen: Screen) -> discord.Message:
    try:
        return await _player(asking).send(**new_message(screen, _player(asking).id))
    except discord.Forbidden as error:
        if error.code in DMS_CLOSED:
            raise _CannotSend("Your DMs are closed to me. This server's Privacy Settings can open them.") from error
        raise _CannotSend(f"Discord wouldn't open a DM just now ({error.text}).") from error


async def _to_thread(asking: Asking, screen: Screen) -> discord.Message:
    channel = asking.channel.parent if isinstance(asking.channel, discord.Thread) else asking.channel
    if not isinstance(channel, discord.TextChannel) or channel.is_news():
        raise _CannotSend("Only a text channel can hold a private thread.")
    allowed = (
        channel.permissions_for(channel.guild.me) if isinstance(asking, discord.Message) else asking.app_permissions
    )
    if lacking := missing(allowed, TO_PLAY):
        raise _CannotSend(f"For a private thread here, an admin must give me: {lacking}.")
    try:
        table = screen.table or 1
        open_threads = (each for each in channel.threads if not each.archived)
        thread = next((each for each in open_threads if _table_of(each, asking) == table), None)
        # The thread stays invitable, or adding even the player would take a moderator's permission.
        thread = thread or await channel.create_thread(
            name=f"{_title(_player(asking), table)} · {_player(asking).id}",
            type=discord.ChannelType.private_thread,
            auto_archive_duration=_A_WEEK,
        )
        await thread.add_user(_player(asking))
        return await thread.send(**new_message(screen, _player(asking).id))
    except discord.HTTPException as error:
        raise _CannotSend(f"Discord wouldn't open a private thread here ({error.text}).") from error
