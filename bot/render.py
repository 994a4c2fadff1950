"""A Screen as a Discord message: the title as its text, an embed for each section, and a button for each choice."""

import io
from typing import Any

import discord

from bot.buttons import ANYONE, Button
from bot.embeds import embeds_of
from bot.markup import markup, truncate
from coach.api.wire import Choice, Screen

_MOST_IN_A_DESCRIPTION = 1024


def new_message(screen: Screen, owner: int, post: str = "") -> dict[str, Any]:
    """The keyword arguments with which discord.py sends the screen as a new message."""
    embeds = embeds_of(screen.sections)
    files: list[discord.File] = []
    for section, embed in zip(screen.sections, embeds, strict=True):
        if picture := section.picture:
            name = f"picture{len(files)}.png"
            description = truncate(picture.description, _MOST_IN_A_DESCRIPTION)
            files.append(discord.File(io.BytesIO(picture.png), name, description=description))
            embed.set_image(url=f"attachment://{name}")
    # Discord's apps keep a relative timestamp counting down by themselves.
    clock = f"\nYour time runs out {discord.utils.format_dt(screen.expiry.at, 'R')}." if screen.expiry else ""
    return {
        "content": f"**{markup(screen.title)}**{clock}",
        "embeds": embeds,
        "files": files,
        "view": view_of(screen.choices, ANYONE if screen.public else owner, post),
    }


def edited_message(screen: Screen, owner: int, post: str = "") -> dict[str, Any]:
    """The keyword arguments with which discord.py edits a message to show the screen."""
    message = new_message(screen, owner, post)
    message["attachments"] = message.pop("files")
    return message


def view_of(choices: list[Choice], owner: int, post: str = "") -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    menus = list(dict.fromkeys(choice.menu for choice in choices if choice.menu))
    for row, menu in enumerate(menus):
        options = [
            discord.SelectOption(
                label=truncate(each.label, 100), value=Button(owner, each.id, each.asks or "").custom_id
            )
            for each in choices
            if each.menu == menu
        ]
        view.add_item(discord.ui.Select(custom_id=f"menu:{row}", placeholder=menu, options=options, row=row))
    buttons = [choice for choice in choices if not choice.menu]
    across = 3 if 4 < len(buttons) <= 3 * (5 - len(menus)) else 5  # Three buttons fit across a phone.
    for place, choice in enumerate(buttons):
        view.add_item(
            discord.ui.Button(
                label=truncate(choice.label.strip(), 80) or "(blank)",  # Discord refuses a message with a blank label.
                custom_id=Button(owner, choice.id, choice.asks or "", post).custom_id,
                style=discord.ButtonStyle.primary if choice.primary else discord.ButtonStyle.secondary,
                row=len(menus) + place // across,
            )
        )
    view.stop()  # Taps are routed by their id, so discord.py needn't keep the view.
    return view
