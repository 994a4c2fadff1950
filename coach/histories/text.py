"""Turns a file's bytes into numbered lines, without the markup that editors, chats and forums add."""

import logging
import re
from collections.abc import Iterator
from itertools import compress, permutations, repeat
from typing import NamedTuple

from bs4 import UnicodeDammit

from coach.histories.history import Skipped
from engine.checkpoint import checkpoint
from engine.rules.cards import Cards, parse_cards, spell

LONGEST_LINE = 400  # Lines are cut to this length, which bounds the backtracking of every pattern.
LONGEST_HAND = 200_000  # In characters, for formats that may put a whole hand on one line.

_INVISIBLE = (*"\0\x1a\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff", "```")
_FORUM_TAG, _TERMINAL_COLOUR = re.compile(r"\[/?(?i:code|quote)]"), re.compile(r"\x1b\[[0-9;]*m")
_SPACES = re.compile(r"\s+")
_PIECE = 20_000
_MOST_BYTES_A_LINE = 10_000_000  # A JSON file may be all on one line.
_ENCODINGS = ("utf-8", "windows-1252")  # In the order that they are tried, for a file with no byte order mark.
_LINE_ENDS = ("\r\r\n", "\r\n", "\r", "\u2028", "\u2029")
_CARDS = {name: card for card in range(52) for name in (spell([card]), spell([card]).lower())}
USUAL_CARDS = {spell(cards): cards for count in (1, 2) for cards in permutations(range(52), count)}
"""Every single card and pair of cards by its usual spelling, such as `Kd` or `AhKh`."""
STRAIGHT_QUOTES = str.maketrans("‘’‚“”„", "'''\"\"\"")

logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # It warns even of an empty file.


class TextLine(NamedTuple):
    number: int
    text: str


def read_lines(content: bytes) -> Iterator[TextLine]:
    """The lines that aren't blank, with runs of spaces collapsed and any leading `>` of a quotation removed."""
    number, inline_code = 1, False
    for piece, last in _pieces(UnicodeDammit(content, user_encodings=_ENCODINGS).unicode_markup or ""):
        piece = _unwrapped(piece)
        if number == 1 and piece.lstrip().startswith("`"):
            piece, inline_code = piece.replace("`", "", 1), True
        if last and inline_code:
            piece = piece.rstrip().removesuffix("`")
        rows = map(str.strip, piece.removesuffix("\n").split("\n"))
        # The only printable white space is the plain one.
        texts = [(row if row.isprintable() and "  " not in row else _single_spaced(row)).lstrip("> ") for row in rows]
        yield from map(
            tuple.__new__, repeat(TextLine), compress(enumerate(texts, number), texts)
        )  # Quicker than Line(…).
        number += len(texts)


def _pieces(text: str) -> Iterator[tuple[str, bool]]:
    """Cut a text into pieces of whole lines, and say whether each is the last.

    It isn't split all at once, because a line object takes six times the memory of its text.
    """
    held: list[str] = []
    for start in range(0, len(text), _PIECE):
        checkpoint()
        block = text[start : start + _PIECE]
        # The last line is held back even if it is whole, since the next block may finish its line end.
        if end := block.rstrip().rfind("\n") + 1 or block.rstrip().rfind("\r") + 1:
            yield "".join([*held, block[:end]]), False
            held = []
        held.append(block[end:])
        if len(held) * _PIECE > _MOST_BYTES_A_LINE:
            raise Skipped(1, f"This file has a line of more than {_MOST_BYTES_A_LINE // 10**6} MB. Send it in parts.")
    yield "".join(held), True


def visible(text: str) -> str:
    """The text without forum tags, terminal colour codes and zero-width characters."""
    text = _FORUM_TAG.sub("", _TERMINAL_COLOUR.sub("", text))
    for mark in _INVISIBLE:
        checkpoint()
        text = text.replace(mark, "")
    return text


def _unwrapped(text: str) -> str:
    text = visible(text)
    for end in _LINE_ENDS:
        text = text.replace(end, "\n")
    return text.replace(" – ", " - ")


def _single_spaced(row: str) -> str:
    if len(row) <= _PIECE:
        return " ".join(row.split())
    # A list of every word of a very long line would take many times its memory.
    parts: list[str] = []
    for start in range(0, len(row), _PIECE):
        checkpoint()
        part = _SPACES.sub(" ", row[start : start + _PIECE])
        if part := part.removeprefix(" ") if parts and parts[-1].endswith(" ") else part:
            parts.append(part)
    return "".join(parts)


def read_cards(text: str) -> Cards:
    """Like `parse_cards`, with a fast path for the spelling that most sites use."""
    if usual := USUAL_CARDS.get(text):
        return usual
    letters = text.strip("[]").replace("] [", "").replace(" ", "")
    try:
        cards = tuple([_CARDS[letters[start : start + 2]] for start in range(0, len(letters), 2)])
    except KeyError:
        return parse_cards(text[:LONGEST_LINE].replace('"', "'"))  # A refusal quotes it.
    return cards if len(set(cards)) == len(cards) else parse_cards(text)


def loosely(name: str) -> str:
    """A name in a form for comparing, which ignores letter case, spacing and the style of quote marks."""
    return " ".join(name.translate(STRAIGHT_QUOTES).split()).lstrip("> ").casefold()
