"""Suit isomorphism: spots that differ only in the names of their suits are treated as one spot."""

from dataclasses import replace
from functools import lru_cache
from itertools import permutations

from engine.jit.kernel import Floats
from engine.rules.cards import Cards
from engine.rules.hand import Spot
from engine.rules.ranges import COMBOS, combo


def canonical(spot: Spot) -> Spot:
    """Return the one spot that stands for every renaming of this spot's suits.

    A later card never changes how the earlier ones are renamed.
    """
    board = spot.situation.board
    flop, held, later = _renamed(board, spot.cards, _best_suits(board, spot.cards))
    return Spot(replace(spot.situation, board=flop + later), held)


def in_own_suits(spot: Spot, weights: Floats) -> Floats:
    """Convert weights[…, 1326] from the suits of `canonical(spot)` back to the spot's own."""
    suits = _best_suits(spot.situation.board, spot.cards)
    return weights[..., [combo(_with_suits(cards, suits)) for cards in COMBOS.tolist()]]


@lru_cache(2048)
def _best_suits(board: Cards, cards: Cards) -> tuple[int, ...]:
    return min(permutations(range(4)), key=lambda suits: _renamed(board, cards, suits))


def _renamed(board: Cards, cards: Cards, suits: tuple[int, ...]) -> tuple[Cards, Cards, Cards]:
    flop, held, later = (_with_suits(each, suits) for each in (board[:3], cards, board[3:]))
    return tuple(sorted(flop)), tuple(sorted(held)), later


def _with_suits(cards: Cards, suits: tuple[int, ...]) -> Cards:
    return tuple(card - card % 4 + suits[card % 4] for card in cards)
