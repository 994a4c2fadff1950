"""Who the request in hand is for, as far as the work that it sets off must know."""

from contextvars import ContextVar
from dataclasses import dataclass

HOUR = 3_600


@dataclass(frozen=True, slots=True)
class Asker:
    meters: tuple[str, ...] = ()
    """The keys that count the seconds of solving used by the player and their server, each for an hour."""
    waits: bool = False
    """Whether either has had its share, so that its verdicts wait for everyone else's."""
    server: int | None = None
    claude_share: float = 1
    """The server's, of the day's tokens."""


ASKER = ContextVar("asker", default=Asker())  # noqa: B039 - it is frozen
