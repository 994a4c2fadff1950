"""The scripted players of the calibration: one who follows plain rules, and that player with one flaw each."""

import random
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from railbird.coach.judging.options import usual_sizes
from railbird.coach.leaks.holdings import SPECULATIVE, among, has_one_pair
from railbird.coach.play.standard import POLICY
from railbird.engine.betting import CHECK, FOLD, Action, Kind, Street
from railbird.engine.evaluator import mask
from railbird.engine.hand import Spot
from railbird.engine.opponents.buckets import GUTSHOT, KINDS, MADE, STRONG, sort_into_buckets
from railbird.engine.ranges import Range, combo
from railbird.engine.solver.sizes import MENUS, choices

# The share of all combos that a hand must beat, by street. A top pair beats about 0.9 on the flop.
_VALUE, _CALL, _MONSTER = (0, 0.86, 0.84, 0.8), (0, 0.4, 0.48, 0.5), 0.97
_FOR_THE_PRICE, _FOR_A_RAISE = 0.6, 0.2
_GUTSHOT_PRICE, _DRAW_PRICE = 0.3, 0.5  # The call, as a share of the pot with the bet in it.
_PREMIUM, _MINED = Range.parse("TT+,AQ+"), Range.parse("99-22")
_PRETTY = Range.parse("22+,A2+,K2+,Q2+,J2s+,J6o+,T2s+,T6o+,92s+,96o+,82s+,86o+,72s+,75o+,62s+,65o,52s+,54o,42s+,32s")


@dataclass(frozen=True, slots=True)
class Flaw:
    leak: str
    """The key of the leak that should name it."""
    instead: Callable[[Spot, Action], Action]
    """What the player does where the rules give that action."""
    preflop: bool = False
    """Whether it shows only before the flop. Otherwise it shows only after."""
    holding: Range | None = None
    """For one that is rare before the flop: the only hands in which it can show."""


def by_the_book(spot: Spot, chance: random.Random) -> Action:
    """The sound policy before the flop. After it: bet good hands and draws, call by the price, and fold the rest."""
    betting, street = spot.betting, spot.betting.street
    if not street:
        return POLICY.choose(spot, chance)
    made, draw = _holding(spot)
    sizes = [action for action in choices(betting, _raises(spot), MENUS[street]) if action.aggressive]
    if not betting.to_call:
        raiser = next((move.seat for move in spot.situation.moves[::-1] if move.action.aggressive), None)
        if not sizes or (street is Street.FLOP and raiser in betting.live and raiser > spot.seat):
            return CHECK
        if street is Street.FLOP and raiser == spot.seat and len(betting.live) == 2:
            return sizes[0]
        return sizes[:2][-1] if made >= _VALUE[street] or draw == STRONG else CHECK
    if sizes and made >= _MONSTER:
        return sizes[0]
    price = betting.to_call / betting.pot
    needed = min(_CALL[street] + _FOR_THE_PRICE * price + _FOR_A_RAISE * (_raises(spot) - 1), _MONSTER)
    drawing = price <= {STRONG: _DRAW_PRICE, GUTSHOT: _GUTSHOT_PRICE}.get(draw, 0)
    return betting.check_or_call() if made >= needed or drawing else FOLD


def _holding(spot: Spot) -> tuple[float, int]:
    """The share of all combos that the hand beats, and its kind of draw."""
    buckets = np.empty(1326, np.uint8)
    sort_into_buckets(mask(spot.situation.board), int(spot.betting.street), np.empty(1326, np.int16), buckets)
    bucket = int(buckets[combo(spot.cards)])
    return float(MADE[bucket]), bucket % KINDS


def _raises(spot: Spot) -> int:
    return sum(move.action.aggressive and move.before.street is spot.betting.street for move in spot.situation.moves)


def _entering(spot: Spot) -> bool:
    betting = spot.betting
    return not betting.street and betting.answered[spot.seat] is None and betting.to_call > 0 and _raises(spot) < 2


def _checks_rivers(spot: Spot, action: Action) -> Action:
    return CHECK if spot.betting.street is Street.RIVER and action.kind is Kind.BET else action


def _folds_speculative_hands(spot: Spot, action: Action) -> Action:
    return FOLD if _entering(spot) and among(spot.cards, SPECULATIVE) else action


def _mines_sets(spot: Spot, action: Action) -> Action:
    mining = not spot.betting.street and _raises(spot) > 1 and among(spot.cards, _MINED)
    return spot.betting.check_or_call() if mining else action


def _surrenders_the_big_blind(spot: Spot, action: Action) -> Action:
    defending = _entering(spot) and spot.seat == spot.betting.setup.last_blind
    return FOLD if defending and not among(spot.cards, _PREMIUM) else action


def _limps(spot: Spot, action: Action) -> Action:
    first_in = all(move.action == FOLD for move in spot.situation.moves)
    return spot.betting.check_or_call() if first_in and action.aggressive else action


def _gives_up_on_the_flop(spot: Spot, action: Action) -> Action:
    return FOLD if spot.betting.street is Street.FLOP and action.kind is Kind.CALL else action


def _enters_too_many_pots(spot: Spot, action: Action) -> Action:
    if action != FOLD or not _entering(spot) or not among(spot.cards, _PRETTY):
        return action
    return spot.betting.check_or_call() if _raises(spot) else usual_sizes(spot.situation, POLICY)[0]


def _stacks_off_with_a_pair(spot: Spot, action: Action) -> Action:
    betting = spot.betting
    pressed = betting.to_call > 0 and (betting.street > Street.FLOP or _raises(spot) > 1)
    if not (pressed and has_one_pair(spot) and _holding(spot)[0] >= _CALL[Street.RIVER] + _FOR_A_RAISE):
        return action
    return betting.bet_or_raise(bounds[1]) if (bounds := betting.raise_bounds) else betting.check_or_call()


CASH_FLAWS = {
    "checks rivers for value": Flaw("river_checks", _checks_rivers),
    "folds speculative hands": Flaw("speculative_folds", _folds_speculative_hands, preflop=True),
    "set-mines against any 3-bet": Flaw("set_mining", _mines_sets, preflop=True, holding=_MINED),
    "surrenders the big blind": Flaw("surrendered_big_blind", _surrenders_the_big_blind, preflop=True),
    "open-limps": Flaw("open_limping", _limps, preflop=True),
    "gives up to flop bets": Flaw("flop_folds", _gives_up_on_the_flop),
    "enters too many pots": Flaw("too_many_pots", _enters_too_many_pots, preflop=True),
    "stacks off with one pair": Flaw("one_pair_stacks", _stacks_off_with_a_pair),
}
