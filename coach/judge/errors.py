"""The stated error of the gap between two actions' values, from the table that `railbird lab errors` measures."""

import json
from functools import cache
from math import hypot
from pathlib import Path

from coach.judge.verdict import ActionEV, Method
from engine.rules.betting import Action, Betting, Street
from engine.rules.hand import Situation
from engine.rules.sizes import effective_stack
from engine.solver.street.tree import MOST_PLAYERS

FILE = Path(__file__).with_name("errors.json")
POOL_FILE = Path(__file__).with_name("pool_errors.json")
"""The rows that `railbird lab pool-fit` measures."""
PREFLOP_ROWS = (
    "preflop, unraised",
    "preflop, facing a raise",
    "preflop, facing a 3-bet",
    "preflop, facing a 4-bet or more",
    "preflop, with two or more opponents in",
)
QUICK_RANGES_ROW = "river, from the ranges of quick solves"
WITH_RIVERS_ROW = "turn, multiway with the rivers solved"
WITH_RIVERS_GROUPING_ROW = f"{WITH_RIVERS_ROW} and hands grouped"
_MOST_STAKE = 2  # In pots. Without a cap, a wild overbet would get an error wide enough to excuse it.


def gap_error(row: str, betting: Betting, first: ActionEV, second: ActionEV) -> float:
    """The error in big blinds. A row gives it two parts: a share of what is at stake, and a share of the gap itself."""
    shares, stake_bb = table()[row], at_stake(betting, first.action, second.action) / betting.setup.big_blind
    return hypot(shares["of_stake"] * stake_bb, shares["of_gap"] * (first.ev_bb - second.ev_bb))


def at_stake(betting: Betting, first: Action, second: Action) -> float:
    """In chips: the pot, plus what the larger of two actions puts in, up to a cap."""
    most = min(max(first.to, second.to), effective_stack(betting))
    return betting.pot + min(max(most - betting.bets[betting.seat], 0), _MOST_STAKE * betting.pot)


def preflop_row(situation: Situation) -> str:
    betting = situation.betting
    opponents_in = sum(betting.answered[seat] is not None for seat in betting.live if seat != betting.seat)
    return PREFLOP_ROWS[-1 if opponents_in > 1 else min(situation.raises, 3)]


def postflop_rows(betting: Betting, method: Method, *, after_rare_play: bool, quick_ranges: bool) -> list[str]:
    """The rows that apply after the flop. Their errors are independent, so their squares add up.

    The heads-up row is the error that comes of a tree's few sizes, and every solve has that.
    """
    rows, players = [heads_up_row(betting, after_rare_play=after_rare_play)], len(betting.live)
    if players > 2 and betting.street is Street.TURN and method is not Method.LEARNED:
        rows += WITH_RIVERS_ROW, WITH_RIVERS_GROUPING_ROW
    elif players > 2:
        rows += model_row(betting), grouping_row(betting)
    elif method is Method.LEARNED:
        rows.append(model_row(betting))
    if players > MOST_PLAYERS:
        rows.append(cut_down_row(betting))
    if quick_ranges:
        rows.append(QUICK_RANGES_ROW)
    return rows


def heads_up_row(betting: Betting, *, after_rare_play: bool) -> str:
    case = "after a rare play" if after_rare_play else "facing a bet" if betting.to_call else "with no bet to face"
    return f"{betting.street.word}, {case}"


def model_row(betting: Betting) -> str:
    return f"{betting.street.word}, {'multiway' if len(betting.live) > 2 else 'heads-up by the value model'}"


def grouping_row(betting: Betting) -> str:
    return f"{betting.street.word}, multiway with hands grouped"


def cut_down_row(betting: Betting) -> str:
    return f"{betting.street.word}, with two opponents merged"


def pool_row(betting: Betting) -> str:
    return f"{betting.street.word}, against a pool"


@cache
def table() -> dict[str, dict[str, float]]:
    tables = (json.loads(file.read_text(encoding="utf-8")) for file in (FILE, POOL_FILE))
    return {name: shares for rows in tables for name, shares in rows.items()}
