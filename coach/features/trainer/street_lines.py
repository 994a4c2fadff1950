"""Lists the ways that the solver plays a street after the flop, and how often it takes each."""

from collections.abc import Iterator
from dataclasses import dataclass

from coach.judge.cache import SolveCache
from coach.judge.range_tracking import frequencies, propagate_ranges
from engine.jit.kernel import Floats
from engine.rules.betting import FOLD, Betting, Street
from engine.rules.hand import Move, Situation
from engine.solver.postflop.live_tree import ActionLine

_LEAST_REACH, _MOST_BETS = 1e-6, 2


@dataclass(frozen=True, slots=True)
class StreetLine:
    """Some or all of a street's betting, with no fold in it."""

    moves: tuple[Move, ...]
    """The whole hand's, up to here."""
    betting: Betting
    reach: float
    """The chance that the street goes this way."""
    rarest: float
    """The smallest share of a range that takes any of its actions."""
    split: float = 0
    """If it ends at a decision: the share of the range that doesn't make the commonest kind of play there."""


def lines_from(start: Situation, cache: SolveCache, dealt_to: Street) -> list[StreetLine]:
    """`start` is the street's first decision, in canonical suits.

    The solve is the one on which the judge will build, for a question on the street that is `dealt_to`.
    """
    state = propagate_ranges(start, start.betting.seat, None, (), cache, full_flop=dealt_to > Street.FLOP)
    solution = state.solution
    assert solution

    def walk(line: ActionLine, here: StreetLine, ranges: dict[int, Floats]) -> Iterator[StreetLine]:
        assert solution
        if line not in solution:
            yield here
            return
        node, seat = solution.at(line), here.betting.seat
        shares = frequencies(node, ranges[seat])
        commonest = max(shares[[other.kind is action.kind for other in node.actions]].sum() for action in node.actions)
        yield StreetLine(here.moves, here.betting, here.reach, here.rarest, 1 - float(commonest))
        bets = sum(action.aggressive for action in line)
        for action, row, share in zip(node.actions, node.strategy, shares.tolist(), strict=True):
            if action != FOLD and here.reach * share > _LEAST_REACH and bets + action.aggressive <= _MOST_BETS:
                moves, betting = (*here.moves, Move(here.betting, action)), here.betting.after(action)
                onward = StreetLine(moves, betting, here.reach * share, min(here.rarest, share))
                yield from walk((*line, action), onward, ranges | {seat: ranges[seat] * row})

    return list(walk((), StreetLine(start.moves, start.betting, 1, 1), dict(enumerate(state.weights))))
