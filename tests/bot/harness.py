"""The real bot on a simulated Discord, and what a player can do and see there."""

import re

import discord
import simcord
from simcord import interactions
from simcord.backend import serializers

from bot.app import Bot
from coach.api.client import CoachClient

GRADE = "(Best|Good|Inaccuracy|Mistake|Blunder)"
MOST_TAPS = 150
"""Play goes on until the wanted state arises, since the cards and the bots' actions are not the tests' business."""


class World:
    """One server with one channel. `user` is the player in a DM, and `member` the same player in the server."""

    def __init__(self, env, http, announced, logs):
        self.env, self.http, self.announced, self.logs = env, http, announced, logs
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("poker")
        self.user = env.create_user("player")
        self.member = self.guild.add_member(self.user)
        self.dm = self.user.dm_channel

    async def restart_bot(self, shard=(0, 1)):
        await self.env.restart_bot(Bot(CoachClient(self.http), self.announced.append, shard))

    def now(self, message):
        """The message as it stands."""
        return simcord.ResponseMessage(self.env, self.env.backend.get_message(channel_id(message), message.id))

    def actor(self, message):
        return self.user if channel_id(message) == self.dm.id else self.member

    async def tap(self, message, label):
        """Press the first button whose label starts so, and see that the bot had no complaint."""
        result = await self.try_tap(message, label)
        assert not remarks(result)
        return result

    async def try_tap(self, message, label, actor=None):
        result = await (actor or self.actor(message)).click(message, custom_id=button(self.now(message), label))
        assert result.acknowledged
        return result

    async def pick(self, message, label, actor=None):
        """Choose the first option in the message's menus whose label starts so."""
        menus = components(self.now(message), discord.SelectMenu)
        menu, option = next((menu, each) for menu in menus for each in menu.options if each.label.startswith(label))
        return await (actor or self.actor(message)).select(message, [option.value], custom_id=menu.custom_id)

    async def tap_ids(self, message, *custom_ids):
        """Taps that arrive together, from a screen that may be out of date. simcord's own `click` allows neither."""
        backend, results = self.env.backend, []
        stored = backend.get_message(channel_id(message), message.id)
        for custom_id in custom_ids:
            record, payload = interactions.base_payload(
                backend,
                type=discord.InteractionType.component.value,
                channel_id=stored.channel_id,
                guild_id=backend.get_channel(stored.channel_id).guild_id,
                user_id=self.user.id,
                data={"custom_id": custom_id, "component_type": discord.ComponentType.button.value},
            )
            record.source_message_id = stored.id
            backend.emit("INTERACTION_CREATE", {**payload, "message": serializers.message_payload(backend, stored)})
            results.append(simcord.InteractionResult(self.env, record))
        await self.env.settle()
        assert all(result.acknowledged for result in results)
        return results

    async def deal(self):
        """Open a table in the DM."""
        return (await self.user.slash("play")).response

    async def play_until(self, table, wanted):
        """Check and call, hand after hand. Gives the message of the hand that is as wanted."""
        for _ in range(MOST_TAPS):
            if wanted(table := self.now(table)):
                return table
            if has(table, "Next hand"):
                [table] = (await self.tap(table, "Next hand")).followups
            else:
                await self.tap(table, ("Check", "Call"))
        raise AssertionError(f"No such hand in {MOST_TAPS} taps.")

    def seen_by_others(self):
        """simcord announces even a private thread in its channel, which Discord does not."""
        return [each for each in self.channel.history() if not (each.flags.ephemeral or each.is_system())]

    def close_dms(self):
        path = f"/channels/{self.dm.id}/messages"
        self.env.inject_error("POST", path, status=403, code=50007, message="Cannot send messages", times=None)

    async def channel_without(self, *denied):
        overwrite = discord.PermissionOverwrite(**dict.fromkeys(denied, False))
        channel = self.guild.create_text_channel("strict", overwrites={self.guild.me: overwrite})
        await self.env.settle()
        return channel


def channel_id(message):
    return message.channel_id if isinstance(message, simcord.ResponseMessage) else message.channel.id


def components(message, kind):
    message = getattr(message, "message", message)
    return [each for row in message.components for each in row.children if isinstance(each, kind)]


def buttons(message):
    return components(message, discord.Button)


def labels(message):
    return [each.label for each in buttons(message)]


def has(message, label):
    return any(each.startswith(label) for each in labels(message))


def button(message, label):
    assert has(message, label), (label, labels(message))
    return next(each.custom_id for each in buttons(message) if each.label.startswith(label))


def text(message):
    parts = (part for embed in message.embeds for part in (embed.title, embed.description, embed.footer.text))
    return "\n".join(filter(None, (message.content, *parts)))


def remarks(result):
    """What the bot said in answer to a tap, to the player alone."""
    return [each.content for each in (result.response, *result.followups) if each and each.ephemeral]


async def pictures(message):
    """The pictures that the embeds show, which must be all that is attached."""
    names = [embed.image.url.rpartition("/")[2] for embed in message.embeds if embed.image]
    assert names == [each.filename for each in message.attachments]
    assert all(each.description for each in message.attachments)
    pngs = [await each.read() for each in message.attachments]
    assert all(png.startswith(b"\x89PNG") for png in pngs)
    return pngs


def described(message):
    """What a screen reader says of the message's pictures."""
    return "\n".join(each.description for each in message.attachments)


def has_verdict(message):
    """Whether it has a verdict, either in a line or in full."""
    shapes = rf"{GRADE}( [a-z ]+)?(, against [a-z -]+)? · |(✓ )?Your [a-z -]+ was "
    return any(re.match(shapes, embed.title or "") for embed in message.embeds)
