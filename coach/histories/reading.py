"""Finds the hands in a file, whatever its format, and sends each through its reader and the replayer."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from coach.histories import refusals
from coach.histories.history import History, Skip, Skipped
from coach.histories.owner import with_owner_as_hero
from coach.histories.sites import ipoker, ohh, phh, pokernow, pokernow_json
from coach.histories.sites.coinpoker import COINPOKER
from coach.histories.sites.ggpoker import GGPOKER
from coach.histories.sites.ignition import IGNITION
from coach.histories.sites.pacific import PACIFIC
from coach.histories.sites.partypoker import PARTYPOKER
from coach.histories.sites.pokerstars import POKERSTARS
from coach.histories.sites.winamax import WINAMAX
from coach.histories.sites.wpn import OLD_WPN, WPN
from coach.histories.text import LONGEST_LINE, TextLine, read_lines
from coach.histories.typed import read_typed
from coach.histories.unread import unread_document, unread_history
from engine.checkpoint import checkpoint


@dataclass(frozen=True)
class _Format:
    """How to recognise one format in a file, and how to read it."""

    opening: str
    """A regular expression for a line that starts a section in this format."""
    read: Callable[[Sequence[TextLine], str | None], Iterable[History | Skip]]
    unbroken: bool = False
    """Whether a second opening line continues the section, because its hands depend on lines above them."""
    first_line: Callable[[Sequence[TextLine], int, int], int] = lambda lines, floor, opening: opening
    """The index of the line where a section really starts: its opening, or a line above, but not above `floor`."""
    starts_afresh: Callable[[str, Sequence[TextLine]], bool] = lambda text, above: False
    """For an unbroken format: whether a section may be cut at this line, because nothing above it is needed."""


class _Length(NamedTuple):
    lines: int
    characters: int


def _refused(opening: str, reason: str, names_game: bool = False) -> _Format:
    """A format that is recognised only to be refused. If `names_game`, an unsupported game is reported first."""

    def refuse(lines: Sequence[TextLine], hero: str | None) -> list[Skip]:
        try:
            refusals.refuse_other_games(lines[0].number, lines[0].text[:LONGEST_LINE] if names_game else "")
        except Skipped as refusal:
            return [refusal.skip]
        return [Skip(lines[0].number, reason)]

    return _Format(opening, refuse)


_PHH = _Format(phh.OPENING, phh.read, unbroken=True, first_line=phh.first_line, starts_afresh=phh.starts_afresh)
_FROM_THE_MARGIN = (
    _PHH,
    _Format(ohh.OPENING, ohh.read, unbroken=True, starts_afresh=ohh.starts_afresh),
    _Format(ipoker.OPENING, ipoker.read, unbroken=True, starts_afresh=ipoker.starts_afresh),
    _Format(pokernow_json.OPENING, pokernow_json.read, unbroken=True, first_line=pokernow_json.first_line),
    _Format(
        pokernow.OPENING,
        pokernow.read,
        unbroken=True,
        first_line=pokernow.first_line,
        starts_afresh=pokernow.starts_afresh,
    ),
    *(_refused(opening, refusals.other_site(name), True) for name, opening in refusals.OTHER_SITES.items()),
    _refused(refusals.TOURNAMENT_SUMMARY, refusals.SUMMARY),
    _refused(refusals.LEDGER, refusals.NO_LOG),
)
"""The formats whose opening is matched from the start of a line."""
_SITES = (POKERSTARS, GGPOKER, COINPOKER, IGNITION, WPN, OLD_WPN, WINAMAX, PACIFIC, PARTYPOKER)
_FORMATS = (*_FROM_THE_MARGIN, *(_Format(site.header, site.read) for site in _SITES))
_NAMED = [f"(?P<f{index}>{re.sub(r'[(][?]P<[a-z]+>', '(?:', each.opening)})" for index, each in enumerate(_FORMATS)]
# A number or a few words may stand before a site's header, but not a player's chat.
_OPENING = re.compile(
    "|".join(_NAMED[: len(_FROM_THE_MARGIN)])
    + f"|(?:(?! said, ).){{0,80}}?(?<![a-z])(?=[a-z8])(?:{'|'.join(_NAMED[len(_FROM_THE_MARGIN) :])})",
    re.IGNORECASE,
)
# Every opening contains one of these, and few other lines do. So most lines skip the slow pattern above.
_HINT = re.compile(r'#|=|<|"|@|game|entry|summary|player_')
# A PHH field, comment or string may quote another format's opening, and must not start a new section.
_PHH_LINE = re.compile(r"""\w+ ?=|[#']|"(?!ohh"|entry"|gen|game)""")
_ONCE_A_HAND = (
    *(b"* hole cards *", b"* pre-flop *", b"dealing down cards", b"game started at", b"-- starting hand #"),
    *(b"starting_stacks", b"<game gamecode", b'"spec_version"'),
)
"""Phrases that each appear once in every hand of some format. Counting them estimates the number of hands."""
_MOST_HELD = 20_000  # An unbroken section with more lines than this is cut at the next place that allows it.
_LONGEST_SECTION = _Length(lines=20_000, characters=2_000_000)
_LONGEST_LOG = _Length(lines=300_000, characters=30_000_000)
_MOST_SKIPS = 20_000
_GLANCE = 1_000_000


def read_histories(content: bytes, hero: str | None = None) -> list[History | Skip]:
    return list(each_history(content, hero))


def each_history(content: bytes, hero: str | None = None) -> Iterator[History | Skip]:
    """Every hand in a file, in order, or the reason that it was skipped. There is always at least one of the two."""
    reads = _each_until_refused(content, hero)
    return reads if hero else with_owner_as_hero(reads)


def _each_until_refused(content: bytes, hero: str | None) -> Iterator[History | Skip]:
    skips = 0
    try:
        refusals.refuse_binary(content)
        for read in _each_read(content, hero):
            yield read
            if isinstance(read, Skip) and (skips := skips + 1) == _MOST_SKIPS:
                raise Skipped(read.line, f"{skips:,} hands could not be read, so the rest of this file is left.")
    except Skipped as refusal:
        yield refusal.skip


def _each_read(content: bytes, hero: str | None) -> Iterator[History | Skip]:
    found = False
    for form, section in _sections(read_lines(content)):
        for read in form.read(section, hero) if form else filter(None, [unread_history(section)]):
            found = True
            yield read
    if found:
        return
    if not form and (document := unread_document(section)):
        yield document
        return
    blank = not form and not section
    typed = [] if form else read_typed(section)
    yield from typed or [Skip(1, refusals.EMPTY if blank else refusals.NO_HAND)]


def is_a_sites_text(content: bytes) -> bool:
    """Whether any of a short file is what a site or a program wrote, even if it holds no hand that can be read."""
    sections = _sections(read_lines(content))
    return any(form or unread_history(section) or unread_document(section) for form, section in sections)


def hands_at_a_glance(content: bytes) -> int:
    """A quick estimate of how many hands a file holds, which is seldom too high. No hand is parsed."""
    counts = Counter[bytes]()
    for start in range(0, len(content), _GLANCE):
        checkpoint()
        block = content[start : start + _GLANCE].replace(b"\0", b"").lower()
        counts.update({mark: block.count(mark) for mark in _ONCE_A_HAND})
    return max(counts.values(), default=0)


def _sections(lines: Iterable[TextLine]) -> Iterator[tuple[_Format | None, Sequence[TextLine]]]:
    """Split a file at each opening line, and give each section with its format.

    The lines before the first opening come first, with None as their format.
    """
    current: _Format | None = None
    held: list[TextLine] = []
    characters = 0
    for line in lines:
        text = line.text
        if current and len(held) > _MOST_HELD and current.starts_afresh(text, held):
            yield current, held
            held, characters = [], 0
        held.append(line)
        characters += len(text)
        if len(held) > _LONGEST_SECTION.lines or characters > _LONGEST_SECTION.characters:
            _require_bounded(current, held, characters)
        if current is _PHH and _PHH_LINE.match(text):
            continue
        if not _HINT.search(text[:LONGEST_LINE].lower()):
            continue
        checkpoint()
        if not (match := _OPENING.match(text, 0, LONGEST_LINE)):
            continue
        form = _FORMATS[int(str(match.lastgroup)[1:])]
        if form is current and form.unbroken:
            continue
        cut = form.first_line(held, current is not None, len(held) - 1)
        yield current, held[:cut]
        current, held, characters = form, held[cut:], 0
    yield current, held


def _require_bounded(form: _Format | None, held: Sequence[TextLine], characters: int) -> None:
    """Give up on the file if a section is too long to be a hand, or too long to hold in memory as one log."""
    if form and form.unbroken:
        if len(held) > _LONGEST_LOG.lines or characters > _LONGEST_LOG.characters:
            raise Skipped(held[0].number, "This log is too long to be read in one go. Send it in parts.")
    # The last line may open a log that is all on that line.
    elif len(held) > _LONGEST_SECTION.lines or characters - len(held[-1].text) > _LONGEST_SECTION.characters:
        unread = None if form else unread_history(held) or unread_document(held)
        raise Skipped(held[0].number, unread.reason if unread else refusals.ENDLESS)
