"""A range: a weight for each of the 1,326 two-card combos, and the notation for one."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations, groupby

import numpy as np
from numpy.typing import NDArray

from engine.errors import Unreadable
from engine.rules.cards import RANKS, Card, Cards, plain, require_distinct, spell

COMBOS = np.array(list(combinations(range(52), 2)), dtype=np.int8)
"""[1326, 2]: each combo's lower and higher card."""
_INDEX = {(int(low), int(high)): index for index, (low, high) in enumerate(COMBOS)}


def combo(cards: Cards) -> int:
    return _INDEX[min(cards), max(cards)]


def cell(high: int, low: int, suited: bool) -> int:
    """Return a hand class's index in the usual 13×13 chart, row by row: aces first, suited hands above the diagonal."""
    return 13 * (12 - high) + 12 - low if suited else 13 * (12 - low) + 12 - high


def class_name(place: int) -> str:
    row, column = divmod(place, 13)
    ranks = RANKS[12 - min(row, column)] + RANKS[12 - max(row, column)]
    return ranks if row == column else ranks + ("s" if row < column else "o")


def write_classes(places: Iterable[int]) -> str:
    """Classes in the usual shorthand, as in `TT+, A5s-A2s, KQo`."""
    held, parts = set(places), []
    rows = [[cell(rank, rank, False) for rank in range(12, -1, -1)]] + [
        [cell(high, low, suited) for low in range(high - 1, -1, -1)]
        for suited in (True, False)
        for high in range(12, 0, -1)
    ]
    for row in rows:
        for run in (list(run) for inside, run in groupby(row, held.__contains__) if inside):
            first, last = class_name(run[0]), class_name(run[-1])
            parts.append(first if len(run) == 1 else f"{last}+" if run[0] == row[0] else f"{first}-{last}")
    return ", ".join(parts)


N_HAND_CLASSES = 169
"""A hand class is a starting hand without its suits, such as QQ, AKs or T9o."""
COMBO_TO_CLASS = np.array([cell(high // 4, low // 4, high % 4 == low % 4) for low, high in _INDEX], dtype=np.uint8)
"""[1326]: which of the 169 classes each combo is in."""


@dataclass(frozen=True, eq=False)
class Range:
    weights: NDArray[np.float64]

    @classmethod
    def full(cls) -> "Range":
        return cls(np.ones(len(COMBOS)))

    @classmethod
    def of(cls, cards: Cards) -> "Range":
        weights = np.zeros(len(COMBOS))
        weights[combo(cards)] = 1
        return cls(weights)

    @classmethod
    def parse(cls, text: str) -> "Range":
        """Read `QQ+,AKs,A5s-A2s,T9s:0.5,AhKd` or `random`. Where two parts overlap, the later one's weight holds.

        Flopzilla and GTO+ put a percentage around the parts that it applies to, as in `[50]AQo,KQs[/50]`.
        """
        if _UNTIDY.search(text):
            text = _tidied(text)
        by_class, unread = [0.0] * N_HAND_CLASSES, []
        by_combo: dict[int, dict[int, float]] = {}  # For each class, the combos that have been named since it was.
        for part in _PART.findall(text):
            name, weight, places = _read_part(part)
            if weight is not None and name[:2] in _CARDS and name[2:] in _CARDS:
                require_distinct(cards := (_CARDS[name[:2]], _CARDS[name[2:]]))
                index = combo(cards)
                by_combo.setdefault(COMBO_TO_CLASS.item(index), {})[index] = weight
            elif weight is not None and places:
                for place in places:
                    by_class[place] = weight
                    by_combo.pop(place, None)
            else:
                unread.append(f'"{part[:20]}"')
        if unread:
            raise Unreadable(
                f"Can't read {', '.join(unread[:10])} in the range. Write parts like QQ+, AKs, A5s-A2s, AhKd or random,"
                " with a weight from 0 to 1 if you wish, as in T9s:0.5."
            )
        weights = np.array(by_class).take(COMBO_TO_CLASS)
        for named in by_combo.values():
            weights[list(named)] = list(named.values())
        if not weights.any():
            raise Unreadable("That range holds no hands.")
        return cls(weights)

    @property
    def combos(self) -> float:
        return float(self.weights.sum())

    def without(self, cards: Iterable[Card]) -> "Range":
        return Range(self.weights * ~np.isin(COMBOS, list(cards)).any(axis=1))

    def chart(self, dead: Cards = ()) -> NDArray[np.float64]:
        """[13, 13]: the mean weight of each class's combos, among those that the dead cards leave."""
        held = np.bincount(COMBO_TO_CLASS, self.without(dead).weights)
        possible = np.bincount(COMBO_TO_CLASS, Range.full().without(dead).weights)
        return np.asarray(held / np.maximum(possible, 1), dtype=np.float64).reshape(13, 13)


_CARD = rf"(?:10|[{RANKS}])[cdhs♣♦♥♠]\ufe0f?"
_CLASS = rf"([{RANKS}])([{RANKS}])(S|O|OFF)?"
_RUN = re.compile(rf"{_CLASS}(?:(\+)|-{_CLASS})?")
_SHARE = re.compile(r"(\d+\.?\d*|\.\d+)%?")
_UNTIDY = re.compile(r"[\s–—\[]")
_CARDS = {spell([card]).upper(): card for card in range(52)}
_PLACES = {class_name(place).upper(): place for place in range(N_HAND_CLASSES)}
_PART = re.compile(r"[^\s,;]+")
_WEIGHTED = re.compile(r"\[(\d{1,3}(?:[.,]\d{1,20})?)%?\]([^\[\]]*)\[/(?:\1%?)?\]")


def _tidied(text: str) -> str:
    """Close up the spaces within a part, and write the weights in brackets after each of their parts."""
    text = re.sub(r"\s*([-:])\s*", r"\1", re.sub("[–—]", "-", text))
    text = re.sub(rf"(?<!\w)({_CARD})\s+({_CARD})(?!\w)", r"\1\2", text, flags=re.IGNORECASE)
    return _WEIGHTED.sub(_with_weights, text)


def _with_weights(group: re.Match[str]) -> str:
    percent = group[1].replace(",", ".")
    return "".join(f" {part}:{percent}% " for part in _PART.findall(group[2]))


@lru_cache(2048)  # Ranges are written in much the same parts.
def _read_part(part: str) -> tuple[str, float | None, Sequence[int] | None]:
    """The name, the weight and the classes of hand in a part such as `QQ+:0.5`."""
    name, colon, share = part.partition(":")
    return (name := plain(name).upper()), _weight(share) if colon else 1.0, _classes(name)


def _weight(text: str) -> float | None:
    if not _SHARE.fullmatch(text):
        return None
    weight = float(text[:-1]) / 100 if text.endswith("%") else float(text)
    return weight if weight <= 1 else None


def _classes(name: str) -> Sequence[int] | None:
    """The places in the chart that a name such as AKS, QQ+ or A5S-A2S stands for."""
    if name in _PLACES:
        return [_PLACES[name]]
    if name in ("RANDOM", "ANY"):
        return range(N_HAND_CLASSES)
    if not (match := _RUN.fullmatch(name)):
        return None
    start, suits = sorted(map(RANKS.index, match.group(1, 2)), reverse=True), match[3]
    end = start
    if match[4]:
        end = [12, 12] if start[0] == start[1] else [start[0], start[0] - 1]
    elif match[5]:
        end = sorted(map(RANKS.index, match.group(5, 6)), reverse=True)
    if (match[5] and match[7] != suits) or (suits and start[0] == start[1]):
        return None
    (high, low), (top, last) = sorted((start, end))
    if top - high == last - low:  # Both cards climb, as in 66-99 or 54s-T9s.
        run = [(high + step, low + step) for step in range(last - low + 1)]
    elif top == high != last:
        run = [(high, kicker) for kicker in range(low, last + 1)]
    else:
        return None
    kinds = (suits == "S",) if suits else (True, False)
    return [cell(high, low, suited) for high, low in run for suited in kinds]
