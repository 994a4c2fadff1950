"""Draws a range as a 13 by 13 grid: pairs on the diagonal, suited hands above it and offsuit hands below."""

from collections.abc import Sequence
from itertools import product

from coach.render.canvas import DIM, MIST, WHITE, WIDTH, Box, Canvas, Font
from engine.rules.ranges import class_name

KEPT = "#0f7fa8"
REMOVED = "#6b4f35"
EMPTY = "#232933"
EMPTY_PAIR = "#323a48"

TITLE = Font(14, 0.3)
LABEL = Font(11.5, 0.15)
GRID_TOP = 28
_MARGIN = 5.5
_HEADING_Y = 15


def draw_range(shares: Sequence[Sequence[float]], title: str, before: Sequence[Sequence[float]] | None = None) -> bytes:
    """Draw the share of each hand class that is in the range. Row 0 and column 0 are aces.

    `before` is the range before the last action. If it is given, the picture shows what that action removed.
    """
    canvas = Canvas()
    right = WIDTH - _MARGIN if before is None else _draw_legend(canvas)
    while len(title) > 1 and TITLE.width(title) > right - _MARGIN:
        title = title[:-2].rstrip() + "…"
    canvas.write(_MARGIN + TITLE.width(title) / 2, _HEADING_Y, title, TITLE, WHITE)
    for row, column in product(range(13), repeat=2):
        box, share = cell(row, column), shares[row][column]
        earlier = share if before is None else before[row][column]
        for part, colour in ((1, EMPTY_PAIR if row == column else EMPTY), (earlier, REMOVED), (share, KEPT)):
            canvas.fill(Box(box.left + part * box.width / 2, box.y, part * box.width, box.height), colour)
        ink = WHITE if share >= 0.01 else MIST if earlier >= 0.01 else DIM
        canvas.write(box.x, box.y, class_name(13 * row + column), LABEL, ink)
    return canvas.png()


def cell(row: int, column: int, height: int = 22) -> Box:
    return Box(20 + 30 * column, GRID_TOP + height / 2 + (height + 1) * row, 29, height)


def _draw_legend(canvas: Canvas) -> float:
    """Draw the legend at the top right, and return the x at which the room for the title ends."""
    right = WIDTH - _MARGIN
    for word, colour in (("removed", REMOVED), ("kept", KEPT)):
        width = LABEL.width(word)
        canvas.write(right - width / 2, _HEADING_Y, word, LABEL, MIST)
        canvas.fill(Box(right - width - 8, _HEADING_Y, 10, 10), colour, 2)
        right -= width + 21
    return right
