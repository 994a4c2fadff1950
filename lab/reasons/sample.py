"""Random decisions, each with its verdict and the judge's own ranges. Judged hands are saved, so a run can go on."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, partial
from itertools import count
from pathlib import Path

import numpy as np

from coach.judge.case import Bots, read_case, write_case
from coach.judge.judge import judge
from coach.judge.opponent_model import known_types
from coach.judge.range_tracking import propagate_ranges
from coach.judge.ranges import fully_solved
from coach.judge.verdict import VERSION, Verdict
from engine.bots.policy import Policy
from engine.equity.hand_strength import possible
from engine.jit.kernel import Floats
from engine.rules.betting import FOLD, Action
from engine.rules.cards import shuffled
from engine.rules.games import Game
from engine.rules.hand import Hand, Move, Situation, Spot
from engine.rules.setup import Setup
from engine.rules.sizes import offered_actions
from engine.rules.symmetry import canonical
from lab.harness import MIXED
from lab.resuming import kept
from lab.standard_tables import tables_of

_GAMES = (Game.CASH,) * 8 + (Game.TOURNAMENT, Game.LIMIT)
_KNOWN = 0.1  # The share of hands that are played, and judged, against known types.
_SEATS_BEFORE_THE_FLOP = 2  # With every seat's later decisions, this puts about half of the sample before the flop.
_Judged = tuple[str, str, Floats, dict[Action, Floats]]


@dataclass(frozen=True, slots=True)
class Sampled:
    spot: Spot
    verdict: Verdict
    ranges: Floats
    """[seats, 1326]: the ranges that the verdict was worked out from, without the combos that hold a board card."""
    folding: dict[Action, Floats]
    """Heads-up after the flop, for each bet or raise: [1326], the chance that each of the opponent's combos folds."""


def decisions(seed: int, folder: Path) -> Iterator[Sampled]:
    """An endless run of decisions. Bots play each hand, and the action that is judged is a random button's."""
    for number in count():
        hand = kept(folder / f"{VERSION}-{seed}-{number}.pickle", partial(_judged_hand, seed, number))
        for case, verdict, ranges, folding in hand:
            yield Sampled(read_case(case)[0], Verdict.model_validate_json(verdict), ranges, folding)


def _judged_hand(seed: int, number: int) -> list[_Judged]:
    return [_judged(case) for case in _cases(seed, number)]


def _cases(seed: int, number: int) -> Iterator[str]:
    chance = random.Random(f"reasons {seed} {number}")
    setup = chance.choice(_tables(chance.choice(_GAMES), seed))
    characters = chance.sample(MIXED, setup.seats) if chance.random() < _KNOWN else None
    policy = Bots(tuple(characters)).policy if characters else Policy.baseline(setup.seats)
    hand, early = Hand.deal(setup, shuffled(chance.getrandbits(64))), _SEATS_BEFORE_THE_FLOP
    seats = chance.sample(range(setup.seats), early)
    while not hand.over:
        spot, bots = hand.spot(), None
        if characters:
            others = tuple(seat for seat in range(setup.seats) if seat != spot.seat)
            bots = Bots(tuple(each if seat in others else None for seat, each in enumerate(characters)), known=others)
        if spot.betting.street or spot.seat in seats:
            yield write_case(canonical(spot), chance.choice(offered_actions(spot.betting, spot.situation.raises)), bots)
        hand = hand.act(policy.choose(spot, chance))


@cache
def _tables(game: Game, seed: int) -> list[Setup]:
    return tables_of(game, random.Random(seed))


def _judged(case: str) -> _Judged:
    spot, taken, bots = read_case(case)
    assert taken
    verdict, betting, policy = judge(spot, taken, bots), spot.betting, known_types(bots, spot)
    heads_up = bool(betting.street) and len(betting.live) == 2
    bets = [value.action for value in verdict.evaluation.values if heads_up and value.action.aggressive]
    if policy:
        ranges = policy.weights(spot.situation)
        folding = {bet: _policy_folds(spot, bet, policy, ranges) for bet in bets}
    else:
        then, full = (taken,) if betting.street else None, betting.street if fully_solved(spot, verdict) else None
        state = propagate_ranges(spot.situation, spot.seat, spot.cards, then, full=full)
        ranges, solution = state.weights, state.solution
        folding = {bet: np.array(solution.at((*state.line, bet)).strategy[0]) for bet in bets if solution}
    return case, verdict.model_dump_json(), np.asarray(ranges * possible(spot.situation.board), np.float32), folding


def _policy_folds(spot: Spot, bet: Action, policy: Policy, ranges: Floats) -> Floats:
    moves, board, move = spot.situation.moves, spot.situation.board, Move(spot.betting, bet)
    ranges = np.maximum(ranges, 1e-12).astype(np.float32)
    policy.narrow(ranges, moves, move, board)
    answers = Policy(policy.styles).strategy(Situation((*moves, move), spot.betting.after(bet), board), ranges)
    return answers.get(FOLD, np.zeros(1326, np.float32))
