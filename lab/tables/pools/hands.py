"""The hands that the pools are fitted to: real ones from a folder, and simulated live ones."""

import random
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from coach.api.wire import Refusal
from coach.histories import History, read_histories, unpack
from engine.bots.policy import Policy
from engine.bots.pools import LIVE_MIX, LIVE_OPENS_BB
from engine.bots.style import Style
from engine.bots.types import TYPES
from engine.rules.cards import shuffled
from engine.rules.hand import Hand
from engine.rules.setup import Seat, Setup

_ALWAYS = 0.9


class RealHand(NamedTuple):
    hand: Hand
    names: tuple[str, ...]
    owner: Seat | None
    """The seat of the player who saved the files, if their cards are in every hand. They are not one of the pool."""
    file: int


def real_hands(folder: Path | None, pool: str) -> list[RealHand]:
    """Read a pool's zip of hand histories, in order."""
    if not (path := (folder or Path()) / f"{pool}.zip").is_file():
        raise Refusal(f"There is no {path}. Give --folder the folder that holds online.zip and home.zip.")
    read = [
        (number, each)
        for number, (_, content) in enumerate(unpack(path.name, path.read_bytes()))
        if isinstance(content, bytes)
        for each in read_histories(content)
        if isinstance(each, History) and each.hand.over
    ]
    seen = Counter(name for _, each in read for name, hole in zip(each.names, each.hand.holes, strict=True) if hole)
    owner = next((name for name, count in seen.most_common(1) if count > _ALWAYS * len(read)), None)
    return [
        RealHand(each.hand, each.names, each.names.index(owner) if owner in each.names else None, number)
        for number, each in read
    ]


def _with_live_sizes(style: Style, chance: random.Random) -> Style:
    """Now and then a player overbets, or the fit would never see how these types answer that."""
    times = chance.choices((0.75, 1, 1.3, 2.5, 8), (4, 10, 4, 1, 0.5))[0]
    return replace(style, opens_to=chance.choice(LIVE_OPENS_BB), sizes=(style.sizes[0], style.sizes[1] * times))


def live_hands(count: int, seed: int) -> list[Hand]:
    """Play hands among the live pool's mix of types, mostly at full tables, with uneven stacks.

    They make none of their types' random mistakes, which would fill every raising range with hands that have nothing.
    """
    chance, hands = random.Random(f"live {seed}"), []
    for _ in range(count):
        seats = chance.choice((2, 3, 4, 5, 6, 6, 7, 7, 8, 8, 8, 9, 9, 9, 9, 10))
        keys = chance.choices(list(LIVE_MIX), list(LIVE_MIX.values()), k=seats)
        policy = Policy(tuple(_with_live_sizes(TYPES[key].style, chance) for key in keys))
        stacks = [round(100 * chance.lognormvariate(4.7, 0.55)) + 500 for _ in keys]
        hand = Hand.deal(Setup.standard(stacks), shuffled(chance.getrandbits(64)))
        while not hand.over:
            hand = hand.act(policy.choose(hand.spot(), chance))
        hands.append(hand)
    return hands
