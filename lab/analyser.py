"""Times the report on a large upload: its stats, its grades before the flop, and each of its pages."""

import asyncio
import tempfile
import time
from collections import deque
from pathlib import Path

from coach.api.choices import parse_choice
from coach.api.wire import Chosen, Refusal, ReviewRequest, Screen, Upload
from coach.features.context import Coach
from coach.features.review.choices import ShowSummary, StopGrading
from coach.features.review.review import review
from coach.features.review.store import Stage, progress_of
from coach.platform import embedded
from coach.platform.requester import working_for
from coach.service.lifecycle import open_coach
from coach.service.routing import choose, kind_of
from lab.harness import OnProgress, Row

_PLAYER = "lab:analyser"
_PAGES = ("a.", "g.list", "g.filters", "g.set", "r.all", "r.leaks", "r.csv")
"""The choices that only open a page. Opening a hand may need a solve, and is left out."""
_OF_A_KIND = 5


def large_upload(folder: Path | None, report: OnProgress) -> list[Row]:
    """Uploads the folder's online.zip to a coach of its own, and stops the grading when it reaches the flop."""
    if not (file := (folder or Path()) / "online.zip").is_file():
        raise Refusal(f"There is no {file}. Give --folder the folder that holds online.zip.")
    with (
        tempfile.TemporaryDirectory(prefix="railbird-lab-") as home,
        embedded.postgres(Path(home), lambda _: None) as database_url,
        embedded.redis(Path(home), lambda _: None) as redis_url,
    ):
        return asyncio.run(_timed(database_url, redis_url, Upload(name=file.name, content=file.read_bytes()), report))


async def _timed(database_url: str, redis_url: str, upload: Upload, report: OnProgress) -> list[Row]:
    async with open_coach(database_url, redis_url) as coach:
        with working_for(_PLAYER):
            start, rows = (time.perf_counter(), time.process_time()), list[Row]()
            screen = await review(coach, _PLAYER, ReviewRequest(files=[upload]))
            rows.append(_since(start, "the first stats"))
            while not isinstance(stop := parse_choice(screen.stop or ""), StopGrading):
                if not screen.follow:
                    raise Refusal(f"{upload.name} left nothing to grade.")
                screen = await choose(coach, _PLAYER, Chosen(id=screen.follow))
            rows.append(_since(start, "the stats of every hand"))
            while True:
                async with coach.database.transaction() as connection:
                    progress = await progress_of(connection, stop.review_id, Stage.PREFLOP)
                report(progress.decisions - progress.pending, progress.decisions)
                if not progress.pending:
                    break
                await asyncio.sleep(1)
            rows.append(_since(start, f"all {progress.decisions:,} grades before the flop"))
            rows.append((await _opened(coach, ShowSummary(stop.review_id).id))[1] | {"step": "the progress page"})
            return rows + await _slowest_pages(coach, await choose(coach, _PLAYER, Chosen(id=stop.id)))


async def _slowest_pages(coach: Coach, summary: Screen) -> list[Row]:
    """Opens a few pages of each kind that the summary leads to, and keeps the slowest of each."""
    waiting, opened = deque([summary]), dict[str, dict[str, Row]]()
    while waiting:
        for choice in waiting.popleft().choices:
            alike = opened.setdefault(kind_of(choice.id), {})
            if choice.id.startswith(_PAGES) and choice.id not in alike and len(alike) < _OF_A_KIND:
                screen, alike[choice.id] = await _opened(coach, choice.id)
                waiting.append(screen)
    return [max(alike.values(), key=lambda row: float(str(row["seconds"]))) for alike in opened.values() if alike]


async def _opened(coach: Coach, choice_id: str) -> tuple[Screen, Row]:
    start = time.perf_counter(), time.process_time()
    screen = await choose(coach, _PLAYER, Chosen(id=choice_id))
    return screen, _since(start, f"{kind_of(choice_id)}: {screen.title}")


def _since(start: tuple[float, float], step: str) -> Row:
    """The processor time is the coach's own, without Postgres's."""
    seconds, cpu_seconds = time.perf_counter() - start[0], time.process_time() - start[1]
    return {"step": step, "seconds": round(seconds, 2), "cpu_seconds": round(cpu_seconds, 2)}
