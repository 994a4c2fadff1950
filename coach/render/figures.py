"""Draws a table of figures. Text can't be set in columns on a phone."""

from collections.abc import Sequence
from typing import NamedTuple

from coach.render.canvas import MIST, WHITE, WIDTH, Box, Canvas, Font

_TEXT, _STRONG, _SMALL = Font(13), Font(13, 0.35), Font(11, 0.15)
_STRIPE, _FLAGGED = "#212833", "#f5c84c"
_MARGIN, _ROW, _NOTE = 8, 23, 13


class FigureRow(NamedTuple):
    name: str
    cells: Sequence[str]
    flag: str = ""
    """A word that is written after the first cell, which it highlights."""
    note: str = ""
    """Small print under the cells."""


def draw_figures(headings: Sequence[str], rows: Sequence[FigureRow]) -> bytes:
    table = [FigureRow("", headings), *rows]
    canvas, top = Canvas(height=sum(map(_height, table)) + 8), 4
    edges = _right_edges(table)
    for place, row in enumerate(table):
        if place % 2:
            canvas.fill(Box(WIDTH / 2, top + _height(row) / 2, WIDTH, _height(row)), _STRIPE)
        y, ink = top + _ROW / 2, _FLAGGED if row.flag else WHITE
        if row.name:
            canvas.write(_MARGIN + _TEXT.width(row.name) / 2, y, row.name, _TEXT, ink)
        for column, (cell, right) in enumerate(zip(row.cells, edges, strict=True)):
            font, colour = (_TEXT, MIST) if not place else (_TEXT, WHITE) if column else (_STRONG, ink)
            canvas.write(right - font.width(cell) / 2, y, cell, font, colour)
        if row.flag:
            canvas.write(edges[0] + 4 + _SMALL.width(row.flag) / 2, y + 0.7, row.flag, _SMALL, ink)
        if row.note:
            canvas.write(edges[-1] - _SMALL.width(row.note) / 2, y + _NOTE + 2, row.note, _SMALL, MIST)
        top += _height(row)
    return canvas.png()


def _height(row: FigureRow) -> int:
    return _ROW + (_NOTE if row.note else 0)


def _right_edges(table: Sequence[FigureRow]) -> list[float]:
    """Each column is as wide as its widest cell, and the columns share the room that is left."""
    widths = [max(map(_STRONG.width, column)) for column in zip(*(row.cells for row in table), strict=True)]
    widths[1] += max(_SMALL.width(row.flag) for row in table) / 2
    right = _MARGIN + max(_TEXT.width(row.name) for row in table)
    gap, edges = (WIDTH - _MARGIN - right - sum(widths)) / len(widths), []
    for width in widths:
        edges.append(right := right + gap + width)
    return edges
