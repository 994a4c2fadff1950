"""Deals a topic's spots. The solver plays both sides up to the decision, and the player gets a hand from the range.

A few questions in a row share a board and the betting of its earlier streets, and so they share its solves. Those are
the same for every player, while the decision and the hand are the player's own.
"""

import random
from collections.abc import Sequence
from itertools import combinations
from math import sqrt

import numpy as np

from coach.api.wire import Refusal
from coach.features.trainer.boundary import hands_to_ask
from coach.features.trainer.range_strategy import RangeStrategy
from coach.features.trainer.spot_filter import SpotFilter
from coach.features.trainer.spot_types import SpotType, last_bettor
from coach.features.trainer.starts import Start, starts_of
from coach.features.trainer.street_lines import StreetLine, lines_from
from coach.judge.cache import SolveCache
from engine.checkpoint import checkpoint
from engine.equity.hand_strength import percentiles
from engine.jit.kernel import Floats
from engine.rules.betting import Street
from engine.rules.cards import Cards
from engine.rules.hand import Situation, Spot
from engine.rules.ranges import COMBO_TO_CLASS, COMBOS
from engine.rules.symmetry import canonical, in_own_suits

_QUESTIONS_A_BOARD = 2.5
_STREETS = {Street.PREFLOP: 0.25, Street.FLOP: 0.35, Street.TURN: 0.2, Street.RIVER: 0.2}
"""How often a question is on each street, among those that the topic allows."""
_MOST_BOARDS, _MOST_HANDS = 5, 12  # How many are tried for one question.
_USUAL = 0.05  # The range after a rarer action is part guesswork, so a spot comes after one only if the topic needs it.
_HELD = 0.03  # The least weight of a hand in the player's range.
_LEAST_SPLIT = 0.02  # A decision at which the whole range does the same thing is still asked now and then.
_TURNS = 10


def deal(wanted: SpotFilter, player: str, number: int, cache: SolveCache) -> Spot:
    """Deals a player's question with that number. The same arguments always give the same spot."""
    shared = random.Random(f"{wanted.name} {int(number / _QUESTIONS_A_BOARD)}")
    own = random.Random(f"{wanted.name} {player} {number}")
    for _ in range(_MOST_BOARDS):
        start = _start(wanted, shared, own)
        namer, board = _cards(wanted, shared) if start.street else ((), ())
        situation = _reached(wanted, start, namer, board, shared, own, cache) if board else start.hand.situation()
        if situation and (hands := _hands(wanted, Spot(situation, namer), own, cache)).any():
            return _with_a_hand(Spot(situation, namer), _in_turn(hands, f"{wanted.name} {player}", number), own)
    raise Refusal(f'The solver hardly ever comes to "{wanted.name}". Try a wider topic.')


def _start(wanted: SpotFilter, shared: random.Random, own: random.Random) -> Start:
    setups = shared.sample(wanted.setups, len(wanted.setups))
    if not (starts := next(filter(None, (starts_of(wanted, setup) for setup in setups)), None)):
        raise Refusal(f'No hand has a spot that is all of "{wanted.name}". Try a wider topic.')
    streets = sorted({start.street for start in starts})
    [street] = shared.choices(streets, [_STREETS[each] for each in streets])
    starts = [start for start in starts if start.street is street]
    # Before the flop there is no solve to share.
    return (shared if street else own).choices(starts, [start.weight for start in starts])[0]


def _cards(wanted: SpotFilter, chance: random.Random) -> tuple[Cards, Cards]:
    """Returns any two cards, and a whole board without them.

    The judge renames a spot's suits, and where the flop leaves it a choice, the player's cards decide. These two stand
    in for them until they are dealt.
    """
    flops = [wanted.flop] if wanted.flop else list(combinations(range(52), 3))
    chance.shuffle(flops)
    if not (flop := next(filter(wanted.fits_flop, flops), None)):
        raise Refusal(f'No flop fits "{wanted.name}". Try a wider topic.')
    rest = chance.sample([card for card in range(52) if card not in flop], 4)
    return tuple(rest[:2]), (*(wanted.flop or sorted(flop, reverse=True)), *rest[2:])


def _reached(
    wanted: SpotFilter,
    start: Start,
    namer: Cards,
    board: Cards,
    shared: random.Random,
    own: random.Random,
    cache: SolveCache,
) -> Situation | None:
    """Plays from the flop to a decision that fits the topic, if the solver comes to one on this board."""
    moves, betting, to_an_all_in = start.hand.moves, start.hand.betting, start.simplest.all_in
    while True:
        checkpoint()
        street, shown = betting.street, board[: betting.street.cards]
        lines = lines_from(canonical(Spot(Situation(moves, betting, shown), namer)).situation, cache, start.street)
        if street is start.street:
            break
        ends = _usual(
            [
                line
                for line in lines
                if line.betting.street is not street
                and not line.betting.anyone_all_in
                and last_bettor(line.moves, street) in start.leads
            ]
        )
        if not ends:
            return None
        # An all-in needs a large pot.
        [end] = shared.choices(ends, [line.betting.pot**4 if to_an_all_in else line.reach for line in ends])
        moves, betting = end.moves, end.betting
    turns = (line for line in lines if line.betting.street is street and line.betting.actor == start.seat)
    fitting = _usual([line for line in turns if wanted.fits(SpotType.of(Situation(line.moves, line.betting, shown)))])
    if not fitting:
        return None
    # The square root evens the decisions out a little, so that raises aren't scarce.
    [line] = own.choices(fitting, [sqrt(line.reach) * (line.split + _LEAST_SPLIT) for line in fitting])
    return Situation(line.moves, line.betting, shown)


def _usual(lines: Sequence[StreetLine]) -> Sequence[StreetLine]:
    return [line for line in lines if line.rarest >= _USUAL] or lines


def _hands(wanted: SpotFilter, stand_in: Spot, chance: random.Random, cache: SolveCache) -> Floats:
    """[1326]: the hands to deal from, in the spot's own suits. There may be none of the kind that the topic names."""
    solved = canonical(stand_in).situation
    decision = RangeStrategy.at(solved, cache)
    held = decision.weights * (decision.weights >= _HELD)
    if wanted.strong is not None:
        theirs = sum(decision.ranges[seat] for seat in solved.betting.live if seat != stand_in.seat)
        held *= (percentiles(solved.board, np.asarray(theirs)) >= 0.5) == wanted.strong
    return in_own_suits(stand_in, hands_to_ask(decision, held, chance)) if held.any() else held


def _in_turn(hands: Floats, seed: str, number: int) -> Floats:
    """Cuts the starting hands into sets that take turns, so that a round seldom has one of them twice."""
    classes = np.unique(COMBO_TO_CLASS[hands > 0]).tolist()
    random.Random(seed).shuffle(classes)
    turns = min(_TURNS, len(classes))
    return np.asarray(hands * np.isin(COMBO_TO_CLASS, classes[number % turns :: turns]))


def _with_a_hand(stand_in: Spot, hands: Floats, chance: random.Random) -> Spot:
    """Replaces the stand-in's cards, if it can with a hand for which the judge will use the same solves."""
    drawn = chance.choices(COMBOS.tolist(), hands.tolist(), k=_MOST_HANDS)
    spots, solved = [Spot(stand_in.situation, tuple(cards)) for cards in drawn], canonical(stand_in).situation
    return next((spot for spot in spots if canonical(spot).situation == solved), spots[0])
