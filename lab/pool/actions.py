"""How well each model foretells what real players do: fold, check or call, or bet or raise."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import log

import numpy as np

from coach.features.trainer.range_strategy import RangeStrategy
from coach.hud.deviations import Estimate
from engine.bots.character import Character
from engine.bots.policy import Policy
from engine.bots.pool_likelihood import conduct_of, slope_in_deviation
from engine.bots.pool_model import TYPICAL, Deviation, pool_record
from engine.bots.style import Style
from engine.equity.hand_strength import possible
from engine.jit.kernel import Floats
from engine.rules.betting import FOLD, Action
from engine.rules.hand import Situation
from lab.harness import MIXED, Row
from lab.tables.pools.hands import RealHand
from lab.tables.pools.real import without

POOL, SOLVER = "pool", "solver"
SLACK = 0.03
"""Every model's forecast is mixed with this much of an even one, or a single surprise would sink a solver or a type."""
_REGULAR = 1_000  # In hands.


def styles_for(pool: str, file: int) -> dict[str, Style]:
    """The pool that has not seen the file, and each type."""
    return {POOL: Style(pool=without(pool, file)), **{each.key: Character(each.key).style() for each in MIXED}}


def action_scores(pool: str, real: RealHand) -> list[dict[str, float]]:
    """For each decision of the pool's players, each model's log-likelihood of the kind of action that they took."""
    hand, scores = real.hand, []
    for index, move in enumerate(hand.moves):
        if move.seat != real.owner:
            situation = hand.before(index).situation()
            models = {SOLVER: _solved(situation)}
            for name, style in styles_for(pool, real.file).items():
                policy = Policy((style,) * hand.setup.seats)
                models[name] = policy.weights(situation)[move.seat], policy.strategy(situation)
            scores.append({name: _score(situation, move.action, *each) for name, each in models.items()})
    return scores


def own_opponents(pool: str, hands: Sequence[RealHand]) -> Row:
    """What is gained, for each hand that a player plays, by moving the pool towards their earlier hands of the file."""
    estimates: defaultdict[tuple[int, str], Estimate] = defaultdict(Estimate)
    gains = []
    for hand, names, owner, file in hands:
        record = pool_record(without(pool, file))
        for seat, name in enumerate(names):
            if seat != owner and (conduct := conduct_of(hand, seat)):
                estimate = estimates[file, name]
                if estimate.says_something:
                    moved, typical = (
                        slope_in_deviation(conduct, record, np.array(each))[0] for each in (estimate.deviation, TYPICAL)
                    )
                    gains.append(moved - typical)
                estimate.add(hand, seat, record)
    margin = 1.96 * float(np.std(gains)) / len(gains) ** 0.5
    return {"cases": len(gains), "gain": round(float(np.mean(gains)), 4), "margin": round(margin, 4)}


def spread_of_regulars(pool: str, hands: Sequence[RealHand]) -> Row:
    """The standard deviation of each field of a deviation, among those who play many hands."""
    estimates: defaultdict[str, Estimate] = defaultdict(Estimate)
    for hand, names, _, _ in hands:
        for seat, name in enumerate(names):
            estimates[name].add(hand, seat, pool_record(pool))
    regulars = [each.deviation for each in estimates.values() if each.hands >= _REGULAR]
    spreads = np.sqrt(np.mean(np.square(regulars), axis=0)).round(2).tolist()
    return {
        "cases": len(regulars),
        "spread": [f"{name} {each}" for name, each in zip(Deviation._fields, spreads, strict=True)],
    }


def _solved(situation: Situation) -> tuple[Floats, Mapping[Action, Floats]]:
    solved = RangeStrategy.at(situation)
    return solved.ranges[situation.betting.seat], dict(zip(solved.actions, solved.strategy, strict=True))


def _score(situation: Situation, taken: Action, weights: Floats, strategy: Mapping[Action, Floats]) -> float:
    weights = weights * possible(situation.board)
    shares = {action: float(weights @ row) for action, row in strategy.items()}
    alike = (
        share
        for action, share in shares.items()
        if (action == FOLD, action.aggressive) == (taken == FOLD, taken.aggressive)
    )
    return log((1 - SLACK) * sum(alike) / sum(shares.values()) + SLACK / 3)
