"""Values a river's leaves against two or three opponents, in time linear in the number of combos.

One sweep, from the weakest combo up, keeps the weight of each rival's hands that ours beats. The deals that we win are
the product of those weights, less the deals in which two players would hold the same card. Against two opponents that
is exact. Against three, a clash between one pair of them is taken to be independent of a clash between another.
"""

from typing import NamedTuple

import numpy as np

from engine.equity.hand_strength import strengths
from engine.jit.kernel import Floats, Index, Ints, Record, kernel
from engine.jit.simd import SIMD_WIDTH, add_up, load, padded, splat, store, zeros
from engine.rules.cards import Cards
from engine.rules.ranges import COMBOS
from engine.solver.street.showdown import GAUSS

_CARDS = padded(52)
_TINY = 1e-200  # Makes a share of no deals 0.
_ROWS = 53
"""Each opponent's rows in a tally. Row `a` and column `b` hold the weight of that combo, or if `a` is `b` of all the
combos with that card. The last row has those totals side by side.
"""
_TIE_STEPS = (0.5 - GAUSS, 2 * GAUSS, 0.5 - GAUSS)
"""A pot that is split between tied hands is worth the same as one that goes to the highest of some random numbers.

If ours is `t`, we beat that share of each rival's tied hands. Averaging over two well-chosen values of `t` is exact for
up to three rivals (Gauss's rule), so the sweep adds tied hands in these three steps, and is read between them.
"""


class Ranked(NamedTuple):
    """Every combo that any player can hold, from the weakest up."""

    combos: Ints
    cards: Ints
    """[combos, 2]"""
    starts: Ints
    """[strengths + 1]: where each run of combos that tie starts, and where the last ends."""


def rank(board: Cards, weights: Floats) -> Ranked:
    strength = strengths(board)
    combos = np.flatnonzero(weights.any(axis=0) & (strength >= 0))
    combos = combos[strength[combos].argsort(kind="stable")]
    starts = np.append(np.unique(strength[combos], return_index=True)[1], len(combos))
    return Ranked(combos, COMBOS[combos].astype(np.uint8), starts)


class Tally(NamedTuple):
    """The opponents' hands that the sweep has passed."""

    by_card: Floats
    """[opponents × _ROWS, cards]"""
    totals: Floats
    """[opponents]"""
    twins: Floats
    """[opponents, cards + 1]: for each opponent and the next, the product of their weights for the same combo. It is
    summed over the combos with each card, and last over all combos.
    """


def new_tally(opponents: int) -> Tally:
    return Tally(zeros(opponents * _ROWS, _CARDS), np.zeros(opponents), np.zeros((opponents, 53)))


@kernel
def fill_leaf_values(
    payments: Record, player: int, ranked: Ranked, reach: Floats, tally: Tally, values: Floats
) -> None:
    """Add the player's payments to values[nodes, combos], given everyone's reach[players, nodes, combos]."""
    opponents, count, held = len(tally.totals), len(ranked.combos), reach[player, 0]
    for payment in payments:
        _clear(tally)
        for opponent in range(opponents):
            other = opponent + (opponent >= player)
            if not payment.rivals[other]:
                _add(tally, opponent, ranked.cards, reach[other, payment.reach[other]], np.intp(0), count, 1.0)
        won = values[payment.leaf]
        if not payment.rivals.sum():
            for at in range(count):
                if held[at] > 0:
                    won[at] += payment.pots * _deals(tally, ranked.cards[at, 0], ranked.cards[at, 1])
            continue
        for strength in range(len(ranked.starts) - 1):
            start, end = ranked.starts[strength], ranked.starts[strength + 1]
            for step in range(3):
                for opponent in range(opponents):
                    other = opponent + (opponent >= player)
                    if payment.rivals[other]:
                        weights = reach[other, payment.reach[other]]
                        _add(tally, opponent, ranked.cards, weights, start, end, _TIE_STEPS[step])
                for at in range(start, end):
                    if step < 2 and held[at] > 0:
                        won[at] += payment.pots / 2 * _deals(tally, ranked.cards[at, 0], ranked.cards[at, 1])


@kernel
def _clear(tally: Tally) -> None:
    for row in range(len(tally.by_card)):
        for column in range(0, _CARDS, SIMD_WIDTH):
            store(tally.by_card, row, column, splat(0))
    tally.totals[:] = 0
    tally.twins[:] = 0


@kernel
def _add(tally: Tally, opponent: int, cards: Ints, weights: Floats, start: Index, end: Index, share: float) -> None:
    """Add this share of the opponent's weight for each of some combos."""
    by_card, twins, opponents = tally.by_card, tally.twins, len(tally.totals)
    rows, before, after = opponent * _ROWS, (opponent - 1) % opponents, (opponent + 1) % opponents
    for at in range(start, end):
        if weights[at] > 0:
            weight, low, high = np.float32(share * weights[at]), cards[at, 0], cards[at, 1]
            tally.totals[opponent] += weight
            for card, partner in ((low, high), (high, low)):
                by_card[rows + card, partner] += weight
                by_card[rows + card, card] += weight
                by_card[rows + 52, card] += weight
            for pair, other in ((opponent, after), (before, before)):
                both = weight * by_card[other * _ROWS + low, high]
                twins[pair, low] += both
                twins[pair, high] += both
                twins[pair, 52] += both


@kernel
def _deals(tally: Tally, low: int, high: int) -> float:
    """The weight of the deals from the tally in which no two players share a card, if we hold these two."""
    first, second = _unblocked(tally, np.intp(0), low, high), _unblocked(tally, np.intp(1), low, high)
    deals = _apart(tally, np.intp(0), first * second, low, high)
    if len(tally.totals) == 2:
        return deals
    third = _unblocked(tally, np.intp(2), low, high)
    deals *= _apart(tally, np.intp(1), second * third, low, high) * _apart(tally, np.intp(2), third * first, low, high)
    return deals / (first * second * third + _TINY)


@kernel
def _unblocked(tally: Tally, opponent: Index, low: int, high: int) -> float:
    by_card, rows = tally.by_card, opponent * _ROWS
    blocked = by_card[rows + 52, low] + by_card[rows + 52, high] - by_card[rows + low, high]
    return float(max(tally.totals[opponent] - blocked, 0.0))


@kernel
def _apart(tally: Tally, opponent: Index, pairs: float, low: int, high: int) -> float:
    """Of the `pairs` of this opponent's hands and the next one's that we don't block, those that share no card."""
    if pairs <= 0:
        return 0.0
    by_card, twins, sums = tally.by_card, tally.twins[opponent], splat(0)
    one, two = opponent * _ROWS, (opponent + 1) % len(tally.totals) * _ROWS
    for at in range(0, _CARDS, SIMD_WIDTH):
        first = load(by_card, one + 52, at) - load(by_card, one + low, at) - load(by_card, one + high, at)
        second = load(by_card, two + 52, at) - load(by_card, two + low, at) - load(by_card, two + high, at)
        sums += first * second
    # Summed over cards, two copies of one combo clash twice. And our own two cards each added our own combo.
    ours = by_card[one + low, high] * by_card[two + low, high]
    clashes = add_up(sums) - 2 * ours - (twins[52] - twins[low] - twins[high] + ours)
    return float(min(max(pairs - clashes, 0.0), pairs))  # Only rounding takes it outside, when we block nearly all.
