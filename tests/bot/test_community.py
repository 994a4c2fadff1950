import asyncio
import re
from collections import Counter

import discord
import pytest

from bot import posts
from coach.api.client import CoachClient
from coach.api.wire import Unavailable
from coach.features.community import daily_spot
from engine.rules.betting import Street
from tests.bot.club import NAMES, Club
from tests.bot.hands import stars
from tests.bot.harness import button, has, has_verdict, labels, pictures, remarks, text


@pytest.fixture
async def club(world, service, monkeypatch):
    """Its spots are all before the flop, where a verdict takes no solve."""
    monkeypatch.setattr(daily_spot, "_STREETS", (Street.PREFLOP,) * 7)
    club = Club(world, service)
    club.set_clock(0, 6)
    await world.env.settle()
    return club


def is_revealed(post):
    return "The answer:" in text(post) and labels(post) == ["Why?"]


def names_in(*shown):
    return {
        name for name in (*NAMES, "admin", "player", r"@\d+") for post in shown if re.search(rf"{name}\b", text(post))
    }


async def test_a_week_of_spots_through_a_restart_a_deleted_channel_and_a_lost_permission(club, world, service):
    channel = world.guild.create_text_channel("spots")
    await club.wait_until(0, 7)
    assert club.posts(channel) == club.posts() == []
    await club.setup(spot_channel=channel, recap_channel=world.channel, spot_hour=9, reveal_hour=18)
    for member in club.members[:2]:
        await world.try_tap((await member.slash(world.channel, "leaderboard")).response, "Join", member)
    revealed, right = [], Counter()

    for day in range(7):
        before = len(club.posts(channel))
        if day == 4:
            await club.deny(channel, "send_messages")
            await club.wait_until(day, 9)
            assert len(club.posts(channel)) == before and "I need: Send Messages" in text(await club.setup())
            await club.deny(channel)
        await club.wait_until(day, 10 if day == 4 else 9)
        [post] = club.posts(channel)[before:]
        unvoted, options = text(post), labels(post)
        assert "Spot of the day" in post.content and len(await pictures(post)) == 1

        for count, (member, option) in enumerate(zip(club.members, (0, 1, day % 2), strict=True), 1):
            answer = await club.vote(member, post, option)
            assert answer.ephemeral and labels(post)[option].lower() in answer.content and not has_verdict(answer)
            counted = "1 vote so far" if count == 1 else f"{count} votes so far"
            assert text(world.now(post)) == unvoted.replace("0 votes so far", counted)
        assert "only the first vote counts" in text(await club.vote(club.members[0], post, 1))

        if day == 1:
            service.stop()
            service.start()
            await world.restart_bot()
        if day == 2:
            await club.delete(channel)
            channel, before = world.guild.create_text_channel("spots-again"), 0
            await club.setup(spot_channel=channel)
            [post] = club.posts(channel)
            assert "3 votes so far" in text(post)
        if day == 5:
            await club.deny(channel, "view_channel")
            await club.wait_until(day, 18)
            assert not is_revealed(world.now(post))
            await club.deny(channel)
        else:
            await club.wait_until(day, 17)
            assert not is_revealed(world.now(post)) and post.id not in [each.id for each in channel.threads]

        await club.wait_until(day, 19)
        [post] = club.posts(channel)[before:]
        assert is_revealed(post) and sum(map(int, re.findall(r"· (\d) \(", text(post)))) == 3
        assert [each.name for each in channel.threads if each.id == post.id] == [post.content[2:].split(" · ")[0]]
        why = (await world.try_tap(post, "Why?", club.members[1])).response
        assert why.ephemeral and "Your vote" in why.content and has_verdict(why)
        revealed.append(post)
        right.update(name for name, option in zip(NAMES[:2], options, strict=False) if f"{option} ✓" in text(post))

    assert len({post.content for post in revealed}) == 7 and not names_in(*revealed)
    assert sum(each.path.endswith("/threads") for each in world.env.http_requests) == 7
    assert club.posts() == []
    await club.wait_until(7, 9)
    [recap] = club.posts()
    assert "21 votes on 7 spots" in text(recap) and names_in(recap) == set(right) != set()
    assert all(f"{name} · {count} right" in text(recap) for name, count in right.items())
    assert has((await world.try_tap(recap, "Join", club.members[2])).response, "Join")


async def test_a_spot_that_was_sent_but_never_reported_is_found_and_not_sent_again(club, world, monkeypatch):
    async def lost(*_):
        raise Unavailable("The bot died before it could say so.")

    await club.setup(spot_channel=world.channel)
    with monkeypatch.context() as patch:
        patch.setattr(CoachClient, "report_post", lost)
        await club.wait_until(0, 12)
    await world.restart_bot()
    await club.wait_until(0, 13)
    [post] = club.posts()
    await club.vote(club.members[0], post, 0)
    await club.wait_until(0, 20)
    [post] = club.posts()
    assert is_revealed(post) and len(world.channel.threads) == 1


async def test_a_spot_that_a_moderator_deletes_is_not_posted_again(club, world):
    await club.setup(spot_channel=world.channel)
    await club.wait_until(0, 12)
    world.env.backend.delete_message(world.channel.id, club.posts()[0].id)
    await club.wait_until(0, 20)
    assert club.posts() == []
    await club.wait_until(1, 12)
    assert len(club.posts()) == 1


async def test_a_members_name_stays_text(club, world):
    member = world.guild.add_member(world.env.create_user("loud"), nick="@everyone **[a](http://b)**")
    await member.slash(world.channel, "challenge")
    await world.try_tap(club.posts()[0], "Play", member)
    assert r"\@everyone \*\*\[a](http\://b)\*\*" in text(club.posts()[0])


async def test_a_shard_that_does_not_hold_the_server_delivers_its_posts_too(club, world, monkeypatch):
    await club.setup(spot_channel=world.channel)
    monkeypatch.setattr(world.env.bot, "get_channel", lambda _: None)
    for hour in (12, 20):
        club.set_clock(0, hour)
        await world.env.bot.posts.refresh()
    [post] = club.posts()
    assert is_revealed(post) and len(world.channel.threads) == 1


async def test_the_bot_makes_its_rounds_unasked_and_goes_on_after_an_error(club, world, monkeypatch):
    rounds, reported = [], asyncio.Event()

    async def fail_once(request):
        rounds.append(request)
        if len(rounds) == 1:
            raise RuntimeError
        if request.url.path.startswith("/v1/posts/"):
            reported.set()

    await club.setup(spot_channel=world.channel)
    club.set_clock(0, 12)
    world.http.event_hooks["request"].append(fail_once)
    monkeypatch.setattr(posts, "_EVERY", 0)
    running = asyncio.create_task(world.env.bot.posts.run())
    await asyncio.wait_for(reported.wait(), 60)
    running.cancel()
    assert len(club.posts()) == 1


async def test_a_challenge_from_its_invitation_to_its_result(club, world):
    first, second, onlooker = club.members
    await onlooker.slash(world.channel, "challenge")
    [invitation] = club.posts()
    assert not names_in(invitation) and not invitation.attachments and not invitation.message.interaction_metadata

    tables = [(await world.try_tap(invitation, "Play", member)).response for member in (first, second)]
    assert all(each.ephemeral for each in tables) and await pictures(tables[0]) == await pictures(tables[1])
    assert "**Playing:** Avocet and Bittern" in text(world.now(invitation))
    standings = await club.play_out(first, tables[0], ("Fold", "Check"))
    assert "Avocet · cost" in text(standings) and not has(standings, "End it")
    assert "cost" not in text(world.now(invitation)).replace("decisions cost", "")

    await world.try_tap(tables[1], "Raise", second)
    await world.restart_bot()
    resumed = (await world.try_tap(invitation, "Play", second)).response
    standings = await club.play_out(second, resumed, ("Fold", "Check"))
    await world.try_tap(standings, "End it", second)

    [result] = club.posts()
    assert "Challenge over" in result.content and "Where they differed most: deal 1," in text(result)
    assert "Avocet: fold" in text(result) and "Bittern: raise" in text(result)
    assert names_in(result) == {"Avocet", "Bittern"} and len(await pictures(result)) == 1
    assert [each.name for each in world.channel.threads] == ["Challenge result"]
    assert "weren't in" in remarks(await world.try_tap(result, "My hands", onlooker))[0]


async def reviewed_in_thread(world, channel):
    await world.member.slash(channel, "review", file=("hand.txt", stars().encode()))
    return channel.threads[0].last_message


async def test_one_tap_on_a_verdict_posts_one_poll_which_is_revealed_like_a_spot(club, world):
    review = await reviewed_in_thread(world, world.channel)
    ask = button(world.now(review), "Ask the channel")
    told = [remarks(each)[0] for each in await world.tap_ids(review, ask, ask)]
    assert sorted("posted already" in each for each in told) == [False, True]
    [poll] = club.posts()
    assert has_verdict(world.now(review)) and not re.search("north|south|K♥|Blunder", text(poll))
    answer = await club.vote(club.members[0], poll, 0)
    assert not has_verdict(answer) and "1 vote so far" in text(world.now(poll))
    await club.wait_until(0, 15)
    [poll] = club.posts()
    assert is_revealed(poll) and not names_in(poll) and poll.id in [each.id for each in world.channel.threads]
    assert "BB had `K♥" in text((await world.try_tap(poll, "Why?", club.members[0])).response)


@pytest.mark.parametrize(("who", "said"), [("bot", "give me: Send Messages"), ("member", "You can't write")])
async def test_a_poll_that_may_not_be_posted_says_why_and_does_not_turn_up_later(club, world, who, said):
    denied = {world.guild.me if who == "bot" else world.member: discord.PermissionOverwrite(send_messages=False)}
    channel = world.guild.create_text_channel("strict", overwrites=denied)
    review = await reviewed_in_thread(world, channel)
    assert said in remarks(await world.try_tap(review, "Ask the channel"))[0]
    await club.wait_until(0, 7)
    assert club.posts(channel) == []


async def test_a_typed_poll_works_with_the_permissions_of_an_earlier_invite(club, world):
    await club.deny(world.channel, "send_messages", "create_public_threads", "read_message_history")
    await world.user.send_dm(stars())
    await world.tap(review := world.dm.last_message, "More")
    assert "/poll" in remarks(await world.try_tap(review, "Make a poll"))[0]
    await world.member.slash(world.channel, "poll")
    [poll] = club.posts()
    await club.vote(club.members[0], poll, 0)
    assert "1 vote so far" in text(world.now(poll))


async def test_the_invites_permissions_are_enough_for_a_spot_and_its_thread(club, world):
    invited = discord.Permissions(int(world.announced[0].rpartition("permissions=")[2]))
    await club.deny(world.channel, *(name for name, given in invited if not given))
    assert "⚠️" not in text(await club.setup(spot_channel=world.channel))
    await club.wait_until(0, 12)
    await club.wait_until(0, 20)
    assert is_revealed(club.posts()[0]) and len(world.channel.threads) == 1


async def test_share_posts_the_drills_line_once_under_the_players_name(world):
    await world.member.slash(world.channel, "drill")
    drill = world.channel.threads[0].last_message
    while not has(world.now(drill), "Share"):
        await world.tap(drill, ("Fold", "Check", "Next spot", "Finish"))
    for _ in range(2):
        await world.try_tap(drill, "Share")
    [shared] = world.seen_by_others()
    assert shared.content == world.now(drill).content and "player did" in text(shared) and has(shared, "Try it")


async def test_a_new_server_is_welcomed_once_where_everyone_may_write(club, world):
    guild = world.env.create_guild()
    closed = {guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    rules, general = guild.create_text_channel("rules", overwrites=closed), guild.create_text_channel("general")
    await club.announce_joining(guild)
    await world.restart_bot()
    [welcome] = general.history()
    assert "/setup" in text(welcome) and rules.history() == []


async def test_the_panel_opens_a_members_own_thread_and_stays_as_it_is(club, world):
    assert "for you to pin" in (await club.setup(start_here=world.channel)).content
    [panel] = club.posts()
    assert "private thread" in remarks(await world.try_tap(panel, "Play", club.members[0]))[0]
    assert [text(each) for each in club.posts()] == [text(panel)]
    assert "Hand 1" in world.channel.threads[0].last_message.content


async def test_setup_explains_its_options_and_refuses_an_unknown_zone_whole(club, world):
    assert "doesn't know the time zone" in (await club.setup(spot_channel=world.channel, time_zone="Mars")).content
    shown = text(await club.setup(time_zone="Chicago"))
    assert "**Spot of the day** off" in shown and "America/Chicago" in shown
    options = {each.name for each in world.env.bot.tree.get_command("setup").parameters}
    assert options - set(re.findall("`(.+?)`", shown)) == {"remove_channel", "remove_role", "unblock"}
    other = world.guild.create_text_channel("other")
    assert "Buttons won't work" in text(await club.setup(spot_channel=other, add_channel=world.channel))


async def test_a_server_that_removes_the_bot_has_its_posts_stopped(club, world):
    await club.setup(spot_channel=world.channel)
    club.set_clock(0, 12)
    world.env.backend.remove_guild(world.guild.id)
    await world.env.settle()
    assert await CoachClient(world.http).claim_posts() == []
