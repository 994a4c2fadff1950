"""What each bucket is worth to the actor: its equity, and how much of that it can expect to collect."""

import numpy as np

from railbird.engine.kernel import Floats, Ints, Record, kernel
from railbird.engine.opponents.buckets import KINDS, PREFLOP, bucket_count
from railbird.engine.opponents.ramps import against
from railbird.engine.opponents.standing import depth_after, has_position, is_rival
from railbird.engine.ranges import CELLS, cell

# The rows of the working space, each by bucket.
OWN, RIVALS, CALLERS, EQUITY, CALLED, WORTH, PRODUCT, SCORE, ROOM = range(9)
WORK = 9

_ONE = np.float32(1)
LATER_BETTING = (1.0, 1.0, 0.7, 0.0)
_INDEPENDENT = (0.0, 0.5, 0.7, 1.0)  # How nearly beating one opponent says nothing about beating another.


def _playability() -> Floats:
    """[street, bucket]: how much more of its equity than usual a hand collects while there is betting to come."""
    bonus = np.zeros((4, PREFLOP), np.float32)
    for high in range(13):
        bonus[0, cell(high, high, False)] = 0.02 + 0.008 * high
        for low in range(high):
            gap = min(high - low - 1, 2 if high == 12 and low <= 3 else 4)
            shape = 0.025 * (4 - gap) + 0.022 * min(max(low - 5, 0), 3) - 0.02 * (low <= 1)
            bonus[0, cell(high, low, True)], bonus[0, cell(high, low, False)] = (
                shape + 0.02 + 0.04 * (gap == 0),
                shape - 0.1,
            )
    bonus[1] = bonus[2] = np.array([-0.03, 0.03, 0.14, 0.25])[np.arange(PREFLOP) % KINDS]
    return bonus


PLAYABILITY = _playability()


@kernel
def weigh(chips: Record, style: Record, ranges: Floats, matchups: Floats, work: Floats) -> None:
    """Work out the rivals' pooled range, each bucket's equity against them all, and what it would collect."""
    street, count, rivals = chips.street, bucket_count(chips.street), 0
    for bucket in range(count):
        work[OWN, bucket] = ranges[chips.actor, bucket]
        work[RIVALS, bucket] = work[EQUITY, bucket] = 0
        work[PRODUCT, bucket] = 1
    for seat in range(chips.seats):
        if is_rival(chips, seat) and (street or chips.raises):
            rivals, counted = rivals + 1, np.float32(3 if seat == chips.aggressor else 1)
            against(matchups, ranges[seat], count, work[CALLED])
            for bucket in range(count):
                alone = max(work[CALLED, bucket], np.float32(1e-4))
                work[RIVALS, bucket] += ranges[seat, bucket] * counted
                work[EQUITY, bucket] += _ONE / alone - _ONE
                work[PRODUCT, bucket] *= alone
    later = np.float32(LATER_BETTING[street] * depth_after(chips, chips.level))
    place = np.float32((0.0 if has_position(chips) else -style.position) - 0.04 * (rivals - 1))
    independent, crowd, playability = (
        np.float32(_INDEPENDENT[street]),
        np.float32((1 + rivals) / 2),
        PLAYABILITY[street],
    )
    for bucket in range(count):
        # With cards to come, the odds against each opponent add up. On the river, the chances multiply.
        by_odds = _ONE / (_ONE + work[EQUITY, bucket])
        equity = by_odds + independent * (work[PRODUCT, bucket] - by_odds)
        edge = np.float32(0.55) * (min(equity * crowd, _ONE) - np.float32(0.6))
        work[EQUITY, bucket] = equity
        work[WORTH, bucket] = equity * (_ONE + later * (place + edge + playability[bucket]))


def strongest_first(matchups: Floats) -> Ints:
    """[street, place]: the buckets by their worth against the better hands, which are the ones that stay in."""
    orders = np.zeros((4, PREFLOP), np.int64)
    for street in range(4):
        count = bucket_count(street)
        table = matchups[street, :count, :count]
        if street:
            weights = (np.arange(count) % KINDS == 0) * np.where(np.arange(count) >= count // 3, 1, 0.3)
            worth = weights @ table
        else:
            combos = np.bincount(CELLS)
            weights = combos * np.clip((combos @ table / 1326 - 0.4) * 5, 0, 1)
            worth = weights @ table * (1 + 0.65 * PLAYABILITY[0])
        orders[street, :count] = np.argsort(-worth, kind="stable")
    return orders
