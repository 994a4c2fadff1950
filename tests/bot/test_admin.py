import discord
import pytest

from tests.bot.harness import has, remarks, text


@pytest.fixture
async def admin(world):
    role = world.guild.create_role("admins", permissions=discord.Permissions(manage_guild=True))
    member = world.guild.add_member(world.env.create_user("admin"), roles=[role])
    await world.env.settle()
    return member


async def test_setup_keeps_railbird_to_a_channel_and_its_threads(world, admin):
    other = world.guild.create_text_channel("general")
    shown = (await admin.slash(other, "setup", add_channel=world.channel, claude=10)).response
    assert shown.ephemeral and f"<#{world.channel.id}>" in text(shown) and "10%" in text(shown)
    assert "certain channels" in (await world.member.slash(other, "play")).response.content
    await world.member.slash(world.channel, "play")
    await world.tap(world.channel.threads[0].last_message, "")


async def test_setup_keeps_railbird_to_a_role(world, admin):
    role = world.guild.create_role("players")
    holder = world.guild.add_member(world.env.create_user("holder"), roles=[role])
    await admin.slash(world.channel, "setup", add_role=role)
    assert "certain roles" in (await world.member.slash(world.channel, "play")).response.content
    assert "waiting for you" in (await holder.slash(world.channel, "play")).response.content


async def test_a_blocked_user_loses_their_buttons_and_can_still_have_their_data_and_be_forgotten(world, admin):
    await world.member.slash(world.channel, "play")
    await admin.slash(world.channel, "setup", block=world.member)
    [remark] = remarks(await world.try_tap(world.channel.threads[0].last_message, ""))
    assert "off for you" in remark
    [files] = (await world.member.slash(world.channel, "export")).followups
    assert files.ephemeral and files.attachments[0].filename == "railbird-1.zip"
    asking = (await world.member.slash(world.channel, "forget")).response
    assert asking.ephemeral and has(asking, "Keep it")
    await world.try_tap(asking, "Erase")
    assert "forgotten" in text(world.now(asking))
    assert world.seen_by_others() == []


async def test_setup_is_not_for_an_ordinary_member_even_if_the_server_shows_it_to_them(world):
    [setup] = [each for each in await world.env.bot.tree.fetch_commands() if each.name == "setup"]
    world.guild.set_command_permissions(setup, {world.member: True})
    assert "Manage Server" in (await world.member.slash(world.channel, "setup", solving=0)).response.content


async def test_no_message_may_mention_anyone(world):
    await world.member.slash(world.channel, "glossary", term="@everyone")
    await world.member.slash(world.channel, "play")
    await world.user.send_dm(f"@everyone <@{world.user.id}>")
    sent = [each.json for each in world.env.http_requests if isinstance(each.json, dict) and each.json.get("content")]
    assert len(sent) >= 3 and all(each["allowed_mentions"]["parse"] == [] for each in sent)
