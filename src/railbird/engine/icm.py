"""What stacks are worth in prizes, by the Malmuth–Harville model.

In that model a player wins with their share of the chips, and each later place goes the same way among the rest. It
is the order of a race in which each player's time is exponential, at a rate of their stack. So a player's prize is an
integral over their own time, of the prize for however many have finished first. The trapezium rule in the logarithm
of time takes that to within ERROR of the prize pool, for a final table and for a large field alike.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from railbird.engine.errors import Illegal
from railbird.engine.kernel import Floats

MOST_PLAYERS = 500
ERROR = 1e-7


def icm(stacks: Sequence[float], payouts: Sequence[float]) -> list[float]:
    """Each player's prize equity. Payouts are from first place down, and any beyond the last player are left out."""
    if not 2 <= len(stacks) <= MOST_PLAYERS:
        raise Illegal(f"ICM is for 2 to {MOST_PLAYERS:,} players, not {len(stacks):,}.")
    if min(stacks) < 0 or not max(stacks):
        raise Illegal("No stack can be below zero, and somebody must have chips.")
    require_payouts(payouts)
    return [float(each) for each in prize_equities(np.array([stacks], float), tuple(payouts))[0]]


def require_payouts(payouts: Sequence[float]) -> None:
    if not payouts or min(payouts) < 0 or not max(payouts) or list(payouts) != sorted(payouts, reverse=True):
        raise Illegal("Give the prizes from first place down, as in 50, 30, 20. None can be above the one before it.")


def prize_equities(
    stacks: Floats, payouts: tuple[float, ...], field: tuple[int, float] = (0, 0), before: Floats | None = None
) -> Floats:
    """[cases, seats] from stacks[cases, seats]. `field` is how many more players there are, and each one's stack.

    Seats with no chips take the last places, in the order of their stacks before[seats], and share any that they tie.
    """
    seats, (others, each) = stacks.shape[1], field
    prizes = np.zeros(seats + others + 1)
    prizes[: len(payouts[: seats + others])] = payouts[: seats + others]
    whole = float(stacks[0].sum() + others * each)
    least = min(float(stacks[stacks > 0].min()), each or whole) / whole
    times = _times(seats + others, int(np.log2(least)))
    last = _after_the_field(tuple(prizes), others, each / whole, int(np.log2(least)), seats)
    raced = _race(stacks.T[..., None] / whole * times, last).T * np.log(times[1] / times[0])
    out, order = stacks <= 0, np.zeros(seats) if before is None else before
    first = seats + others - out.sum(axis=1, keepdims=True) + out @ (order[:, None] > order).astype(int)
    tied, running = np.maximum(out @ (order[:, None] == order).astype(int), 1), np.append(0, prizes.cumsum())
    shared: Floats = np.where(out, (running[np.minimum(first + tied, len(prizes))] - running[first]) / tied, raced)
    return shared


def _times(players: int, least_power: int) -> Floats:
    """From before anyone is likely to have finished until the shortest stack surely has. Chips sum to 1."""
    times: Floats = np.exp(np.arange(-23, 4 - least_power * np.log(2), min(0.3, 1 / np.sqrt(players))))
    return times


@lru_cache(16)
def _after_the_field(prizes: tuple[float, ...], others: int, rate: float, least_power: int, seats: int) -> Floats:
    """[times, k]: the prize of a player who finishes then, behind k of the table and however many of the field."""
    times, paid = _times(seats + others, least_power), np.count_nonzero(prizes)
    return _behind(np.tile(rate * times, (others, 1)), np.array(prizes[: paid + 1]))[:, : seats + 1]


def _race(exposure: Floats, expected: Floats) -> Floats:
    """[seats, cases]: the sum over times, from exposure[seats, cases, times], which is each seat's rate times time.

    expected[cases, times, k] is the prize behind k of these seats. Each half is raced with the other counted in.
    """
    if len(exposure) == 1:
        return np.asarray((exposure * np.exp(-exposure) * expected[..., 0]).sum(axis=-1))
    halves = np.array_split(exposure, 2)
    return np.concatenate([_race(half, _behind(other, expected)) for half, other in (halves, halves[::-1])])


def _behind(exposure: Floats, expected: Floats) -> Floats:
    """With the chance that each of those players has finished first. The last k is past the prizes, or never used."""
    expected = np.array(np.broadcast_to(expected, (*exposure.shape[1:], expected.shape[-1])))
    for done in -np.expm1(-exposure):
        expected[..., :-1] += done[..., None] * np.diff(expected)
    return expected
