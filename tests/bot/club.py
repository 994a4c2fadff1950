"""A server with an admin and three members, and the coach's clock to move."""

from datetime import UTC, datetime, timedelta

import discord
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from tests.bot.harness import has, labels

NAMES = ("Avocet", "Bittern", "Curlew")


class Club:
    def __init__(self, world, service):
        self.world, self.service = world, service
        guild, env = world.guild, world.env
        role = guild.create_role("admins", permissions=discord.Permissions(manage_guild=True))
        self.admin = guild.add_member(env.create_user("admin"), roles=[role])
        self.members = [guild.add_member(env.create_user(name)) for name in NAMES]
        today = datetime.now(UTC).replace(hour=0, minute=0, second=0, microsecond=0)
        self.monday = today + timedelta(7 - today.weekday())

    async def setup(self, **options):
        return (await self.admin.slash(self.world.channel, "setup", **options)).response

    def set_clock(self, day, hour):
        """To a minute past that hour of UTC. Day 0 is next Monday."""
        self.service.ahead = self.monday + timedelta(days=day, hours=hour, minutes=1) - datetime.now(UTC)

    async def wait_until(self, day, hour):
        """Moves the clock, and lets the bot make its round twice."""
        self.set_clock(day, hour)
        for _ in range(2):
            await self.world.env.bot.posts.refresh()
        await self.world.env.settle()

    def posts(self, channel=None):
        history = (channel or self.world.channel).history()
        return [self.world.now(each) for each in history if not (each.flags.ephemeral or each.is_system())]

    async def deny(self, channel, *permissions):
        """Denies the bot these permissions there, and gives back any others."""
        denied = discord.Permissions(**dict.fromkeys(permissions, True)).value
        overwrite = Overwrite(self.world.env.bot.user.id, OverwriteType.MEMBER, deny=denied)
        self.world.env.backend.set_overwrite(channel.id, overwrite)
        await self.world.env.settle()

    async def delete(self, channel):
        self.world.env.backend.delete_channel(channel.id)
        await self.world.env.settle()

    async def announce_joining(self, guild):
        """simcord tells a bot of a new server as of one that is back from an outage, so this event is made here."""
        bot = self.world.env.bot
        await self.world.env.settle()
        await bot.on_guild_join(bot.get_guild(guild.id))

    async def vote(self, member, post, option):
        return (await self.world.try_tap(post, labels(self.world.now(post))[option], member)).response

    async def play_out(self, member, message, plays):
        """Plays a challenge's deals, each time with the first of `plays` that is offered, up to the standings."""
        while not has(now := self.world.now(message), "Standings"):
            label = next(each for each in ("Next deal", *plays) if has(now, each))
            await self.world.try_tap(message, label, member)
        await self.world.try_tap(message, "Standings", member)
        return self.world.now(message)
