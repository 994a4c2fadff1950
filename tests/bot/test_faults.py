"""Discord's own failures, by the codes in its documentation."""

import pytest

from tests.bot.harness import has, has_verdict, remarks


async def own_turn(world, table=None):
    return await world.play_until(table or await world.deal(), lambda table: has(table, "Other"))


async def test_with_an_expired_token_the_table_is_edited_as_an_ordinary_message(world):
    table = await own_turn(world)
    world.env.inject_error("*", "/webhooks/*", status=401, code=50027, times=None)
    await world.tap(table, ("Check", "Call"))
    assert has_verdict(world.now(table))


async def test_with_an_expired_token_a_private_answer_goes_to_the_players_dms(world):
    world.env.inject_error("*", "/webhooks/*", status=401, code=50027, times=None)
    await world.member.slash(world.channel, "glossary", term="pot odds")
    assert world.dm.last_message.embeds and world.seen_by_others() == []


async def test_a_table_whose_message_was_deleted_comes_back_in_a_new_one(world):
    table = await own_turn(world)
    world.env.inject_error("PATCH", "/webhooks/*", status=404, code=10008)
    [again] = (await world.tap(table, ("Check", "Call"))).followups
    assert has_verdict(world.now(again))


async def test_a_thread_that_is_archived_before_the_verdict_is_reopened_for_it(world):
    await world.member.slash(world.channel, "play")
    table = await own_turn(world, world.channel.threads[0].last_message)
    world.env.inject_error("PATCH", "/webhooks/*", status=400, code=50083)
    world.env.inject_error("PATCH", "/channels/*/messages/*", status=400, code=50083)
    await world.tap(table, ("Check", "Call"))
    assert has_verdict(world.now(table))


async def test_after_its_thread_is_deleted_a_table_carries_on_in_a_new_one(world):
    await world.member.slash(world.channel, "play")
    [thread] = world.channel.threads
    title = thread.last_message.embeds[-1].title
    await world.env.bot.get_channel(thread.id).delete()
    await world.member.slash(world.channel, "play")
    [new] = world.channel.threads
    assert new.id != thread.id and new.last_message.embeds[-1].title == title


async def test_at_the_cap_on_active_threads_the_table_opens_in_a_dm(world):
    reason = "Maximum number of active threads reached"
    world.env.inject_error("POST", "/channels/*/threads", status=400, code=160006, message=reason)
    said = (await world.member.slash(world.channel, "play")).response.content
    assert reason in said and world.dm.last_message.jump_url in said


@pytest.mark.parametrize("status", [429, 500])
async def test_when_discord_refuses_an_edit_the_player_is_told_and_the_next_tap_catches_up(world, status):
    table = await own_turn(world)
    world.env.inject_error("PATCH", "/webhooks/*", status=status)
    [remark] = remarks(await world.try_tap(table, ("Check", "Call")))
    assert "Nothing is lost" in remark
    await world.try_tap(table, ("Check", "Call"))
    assert has_verdict(world.now(table))


async def test_quitting_archives_the_tables_thread(world):
    await world.member.slash(world.channel, "play")
    [thread] = world.channel.threads
    await world.member.slash(thread, "quit")
    assert world.env.backend.get_channel(thread.id).thread_metadata.archived
