"""A session is graded before the flop first and then by the size of the pot, and shows its results as they come."""

import asyncio
import re

import pytest

from coach.features.review import worker
from coach.grading import verdicts
from coach.judge.judge import judge, ungraded
from coach.platform.queue import job_key
from tests.pastes import phh
from tests.players import choice, text_of
from tests.sessions import all_folded, folded
from tests.work import Endless, until


def flop_bet(chips, blind=100):
    """The hero has aces and checks a limp. Then they bet the flop, and fold to a raise."""
    hand = phh("p2 cc", "p1 cc", "d db Kd7c2h", f"p1 cbr {chips}", f"p2 cbr {2 * chips}", "p1 f")
    stakes = hand.replace("[50, 100]", f"[{blind // 2}, {blind}]")
    return stakes.replace("min_bet = 100", f"min_bet = {blind}")


POTS = flop_bet(200), flop_bet(400), flop_bet(120, blind=20), flop_bet(100)
LARGEST_FIRST = [6, 4, 2, 1]  # The hero's flop bets, in big blinds.


@pytest.fixture
def judged(monkeypatch):
    """The decisions in the order judged, on one core. Those after the flop are passed over, to save solving them."""
    order = []

    def noting(spot, taken, *rest):
        order.append((spot, taken))
        return ungraded(spot, taken, "Passed over.") if spot.betting.street else judge(spot, taken, *rest)

    monkeypatch.setattr(verdicts, "judge", noting)
    monkeypatch.setattr(worker, "CORES", 1)
    return order


def flop_bets(judged):
    bets = ((spot.betting, taken) for spot, taken in judged if spot.betting.street and taken.aggressive)
    return [taken.to / betting.setup.big_blind for betting, taken in bets]


@pytest.mark.parametrize("cut_short", [(), ("_TURN_SECONDS",), ("_TURN_SECONDS", "_BATCH_SECONDS")])
async def test_preflop_comes_first_and_then_the_largest_pots_and_nothing_twice(player, judged, monkeypatch, cut_short):
    for limit in cut_short:
        monkeypatch.setattr(worker, limit, 0)
    await player.settle(await player.review(*POTS, folded(1, "As Ah")))
    assert [spot.betting.street for spot, _ in judged] == [0] * 5 + [1] * 8
    assert flop_bets(judged) == LARGEST_FIRST
    assert await player.count("decisions WHERE verdict IS NULL") == 0


async def test_hands_stored_with_no_pot_go_by_their_result(player, coach, judged, monkeypatch):
    with monkeypatch.context() as unqueued:
        unqueued.setattr(coach.queue, "add", lambda _: asyncio.sleep(0))
        progress = await player.review(*POTS)
    async with coach.database.transaction() as connection:
        await connection.execute("UPDATE hands SET pot_bb = NULL")
    await coach.queue.add(job_key(player.name))
    await player.settle(progress)
    assert flop_bets(judged) == LARGEST_FIRST


async def test_a_players_short_review_is_finished_while_their_long_one_is_still_before_the_flop(
    player, coach, judged, monkeypatch
):
    monkeypatch.setitem(worker._BATCH_HANDS, worker.Stage.PREFLOP, 2)
    with monkeypatch.context() as unqueued:
        unqueued.setattr(coach.queue, "add", lambda _: asyncio.sleep(0))
        long, short = await player.review(all_folded(20)), await player.review(*POTS[:2])
    await coach.queue.add(job_key(player.name))
    await player.settle(long), await player.settle(short)
    assert flop_bets(judged[:-10]) == [4, 2]


async def test_preflop_results_show_while_the_rest_is_graded_and_count_once_after_a_stop(player, judged, monkeypatch):
    quick, endless = verdicts.judge, Endless()
    with monkeypatch.context() as stuck:
        stuck.setattr(verdicts, "judge", lambda spot, *rest: (endless if spot.betting.street else quick)(spot, *rest))
        first = await player.review(*POTS[:2], folded(1, "As Ah"))
        assert "Still grading before the flop\n3 decisions to go. Then 4 decisions after the flop" in text_of(first)
        await until(lambda: endless.running)
        progress = await player.tap(first, "Refresh")
        assert progress.follow and "priced 3 of 7" in progress.title
        assert "Still grading after the flop\n4 decisions to go, the largest pots first." in text_of(progress)
        assert progress.sections[0].heading == "Most worth fixing, so far"
        assert "Before the flop\n3 decisions graded: 3 cost" in text_of(progress)
        assert "Hand 3 A♠ A♥" in text_of(progress) and choice(progress, "Hand 3")
        leaks = text_of(await player.tap(progress, "Leaks so far"))
        assert "Giving up the big blind: 1 of" in leaks and "leaves out 4 decisions not priced yet" in leaks
        stopped = await player.tap(progress, "Stop")
        assert "4 not priced yet, all after the flop" in text_of(stopped) and choice(stopped, "Hand 1")
        await until(lambda: not endless.running)
        past = text_of(await player.command("history"))
        assert past.count("partly graded") + past.count("cost") == 3 and "no mistake" not in past
        numbers = text_of(await player.tap(await player.command("stats"), "All the numbers"))
        assert re.findall(r"(?:best|good|inaccuracy|mistake|blunder) (\d+)", numbers) == ["1"]
    spots = await player.count("own_spots")
    summary = await player.settle(await player.tap(stopped, "Price the rest"))
    assert summary.sections[1].lines[0] == stopped.sections[1].lines[0] and "not priced" not in text_of(summary)
    assert len(judged) == 7 and await player.count("own_spots") == spots > 0
