"""A learner who reads the screens and knows the answers, through the bot."""

import json
from collections import Counter

import pytest
from redis import Redis

from coach.features.course.lesson import is_due, question_at
from coach.features.course.stages import FREE_FLIGHT, STAGES
from coach.features.course.store import CourseProgress
from coach.features.dealing.live_table import LiveTable
from coach.judge.judge import judge
from tests.bot.harness import buttons, has, labels, pictures, text
from tests.conftest import execute


async def follow(world, message, label):
    """The message that a tap leads to."""
    result = await world.tap(message, label)
    return result.followups[0] if result.followups else world.now(message)


async def open_the_course(world):
    message = (await world.user.slash("learn")).response
    for label in ("Teach me the rules", "Next", "Next", "Stage 1", "Next", "Next"):
        message = await follow(world, message, label)
    assert "Your best five" in text(message) and await pictures(message)
    return await follow(world, message, "Play")


def state(world, database_url, redis_url):
    with Redis.from_url(redis_url) as redis:
        [table] = redis.hvals(f"tables:of:discord:{world.user.id}")
    course = CourseProgress(**json.loads(execute(database_url, "SELECT course FROM players")))
    return LiveTable.model_validate_json(table), course


def question_for(table, stage):
    return question_at(table, stage, judge(table.deal.hand.spot(), None) if STAGES[stage].priced else None)


def is_asking(message):
    return any(":l.say." in each.custom_id for each in buttons(message))


async def test_a_new_player_gets_from_the_rules_to_a_first_right_answer(world, database_url, redis_url):
    message = await world.play_until(await open_the_course(world), is_asking)
    assert "What do you have on this board?" in text(message) and "Your hand" not in text(message)
    answer = question_for(state(world, database_url, redis_url)[0], 1).answer
    message = await follow(world, message, answer)
    assert f"Right · {answer}" in text(message) and "1 of 20" in text(message)
    message = await follow(world, message, "Hints")
    assert "Your hand" in text(message) and has(message, "What would you do?")


async def test_a_first_hello_is_answered_with_the_ways_to_begin(world):
    await world.user.send_dm("Hello!")
    welcome = await follow(world, world.now(world.dm.last_message), "Start the course")
    assert has(welcome, "Teach me the rules")


# Tables at which a stage's question comes up often. Against one bot that calls, nearly every hand has a flop.
_CALLER = {"seats": 2, "stack_bb": 12, "chosen": {0: "calling-station/medium/0.5"}}
_RAISER = {"seats": 2, "stack_bb": 30, "chosen": {0: "maniac/medium/0.5"}}
_TABLES = {1: _CALLER, 2: _CALLER, 6: {"seats": 6, "chosen": dict.fromkeys(range(5), "tag/medium/0.5")}}


async def sit_down(world, database_url, redis_url, stage):
    """The last table is dropped, since quitting it would wait for every verdict."""
    arrangement = {"feedback": "off", **_TABLES.get(stage, _RAISER)}
    execute(database_url, f"UPDATE players SET arrangement = '{json.dumps(arrangement)}'")
    with Redis.from_url(redis_url) as redis:
        redis.delete(f"tables:of:discord:{world.user.id}")
    return await world.deal()


@pytest.mark.slow
async def test_a_learner_goes_from_the_first_stage_to_free_flight_and_is_asked_as_often_as_promised(
    world, database_url, redis_url
):
    await open_the_course(world)
    message, stages, turns, asked = await sit_down(world, database_url, redis_url, 1), set(), Counter(), Counter()
    while (now := state(world, database_url, redis_url))[1].stage != FREE_FLIGHT:
        table, course = now
        stages.add(course.stage)
        if has(message, ("Stage", "Free flight")):
            print(f"Stage {course.stage} took {table.deal.number} hands.", flush=True)
            await follow(world, message, ("Stage", "Free flight"))
            message = await sit_down(world, database_url, redis_url, course.stage + 1)
            continue
        if table.deal.heros_turn and (question := question_for(table, course.stage)):
            turns[course.rate] += 1
            # How often a turn is due is tested with the course itself, on far more turns than one learner meets.
            assert is_asking(message) == is_due(table, course)
            if is_asking(message):
                asked[course.rate] += 1
                assert labels(message) == list(question.options)
                await world.actor(message).click(message, custom_id=buttons(message)[question.right].custom_id)
                message = world.now(message)
        assert has(message, "Hints") <= (course.stage < 8) and not is_asking(message)
        folds = course.stage > 2 and has(message, "Fold")
        message = await follow(world, message, "Fold" if folds else ("Check", "Call", "Next hand"))
    print({round(rate, 2): (asked[rate], turns[rate]) for rate in turns})
    assert stages == set(STAGES) and len(turns) == len(asked) == 4
