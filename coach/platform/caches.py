"""The caches in Redis. Each has a size limit, so that none can crowd out the live tables."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from coach.api.wire import Unavailable

# KEYS: the entry, the cache's index, its size. ARGV: the value, its seconds, the cache's limit in bytes.
# An index entry is "bytes key", and outlasts a key that expires or is deleted, so the size is never too low.
_PUT = """
local size, now = #ARGV[1] + #KEYS[1] + 200, redis.call('TIME')
redis.call('SET', KEYS[1], ARGV[1], 'EX', ARGV[2])
local added = redis.call('ZADD', KEYS[2], now[1] + now[2] / 1e6, size .. ' ' .. KEYS[1])
local total = redis.call('INCRBY', KEYS[3], added * size)
while true do
    local oldest = redis.call('ZRANGE', KEYS[2], 0, 0, 'WITHSCORES')
    if not oldest[1] or (total <= tonumber(ARGV[3]) and now[1] - oldest[2] <= tonumber(ARGV[2])) then break end
    local bytes, key = string.match(oldest[1], '(%d+) (.*)')
    redis.call('ZREM', KEYS[2], oldest[1])
    if redis.call('STRLEN', key) + #key + 200 == tonumber(bytes) then redis.call('DEL', key) end
    total = redis.call('DECRBY', KEYS[3], bytes)
end
redis.call('EXPIRE', KEYS[2], ARGV[2])
redis.call('EXPIRE', KEYS[3], ARGV[2])
"""

# KEYS: as above, and then the player's own index, which lists their entries again.
_OWN = """
local function bytes_of(entry) return tonumber(string.match(entry, '%d+')) end
local function drop(entry)
    redis.call('ZREM', KEYS[4], entry)
    if redis.call('ZREM', KEYS[2], entry) == 1 then
        redis.call('DEL', string.match(entry, ' (.*)'))
        redis.call('DECRBY', KEYS[3], bytes_of(entry))
    end
end
local function entry_of(length) return (length + #KEYS[1] + 200) .. ' ' .. KEYS[1] end
"""
_REMOVE_OWN = f"""{_OWN}
drop(entry_of(redis.call('STRLEN', KEYS[1])))
redis.call('DEL', KEYS[1])
"""
# ARGV: as above, and then a player's most bytes, their most entries, and the seconds that an entry is in use.
_PUT_OWN = f"""{_OWN}
local kept, capacity, share, most, in_use = unpack(ARGV, 2)
local entry, time = entry_of(#ARGV[1]), redis.call('TIME')
local size, now = bytes_of(entry), time[1] + time[2] / 1e6
local function drop_one_older_than(seconds)
    local oldest = redis.call('ZRANGEBYSCORE', KEYS[2], '-inf', now - seconds, 'LIMIT', 0, 1)[1]
    if oldest then drop(oldest) end
    return oldest
end
while drop_one_older_than(kept) do end

-- The player keeps as many of their latest as fit in their share.
local held, count = size, 1
for _, own in ipairs(redis.call('ZREVRANGE', KEYS[4], 0, -1)) do
    local fits = held + bytes_of(own) <= tonumber(share) and count < tonumber(most)
    if fits and own ~= entry and redis.call('ZSCORE', KEYS[2], own) then
        held, count = held + bytes_of(own), count + 1
    else
        drop(own)
    end
end

-- As much as the player holds must stay free, so a few who hold much can't shut out one who needs little.
while (redis.call('GET', KEYS[3]) or 0) + size + held > tonumber(capacity) do
    if not drop_one_older_than(in_use) then return 0 end
end
redis.call('SET', KEYS[1], ARGV[1], 'EX', kept)
redis.call('INCRBY', KEYS[3], size * redis.call('ZADD', KEYS[2], now, entry))
redis.call('ZADD', KEYS[4], now, entry)
for index = 2, 4 do redis.call('EXPIRE', KEYS[index], kept) end
return 1
"""
_A_PLAYERS_MOST_ENTRIES = 200


@dataclass(frozen=True, slots=True)
class _Cache:
    """A cache's name, how long it keeps an entry, and its size limit."""

    name: str
    kept: timedelta
    megabytes: float

    @property
    def index(self) -> str:
        """The key of the sorted set that lists the entries by age."""
        return f"shelf:{self.name}"

    @property
    def size(self) -> str:
        """The key of the count of bytes held."""
        return f"shelf:{self.name}:bytes"


@dataclass(frozen=True, slots=True)
class BoundedCache(_Cache):
    """A cache of results that belong to no player, and can be worked out again."""

    def put(self, redis: Any, key: str, value: str | bytes) -> Any:
        """Store a value, and evict the oldest entries to make room. With an asynchronous client, await the result."""
        terms = int(self.kept.total_seconds()), int(self.megabytes * 1e6)
        return redis.eval(_PUT, 3, key, self.index, self.size, value, *terms)


@dataclass(frozen=True, slots=True)
class PlayerCache(_Cache):
    """A cache of players' own data. Each player has a share, and no entry in use is evicted for another player's."""

    share_megabytes: float
    in_use: timedelta
    """How long after it is put an entry is safe from other players."""

    async def put(self, redis: Any, player: str, key: str, value: str) -> None:
        terms = (
            int(self.kept.total_seconds()),
            int(self.megabytes * 1e6),
            int(self.share_megabytes * 1e6),
            _A_PLAYERS_MOST_ENTRIES,
            int(self.in_use.total_seconds()),
        )
        if not await redis.eval(_PUT_OWN, 4, *self._keys(player, key), value, *terms):
            raise Unavailable(f"Railbird has no room for more {self.name} just now. Try again later.")

    async def remove(self, redis: Any, player: str, key: str) -> None:
        await redis.eval(_REMOVE_OWN, 4, *self._keys(player, key))

    async def values(self, redis: Any, player: str) -> list[str]:
        """All that the player has in the cache, oldest first."""
        keys = [entry.partition(" ")[2] for entry in await redis.zrange(self._keys(player, "")[-1], 0, -1)]
        return [value for value in await redis.mget(keys) if value] if keys else []

    def _keys(self, player: str, key: str) -> tuple[str, ...]:
        return key, self.index, self.size, f"{self.index}:of:{player}"


VERDICTS = BoundedCache("verdicts", timedelta(days=1), 48)
SOLVES = BoundedCache("solves", timedelta(hours=1), 96)
REPLAYS = PlayerCache("replays", timedelta(days=7), 16, share_megabytes=0.2, in_use=timedelta(hours=1))
REPLIES = BoundedCache("replies", timedelta(days=14), 8)
UPLOADS = PlayerCache("uploads", timedelta(hours=1), 240, share_megabytes=80, in_use=timedelta(hours=1))
DRAFTS = PlayerCache("drafts", timedelta(days=1), 16, share_megabytes=0.3, in_use=timedelta(hours=1))
PLACES = PlayerCache("strategy pages", timedelta(days=7), 16, share_megabytes=0.3, in_use=timedelta(minutes=10))
CACHES = (DRAFTS, PLACES, VERDICTS, SOLVES, REPLAYS, REPLIES, UPLOADS)
