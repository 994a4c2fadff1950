"""Sums a range's strategy up: over the whole range, by cell of the chart, by class of hand, and as a rule."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from coach.api.wire import Line
from coach.api.words import number, percent, sentence
from coach.explain.simple_rule import NAMES, simple_rule
from coach.render.mix_bars import MixBar
from engine.equity.hand_strength import possible
from engine.equity.made_classes import made_classes
from engine.jit.kernel import Floats, Ints
from engine.rules.cards import RANKS, Cards
from engine.rules.ranges import COMBO_TO_CLASS, N_HAND_CLASSES, Range

_SHOWN = 0.005  # An action that less of the range takes is not named in a mix.
_DRAWN = 0.0005  # An action or a class that is less of the range is left out of the pictures.
_NEXT_TO_NOTHING = 0.0005  # In pots.
_PREFLOP_CLASSES = {
    "big pairs": "JJ+",
    "middle pairs": "TT-77",
    "small pairs": "66-22",
    "AK and AQ": "AK,AQ",
    "suited aces": "AJs-A2s",
    "offsuit aces": "AJo-A2o",
    "suited broadways": "KTs+,QTs+,JTs",
    "offsuit broadways": "KTo+,QTo+,JTo",
    "suited connectors": "T9s,98s,87s,76s,65s,54s",
    "other suited": ",".join(f"{rank}2s+" for rank in RANKS[1:]),
    "other offsuit": "random",
}
"""A combo is in the first class that holds it."""


@dataclass(frozen=True, slots=True)
class RangeMix:
    board: Cards
    names: tuple[str, ...]
    """The actions as on buttons: fold, check or call, and then the sizes ascending."""
    weights: Floats
    """[1326]: the range."""
    strategy: Floats
    """[actions, 1326]"""

    @property
    def frequencies(self) -> Floats:
        return np.asarray(self.strategy @ self.weights / self.weights.sum())

    @property
    def drawn(self) -> list[int]:
        """The rows of the actions that are common enough to draw."""
        return [row for row, often in enumerate(self.frequencies) if often >= _DRAWN]

    def chart(self) -> dict[str, Floats]:
        """For each action that is drawn, its share of each of the 169 cells. The likeliest cell adds up to 1."""
        combos = np.maximum(np.bincount(COMBO_TO_CLASS, possible(self.board), N_HAND_CLASSES), 1)
        cells = np.array([np.bincount(COMBO_TO_CLASS, row * self.weights) for row in self.strategy]) / combos
        return {self.names[row]: cells[row] / cells.sum(axis=0).max() for row in self.drawn}

    def by_class(self) -> list[MixBar]:
        """Each class's share of the range, and its mix of the actions that are drawn."""
        names, classes = classes_on(self.board)
        bars = []
        for place, name in enumerate(names):
            weights = self.weights * (classes == place)
            if (share := float(weights.sum() / self.weights.sum())) >= _DRAWN:
                bars.append(
                    MixBar(sentence(name), share, (self.strategy[self.drawn] @ weights / weights.sum()).tolist())
                )
        return bars

    def class_lines(self) -> list[Line]:
        names = [self.names[row] for row in self.drawn]
        return [
            Line(label=bar.name, text=f"{bar.share_in_words:>4} of the range: {mix_in_words(names, bar.mix)}")
            for bar in self.by_class()
        ]

    def rule_lines(self, values: Floats | None, pot: float, unit: str = "") -> list[Line]:
        """The rule's lines and, given values[actions, 1326] in the pot's unit, a quiet one on what it gives up."""
        passive = 2 if self.names[0] == "Fold" else 1
        rule = simple_rule(self.board, self.weights, self.strategy, values, pot=pot, passive=passive)
        lines = [Line(label=self.names[row], text=hands) for row, hands in rule.lines.items()]
        if rule.loss is None:
            return lines
        if rule.loss < _NEXT_TO_NOTHING * pot:
            cost = "next to nothing"
        else:
            digits = max(0, 1 - int(np.floor(np.log10(rule.loss))))
            cost = f"{number(rule.loss, digits)}{unit} ({percent(rule.loss / pot, 1)} of the pot)"
        return [*lines, Line(text=f"It gives up {cost}, if nobody adjusts.", quiet=True)]


def mix_in_words(names: Sequence[str], mix: Sequence[float] | Floats) -> str:
    """As in "60% check, 40% bet 1.8", with the commonest first."""
    used = sorted(zip(mix, names, strict=True), key=lambda each: -each[0])
    return ", ".join(f"{percent(float(share))} {name.lower()}" for share, name in used if share >= _SHOWN)


def classes_on(board: Cards) -> tuple[list[str], Ints]:
    """The names of the classes of hand on this board, and [1326]: each combo's place among them."""
    if board:
        return list(NAMES.values()), made_classes(board)
    holding = [Range.parse(text).weights > 0 for text in _PREFLOP_CLASSES.values()]
    return list(_PREFLOP_CLASSES), np.argmax(holding, axis=0)
