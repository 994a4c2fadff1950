"""The colours of actions, and the key to them.

Folds are grey, checks and calls blue, and bets run from light yellow to dark red as they grow. So no two differ only in
red and green.
"""

from collections.abc import Sequence

from coach.render.canvas import BACKDROP, MIST, WHITE, WIDTH, Box, Canvas, Colour, Font
from coach.render.grid import LABEL

_FOLD, _PASSIVE = "#4d5563", "#2a6fd6"
_LILAC, _CREAM, _YELLOW, _AMBER, _ORANGE, _RED = "#c4b5f5", "#fbf0cf", "#edc843", "#eda22c", "#de7526", "#a82c18"
_BETS = (
    (_AMBER,),
    (_YELLOW, _RED),
    (_YELLOW, _ORANGE, _RED),
    (_CREAM, _YELLOW, _ORANGE, _RED),
    (_LILAC, _CREAM, _YELLOW, _ORANGE, _RED),
)
"""By the number of sizes."""
LIGHT = (_LILAC, _CREAM, _YELLOW, _AMBER, _ORANGE)
"""The colours on which dark letters read better than white ones."""
_MARGIN, _ROW = 6.0, 17


def action_colours(names: Sequence[str]) -> list[Colour]:
    """A colour for each action. The names are as on buttons, with the bets and raises in order from the smallest."""
    fixed = [{"fold": _FOLD, "check": _PASSIVE, "call": _PASSIVE}.get(name.split()[0].lower()) for name in names]
    sizes = fixed.count(None)
    bets = iter(_BETS[min(sizes, len(_BETS)) - 1] * sizes)
    return [colour or next(bets) for colour in fixed]


def key_height(names: Sequence[str]) -> int:
    """The room that the key takes at the top of a picture."""
    return round(_places(names)[-1][1]) + 13


def draw_key(canvas: Canvas, names: Sequence[str]) -> None:
    for name, colour, (left, y) in zip(names, action_colours(names), _places(names), strict=True):
        canvas.fill(Box(left + 6, y, 12, 12), colour, 2)
        canvas.write(left + 16 + LABEL.width(name) / 2, y, name, LABEL, MIST)


def write_over(canvas: Canvas, x: float, y: float, text: str, font: Font) -> None:
    """Write in white with a dark edge, which can be read across any of the colours."""
    canvas.write(x, y, text, Font(font.size, font.weight + 1.1), BACKDROP)
    canvas.write(x, y, text, font, WHITE)


def _places(names: Sequence[str]) -> list[tuple[float, float]]:
    places, left, y = [], _MARGIN, 15.0
    for name in names:
        if left + 16 + LABEL.width(name) > WIDTH - _MARGIN:
            left, y = _MARGIN, y + _ROW
        places.append((left, y))
        left += LABEL.width(name) + 28
    return places
