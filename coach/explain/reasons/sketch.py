"""A quick sketch of the ranges behind a verdict, for naming the hands in them.

The judge's own ranges take a solve, and a stored verdict keeps only their totals. So the sketch starts from the bots'
policy, and is bent until it has those totals. No figure on a screen comes from it. `railbird lab reasons` checks
what is said from it against the judge's ranges.
"""

from functools import lru_cache

import numpy as np

from coach.judge.verdict import STRONG, WEAK, Evaluation, HandVsRange, Verdict
from engine.bots.buckets import DEAD, POSTFLOP
from engine.bots.character import Character
from engine.bots.policy import Policy, buckets_on, orders
from engine.bots.pools import POOLS
from engine.bots.style import BASELINE
from engine.bots.types import TYPES
from engine.equity.hand_strength import beaten_now, percentiles, possible
from engine.jit.kernel import Floats
from engine.rules.hand import Spot
from engine.rules.ranges import COMBO_TO_CLASS, combo
from engine.rules.setup import Seat
from engine.solver.preflop.equities import equities

_ROUNDS = 12
_SLIVER = 1e-4  # Every possible combo starts with this much weight, so that the fit can bring it in.
_BLUR = 0.4  # The share of a range, around the weakest hand that goes on, in which some hands fold and some don't.


def has_totals(evaluation: Evaluation) -> bool:
    """Whether the verdict says enough of the range to fit a sketch to. Stored figures may have rounded it away."""
    return evaluation.hand_vs_range is not None and evaluation.combos >= 0.01


def sketch_of_theirs(spot: Spot, verdict: Verdict, villain: Seat) -> Floats:
    """[1326]: the villain's range, adding up to 1, without the combos that hold a card that the hero can see."""
    board, evaluation = spot.situation.board, verdict.evaluation
    weights = (_by_policy(spot, verdict.against)[villain] + _SLIVER) * possible(spot.cards + board)
    weights /= weights.sum()
    if evaluation.hand_vs_range and has_totals(evaluation):
        return _fitted(weights, spot, evaluation.hand_vs_range, evaluation.combos)
    if not board and len(verdict.villains) == 1:
        for _ in range(_ROUNDS):
            weights = _tilted(weights, preflop_equities(spot), evaluation.equity)
    return np.asarray(weights)


def public_sketch(spot: Spot, verdict: Verdict, seat: Seat) -> Floats:
    """[1326]: a seat's range by the policy alone, as someone who can't see the hero's cards has it. It adds up to 1."""
    weights = _by_policy(spot, verdict.against)[seat] * possible(spot.situation.board)
    return np.asarray(weights / weights.sum())


def sketch_of_folds(spot: Spot, theirs: Floats, folds: float) -> Floats:
    """[1326]: each combo's chance of folding, if about that share of the range folds, from its weakest hands up."""
    strongest_first = np.append(orders()[spot.betting.street, :POSTFLOP], DEAD)
    places = np.argsort(strongest_first)[buckets_on(spot.situation.board)]
    shares = np.bincount(places, theirs)
    weaker = 1 - shares.cumsum() + shares / 2
    return np.asarray(np.clip(0.5 + (folds - weaker[places]) / _BLUR, 0, 1))


def preflop_equities(spot: Spot) -> Floats:
    """[1326]: the hero's all-in equity against each combo's class."""
    return np.asarray(equities()[COMBO_TO_CLASS[combo(spot.cards)]][COMBO_TO_CLASS])


@lru_cache(64)
def _by_policy(spot: Spot, against: str) -> Floats:
    style = Character(against).style() if against in TYPES or against in POOLS else BASELINE
    seats, opponents = range(spot.betting.setup.seats), set(spot.betting.live) - {spot.seat}
    styles = tuple(style if seat in opponents else BASELINE for seat in seats)
    return Policy(styles).weights(spot.situation).astype(float)


def _fitted(weights: Floats, spot: Spot, versus: HandVsRange, combos: float) -> Floats:
    """Fits the shares of weak, medium and strong hands, and the share that the hero beats, each in turn."""
    ranks, beaten = percentiles(spot.situation.board), beaten_now(spot.cards, spot.situation.board)
    tiers = (ranks > WEAK).astype(int) + (ranks > STRONG)
    wanted = np.maximum([versus.weak, combos - versus.weak - versus.strong, versus.strong], _SLIVER * combos)
    for _ in range(_ROUNDS):
        weights = weights * (wanted / np.maximum(np.bincount(tiers, weights, 3), 1e-12))[tiers]
        weights = _tilted(weights / weights.sum(), beaten, versus.ahead)
    return weights


def _tilted(weights: Floats, values: Floats, wanted: float) -> Floats:
    """The weights after one step of Newton's method towards giving the values that mean."""
    mean = weights @ values
    step = np.clip((wanted - mean) / (weights @ (values - mean) ** 2 + 1e-6), -2, 2)
    tilted = weights * np.exp(step * values)
    return np.asarray(tilted / tilted.sum())
