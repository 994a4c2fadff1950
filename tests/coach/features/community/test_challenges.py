import asyncio
import io
import json
from datetime import timedelta
from zipfile import ZipFile

import pytest

from coach.api.wire import Refusal
from coach.features.community import challenges
from coach.features.community.challenge_deals import DEALS, deal_challenge
from coach.features.community.challenge_store import load_challenge
from coach.features.dealing.live_table import is_routine_fold
from engine.rules.cards import spell
from tests.players import choice, text_of


@pytest.fixture
async def invitation(members, bot, monkeypatch):
    """To a challenge of three deals."""
    monkeypatch.setattr(challenges, "deal_challenge", lambda seed: deal_challenge(seed)[:3])
    invitation = await members[0].command("challenge")
    await bot.claim_posts(invitation.post, 9)
    return invitation


async def enter(member, invitation):
    return await member.tap(invitation, "Play", answer=member.name[-7:])


async def play_out(member, screen):
    while not screen.title.startswith("Challenge ·"):
        screen = await member.settle(await member.tap(screen, "Fold", "Check", "Next deal", "Standings"))
    return screen


@pytest.mark.parametrize("seed", range(2))
def test_a_challenge_is_fixed_by_its_seed_and_most_deals_hold_a_decision(seed):
    deals = deal_challenge(seed)
    assert [each.line for each in deals] == [each.line for each in deal_challenge(seed)]
    assert len({each.line for each in deals}) == DEALS and all(each.heros_turn for each in deals)
    assert sum(is_routine_fold(each.hand) for each in deals) <= 3
    for deal in deals:
        called = deal.after(deal.hand.betting.check_or_call(), 0)
        slower = deal.after(deal.hand.betting.check_or_call(), 9)
        assert called.played_on(seed).line == slower.played_on(seed).line


async def test_a_challenge_needs_a_server(player):
    with pytest.raises(Refusal, match="Discord server"):
        await player.command("challenge")


async def test_no_deal_can_be_seen_before_it_is_played(members, invitation, coach):
    member, outsider, _ = members
    turn = await enter(member, invitation)
    for player, choice_id in (
        *((outsider, f"c.{page}") for page in (f"show.{invitation.post}", f"hand.{invitation.post}.0")),
        (outsider, turn.choices[0].id),
        *((member, f"c.hand.{invitation.post}.{deal}") for deal in (0, 1, 99)),
    ):
        with pytest.raises(Refusal, match=r"aren't in|haven't finished"):
            await player.client.choose(player.name, choice_id)
    assert (await member.client.choose(member.name, f"c.act.{invitation.post}.1.2.f")).title == turn.title

    with ZipFile(io.BytesIO((await member.command("export")).downloads[0].content)) as archive:
        files = {name.split("/")[0]: archive.read(name).decode() for name in archive.namelist()}
    async with coach.database.transaction() as connection:
        deals = (await load_challenge(connection, invitation.post)).deals
    assert json.loads(files["challenge_entries"])["name"] == "member0"
    assert not any(spell(hole) in str(files) for deal in deals for hole in deal.hand.holes)

    ended = await member.taps(turn, "Fold")
    more = await member.taps(ended, "Why?", "More")
    assert not choice(ended, "Ask the channel") and not choice(more, "Ask the channel")
    with pytest.raises(Refusal, match="Others may still play"):
        await member.tap(more, "Make a poll")


async def test_a_player_who_has_seen_the_deals_cannot_start_again_by_being_forgotten(members, invitation):
    member = members[0]
    await member.tap(await enter(member, invitation), "Fold")
    await member.tap(await member.command("forget"), "Erase")
    with pytest.raises(Refusal, match="only once"):
        await enter(member, invitation)
    assert await member.count("challenge_entries") == 0


async def test_a_doubled_or_stale_tap_changes_nothing(members, invitation):
    member = members[0]
    turn, _ = await asyncio.gather(enter(member, invitation), enter(member, invitation))
    screens = await asyncio.gather(member.tap(turn, "Fold"), member.tap(turn, "Fold"))
    assert sorted(bool(each.notice) for each in screens) == [False, True]
    assert "nothing changed" in (await member.tap(turn, "Call")).notice
    assert await member.count("hands") == await member.count("challenge_entries WHERE played = 1") == 1


async def test_at_the_deadline_those_who_finished_are_ranked_and_the_rest_are_not_named(
    members, invitation, bot, clock
):
    late = await enter(members[2], invitation)
    for member in members[:2]:
        standings = await play_out(member, await enter(member, invitation))
    with pytest.raises(Refusal, match="still playing"):
        await members[0].client.choose(members[0].name, f"c.end.{invitation.post}")
    clock.now += timedelta(hours=24)
    with pytest.raises(Refusal, match="is over"):
        await members[2].tap(late, "Fold")
    [result] = await bot.claim_posts()
    said = text_of(result.screen)
    assert "a tie" in said and said.count("#1 ") == 2 and "played alike" in said
    assert "1 player didn't finish" in said and "member2" not in said
    assert (await members[1].taps(standings, "2 ·", "Why?", "More", "Make a poll")).notice


async def test_the_score_is_what_the_decisions_cost_and_a_forgotten_player_leaves_it(members, invitation, bot, clock):
    await play_out(members[0], await enter(members[0], invitation))
    standings = await play_out(members[1], await members[1].taps(await enter(members[1], invitation), "All-in"))
    async with members[0].coach.database.transaction() as connection:
        query = "SELECT player_id, sum(loss_bb) FROM hands JOIN decisions ON id = hand_id GROUP BY 1 ORDER BY 2"
        costs = await connection.fetch(query)
    for place, (player, cost) in enumerate(costs, 1):
        assert f"#{place} {player[-7:]} · cost {round(cost, 1):g} ·" in text_of(standings)

    await members[0].tap(await members[0].command("forget"), "Erase")
    clock.now += timedelta(hours=24)
    said = text_of((await bot.claim_posts())[0].screen)
    assert "member0" not in said and "member1" in said and "fewer than two" in said
