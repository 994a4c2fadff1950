"""Finds the hands in a file, whatever its format, and sends each through its reader and the replayer."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from railbird.coach.histories import refusals
from railbird.coach.histories.history import History, Skip, Skipped
from railbird.coach.histories.sites import ipoker, ohh, phh, pokernow, pokernow_json
from railbird.coach.histories.sites.coinpoker import COINPOKER
from railbird.coach.histories.sites.ggpoker import GGPOKER
from railbird.coach.histories.sites.ignition import IGNITION
from railbird.coach.histories.sites.pacific import PACIFIC
from railbird.coach.histories.sites.partypoker import PARTYPOKER
from railbird.coach.histories.sites.pokerstars import POKERSTARS
from railbird.coach.histories.sites.winamax import WINAMAX
from railbird.coach.histories.sites.wpn import OLD_WPN, WPN
from railbird.coach.histories.text import Line, read_lines
from railbird.coach.histories.typed import read_typed
from railbird.coach.histories.wording import LONGEST_LINE


@dataclass(frozen=True)
class _Format:
    opening: str
    read: Callable[[Sequence[Line], str | None], Iterable[History | Skip]]
    unbroken: bool = False
    """Its next opening starts no new section, since a hand needs more than the lines below it."""
    first_line: Callable[[Sequence[Line], int, int], int] = lambda lines, floor, opening: opening


def _refused(opening: str, reason: str, names_game: bool = False) -> _Format:
    def refuse(lines: Sequence[Line], hero: str | None) -> list[Skip]:
        try:
            refusals.refuse_other_games(lines[0].number, lines[0].text[: LONGEST_LINE * names_game])
        except Skipped as refusal:
            return [refusal.skip]
        return [Skip(lines[0].number, reason)]

    return _Format(opening, refuse)


_PHH = _Format(phh.OPENING, phh.read, unbroken=True, first_line=phh.first_line)
_FROM_THE_MARGIN = (
    _PHH,
    _Format(ohh.OPENING, ohh.read, unbroken=True),
    _Format(ipoker.OPENING, ipoker.read, unbroken=True),
    _Format(pokernow_json.OPENING, pokernow_json.read, unbroken=True, first_line=pokernow_json.first_line),
    _Format(pokernow.OPENING, pokernow.read, unbroken=True, first_line=pokernow.first_line),
    *(_refused(opening, refusals.other_site(name), True) for name, opening in refusals.OTHER_SITES.items()),
    _refused(refusals.TOURNAMENT_SUMMARY, refusals.SUMMARY),
    _refused(refusals.LEDGER, refusals.NO_LOG),
)
_SITES = (POKERSTARS, GGPOKER, COINPOKER, IGNITION, WPN, OLD_WPN, WINAMAX, PACIFIC, PARTYPOKER)
_FORMATS = (*_FROM_THE_MARGIN, *(_Format(site.header, site.read) for site in _SITES))
_NAMED = [f"(?P<f{index}>{re.sub(r'[(][?]P<[a-z]+>', '(?:', each.opening)})" for index, each in enumerate(_FORMATS)]
# A number or a few words may stand before a site's header, but not a player's chat.
_OPENING = re.compile(
    "|".join(_NAMED[: len(_FROM_THE_MARGIN)])
    + f"|(?:(?! said, ).){{0,80}}?(?<![a-z])(?=[a-z8])(?:{'|'.join(_NAMED[len(_FROM_THE_MARGIN) :])})",
    re.IGNORECASE,
)
# Every opening holds one of these and few other lines do, which spares them the slow test above.
_HINT = re.compile(r'#|=|<|"|@|game|entry|summary|player_')
# A field, a comment or a string in PHH may quote another format.
_PHH_LINE = re.compile(r"""\w+ ?=|[#']|"(?!ohh"|entry"|gen|game)""")
_ONCE_A_HAND = (
    *(b"* hole cards *", b"* pre-flop *", b"dealing down cards", b"game started at", b"-- starting hand #"),
    *(b"starting_stacks", b"<game gamecode", b'"spec_version"'),
)
_MOST_HELD = 500  # Lines of PHH, whose tables stand by themselves.
_FRAGMENT = re.compile(refusals.FRAGMENT, re.IGNORECASE)


def read_histories(content: bytes, hero: str | None = None, answers: Sequence[int] = ()) -> list[History | Skip]:
    return list(each_history(content, hero, answers))


def each_history(content: bytes, hero: str | None = None, answers: Sequence[int] = ()) -> Iterator[History | Skip]:
    """Every hand in a file, in order, or the reason that it was skipped. There is always at least one of the two.

    `answers` picks among the readings of each question that an earlier reading of a typed hand asked.
    """
    try:
        refusals.refuse_binary(content)
    except Skipped as refusal:
        yield refusal.skip
        return
    found = False
    for form, section in _sections(read_lines(content)):
        for read in form.read(section, hero) if form else _fragment(section):
            found = True
            yield read
    if not found:
        blank = not section and not content.strip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")
        typed = [] if form else read_typed(section, answers)
        yield from typed or [Skip(1, refusals.EMPTY if blank else refusals.NO_HAND)]


def hands_at_a_glance(content: bytes) -> int:
    """About how many a file holds, and seldom more. It takes a small part of the time that reading does."""
    return max(map(content.replace(b"\0", b"").lower().count, _ONCE_A_HAND))


def _fragment(section: Sequence[Line]) -> list[Skip]:
    line = next((line for line in section if _FRAGMENT.fullmatch(line.text[:LONGEST_LINE])), None)
    return [Skip(line.number, refusals.HEADLESS)] if line else []


def _sections(lines: Iterable[Line]) -> Iterator[tuple[_Format | None, Sequence[Line]]]:
    """The lines before the first opening, and then those from each opening to the next."""
    current, held = None, []
    for line in lines:
        held.append(line)
        text = line.text
        if current is _PHH and len(held) > _MOST_HELD and phh.NUMBERED_TABLE.fullmatch(text):
            yield current, held[:-1]
            held = [line]
        if current is _PHH and _PHH_LINE.match(text):
            continue
        if not (_HINT.search(text[:LONGEST_LINE].lower()) and (match := _OPENING.match(text, 0, LONGEST_LINE))):
            continue
        form = _FORMATS[int(str(match.lastgroup)[1:])]
        if form is current and form.unbroken:
            continue
        cut = form.first_line(held, current is not None, len(held) - 1)
        yield current, held[:cut]
        current, held = form, held[cut:]
    yield current, held
