"""What is at stake in prizes at one decision."""

import numpy as np

from railbird.coach.judging.verdict import Prizes
from railbird.engine.betting import FOLD, Action, Betting
from railbird.engine.kernel import Floats
from railbird.engine.prizes import endings, prize_per_chip, stakes_in, worths
from railbird.engine.setup import Seat


def prizes_at(betting: Betting, rivals: tuple[Seat, ...]) -> Prizes:
    """As if everyone but the rivals folded, and nothing more were bet."""
    setup, hero, rate = betting.setup, betting.seat, prize_per_chip(betting.setup)
    lost, gains = outcomes(_among(betting, betting.check_or_call(), rivals))
    taken = np.array([betting.stacks], float)
    taken[0, hero] += betting.pot
    folded = conceded(betting, rivals)
    return Prizes(
        per_bb=rate * setup.big_blind,
        fold=rate * folded,
        lose=rate * float(lost[hero]),
        win=rate * float(lost[hero] + gains[:, hero].sum()),
        pot_bb=(float(worths(setup, taken)[0, hero]) - folded) / setup.big_blind,
    )


def conceded(betting: Betting, rivals: tuple[Seat, ...]) -> float:
    """The actor's worth after folding, in chips."""
    return float(worths(betting.setup, endings(_among(betting, FOLD, rivals))[0])[:, betting.seat].mean())


def outcomes(betting: Betting) -> tuple[Floats, Floats]:
    """As `stakes_in` gives them, if the betting ended now."""
    stacks, won = endings(betting)
    return stakes_in(worths(betting.setup, stacks), won)


def _among(betting: Betting, action: Action, rivals: tuple[Seat, ...]) -> Betting:
    after = betting.after(action)
    while after.actor is not None and after.street is betting.street and after.to_call:
        after = after.after(after.check_or_call() if after.actor in rivals else FOLD)
    return after
