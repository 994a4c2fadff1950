"""Work that is under way when its player is forgotten, by another coach, brings nothing back."""

import asyncio
import threading
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from datetime import timedelta

import httpx
import pytest

from coach.api.client import CoachClient
from coach.api.wire import Refusal
from coach.features.drills import leaderboard
from coach.features.review import review, uploads, worker
from coach.features.table import handlers
from coach.grading.meters import update_meters
from coach.service import api, lifecycle
from tests.coach.features.account.test_own_data import keys, rows
from tests.pastes import phh
from tests.players import Player, text_of
from tests.sessions import all_folded, folded


class Hold:
    """Stops the first call of a function, on the event loop or a thread, until it is let go."""

    def __init__(self, monkeypatch, owner, name, *, when=lambda *_: True):
        self._reached, self._go, real = threading.Event(), threading.Event(), getattr(owner, name)

        def wait(*arguments):
            if not self._reached.is_set() and when(*arguments):
                self._reached.set()
                assert self._go.wait(60)

        def on_a_thread(*arguments):
            wait(*arguments)
            return real(*arguments)

        async def on_the_loop(*arguments, **named):
            await asyncio.to_thread(wait, *arguments)
            return await real(*arguments, **named)

        monkeypatch.setattr(owner, name, on_the_loop if asyncio.iscoroutinefunction(real) else on_a_thread)

    @asynccontextmanager
    async def during(self, work, coach):
        """The work is held within, and afterwards has ended, with the errands that it set off."""
        chores, task = set(coach.background_tasks), asyncio.create_task(work)
        try:
            assert await asyncio.to_thread(self._reached.wait, 60)
            yield
        finally:
            self._go.set()
        [self.outcome] = await asyncio.gather(task, return_exceptions=True)
        await asyncio.gather(*(coach.background_tasks - chores), return_exceptions=True)


async def forget(player):
    return await player.tap(await player.command("forget"), "Erase")


async def start_afresh(player):
    """A request within milliseconds of an erasure can be taken to have begun before it, and is told to ask again."""
    for _ in range(5):
        with suppress(Refusal):
            return await player.command("play")
    return await player.command("play")


async def traces(player):
    await update_meters(player.coach.scheduler, player.coach.redis)
    stored = [row for table in (await rows(player.coach)).values() for row in table] + await keys(player.coach)
    return [each for each in stored if player.name in each]


@pytest.fixture
async def elsewhere(player, database_url, redis_url):
    """The same player, at a second coach."""
    async with lifecycle.open_coach(database_url, redis_url, worker=False) as other:
        transport = httpx.ASGITransport(api.create_app(other))
        async with CoachClient.connect("http://localhost", None, transport) as http:
            yield Player(player.name, CoachClient(http), other)


@pytest.fixture(autouse=True)
def soon_long(monkeypatch):
    monkeypatch.setattr(review, "_AT_ONCE", 20)
    monkeypatch.setattr(review, "_A_STEP", 3)
    monkeypatch.setattr(uploads, "_PULSE", 0.02)


SHORT, LONG, NO_HERO = all_folded(5), all_folded(30), phh("p2 f", cards=("AsAh", "7d2c"))
MOMENTS = {
    "as it arrives": (SHORT, api, "admit"),
    "in the first reading": (SHORT, review, "_advance"),
    "in the first reading of a long one": (LONG, review, "_advance"),
    "before a question": (NO_HERO, review, "_ask"),
    "at the end of a long one": (LONG, review, "_conclude"),
    "once it is saved": (SHORT, review.session_screens, "start"),
}


@pytest.mark.parametrize("moment", MOMENTS)
async def test_an_upload_leaves_nothing(player, elsewhere, monkeypatch, moment):
    text, owner, name = MOMENTS[moment]
    async with Hold(monkeypatch, owner, name).during(player.review(text), player.coach):
        await forget(elsewhere)
    assert await traces(player) == [] and await player.count("hands") == 0


async def test_a_fresh_start_keeps_its_own_and_gains_nothing_from_before(player, elsewhere, monkeypatch):
    async with (hold := Hold(monkeypatch, review, "_advance")).during(player.review(SHORT), player.coach):
        await forget(elsewhere)
        await elsewhere.review(folded(99, "As Ah"))
        asked = await elsewhere.review(NO_HERO)
        await elsewhere.command("play")
    assert isinstance(hold.outcome, Refusal) and "forgotten" in str(hold.outcome)
    assert await player.count("hands") == 1 and await player.table()
    assert "7♦" in text_of(await player.tap(asked, "Second"))


async def test_a_table_that_is_opening_stays_closed(player, elsewhere, monkeypatch):
    async with Hold(monkeypatch, handlers, "commit").during(player.command("play"), player.coach):
        await forget(elsewhere)
    assert await traces(player) == []


async def test_an_idle_table_that_is_being_closed_files_nothing(player, elsewhere, monkeypatch):
    await player.tap(await player.deal("f f f", "7c2d"), "Fold")
    later = replace(player.coach, now=lambda: player.coach.now() + timedelta(days=8))
    async with Hold(monkeypatch, handlers, "swap").during(lifecycle.maintenance(later), player.coach):
        await forget(elsewhere)
    assert await traces(player) == []


async def test_a_name_offered_to_a_leaderboard_is_dropped(player, elsewhere, monkeypatch):
    offer = player.command("leaderboard", about="1234 Ann")
    async with Hold(monkeypatch, api, "run").during(offer, player.coach):
        await forget(elsewhere)
    assert await traces(player) == [] and not await player.coach.redis.exists(leaderboard._offer(player.name, "1234"))


async def test_a_drill_is_not_begun(player, elsewhere, monkeypatch):
    async with Hold(monkeypatch, api, "run").during(player.command("drill"), player.coach):
        await forget(elsewhere)
    assert await traces(player) == []


async def test_a_verdict_is_not_saved(player, elsewhere, monkeypatch):
    """Folding aces is a blunder, which would join the player's own drill."""
    read = await player.review(folded(1, "As Ah"))
    async with Hold(monkeypatch, player.coach.verdicts, "on").during(player.settle(read), player.coach):
        await forget(elsewhere)
        await start_afresh(elsewhere)
    assert await player.count("own_spots") == 0


async def test_a_sessions_grading_files_nothing(player, elsewhere, monkeypatch):
    entered, forgotten, saved = (asyncio.Event() for _ in range(3))
    save_judged = worker.save_judged

    async def late(*arguments):
        entered.set()
        try:
            await forgotten.wait()
            await save_judged(*arguments)
        finally:
            saved.set()  # Now and then the queue cancels a forgotten player's job before it gets this far.

    monkeypatch.setattr(worker, "save_judged", late)
    monkeypatch.setattr(worker, "HEARTBEAT", 3_600)
    monkeypatch.setattr("coach.features.account.forget._WAIT", 0)
    await player.review(folded(1, "As Ah") + "\n\n" + folded(2, "Ks Kh"))
    await entered.wait()
    await forget(elsewhere)
    await start_afresh(elsewhere)
    forgotten.set()
    await saved.wait()
    await asyncio.sleep(0.2)
    assert await player.count("own_spots") == 0


async def test_being_forgotten_lifts_no_limit_and_a_refused_request_names_nobody(player):
    for _ in range(3):
        await player.command("export")
    await forget(player)
    with pytest.raises(Refusal, match="3 exports in an hour"):
        await player.command("export")
    assert await traces(player) == []


async def test_a_transaction_that_is_open_is_waited_for_and_then_erased(player, elsewhere, monkeypatch):
    async with Hold(monkeypatch, review, "load_hand").during(player.review(SHORT), player.coach):
        forgetting = asyncio.create_task(forget(elsewhere))
        await asyncio.wait([forgetting], timeout=0.5)
    await forgetting
    assert await traces(player) == []
