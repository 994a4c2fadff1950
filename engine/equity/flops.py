"""Sorts the 22,100 flops into eight textures, and picks a few that stand for each."""

from collections import defaultdict
from enum import StrEnum
from functools import cache
from itertools import combinations_with_replacement

import numpy as np

from engine.equity.texture import Texture
from engine.rules.cards import RANKS, Cards

N_FLOPS = 22_100
_NINE, _JACK, _KING, _ACE = map(RANKS.index, "9JKA")
_SUITS = {
    3: {(3, 2, 1): 24, (3, 3, 2): 12, (3, 2, 3): 12, (3, 2, 2): 12, (3, 3, 3): 4},
    2: {(3, 2, 1): 12, (3, 2, 3): 12},
    1: {(3, 2, 1): 4},
}
"""By the number of different ranks: each pattern of suits, with any pair first, and how many flops it stands for."""


class FlopTexture(StrEnum):
    """A flop is monotone before it is connected, and connected before it goes by its highest card."""

    ACE_HIGH = "Ace-high"
    KING_HIGH = "King-high"
    QUEEN_OR_JACK_HIGH = "Queen- or jack-high"
    LOW = "Ten-high or lower"
    HIGH_CONNECTED = "Connected, high"
    """Two cards can make a straight, and the middle card is a nine or better."""
    LOW_CONNECTED = "Connected, low"
    PAIRED = "Paired"
    MONOTONE = "Monotone"

    @classmethod
    def of(cls, flop: Cards) -> "FlopTexture":
        texture, top = Texture.of(flop), max(flop) // 4
        if texture.paired or texture.suited == 3:
            return cls.PAIRED if texture.paired else cls.MONOTONE
        if texture.straights:
            return cls.HIGH_CONNECTED if sorted(flop)[1] // 4 >= _NINE else cls.LOW_CONNECTED
        return {_ACE: cls.ACE_HIGH, _KING: cls.KING_HIGH}.get(top, cls.QUEEN_OR_JACK_HIGH if top >= _JACK else cls.LOW)

    @property
    def share(self) -> float:
        """Its share of all flops."""
        return sum(_flops()[self].values()) / N_FLOPS

    def sample(self, count: int) -> list[Cards]:
        """Return flops that are evenly spread over the texture: the rainbow ones, and then the rest, by their ranks."""
        flops = sorted(_flops()[self], key=lambda flop: (Texture.of(flop).suited, [-(card // 4) for card in flop]))
        running = np.cumsum([_flops()[self][flop] for flop in flops])
        picked = np.searchsorted(running, (np.arange(count) + 0.5) / count * running[-1])
        return [tuple(sorted(flops[place], reverse=True)) for place in picked]


@cache
def _flops() -> dict[FlopTexture, dict[Cards, int]]:
    """The 1,755 flops that differ by more than the names of their suits, and how many each stands for."""
    found: dict[FlopTexture, dict[Cards, int]] = defaultdict(dict)
    for ranks in combinations_with_replacement(range(12, -1, -1), 3):
        pair_first = sorted(ranks, key=ranks.count, reverse=True)
        for suits, count in _SUITS[len(set(ranks))].items():
            flop = tuple(4 * rank + suit for rank, suit in zip(pair_first, suits, strict=True))
            found[FlopTexture.of(flop)][flop] = count
    return found
