"""The answer to /setup: each setting with its value, what it does and the option that changes it.

It is written as embeds and not as a Screen, since only a mention shows a channel's or a role's name.
"""

import discord

from bot.markup import markup
from bot.permissions import TO_FOLLOW_UP, TO_POST, missing_to_post
from coach.api.wire import Schedule, ServerRules


def setup_embeds(guild: discord.Guild, schedule: Schedule, rules: ServerRules) -> list[discord.Embed]:
    hours = f"{schedule.spot_hour}:00, answer at {schedule.reveal_hour}:00, {markup(schedule.zone)}"
    posting = [
        ("Spot of the day", _place(schedule.spot_channel), "`spot_channel` gets a hand to vote on. `stop` ends it."),
        ("Posted at", hours, "Set by `spot_hour`, `reveal_hour`, `time_zone`."),
        ("Weekly recap", _place(schedule.recap_channel), "`recap_channel` gets the board on Mondays."),
        ("Members' polls", f"open for {schedule.poll_hours} h", "`poll_hours` is the time until the answer."),
        ("Start here", "", "`start_here` posts a panel for you to pin."),
    ]
    channels = " ".join(f"<#{each}>" for each in rules.channels) or "any"
    roles = " ".join(f"<@&{each}>" for each in rules.roles) or "anyone"
    limits = [
        ("Channels", channels, "`add_channel` keeps Railbird to those listed."),
        ("Roles", roles, "`add_role` keeps it to members who have one."),
        ("Blocked users", str(rules.blocked), "`block` turns it off for one member here."),
        ("Share of the solver", f"{rules.solving_percent}%", "Past `solving`, verdicts come later."),
        ("Share of Claude", f"{rules.claude_percent}%", "Past `claude`, wording is plainer."),
    ]
    embeds = [_settings(posting), _settings(limits).set_footer(text="Add an option to /setup. None applies in DMs.")]
    if warnings := _warnings(guild, schedule, rules):
        embeds.insert(0, discord.Embed(description="\n".join(warnings), colour=discord.Colour.orange()))
    return embeds


def _place(channel: int | None) -> str:
    return f"<#{channel}>" if channel else "off"


def _settings(rows: list[tuple[str, str, str]]) -> discord.Embed:
    return discord.Embed(description="\n".join(f"**{name}** {value}\n{about}" for name, value, about in rows))


def _warnings(guild: discord.Guild, schedule: Schedule, rules: ServerRules) -> list[str]:
    warnings = []
    for channel in dict.fromkeys(filter(None, (schedule.spot_channel, schedule.recap_channel))):
        if lacking := missing_to_post(guild.get_channel(channel), guild.me, TO_POST | TO_FOLLOW_UP):
            warnings.append(f"⚠️ In <#{channel}> I need: {lacking}.")
        if rules.channels and channel not in rules.channels:
            warnings.append(f"⚠️ Buttons won't work in <#{channel}> until you list it with `add_channel`.")
    return warnings
