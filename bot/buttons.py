"""The ids of buttons. Each carries its owner and its choice, so it needs no storage and outlives a restart."""

import re
from dataclasses import dataclass

import discord

from coach.api.wire import NAME

ANYONE = 0
"""The owner of buttons that anyone may press, such as a poll's."""
FORWARDED = "passed"
"""The value of `asks` on the button with which a shard forwards a DM to shard 0. See bot/shards.py."""


@dataclass(frozen=True, slots=True)
class Button:
    owner: int
    choice_id: str
    asks: str = ""
    post: str = ""
    """The id of the public post that it is on, by which the bot can find that message again."""

    @property
    def custom_id(self) -> str:
        post = f"/{self.post}" if self.post else ""
        return f"rb:{self.owner}{post}:{self.asks}:{self.choice_id}"

    @property
    def opens_a_form(self) -> bool:
        return self.asks not in ("", FORWARDED, NAME)

    @classmethod
    def parse(cls, custom_id: str) -> "Button | None":
        match = re.fullmatch(r"rb:([0-9]+)(?:/([0-9a-f]+))?:([a-z]*):(.+)", custom_id)
        return cls(int(match[1]), match[4], match[3], match[2] or "") if match else None


def buttons_on(message: discord.Message) -> list[Button]:
    rows = (row for row in message.components if isinstance(row, discord.ActionRow))
    return [button for row in rows for each in row.children if (button := Button.parse(each.custom_id or ""))]


def player_id(user: int) -> str:
    return f"discord:{user}"


def user_id(player: str) -> int:
    return int(player.removeprefix("discord:"))
