import asyncio
import csv
import io
import zipfile

import pytest

from coach.api.wire import Refusal, Upload
from coach.features.review import intake, worker
from coach.grading import verdicts
from coach.histories import limits
from coach.platform.requester import meter_of
from tests.coach.features.analyser.hands import verdict_on
from tests.pastes import phh
from tests.players import choice, text_of
from tests.sessions import all_folded, folded
from tests.work import Endless, until

RAGS = ("7c 2d", "8c 3d", "9c 2h", "6d 2s")
SESSION = "\n".join(folded(number, cards) for number, cards in enumerate(RAGS * 6 + ("As Ah", "Ks Kh")))


async def test_a_session_shows_its_stats_at_once_and_then_its_costliest_hands_leaks_and_graph(player, stranger):
    progress = await player.review(SESSION, "hello")
    assert progress.title == "Review · read 26 hands, priced 0 of 26 decisions…"
    assert "VPIP 0% (0 of 26)" in text_of(progress) and "Skipped 1\nFile 2: " in text_of(progress)
    summary = await player.settle(progress)
    assert "26 decisions graded: 2 cost" in text_of(summary)
    assert summary.sections[0].lines[0].label == "1 · Giving up the big blind"
    assert [each.label for each in summary.choices[:3]] == ["Fix 1", "Hand 25", "Hand 26"]
    graph = await player.tap(summary, "Graph")
    assert "−26 bb: 0 at showdowns, and −26 without." in text_of(graph) and graph.sections[0].picture
    leaks = await player.tap(summary, "Leaks")
    assert "Giving up the big blind: 2 of 2 chances" in text_of(leaks) and "See hand 25 and hand 26." in text_of(leaks)
    assert "Giving up the big blind: 2 of 2" in text_of(await player.numbers())
    stats = await player.tap(summary, "Stats")
    assert stats.sections[0].picture.transcript[0].text.startswith("0% (0 of 26) · solver 8% · pool ")
    assert await player.tap(stats, "Back") == summary
    worst = await player.tap(leaks, "Hand 25")
    assert "Your fold before the flop was a blunder: calling was better by $" in text_of(worst)
    assert "hand 24 of 26" in (await player.tap(worst, "Previous")).title
    for each in (each for each in summary.choices if not each.label.startswith("Your own")):
        with pytest.raises(Refusal, match="isn't in your record"):
            await stranger.tap(summary, each.label)


async def test_a_good_play_is_not_among_the_costliest_hands(player, monkeypatch):
    monkeypatch.setattr(verdicts, "judge", lambda spot, taken, *_: verdict_on(spot, taken, 0.05))
    summary = await player.settle(await player.review(all_folded(2)))
    assert "2 cost 0.1 bb in all" in text_of(summary) and "costliest hands" not in text_of(summary)


async def test_a_whole_session_can_be_graded_again_against_another_model(player):
    summary = await player.settle(await player.review(folded(1, "As Ah"), folded(2, "Ks Kh")))
    again = await player.taps(summary, "A solver")
    assert await player.count("decisions WHERE verdict ->> 'against' = 'solver'") == 2
    assert "2 times" in text_of(again) and text_of(again) != text_of(summary)


async def test_the_spreadsheet_has_a_row_a_hand_and_keeps_a_files_text_as_text(player):
    summary = await player.settle(await player.review(folded(1, "As Ah"), phh("p2 f") + "hand = '=1+1'\n"))
    [download] = (await player.tap(summary, "Spreadsheet")).downloads
    aces, walk = csv.DictReader(io.StringIO(download.content.decode("utf-8-sig")))
    assert (aces["reference"], aces["position"], aces["cards"], aces["won_bb"]) == ("#100000001", "BB", "AsAh", "-1.00")
    assert (aces["worst_grade"], aces["leak"]) == ("blunder", "Giving up the big blind") and float(aces["cost_bb"]) > 5
    assert (walk["decisions"], walk["won_bb"]) == ("0", "0.50") and not walk["reference"].startswith("=")


async def test_hands_that_come_twice_in_a_zip_and_again_later_count_once(player):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("monday.txt", SESSION)
        archive.writestr("copy/monday.txt", SESSION.encode("utf-16"))
    summary = await player.settle(
        await player.client.review(player.name, [Upload(name="a.zip", content=packed.getvalue())])
    )
    assert summary.title == "Review · 26 hands"
    assert await player.review(SESSION) == summary
    assert await player.count("hands") == 26 and await player.count("own_spots") == 2


async def test_a_review_can_be_stopped_and_carried_on(player, monkeypatch):
    with monkeypatch.context() as stuck:
        stuck.setattr(verdicts, "judge", endless := Endless())
        progress = await player.review(SESSION)
        await until(lambda: endless.running)
        stopped = await player.tap(progress, "Stop")
        assert "26 not priced yet" in text_of(stopped) and not stopped.follow
        await until(lambda: not endless.running)
    assert await player.count("decisions WHERE verdict IS NULL") == 26
    assert "26 decisions graded" in text_of(await player.settle(await player.tap(stopped, "Price the rest")))


async def test_a_players_reviews_share_one_place_in_the_queue_and_one_meter(player, coach, monkeypatch):
    monkeypatch.setattr(verdicts, "judge", Endless())
    for seed in range(4):
        await player.review(all_folded(3, seed=seed))
    await coach.queue.refill(coach.database)
    assert await coach.queue.count("incomplete") == 1
    await until(lambda: coach.redis.exists(meter_of(player.name)))


async def test_a_short_review_does_not_wait_for_a_long_one(player, stranger, monkeypatch):
    monkeypatch.setattr(worker, "_TURN_SECONDS", 0)
    monkeypatch.setattr(worker, "_BATCH_SECONDS", 0)
    await player.review(all_folded(300))
    assert "2 decisions graded" in text_of(await stranger.settle(await stranger.review(all_folded(2, seed=1))))
    assert await player.count("decisions WHERE verdict IS NULL") > 100


async def test_a_job_lost_with_redis_comes_back_from_postgres(player, coach, monkeypatch):
    with monkeypatch.context() as lost:
        lost.setattr(coach.queue, "add", lambda _: asyncio.sleep(0))
        progress = await player.review(SESSION)
    await coach.queue.refill(coach.database)
    assert "26 decisions graded" in text_of(await player.settle(progress))


async def test_a_decision_that_breaks_the_judge_is_left_ungraded_and_the_rest_go_on(player, monkeypatch):
    judge = verdicts.judge
    monkeypatch.setattr(verdicts, "judge", lambda spot, *rest: judge(spot, *rest) if min(spot.cards) < 44 else 1 / 0)
    summary = text_of(await player.settle(await player.review(SESSION)))
    assert "24 decisions graded" in summary and "2 not graded. Railbird failed to price" in summary


@pytest.mark.parametrize("left_out", [(intake, "each_history"), (limits, "hands_at_a_glance")])
async def test_too_many_hands_are_refused_at_a_glance_or_else_on_reading(player, monkeypatch, left_out):
    monkeypatch.setattr(intake, "MAX_HANDS", 25)
    monkeypatch.setattr(limits, "MAX_HANDS", 25)
    monkeypatch.setattr(*left_out, lambda *_: 0)
    with pytest.raises(Refusal, match="hands at a time"):
        await player.review(SESSION)
    assert await player.count("hands") == 0


async def test_an_opponent_seen_often_is_likened_to_a_type_and_no_name_is_stored(player):
    alone = await player.settle(await player.review(folded(0, "As Ah")))
    assert "most like" not in text_of(alone)
    summary = await player.settle(await player.review(folded(0, "As Ah") + all_folded(59, seed=1)))
    hand = await player.tap(summary, "Go through")
    assert "Over 60 hands of this file, SB plays most like a Maniac: VPIP 100%, PFR 100%." in text_of(hand)
    assert "If SB is a Maniac · call 9 all-in comes out best" in text_of(await player.tap(hand, "Against a Maniac"))
    assert await player.count("hands WHERE about::text LIKE '%Villain%'") == 0


async def test_a_mistake_in_a_review_comes_back_as_a_drill_until_it_is_answered_well(player, stranger):
    summary = await player.settle(await player.review(SESSION))
    first = await player.tap(summary, "Your own spots (2)")
    with pytest.raises(Refusal, match="isn't in your drill"):
        await stranger.tap(first, "Fold")
    missed = await player.tap(first, "Fold")
    assert "will come back" in missed.title and "was a blunder" in text_of(missed)
    second = await player.tap(missed, "Next spot")
    assert "2 waiting" in second.title and second.title != first.title
    again = await player.tap(await player.tap(second, "Call"), "Next spot")
    assert again.title == first.title.replace("2 waiting", "1 waiting")
    assert "none waiting" in (await player.tap(await player.tap(again, "Call"), "Next spot")).title
    assert not choice(await player.review(SESSION), "Your own") and await player.count("hands") == 26
