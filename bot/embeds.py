"""Turns a screen's sections into embeds, within Discord's limits on length."""

from collections.abc import Sequence

import discord

from bot.markup import markup, truncate
from coach.api.wire import CARD, Line, Section, Tone

_COLOURS: dict[Tone, int | None] = {"plain": None, "good": 0x2EA043, "warning": 0xD29922, "bad": 0xDA3633}
_BADGES = {"green": "🟢", "blue": "🔵", "purple": "🟣", "orange": "🟠", "yellow": "🟡", "grey": "⚪"}
_MOST_IN_ALL, _MOST_IN_ONE, _MOST_IN_TITLE, _MOST_IN_FOOTER = 6000, 4096, 256, 2048


def embeds_of(sections: Sequence[Section]) -> list[discord.Embed]:
    embeds = [_embed(section) for section in sections]
    lengths = [len(embed.description or "") for embed in embeds]
    room = _fair_share(lengths, _MOST_IN_ALL - sum(map(len, embeds)) + sum(lengths))
    for embed in embeds:
        embed.description = embed.description and truncate(embed.description, room)
    return embeds


def _embed(section: Section) -> discord.Embed:
    """One section as an embed. A verdict's heading becomes the title, and the last quiet lines become the footer.

    Text with cards goes in neither, because cards need markdown, which titles and footers lack.
    """
    embed = discord.Embed(colour=_COLOURS[section.tone])
    lines = list(section.lines)
    rows = []
    if section.heading and section.tone != "plain" and markup(section.heading) == section.heading:
        embed.title = truncate(section.heading, _MOST_IN_TITLE)
    elif section.heading:
        rows.append(f"**{markup(section.heading)}**")
    if badge := section.chip:
        embed.set_author(name=f"{_BADGES[badge.colour]} {badge.text}")
    small_print: list[str] = []
    while lines and lines[-1].quiet and not (lines[-1].label or lines[-1].at or CARD.search(lines[-1].text)):
        small_print.insert(0, lines.pop().text)
    if small_print:
        embed.set_footer(text=truncate("\n".join(small_print), _MOST_IN_FOOTER))
    # A blank line separates the labelled figures from the sentences after them.
    figures = max((place for place, line in enumerate(lines, 1) if line.label), default=0)
    gap = [""] if 0 < figures < len(lines) else []
    rows += [*map(_row, lines[:figures]), *gap, *map(_row, lines[figures:])]
    embed.description = "\n".join(rows) or None
    return embed


def _row(line: Line) -> str:
    text = markup(line.text) + (f" {discord.utils.format_dt(line.at, 'R')}." if line.at else "")
    return (f"**{markup(line.label)}:** " if line.label else "") + (f"*{text}*" if line.quiet else text)


def _fair_share(lengths: list[int], left: int) -> int:
    """The length to which the longest descriptions must be cut, so that all fit in `left` characters."""
    for done, length in enumerate(sorted(lengths)):
        if length > (share := left // (len(lengths) - done)):
            return min(share, _MOST_IN_ONE)
        left -= length
    return _MOST_IN_ONE
