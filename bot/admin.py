"""The /setup command, with which a server's admins choose what is posted and set its rules."""

from typing import Literal

import discord
from discord import app_commands

from bot.buttons import player_id
from bot.posts import Posts
from bot.replies import acknowledge, reply
from bot.setup_embeds import setup_embeds
from bot.welcome import post_panel
from coach.api.client import CoachClient
from coach.api.wire import MAX_POLL_HOURS, Refusal, RulesChange, Schedule, ScheduleChange

_Percent = app_commands.Range[int, 0, 100]
_Hour = app_commands.Range[int, 0, 23]
_Channel = discord.TextChannel | discord.VoiceChannel | discord.ForumChannel
_STOPPED: dict[str | None, list[Literal["spot", "recap"]]] = {
    None: [],
    "spot": ["spot"],
    "recap": ["recap"],
    "both": ["spot", "recap"],
}


def add_setup(tree: app_commands.CommandTree[discord.Client], coach: CoachClient, posts: Posts) -> None:
    @tree.command(
        description="For admins: the spot of the day, the weekly recap, and where and by whom Railbird is used"
    )
    @app_commands.default_permissions(manage_guild=True)
    @app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
    @app_commands.describe(
        spot_channel="Post a spot of the day in this channel",
        spot_hour="The hour at which to post it, from 0 to 23",
        reveal_hour="The hour at which to reveal its answer, from 0 to 23",
        time_zone="For those hours: a city, a time zone or a UTC offset",
        recap_channel="Post the week's board and recap in this channel, on Mondays",
        stop="Stop posting the spot of the day, the recap, or both",
        poll_hours="How many hours a member's poll stays open",
        start_here="Post a Start here panel in this channel, for you to pin",
        add_channel="Keep Railbird to this channel, and any others that you add",
        remove_channel="Take a channel off that list",
        add_role="Keep Railbird to this role, and any others that you add",
        remove_role="Take a role off that list",
        block="Turn Railbird off for this user, in this server",
        unblock="Turn it on for them again",
        solving="This server's share of the solver, in percent. Past it, verdicts come later.",
        claude="This server's share of the day's Claude, in percent. Past it, wording is plainer.",
    )
    async def setup(
        interaction: discord.Interaction,
        spot_channel: discord.TextChannel | None = None,
        spot_hour: _Hour | None = None,
        reveal_hour: _Hour | None = None,
        time_zone: app_commands.Range[str, 1, 60] | None = None,
        recap_channel: discord.TextChannel | None = None,
        stop: Literal["spot", "recap", "both"] | None = None,
        poll_hours: app_commands.Range[int, 1, MAX_POLL_HOURS] | None = None,
        start_here: discord.TextChannel | None = None,
        add_channel: _Channel | None = None,
        remove_channel: _Channel | None = None,
        add_role: discord.Role | None = None,
        remove_role: discord.Role | None = None,
        block: discord.User | None = None,
        unblock: discord.User | None = None,
        solving: _Percent | None = None,
        claude: _Percent | None = None,
    ) -> None:
        if not (guild := interaction.guild) or not interaction.permissions.manage_guild:
            raise Refusal("/setup is for those who have a server's Manage Server permission.")
        await acknowledge(interaction, confidential=True)
        posting = ScheduleChange(
            spot_channel=spot_channel.id if spot_channel else None,
            recap_channel=recap_channel.id if recap_channel else None,
            spot_hour=spot_hour,
            reveal_hour=reveal_hour,
            zone=time_zone,
            poll_hours=poll_hours,
            stop=_STOPPED[stop],
        )
        deleted = _deleted(guild, await coach.change_schedule(guild.id, ScheduleChange()))
        schedule = await coach.change_schedule(guild.id, posting.model_copy(update={"deleted_channels": deleted}))
        change = RulesChange(
            add_channels=_ids(add_channel),
            remove_channels=_ids(remove_channel),
            add_roles=_ids(add_role),
            remove_roles=_ids(remove_role),
            block=list(map(player_id, _ids(block))),
            unblock=list(map(player_id, _ids(unblock))),
            solving_percent=solving,
            claude_percent=claude,
        )
        rules = await coach.change_rules(guild.id, change)
        # An admin can't pick a deleted channel or role to take it off the list, so those are removed here.
        gone = RulesChange(
            remove_channels=[each for each in rules.channels if not guild.get_channel(each)],
            remove_roles=[each for each in rules.roles if not guild.get_role(each)],
        )
        if guild.channels and gone != RulesChange():
            rules = await coach.change_rules(guild.id, gone)
        done = f"\n{await post_panel(start_here)}" if start_here else ""
        embeds = setup_embeds(guild, schedule, rules)
        await reply(interaction, content=f"**Railbird in this server**{done}", embeds=embeds)
        if spot_channel or recap_channel:
            await posts.refresh()


def _ids(picked: discord.abc.Snowflake | None) -> list[int]:
    return [picked.id] if picked else []


def _deleted(guild: discord.Guild, schedule: Schedule) -> list[int]:
    channels = (schedule.spot_channel, schedule.recap_channel)
    return [each for each in channels if each and guild.channels and not guild.get_channel(each)]
