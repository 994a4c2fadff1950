import re

import pytest

from coach.api.wire import MAX_UPLOAD_BYTES, Refusal
from coach.features.review.screens import key_decision
from coach.judge.judge import judge
from coach.judge.verdict import Grade
from tests.coach.histories.samples import swap
from tests.coach.histories.sites.sample_histories import ROWS, log
from tests.hands import play
from tests.pastes import STARS, phh
from tests.players import Player, choice, text_of
from tests.verdicts import BOARD

FOLDS_ACES = phh("p2 cbr 1000", "p1 f")


async def test_a_review_leads_with_the_answer_in_the_players_money_and_says_quietly_what_it_read(player):
    first = await player.review(STARS)
    assert "PokerStars #1001 · no-limit cash game · 2 players · big blind $0.50 · pot $7.50" in text_of(first)
    assert "you are the big blind with 6♥ 5♥ and $50" in text_of(first)
    screen = await player.settle(first)
    answer, streets = screen.sections
    cost = r"Your river call was a blunder: folding was better by \$([\d.]+) \(([\d.]+) big blinds\)"
    dollars, big_blinds = re.fullmatch(cost, answer.heading).groups()
    assert float(dollars) == float(big_blinds) / 2 and answer.picture and "mistakes cost $" in screen.title
    assert [line.label for line in answer.lines] == ["", "Next time", ""] and "online players" in answer.lines[-1].text
    assert streets.lines[-2].text.endswith("SB bets $2.50, you call $2.50 (blunder)") and streets.lines[-1].quiet
    why = await player.tap(screen, "Why?")
    assert f"better by {big_blinds} big blinds" in why.sections[0].heading
    assert await player.tap(why, "Back") == screen


def test_with_no_mistake_the_decision_that_matters_most_has_the_most_chips_riding_on_it():
    hand = play("f f f r250 f c / x b180 c / x x / x x", cards={"BTN": "Ac8c"}, board=BOARD)
    spots, actions = zip(*hand.decisions(5), strict=True)
    right = judge(spots[0], actions[0])
    verdicts = [right.model_copy(update={"taken": action}) for action in actions]
    assert right.grade == "best" and key_decision(spots, verdicts) == 0
    assert key_decision(spots[1:], verdicts[1:]) == 0
    assert key_decision(spots, [*verdicts[:3], right.model_copy(update={"taken": None, "grade": None})]) == 3
    assert key_decision(spots, [*verdicts[:2], right.model_copy(update={"grade": Grade.MISTAKE}), verdicts[3]]) == 2


async def test_the_same_hand_sent_twice_counts_once(player):
    for text in (FOLDS_ACES, "\n" + FOLDS_ACES):
        await player.settle(await player.review(text))
    assert (await player.count("hands"), await player.count("decisions")) == (1, 1)
    assert "Reviews · 1 hand\nDecisions blunder 1" in text_of(await player.numbers())


async def test_a_hand_cut_short_and_then_sent_whole_counts_once_as_the_whole(player):
    whole = STARS.replace("#1001", "#250000001001")
    for text in (whole[: whole.rindex("Hero: calls")], whole, whole[: whole.index("*** SHOW")]):
        await player.settle(await player.review(text))
        assert await player.count("hands") == 1
    assert await player.count("decisions WHERE grade IS NOT NULL") == 5


async def test_hindsight_prices_the_cards_that_were_shown_and_is_no_grade(player):
    review = await player.settle(await player.review(STARS))
    shown = await player.tap(review, "In hindsight")
    [hindsight] = shown.sections
    assert await player.tap(shown, "Back") == review and len([each for each in review.choices if not each.menu]) == 5
    player.name = "terminal:someone"
    assert (await player.settle(await player.review(STARS))).sections[-1] == hindsight
    assert hindsight.heading == "In hindsight" and "none of this is graded" in hindsight.lines[-1].text
    assert (
        hindsight.lines[-2].text
        == "Against Q♦ J♦ you had 0%. Calling was worth −$2.50 and folding $0, so it cost $2.50."
    )
    # On the turn, three sixes and three fives make a pair, and four threes a straight.
    assert hindsight.lines[-3].text == f"Against Q♦ J♦ you had {(6 + 4) / 44:.0%}."
    player.name = "test:another"
    assert not choice(await player.settle(await player.review(FOLDS_ACES)), "In hindsight")


async def test_a_file_with_no_hero_asks_whose_hand_it_is(player):
    text = phh("p2 cbr 1000", "p1 f", cards=("AsAh", "7d2c"))
    asked = await player.review(text)
    assert [each.label for each in asked.choices] == ["First", "Second"]
    assert "/review's hero option" in text_of(asked) and "--" not in text_of(asked)
    at_a_terminal = Player("terminal:player", player.client, player.coach)
    assert "after --hero" in text_of(await at_a_terminal.review(text))
    assert "A♠ A♥" in text_of(await player.tap(asked, "First"))
    assert "7♦ 2♣" in text_of(await player.review(text, hero="second"))
    assert '"Third" are not in it' in text_of(await player.review(text, hero="Third"))


async def test_a_hand_that_stops_on_the_heros_turn_gets_its_options_priced(player):
    screen = await player.settle(await player.review(phh("p2 cbr 1000")))
    assert re.fullmatch(r"The best play here: call \d+ all-in", screen.sections[0].heading)


async def test_a_hand_with_no_cards_shown_is_read_and_not_graded(player):
    screen = await player.review(phh("p2 f", cards=("????", "????")))
    assert "nothing to grade" in text_of(screen) and not screen.follow


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("nice hand", "No hand was found"),
        (STARS.replace("[2c]", "[6h]").replace("4d 2c", "4d 6h"), "Line 14: 6h appears twice"),
        (STARS.replace("Hold'em No Limit", "Omaha Pot Limit"), "Omaha"),
        ("x" * (MAX_UPLOAD_BYTES + 1), "50 MB"),
    ],
    ids=["no hand", "a card twice", "another game", "too large"],
)
async def test_what_cannot_be_read_is_refused_with_its_cause_and_stores_nothing(player, text, cause):
    with pytest.raises(Refusal, match=cause):
        await player.review(text)
    assert await player.count("hands") == 0


async def test_hands_with_no_hero_among_others_are_told_of_and_left_out_of_the_stats(player):
    summary = await player.settle(await player.review(FOLDS_ACES, phh("p2 f", cards=("AsAh", "7d2c"))))
    assert "No hero in 1 hand" in text_of(summary)
    assert "Reviews · 1 hand" in text_of(await player.numbers())


async def test_a_question_is_the_senders_alone_and_says_when_it_has_expired(player, stranger):
    asked = await player.review(log(swap(ROWS, "<south> shows a Q♣, J♣.\n", "")))
    with pytest.raises(Refusal, match="Send it again"):
        await stranger.tap(asked, "south")
    await player.coach.redis.flushall()
    with pytest.raises(Refusal, match="Send it again"):
        await player.tap(asked, "south")


async def test_a_pokernow_log_whose_owner_never_shows_asks_who_they_are(player):
    asked = await player.review(log(swap(ROWS, "<south> shows a Q♣, J♣.\n", "")))
    assert "whose decisions" in asked.title and await player.count("hands") == 0
    assert {each.label for each in asked.choices} == {"north", "east", "south", "west"}
    assert "you are the button with Q♣ J♣" in text_of(await player.tap(asked, "south"))
