"""Cuts a pot of more players than can be solved down to fewer, for one decision."""

from dataclasses import replace

import numpy as np

from engine.jit.kernel import Floats
from engine.rules.betting import Betting
from engine.rules.cards import Cards
from engine.rules.setup import Seat
from engine.solver.postflop.board import ranks
from engine.solver.street.hands import percentiles_by_rank, pooled


def cut_down(betting: Betting, board: Cards, weights: Floats, most: int) -> tuple[Betting, Floats]:
    """Merge opponents until `most` players are left. weights[seats, 1326] is cleared of the board.

    The opponent with the weakest range goes first, and their chips stay in the pot. The next weakest who is in the same
    position to the bet then holds the better of their two hands, so the actor still has both to beat and to bluff. The
    opponents with the largest bet and the largest stack are kept, since they settle what the actor may do.
    """
    weights, prospects = weights / weights.sum(axis=1, keepdims=True), _prospects(board, weights[list(betting.live)])

    def strength(seat: Seat) -> float:
        return float(weights[seat] @ prospects)

    def standing(seat: Seat) -> tuple[bool, bool]:
        return not betting.stacks[seat], betting.bets[seat] == betting.current_bet

    while len(betting.live) > most:
        others = sorted((seat for seat in betting.live if seat != betting.seat), key=strength)
        bettor = max(reversed(others), key=lambda seat: betting.bets[seat])
        deepest = max(reversed(others), key=lambda seat: betting.bets[seat] + betting.stacks[seat])
        gone = next(seat for seat in others if seat not in (bettor, deepest))
        heir = min(
            (seat for seat in others if seat != gone),
            key=lambda seat: np.not_equal(standing(seat), standing(gone)).tolist(),
        )
        weights[heir] = better_of(weights[heir], weights[gone], prospects)
        betting = replace(betting, folded=tuple(out or seat == gone for seat, out in enumerate(betting.folded)))
    return betting, weights


def better_of(first: Floats, second: Floats, strengths: Floats) -> Floats:
    """The range of the stronger of two hands, one from each range. Each range adds up to 1."""
    levels = np.unique(strengths, return_inverse=True)[1]
    masses = np.bincount(levels, first), np.bincount(levels, second)
    beaten = [(mass.cumsum() - mass / 2)[levels] for mass in masses]
    return np.asarray(first * beaten[1] + second * beaten[0])


def _prospects(board: Cards, weights: Floats) -> Floats:
    """[1326]: each combo's mean percentile on the river, among the hands of weights[players, 1326]."""
    table = ranks(board)
    percentiles = np.take_along_axis(percentiles_by_rank(table, pooled(weights)).clip(0), table, axis=1)
    return np.asarray(percentiles.sum(axis=0) / np.maximum(np.count_nonzero(table, axis=0), 1))
