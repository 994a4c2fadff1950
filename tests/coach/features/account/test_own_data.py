import io
import json
from collections import Counter
from dataclasses import replace
from datetime import timedelta
from zipfile import ZipFile

import pytest

from coach.api.choices import parse_choice
from coach.api.wire import Refusal
from coach.features.account import export, forget
from coach.features.community.choices import (
    ActInChallenge,
    EndChallenge,
    EnterChallenge,
    ExplainPoll,
    ShowChallenge,
    ShowChallengeHand,
)
from coach.features.course.choices import AnswerQuiz, AnswerTest, ShowQuiz, ShowTest
from coach.features.study.choices import Vote
from coach.platform.table_keys import LAST_CHANGED_KEY
from engine.rules.cards import spell
from tests.players import Player, text_of
from tests.sessions import folded
from tests.tour import KINDS, NAMED, class_of, tour

NOBODYS = {"migrations", "servers", "drill_spots", "drill_stock", "spot_ratings", "erasures", "schedules", "challenges"}
IN_A_CHALLENGE = {EnterChallenge, ShowChallenge, ActInChallenge, ShowChallengeHand, EndChallenge}
ANYONES = {Vote, ExplainPoll, *IN_A_CHALLENGE, ShowQuiz, AnswerQuiz, ShowTest, AnswerTest}
"""A poll is public, a challenge shows each entrant their own play, and a quiz's id is only a seed."""
NOT_SHOWN_ON_A_TOUR = {
    "p.end": ["p.wrong.{}.0", "s.{}.0.z.go.play", "g.h.{}.l", "g.h.{}.a0"],
    "p.act": ["l.say.{}.0.1.0"],
    "d.try": ["d.tried.{}", "d.round.{}", "m.share.{}.no"],
    "d.own": ["d.own.{}.size"],
    "w.back": ["w.deal.{}.4c", "w.act.{}.c"],
    "y.act": ["y.show.{}", "y.act.{}.size"],
    "b.show": ["b.open.{}", "b.on.{}", "b.pass.{}.0.2", "b.end.{}.0", "b.move.{}.0", "b.act.{}.0.f"],
    "b.part": ["b.game.{}.live", "b.who.{}.bb", "b.seat.{}.bb.co", "b.own.{}.bb.chips", "b.out.{}.bb"],
    "r.ask": ["r.read.{}", "r.drop.{}", "r.share.{}.yes"],
    # The tour sees the first only if it stops a review before the grading has ended.
    "r.watch": ["r.start.{}", "r.stats.{}", "a.them.{}.0", "a.upload.{}"],
}


async def rows(coach):
    async with coach.database.transaction() as connection:
        tables = [row[0] for row in await connection.fetch("SELECT tablename FROM pg_tables WHERE schemaname='public'")]
        return {t: sorted(row[0] for row in await connection.fetch(f"SELECT {t}::text FROM {t}")) for t in tables}


async def keys(coach):
    """With the members of any index."""
    names = await coach.redis.keys()
    indexes = [name for name in names if await coach.redis.type(name) == "zset"]
    return names + [member for name in indexes for member in await coach.redis.zrange(name, 0, -1)]


def exported(screen):
    found = {}
    for download in screen.downloads:
        with ZipFile(io.BytesIO(download.content)) as archive:
            for name in archive.namelist():
                found.setdefault(name.split("/")[0], []).extend(map(json.loads, archive.read(name).splitlines()))
    return found


async def answer_to(player, choice_id):
    try:
        return NAMED.sub("", (await player.client.choose(player.name, choice_id, "all-in")).model_dump_json())
    except Refusal as refusal:
        return str(refusal)


async def see_that_a_stranger_reaches_nothing(pressed, player, stranger):
    ids = [each.id for each in pressed]
    for start, others in NOT_SHOWN_ON_A_TOUR.items():
        named = next(NAMED.search(each)[0] for each in ids if each.startswith(f"{start}."))
        ids += [other.format(named) for other in others]
    live = await player.table()
    ids += [f"p.act.{live.id}.{live.version}.f", f"p.show.{live.id}", f"p.who.{live.id}", f"t.sit.1.{live.id}"]
    ids += [f"{page}.{live.id}.{live.version}" for page in ("p.why", "p.more", "l.hints")]
    private = {kind for kind in KINDS - ANYONES if "[0-9a-f]+" in kind.pattern.pattern}
    assert private <= set(map(class_of, ids))
    before = exported(await player.command("export"))
    await stranger.command("play")  # With no table, any Next hand would open one.
    for choice_id in (each for each in ids if class_of(each) in private):
        made_up = NAMED.sub(lambda named: "0" * len(named[0]), choice_id)
        if choice_id.startswith("t.sit"):  # It opens a table of the stranger's own.
            await answer_to(stranger, choice_id)
        else:
            assert await answer_to(stranger, choice_id) == await answer_to(stranger, made_up), choice_id
    assert exported(await player.command("export")) == before


async def test_what_a_player_leaves_is_theirs_alone_and_all_of_it_is_exported_and_erased(player, stranger, coach):
    pressed = await tour(player)
    await coach.grader.catch_up_on_everyone()
    stored = {table: len(each) for table, each in (await rows(coach)).items() if table not in NOBODYS}
    stored["posts"] = await player.count("posts WHERE player_id IS NOT NULL")  # A challenge's invitation is nobody's.
    assert all(stored.values())
    assert Counter({t: len(each) for t, each in exported(await player.command("export")).items()}) >= Counter(stored)
    lasting = [key for key in await coach.redis.keys() if await coach.redis.ttl(key) == -1]
    assert all(
        key == LAST_CHANGED_KEY or key.startswith("saq:") for key in lasting
    )  # An entry for each open table or review.

    await see_that_a_stranger_reaches_nothing(pressed, player, stranger)

    assert "forgotten" in (await player.tap(await player.command("forget"), "Erase")).title
    left = await rows(coach)
    assert player.name not in str(left) + str(await keys(coach))
    assert not left["decisions"] and not left["drill_sieved"] and len(left["players"]) == 1


async def test_forgetting_one_player_spares_another_whose_id_begins_alike(player, coach):
    alike = Player(f"{player.name}2", player.client, coach)
    for each in (player, alike):
        await each.settle(await each.review(folded(1, "As Ah")))
        await each.command("play")
    before = exported(await alike.command("export"))
    await player.tap(await player.command("forget"), "Erase")
    assert exported(await alike.command("export")) == before and before.keys() >= {"hands", "tables"}
    assert "holds nothing" in text_of(await player.command("export"))


async def test_an_old_button_erases_nothing(player, coach):
    await player.settle(await player.review(folded(1, "As Ah")))
    erase = parse_choice((await player.command("forget")).choices[1].id)
    with pytest.raises(Refusal, match="too old"):
        await forget.forget(replace(coach, now=lambda: coach.now() + timedelta(minutes=11)), player.name, erase)
    assert await player.count("hands") == 1


async def test_an_export_gives_away_no_card_of_a_hand_in_play(player):
    await player.deal("f f f", "AsAh")
    hand, [table] = (await player.table()).deal.hand, exported(await player.command("export"))["tables"]
    hidden = [card for hole in hand.holes[:5] for card in hole] + list(hand.runout)
    assert "As" in table["line"] and not any(spell([card]) in table["line"] for card in hidden)


async def test_a_large_export_comes_in_parts_and_only_three_times_an_hour(player, monkeypatch):
    await player.settle(await player.review(folded(1, "As Ah")))
    whole = await player.command("export")
    monkeypatch.setattr(export, "_A_PART", 100)
    parts = await player.command("export")
    assert len(parts.downloads) > len(whole.downloads) == 1 and exported(parts) == exported(whole)
    await player.command("export")
    with pytest.raises(Refusal, match="3 exports in an hour"):
        await player.command("export")
