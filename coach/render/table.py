"""Draws the picture of a table."""

import cmath
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import cycle

from coach.api.words import bb, number
from coach.render.canvas import BACKDROP, DIM, MIST, WHITE, WIDTH, Box, Canvas, Colour, Font
from coach.render.cards import draw_back, draw_face
from coach.render.chip_counts import ALL_IN, WON, hundredths, pot_sizes, seat_chips
from coach.render.layout import BOARD, POT, SIDE_POTS, TABLE, places
from coach.render.mosaic import Mosaic, Part
from engine.rules.betting import Kind
from engine.rules.cards import SUITS, Cards
from engine.rules.hand import Situation
from engine.rules.setup import Chips, Seat

FELT = "#17624a"
SHADE = "#0d3d2f"
GOLD = "#ffd058"
TURN = "#6fe0ff"

SMALL = Font(12)
STACK = Font(13.5, 0.3)
TOTAL = Font(15, 0.35)

# The background and text colours of the tag that shows a seat's action. Bets stand out, and the rest are muted.
_TAGS = {
    "": (SHADE, WHITE),
    Kind.FOLD: (FELT, "#9fcab9"),
    Kind.CHECK: (SHADE, WHITE),
    Kind.CALL: (SHADE, WHITE),
    Kind.BET: ("#ffab5e", BACKDROP),
    Kind.RAISE: ("#ffab5e", BACKDROP),
    ALL_IN: ("#d32f3f", WHITE),
    WON: (GOLD, BACKDROP),
}
_CHIP = 13
"""The width, in points, of the chip icon on a tag."""


def draw_table(
    situation: Situation,
    hero: Seat,
    cards: Mapping[Seat, Cards],
    won: Sequence[Chips] | None = None,
    names: Sequence[str] = (),
) -> bytes:
    """`cards` holds the hole cards that may be shown, and `won` what each seat won once the hand is over."""
    return _drawn(situation, hero, tuple(cards.items()), None if won is None else tuple(won), tuple(names))


@lru_cache(256)  # A table is shown again when its verdict comes.
def _drawn(
    situation: Situation,
    hero: Seat,
    shown: tuple[tuple[Seat, Cards], ...],
    won: tuple[Chips, ...] | None,
    names: tuple[str, ...],
) -> bytes:
    return _mosaic().png(table_parts(situation, hero, dict(shown), won, names))


def table_parts(
    situation: Situation, hero: Seat, cards: Mapping[Seat, Cards], won: Sequence[Chips] | None, names: Sequence[str]
) -> Iterator[Part]:
    """Everything that lies on the empty table."""
    setup, betting = situation.setup, situation.betting
    for box, card in zip(BOARD.split(5, 4), situation.board, strict=False):
        yield Part(draw_face, box, (card, False))
    pots = hundredths(pot_sizes(betting), setup.big_blind)
    yield Part(_draw_pot, POT, (sum(pots),))
    if lines := side_pot_lines(pots):
        yield Part(_draw_side_pots, SIDE_POTS, tuple(lines))
    around = places(setup.seats)
    for seat, at_seat in enumerate(seat_chips(situation, won)):
        place, folded, position = around[seat - hero], betting.folded[seat], setup.positions[seat]
        halves = place.cards.split(2, 2)
        if hole := sorted(cards.get(seat, ()), reverse=True):
            yield from (Part(draw_face, half, (card, folded)) for half, card in zip(halves, hole, strict=True))
        elif not folded:
            yield from (Part(draw_back, half) for half in halves)
        yield Part(_draw_tag, place.bet, (place.plate, at_seat.action, at_seat.chips, setup.big_blind))
        stack = fitted("{}", at_seat.stack, setup.big_blind, STACK, place.plate.width - 8)
        name = "You" if seat == hero else names[seat] if names else ""
        titles = (f"{name} · {position}", f"{name} {position}") if name else ()
        title = next((each for each in titles if seat == hero or SMALL.width(each) <= place.plate.width - 4), position)
        ring = TURN if seat == betting.actor else GOLD if at_seat.action == WON else None
        yield Part(
            _draw_plate, place.plate, (title, stack if at_seat.stack or won is not None else ALL_IN, ring, folded)
        )
    yield Part(_draw_button, around[setup.seats - 1 - hero].button)


def fitted(template: str, chips: Chips, big_blind: Chips, font: Font, room: float) -> str:
    """Fill the template with the amount in big blinds, as precisely as fits in `room`.

    The amount is rounded, and the font stays the same, because smaller letters couldn't be read.
    """
    blinds = chips / big_blind
    rounder = (number(blinds, 0), number(blinds / 1e3, 0) + "k", number(blinds / 1e6, 0) + "M", f"{blinds:.0e}")
    for amount in (bb(chips, big_blind), *rounder):
        if font.width(text := template.format(amount).strip()) <= room:
            break
    return text


def side_pot_lines(parts: Sequence[int]) -> list[str]:
    """Up to two lines that list the main and side pots, which are given in hundredths of a big blind.

    If there are too many side pots to fit, they are shown as one sum.
    """
    if len(parts) < 2:
        return []
    main, *sides = (bb(part, 100) for part in parts)
    terms = [f"main {main}", f"side {sides[0]}", *sides[1:]]
    for cut in (len(terms), *range(1, len(terms))):
        lines = [" + ".join(terms[:cut]), " + ".join(["", *terms[cut:]]).strip()]
        if all(SMALL.width(line) <= SIDE_POTS.width for line in lines):
            return [line for line in lines if line]
    return [terms[0], f"+ {bb(sum(parts[1:]), 100)} in {len(sides)} side pots"]


@cache
def _mosaic() -> Mosaic:
    sample, around = empty_table(), places(10)
    plates = (
        ("100", None, False),
        ("100", None, True),
        (ALL_IN, None, False),
        ("100", TURN, False),
        ("100", GOLD, False),
    )
    for index, (place, action, plate) in enumerate(zip(around, cycle(_TAGS), cycle(plates))):
        _draw_tag(sample, place.bet, place.plate, action, 250, 100)
        _draw_plate(sample, place.plate, "You · BTN", *plate)
        face, back = place.cards.split(2, 2)
        draw_face(sample, face, 5 * index, index >= len(around) - len(SUITS))
        draw_back(sample, back)
    _draw_pot(sample, POT, 250)
    _draw_side_pots(sample, SIDE_POTS, *side_pot_lines([100, 150]))
    _draw_button(sample, around[0].button)
    return Mosaic(empty_table(), sample)


def empty_table() -> Canvas:
    canvas = Canvas()
    for inset, colour in ((0, "#4a362b"), (1.5, "#34261f"), (9, SHADE), (11, FELT)):
        canvas.fill(TABLE.grown(-inset), colour, 104 - inset)
    for box in BOARD.split(5, 4):
        canvas.fill(box, "#135540", box.width / 8)
    return canvas


def _draw_pot(canvas: Canvas, box: Box, pot: int) -> None:
    """`pot` is in hundredths of a big blind."""
    canvas.write(box.x, box.y, fitted("Pot {} bb", pot, 100, TOTAL, box.width), TOTAL, WHITE)


def _draw_side_pots(canvas: Canvas, box: Box, *lines: str) -> None:
    for row, line in enumerate(lines):
        canvas.write(box.x, box.top + 7 + 14 * row, line, SMALL, "#e2f3ea")


def _draw_button(canvas: Canvas, box: Box) -> None:
    canvas.disc(box.x, box.y, box.width / 2, "#f6f1e4")
    canvas.write(box.x + 0.25, box.y, "D", Font(12, 0.4), BACKDROP)


def _draw_plate(canvas: Canvas, box: Box, name: str, stack: str, ring: Colour | None, folded: bool) -> None:
    canvas.fill(box.grown(1) if ring else box, ring or ("#2b313b" if folded else "#5b6779"), 7 if ring else 6)
    canvas.fill(box.grown(-1), "#1b2028" if folded else "#2a3340", 5)
    canvas.write(box.x, box.y - 7, name, SMALL, ring or (DIM if folded else MIST))
    canvas.write(box.x, box.y + 6.75, stack, STACK, DIM if folded else "#ff939b" if stack == ALL_IN else WHITE)


def _draw_tag(canvas: Canvas, box: Box, plate: Box, action: str, chips: Chips, big_blind: Chips) -> None:
    room = box.width - 8
    text = fitted(action + " {}", chips, big_blind, SMALL, room) if chips else action
    if not text:
        return
    ground, ink = _TAGS[action]
    chip = _CHIP if chips and SMALL.width(text) + _CHIP <= room else 0
    tag = replace(box, width=min(SMALL.width(text) + chip + 11, box.width))
    if abs(plate.x - box.x) > plate.width / 2:  # Keep a short tag close to the plate beside it.
        slack = (box.width - tag.width) / 2
        tag = replace(tag, x=tag.x - slack if tag.x < WIDTH / 2 else tag.x + slack)
    canvas.fill(tag, ground, tag.height / 2)
    if chip:
        _draw_chip(canvas, tag.left + 9, tag.y, GOLD if ground == SHADE else ink, ground)
    canvas.write(tag.x + chip / 2 - 1 if chip else tag.x, tag.y, text, SMALL, ink)


def _draw_chip(canvas: Canvas, x: float, y: float, clay: Colour, inlay: Colour) -> None:
    canvas.disc(x, y, 5, clay)
    for spot in (cmath.rect(3.2, eighth * cmath.tau / 8) for eighth in range(8)):
        canvas.disc(x + spot.real, y + spot.imag, 0.6, inlay)
