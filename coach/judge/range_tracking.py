"""Each player's range if they play well: from the preflop solve, through each street's solution, to the decision.

While five or more are in the pot there is no solution, and the baseline policy narrows the ranges.
"""

from dataclasses import dataclass
from math import sqrt

import numpy as np

from coach.judge.cache import IN_MEMORY, SolveCache
from coach.judge.solves import ends_a_tree, in_one_tree, is_full, solve_street
from engine.bots.policy import Policy
from engine.checkpoint import checkpoint
from engine.equity.evaluator import COMBO_BITS, mask
from engine.equity.hand_strength import percentiles
from engine.jit.kernel import Floats
from engine.rules.betting import Betting, Street
from engine.rules.cards import Cards
from engine.rules.hand import Move, Situation
from engine.rules.ranges import COMBO_TO_CLASS, combo
from engine.rules.setup import Seat
from engine.rules.sizes import effective_stack
from engine.solver.postflop.live_tree import ActionLine
from engine.solver.postflop.solution import Node, Solution
from engine.solver.preflop.advice import class_ranges
from engine.solver.smoothing import Smoothing
from engine.solver.street.crowds import cut_down
from engine.solver.street.tree import MOST_PLAYERS

SMOOTHING = Smoothing(rare=0.1, tolerance=0.06)
"""Chosen by the cards shown in real players' calls. docs/measurements.md says which."""
_ANY_HAND = 0.02  # How much people favour a bet with the worst hand, beside the best.
RARE = 0.03
"""If less than this share of a range takes an action, the hands that the solution gives it are mostly noise."""
_COMMON = 0.05  # From this share up they are trusted. Between the two, the range that is solved for is a blend.
_FLOOR = 1e-9
# What bounds the work in a war of small raises: the actions of a heads-up street that go into its tree, and how often
# a hand's earlier actions may have a street solved again, with a full solve counting twice. The baseline policy narrows
# the ranges by the other actions.
_LONGEST_LINE, _MOST_SOLVED_AGAIN = 6, 5


@dataclass(frozen=True, slots=True)
class RangeState:
    weights: Floats
    """Each seat's range, [seats, 1326]. Unless the street was solved, combos that hold its new cards may remain."""
    after_rare_play: bool
    """Whether anyone has made a play after the flop that the solution hardly makes."""
    betting: Betting
    """The betting as the solve has it. It differs from the real one only where a crowded pot was cut down."""
    modelled: Floats
    """The same for the ranges."""
    solution: Solution | None = None
    """The solve that holds the actor's decision, if it was asked for."""
    line: ActionLine = ()
    """The actions from that solve's root to the decision."""


def propagate_ranges(
    situation: Situation,
    hero: Seat,
    cards: Cards | None,
    then: ActionLine | None = None,
    cache: SolveCache = IN_MEMORY,
    *,
    full: Street | None = None,
    full_flop: bool | None = None,
) -> RangeState:
    """Narrow every seat's range by each action so far.

    If `then` is given, even as an empty line, the current street is solved with those next actions in its tree. The
    hero's cards, if given, are solved for even if their range has no place for them. The street that is named as `full`
    gets the full solve, if there is a choice, and so does each one before it but a multiway flop. Once the turn is
    dealt a heads-up flop gets it anyway, unless `full_flop` says otherwise.
    """
    moves, board, betting = situation.moves, situation.board, situation.betting
    weights, after_rare_play = class_ranges(situation)[:, COMBO_TO_CLASS].astype(np.float32), False
    solution, blended, held = None, None, combo(cards) if cards else None
    line: ActionLine = ()
    spent, solved_street = 0, Street.PREFLOP
    full_flop = betting.street > Street.FLOP if full_flop is None else full_flop

    def in_full(start: Betting, ahead: ActionLine) -> bool:
        return is_full(start, ahead, full, full_flop=full_flop)

    def solve(start: Situation, ranges: Floats, ahead: ActionLine) -> Solution:
        in_tree = in_one_tree(start.betting, ahead)
        return solve_street(start, ranges, in_tree, hero, held, cache, full=in_full(start.betting, ahead))

    for index, move in enumerate(moves):
        before = move.before
        if before.street is Street.PREFLOP:
            continue
        checkpoint()
        here = Situation(moves[:index], before, board[: before.street.cards])
        weights = _cleared(weights, here.board)
        if solution is None:
            ahead = tuple(each.action for each in moves[index:] if each.before.street is before.street)
            cost = (before.street is solved_street) * (2 if in_full(before, ahead) else 1)
            too_long = len(before.live) == 2 and len(ahead) > _LONGEST_LINE
            if len(before.live) > MOST_PLAYERS or too_long or spent + cost > _MOST_SOLVED_AGAIN:
                Policy.baseline(before.setup.seats).narrow(weights, here.moves, move, board)
                blended = None
                continue
            ahead += (then or ()) if before.street is betting.street else ()
            solution = solve(here, weights if blended is None else blended, ahead)
            line, spent, solved_street = (), spent + cost, before.street
        node, share, blended = solution.at(line), 1.0, None
        if move.action in node.actions:
            share = float(frequencies(node, weights[move.seat])[node.actions.index(move.action)])
            weights[move.seat] *= _likelihood(node, weights[move.seat], move, here.board)
        after_rare_play, line = after_rare_play or share < RARE, (*line, move.action)
        # What follows a rare play was solved for a range of noise, so it is solved again for the smoothed one.
        if share < RARE or line not in solution or ends_a_tree(len(solution.seats), before, move.action):
            solution, line = None, ()
        elif share < _COMMON:
            blended = _blend(weights, _as_solved(weights, solution, line, here.board), share, here.board)
            solution, line = None, ()
    if then is None:
        return RangeState(weights, after_rare_play, betting, weights)
    weights = _cleared(weights, board)
    if len(betting.live) > MOST_PLAYERS:
        fewer, merged = cut_down(betting, board, weights, MOST_PLAYERS)
        return RangeState(weights, after_rare_play, fewer, merged, solve(Situation(moves, fewer, board), merged, then))
    solution = solution or solve(situation, weights if blended is None else blended, then)
    weights = _as_solved(weights, solution, line, board)
    return RangeState(weights, after_rare_play, betting, weights, solution, line)


def frequencies(node: Node, weights: Floats) -> Floats:
    """The share of the actor's range, weights[1326], that takes each action."""
    taken = node.strategy @ weights
    return np.asarray(taken / taken.sum())


def _as_solved(weights: Floats, solution: Solution, line: ActionLine, board: Cards) -> Floats:
    """The ranges exactly as the solve has them at this point, so that the equity shown agrees with its strategy."""
    weights = weights.copy()
    weights[list(solution.seats)] = solution.ranges
    for step, action in enumerate(line):
        node = solution.at(line[:step])
        weights[solution.seat_at(line[:step])] *= node.strategy[node.actions.index(action)]
    return _cleared(weights, board)


def _blend(smoothed: Floats, as_solved: Floats, share: float, board: Cards) -> Floats:
    """The ranges after an uncommon play. They shade from the one to the other, where a switch would jolt values."""
    trust = (share - RARE) / (_COMMON - RARE)
    smoothed, as_solved = (each / each.sum(axis=1, keepdims=True) for each in (smoothed, as_solved))
    return _cleared((1 - trust) * smoothed + trust * as_solved, board)


def _likelihood(node: Node, own: Floats, move: Move, board: Cards) -> Floats:
    """Each combo's chance of making the move, by the smoothed strategy. own[1326] is the mover's range."""
    before, row, solved_for = move.before, node.actions.index(move.action), node.strategy.sum(axis=0) > 0.5
    strategy, losses, own = node.strategy[row], node.values.max(axis=0) - node.values[row], own * solved_for
    put_in = max(min(move.action.to, effective_stack(before)) - before.bets[move.seat], 0)
    # What is at stake lies between the pot now and the pot if the move is called.
    at_stake = sqrt(before.pot * (before.pot + 2 * put_in))
    # A weak hand loses little by a bet that the solver doesn't make, yet people make such bets mostly with good ones.
    prior = percentiles(board) ** 2 + _ANY_HAND if move.action.aggressive else 1.0
    likelihood = strategy + SMOOTHING.added(strategy, losses, own, at_stake, prior)
    # A combo that was too unlikely to be solved keeps its share of the range.
    return np.asarray(np.where(solved_for, likelihood, np.average(likelihood, weights=own)), np.float32)


def _cleared(weights: Floats, board: Cards) -> Floats:
    """The ranges without the combos that hold a board card. Each peaks at 1, and no other combo is impossible."""
    live = COMBO_BITS & mask(board) == 0
    weights = weights * live
    return np.asarray(np.maximum(weights / weights.max(axis=1, keepdims=True), _FLOOR) * live, dtype=np.float32)
