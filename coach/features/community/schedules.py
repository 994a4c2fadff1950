"""Stores what a server's admins have asked to be posted, and makes each post when its time comes."""

from datetime import datetime, timedelta

from coach.api.wire import Schedule, ScheduleChange
from coach.features.community.daily_spot import add_spot
from coach.features.community.posts import StoredPost, add_post, lose_channels
from coach.features.community.times import latest_round, next_round, round_on
from coach.features.context import Coach
from coach.platform.connections import Connection
from coach.platform.ids import content_id
from coach.record.time_zones import read_zone

_SHORTEST_VOTE = timedelta(minutes=30)  # A spot that would be open for less is skipped.
_STILL_NEWS = timedelta(days=2)  # How late a recap may be, and how old a spot that moves to a new channel.
_MOST_AT_ONCE = 20


async def load_schedule(connection: Connection, server: str | None) -> Schedule:
    stored = await connection.fetchval("SELECT schedule FROM schedules WHERE server_id = $1", server)
    return Schedule.model_validate_json(stored or "{}")


async def change_schedule(coach: Coach, server: int, change: ScheduleChange) -> Schedule:
    """Applies an admin's change. A spot whose hour has passed, and whose reveal hasn't, is then due at once."""
    given = change.model_dump(exclude_none=True, exclude={"stop", "deleted_channels"})
    if change.zone is not None:
        given["zone"] = str(read_zone(change.zone))
    async with coach.database.transaction() as connection:
        query = "INSERT INTO schedules VALUES ($1) ON CONFLICT (server_id) DO UPDATE SET server_id = $1"
        await connection.execute(query, str(server))
        old = await load_schedule(connection, str(server))
        new = old.model_copy(update=given)
        channels = {"spot": new.spot_channel, "recap": new.recap_channel}
        off = [kind for kind, channel in channels.items() if kind in change.stop or channel in change.deleted_channels]
        new = new.model_copy(update={f"{kind}_channel": None for kind in off})
        await lose_channels(connection, str(server), change.deleted_channels)
        if new != old:
            await _save(connection, str(server), new, coach.now())
    return new


async def _save(connection: Connection, server: str, schedule: Schedule, now: datetime) -> None:
    """Posts that are still to be sent follow their channel, or are held back if they no longer have one."""
    due_at = now if schedule.spot_channel or schedule.recap_channel else None
    query = "UPDATE schedules SET schedule = $2, due_at = $3 WHERE server_id = $1"
    await connection.execute(query, server, schedule.model_dump_json(), due_at)
    for kind, channel in (("spot", schedule.spot_channel), ("recap", schedule.recap_channel)):
        await connection.execute(
            """
            UPDATE posts SET channel_id = $3, due_at = $4
            WHERE server_id = $1 AND kind = $2 AND message_id IS NULL AND attempts = 0 AND created_at > $5
            """,
            *(server, kind, str(channel) if channel else None, now if channel else None, now - _STILL_NEWS),
        )


async def add_scheduled_posts(coach: Coach) -> None:
    """Makes the posts whose time has come. An id comes from the server and the day, so no day gets two."""
    now = coach.now()
    async with coach.database.transaction() as connection:
        query = "SELECT * FROM schedules WHERE due_at <= $1 ORDER BY due_at LIMIT $2 FOR UPDATE SKIP LOCKED"
        for row in await connection.fetch(query, now, _MOST_AT_ONCE):
            server, schedule = row["server_id"], Schedule.model_validate_json(row["schedule"])
            latest = latest_round(schedule, now)
            monday = round_on(schedule, latest.day - timedelta(latest.day.weekday()))
            if schedule.recap_channel and now < monday.posted + _STILL_NEWS:
                recap = StoredPost(
                    id=content_id("recap", server, monday.day),
                    kind="recap",
                    server_id=server,
                    day=monday.day - timedelta(1),
                    created_at=now,
                    channel_id=str(schedule.recap_channel),
                )
                await add_post(connection, recap)
            if schedule.spot_channel and now <= latest.revealed - _SHORTEST_VOTE:
                await add_spot(coach, connection, server, schedule.spot_channel, latest)
            query = "UPDATE schedules SET due_at = $2 WHERE server_id = $1"
            await connection.execute(query, server, next_round(schedule, now).posted)
