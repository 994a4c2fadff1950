"""The tables at which each game's scale is measured."""

import random
from collections.abc import Iterator

from railbird.coach.games import Game
from railbird.coach.play.standard import LIMIT_SETUP, SETUP
from railbird.engine.cards import shuffled
from railbird.engine.hand import Hand
from railbird.engine.opponents.policy import Policy
from railbird.engine.setup import Setup
from railbird.engine.tournament import Structure, Tournament

_TOURNAMENTS, _TABLES = 4, 10


def tables_of(game: Game, chance: random.Random) -> list[Setup]:
    """For tournaments, evenly spaced hands of whole ones that sound players have played, from first to last."""
    if game is not Game.TOURNAMENT:
        return [SETUP if game is Game.CASH else LIMIT_SETUP]
    dealt = sorted((each for _ in range(_TOURNAMENTS) for each in _played(chance)), key=lambda each: each.seats)
    start = chance.random()
    return [dealt[int((start + step) * len(dealt) / _TABLES)] for step in range(_TABLES)]


def _played(chance: random.Random) -> Iterator[Setup]:
    tournament = Tournament.start(SETUP.seats, Structure.STANDARD)
    while not tournament.over:
        hand = Hand.deal(tournament.setup, shuffled(chance.getrandbits(64)))
        while not hand.over:
            hand = hand.act(Policy.sound(hand.setup.seats).choose(hand.spot(), chance))
        yield hand.setup
        tournament = tournament.after(hand)
