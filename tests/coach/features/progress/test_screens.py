import io

import pytest
from PIL import Image

from coach.api.wire import Refusal
from coach.features.progress.streak import clean_streak
from tests.coach.features.progress.records import ask, record
from tests.players import choice, text_of


async def go(player, command):
    return await player.client.choose(player.name, f"go.{command}")


async def test_with_no_hands_each_screen_says_so_and_offers_one(player):
    for command, words in (("stats", "Nothing yet"), ("leaks", "None so far"), ("history", "No hands yet")):
        screen = await go(player, command)
        assert words in text_of(screen) and choice(screen, "Play a hand")


async def test_stats_have_the_rating_the_costs_and_their_pictures(player, coach):
    hands = await record(coach, ["rags", "steals", "surrenders", "walks"] * 49 + ["folds aces", "rags", "walks"])
    screen = await go(player, "stats")
    assert "still settling\nIt is pulled towards 50 until you have played 200 hands: 1 more hand" in text_of(screen)
    await record(coach, ["steals"])
    text = text_of(screen := await go(player, "stats"))
    blind, aces = 49 * hands[2][1][0].cost_bb, hands[-3][1][0].cost_bb
    assert "towards 50" not in text and "settling" not in text and "Confirmed leaks take off 5 points" in text
    assert "Streak 2 hands without a blunder" in text and "Costliest leak Giving up" in text and len(text.split()) < 60
    summary, numbers = text, await player.tap(screen, "All the numbers")
    text = text_of(numbers)
    assert f"Cost of mistakes {round(blind + aces, 1):g} bb, or {round((blind + aces) / 2, 1):g} bb per 100" in text
    assert f"By position UTG {round(aces, 1):g} · BTN 0 · BB {round(blind, 1):g}\n" in text
    assert "VPIP you 33%, the solver 67% (150) · too low" in text
    streets = await player.tap(screen, "Skill by street")
    assert "Flop no decision yet" in text_of(streets) and text_of(await player.tap(streets, "Back")) == summary
    pictures = [section.picture for section in screen.sections + numbers.sections + streets.sections if section.picture]
    assert [Image.open(io.BytesIO(each.png)).width for each in pictures] == [800] * 3


async def test_stats_lead_with_one_rating_and_a_picture_from_the_first_hand(player, coach):
    await record(coach, ["steals"])
    screen = await go(player, "stats")
    assert screen.sections[0].heading.startswith("Rating 50 of 100") and screen.sections[0].picture
    assert "1500" not in text_of(screen)


async def test_the_streak_is_credited_once_a_hand_and_never_for_a_peek(coach):
    await record(coach, ["steals", "folds aces"] + ["rags"] * 60 + ["walks", "surrenders"])
    assert await ask(coach, clean_streak) == 61
    await record(coach, ["steals"], peeks=[3])
    await record(coach, ["steals"], rated=False)
    await record(coach, ["folds aces"], source="drill")
    assert await ask(coach, clean_streak) == 61
    await record(coach, ["folds aces"], peeks=[0])
    assert await ask(coach, clean_streak) == 0


async def test_leaks_lead_to_their_hands(player, stranger, coach):
    await record(coach, ["surrenders"] * 8 + ["folds aces"])
    text = text_of(screen := await go(player, "leaks"))
    assert "Your focus: Giving up the big blind\nSeen 8 of 8 chances" in text
    assert "Commonest blunder: Folding too much before the flop\n1 time in your last 9 decisions" in text
    assert "Watched\nFolding too much before the flop 1 of 1 chance" in text
    leak = await player.tap(screen, "Giving up")
    hand = await player.tap(leak, "1 · K♠ 9♠")
    assert "you are the big blind with K♠ 9♠" in hand.title and text_of(await player.tap(hand, "Back")) == text
    for shown, label in ((screen, "Giving up"), (leak, "1 · ")):
        with pytest.raises(Refusal, match="isn't in your"):
            await stranger.tap(shown, label)


async def test_history_is_paged_latest_first_and_a_hand_reopens_to_be_replayed(player, coach):
    await record(coach, ["folds aces"] + ["rags"] * 8 + ["walks", "walks out"])
    await record(coach, ["steals"], source="drill")
    first = await go(player, "history")
    assert "1 A♠ K♠, the big blind · −10 bb · no mistake\n2 7♣ 2♦" in text_of(first) and not choice(first, "Newer")
    assert "Street by street" in text_of(await player.tap(first, "1 · "))
    second = await player.tap(first, "Older")
    assert "10 A♠ A♥, under the gun · 0 bb · preflop blunder" in text_of(second) and not choice(second, "Older")
    assert len((await player.tap(first, "Only errors")).sections[0].lines) == 2
    hand = await player.tap(second, "10 · ")
    assert "Blunder" in text_of(hand) and await player.tap(hand, "Back") == second
    assert await player.tap(await player.tap(hand, "More"), "Back") == hand
    assert choice(await player.tap(hand, "Try it again"), "Fold", "A sound", "Sound")
