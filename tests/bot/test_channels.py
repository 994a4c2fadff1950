import discord

from tests.bot.harness import has, has_verdict, remarks, text


async def test_play_in_a_channel_opens_a_private_thread_and_shows_the_channel_nothing(world):
    result = await world.member.slash(world.channel, "play")
    [handle] = world.channel.threads
    thread = world.env.bot.get_channel(handle.id)
    assert thread.is_private()
    assert {each.id for each in await thread.fetch_members()} == {world.user.id, world.env.bot.user.id}
    assert result.response.ephemeral
    assert handle.last_message.jump_url in result.response.content
    assert world.seen_by_others() == []
    # simcord ignores this field. On Discord, false would stop the bot from adding the player.
    [creation] = [each for each in world.env.http_requests if each.path.endswith("/threads")]
    assert creation.json["invitable"]


async def test_a_second_play_reuses_the_thread_even_after_a_restart(world):
    await world.member.slash(world.channel, "play")
    await world.member.slash(world.channel, "play")
    await world.restart_bot()
    await world.member.slash(world.channel, "play")
    [thread] = world.channel.threads
    inside = (await world.member.slash(thread, "play")).response
    assert not inside.ephemeral
    assert len(world.channel.threads) == 1
    assert len([message for message in thread.history() if message.embeds]) == 4


async def test_each_player_has_a_thread_of_their_own(world):
    stranger = world.guild.add_member(world.env.create_user("stranger"))
    await world.member.slash(world.channel, "play")
    await stranger.slash(world.channel, "play")
    names = [f"Railbird · player · {world.user.id}", f"Railbird · stranger · {stranger.id}"]
    assert [thread.name for thread in world.channel.threads] == names


async def test_whoever_takes_a_players_username_is_not_let_into_their_thread(world):
    namesake = world.guild.add_member(world.env.create_user("player"))
    await world.member.slash(world.channel, "play")
    await namesake.slash(world.channel, "play")
    first, _ = world.channel.threads
    assert namesake.id not in {each.id for each in await world.env.bot.get_channel(first.id).fetch_members()}


async def test_a_thread_stays_a_players_own_after_they_change_their_username(world):
    await world.member.slash(world.channel, "play")
    [thread] = world.channel.threads
    await world.env.bot.get_channel(thread.id).edit(name=f"Railbird · former_name · {world.user.id}")
    await world.env.settle()
    await world.member.slash(world.channel, "play")
    assert len(world.channel.threads) == 1
    assert not (await world.member.slash(thread, "play")).response.ephemeral


async def test_a_thread_of_the_first_release_works_from_inside_and_is_not_handed_out(world):
    await world.member.slash(world.channel, "play", table=2)
    [thread] = world.channel.threads
    await world.env.bot.get_channel(thread.id).edit(name="Railbird · player · table 2")
    await world.env.settle()
    inside = (await world.member.slash(thread, "play")).response
    assert not inside.ephemeral and "Table 2" in inside.content
    await world.member.slash(world.channel, "play", table=2)
    assert len(world.channel.threads) == 2


async def test_the_permissions_in_the_invite_link_are_enough_to_play(world):
    invited = discord.Permissions(int(world.announced[0].rpartition("permissions=")[2]))
    channel = await world.channel_without(*(name for name, given in invited if not given))
    await world.member.slash(channel, "play")
    table = await world.play_until(channel.threads[0].last_message, has_verdict)
    assert table.channel_id == channel.threads[0].id


async def test_a_tap_in_an_archived_thread_reopens_it(world):
    await world.member.slash(world.channel, "play")
    [thread] = world.channel.threads
    table = await world.play_until(thread.last_message, lambda table: has(table, "Other"))
    await world.env.bot.get_channel(thread.id).edit(archived=True)
    await world.env.settle()
    await world.tap(table, ("Check", "Call"))
    assert not (await world.env.bot.fetch_channel(thread.id)).archived
    assert has_verdict(world.now(table))


async def test_a_player_in_a_server_can_ask_for_a_dm(world):
    result = await world.member.slash(world.channel, "play", dm=True)
    assert world.dm.last_message.jump_url in result.response.content
    assert not world.channel.threads


async def test_with_closed_dms_the_table_opens_in_a_thread(world):
    world.close_dms()
    result = await world.member.slash(world.channel, "play", dm=True)
    assert "DMs are closed" in result.response.content
    assert world.channel.threads[0].last_message.jump_url in result.response.content


async def test_dms_that_are_opened_too_fast_are_not_called_closed(world):
    reason = "You are opening direct messages too fast"
    world.env.inject_error("POST", "/users/@me/channels", status=403, code=40003, message=reason)
    said = (await world.member.slash(world.channel, "play", dm=True)).response.content
    assert reason in said and "closed" not in said and world.channel.threads[0].last_message.jump_url in said


async def test_a_missing_thread_permission_is_named_and_the_table_opens_in_a_dm(world):
    channel = await world.channel_without("create_private_threads")
    result = await world.member.slash(channel, "play")
    assert "give me: Create Private Threads." in result.response.content
    assert world.dm.last_message.jump_url in result.response.content
    assert not channel.threads


async def test_with_neither_place_open_both_reasons_are_given(world):
    world.close_dms()
    [remark] = remarks(await world.member.slash(await world.channel_without("send_messages_in_threads"), "play"))
    assert "Send Messages in Threads" in remark
    assert "DMs are closed" in remark


async def test_in_a_channel_help_stats_and_quit_are_for_the_player_alone(world):
    for command, words in (("stats", "Your stats"), ("quit", "aren't at a table"), ("help", "/review")):
        answer = (await world.member.slash(world.channel, command)).response
        assert answer.ephemeral
        assert words in text(answer)
    [where] = (await world.try_tap(answer, "Play")).followups
    assert where.ephemeral
    assert world.channel.threads[0].last_message.jump_url in where.content
    assert world.seen_by_others() == []
