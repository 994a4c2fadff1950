import asyncio
import io
import random
from collections import Counter
from datetime import UTC, datetime, timedelta
from zipfile import ZipFile

import pytest

from coach.api.wire import Delivery, Refusal, Schedule, ScheduleChange
from coach.features.community import daily_spot, delivery
from coach.features.community.times import latest_round, next_round
from coach.features.drills.puzzle_filter import is_trivial
from coach.features.drills.starter import starter
from tests.coach.features.drills.pupil import Pupil
from tests.players import choice, text_of
from tests.sessions import folded

HAND = folded(1, "As Ah")


async def report(bot, post, outcome="shown"):
    message = 77 if outcome == "shown" else None
    await bot.report_post(
        post.id, Delivery(outcome=outcome, revision=post.revision, channel=post.channel, message=message)
    )


async def delivered(bot):
    posts = await bot.claim_posts()
    for post in posts:
        await report(bot, post)
    return posts


@pytest.fixture
async def spot(bot, clock):
    await bot.change_schedule(5, ScheduleChange(spot_channel=9, spot_hour=6))
    [post] = await delivered(bot)
    return post


def test_every_day_has_one_round_whatever_the_hours_and_the_clock_changes():
    chance = random.Random(1)
    for _ in range(300):
        zone = chance.choice(("UTC", "America/New_York", "Europe/London", "Australia/Lord_Howe", "UTC+14:00"))
        schedule = Schedule(zone=zone, spot_hour=chance.choice((0, 1, 2, 12, 23)), reveal_hour=chance.randrange(24))
        month, day = chance.choice(((3, 6), (3, 27), (4, 3), (10, 2), (10, 23), (10, 30)))
        now = datetime(2026, month, day, tzinfo=UTC) + timedelta(minutes=chance.randrange(4 * 24 * 60))
        latest, following = latest_round(schedule, now), next_round(schedule, now)
        assert latest.posted <= now < following.posted and following.day == latest.day + timedelta(1)
        assert timedelta(hours=1) <= latest.revealed - latest.posted <= timedelta(hours=25)
        assert latest_round(schedule, following.posted) == following


@pytest.mark.parametrize("seed", [0, *(pytest.param(each, marks=pytest.mark.slow) for each in range(1, 6))])
async def test_bots_that_race_and_die_at_random_send_and_reveal_each_spot_once(bot, clock, seed):
    chance, sent, threads = random.Random(seed), Counter(), set()
    await bot.change_schedule(5, ScheduleChange(spot_channel=9))
    for step in range(3 * 24):
        clock.now += timedelta(hours=1)
        claimed = [post for due in await asyncio.gather(bot.claim_posts(), bot.claim_posts()) for post in due]
        assert len({post.id for post in claimed}) == len(claimed)
        for post in claimed:
            fate = chance.choice(("dies before", "dies after", "refused", "shown", "shown")) if step < 66 else "shown"
            if fate in ("dies after", "shown"):
                found = post.message or (post.perhaps_sent and sent[post.id])
                sent[post.id] += not found
                threads |= {post.thread} - {None}
            if fate in ("refused", "shown"):
                await report(bot, post, fate)
    assert list(sent.values()) == [1, 1, 1] and len(threads) == 3


@pytest.mark.parametrize("seed", range(3))
def test_two_months_of_spots_have_every_kind_of_answer_and_none_that_anyone_would_get_right(seed):
    chance, used, chosen, first = random.Random(seed), {}, [], datetime(2027, 1, 4, tzinfo=UTC).date()
    for day in (first + timedelta(days) for days in range(60)):
        chosen.append(daily_spot._chosen(list(starter().values()), used, day, chance))
        used[chosen[-1].id] = day
    assert len(used) == 60 and not any(map(is_trivial, chosen))
    answers = Counter(each.answer_class for each in chosen)
    assert len(answers) == 3 and min(answers.values()) >= 10


async def test_nothing_is_posted_unasked_and_changing_the_hours_posts_no_second_spot(bot, clock):
    await bot.change_schedule(5, ScheduleChange(spot_hour=6))
    assert await bot.claim_posts() == []
    await bot.change_schedule(5, ScheduleChange(spot_channel=9))
    assert len(await delivered(bot)) == 1
    for change in ({"spot_hour": 5}, {"spot_hour": 22, "reveal_hour": 21}, {"zone": "Tokyo"}, {"spot_channel": 10}):
        await bot.change_schedule(5, ScheduleChange(**change))
        assert await bot.claim_posts() == []


async def test_after_stop_the_open_spot_is_revealed_and_no_other_comes(bot, clock, spot):
    await bot.change_schedule(5, ScheduleChange(stop=["spot"]))
    clock.now += timedelta(days=1)
    assert [(post.id, bool(post.thread)) for post in await delivered(bot)] == [(spot.id, True)]


async def test_a_spot_that_was_refused_all_day_is_dropped(bot, clock):
    await bot.change_schedule(5, ScheduleChange(spot_channel=9, spot_hour=6))
    await report(bot, (await bot.claim_posts())[0], "refused")
    clock.now += timedelta(hours=15)
    assert await bot.claim_posts() == []


async def test_a_deleted_channel_turns_the_schedule_off(bot, clock, spot):
    clock.now += timedelta(hours=15)
    await report(bot, (await bot.claim_posts())[0], "channel deleted")
    clock.now += timedelta(hours=10)
    assert await bot.claim_posts() == [] and (await bot.change_schedule(5, ScheduleChange())).spot_channel is None


async def test_a_vote_during_an_edit_is_shown_by_the_next(bot, members, spot):
    await members[0].tap(spot.screen, "")
    [editing] = await bot.claim_posts()
    await members[1].tap(spot.screen, "")
    assert await bot.claim_posts() == []
    await report(bot, editing)
    assert "2 votes so far" in text_of((await delivered(bot))[0].screen)


async def test_nothing_tells_the_answer_before_the_reveal_and_a_late_vote_is_not_counted(bot, clock, members, spot):
    for member, option in zip(members[:2], spot.screen.choices, strict=False):
        await member.tap(await member.command("leaderboard", about=f"5 {member.name}"), "Join")
        await member.client.choose(member.name, option.id)
    with pytest.raises(Refusal, match="still open"):
        await bot.choose(members[0].name, f"c.why.{spot.id}")
    assert text_of(await members[0].command("leaderboard", about="5")).count("· 0 right") == 2

    clock.now += timedelta(hours=14)
    assert (await members[2].tap(spot.screen, "")).title == "Voting has closed"
    [revealed] = await delivered(bot)
    said = text_of(revealed.screen)
    assert "· 2 votes" in said and await members[0].count("votes") == 2
    assert text_of(await members[0].command("leaderboard", about="5")).count("· 1 right") == said.count("✓ · 1")


async def test_a_post_that_cannot_be_drawn_holds_up_no_other(bot, monkeypatch):
    async def broken(*_):
        raise RuntimeError

    monkeypatch.setitem(delivery._CONTENTS, "recap", broken)
    await bot.change_schedule(5, ScheduleChange(spot_channel=9, recap_channel=9, spot_hour=6))
    assert ["Spot of the day" in post.screen.title for post in await delivered(bot)] == [True]


async def test_a_week_in_which_nobody_did_anything_has_no_recap(bot):
    await bot.change_schedule(5, ScheduleChange(recap_channel=9, spot_hour=6))
    assert await bot.claim_posts() == []


async def test_a_poll_from_before_polls_had_an_end_still_tells_each_voter_at_once(player, members):
    await player.taps(await player.settle(await player.review(HAND)), "More", "Make a poll")
    async with player.coach.database.transaction() as connection:
        poll_id = await connection.fetchval("SELECT id FROM polls")
    told = text_of(await members[0].client.choose(members[0].name, f"v.{poll_id}.f"))
    assert "1 vote so far" in told and "What happened" in told


async def test_a_verdict_has_the_poll_button_in_a_server_only_and_it_posts_only_ones_own_hand(player, members):
    assert not choice(await player.settle(await player.review(HAND)), "Ask the channel")
    review = await members[0].settle(await members[0].review(HAND))
    assert not choice(await members[0].taps(review, "More"), "Make a poll")
    assert (await members[0].tap(review, "Ask the channel")).public
    with pytest.raises(Refusal, match="isn't in your record"):
        await members[1].tap(review, "Ask the channel")


async def test_a_poll_of_a_hand_in_play_shows_no_hidden_card(bot, clock, members):
    member = members[0]
    table = await member.taps(await member.deal("f f r250", "AsAh"), "Raise")
    page = await member.taps(table, "Why?")
    poll = await member.tap(page, "Ask the channel")
    assert "A♠ A♥" in poll.title and poll.public
    assert await member.count(r"polls WHERE line LIKE '%????%'") == await member.count("polls") == 2


async def test_a_finished_hand_a_replay_and_an_own_spot_each_take_one_tap(members):
    member = members[0]
    ended = await member.taps(await member.deal("f f r250", "AsAh"), "Fold")
    replayed = await member.taps(ended, "Why?", "Try it again", "Fold")
    await member.taps(ended, "Why?", "More", "Save as a drill")
    own = await member.taps(await member.client.choose(member.name, "d.own"), "Fold")
    for verdict in (ended, replayed, own):
        assert "A♠ A♥" in (await member.taps(verdict, "Ask the channel")).title


async def test_a_shared_drill_and_a_vote_are_exported_and_forgotten(members, spot):
    member = members[0]
    with pytest.raises(Refusal, match="Finish that day"):
        await member.client.choose(member.name, "c.share.20260316", "Kestrel")
    _, summary = await Pupil(member.name, member.client, member.coach).daily()
    await member.tap(summary, "Share", answer="Kestrel")
    await member.tap(spot.screen, "")
    with ZipFile(io.BytesIO((await member.command("export")).downloads[0].content)) as archive:
        files = {name.split("/")[0]: archive.read(name).decode() for name in archive.namelist()}
    assert "Kestrel" in files["posts"] and spot.id in files["votes"] and "polls" not in files
    await member.tap(await member.command("forget"), "Erase")
    assert [await member.count(rows) for rows in ("posts WHERE kind = 'share'", "votes", "posts")] == [0, 0, 1]
