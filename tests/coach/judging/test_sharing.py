import asyncio
import threading
import time
from contextlib import closing
from datetime import timedelta

import pytest

from railbird.coach.judging import bench, sharing, solves
from railbird.coach.judging.bench import Lane
from railbird.coach.judging.judge import judge
from railbird.coach.judging.sharing import Sharing
from railbird.coach.storage.shelves import Shelf
from railbird.coach.wire import Unavailable
from railbird.engine.betting import CHECK
from railbird.engine.notation import read_hand
from tests.players import text_of

SHELF = Shelf("test", timedelta(hours=1), 0.01)


def test_work_that_outlasts_its_lease_is_still_done_once_between_two_processes(redis_url, monkeypatch):
    monkeypatch.setattr(sharing, "_LEASE", 1)
    done = []

    def work():
        done.append(time.sleep(1.5))
        return b"result"

    with closing(Sharing(redis_url)) as first, closing(Sharing(redis_url)) as second, first.threads(2, "t") as threads:
        assert list(threads.map(lambda each: each.once(SHELF, "key", work), (first, second))) == [b"result"] * 2
    assert len(done) == 1


def test_work_is_taken_over_from_a_process_that_died(redis_url):
    with closing(Sharing(redis_url)) as survivor:
        survivor.redis.set("lease:key", 1, px=200)
        assert survivor.once(SHELF, "key", lambda: b"result") == b"result"


def test_a_solve_that_another_process_made_gives_the_same_verdict(redis_url, monkeypatch):
    line = "no-limit bb=100 stacks=900,900 blinds=100,50 last=0 | AsKd ???? | Kh9h5c | r250 c"
    spot = read_hand(line).spot()
    with closing(Sharing(redis_url)) as process, process.threads(1, "t") as thread:
        solves.forget_solves()
        first = thread.submit(judge, spot, CHECK).result()
        solves.forget_solves()
        monkeypatch.setattr(solves, "solve_live", lambda *_, **__: pytest.fail("It was solved again."))
        assert thread.submit(judge, spot, CHECK).result() == first


async def test_a_full_shelf_drops_its_oldest_entries_and_never_a_table(player, coach):
    before = await player.command("play")
    for number in range(100):
        await SHELF.put(coach.redis, f"entry:{number:02}", "x" * 792)
    assert sorted(await coach.redis.keys("entry:*")) == [f"entry:{number}" for number in range(90, 100)]
    assert await player.command("play") == before


async def test_with_the_solver_swamped_the_table_still_answers_and_the_verdict_comes_late(player, coach, monkeypatch):
    screen, freed = await player.deal("f f r10000", "AsAh"), threading.Event()
    monkeypatch.setattr(bench, "_MOST_WAITING", 3)
    swamp = asyncio.gather(*(coach.bench.once(str(number), freed.wait) for number in range(3)))
    try:
        screen = await player.tap(screen, "Fold")
        with pytest.raises(Unavailable, match="more to work out"):
            await player.settle(screen)
        assert await coach.bench.once("move", lambda: "made", Lane.TABLE) == "made"
    finally:
        freed.set()
    await swamp
    assert "Blunder" in text_of(await player.settle(screen))
