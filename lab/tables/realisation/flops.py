"""Solves a pot on one flop, to measure what each combo wins beyond its equity.

There is no solver for three or more players. Their pot is solved as one player against the best of the others' hands on
that flop, since it is the best of them that calls, raises and pays off.
"""

from dataclasses import dataclass
from functools import cache
from itertools import combinations

import numpy as np

from engine.equity.evaluator import BITS, COMBO_BITS, evaluate_all, mask
from engine.equity.hand_strength import possible
from engine.jit.kernel import Floats, Ints, allocating_kernel
from engine.rules.cards import Cards
from engine.rules.ranges import COMBO_TO_CLASS, COMBOS
from engine.solver.postflop.realtime import flop_values
from engine.solver.preflop.equities import COMBOS_PER_CLASS
from lab.tables.realisation.pots import Pot

_LEAST_WEIGHT = 0.002  # Added to every combo's weight, so that hands outside a range are valued too.
_OUTSIDE = 0.03  # A class that is less likely than this is solved for one of its combos only.
_SOLVED_COMBOS = {4: 2, 6: 3, 12: 3}
"""How many of a class's combos stand for all of them. Solving every one takes three times as long."""
_DEALS_A_BOARD = 10


@dataclass(frozen=True, slots=True)
class FlopResult:
    """One player's results on one flop. Each array has an entry for each combo that was solved."""

    player: int
    flop: Cards
    combos: Ints
    deals: Floats
    """The share of the opponent's range that the combo leaves possible."""
    equity: Floats
    excess: Floats
    """What the combo wins beyond its equity, in pots."""


def spread_of_flops(count: int, chance: np.random.Generator) -> list[Cards]:
    """Return evenly spaced flops from the list of all flops sorted by suits, pairs and ranks."""
    places = (np.arange(count) + chance.random()) * len(_flops()) / count
    return [_flops()[int(place)] for place in places]


def solve_flop(pot: Pot, flop: Cards, chance: np.random.Generator) -> list[FlopResult]:
    """Return both players' results or, in a multiway pot, those of the first or the last player."""
    weights = pot.likelihoods[:, COMBO_TO_CLASS] * possible(flop)
    if len(weights) == 2:
        return _solve(flop, weights, pot.depth, chance)
    side = int(chance.integers(2))
    player = side * (len(weights) - 1)
    others = np.delete(weights, player, axis=0)
    equity = showdown_shares(others, flop, 300, chance)
    both = [weights[player], _best_of(others, equity)]
    found = _solve(flop, np.array(both[::-1] if side else both), pot.depth, chance)[side]
    # The others can outdraw the player too, so the player has less equity to lose than against the best one alone.
    scale = np.minimum(equity[found.combos] / (found.equity + 1e-9), 1)
    return [FlopResult(player, flop, found.combos, found.deals, equity[found.combos], found.excess * scale)]


def showdown_shares(others: Floats, board: Cards, runouts: int, chance: np.random.Generator) -> Floats:
    """[1326]: each combo's equity against the ranges others[players, 1326], over a sample of runouts and deals."""
    deck = np.tile(np.delete(BITS, list(board)), (runouts, 1))
    boards = chance.permuted(deck, axis=1)[:, : 5 - len(board)].sum(axis=1) | mask(board)
    deals = [chance.choice(len(COMBOS), (runouts, _DEALS_A_BOARD), p=each / each.sum()) for each in others]
    won, dealt = np.zeros((2, len(COMBOS)), np.float32)
    _count_showdowns(boards, np.stack(deals, axis=2), won, dealt)
    return np.asarray(won / np.maximum(dealt, 1))


@allocating_kernel
def _count_showdowns(boards: Ints, deals: Ints, won: Floats, dealt: Floats) -> None:
    """Add up each combo's share of the pot against deals[boards, deals, opponents]. An impossible deal is skipped."""
    strengths = np.empty(len(won), np.int16)
    for index in range(len(boards)):
        evaluate_all(boards[index], strengths)
        for deal in deals[index]:
            dead, best, ties, clash = boards[index], -1, 0, False
            for theirs in deal:
                clash, dead = clash or COMBO_BITS[theirs] & dead != 0, dead | COMBO_BITS[theirs]
                if strengths[theirs] > best:
                    best, ties = strengths[theirs], 0
                if strengths[theirs] == best:
                    ties += 1
            if clash:
                continue
            for ours in range(len(won)):
                if not COMBO_BITS[ours] & dead:
                    dealt[ours] += 1
                    won[ours] += 1 if strengths[ours] > best else 1 / (ties + 1) if strengths[ours] == best else 0


def _best_of(ranges: Floats, equity: Floats) -> Floats:
    """[1326]: the range of whichever of ranges[players, 1326] is dealt the hand with the most equity."""
    order = np.argsort(equity, kind="stable")
    ranked = ranges[:, order] / ranges.sum(axis=1, keepdims=True)
    best = np.zeros(len(order))
    best[order] = np.diff(ranked.cumsum(axis=1).prod(axis=0), prepend=0).clip(0)
    return np.asarray(best / best.max())


def _solve(flop: Cards, weights: Floats, depth: float, chance: np.random.Generator) -> list[FlopResult]:
    sampled = np.array([_sample_of(each, flop, chance) for each in weights], np.float32)
    found = zip(sampled, *flop_values(flop, sampled, depth), strict=True)
    return [
        FlopResult(player, flop, np.flatnonzero(own), deals[own > 0], equity[own > 0], (value - equity)[own > 0])
        for player, (own, deals, equity, value) in enumerate(found)
    ]


def _sample_of(weights: Floats, flop: Cards, chance: np.random.Generator) -> Floats:
    """Keep a few random combos of each class, weighted to stand for the rest."""
    live, sampled = possible(flop), np.zeros(len(weights))
    for place, size in enumerate(COMBOS_PER_CLASS.astype(int)):
        if len(combos := np.flatnonzero((place == COMBO_TO_CLASS) & live)):
            count = min(len(combos), _SOLVED_COMBOS[size] if weights[combos].max() >= _OUTSIDE else 1)
            kept = chance.choice(combos, count, replace=False)
            sampled[kept] = (weights[kept] + _LEAST_WEIGHT) * len(combos) / count
    return np.asarray(sampled / sampled.max())


@cache
def _flops() -> list[Cards]:
    def texture(flop: Cards) -> tuple[int, ...]:
        ranks = sorted((card // 4 for card in flop), reverse=True)
        return len({card % 4 for card in flop}), len(set(ranks)), *ranks

    return sorted(combinations(range(52), 3), key=texture)
