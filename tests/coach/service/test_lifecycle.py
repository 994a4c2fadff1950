import asyncio
import gc
from contextlib import suppress

from coach.platform.queue import ReviewQueue
from coach.service.lifecycle import open_coach


async def test_the_coach_stops_even_if_a_background_task_misses_its_cancellation(database_url, redis_url):
    async def deaf_once():
        with suppress(asyncio.CancelledError):
            await asyncio.Event().wait()
        await asyncio.Event().wait()

    async with asyncio.timeout(30), open_coach(database_url, redis_url) as coach:
        coach.spawn(deaf_once())
        await asyncio.sleep(0.1)
    assert not coach.background_tasks


async def test_the_worker_stops_quietly_even_if_it_misses_its_cancellation(database_url, redis_url, monkeypatch):
    sweeping, unretrieved = asyncio.Future(), []
    asyncio.get_running_loop().set_exception_handler(lambda _, context: unretrieved.append(context))

    async def deaf_once(*_):
        sweeping.set_result(asyncio.current_task())
        with suppress(asyncio.CancelledError):
            await asyncio.Event().wait()
        await asyncio.Event().wait()

    monkeypatch.setattr(ReviewQueue, "sweep", deaf_once)
    async with asyncio.timeout(30), open_coach(database_url, redis_url):
        task = await sweeping
    assert task.done()
    gc.collect()
    assert not unretrieved
