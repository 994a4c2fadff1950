"""`/export`: everything that is stored about a player, as zips of JSON lines."""

import io
import json
from collections.abc import Iterable
from zipfile import ZIP_DEFLATED, ZipFile

from coach.api.wire import Download, Line, Screen, Section
from coach.api.words import counted
from coach.features.analyser.opponents import kept_opponents
from coach.features.context import Coach
from coach.features.table.store import load_tables
from coach.platform.caches import DRAFTS
from coach.platform.rate_limits import enforce_rate_limit
from coach.platform.requester import HOUR
from engine.rules.notation import write_hand

_OWN = (
    *("hands", "reviews", "ratings", "reports", "own_spots", "polls", "votes", "leaderboard_members"),
    *("drill_answers", "drill_cards", "drill_settings", "posts", "challenge_entries", "searches"),
)
_OF_HANDS = "SELECT to_jsonb({0}) FROM {0} JOIN hands ON id = hand_id WHERE player_id = $1"
ROWS = {
    "players": "SELECT to_jsonb(players) FROM players WHERE id = $1",
    **{table: f"SELECT to_jsonb({table}) FROM {table} WHERE player_id = $1" for table in _OWN},
    **{table: _OF_HANDS.format(table) for table in ("decisions", "drill_sieved")},
    # A question that is still open comes without its answer.
    "drill_questions": """
        SELECT to_jsonb(drill_questions) #- CASE WHEN correct IS NULL THEN '{puzzle,verdicts}'::text[] ELSE '{}' END
        FROM drill_questions WHERE player_id = $1
    """,
}
"""For each table, the query that returns player $1's rows as JSON."""
_AN_HOUR, _AT_ONCE = 3, 500
_A_PART = 7_000_000  # In bytes. Discord takes files of up to 10 MiB.


class _Parts:
    """The export's zip files. A new one is begun whenever the last is full."""

    def __init__(self) -> None:
        self.files = list[io.BytesIO]()
        self._written = 0

    def add(self, table: str, rows: Iterable[str]) -> None:
        if not self.files or len(self.files[-1].getbuffer()) > _A_PART:
            self.files.append(io.BytesIO())
        self._written += 1
        with ZipFile(self.files[-1], "a", ZIP_DEFLATED) as archive:
            archive.writestr(f"{table}/{self._written:05}.jsonl", "".join(f"{row}\n" for row in rows))


async def export(coach: Coach, player: str) -> Screen:
    await enforce_rate_limit(coach.redis, player, "exports", _AN_HOUR, HOUR)
    parts = _Parts()
    async with coach.database.transaction(snapshot=True) as connection:
        for table, query in ROWS.items():
            cursor = await connection.cursor(query, player)
            while rows := await cursor.fetch(_AT_ONCE):
                await coach.scheduler.quick(parts.add, table, [row[0] for row in rows])
    for live in await load_tables(coach.redis, player):
        # The hand is still being played, so only the cards that the player can see are exported.
        told = live.model_dump(mode="json", include={"number", "config", "tournament", "changed"})
        parts.add("tables", [json.dumps(told | {"line": write_hand(live.stored_hand(live.deal).as_seen)})])
    if drafts := await DRAFTS.values(coach.redis, player):
        parts.add("drafts", drafts)
    if opponents := await kept_opponents(coach.redis, player):
        parts.add("opponents", opponents)
    if not parts.files:
        return Screen(title="Your data", sections=[Section(lines=[Line(text="Railbird holds nothing about you.")])])
    lines = [
        Line(text=f"Everything that Railbird holds about you is in {counted(len(parts.files), 'zip')}."),
        Line(text="There is a folder for each kind of record, and a line of JSON for each record.", quiet=True),
    ]
    downloads = [Download(name=f"railbird-{n}.zip", content=each.getvalue()) for n, each in enumerate(parts.files, 1)]
    return Screen(title="Your data", sections=[Section(lines=lines)], downloads=downloads)
