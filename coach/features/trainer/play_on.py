"""Plays a hand on from the player's answer, with every opponent on the solver's strategy.

An opponent holds their whole range until a showdown, and takes each action as often as that range does. Their cards
are drawn at the end, from the hands that would have played so.
"""

import random
from dataclasses import replace

from coach.features.trainer.phrases import ONE_STREET, WHOLE_HAND
from coach.features.trainer.range_strategy import RangeStrategy
from coach.judge.cache import SolveCache
from coach.judge.range_tracking import propagate_ranges
from engine.checkpoint import checkpoint
from engine.equity.hand_strength import possible
from engine.rules.betting import FOLD, Action
from engine.rules.hand import Hand, Spot
from engine.rules.notation import write_action, write_hand
from engine.rules.ranges import COMBOS
from engine.rules.symmetry import canonical, in_own_suits


def goes_on(length: str, spot: Spot, action: Action) -> bool:
    """Whether there is more to play or to show after this answer, in a topic of that length."""
    if length == ONE_STREET:
        return action != FOLD and spot.betting.after(action).street is spot.betting.street
    return action != FOLD and length == WHOLE_HAND


def play_on(length: str, spot: Spot, action: Action, player: str, cache: SolveCache) -> Spot | Hand:
    """Returns the player's next spot or, if they have none, the hand at the end of the street or of all its betting.

    The same arguments always give the same result.
    """
    hero, street, seen = spot.seat, spot.betting.street, (*spot.cards, *spot.situation.board)
    chance = random.Random(f"{player} {write_hand(spot.as_hand())}")
    to_come = chance.sample([card for card in range(52) if card not in seen], 5)
    chance.seed(f"{chance.random()} {write_action(action)}")
    hand = replace(spot.as_hand(), runout=(*spot.situation.board, *to_come)[:5]).act(action)
    while not hand.over and (length == WHOLE_HAND or hand.betting.street is street):
        checkpoint()
        if hand.betting.seat == hero:
            return hand.spot()
        solved = canonical(Spot(hand.situation(), spot.cards))
        decision = RangeStrategy.at(solved.situation, cache, (hero, solved.cards))
        shares = decision.strategy @ (decision.weights * possible(solved.cards))
        hand = hand.act(chance.choices(decision.actions, shares.tolist())[0])
    return _shown_down(hand, spot, chance, cache) if hand.over and len(hand.betting.live) > 1 else hand


def _shown_down(hand: Hand, spot: Spot, chance: random.Random, cache: SolveCache) -> Hand:
    end = Spot(hand.situation(), spot.cards)
    solved = canonical(end)
    ranges = in_own_suits(end, propagate_ranges(solved.situation, spot.seat, solved.cards, None, cache).weights)
    holes, seen = list(hand.holes), (*spot.cards, *hand.board)
    for seat in hand.betting.live:
        if seat != spot.seat:
            [cards] = chance.choices(COMBOS.tolist(), ((ranges[seat] + 1e-12) * possible(seen)).tolist())
            holes[seat], seen = tuple(cards), (*seen, *cards)
    return replace(hand, holes=tuple(holes))
