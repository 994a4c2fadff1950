"""Chooses how a street is solved, and solves it from the ranges that reach it."""

import numpy as np

from coach.judge.cache import SolveCache, SolveKey
from engine.jit.kernel import Floats
from engine.rules.betting import FOLD, Action, Betting, Kind, Street
from engine.rules.hand import Situation
from engine.rules.sizes import effective_stack
from engine.solver.postflop.live_tree import ActionLine
from engine.solver.postflop.realtime import solve_realtime
from engine.solver.postflop.solution import Solution
from engine.solver.street.hands import trimmed
from engine.solver.street.live import menu_of, solve_one_street, solve_turn_with_rivers
from engine.solver.street.network import LARGEST_BET

_HERO_WEIGHT = 0.004


def _has_two_solves(betting: Betting) -> bool:
    """Whether there is both a quick solve and a full one, which goes to the river.

    A multiway flop is too large for that, and its full solve is only longer, as is a multiway river's.
    The value model knows nothing of prizes, so where they matter it is used only for want of anything better.
    """
    if len(betting.live) > 2:
        return bool(betting.street)
    return betting.street in (Street.FLOP, Street.TURN) and not betting.setup.uses_icm


def is_full(betting: Betting, line: ActionLine, asked: Street | None, *, full_flop: bool) -> bool:
    """Whether the line gets the full solve, given the street for which that is `asked`.

    So do the streets before that one, except a multiway flop, and a heads-up flop if it is a `full_flop`: a quick
    solve's advice loses little, but it often gives a close decision's hands to the wrong action, and later streets
    inherit those ranges. So does a heads-up line with a larger bet than the value model was trained to follow, since it
    overvalues those.
    """
    if betting.street is asked or not _has_two_solves(betting):
        return True
    heads_up = len(betting.live) == 2
    if (heads_up and (asked or full_flop)) if betting.street is Street.FLOP else asked:
        return True
    for action in line if heads_up else ():
        if betting.current_bet + LARGEST_BET * (betting.pot + betting.to_call) < action.to < effective_stack(betting):
            return True
        betting = betting.after(action)
    return False


def follows_a_quick_solve(situation: Situation) -> bool:
    """Whether this is a river after a turn with a quick solve, so that the ranges depend on which it got."""
    turn = (move.before for move in situation.moves if move.before.street is Street.TURN)
    return situation.betting.street is Street.RIVER and any(map(_has_two_solves, turn))


def ends_a_tree(players: int, before: Betting, action: Action) -> bool:
    """Whether a solve for that many players is left after this action, and the rest of its street is solved afresh.

    A multiway solve is left after a raise, which keeps each tree small, and once only two are in, since the heads-up
    solves are finer.
    """
    return players > 2 and (action.kind is Kind.RAISE or (action == FOLD and len(before.live) == 3))


def in_one_tree(betting: Betting, line: ActionLine) -> ActionLine:
    """As much of the line as one solve from here holds. No tree has a fold where a check was free."""
    players = len(betting.live)
    for count, action in enumerate(line):
        if action == FOLD and not betting.to_call:
            return line[:count]
        if ends_a_tree(players, betting, action):
            return line[: count + 1]
        betting = betting.after(action)
    return line


def solve_street(
    start: Situation, weights: Floats, line: ActionLine, seat: int, held: int | None, cache: SolveCache, *, full: bool
) -> Solution:
    """The rest of a street, with the line in its tree. `weights` is [seats, 1326], cleared of the board.

    The combo that is `held` in that seat is valued even if the seat's range has no place for it.
    """
    betting, raises = start.betting, start.raises
    ranges, alone = np.array([trimmed(weights[each]) for each in betting.live]), None
    if held is not None and seat in betting.live:
        player = betting.live.index(seat)
        ranges[player, held] = max(ranges[player, held], _HERO_WEIGHT)
        # Heads-up, the groups are fine enough for any hand, and so players with different cards share a solve.
        alone = (player, held) if len(ranges) > 2 else None
    line = _as_far_as_needed(betting, line, raises)

    def solve() -> Solution:
        if len(ranges) > 2 and full and betting.street is Street.TURN:
            return solve_turn_with_rivers(betting, start.board, ranges, line, raises=raises, alone=alone)
        if len(ranges) > 2 or not full:
            return solve_one_street(betting, start.board, ranges, line, raises=raises, alone=alone, long=full)
        return solve_realtime(betting, start.board, ranges, line, raises=raises)

    return cache.solution(SolveKey(betting, start.board, ranges.tobytes(), line, raises, full, alone), solve)


def _as_far_as_needed(betting: Betting, line: ActionLine, raises: int) -> ActionLine:
    """The shortest start of the line that gives the same tree as all of it."""
    menu, needed = menu_of(betting), 0
    for count, action in enumerate(line, 1):
        if action not in menu.actions(betting, raises):
            needed = count
        betting, raises = betting.after(action), raises + action.aggressive
    return line[:needed]
