"""Hands posts to the bot, and records what became of them.

A post is leased to one bot at a time, and stays due until that bot reports it shown. If no report comes, the lease
runs out and the post is handed out again, marked as perhaps sent, so that the next bot looks before it sends.
"""

from collections.abc import Awaitable, Callable
from datetime import timedelta

import structlog
from redis import RedisError

from coach.api.wire import Delivery, Post, PostsWanted, ScheduleChange, Unavailable
from coach.features.community.challenge_screens import challenge_content
from coach.features.community.poll_screens import poll_content
from coach.features.community.posts import SCHEDULED, Content, Kind, StoredPost, load_post, lose_channels
from coach.features.community.recap import recap_content
from coach.features.community.schedules import add_scheduled_posts, change_schedule
from coach.features.community.share import share_content
from coach.features.context import Coach

_LEASE = timedelta(minutes=2)
_RETRY_AFTER = timedelta(minutes=5)
_GIVEN_UP_AFTER = timedelta(days=4)
_MOST_AT_ONCE = 10
_CONTENTS: dict[Kind, Callable[[Coach, StoredPost], Awaitable[Content | None]]] = {
    "spot": poll_content,
    "poll": poll_content,
    "challenge": challenge_content,
    "recap": recap_content,
    "share": share_content,
}
_CLOSE = """
    UPDATE posts SET closed = true, revision = revision + 1,
                     due_at = CASE WHEN channel_id IS NOT NULL THEN $1::timestamptz END
    WHERE id IN (SELECT id FROM posts WHERE NOT closed AND closes_at <= $1 FOR NO KEY UPDATE SKIP LOCKED)
"""
_PLACE = "UPDATE posts SET channel_id = $2, due_at = $3 WHERE id = $1 AND channel_id IS NULL AND kind <> ALL($4)"
_READY = "due_at <= $1 AND channel_id IS NOT NULL AND (leased_until IS NULL OR leased_until <= $1)"
_TAKE = f"""
    UPDATE posts SET leased_until = $3, attempts = attempts + (message_id IS NULL)::int
    WHERE id = $2 AND {_READY} RETURNING channel_id, message_id, attempts
"""
_SHOWN = """
    UPDATE posts SET message_id = $2, leased_until = NULL, due_at = CASE WHEN revision <> $3 THEN due_at END
    WHERE id = $1 AND channel_id = $4
"""


async def claim_posts(coach: Coach, wanted: PostsWanted) -> list[Post]:
    """Leases some of the posts that are due, or only the one that is asked for."""
    now = coach.now()
    async with coach.database.transaction() as connection:
        await connection.execute(_CLOSE, now)
    if wanted.id is None:
        await add_scheduled_posts(coach)
    async with coach.database.transaction() as connection:
        if wanted.id and wanted.channel:
            await connection.execute(_PLACE, wanted.id, str(wanted.channel), now, SCHEDULED)
        query = f"SELECT * FROM posts WHERE {_READY} AND id = coalesce($2, id) ORDER BY due_at, day LIMIT $3"
        due = [StoredPost(**row) for row in await connection.fetch(query, coach.now(), wanted.id, _MOST_AT_ONCE)]
    # A reveal may take a solve, so every post is drawn before any lease starts to run.
    contents = [(post, await _content_of(coach, post)) for post in due]
    leased = [await _lease(coach, post, content) for post, content in contents if content]
    return [post for post in leased if post]


async def _content_of(coach: Coach, post: StoredPost) -> Content | None:
    """A post with nothing to show is dropped, and one that can't be drawn is put off, so that it holds up no other."""
    try:
        if content := await _CONTENTS[post.kind](coach, post):
            return content
        async with coach.database.transaction() as connection:
            await connection.execute("UPDATE posts SET due_at = NULL WHERE id = $1", post.id)
    except (Unavailable, RedisError):
        raise
    except Exception:
        structlog.get_logger().exception("a post could not be drawn", kind=post.kind)
        await _put_off(coach, post)
    return None


async def _lease(coach: Coach, post: StoredPost, content: Content) -> Post | None:
    """None if another bot has taken it meanwhile."""
    async with coach.database.transaction() as connection:
        if not (row := await connection.fetchrow(_TAKE, coach.now(), post.id, coach.now() + _LEASE)):
            return None
    return Post(
        id=post.id,
        revision=post.revision,
        channel=row["channel_id"],
        message=row["message_id"],
        perhaps_sent=row["message_id"] is None and row["attempts"] > 1,
        screen=content.screen,
        thread=content.thread,
    )


async def record_delivery(coach: Coach, post_id: str, delivery: Delivery) -> None:
    async with coach.database.transaction() as connection:
        post = await load_post(connection, post_id, locked=True)
        if post is None or post.channel_id != str(delivery.channel):
            return
        match delivery.outcome:
            case "shown":
                await connection.execute(_SHOWN, post.id, str(delivery.message), delivery.revision, post.channel_id)
            case "message deleted":
                await connection.execute("UPDATE posts SET due_at = NULL, leased_until = NULL WHERE id = $1", post.id)
            case "channel deleted":
                await lose_channels(connection, post.server_id, [delivery.channel])
            case "refused" if post.message_id is None:
                # A member is told of the refusal at once, so their post must not turn up later by itself.
                withdrawn = post.kind not in SCHEDULED and post.attempts <= 1
                query = "UPDATE posts SET attempts = greatest(attempts - 1, 0), channel_id = $2 WHERE id = $1"
                await connection.execute(query, post.id, None if withdrawn else post.channel_id)
    if delivery.outcome == "refused":
        await _put_off(coach, post)
    elif delivery.outcome == "channel deleted" and post.server_id:
        await change_schedule(coach, int(post.server_id), ScheduleChange(deleted_channels=[delivery.channel]))


async def _put_off(coach: Coach, post: StoredPost) -> None:
    now = coach.now()
    again = now + _RETRY_AFTER if now < post.created_at + _GIVEN_UP_AFTER else None
    async with coach.database.transaction() as connection:
        query = """
            UPDATE posts SET due_at = CASE WHEN channel_id IS NOT NULL THEN $2::timestamptz END, leased_until = NULL
            WHERE id = $1
        """
        await connection.execute(query, post.id, again)
