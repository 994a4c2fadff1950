"""Writes to the terminal. Results go to standard output; progress and complaints go to standard error."""

import re

from rich.console import Console
from rich.text import Text

from coach.api.wire import CARD, Line, Screen, Tone

out = Console(highlight=False, markup=False, emoji=False)
err = Console(highlight=False, markup=False, emoji=False, stderr=True)

_SUITS = {"♣": "bold green", "♦": "bold dodger_blue1", "♥": "bold red", "♠": "bold default"}
_BADGES = {
    "green": "green",
    "blue": "cyan",
    "purple": "orchid",
    "orange": "orange1",
    "yellow": "yellow",
    "grey": "white",
}
_TONES: dict[Tone, str] = {"plain": "bold", "good": "bold green", "warning": "bold yellow", "bad": "bold red"}


def styled(words: str, style: str = "") -> Text:
    """Text to print, with cards in four colours, and without any control codes that a user's file held."""
    text = Text(re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", "", words), style=style)
    for card in CARD.finditer(text.plain):
        text.stylize(f"{_SUITS[card[0][-1]]} not dim", *card.span())  # A card is legible even in small print.
    return text


def report(progress: str) -> None:
    err.print(styled(progress, "dim"), soft_wrap=True)


def complain(problem: str) -> None:
    err.print(styled(problem, "yellow"), soft_wrap=True)


def print_lines(lines: list[Line]) -> None:
    width = max((len(line.label) for line in lines), default=0)
    for line in lines:
        label = styled(f"{line.label:{width}}  " if line.label else "", "cyan")
        out.print(Text.assemble("  ", label, styled(line.text, "dim" if line.quiet else "")), soft_wrap=True)


def print_screen(screen: Screen) -> None:
    out.print()
    out.print(styled(screen.title, "bold underline"), soft_wrap=True)
    for section in screen.sections:
        out.print()
        if section.heading:
            out.print(styled(section.heading, _TONES[section.tone]), soft_wrap=True)
        if badge := section.chip:
            label = styled(f" {badge.text} ", f"black on {_BADGES[badge.colour]}")
            out.print(Text.assemble("  ", label), soft_wrap=True)
        print_lines([*(section.picture.transcript if section.picture else []), *section.lines])
    if screen.choices:
        out.print()
        rows: dict[str | None, list[Text]] = {}
        for number, choice in enumerate(screen.choices, 1):
            row = rows.setdefault(choice.menu, [styled(f"{choice.menu}:", "dim")] if choice.menu else [])
            row.append(Text.assemble((f"[{number}] ", "bold cyan"), styled(choice.label)))
        rows.setdefault(None, []).append(Text("[q] Leave", "dim"))
        for row in rows.values():
            out.print(Text("   ").join(row), soft_wrap=True)
