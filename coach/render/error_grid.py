"""Draws a player's errors before the flop on the chart's grid. The kinds differ in lightness as well as in hue."""

from collections.abc import Mapping
from enum import Enum
from itertools import product

from coach.render.canvas import BACKDROP, DIM, MIST, WHITE, WIDTH, Box, Canvas, Font
from coach.render.grid import EMPTY, EMPTY_PAIR, LABEL, cell
from engine.rules.ranges import class_name

_CELL_HEIGHT, _HEIGHT, _KEY_Y = 25, 388, 15
_TIMES = Font(10, 0.2)


class Slip(Enum):
    TIGHT = "Too tight"
    LOOSE = "Too loose"
    OTHER = "Wrong play or size"


_FILL_AND_INK = {Slip.TIGHT: ("#1f62c4", WHITE), Slip.LOOSE: ("#f0a020", BACKDROP), Slip.OTHER: ("#f2f4f7", BACKDROP)}


def draw_errors(errors: Mapping[int, tuple[Slip, int]]) -> bytes:
    """`errors` has, for each hand class with any, its costliest kind of error and how many errors it has in all."""
    canvas, left = Canvas(height=_HEIGHT), 6.0
    for slip, (fill, _) in _FILL_AND_INK.items():
        canvas.fill(Box(left + 6, _KEY_Y, 12, 12), fill, 2)
        canvas.write(left + 16 + LABEL.width(slip.value) / 2, _KEY_Y, slip.value, LABEL, MIST)
        left += LABEL.width(slip.value) + 32
    for row, column in product(range(13), repeat=2):
        place, box = 13 * row + column, cell(row, column, _CELL_HEIGHT)
        if place in errors:
            slip, times = errors[place]
            fill, ink = _FILL_AND_INK[slip]
            canvas.fill(box, fill)
            canvas.write(box.x, box.y - 5.5, class_name(place), LABEL, ink)
            canvas.write(box.x, box.y + 6.5, str(times), _TIMES, ink)
        else:
            canvas.fill(box, EMPTY_PAIR if row == column else EMPTY)
            canvas.write(box.x, box.y, class_name(place), LABEL, DIM)
    canvas.write(WIDTH / 2, _HEIGHT - 11, "The figure is how many errors you made with that hand.", LABEL, MIST)
    return canvas.png()
