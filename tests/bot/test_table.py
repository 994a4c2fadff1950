"""Setting a table up, and what each setting then shows, through the real bot."""

import json
import re
from datetime import timedelta

import pytest
import redis

from engine.bots.types import TYPES
from tests.bot.harness import GRADE, described, has, has_verdict, labels, remarks, text

NUMBERS, PATTERN = r"VPIP", r"plays a lot of hands|limps into pots|hates to fold|is passive|is quick to"
TYPE = "|".join(kind.name for kind in TYPES.values())
WATCHED = {
    "hands": 201,
    "counts": {
        **{"vpip": [82, 200], "pfr": [17, 200], "limp": [35, 52], "three_bet": [1, 70], "aggression": [25, 120]},
        **{"cbet": [3, 10], "fold_to_bet": [14, 100], "showdown": [55, 78], "bluff": [0, 18], "small": [10, 20]},
    },
}
"""A Calling Station's stats, as if it had been watched for a long session."""


async def arranged(world, *taps, stack="20"):
    """Heads-up and short, so that every hand is played and solves are small. Gives the set-up's message."""
    form = (await world.user.slash("table")).response
    for label in ("Players", "Two", *taps):
        await world.tap(form, label)
    assert not remarks(await world.user.submit_modal(await world.tap(form, "Stack"), {"answer": stack}))
    return form


async def dealt(world, form):
    [table] = (await world.tap(form, "Deal")).followups
    return table


async def all_the_numbers(world):
    stats = (await world.user.slash("stats")).response
    await world.tap(stats, "All the numbers")
    return text(world.now(stats))


async def every_screen_of(world, table, hands):
    """Call down, and open all that each finished hand offers."""
    seen = []
    for _ in range(hands):
        while not has(table := world.now(table), "Next hand"):
            seen.append(text(table))
            await world.tap(table, ("Check", "Call"))
        seen.append(text(table))
        for path in (("Why?", "All options", "Their range"), ("Details", "Opponents")):
            for label in path:
                if has(world.now(table), label):
                    await world.tap(table, label)
                    seen.append(text(world.now(table)))
            await world.tap(table, "Back")
        [table] = (await world.tap(table, "Next hand")).followups
    return seen


async def test_the_set_up_is_remembered_and_is_what_is_dealt(world, service):
    form = await arranged(world)
    for label in ("Opponents", "Heron", "Maniac", "Novice"):
        await world.tap(form, label)
    [remark] = remarks(await world.user.submit_modal(await world.tap(form, "Risk"), {"answer": "7"}))
    assert "0 to 1" in remark
    await world.user.submit_modal(await world.tap(form, "Risk"), {"answer": "0,8"})
    await world.tap(form, "Done")
    await world.user.submit_modal(await world.tap(form, "Blinds"), {"answer": "$1/$4"})
    service.stop()
    service.start()
    form = (await world.user.slash("table")).response
    assert "Maniac, novice, risk 0.8" in text(form) and "2 players · blinds 1/4 · stacks 20 bb" in text(form)
    assert "you 19.75, Heron (the big blind) 19" in described(await dealt(world, form))


@pytest.mark.parametrize(
    ("level", "numbers", "patterns", "types"),
    [
        ("None", False, False, False),
        ("Hints", False, True, False),
        ("Stats", True, False, False),
        ("On request", True, True, True),
        ("Full", True, True, True),
    ],
)
async def test_each_level_of_information_shows_its_own_and_no_more(world, redis_url, level, numbers, patterns, types):
    taps = ("Opponents", "Heron", "Calling Station", "Done", "Information", level, "Feedback", "Real-time")
    table = await dealt(world, await arranged(world, *taps))
    with redis.Redis.from_url(redis_url) as store:
        [key] = store.keys("tables:of:*")
        stored = json.loads(store.hget(key, "1"))
        stored["opponents"][0]["tally"] = WATCHED
        store.hset(key, "1", json.dumps(stored))
    seen = "\n".join(await every_screen_of(world, table, hands=3))
    assert bool(re.search(NUMBERS, seen)) == numbers == bool(re.search(r"Heron has .* of \d+", seen))
    assert bool(re.search(PATTERN, seen)) == patterns
    assert bool(re.search(TYPE, seen)) == types
    # The exploitative figures, and the range behind them, would reveal the type too.
    assert bool(re.search("against a Calling Station", seen)) == types
    assert types or seen.count("range of a player who plays well") == seen.count("is offsuit") > 0


@pytest.mark.parametrize(
    ("level", "before", "during", "after"),
    [
        ("Off", False, False, False),
        ("Post-hand", False, False, True),
        ("Each", False, True, True),
        ("Real", True, True, True),
    ],
)
async def test_each_level_of_feedback_speaks_only_when_it_should(world, level, before, during, after):
    table = await dealt(
        world, await arranged(world, "Opponents", "Heron", "Calling Station", "Done", "Feedback", level)
    )
    assert ("Suggestion" in text(world.now(table))) == before
    table = await world.play_until(table, lambda table: "Flop" in text(table) and not has(table, "Next hand"))
    assert has_verdict(table) == during and ("Equity" in text(table)) == before and has(table, "Why?") == during
    table = await world.play_until(table, lambda table: has(table, "Next hand"))
    assert has_verdict(table) == has(table, "Why?") == bool(re.search(GRADE.lower(), described(table))) == after
    await world.tap(table, "Details")
    assert bool(re.search(GRADE.lower(), text(world.now(table)))) == after
    stats = await all_the_numbers(world)
    assert ("none graded" in stats) == ("played with suggestions" in stats) == before


@pytest.mark.parametrize("restart", [False, True])
async def test_the_clock_folds_for_the_player_and_files_no_mistake(world, service, restart):
    world.env.settle_timeout = 60  # A wait of longer than this is left to advance_time.
    table = await dealt(world, await arranged(world, "Clock", "120"))
    assert re.search(r"runs out <t:\d+:R>", table.content)
    if restart:
        service.stop()
        service.start()
        await world.restart_bot()
    service.ahead = timedelta(seconds=121)
    if restart:
        [remark] = remarks(await world.try_tap(table, "Call"))
        assert "nothing changed" in remark
    else:
        await world.env.advance_time(121)
    table = world.now(table)
    assert "the clock acted for you" in text(table) and has(table, "Next hand") and "runs out" not in table.content
    assert not has_verdict(table) and "none graded" in await all_the_numbers(world)
    await world.tap(table, "Details")
    assert "you time out and fold" in text(world.now(table))


@pytest.mark.parametrize(
    ("kind", "default"), [("Nit", "folds"), ("Loose Fish", "(calls|checks)"), ("Maniac", "(raises|bets|goes)")]
)
async def test_a_bots_timeout_is_told(world, redis_url, kind, default):
    table = await dealt(world, await arranged(world, "Opponents", "Heron", kind, "Done", "Feedback", "Off"))
    with redis.Redis.from_url(redis_url) as store:
        [key] = store.keys("tables:of:*")
        stored = json.loads(store.hget(key, "1"))
        stored["deal"]["opponents"] = f"bots {stored['opponents'][0]['character']},sound clock=1"
        store.hset(key, "1", json.dumps(stored))
    await world.tap(table, "Call")
    await world.tap(table, "Details")
    assert re.search(f"Heron times out and {default}", text(world.now(table)))


async def test_each_table_has_a_thread_and_nothing_else_in_common(world):
    await world.member.slash(world.channel, "play")
    [first] = world.channel.threads
    hand, form = world.now(first.last_message), (await world.member.slash(first, "table")).response
    for label in ("Players", "Three"):
        await world.tap(form, label)
    await world.try_tap(form, "Open table 2")
    _, second = world.channel.threads
    other = world.now(second.last_message)
    assert second.name == f"Railbird · player · table 2 · {world.user.id}" and "Table 2 · Hand 1" in other.content
    assert "Rook" not in described(other) and "the big blind" in described(other)
    await world.tap(other, "Fold")
    assert text((await world.member.slash(first, "play")).response) == text(hand)
    assert "You left table 2" in (await world.member.slash(second, "quit")).response.content
    await world.tap(hand, "Fold")
    for number in (2, 3, 4):
        await world.member.slash(world.channel, "play", table=number)
    starts = [each for each in labels((await world.member.slash(first, "table")).response) if "table" in each]
    assert starts == [f"Restart table {number}" for number in (1, 2, 3, 4)]
    archived = [world.env.backend.get_channel(each.id).thread_metadata.archived for each in world.channel.threads]
    assert archived == [False, True, False, False, False]  # The table that was left has a new thread.
