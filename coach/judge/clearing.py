"""Decides whether the quick solve is sure enough of a play to call it standard, so that no full solve is needed."""

from coach.judge.grade import inaccuracy_bb
from coach.judge.verdict import Evaluation, kind_frequency
from engine.rules.betting import Action, Betting

WELL_IN_THE_MIX = 0.25
"""A kind of action that the quick solve takes less often than this with a hand may be its own error."""
_CHEAP = 0.5  # As a share of the least cost that is an inaccuracy.


def clears(quick: Evaluation, taken: Action, betting: Betting) -> bool:
    value = quick.value(taken)
    assert value
    cheap = quick.cost(value) < _CHEAP * inaccuracy_bb(betting.pot / betting.setup.big_blind)
    return cheap and not value.off_book and kind_frequency(quick.values, taken.kind) >= WELL_IN_THE_MIX
