"""Graphs a player's results. Each line is named at its end, so that no colour has to be told from another."""

from collections.abc import Sequence
from math import ceil, floor, log10

import numpy as np

from coach.render.canvas import DIM, MIST, SCALE, WHITE, WIDTH, Box, Canvas, Colour, Font
from engine.jit.kernel import Floats

_LABEL, _NAME = Font(12), Font(12, 0.3)
_HEIGHT, _PLOT = 280, Box(174, 136, 252, 208)
_RULE, _ADJUSTED, _SHOWDOWN, _NON_SHOWDOWN = "#333c49", "#f5e663", "#56b4e9", "#f0703c"
_POINTS, _NAME_HEIGHT = 250, 30


class _Graph(Canvas):
    def trace(self, points: Sequence[tuple[float, float]], colour: Colour, width: float) -> None:
        self._draw.line([(x * SCALE, y * SCALE) for x, y in points], colour, round(width * SCALE), "curve")


def draw_results(won: Sequence[float], showdown: Sequence[bool], adjusted: Sequence[float]) -> bytes:
    """Graph the running totals of each hand's result in big blinds: in all, at showdowns and without them.

    `adjusted` has the results with all-ins paid by equity, and may be empty.
    """
    lines = {
        ("Showdown", _SHOWDOWN): np.where(showdown, won, 0),
        ("Non-showdown", _NON_SHOWDOWN): np.where(showdown, 0, won),
        **({("All-in adjusted", _ADJUSTED): np.array(adjusted)} if adjusted else {}),
        ("Result", WHITE): np.array(won),
    }
    totals = {key: np.cumsum([0, *each]) for key, each in lines.items()}
    graph, ticks = _Graph(_HEIGHT), _ticks(np.concatenate(list(totals.values())))

    def up(value: float) -> float:
        return _PLOT.bottom - _PLOT.height * (value - ticks[0]) / (ticks[-1] - ticks[0])

    graph.write(6 + _LABEL.width("Big blinds") / 2, 13, "Big blinds", _LABEL, MIST)
    for tick in ticks:
        graph.fill(Box(_PLOT.x, up(tick), _PLOT.width, 1), _RULE if tick else DIM)
        graph.write(_PLOT.left - 5 - _LABEL.width(f"{tick:,}") / 2, up(tick), f"{tick:,}", _LABEL, MIST)
    for x, text in (_PLOT.left, "0"), (_PLOT.x, "Hands"), (_PLOT.right, f"{len(won):,}"):
        graph.write(x, _HEIGHT - 16, text, _LABEL, MIST)
    kept = np.unique(np.linspace(0, len(won), _POINTS).round().astype(int))
    for (_, colour), total in totals.items():
        points = [(_PLOT.left + _PLOT.width * hand / len(won), up(total[hand])) for hand in kept]
        graph.trace(points, colour, 2.2 if colour == WHITE else 1.3)
    ends = sorted((up(total[-1]), *key, total[-1]) for key, total in totals.items())
    for y, (end, name, colour, value) in zip(_spread([end[0] for end in ends]), ends, strict=True):
        graph.trace([(_PLOT.right, end), (_PLOT.right + 8, y)], colour, 0.8)
        for row, text in enumerate((name, f"{round(value):+,}")):
            x = min(_PLOT.right + 11 + _NAME.width(text) / 2, WIDTH - 2 - _NAME.width(text) / 2)
            graph.write(x, y - 6 + 13 * row, text, _NAME, colour)
    return graph.png()


def _ticks(values: Floats) -> list[int]:
    """Round numbers that span the values, in about five steps."""
    least = max((values.max() - values.min()) / 5, 1)
    unit = 10 ** floor(log10(least))
    step = next(unit * times for times in (1, 2, 5, 10) if unit * times >= least)
    low = floor(values.min() / step)
    return [step * place for place in range(low, max(ceil(values.max() / step), low + 1) + 1)]


def _spread(heights: Sequence[float]) -> list[float]:
    """Move ascending heights apart, so that names written at them neither overlap nor leave the plot."""
    spread: list[float] = []
    for height in heights:
        spread.append(max(height, spread[-1] + _NAME_HEIGHT) if spread else height)
    return [min(height, _PLOT.bottom - _NAME_HEIGHT * below) for below, height in enumerate(spread[::-1])][::-1]
