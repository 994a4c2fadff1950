"""Bots that play the solver's strategy: before the flop, and after it in a heads-up pot."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from coach.judge.node_locks import NodeLock
from coach.judge.range_tracking import propagate_ranges
from engine.bots.policy import Policy
from engine.jit.kernel import Floats
from engine.rules.betting import FOLD, Action, Betting
from engine.rules.cards import Cards
from engine.rules.hand import Move, Situation
from engine.rules.ranges import COMBO_TO_CLASS
from engine.rules.setup import Seat
from engine.solver.preflop.advice import advise


@dataclass(frozen=True, slots=True)
class GtoBotPolicy(Policy):
    """A table's policy in which some seats play the solver's strategy.

    Their ranges follow from that strategy. Inside a rollout, where nothing is solved, they play the baseline style.
    """

    solvers: frozenset[Seat]
    locked: tuple[NodeLock, Seat] | None = None
    """The node lock that they apply, and the seat of the player whom it is aimed at."""

    def solves(self, betting: Betting) -> bool:
        return betting.actor in self.solvers and (not betting.street or len(betting.live) == 2)

    def strategy(self, situation: Situation, weights: Floats | None = None) -> dict[Action, Floats]:
        betting = situation.betting
        if not self.solves(betting):
            return Policy.strategy(self, situation, weights)
        timeout_rate = self.styles[betting.seat].timeout_rate
        default = FOLD if betting.to_call else betting.check_or_call()
        strategy, values = _solved(situation)
        if self.locked:
            node_lock, player = self.locked
            if player in betting.live and node_lock.where(betting, player):
                strategy = node_lock.applied(situation, strategy, values)
        return {
            action: row * (1 - timeout_rate) + (timeout_rate if action == default else 0)
            for action, row in strategy.items()
        }

    def narrow(self, weights: Floats, earlier: tuple[Move, ...], move: Move, board: Cards) -> None:
        situation = Situation(earlier, move.before, board[: move.before.street.cards])
        chances = self.strategy(situation).get(move.action) if self.solves(move.before) else None
        if chances is None:
            Policy.narrow(self, weights, earlier, move, board)
        else:
            row = weights[move.seat] * (chances + 1e-8)
            weights[move.seat] = np.maximum(row / row.max(), 1e-12)


@lru_cache(256)
def _solved(situation: Situation) -> tuple[dict[Action, Floats], dict[Action, Floats]]:
    """Each action's chance with each combo, and its value."""
    betting = situation.betting
    if not betting.street:
        advice = advise(situation)
        strategy = dict(zip(advice.actions, advice.strategy[:, COMBO_TO_CLASS], strict=True))
        return strategy, dict(zip(advice.actions, advice.values[:, COMBO_TO_CLASS], strict=True))
    # A bot goes on from the ranges that it really played on the flop, and the table is waiting for it.
    state = propagate_ranges(situation, betting.seat, None, then=(), full_flop=False)
    assert state.solution
    node = state.solution.at(state.line)
    strategy = dict(zip(node.actions, node.strategy, strict=True))
    # A combo that was too unlikely to be solved plays by the baseline policy, at the nearest size.
    unsolved = node.strategy.sum(axis=0) < 0.5
    for action, row in Policy.baseline(betting.setup.seats).strategy(situation).items():
        nearest = min(node.actions, key=lambda each: (each.kind is not action.kind, abs(each.to - action.to)))
        strategy[nearest] = strategy[nearest] + row * unsolved
    return strategy, dict(zip(node.actions, node.values, strict=True))
