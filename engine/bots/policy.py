"""The interface to the bots' kernels: what the actor does with each combo, and the ranges that this implies."""

import random
import threading
from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import cache, lru_cache

import numpy as np
from cachetools import LRUCache

from engine.bots.action_rows import ACTIONS, SMALL
from engine.bots.adapting import adapted
from engine.bots.betting_state import betting_state_of
from engine.bots.buckets import bucket_count, sort_into_buckets
from engine.bots.matchups import matchups
from engine.bots.realised_equity import WORK_ROWS, strongest_first
from engine.bots.strategy import fill_likelihood, fill_strategy
from engine.bots.style import BASELINE, Style, style_rows
from engine.checkpoint import checkpoint
from engine.equity.evaluator import mask
from engine.jit.kernel import Floats, Ints, Record, allocating_kernel
from engine.rules.betting import FOLD, Action, Betting, Kind
from engine.rules.cards import Cards
from engine.rules.hand import Move, Situation, Spot
from engine.rules.ranges import N_HAND_CLASSES, Range, combo
from engine.rules.setup import Setup

# The ranges after the latest moves of the hands in play, so that each move of a hand narrows them only once.
_WEIGHTS, _LOCK = LRUCache[Hashable, Floats](512), threading.Lock()


@dataclass(frozen=True, slots=True)
class Policy:
    """How each seat at a table plays. It sees only what is public, and answers for all 1,326 combos at once."""

    styles: tuple[Style, ...]

    @classmethod
    def baseline(cls, seats: int) -> "Policy":
        return cls((BASELINE,) * seats)

    def style_records(self, setup: Setup) -> Record:
        """Return each seat's style, adapted to the set-up, as a record that the kernels can read."""
        return _style_records(self.styles, setup)

    def strategy(self, situation: Situation, weights: Floats | None = None) -> dict[Action, Floats]:
        """Return, for each action that the actor ever takes here, its chance with each of the 1,326 combos.

        A caller that already has `weights(situation)` can pass it in, to save working it out again.
        """
        betting, street = situation.betting, situation.betting.street
        buckets = buckets_on(situation.board)
        strategy, sizes = np.zeros((ACTIONS, N_HAND_CLASSES), np.float32), np.empty(ACTIONS)
        fill_strategy(
            betting_state_of(betting, situation.moves, situation.board)[0],
            self.style_records(betting.setup)[betting.seat],
            _by_bucket(self.weights(situation) if weights is None else weights, buckets, int(street)),
            matchups()[street],
            orders()[street],
            np.empty((WORK_ROWS, N_HAND_CLASSES), np.float32),
            strategy,
            sizes,
        )
        actions = (FOLD, betting.check_or_call(), *(betting.bet_or_raise(int(size)) for size in sizes[SMALL:]))
        return {action: row[buckets] for action, row in zip(actions, strategy, strict=True) if row.any()}

    def choose(self, spot: Spot, chance: random.Random, weights: Floats | None = None) -> Action:
        strategy, held = self.strategy(spot.situation, weights), combo(spot.cards)
        return chance.choices(list(strategy), [float(row[held]) for row in strategy.values()])[0]

    def on_timeout(self, situation: Situation) -> Action:
        """Return the action that the actor takes if their time runs out."""
        asleep = Policy(tuple(replace(style, timeout_rate=1) for style in self.styles))
        [action] = asleep.strategy(situation, np.ones((len(self.styles), 1326), np.float32))
        return action

    def ranges(self, situation: Situation) -> list[Range]:
        """Return each seat's range, given its actions and the board. Its likeliest combo has weight 1."""
        return [Range(row.astype(np.float64)).without(situation.board) for row in self.weights(situation)]

    def weights(self, situation: Situation) -> Floats:
        """Return the ranges as weights[seats, 1326]. Combos that hold the latest board cards are not yet removed."""
        moves, board = situation.moves, situation.board
        actions = tuple(move.action for move in moves)

        def key(count: int) -> Hashable:
            return self, situation.setup, actions[:count], board[: moves[count - 1].before.street.cards]

        known, earlier = len(moves), None
        with _LOCK:
            while known and (earlier := _WEIGHTS.get(key(known))) is None:
                known -= 1
        weights = np.ones((situation.setup.seats, 1326), np.float32) if earlier is None else earlier.copy()
        for index in range(known, len(moves)):
            checkpoint()
            self.narrow(weights, moves[:index], moves[index], board)
        if known < len(moves):
            with _LOCK:
                _WEIGHTS[key(len(moves))] = weights.copy()
        return weights

    def narrow(self, weights: Floats, earlier: tuple[Move, ...], move: Move, board: Cards) -> None:
        """Update `weights` in place by Bayes' rule: multiply the mover's range by each combo's chance of the move."""
        street, likelihood = move.before.street, np.zeros(N_HAND_CLASSES, np.float32)
        buckets = buckets_on(board[: street.cards])
        fill_likelihood(
            betting_state_of(move.before, earlier, board)[0],
            self.style_records(move.before.setup)[move.seat],
            as_bet(move.before, move.action),
            _by_bucket(weights, buckets, int(street)),
            matchups()[street],
            orders()[street],
            likelihood,
        )
        row = weights[move.seat] * likelihood[buckets]
        weights[move.seat] = np.maximum(row / row.max(), 1e-12)


@lru_cache(256)
def _style_records(styles: tuple[Style, ...], setup: Setup) -> Record:
    return style_rows(adapted(styles, setup))


@cache
def orders() -> Ints:
    """Return each street's buckets from the strongest to the weakest, as [street, place]."""
    return strongest_first(matchups())


@lru_cache(256)
def buckets_on(board: Cards) -> Ints:
    """Return buckets[1326], each combo's bucket on this board. The array is cached, so it must not be changed."""
    buckets = np.empty(1326, np.uint8)
    sort_into_buckets(mask(board), max(len(board) - 2, 0), np.empty(1326, np.int16), buckets)
    return buckets


def as_bet(betting: Betting, action: Action) -> float:
    """Return the action in the kernels' form: the seat's bet after it, or -1 for a fold."""
    return -1.0 if action.kind is Kind.FOLD else float(max(action.to, betting.bets[betting.seat]))


@allocating_kernel
def _by_bucket(weights: Floats, buckets: Ints, street: int) -> Floats:
    """Sum weights[seats, 1326] into [seats, buckets], with each seat's row scaled to add up to 1."""
    shares, count = np.zeros((len(weights), N_HAND_CLASSES), np.float32), bucket_count(street)
    for seat in range(len(weights)):
        sums = np.zeros(N_HAND_CLASSES)
        for index in range(1326):
            sums[buckets[index]] += weights[seat, index]
        whole = sums[:count].sum()
        for bucket in range(count):
            shares[seat, bucket] = sums[bucket] / whole
    return shares
