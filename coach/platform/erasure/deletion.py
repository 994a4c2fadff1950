"""Deletes a player's rows and keys. The erasure is recorded first, so any coach can finish it after a crash."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from redis import RedisError
from redis.asyncio import Redis

from coach.api.wire import Unavailable
from coach.platform.caches import DRAFTS, PLACES, REPLAYS, UPLOADS
from coach.platform.database import Database
from coach.platform.erasure_guard import Operation, as_operation, forgotten_meanwhile, player_hash
from coach.platform.table_keys import LAST_CHANGED_KEY

_GUARDED_KEYS = ("tables:", "upload:", "read:", "drop:", "opponents:", "replay:", "draft:", "place:", "shelf:")
"""Keys that are written only inside a transaction for their player, and so never after an erasure."""
_POLL_INTERVAL, _DELETE_TIMEOUT = 0.05, 300  # In seconds.


async def record_erasure(database: Database, player: str) -> None:
    """Record that the player is to be erased. From then on, their transactions are refused until that is done."""
    async with database.transaction() as connection:
        query = "INSERT INTO erasures (mark, player_id) VALUES ($1, $2) ON CONFLICT (mark) DO UPDATE SET player_id = $2"
        await connection.execute(query, player_hash(player), player)


async def erase(database: Database, redis: Redis, player: str) -> None:
    """Erase the player once their open transactions have ended. It holds no connection while it waits."""
    while not await _try_to_erase(database, redis, player):  # noqa: ASYNC110 - they may be another process's
        await asyncio.sleep(_POLL_INTERVAL)


async def finish_erasures(database: Database, redis: Redis) -> None:
    async with database.transaction() as connection:
        unfinished = await connection.fetch("SELECT player_id FROM erasures WHERE player_id IS NOT NULL")
    for (player,) in unfinished:
        await _try_to_erase(database, redis, player)


@asynccontextmanager
async def guarded_against_erasure(database: Database, redis: Redis, operation: Operation | None) -> AsyncIterator[None]:
    """Run the block as `operation`, so that its transactions are refused once its player is erased.

    If that happens meanwhile, any counters that it wrote to Redis are deleted at the end.
    """
    try:
        with as_operation(operation):
            yield
    finally:
        if operation and operation.player:
            # With a store down, the counts are left to expire.
            with as_operation(Operation(began=operation.began)), suppress(Unavailable, RedisError):
                await _delete_stray_keys(database, redis, operation.player)


async def _delete_stray_keys(database: Database, redis: Redis, player: str) -> None:
    async with database.connection() as connection:
        if not await forgotten_meanwhile(connection, player):
            return
    if strays := [key for key in await _keys_of(redis, player) if not key.startswith(_GUARDED_KEYS)]:
        await redis.unlink(*strays)
        async with database.transaction() as connection:
            query = "UPDATE erasures SET scrubs_owed = scrubs_owed + 1 WHERE mark = $1"
            await connection.execute(query, player_hash(player))


async def _try_to_erase(database: Database, redis: Redis, player: str) -> bool:
    hashed = player_hash(player)
    async with database.transaction() as connection:
        if not await connection.fetchval("SELECT pg_try_advisory_xact_lock($1)", hashed):
            return False
        # The id is NULL if another coach has finished this erasure.
        if await connection.fetchval("SELECT player_id FROM erasures WHERE mark = $1", hashed):
            await _erase_keys(redis, player)
            await connection.execute("DELETE FROM players WHERE id = $1", player, timeout=_DELETE_TIMEOUT)
            await connection.execute(
                """
                UPDATE erasures SET player_id = NULL, erased_at = clock_timestamp(), scrubs_owed = scrubs_owed + 1
                WHERE mark = $1
                """,
                hashed,
            )
    return True


async def _erase_keys(redis: Redis, player: str) -> None:
    for key in await _keys_of(redis, player):
        await redis.unlink(key)
    async for entry, _ in redis.zscan_iter(LAST_CHANGED_KEY, f"{player} *", 5_000):
        await redis.zrem(LAST_CHANGED_KEY, entry)
    for cache in (UPLOADS, REPLAYS, DRAFTS, PLACES):
        async for entry, _ in redis.zscan_iter(cache.index, f"*:{player}:*", 5_000):
            if await redis.zrem(cache.index, entry):
                await redis.decrby(cache.size, int(entry.split()[0]))


async def _keys_of(redis: Redis, player: str) -> list[str]:
    """The player's keys in Redis. Each has their id as whole colon-separated parts of its name."""
    return [key async for key in redis.scan_iter(f"*:{player}*", 5_000) if f":{player}:" in f"{key}:"]
