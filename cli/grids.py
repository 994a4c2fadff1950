"""Prints a strategy as a 13×13 grid of starting hands."""

from collections.abc import Mapping

import numpy as np
from rich.text import Text

from cli.console import out
from coach.render.action_key import LIGHT, action_colours
from coach.render.strategy import LETTERS_MEAN, action_letters, commonest_letter, percentages
from engine.jit.kernel import Floats
from engine.rules.ranges import class_name

_WIDTH = 5


def print_grid(shares: Mapping[str, Floats]) -> None:
    """Print the grid. `shares` has each action's share of the 169 hand classes, passive actions first.

    A cell is coloured in proportion to its actions. A letter names the commonest, for terminals with no colour. A
    hand that mixes its actions has their percentages below it.
    """
    styles = [f"{'black' if colour in LIGHT else 'white'} on {colour}" for colour in action_colours(list(shares))]
    letters = action_letters(list(shares))
    table = np.array(list(shares.values()))
    figures, caption = percentages({name: row.tolist() for name, row in shares.items()})
    for row in range(13):
        line = Text()
        for place in range(13 * row, 13 * row + 13):
            if (total := table[:, place].sum()) <= 0:
                line.append(" ·".ljust(_WIDTH + 1), "dim")
                continue
            mix = table[:, place] / total
            parts = np.searchsorted(mix.cumsum(), (np.arange(_WIDTH) + 0.5) / _WIDTH)
            text = f"{class_name(place):{_WIDTH - 1}}{commonest_letter(mix, letters)}"
            for letter, part in zip(text, parts, strict=True):
                line.append(letter, styles[part])
            line.append(" ")
        out.print(line, soft_wrap=True)
        if any(below := figures[13 * row : 13 * row + 13]):
            out.print(Text(" ".join(each.ljust(_WIDTH) for each in below).rstrip()), soft_wrap=True)
    key = (
        Text.assemble((f" {initial.upper()} ", style), f" {name}")
        for name, initial, style in zip(shares, letters, styles, strict=True)
    )
    out.print(Text("   ").join(key), soft_wrap=True)
    out.print(LETTERS_MEAN, style="dim")
    if caption:
        out.print(Text(caption, "dim"))
