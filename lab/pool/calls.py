"""Real calls that ended the betting heads-up: what each model said of them, and what the cards then showed."""

from collections.abc import Sequence
from math import log
from typing import NamedTuple

import numpy as np

from coach.judge.cache import IN_MEMORY
from coach.judge.judge import against_pool, judge
from coach.judge.opponent_model import KnownTypes
from coach.judge.ranges import fully_solved, ranges_now
from coach.judge.showdowns import ShowdownEquity
from coach.judge.verdict import Grade, Method
from engine.bots.policy import Policy
from engine.bots.style import BASELINE
from engine.equity.hand_strength import possible
from engine.jit.kernel import Floats
from engine.rules.betting import Action, Kind
from engine.rules.cards import Cards
from engine.rules.hand import Spot
from engine.rules.ranges import Range, combo
from engine.rules.symmetry import canonical
from lab.pool.actions import POOL, SLACK, SOLVER, styles_for
from lab.tables.pools.errors import table_of
from lab.tables.pools.hands import RealHand
from lab.tables.pools.real import without

_FEW_MUCKS = 0.02


class Call(NamedTuple):
    pool: str
    file: int
    spot: Spot
    taken: Action
    shown: Cards
    """The bettor's cards."""


class Outcome(NamedTuple):
    equity: float
    """Against the cards that were shown."""
    won_bb: float
    """What the call won by that equity, beside folding."""
    stated: dict[str, float]
    """The equity by the pool, and by the solver."""
    grades: dict[str, Grade | None]
    shown: dict[str, float]
    """For each model, the logarithm of how many times likelier than a random hand it made the shown one."""


def real_calls(pool: str, hands: Sequence[RealHand]) -> list[Call]:
    """The calls of the pool's players' bets. Where losers muck, only all-ins count, since there both must show."""
    ended = [
        each for each in hands if len(each.hand.betting.live) == 2 and each.hand.moves[-1].action.kind is Kind.CALL
    ]
    mucked = [any(each.hand.holes[seat] is None for seat in each.hand.betting.live) for each in ended]
    calls, all_shown = [], np.mean(mucked) < _FEW_MUCKS
    for (hand, _, owner, file), hidden in zip(ended, mucked, strict=True):
        [bettor] = set(hand.betting.live) - {hand.moves[-1].seat}
        unbiased = all_shown or hand.betting.anyone_all_in
        if unbiased and not hidden and bettor != owner and (shown := hand.holes[bettor]):
            calls.append(Call(pool, file, hand.before(len(hand.moves) - 1).spot(), hand.moves[-1].action, shown))
    return calls


def outcome_of(call: Call) -> Outcome:
    spot, seats = call.spot, range(call.spot.betting.setup.seats)
    [bettor] = set(spot.betting.live) - {spot.seat}
    by_solver, renamed = judge(spot, call.taken), canonical(spot)
    model = KnownTypes(
        table_of(without(call.pool, call.file), spot), call.pool, (), spot.seat, renamed.cards, is_pool=True
    )
    by_pool = against_pool(renamed, by_solver, model)
    assert by_solver.gto and by_pool.exploitative
    ranges = {SOLVER: ranges_now(spot, call.taken, None, IN_MEMORY, full=fully_solved(spot, by_solver))[bettor]}
    for name, style in styles_for(call.pool, call.file).items():
        ranges[name] = Policy(tuple(BASELINE if seat == spot.seat else style for seat in seats)).weights(
            spot.situation
        )[bettor]
    really = ShowdownEquity(spot, np.array([Range.of(call.shown).weights for _ in seats]))
    assert really.closing
    return Outcome(
        really.evaluation(Method.NONE).equity,
        really.closing.ev_bb,
        {POOL: by_pool.exploitative.equity, SOLVER: by_solver.gto.equity},
        {POOL: by_pool.grade, SOLVER: by_solver.grade},
        {name: _likelier(weights, call) for name, weights in ranges.items()},
    )


def _likelier(weights: Floats, call: Call) -> float:
    live = possible(call.spot.cards + call.spot.situation.board)
    return log((1 - SLACK) * float(weights[combo(call.shown)] / weights[live].mean()) + SLACK)
