"""What Redis keeps for a while. Each shelf has a size, so that nothing can crowd out the live tables."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any

# KEYS: the entry, the shelf's index, its size. ARGV: the value, its seconds, the shelf's bytes.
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


@dataclass(frozen=True, slots=True)
class Shelf:
    name: str
    kept: timedelta
    megabytes: float

    @property
    def index(self) -> str:
        return f"shelf:{self.name}"

    @property
    def size(self) -> str:
        return f"shelf:{self.name}:bytes"

    def put(self, redis: Any, key: str, value: str | bytes) -> Any:
        """The oldest entries make room for it. With an asynchronous client, await this."""
        terms = int(self.kept.total_seconds()), int(self.megabytes * 1e6)
        return redis.eval(_PUT, 3, key, self.index, self.size, value, *terms)


VERDICTS = Shelf("verdicts", timedelta(days=1), 48)
SOLVES = Shelf("solves", timedelta(hours=1), 96)
REPLAYS = Shelf("replays", timedelta(days=7), 16)
REPLIES = Shelf("replies", timedelta(days=14), 8)
UPLOADS = Shelf("uploads", timedelta(hours=1), 240)
SHELVES = (VERDICTS, SOLVES, REPLAYS, REPLIES, UPLOADS)
