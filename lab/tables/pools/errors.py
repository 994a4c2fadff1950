"""Measures how far a pool's values rest on the luck of its sample, from two fits to separate halves of the files."""

import random
from collections import defaultdict

import numpy as np

from coach.judge.errors import pool_row
from coach.judge.evaluators.rollout import rollout_values
from coach.judge.options import priced_actions
from engine.bots.policy import Policy
from engine.bots.style import BASELINE, Style
from engine.rules.betting import Street
from engine.rules.hand import Spot
from lab.tables.errors.misses import Misses, compare, fit_error
from lab.tables.pools.real import RealHands, without

_DECISIONS = 40  # For each pool and street.


def pool_errors(real: RealHands) -> dict[str, dict[str, float]]:
    """Each half has twice the variance of the whole, so the whole is off by half of the difference between them."""
    by_row: dict[str, list[Misses]] = defaultdict(list)
    for key, hands in real.items():
        spots = [
            spot
            for each in hands
            for seat, hole in enumerate(each.hand.holes)
            if hole and each.owner in (None, seat)
            for spot, _ in each.hand.decisions(seat)
            if spot.betting.street or spot.situation.raises
        ]
        for street in Street:
            on_it = [spot for spot in spots if spot.betting.street is street]
            for spot in random.Random(0).sample(on_it, _DECISIONS):
                by_row[pool_row(spot.betting)].append(_misses(spot, key))
    return {
        name: {"of_stake": round(of_stake, 4), "of_gap": round(of_gap, 3)}
        for name, decisions in by_row.items()
        for of_stake, of_gap, _ in [fit_error(decisions)]
    }


def table_of(pool: str, spot: Spot) -> tuple[Style, ...]:
    """The styles of a table of that pool's players, with the hero on the baseline policy."""
    return tuple(BASELINE if seat == spot.seat else Style(pool=pool) for seat in range(spot.betting.setup.seats))


def _misses(spot: Spot, pool: str) -> Misses:
    actions, halves = priced_actions(spot.situation, None), []
    for file in (0, 1):
        policy = Policy(table_of(without(pool, file), spot))
        values = rollout_values(spot, actions, policy, policy.weights(spot.situation)).values
        halves.append([[value.ev_bb * spot.betting.setup.big_blind] for value in values])
    return compare(
        pool_row(spot.betting), spot.betting, actions, np.mean(halves, axis=0), np.array(halves[0]), np.ones(1)
    )
