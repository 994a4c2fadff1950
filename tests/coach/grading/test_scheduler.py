import asyncio
import threading
import time
from contextlib import closing

import pytest

from coach.api.wire import Unavailable
from coach.grading import scheduler as scheduling
from coach.grading.scheduler import CORES, Priority, Scheduler
from coach.platform.requester import meter_of, working_for
from engine.checkpoint import checkpoint
from engine.lazy import cached_property
from tests.work import Endless, until


@pytest.fixture
async def scheduler():
    with closing(Scheduler()) as opened:
        yield opened


def ask(scheduler, player, work, priority=Priority.SOLVE, key=None):
    with working_for(player):
        task = asyncio.create_task(scheduler.run(work, priority, key))
    task.add_done_callback(lambda done: done.cancelled() or done.exception())
    return task


@pytest.mark.parametrize("priority", Priority)
async def test_a_player_with_endless_work_of_every_kind_holds_up_nobody(scheduler, priority):
    endless = Endless()
    hogs = [ask(scheduler, "hog", endless, kind) for kind in Priority for _ in range(10)]
    await until(lambda: endless.running >= 5)
    assert await asyncio.wait_for(ask(scheduler, "other", lambda: "done", priority), 60) == "done"
    for hog in hogs:
        hog.cancel()
    await until(lambda: not endless.running and not scheduler.backlog)


async def test_only_as_many_jobs_run_as_there_are_cores_and_all_finish(scheduler):
    running, most = [], []

    def work():
        for _ in range(30):
            checkpoint()
            running.append(None)
            most.append(len(running))
            time.sleep(0.005)
            running.pop()

    await asyncio.gather(*(ask(scheduler, f"player{n % 5}", work, Priority(1 + n % 4)) for n in range(12)))
    assert max(most) == CORES and len(most) == 12 * 30


async def test_players_take_turns_at_starting_their_jobs(scheduler, monkeypatch):
    monkeypatch.setitem(scheduling._MOST_STARTED, Priority.SOLVE, 1)
    order, opened = [], threading.Event()
    players = ["a"] * 4 + ["b"] * 2 + ["c"]
    jobs = [ask(scheduler, each, lambda each=each: opened.wait() and order.append(each)) for each in players]
    await until(lambda: scheduler.backlog == len(players))
    opened.set()
    await asyncio.gather(*jobs)
    assert "".join(order) == "abcabaa"


async def test_work_goes_on_while_anyone_awaits_it_and_stops_when_nobody_does(scheduler):
    endless = Endless()
    first, second = (ask(scheduler, "player", endless, key="same") for _ in range(2))
    await until(lambda: endless.running)
    first.cancel()
    await asyncio.sleep(0.1)
    assert (endless.running, scheduler.backlog, second.done()) == (1, 1, False)
    second.cancel()
    await until(lambda: not endless.running)


async def test_work_is_metered_before_it_ends(scheduler):
    job = ask(scheduler, "discord:1", Endless())
    await until(lambda: scheduler.take_seconds_used()[meter_of("discord:1")] > 0)
    assert not job.done()


async def test_closing_stops_running_paused_and_queued_work_and_says_why(scheduler):
    endless = Endless()
    jobs = [ask(scheduler, f"player{number % 3}", endless) for number in range(6)]
    await until(lambda: endless.running == 3)
    scheduler.close()
    for job in (*jobs, ask(scheduler, "late", endless)):
        with pytest.raises(Unavailable, match="restarting"):
            await job
    assert not endless.running


async def test_a_player_whose_queue_is_full_is_refused_and_nobody_else_is(scheduler):
    jobs = [ask(scheduler, "hog", Endless()) for _ in range(400)]
    with pytest.raises(Unavailable, match="still working"):
        await jobs[-1]
    assert await ask(scheduler, "other", lambda: "done") == "done"


async def test_a_job_that_is_paused_inside_a_cached_property_blocks_no_other(scheduler):
    class Spot:
        @cached_property
        def value(self):
            for _ in range(40):
                checkpoint()
                time.sleep(0.005)
            return "found"

    jobs = [ask(scheduler, f"player{number}", lambda: Spot().value, Priority.LIGHT) for number in range(6)]
    assert await asyncio.wait_for(asyncio.gather(*jobs), 30) == ["found"] * 6


@pytest.mark.parametrize(("waited", "cores"), [(["uploader"], CORES), (["other"], 1), (["other", "uploader"], 1)])
async def test_background_work_leaves_a_core_only_for_other_players(scheduler, waited, cores):
    for player in (*waited, waited[-1]):
        await ask(scheduler, player, lambda: None, Priority.LIGHT)
    running, most = [], []

    def work():
        running.append(None)
        time.sleep(0.2)
        most.append(len(running))
        running.pop()

    await asyncio.gather(*(ask(scheduler, "uploader", work, Priority.BACKGROUND) for _ in range(CORES)))
    assert max(most) == cores
