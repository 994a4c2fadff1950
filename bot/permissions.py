"""The permissions that the bot needs, by what it needs them for. Its invite asks for these and no others."""

import discord

TO_PLAY = {
    "view_channel": "View Channel",
    "create_private_threads": "Create Private Threads",
    "send_messages_in_threads": "Send Messages in Threads",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
}
TO_POST = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
}
TO_FOLLOW_UP = {
    "create_public_threads": "Create Public Threads",
    "read_message_history": "Read Message History",
}
"""To open a thread on a post, and to find a post whose sending was cut short."""
INVITE = discord.Permissions(**dict.fromkeys(TO_PLAY | TO_POST | TO_FOLLOW_UP, True))


def missing(allowed: discord.Permissions, needed: dict[str, str]) -> str:
    """The names of the permissions that are lacking, which is empty if none is."""
    return ", ".join(name for flag, name in needed.items() if not getattr(allowed, flag))


def missing_to_post(channel: object, member: discord.Member | None, needed: dict[str, str] = TO_POST) -> str:
    """What a member lacks to post in a channel. It is empty in a DM, and where this shard can't tell."""
    if member is None or not isinstance(channel, discord.abc.GuildChannel | discord.Thread):
        return ""
    if isinstance(channel, discord.Thread):
        if channel.parent is None:
            return ""
        if "send_messages" in needed:
            needed = {flag: name for flag, name in needed.items() if flag != "send_messages"}
            needed["send_messages_in_threads"] = TO_PLAY["send_messages_in_threads"]
    return missing(channel.permissions_for(member), needed)
