"""From bytes to numbered lines, without what editors, chats and forums wrap around them."""

import math
import re
from collections.abc import Iterator
from itertools import compress, permutations, repeat
from typing import NamedTuple

from charset_normalizer import from_bytes

from railbird.engine.cards import Cards, parse_cards, spell

_ENCODINGS = ["utf_8", "utf_16", "cp1252", "latin_1"]
_INVISIBLE = (*"\0\x1a\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff", "```")
_FORUM_TAG, _TERMINAL_COLOUR = re.compile(r"\[/?(?i:code|quote)]"), re.compile(r"\x1b\[[0-9;]*m")
_PIECE = 20_000
_LINE_ENDS = ("\r\r\n", "\r\n", "\r", "\u2028", "\u2029")
_CARDS = {name: card for card in range(52) for name in (spell([card]), spell([card]).lower())}
USUAL_CARDS = {spell(cards): cards for count in (1, 2) for cards in permutations(range(52), count)}
"""Any one or two, as `Kd` or `AhKh`."""
STRAIGHT_QUOTES = str.maketrans("‘’‚“”„", "'''\"\"\"")


class Line(NamedTuple):
    number: int
    text: str


def read_lines(content: bytes) -> Iterator[Line]:
    """The lines that are not blank, with single spaces and no quote marks before them."""
    whole, start, number = _decoded(content), 0, 1
    while start < len(whole):  # A piece at a time, since a line takes six times the memory of its text.
        end = whole.find("\n", start + _PIECE) + 1 or len(whole)
        rows = map(str.strip, whole[start:end].removesuffix("\n").split("\n"))
        # The only printable white space is the plain one.
        texts = [(row if row.isprintable() and "  " not in row else " ".join(row.split())).lstrip("> ") for row in rows]
        yield from map(tuple.__new__, repeat(Line), compress(enumerate(texts, number), texts))  # Quicker than Line(…).
        start, number = end, number + len(texts)


def _decoded(content: bytes) -> str:
    # Histories look like noise in any language, and scoring them picks wrong code pages. With a sample of one byte
    # and no bound on its mess, the byte-order mark decides, or else the first encoding that decodes the whole.
    match = from_bytes(
        content, steps=1, chunk_size=1, threshold=math.inf, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    ).best()
    whole = _FORUM_TAG.sub("", _TERMINAL_COLOUR.sub("", str(match or "")))
    for mark in _INVISIBLE:
        whole = whole.replace(mark, "")
    for end in _LINE_ENDS:
        whole = whole.replace(end, "\n")
    if whole.lstrip().startswith("`") and whole.rstrip().endswith("`"):  # Sent as inline code.
        whole = whole.replace("`", "", 1).rstrip()[:-1]
    return whole.replace(" – ", " - ")


def read_cards(text: str) -> Cards:
    """As `parse_cards`, and by a shorter way where they are spelt as most sites do."""
    if usual := USUAL_CARDS.get(text):
        return usual
    letters = text.strip("[]").replace("] [", "").replace(" ", "")
    try:
        cards = tuple([_CARDS[letters[start : start + 2]] for start in range(0, len(letters), 2)])
    except KeyError:
        return parse_cards(text)
    return cards if len(set(cards)) == len(cards) else parse_cards(text)


def loosely(name: str) -> str:
    """A name as it compares once case, spacing and quote marks are set aside."""
    return " ".join(name.translate(STRAIGHT_QUOTES).split()).lstrip("> ").casefold()


def excerpt(text: str) -> str:
    """Someone else's words, made short enough for a reason."""
    if not (text := text[:41]).isprintable():
        text = "".join(character if character.isprintable() else " " for character in text)
    return text if len(text) <= 40 else text[:39] + "…"
