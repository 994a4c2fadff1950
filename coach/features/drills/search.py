"""Finding spots: the solver plays a seeded deal against itself, and each decision is tried with several holdings.

One solve values every combo at every decision of its street, so a deal gives a dozen spots for the price of one.
"""

import random
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import islice, product, zip_longest

import numpy as np

from coach.features.dealing.standard import SETUP
from coach.features.drills.puzzle import ACTION_CLASSES, ActionClass, Puzzle, class_of_action, is_right
from coach.features.drills.puzzle_filter import clear_puzzle, exploit_puzzle, with_size
from coach.features.trainer.range_strategy import RangeStrategy
from coach.features.trainer.spot_types import SpotType
from coach.judge.case import Bots
from coach.judge.verdict import Tendency
from coach.record.leaks.hand_kinds import SPECULATIVE
from engine.bots.character import Character
from engine.jit.kernel import Floats
from engine.rules.betting import FOLD, Kind, Street
from engine.rules.cards import Cards
from engine.rules.hand import Hand, Move, Situation, Spot
from engine.rules.notation import read_action
from engine.rules.ranges import COMBOS, Range
from engine.rules.setup import Setup
from engine.rules.sizes import PUSH_OR_FOLD_BB, effective_stack, raises_or_folds
from engine.rules.symmetry import canonical

_PLAYS = 8  # How often each street is played from its start.
_PREFLOP_PLAYS = 300
_FOLDS_BY, _PLAYS_BY = (-3, -0.2), (0.6, 3)  # The EV in bb of playing on, where that is clear but not obvious.
_SIZED = 0.4  # The share of eligible puzzles that get a poor size as an extra option.
_USUAL, _USUAL_PREFLOP = 0.07, 0.04  # A rarer action's range is part guesswork, so no spot comes after one.
_HELD = 0.15  # The least weight of a holding in the player's range.
_LEAD_BB, _LEAD_POTS = 0.15, 0.05  # The smallest lead that makes the shortlist.
_NEAREST = 0.6  # Of folds and raises, only this share is asked: those that lead by least. The rest are obvious.
_SPOTS = {Street.PREFLOP: (6, 1), Street.FLOP: (4, 1), Street.TURN: (5, 2), Street.RIVER: (12, 2)}
"""For each street, how many spots of each action class are tried, and the most that are kept."""
_EXPLOITS = {Street.TURN: (3, 1), Street.RIVER: (16, 3)}
"""The same numbers for exploit puzzles. The flop has none, since its rollouts would cost more than its solve."""
_ENDGAMES = ((2, (65, 35)), (5, (65, 35)), (3, (65, 35)), (4, (50, 30, 20)), (3, (50, 50)), (4, (30, 30, 30)))
"""Tournament situations: the number of players left, and the prizes."""
_SHORT_STACKS = (3, 5, 7, 8, 9, 10, 11, 12, 18, 25)  # In big blinds.
_TEMPTING = Range.parse("22+,A2+,K7s+,K9o+,Q9s+,QTo+,JTs")
_TIGHT = (Tendency.FOLDS_TOO_MUCH, Tendency.RARELY_BLUFFS)
_STICKY = (Tendency.CALLS_TOO_MUCH, Tendency.RARELY_BLUFFS)
_KNOWN_FOR = {
    "nit": _TIGHT,
    "old-man": _TIGHT,
    "lag": (Tendency.BETS_TOO_MUCH,),
    "maniac": (Tendency.BETS_TOO_MUCH, Tendency.CALLS_TOO_MUCH),
    "calling-station": _STICKY,
    "loose-fish": _STICKY,
    "whale": (Tendency.CALLS_TOO_MUCH,),
}
"""The tendencies that each type is known for. Any other exploit is a quirk of the bot, which its name gives no clue to.
"""


def puzzles_from(
    seed: str, keep_going: Callable[[], bool] = lambda: True, opening: str = "", setup: Setup = SETUP
) -> Iterator[Puzzle]:
    """Yields the puzzles in one seeded deal. `opening` fixes its first actions.

    `keep_going` is asked between steps, of which the longest is a solve.
    """
    chance = random.Random(seed)
    start: Situation | None = _after(opening, setup)
    while start and keep_going():
        decisions: dict[Situation, RangeStrategy] = {}
        street, onward = start.betting.street, [_played(start, decisions, chance) for _ in range(_PLAYS)]
        for action_class in ACTION_CLASSES:
            tries, most = _SPOTS[street]
            spots = (spot for spot in _likely(list(decisions.values()), action_class, chance)[:tries] if keep_going())
            yield from _kept(map(clear_puzzle if setup == SETUP else _either_or, spots), most, chance)
        if street in _EXPLOITS and setup == SETUP:
            tries, most = _EXPLOITS[street]
            yield from islice(_exploits(list(decisions.values()), tries, chance, keep_going), most)
        start = next((_next_street(moves, start.board, chance) for moves in onward if moves), None)


def preflop_puzzles(seed: str) -> Iterator[Puzzle]:
    """Yields the commonest preflop decisions, in each of which folding and one way to play on are clearly apart.

    A whole deal gives few of these, since a preflop call and raise are seldom clearly apart.
    """
    chance, decisions = random.Random(seed), dict[Situation, RangeStrategy]()
    for _ in range(_PREFLOP_PLAYS):
        _played(_after(), decisions, chance)
    for situation, decision in decisions.items():
        spot_type, opened = SpotType.of(situation), situation.betting.answered[situation.betting.seat]
        defends = spot_type.raises == 1 and spot_type.seat in ("SB", "BB")
        if not spot_type.villains or (len(spot_type.villains) == 1 and (defends or (opened and spot_type.raises == 2))):
            most = 2 if not spot_type.villains or (defends and spot_type.seat == "BB") else 1
            lead = decision.values[1:].max(axis=0) / SETUP.big_blind
            for hands, fold in product((Range.full(), SPECULATIVE), (True, False)):
                low, high = _FOLDS_BY if fold else _PLAYS_BY
                spots = dict.fromkeys(_holdings(decision, hands.weights * (low < lead) * (lead < high), chance))
                wrong = ACTION_CLASSES[1:] if fold else ACTION_CLASSES[:1]
                tried = (clear_puzzle(spot, only=chance.choice(wrong)) for spot in islice(spots, most + 1))
                yield from _kept(tried, most, chance)


def tournament_puzzles(seed: str) -> Iterator[Puzzle]:
    """Yields puzzles from one short-stacked table: whether to go all-in first, and whether to call an all-in."""
    chance, decisions = random.Random(seed), dict[Situation, RangeStrategy]()
    seats, payouts = chance.choice(_ENDGAMES)
    stacks = [100 * chance.choice(_SHORT_STACKS) for _ in range(seats)]
    setup = replace(Setup.standard(stacks, ante=10), payouts=payouts)
    for _ in range(_PLAYS):
        _played(_after(setup=setup), decisions, chance)
    for situation, decision in decisions.items():
        bets = [move for move in situation.moves if move.action != FOLD]
        first_in = not bets and raises_or_folds(situation.betting, 0, PUSH_OR_FOLD_BB)
        if first_in or (len(bets) == 1 and bets[0].action.to >= effective_stack(bets[0].before)):
            lead = decision.values[1:].max(axis=0) / setup.big_blind
            # Hands that look playable, since folding rags teaches nothing.
            fold, hands = chance.random() < 0.5, Range.full() if first_in else _TEMPTING
            weights = hands.weights * ((lead < _FOLDS_BY[1]) if fold else (lead > 0.3) * (lead < _PLAYS_BY[1]))
            spots = islice(dict.fromkeys(_holdings(decision, weights, chance)), 3)
            yield from islice(filter(None, map(_either_or, spots)), 1 if first_in else 2)


def _either_or(spot: Spot) -> Puzzle | None:
    """Makes a puzzle whose answer is clear of both other action classes or, failing that, of one."""
    return next(filter(None, (clear_puzzle(spot, only=action_class) for action_class in (None, *ACTION_CLASSES))), None)


def _after(words: str = "", setup: Setup = SETUP) -> Situation:
    hand = Hand.start(setup, [None] * setup.seats)
    for word in words.split():
        hand = hand.act(read_action(word, hand.betting))
    return hand.situation()


def _kept(tried: Iterable[Puzzle | None], most: int, chance: random.Random) -> Iterator[Puzzle]:
    """Yields the first `most` puzzles, and gives some a poor size as an extra option, whatever their answer.

    That is not done on the flop or turn, where it would take another solve.
    """
    for puzzle in islice(filter(None, tried), most):
        betting, usual = puzzle.spot.betting, puzzle.options[-1].to
        cheap = betting.street in (Street.PREFLOP, Street.RIVER) and puzzle.options[-1].aggressive
        if cheap and betting.setup == SETUP and betting.raise_bounds and chance.random() < _SIZED:
            least, stack = betting.raise_bounds
            size = min(4 * usual, stack) if chance.random() < 0.5 or not betting.street else least
            puzzle = with_size(puzzle, betting.bet_or_raise(size))
        yield puzzle


def _played(situation: Situation, decisions: dict[Situation, RangeStrategy], chance: random.Random) -> tuple[Move, ...]:
    """Plays the street once, and adds its decisions to `decisions`.

    It returns the moves if exactly two players are left with more to decide, and otherwise nothing.
    """
    while True:
        if situation not in decisions:
            decisions[situation] = RangeStrategy.at(situation)
        decision, before = decisions[situation], situation.betting
        shares = decision.strategy @ decision.weights / decision.weights.sum()
        usual = _USUAL if before.street else _USUAL_PREFLOP
        # The square root evens the shares out a little, so that raised pots aren't scarce.
        [action] = chance.choices(decision.actions, (np.sqrt(shares) * (shares >= usual)).tolist())
        moves, betting = (*situation.moves, Move(before, action)), before.after(action)
        if betting.actor is None or betting.street is not before.street:
            return moves if betting.actor is not None and len(betting.live) == 2 else ()
        situation = Situation(moves, betting, situation.board)


def _next_street(moves: tuple[Move, ...], board: Cards, chance: random.Random) -> Situation:
    """Deals the next street, in the canonical suits that the judge would rename it to."""
    betting = moves[-1].before.after(moves[-1].action)
    dealt = chance.sample([card for card in range(52) if card not in board], betting.street.cards - len(board))
    return canonical(Spot(Situation(moves, betting, (*board, *dealt)), ())).situation


def _holdings(decision: RangeStrategy, weights: Floats, chance: random.Random) -> Iterator[Spot]:
    """Draws holdings by weight. It keeps those in canonical suits, so that the judge reuses the solve just made."""
    weights = weights * (decision.weights >= _HELD)
    for held in chance.choices(range(len(COMBOS)), weights.tolist(), k=8) if weights.any() else ():
        spot = Spot(decision.situation, tuple(COMBOS[held].tolist()))
        if canonical(spot).situation == decision.situation:
            yield spot


def _likely(decisions: list[RangeStrategy], action_class: ActionClass, chance: random.Random) -> list[Spot]:
    """Shortlists holdings whose best action is clearly of this class, taking from each decision in turn.

    It looks at all combos at once, so it is cheap beside the full test in `clear_puzzle`.
    """
    spots = []
    for decision in chance.sample(decisions, len(decisions)):
        own, betting = (
            np.array([class_of_action(action) == action_class for action in decision.actions]),
            decision.situation.betting,
        )
        if own.all() or not own.any():
            continue
        lead = decision.values[own].max(axis=0) - decision.values[~own].max(axis=0)
        clear = lead > max(_LEAD_BB * betting.setup.big_blind, _LEAD_POTS * betting.pot)
        clear &= decision.weights >= _HELD
        if clear.any():
            # A check or call lies between two errors, so it is never too obvious, and is seldom clear enough.
            fitness = lead**2 if action_class == "passive" else lead <= np.quantile(lead[clear], _NEAREST)
            spots.append(list(dict.fromkeys(_holdings(decision, decision.weights * clear * fitness, chance)))[:2])
    return [spot for turn in zip_longest(*spots) for spot in turn if spot]


def _exploits(
    decisions: list[RangeStrategy], tries: int, chance: random.Random, keep_going: Callable[[], bool]
) -> Iterator[Puzzle]:
    """Yields puzzles against a named type.

    In a few the usual play is still best, so the type alone doesn't give the answer.
    """
    unraised = [each for each in decisions if each.situation.moves[-1].action.kind is not Kind.RAISE]
    for decision in chance.choices(unraised, k=tries):
        betting, key = decision.situation.betting, chance.choice(list(_KNOWN_FOR))
        [villain] = (seat for seat in betting.live if seat != betting.seat)
        bots = Bots(tuple(Character(key) if seat == villain else None for seat in range(SETUP.seats)), known=(villain,))
        # A type's tendency decides the play with the holdings whose best two actions are closest.
        second, first = np.sort(decision.values, axis=0)[-2:]
        spot = next(_holdings(decision, decision.weights * (first - second < 0.2 * betting.pot), chance), None)
        if spot and keep_going() and _in_character(spot.situation, bots) and (puzzle := exploit_puzzle(spot, bots)):
            exploit = next((verdict.exploit for verdict in puzzle.verdicts if not is_right(verdict)), None)
            if exploit.tendency in _KNOWN_FOR[key] if exploit else chance.random() < 0.4:
                yield puzzle


def _in_character(situation: Situation, bots: Bots) -> bool:
    """Whether the named opponent plays a hand this way often enough to have a range."""
    policy, weights = bots.policy, np.ones((situation.setup.seats, len(COMBOS)), np.float32)
    for index, move in enumerate(situation.moves):
        if move.seat in bots.known:
            here = Situation(situation.moves[:index], move.before, situation.board[: move.before.street.cards])
            rows = [row for action, row in policy.strategy(here, weights).items() if action.kind is move.action.kind]
            if sum(row @ weights[move.seat] for row in rows) < _USUAL / 2 * weights[move.seat].sum():
                return False
        policy.narrow(weights, situation.moves[:index], move, situation.board)
    return True
