"""In a server, the channel sees only what a member posts. An ephemeral screen is as complete as any other."""

import asyncio
from dataclasses import replace

import pytest

from coach.platform.claude import Claude
from coach.service.api import create_app
from tests import service as service_module
from tests.bot.crawl import POLISHED, Crawl, narrow_kind
from tests.bot.hands import phh, stars
from tests.bot.harness import button, has, has_verdict, remarks, text
from tests.claude import stand_in
from tests.sessions import all_folded
from tests.tour import variant_of

NEEDED = {"chart": {"position": "BTN"}, "icm": {"stacks": "5000, 3000", "prizes": "65, 35"}}


@pytest.fixture
async def claude(monkeypatch):
    """Give the coach a stand-in for Claude. Request this fixture before `world`."""
    async with stand_in() as server:
        settings = server.settings(claude_player_tokens=500_000)
        server.reply = lambda body: "Look: " + body["messages"][0]["content"].split("\n")[1] + " That is it."

        def polishing_app(coach, token):
            return create_app(replace(coach, claude=Claude(settings, coach.redis)), token)

        monkeypatch.setattr(service_module, "create_app", polishing_app)
        yield server


def commands(world):
    """The name of every command but /review, which opens a form."""
    return sorted(set(world.member.available_commands(world.channel)) - {"review"})


async def tap_in_ephemeral(world, place, label):
    """Press one of a reviewed hand's More… buttons in an ephemeral message. Gives that message, and the result."""
    await world.user.send_dm(stars())
    await world.tap(review := world.dm.last_message, "More")
    shown = (await world.member.slash(place, "forget")).response
    [result] = await world.tap_ids(shown, button(world.now(review), label))
    return world.now(shown), result


async def own_thread(world):
    await world.member.slash(world.channel, "play")
    return world.channel.threads[0]


@pytest.mark.parametrize(
    ("kind_of", "into_threads"), [(variant_of, False), pytest.param(narrow_kind, True, marks=pytest.mark.slow)]
)
async def test_every_screen_reached_from_a_private_one_stays_private_and_gets_its_verdict(
    claude, world, drill_spots, kind_of, into_threads
):
    await world.user.send_dm(stars())
    await world.tap(review := world.dm.last_message, "More")
    await world.try_tap(review, "Make a poll")
    await world.member.slash(world.channel, "poll")
    [poll] = world.seen_by_others()

    crawl = Crawl(world, kind_of, into_threads=into_threads)
    await crawl.do(world.try_tap(poll, "Fold"))
    for name, content in (("session.txt", all_folded(25)), ("whose.phh", phh("north", "south"))):
        await crawl.do(world.member.slash(world.channel, "review", file=(name, content.encode())))
    table = (await own_thread(world)).last_message
    while not has(world.now(table), "Next hand"):
        await crawl.do(world.tap(table, ("Fold", "Check")))
    for command in commands(world):
        if command not in ("poll", "challenge", "quit"):
            await crawl.do(world.member.slash(world.channel, command, **NEEDED.get(command, {})))
    for typed in (stars(2), "no hand"):
        form = await world.member.slash(world.channel, "review")
        await crawl.do(world.member.submit_modal(form, {"answer": typed}))
    await crawl.press_all()
    await crawl.do(world.member.slash(world.channel, "quit"))
    await crawl.press_all(erasing=True)
    print(len(crawl.pressed), "kinds of button;", dict(crawl.seen))
    assert all(crawl.seen[each] for each in ("verdicts", "polish", "downloads", "refusals", "forms"))


@pytest.mark.parametrize("in_thread", [False, True], ids=["in a channel", "in a thread, which moderators can read"])
async def test_a_hand_exported_from_an_ephemeral_screen_is_ephemeral(world, in_thread):
    _, result = await tap_in_ephemeral(world, await own_thread(world) if in_thread else world.channel, "Export")
    [files] = result.followups
    assert files.ephemeral and len(files.attachments) == 2


async def test_with_an_expired_token_an_export_asked_for_in_a_thread_goes_to_the_players_dms(world):
    thread = await own_thread(world)
    world.env.inject_error("*", "/webhooks/*", status=401, code=50027, times=None)
    await world.member.slash(thread, "export")
    assert world.dm.last_message.attachments[0].filename == "railbird-1.zip" and len(thread.history()) == 1


async def test_a_polls_refusal_is_for_the_player_alone(world):
    [remark] = remarks(await world.member.slash(world.channel, "poll"))
    assert "Pick a hand first" in remark and world.seen_by_others() == []


async def test_with_the_coach_down_every_command_says_so_to_the_player_alone(world, service):
    service.stop()
    for command in set(commands(world)) - {"help"}:
        [remark] = remarks(await world.member.slash(world.channel, command, **NEEDED.get(command, {})))
        assert "isn't answering" in remark
    assert world.seen_by_others() == []


async def test_a_verdict_and_its_polish_arrive_in_an_ephemeral_message(claude, world):
    replay, _ = await tap_in_ephemeral(world, world.channel, "Try it again")
    await world.try_tap(replay, "Fold")
    replay = world.now(replay)
    assert replay.ephemeral and has_verdict(replay)
    await world.try_tap(replay, "Why?")
    assert world.now(replay).ephemeral and POLISHED in text(world.now(replay))


async def test_a_verdict_that_outlasts_an_ephemeral_messages_token_comes_in_the_players_thread(world):
    replay, _ = await tap_in_ephemeral(world, world.channel, "Try it again")

    async def delay_the_verdict(request):
        if b"y.show" in request.content:
            await asyncio.sleep(16 * 60)

    world.http.event_hooks["request"].append(delay_the_verdict)
    await world.try_tap(replay, "Fold")
    await world.env.advance_time(16 * 60 + 1)
    assert has_verdict(world.channel.threads[0].last_message) and world.seen_by_others() == []
