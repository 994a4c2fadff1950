import re

from tests.bot.harness import has, has_verdict, labels, pictures, text


async def test_a_first_drill_leads_to_a_time_zone_and_a_typed_topic_in_one_message(world):
    drill = (await world.user.slash("drill")).response
    for number in range(1, 6):
        question = world.now(drill)
        assert f"{number} of 5" in question.content and len(await pictures(question)) == 1
        await world.tap(drill, labels(question)[0])
        assert has_verdict(world.now(drill))
        await world.tap(drill, ("Next spot", "Finish"))
    assert re.search(r"Railbird \d+ \w+ [🟩🟨🟥]{5}", text(world.now(drill)))

    await world.tap(drill, "Drill a topic")
    await world.user.submit_modal(await world.tap(drill, "Type a topic"), {"answer": "big blind against the button"})
    assert "BB vs BTN, spot 1" in world.now(drill).content
    await world.restart_bot()
    await world.tap(drill, labels(world.now(drill))[0])
    assert has_verdict(world.now(drill))

    await world.tap(drill, "Change topic")
    await world.tap(drill, "Reminder")
    await world.user.submit_modal(await world.tap(drill, "Change time zone"), {"answer": "Chicago"})
    await world.tap(drill, "Remind me at 19")
    assert "America/Chicago" in text(world.now(drill)) and has(world.now(drill), "Stop reminders")
    assert len(world.dm.history()) == 1
