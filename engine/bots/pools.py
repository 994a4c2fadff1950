"""The pools: groups of people, each of which is played by one fitted policy."""

from engine.bots.style import Style
from engine.bots.types import PlayerType

ONLINE, HOME, LIVE = "online", "home", "live"

LIVE_MIX = {"loose-fish": 0.35, "calling-station": 0.25, "tag": 0.2, "old-man": 0.15, "nit": 0.05}
"""There are no live hands to fit, so the live pool is fitted to tables with these shares of each type."""
LIVE_OPENS_BB = (4, 5, 6)
"""The sizes that those players open to."""


def _pool(key: str, name: str, about: str, exploit: str) -> PlayerType:
    return PlayerType(
        name=name,
        vpip=None,
        pfr=None,
        style=Style(pool=key),
        timeout="check or fold",
        thinks=(3, 5, 5),
        about=about,
        exploit=exploit,
    )


POOLS = {
    ONLINE: _pool(
        ONLINE,
        "Online Player",
        "plays like people at micro stakes online",
        "Believe their raises, and bet when they give up.",
    ),
    HOME: _pool(
        HOME,
        "Home Player",
        "plays like one club of friends",
        "Expect wide ranges, and bet your good hands.",
    ),
    LIVE: _pool(
        LIVE,
        "Live Player",
        "plays like a mix of loose and passive types, with live sizes",
        "Bet your good hands, bluff seldom, and believe their raises.",
    ),
}
