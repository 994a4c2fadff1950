"""Conversation with no API key."""

import random

import pytest

from coach.api.wire import MAX_MESSAGE, Refusal
from coach.features.conversation.supposing import with_board, with_cards
from coach.features.dealing.table_config import Feedback
from engine.rules.betting import Street
from engine.rules.cards import RANKS
from tests.hands import random_hand
from tests.pastes import STARS
from tests.players import choice, text_of


@pytest.mark.parametrize(
    ("message", "said"),
    [
        ("what are pot odds?", "How often a call must win to break even"),
        ("how often does a gutshot get there?", "4 outs, and hits 16% of the time"),
        ("odds of flopping a set", "11.8% of the time"),
        ("AA vs KK", "AA has 82% equity against KK"),
        ("he bets 50 into 100", "you must win 25% of the time"),
        ("should I open 83o from the hijack?", "83o when you are the hijack: fold"),
        ("is AA worth playing?", "The button raise to"),
        ("can I call a 3bet with 77", "you raise to 2.5, SB folds, BB raises"),
    ],
)
async def test_a_general_question_gets_its_answer_and_buttons_that_work(player, message, said):
    screen = await player.say(message)
    assert said in text_of(screen) and screen.general and screen.aside
    for each in screen.choices:
        assert each.asks or (await player.client.choose(player.name, each.id)).sections


@pytest.mark.parametrize("message", ["hi", "", "nice weather today", "\0", "lorem ipsum " * 800], ids=range(5))
async def test_a_greeting_and_what_is_not_understood_get_three_things_to_do(player, message):
    screen = await player.say(message)
    assert [each.label for each in screen.choices] == ["Start the course", "Play a hand", "Daily drill"]
    assert ("Hello" in screen.title) == (message in ("hi", "", "\0"))


async def test_a_message_past_the_limit_is_refused(player, http):
    with pytest.raises(Refusal, match="up to 10,000 characters"):
        await player.say("x" * (MAX_MESSAGE + 1))
    assert (await http.post(f"/v1/players/{player.name}/say", json={"text": "x" * 10_001})).status_code == 422


async def test_questions_are_about_the_reviewed_hand_and_change_no_record(player, stranger):
    review = await player.say(STARS)
    assert "river call was a blunder" in text_of(review)
    assert (await player.say("why?")).sections == (await player.tap(review, "Why?")).sections
    assert (await player.say("what was his range?")).sections == (
        await player.taps(review, "Why?", "Their range")
    ).sections
    for message, said in {
        "should I have folded?": "Folding would be right",
        "what if I had raised to $10?": "Raising to $10 would be",
        "what if I had shoved?": "Going all-in for $48.75 would be",
        "what if I had KQ?": "two pair",
        "what if the river was the 3c?": "On K♠ 9♥ 4♦ 2♣ 3♣, calling would be a",
        "what if he were a nit?": "If SB is a Nit",
        "what if he had 53s?": "call",
        "what if he had bet less?": "I can try another play or size of yours",
        "what if I had Ks9s?": "You can't hold that",
        "what if the turn was the 6h?": "6♥ is in this hand already",
        "what if I had raised to $3?": "smallest raise",
    }.items():
        screen = await player.say(message)
        assert said in text_of(screen) and not screen.general, message
    assert await player.count("hands") == 1
    assert text_of(await player.settle(await player.review(STARS))) == text_of(review)
    assert "no hand of yours" in text_of(await stranger.say("why?"))


async def test_a_street_or_a_play_points_to_its_decision_and_the_next_question_stays_there(player):
    await player.say(STARS)
    assert (await player.say("what if I had bet the turn?")).title.startswith("Turn")
    assert (await player.say("why?")).title.startswith("Turn")
    assert (await player.say("should I have folded?")).title.startswith("River, $2.50 to call")
    assert (await player.say("why did I check?")).title.startswith("River ·")


async def test_a_question_that_comes_before_the_verdict_is_about_the_new_hand(player):
    await player.settle(await player.tap(await player.deal("f f f", "AsAd"), "Raise"))
    assert (await player.review(STARS)).follow
    assert "6♥ 5♥" in (await player.say("why?")).title


async def test_a_correction_is_shown_back_and_graded_once_confirmed(player):
    await player.say("100bb 6max. BTN opens 2.5bb, I fold KhQh in the BB.")
    assert "9 players" in text_of(await player.say("it was nine handed")).replace("nine", "9")
    draft = await player.say("sorry, I had 7c2d")
    assert "isn't graded yet" in text_of(await player.say("why?"))
    review = text_of(await player.settle(await player.tap(draft, "Yes")))
    assert "9 players" in review and "7♣ 2♦" in review and "no mistakes" in review and await player.count("hands") == 1
    await player.say("deal me in")
    assert "nothing in it to correct" in text_of(await player.say("I had AA"))


async def test_a_live_hand_tells_only_what_its_buttons_do(player):
    table = await player.deal("f f f", "AsAd")
    for message in ("what should I do?", "what if I raise?", "why?", "what is his range?", "fold"):
        assert "%" not in text_of(screen := await player.say(message)) and screen.aside
    assert (await player.tap(screen, "Back to the table")).choices == table.choices
    table = await player.settle(await player.tap(table, "Call"))
    assert choice(table, "Check", "Call") and await player.count("hands") == 0
    assert (await player.say("why?")).sections == (await player.tap(table, "Why?")).sections
    assert "Raising to 2.5 would be right" in text_of(await player.say("what if I had raised?"))
    assert "don't give the answer" in text_of(await player.say("what should I do?"))
    for message in ("what is his range?", "what if I had KK?", "what if he were a nit?"):
        assert "still playing" in text_of(await player.say(message))


async def test_a_table_that_holds_its_verdicts_back_holds_them_back_from_a_message_too(player):
    await player.arrange(feedback=Feedback.POST_HAND)
    await player.settle(await player.tap(await player.deal("f f f", "AsAd"), "Call"))
    assert "shows no verdict yet" in text_of(await player.say("why?"))


async def test_an_open_drill_is_not_given_away_and_an_answered_one_is_explained(player):
    question = await player.say("quiz me on rivers")
    assert question.title.startswith("River, spot 1")
    assert "don't give the answer" in text_of(await player.say("what is his range?"))
    verdict = await player.client.choose(player.name, question.choices[0].id)
    assert (await player.say("why?")).sections == (await player.tap(verdict, "Why?")).sections


async def test_a_replay_and_an_own_spot_can_be_asked_about(player):
    why = await player.tap(await player.say(STARS), "Why?")
    replay = await player.settle(await player.tap(await player.tap(why, "Try it again"), "Fold"))
    assert (await player.say("why?")).sections == (await player.tap(replay, "Why?")).sections
    assert "range, river" in text_of(await player.say("what did he have?"))
    await player.tap(await player.client.choose(player.name, "d.own"), "Fold")
    assert "Calling 5 would be a blunder" in text_of(await player.say("what if I had called?"))


async def test_a_message_only_offers_what_cannot_be_undone(player):
    await player.say("deal me in")
    leaving = await player.say("leave the table")
    assert choice(await player.say("delete my data"), "Erase it all")
    assert not (await player.say("export my data")).downloads and await player.table()
    await player.tap(leaving, "Leave the table")
    assert await player.table() is None


async def test_what_to_work_on_comes_from_the_players_mistakes(player):
    assert choice(await player.say("what should I work on?"), "The course")
    await player.say(STARS)
    assert choice(advice := await player.say("what should I work on?"), "Drill it")
    assert advice.sections[0].heading in text_of(await player.command("leaks"))


async def test_forgetting_a_player_forgets_the_conversation(player, coach):
    await player.say(STARS)
    assert await coach.redis.keys("talk:*")
    await player.tap(await player.command("forget"), "Erase")
    assert not await coach.redis.keys("talk:*")


def test_supposed_cards_are_as_described_and_never_repeat_one():
    chance, tried = random.Random(1), 0
    while tried < 200:
        hand = random_hand(chance)
        if not (hand.moves and (spot := hand.before(len(hand.moves) - 1).spot()).betting.street > Street.FLOP):
            continue
        rank, tried = chance.choice(RANKS), tried + 1
        for other, changed in (
            (with_board(spot, Street.TURN, rank), lambda each: each.situation.board[3]),
            (with_cards(spot, rank + chance.choice(RANKS.replace(rank, "")) + "o"), lambda each: each.cards),
        ):
            cards, new = [*other.cards, *other.situation.board], changed(other)
            assert len(set(cards)) == len(cards) and other.betting == spot.betting
            assert rank in [RANKS[card // 4] for card in (new if isinstance(new, tuple) else [new])]
