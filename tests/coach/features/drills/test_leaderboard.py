from datetime import timedelta
from types import SimpleNamespace

import pytest

from coach.api.wire import Refusal
from coach.features.community.recap import recap_content
from coach.service.routing import run
from tests.players import text_of


async def board(player, about):
    return await run(player.coach, player.name, "leaderboard", about=about)


async def test_only_those_who_join_are_ranked_by_the_last_weeks_shared_spots(player, stranger, clock):
    await player.daily(lambda question: question.number != 0)
    await stranger.daily(lambda question: question.number < 3)
    screen = await board(player, "42 Ann Lee")
    assert "Nobody has joined" in text_of(screen) and await player.count("leaderboard_members") == 0
    assert "#1 Ann Lee (you) · 2 right" in text_of(await player.tap(screen, "Join"))
    await stranger.tap(await board(stranger, "42 **Bo**\n\0@everyone"), "Join")
    screen = await board(player, "42 A new name")
    assert "#1 **Bo** @everyone · 3 right\n#2 Ann Lee (you) · 2 right" in text_of(screen)
    assert "Nobody has joined" in text_of(await board(player, "43 Ann Lee"))

    clock.now += timedelta(6)
    assert "2 right" in text_of(await board(player, "42"))
    clock.now += timedelta(1)
    assert "#1 Ann Lee (you) · 0 right" in text_of(await board(player, "42"))
    assert "Ann" not in text_of(await player.tap(screen, "Leave")) and await player.count("leaderboard_members") == 1


async def test_a_leaderboard_needs_a_server_and_joining_needs_a_name(player):
    for about in ("", "poker night"):
        with pytest.raises(Refusal, match="Discord server"):
            await board(player, about)
    with pytest.raises(Refusal, match="expired"):
        await player.choose("d.join.42")


async def test_someone_who_joined_before_there_were_recaps_is_named_in_one_only_once_they_agree(player, clock):
    await player.tap(await board(player, "42 Ann"), "Join")
    async with player.coach.database.transaction() as connection:
        await connection.execute("UPDATE leaderboard_members SET in_recap = DEFAULT")
    await player.daily(lambda question: True)
    week = SimpleNamespace(server_id="42", day=clock.now.date())
    assert await recap_content(player.coach, week) is None
    await player.tap(await board(player, "42 Ann"), "Name me in the weekly recap")
    assert "#1 Ann · 3 right" in text_of((await recap_content(player.coach, week)).screen)
