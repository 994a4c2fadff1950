"""Draws costs as bars, one under another, so that each has room for a long name."""

from collections.abc import Mapping

from coach.render.canvas import MIST, WHITE, WIDTH, Box, Canvas, Font

_TITLE, _NAME, _FIGURE = Font(14, 0.3), Font(13), Font(13, 0.3)
_COSTLIEST, _OTHERS = "#f0b429", "#5f7189"
_MARGIN, _TOP, _ROW, _FOR_A_FIGURE = 10, 32, 26, 48


def draw_ranking(title: str, costs: Mapping[str, float]) -> bytes:
    canvas, most = Canvas(height=_TOP + _ROW * len(costs) + 6), max(costs.values())
    canvas.write(_MARGIN + _TITLE.width(title) / 2, 17, title, _TITLE, WHITE)
    left = 2 * _MARGIN + max(map(_NAME.width, costs))
    for row, (name, cost) in enumerate(costs.items()):
        y, figure = _TOP + _ROW * (row + 0.5), f"{cost:,.{int(cost < 100)}f}"
        length = (WIDTH - left - _FOR_A_FIGURE) * cost / most if most else 0
        canvas.write(_MARGIN + _NAME.width(name) / 2, y, name, _NAME, MIST)
        canvas.fill(Box(left + length / 2, y, length, 16), _COSTLIEST if cost == most else _OTHERS)
        canvas.write(left + length + 5 + _FIGURE.width(figure) / 2, y, figure, _FIGURE, WHITE)
    return canvas.png()
