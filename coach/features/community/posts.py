"""The record of each public message: where it is, and whether the bot has anything to send or edit."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import Literal

from coach.api.wire import Refusal, Screen
from coach.platform.connections import Connection
from coach.platform.requester import REQUESTER

Kind = Literal["spot", "poll", "challenge", "recap", "share"]
SCHEDULED: tuple[Kind, ...] = ("spot", "recap")
"""The kinds that admins ask for. The others are posted by members."""


@dataclass(frozen=True, slots=True, kw_only=True)
class StoredPost:
    """A row of `posts`. The migration describes the columns."""

    id: str
    kind: Kind
    server_id: str | None
    player_id: str | None = None
    subject: str = ""
    day: date | None = None
    created_at: datetime
    closes_at: datetime | None = None
    closed: bool = False
    channel_id: str | None = None
    message_id: str | None = None
    revision: int = 0
    attempts: int = 0
    due_at: datetime | None = None
    leased_until: datetime | None = None

    def is_over(self, now: datetime) -> bool:
        return self.closed or (self.closes_at is not None and self.closes_at <= now)

    @property
    def unseen(self) -> bool:
        """Whether it has certainly not reached its channel."""
        return self.message_id is None and not self.attempts


@dataclass(frozen=True, slots=True)
class Content:
    """What a post shows now."""

    screen: Screen
    thread: str | None = None
    """The name of the thread to open on it, once it is revealed."""


async def add_post(connection: Connection, post: StoredPost) -> bool:
    """Returns False, and changes nothing, if there is a post with that id already."""
    added = await connection.fetchval(
        """
        INSERT INTO posts (id, kind, server_id, player_id, subject, day, created_at, closes_at, channel_id, due_at)
        VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $7) ON CONFLICT DO NOTHING RETURNING true
        """,
        *(post.id, post.kind, post.server_id, post.player_id, post.subject, post.day),
        *(post.created_at, post.closes_at, post.channel_id),
    )
    return bool(added)


async def load_post(connection: Connection, post_id: str, *, locked: bool = False) -> StoredPost | None:
    """With `locked`, the post can't close until the transaction ends."""
    lock = "FOR NO KEY UPDATE" if locked else ""
    row = await connection.fetchrow(f"SELECT * FROM posts WHERE id = $1 {lock}", post_id)
    return StoredPost(**row) if row else None


async def note_change(connection: Connection, post_id: str, now: datetime, *, closing: bool = False) -> None:
    """Makes the post's message due for an edit."""
    query = "UPDATE posts SET revision = revision + 1, due_at = $2, closed = closed OR $3 WHERE id = $1"
    await connection.execute(query, post_id, now, closing)


async def lose_channels(connection: Connection, server: str | None, channels: list[int]) -> None:
    """Takes unfinished posts out of channels that have been deleted. A spot then waits for its next channel."""
    await connection.execute(
        """
        UPDATE posts SET channel_id = NULL, message_id = NULL, attempts = 0, due_at = NULL, leased_until = NULL
        WHERE server_id IS NOT DISTINCT FROM $1 AND channel_id = ANY($2)
            AND (due_at IS NOT NULL OR (closes_at IS NOT NULL AND NOT closed))
        """,
        *(server, list(map(str, channels))),
    )


def asking_server() -> str | None:
    """The server in which the present request was made, if any."""
    server = REQUESTER.get().server
    return str(server) if server else None


def require_server(what: str) -> str:
    if server := asking_server():
        return server
    raise Refusal(f"{what} belongs to a Discord server, so ask for it in one of the server's channels.")
