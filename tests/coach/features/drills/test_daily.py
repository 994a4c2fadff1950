import asyncio
from datetime import date, timedelta

import pytest

from coach.api.wire import Refusal
from coach.features.drills.mistakes import convert_mistakes
from coach.features.drills.puzzle import spot_id
from coach.features.drills.starter import starter
from coach.features.drills.topics import puzzles_for_leak
from coach.record.drill_days import streak
from coach.record.own_spots import save_spot
from engine.rules.notation import write_hand
from tests.hands import play
from tests.players import text_of

DAY = date(2026, 3, 14)
RATING = "SELECT value FROM ratings WHERE player_id = 'test:player' AND scope = 'overall'"


def folds_to_a_shove(cards):
    return play("r1000 f", seats=2, stacks={"SB": 1000, "BB": 1000}, cards={"BB": cards})


@pytest.mark.parametrize(
    ("days_ago", "length"), [([], 0), ([0], 1), ([1, 2], 2), ([0, 2, 3], 3), ([0, 3, 4], 1), ([2], 1), ([3, 4], 0)]
)
def test_a_streak_forgives_one_missed_day(days_ago, length):
    assert streak([DAY - timedelta(ago) for ago in days_ago], DAY) == length


async def test_five_spots_of_which_three_are_shared_with_only_first_answers_counted(player, stranger, clock):
    screen = await player.command("drill")
    for number in range(1, 6):
        assert f"{number} of 5" in screen.title and screen == await player.command("drill")
        theirs = await stranger.command("drill")
        assert (screen == theirs) == (number <= 3)
        if number < 4:
            await stranger.answer(theirs)
        answered = await player.tap(screen, screen.choices[0].label)
        again = await player.tap(screen, screen.choices[1].label)
        assert "first answer" in again.notice and again.sections == answered.sections
        assert f"{'⬜' * (5 - number)} " in text_of(answered) and f" of {number} right" in text_of(answered)
        assert await player.choose(answered.choices[1].id.split(".", 4)[4]) == answered
        asked, screen = screen, await player.tap(answered, "Next spot", "Finish")
    assert sum(screen.title.count(square) for square in "🟩🟨🟥") == 5 and "Streak: 1 day" in text_of(screen)
    assert await player.count("hands WHERE player_id = 'test:player'") == 5
    with pytest.raises(Refusal, match="hasn't reached"):
        await stranger.tap(asked, asked.choices[0].label)
    with pytest.raises(Refusal, match="isn't one of"):
        await player.choose("d.answer.20260314.0.r123456")

    clock.now += timedelta(1)
    assert (await player.choose("d.next.20260314")).title == screen.title
    clock.now += timedelta(2)
    with pytest.raises(Refusal, match="closed"):
        await player.choose("d.next.20260314")


async def test_a_drill_answered_twice_counts_once(player, stranger, clock):
    screen = await player.command("drill")
    first = await player.question(screen)
    verdicts = await asyncio.gather(*(player.answer(screen, right=False) for _ in range(4)))
    assert sum(each.notice is None for each in verdicts) == 1 and "due again tomorrow" in text_of(verdicts[0])
    ratings = await player.value(RATING), await player.value("SELECT value FROM spot_ratings")
    [before, _] = await player.value("SELECT array(SELECT jsonb_array_elements_text(about -> 'difficulty')) FROM hands")
    assert ratings[0] != 1500 and ratings[1] > float(before)

    await player.answer(screen, right=True)
    assert await player.count("decisions") == 1
    clock.now += timedelta(1)
    again = await player.command("drill", about="my misses")
    assert (await player.question(again)).puzzle.id == first.puzzle.id and "other suits" in text_of(again)
    assert "🟩⬜⬜⬜⬜⬜⬜⬜⬜⬜ 1 of 1 right" in text_of(await player.answer(again, right=True))
    assert ratings == (await player.value(RATING), await player.value("SELECT value FROM spot_ratings"))

    await stranger.answer(await stranger.choose("d.next.20260314"), right=True)
    assert await player.value("SELECT value FROM spot_ratings") < ratings[1]


async def test_the_last_two_are_the_players_own_mistakes_in_other_suits(player):
    hands = {"play": folds_to_a_shove("AsQs"), "review": folds_to_a_shove("JhJd")}
    for source, hand in hands.items():
        await player.played(hand, source=source)
    await player.played(folds_to_a_shove("7c2d"))
    await convert_mistakes(player.coach, player.name)
    asked, _ = await player.daily()
    assert {each.source for each in asked[3:]} == set(hands)
    for question in asked[3:]:
        spot = hands[question.source].before(1).spot()
        assert question.puzzle.id == spot_id(spot) and set(question.puzzle.spot.cards) != set(spot.cards)
    assert await player.count("hands WHERE source = 'drill' AND rated") == 3


async def test_with_nothing_due_the_last_two_train_the_players_weakness(player):
    await player.played(play("f f f r250 f f", cards={"BB": "AsKs"}))
    async with player.coach.database.transaction() as connection:
        await connection.execute("INSERT INTO drill_sieved SELECT hand_id, number FROM decisions")
    asked, summary = await player.daily()
    wanted = {each.id for each in puzzles_for_leak("surrendered_big_blind", list(starter().values()))}
    assert all(each.puzzle.id in wanted and not each.source for each in asked[3:])
    assert "Giving up the big blind, spot 1" in (await player.tap(summary, "Drill: Giving up")).title


async def test_a_day_that_was_stored_before_the_pool_is_played_as_it_was(player, coach):
    async with coach.database.transaction() as connection:
        for number, cards in enumerate(("AsAd", "7c2d", "KhKc", "8d3s", "QsQh")):
            line = f"no-limit bb=100 stacks=9000,9000 blinds=100,50 last=0 | {cards} ???? | | r9000"
            await connection.execute("INSERT INTO drill_spots VALUES ($1, $2, $3, '{f,c}')", DAY, number, line)
    for number in range(5):
        verdict = await player.choose(f"d.answer.20260314.{number}.c")
    assert (await player.tap(verdict, "Finish")).title.count("🟩") == 3
    await player.choose("d.zone", "UTC+14")
    _, screen = await player.drill(await player.command("drill"), 3)
    assert "You missed this one before" in text_of(screen)
    assert "fold before the flop was right" in text_of(await player.tap(screen, "Fold"))


async def test_a_play_that_the_spot_does_not_hinge_on_is_offered_and_graded(player, coach):
    line = write_hand(play("f f f f", cards={"SB": "Qs9s"}).spot().as_hand())
    async with coach.database.transaction() as connection:
        await connection.execute("INSERT INTO drill_spots VALUES ($1, 0, $2, '{f,c}')", DAY, line)
    screen = await player.command("drill")
    assert [each.label.split()[0] for each in screen.choices[:4]] == ["Fold", "Call", "Raise", "All-in"]
    assert "✓ Your raise before the flop" in text_of(await player.tap(screen, "Raise"))


async def test_a_topic_goes_in_rounds_of_ten(player):
    _, screen = await player.drill(await player.command("drill", about="anything"), 9, lambda each: each.number != 1)
    last = await player.tap(await player.answer(screen), "See your score")
    assert f"Round over\n🟩🟥{'🟩' * 8} 9 of 10 right" in text_of(last)
    assert "spot 1 of 10" in (await player.tap(last, "Another round")).title


async def test_an_own_spot_gets_a_short_verdict_a_bar_and_its_reason_behind_a_button(player, stranger):
    await player.played(hand := folds_to_a_shove("AsQs"))
    async with player.coach.database.transaction() as connection:
        await save_spot(connection, player.name, hand.before(1).spot(), again=True)
    spot = await player.choose("d.own")
    missed = await player.tap(spot, "Fold")
    assert "Your fold before the flop was a blunder" in text_of(missed) and "0 of 1 ▱" in text_of(missed)
    assert "Your chance to win" not in text_of(missed)
    assert "Your chance to win" in text_of(await player.tap(missed, "Why?"))
    assert "1 of 1 ▰" in text_of(await player.tap(spot, "Call"))
    with pytest.raises(Refusal, match="isn't in your drill"):
        await stranger.tap(missed, "Why?")
