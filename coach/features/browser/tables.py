"""The table at which a formation is solved when no hand gives one."""

from collections.abc import Sequence

from coach.api.wire import Refusal
from coach.api.words import listed
from engine.rules.setup import MAX_SEATS, Setup

_BIG_BLIND = 100
_SHORTEST, _DEEPEST = 10, 1_000
_USUAL_SEATS = (6, 9, MAX_SEATS)


def standard_table(positions: Sequence[str], seats: int | None = None, stack_bb: float = 100) -> Setup:
    """A cash table with no rake. Unless `seats` says otherwise, it is the smallest usual one with those positions."""
    if not _SHORTEST <= stack_bb <= _DEEPEST:
        raise Refusal(f"A line is solved for stacks of {_SHORTEST} to {_DEEPEST:,} big blinds.")
    if seats is not None and not 2 <= seats <= MAX_SEATS:
        raise Refusal(f"A table has 2 to {MAX_SEATS} seats.")
    if len(set(positions)) < len(positions):
        raise Refusal("A seat can't play against itself.")
    for count in (seats,) if seats else _USUAL_SEATS:
        setup = Setup.standard([round(stack_bb * _BIG_BLIND)] * count, big_blind=_BIG_BLIND)
        if set(positions) <= set(setup.positions):
            return setup
    raise Refusal(f"The seats at a table of {setup.seats} are {listed(list(setup.positions))}.")
