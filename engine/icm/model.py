"""Works out what stacks are worth in prizes, by the Malmuth–Harville model (ICM).

In that model a player's chance of winning is their share of the chips, and each later place is decided the same way
among the rest. That is the finishing order of a race in which each player's time is exponentially distributed, with
their stack as the rate. So a player's expected prize is an integral over their own time, of the prize for however many
others have finished by then. The trapezium rule in the logarithm of time gives it to within ERROR of the prize pool,
for a final table and for a large field alike.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from engine.checkpoint import checkpoint
from engine.errors import Illegal
from engine.icm.payouts import MOST_PLAYERS, require_payouts
from engine.jit.kernel import Floats, allocating_kernel

ERROR = 1e-7
_BATCH_SIZE = 1_000_000  # Seats times steps of time, between two checkpoints.


def icm(stacks: Sequence[float], payouts: Sequence[float]) -> list[float]:
    """Each player's prize equity. Payouts are from first place down, and any beyond the last player are left out."""
    if not 2 <= len(stacks) <= MOST_PLAYERS:
        raise Illegal(f"ICM is for 2 to {MOST_PLAYERS:,} players, not {len(stacks):,}.")
    if min(stacks) < 0 or not max(stacks):
        raise Illegal("No stack can be below zero, and somebody must have chips.")
    require_payouts(payouts)
    return [float(each) for each in prize_equities(np.array([stacks], float), tuple(payouts))[0]]


def prize_equities(
    stacks: Floats, payouts: tuple[float, ...], field: tuple[int, float] = (0, 0), before: Floats | None = None
) -> Floats:
    """Return each seat's expected prize, [cases, seats], from stacks[cases, seats].

    `field` is how many players are at other tables, and each one's stack. Seats with no chips take the last places,
    ranked by before[seats], their stacks at the start of the hand. Seats that tie share those places' prizes.
    """
    seats, (others, each) = stacks.shape[1], field
    prizes = np.zeros(seats + others + 1)
    prizes[: len(payouts[: seats + others])] = payouts[: seats + others]
    whole = float(stacks[0].sum() + others * each)
    least = min(float(stacks[stacks > 0].min()), each or whole) / whole
    times = _times(seats + others, int(np.log2(least)))
    last = _after_the_field(tuple(prizes), others, each / whole, int(np.log2(least)), seats)
    raced, batch = np.zeros(stacks.shape), max(1, _BATCH_SIZE // (len(times) * seats))
    for first in range(0, len(stacks), batch):
        checkpoint()
        _race(stacks[first : first + batch] / whole, times, last, raced[first : first + batch])
    raced *= np.log(times[1] / times[0])
    out, order = stacks <= 0, np.zeros(seats) if before is None else before
    place = seats + others - out.sum(axis=1, keepdims=True) + out @ (order[:, None] > order).astype(int)
    tied, running = np.maximum(out @ (order[:, None] == order).astype(int), 1), np.append(0, prizes.cumsum())
    shared: Floats = np.where(out, (running[np.minimum(place + tied, len(prizes))] - running[place]) / tied, raced)
    return shared


def _times(players: int, least_power: int) -> Floats:
    """Return the times at which the integral is sampled, with the stacks scaled to sum to 1.

    They run from before anyone is likely to have finished until the shortest stack, about 2 ** least_power, surely has.
    """
    times: Floats = np.exp(np.arange(-23, 4 - least_power * np.log(2), min(0.3, 1 / np.sqrt(players))))
    return times


@lru_cache(16)
def _after_the_field(prizes: tuple[float, ...], others: int, rate: float, least_power: int, seats: int) -> Floats:
    """Return [times, k]: the expected prize for finishing at that time behind k players from this table.

    The expectation is over how many of the players at other tables have finished by then.
    """
    times, paid = _times(seats + others, least_power), np.count_nonzero(prizes)
    expected, finished = np.tile(prizes[: paid + 1], (len(times), 1)), -np.expm1(-rate * times)[:, None]
    for _ in range(others):
        checkpoint()
        expected[:, :-1] += finished * np.diff(expected)  # The last k is past the prizes, and stays at 0.
    return np.ascontiguousarray(expected[:, : seats + 1])


@allocating_kernel
def _race(rates: Floats, times: Floats, last: Floats, sums: Floats) -> None:
    """Add to sums[cases, seats] each seat's chance of finishing at each time, times its expected prize then.

    rates[cases, seats] are shares of the chips, and last[times, k] is from `_after_the_field`.
    """
    seats, width = rates.shape[1], last.shape[1]
    # prize[seat, k] is the expected prize if k of the seats before `seat` have finished, averaged over how many of the
    # seats from it on have.
    prize, ahead, racing = np.zeros((seats + 1, width + 1)), np.zeros(width + 1), np.empty(seats)
    for step in range(len(times)):
        if last[step, 0] < ERROR * ERROR * last[0, 0]:
            break  # The field has taken every prize by now.
        prize[seats, :width] = last[step]
        for case in range(len(rates)):
            for seat in range(seats - 1, -1, -1):
                racing[seat] = still = np.exp(-rates[case, seat] * times[step])
                for k in range(min(seat + 1, width)):
                    prize[seat, k] = still * prize[seat + 1, k] + (1 - still) * prize[seat + 1, k + 1]
            ahead[:] = 0  # The chance that k of the seats so far have finished.
            ahead[0] = 1
            for seat in range(seats):
                expected, still = 0.0, racing[seat]
                for k in range(min(seat + 1, width) - 1, -1, -1):
                    expected += ahead[k] * prize[seat + 1, k]
                    ahead[k + 1] += (1 - still) * ahead[k]
                    ahead[k] *= still
                sums[case, seat] += rates[case, seat] * times[step] * still * expected
