"""Deals a challenge. The bots draw their choices from its seed and the hand so far, so like plays get like replies."""

import random

from coach.features.dealing.deal import LiveHand
from coach.features.dealing.live_table import is_routine_fold
from coach.features.dealing.presets import NAMES, PRESETS
from coach.features.dealing.standard import SETUP
from coach.judge.case import Bots
from coach.record.details import HandDetails
from coach.record.stored_hand import StoredHand
from engine.equity.showdown import net_result
from engine.rules.cards import shuffled
from engine.rules.hand import Hand
from engine.rules.notation import write_hand

DEALS = 10
_UNSIFTED = 3  # Most random hands are plain folds. This many may be, so that folding is never ruled out.


def deal_challenge(seed: int) -> list[LiveHand]:
    """Each deal stops on the player's first turn. The button moves, and the bots keep their chairs."""
    chance, seats = random.Random(seed), SETUP.seats
    characters = chance.sample(PRESETS["grind"].characters, seats - 1)
    unsifted, deals = chance.sample(range(DEALS), _UNSIFTED), list[LiveHand]()
    while (number := len(deals)) < DEALS:
        hero = (seats - 1 - number) % seats
        bots = Bots(tuple(None if seat == hero else characters[(seat - hero - 1) % seats] for seat in range(seats)))
        line = write_hand(Hand.deal(SETUP, shuffled(chance.getrandbits(128))))
        deal = LiveHand(id="", number=number + 1, hero=hero, line=line, opponents=str(bots)).played_on(seed)
        if deal.heros_turn and (number in unsifted or not is_routine_fold(deal.hand)):
            deals.append(deal)
    return deals


def as_stored(deal: LiveHand, challenge_id: str, hand_id: str) -> StoredHand:
    """The deal as a hand for the player's record. It isn't rated, since most were picked for having a decision."""
    hand = deal.hand
    details = HandDetails(
        table=challenge_id,
        number=deal.number,
        opponents=deal.opponents,
        seconds=deal.seconds,
        names=tuple("" if seat == deal.hero else NAMES[deal.chair_of(seat)] for seat in range(hand.setup.seats)),
    )
    net_bb = net_result(hand)[deal.hero] / hand.setup.big_blind if hand.over else None
    return StoredHand(id=hand_id, source="play", hand=hand, seat=deal.hero, details=details, net_bb=net_bb, rated=False)
