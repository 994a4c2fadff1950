"""Draws a strategy on the range grid, with each hand class's cell divided between its actions."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from coach.render.action_key import action_colours, draw_key, key_height, write_over
from coach.render.canvas import DIM, MIST, WHITE, WIDTH, Box, Canvas, Font
from coach.render.grid import EMPTY, GRID_TOP, LABEL, cell
from engine.jit.kernel import Floats
from engine.rules.ranges import N_HAND_CLASSES, class_name

_CELL_HEIGHT, _WITH_FIGURES = 22, 30
_ALWAYS = 98  # In percent.
_HELD = 0.01  # A cell with less is drawn as empty.
_MOSTLY = 0.8
_FIGURES = Font(9.5, 0.12)
LETTERS_MEAN = "Each hand's commonest action. A small letter means that it is taken under 80% of the time."


def percentages(shares: Mapping[str, Sequence[float]]) -> tuple[list[str], str]:
    """The figures for each of the 169 hand classes, as in `35/60`, and a sentence that says what they are.

    All sizes count together, and the most passive action gets no figure. Nor does a hand that always does the same.
    """
    kinds: dict[str, Floats] = {}
    aggressive = "bet" if any(name.lower().startswith("bet") for name in shares) else "raise"
    for name in reversed(list(shares)):
        first = name.split()[0].lower()
        kind = first if first in ("fold", "check", "call") else aggressive
        kinds[kind] = kinds.get(kind, np.zeros(N_HAND_CLASSES)) + shares[name]
    table, (*shown, rest) = np.array(list(kinds.values())), kinds
    percents = np.rint(100 * table / np.maximum(table.sum(axis=0), 1e-12)).astype(int)
    figures = ["/".join(map(str, mix[:-1])) if 0 < mix.max() < _ALWAYS else "" for mix in percents.T]
    return figures, f"Figures: % {' / % '.join(shown)}, and the rest {rest}." if any(figures) else ""


def action_letters(names: Sequence[str]) -> list[str]:
    """A letter for each action: its initial or, if that is taken, the next free letter."""
    letters: list[str] = []
    for name in names:
        letters.append(next((letter for letter in name[0].lower() + "defghijklmnop" if letter not in letters), "?"))
    return letters


def commonest_letter(shares: Floats, letters: Sequence[str]) -> str:
    """The letter of the commonest of shares[actions], as `LETTERS_MEAN` says."""
    letter = letters[int(shares.argmax())]
    return letter.upper() if shares.max() >= _MOSTLY * shares.sum() else letter


def strategy_in_letters(shares: Mapping[str, Floats]) -> list[str]:
    """The grid as thirteen rows of plain text, and then its key."""
    letters, table = action_letters(list(shares)), np.array(list(shares.values())).T
    cells = [
        f"{class_name(place):>3}:{commonest_letter(mix, letters)}" if mix.sum() >= _HELD else "  ·  "
        for place, mix in enumerate(table)
    ]
    key = "   ".join(f"{letter.upper()}: {name}" for letter, name in zip(letters, shares, strict=True))
    return [*(" ".join(cells[start : start + 13]).rstrip() for start in range(0, N_HAND_CLASSES, 13)), key]


def draw_strategy(shares: Mapping[str, Sequence[float]], *, figures: bool = True, ringed: Sequence[int] = ()) -> bytes:
    """`shares` maps each action to its frequency in each of the 169 hand classes. Passive actions come first.

    A cell is as full as the range holds that hand. Without `figures` the picture is a quarter shorter. The cells that
    are `ringed` are marked out.
    """
    names, cell_height = list(shares), _WITH_FIGURES if figures else _CELL_HEIGHT
    written, caption = percentages(shares) if figures else ([""] * N_HAND_CLASSES, "")
    height = key_height(names) + 13 * (cell_height + 1) + (21 if figures else 4)
    canvas, colours = Canvas(height=height), action_colours(names)
    draw_key(canvas, names)
    for row, column in product(range(13), repeat=2):
        place, box = 13 * row + column, cell(row, column, cell_height)
        box, parts = replace(box, y=box.y + key_height(names) - GRID_TOP), [each[place] for each in shares.values()]
        canvas.fill(box, EMPTY)
        if (held := sum(parts)) < _HELD:
            canvas.write(box.x, box.y, class_name(place), LABEL, DIM)
        else:
            filled = max(min(held, 1) * box.height, 1.5)
            # Each action is painted from the left over the more passive ones, so the most aggressive lies leftmost.
            for first, colour in enumerate(colours):
                width = sum(parts[first:]) / held * box.width
                canvas.fill(Box(box.left + width / 2, box.bottom - filled / 2, width, filled), colour)
            write_over(canvas, box.x, box.y - 6.5 if written[place] else box.y, class_name(place), LABEL)
            if written[place]:
                write_over(canvas, box.x, box.y + 7, written[place], _FIGURES)
        if place in ringed:
            _ring(canvas, box)
    if caption:
        canvas.write(WIDTH / 2, height - 11, caption, LABEL, MIST)
    return canvas.png()


def _ring(canvas: Canvas, box: Box) -> None:
    for y in (box.top, box.bottom):
        canvas.fill(Box(box.x, y, box.width + 2, 2), WHITE)
    for x in (box.left, box.right):
        canvas.fill(Box(x, box.y, 2, box.height + 2), WHITE)
