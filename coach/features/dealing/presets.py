"""Who sits at a table: the presets, and the one that suits a player."""

from dataclasses import dataclass

from coach.judge.node_locks import NODE_LOCKS
from coach.platform.connections import Connection
from coach.record.leaks.store import leaking, recent_blunders
from engine.bots.character import Character, Skill
from engine.bots.pools import HOME, LIVE, ONLINE
from engine.rules.games import Game

NAMES = ("Heron", "Wren", "Finch", "Kite", "Rook", "Lark", "Swift", "Crane")
"""The opponents' names, from the player's left. A name goes with the chair, so it says nothing of the type."""


@dataclass(frozen=True, slots=True)
class Preset:
    name: str
    about: str
    suits_below: float
    """The preset suits players whose rating, from 0 to 100, is below this. It is a little stronger than they are.
    At 0 it is never picked for them.
    """
    characters: tuple[Character, ...]
    """Those that a table's opponents are drawn from."""


def _characters(text: str) -> tuple[Character, ...]:
    return tuple(Character(key, Skill(skill)) for key, skill in (each.split("/") for each in text.split()))


PRESETS = {
    "fish": Preset(
        "Fish Table",
        "loose players who call too much",
        25,
        _characters(
            "calling-station/novice calling-station/beginner loose-fish/novice loose-fish/beginner loose-fish/medium"
            " whale/novice whale/beginner maniac/beginner"
        ),
    ),
    "mix": Preset(
        "Training Mix",
        "a different type in each seat",
        55,
        _characters(
            "nit/medium tag/medium lag/medium maniac/medium calling-station/medium loose-fish/medium old-man/medium"
            " monster-tag/medium whale/medium"
        ),
    ),
    "grind": Preset(
        "Regular Grind",
        "competent regulars, and now and then a fish",
        70,
        _characters("tag/hard tag/hard tag/medium lag/hard lag/medium nit/hard monster-tag/hard loose-fish/medium"),
    ),
    "high": Preset(
        "High Stakes",
        "the strongest types, some playing the solver's strategy",
        101,
        _characters(
            "gto-reg/ultra gto-reg/ultra gto-reg/ultra monster-tag/ultra monster-tag/ultra"
            " lag/ultra lag/ultra tag/ultra"
        ),
    ),
    **{
        key: Preset(name, about, 0, (Character(key),) * len(NAMES))
        for key, name, about in (
            (ONLINE, "Online Table", "fitted to real hands at micro stakes"),
            (HOME, "Home Game", "fitted to one club's real hands"),
            (LIVE, "Live Table", "loose and passive, with large opens and many callers"),
        )
    },
}

_EXPLOITED_FROM_RATING = 65


async def leak_to_exploit(connection: Connection, player: str, level: float, game: Game = Game.CASH) -> str | None:
    """Picks a leak of a strong player's for the bots to exploit. Weaker players get None.

    It is the first that a bot can exploit of: the focus leak, the commonest blunder, and the other confirmed leaks by
    cost.
    """
    if level < _EXPLOITED_FROM_RATING:
        return None
    confirmed = [leak.key for leak in await leaking(connection, player, game) if leak.confirmed]
    keys = (*confirmed[:1], *list(await recent_blunders(connection, player, game))[:1], *confirmed[1:])
    return next((key for key in keys if key in NODE_LOCKS), None)


def suited_to(level: float) -> Preset:
    return next(preset for preset in PRESETS.values() if level < preset.suits_below)
