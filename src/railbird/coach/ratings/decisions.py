"""What one decision counts for: as a match for Glicko-2, and as a cost for the headline."""

from math import exp

from railbird.coach.games import Game
from railbird.coach.judging.verdict import Verdict
from railbird.coach.ratings.glicko import Match, Rating
from railbird.engine.betting import FOLD, Action, Betting, Kind
from railbird.engine.hand import Spot
from railbird.engine.setup import Setup
from railbird.engine.tournament import STARTING_STACK

_SEATS, _STACK_BB = range(2, 7), 100
_MOST_BB, _MOST_FOR_A_PREFLOP_FOLD_BB = 30, 6
_SLIP_BB = 0.5  # The cost at which a match's score is 1/e.
_WEIGHT, _TRIVIAL = 0.25, 0.005
_DIFFICULTY, _DOUBT = (1200, 1400, 1450, 1500), 100  # By street, for a close choice.
_PLAIN, _EASIER = 0.5, 400  # A lead of that many pots makes a spot that many points easier.
_NOTHING_AT_STAKE_BB = 0.1


def is_standard(setup: Setup) -> bool:
    """Shorter stacks or more seats would shrink the cost of mistakes, and an ante or other blinds would move it.

    A tournament of ours is standard from start to finish if it began with no more seats than that.
    """
    if Game.of(setup) is Game.TOURNAMENT:
        return sum(setup.stacks) <= max(_SEATS) * STARTING_STACK
    usual = setup.big_blind // 2 in setup.blinds and not any(setup.antes)
    return usual and setup.seats in _SEATS and set(setup.stacks) == {_STACK_BB * setup.big_blind}


def charge_of(spot: Spot, verdict: Verdict) -> float:
    """Capped, so that one disaster doesn't decide a rating."""
    return _capped(verdict.cost_bb or 0, spot, verdict.taken)


def doubt_of(spot: Spot, verdict: Verdict) -> float:
    """What a decision that wasn't the player's own might have cost: the worst kind of action, at its best size."""
    gaps = _gaps(verdict) if verdict.grade else {}
    return max((_capped(gap, spot, each) for each, gap in gaps.items()), default=unanswered(spot.betting))


def unanswered(betting: Betting) -> float:
    """What a decision that nobody made might have cost."""
    return min(betting.pot / betting.setup.big_blind, _MOST_BB)


def match_of(spot: Spot, verdict: Verdict, difficulty: Rating | None = None) -> Match:
    """Against the spot's own rating if it has one. Otherwise later streets and closer choices are harder."""
    betting, gaps, cost = spot.betting, _gaps(verdict).values(), verdict.cost_bb or 0
    lead = min(gaps, default=0) * betting.setup.big_blind / betting.pot
    opponent = difficulty or Rating(_DIFFICULTY[betting.street] - _EASIER * min(1, max(0, lead) / _PLAIN), _DOUBT)
    routine = not betting.street and verdict.taken == FOLD and betting.answered[spot.seat] is None
    trivial = not (difficulty or cost) and (routine or max(gaps, default=0) < _NOTHING_AT_STAKE_BB)
    return Match(opponent, exp(-cost / _SLIP_BB), _TRIVIAL if trivial else _WEIGHT)


def _gaps(verdict: Verdict) -> dict[Action, float]:
    """For the most valuable action of each other kind than the best: how far it falls short."""
    lens = verdict.balanced or verdict.read
    if not (lens and (best := lens.best)):
        return {}
    kinds: dict[Kind, tuple[Action, float]] = {
        value.action.kind: (value.action, best.ev_bb - value.ev_bb)
        for value in sorted(lens.values, key=lambda value: value.ev_bb)
        if value.action.kind is not best.action.kind
    }
    return dict(kinds.values())


def _capped(cost_bb: float, spot: Spot, action: Action | None) -> float:
    return min(max(cost_bb, 0), _MOST_FOR_A_PREFLOP_FOLD_BB if action == FOLD and not spot.betting.street else _MOST_BB)
