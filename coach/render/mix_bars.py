"""Draws a bar for each class of hand or each texture of flop, divided between the actions."""

from collections.abc import Sequence
from typing import NamedTuple

from coach.render.action_key import LIGHT, action_colours, draw_key, key_height
from coach.render.canvas import BACKDROP, MIST, WHITE, WIDTH, Box, Canvas, Font
from coach.render.grid import KEPT, LABEL

_NAME = Font(12.5, 0.15)
_MARGIN, _SHARES_END, _BARS_START = 6, 168, 175
_HEADING, _ROW = 16, 21


class MixBar(NamedTuple):
    name: str
    share: float
    """Its share of the whole."""
    mix: Sequence[float] = ()
    """How often it takes each action."""

    @property
    def share_in_words(self) -> str:
        return f"{self.share:.0%}" if self.share >= 0.005 else "<1%"


def draw_mix_bars(actions: Sequence[str], bars: Sequence[MixBar], share_of: str) -> bytes:
    """Passive actions come first in `actions`, and lie on the right. With no actions, a bar shows its share."""
    top = key_height(actions) if actions else _MARGIN
    canvas, width = Canvas(height=top + _HEADING + _ROW * len(bars) + _MARGIN), WIDTH - _MARGIN - _BARS_START
    if actions:
        draw_key(canvas, actions)
    heading = f"Share of {share_of}"
    canvas.write(_SHARES_END - LABEL.width(heading) / 2, top + 7, heading, LABEL, MIST)
    if actions:
        canvas.write(_BARS_START + width / 2, top + 7, "How they are played, in %", LABEL, MIST)
    for row, bar in enumerate(bars):
        y, left = top + _HEADING + _ROW * (row + 0.5), float(_BARS_START)
        canvas.write(_MARGIN + _NAME.width(bar.name) / 2, y, bar.name, _NAME, WHITE)
        canvas.write(_SHARES_END - LABEL.width(bar.share_in_words) / 2, y, bar.share_in_words, LABEL, MIST)
        if not actions:
            length = width * bar.share / max(each.share for each in bars)
            canvas.fill(Box(left + length / 2, y, length, _ROW - 3), KEPT)
        for part, colour in reversed(list(zip(bar.mix, action_colours(actions), strict=True))):
            box, figure = Box(left + part * width / 2, y, part * width, _ROW - 3), f"{100 * part:.0f}"
            canvas.fill(box, colour)
            if box.width >= LABEL.width(figure) + 4:
                canvas.write(box.x, y, figure, LABEL, BACKDROP if colour in LIGHT else WHITE)
            left = box.right
    return canvas.png()
