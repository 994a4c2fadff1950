import asyncio
from datetime import timedelta

import pytest

from coach.api.wire import Refusal
from coach.features.drills import dealt
from coach.features.drills.dealt import prepare
from coach.features.drills.rounds import one_thing_to_fix
from coach.features.trainer.spot_types import SpotType
from coach.judge.judge import judge
from engine.rules.betting import FOLD
from engine.rules.sizes import offered_actions
from tests.hands import play
from tests.players import choice, text_of


async def test_a_round_has_a_score_and_one_thing_to_fix(player, stranger):
    screen = await player.choose("d.topic.co-first-in")
    for number in range(1, 11):
        assert f"CO, first in, spot {number} of 10" in screen.title and screen == await player.choose("d.topic.co-rfi")
        spot = (await player.question(screen)).puzzle.spot
        assert (await player.question(screen)).puzzle.plays == list(offered_actions(spot.betting, 0))
        answered = await player.tap(screen, "Call")
        assert (await player.tap(screen, "Fold")).sections == answered.sections and "The solver" in text_of(answered)
        if number == 9:
            with pytest.raises(Refusal, match="isn't over"):
                await player.choose(f"d.round.{(await player.question(screen)).id}")
        screen = await player.tap(answered, "Next spot", "See your score")
    assert f"{'🟥' * 10} 0 of 10 right" in text_of(screen) and "One thing to fix\nYou called" in text_of(screen)
    assert await player.tap(await player.tap(screen, "See that hand"), "Back") == screen
    with pytest.raises(Refusal, match="isn't in your drill"):
        await stranger.tap(answered, "See your score")
    assert "spot 1 of 10" in (await player.tap(screen, "Another round")).title
    assert await player.count("hands WHERE rated") >= 8 and await player.count("spot_ratings") == 0


def test_the_thing_to_fix_is_the_costliest_habit_with_its_worst_hand_first():
    def verdict(cards, word):
        hand = play(f"f f f {word}", cards={"BTN": cards})
        return judge(hand.before(3).spot(), hand.moves[-1].action)

    right, loose = verdict("AsKs", "r250"), verdict("7c2d", "r250")
    assert one_thing_to_fix([right, verdict("AhQd", "f"), loose, verdict("KcKd", "f"), loose]) == [3, 1]
    assert one_thing_to_fix([right, right]) == []


async def test_any_play_in_the_mix_is_right(player):
    screen, mixed = await player.command("drill", about="BB facing an open"), 0
    for _ in range(9):
        puzzle = (await player.question(screen)).puzzle
        evaluation = judge(puzzle.spot, None).evaluation
        action = evaluation.mix[-1].action if evaluation.mix else evaluation.advice
        answered = await player.choose(screen.choices[puzzle.plays.index(action)].id)
        mixed, screen = mixed + bool(evaluation.mix), await player.tap(answered, "Next spot")
    assert mixed >= 2 and "9 of 9 right" in text_of(answered)


async def test_a_street_is_played_out_against_the_solver(player):
    screen, endings, replies = await player.command("drill", about="BTN first in, whole street"), 0, 0
    for _ in range(9):
        before = (await player.question(screen)).puzzle.spot
        answered = await player.tap(screen, "Fold" if before.situation.raises else "Raise")
        assert bool(choice(answered, "Play on")) == (not before.situation.raises)
        screen = await player.tap(answered, "Play on", "Next spot")
        assert screen == await player.tap(answered, "Play on", "Next spot")
        if choice(screen, "Next hand"):
            assert screen.sections[0].heading in ("You won 1.5 big blinds", "The betting on this street is over")
            endings, screen = endings + 1, await player.tap(screen, "Next hand")
            assert screen == await player.tap(answered, "Play on")
        elif not before.situation.raises:
            spot, replies = (await player.question(screen)).puzzle.spot, replies + 1
            assert spot.cards == before.cards and spot.situation.raises > 1
    assert endings and replies


async def test_a_hand_is_played_to_its_showdown(player):
    screen = await player.command("drill", about="BB vs BTN river bluff-catching, 20 bb, whole hand")
    ending = await player.taps(screen, "Call", "Play on")
    assert "The button shows" in text_of(ending) and ending.sections[0].heading.startswith("You ")
    assert await player.count("hands WHERE rated") == 0


async def test_adjusting_a_topic_changes_one_thing(player):
    screen = await player.command("drill", about="BB vs BTN preflop")
    screen = await player.taps(screen, "Adjust", "40 bb", "Adjust", "Whole hand", "Adjust", "20 bb")
    assert screen.title.startswith("BB vs BTN, preflop, 20 bb, whole hand, spot 1")
    assert (await player.question(screen)).puzzle.spot.betting.setup.stacks[0] == 2000
    assert await player.taps(screen, "Adjust", "Back") == screen
    assert (await player.taps(screen, "Adjust", "One decision")).title.startswith("BB vs BTN, preflop, 20 bb, spot 1")
    with pytest.raises(Refusal, match="can't be adjusted"):
        await player.choose(f"d.with.{(await player.question(screen)).id}.multiway")


async def test_only_a_clear_miss_comes_back_and_only_in_a_topic_that_it_fits(player, clock):
    screen, missed = await player.command("drill", about="BTN first in"), {}
    for _ in range(9):
        puzzle = (await player.question(screen)).puzzle
        missed[puzzle.id] = judge(puzzle.spot, puzzle.plays[-1])
        screen = await player.taps(screen, "All-in", "Next spot")
    due = await player.value("SELECT array_agg(spot_id) FROM drill_cards")
    assert 0 < len(due) < len(missed) and all(missed[each].marked and not missed[each].evaluation.mix for each in due)
    clock.now += timedelta(1)
    for topic, comes_back in (("BB vs BTN preflop", False), ("first in", True)):
        screen = await player.taps(await player.command("drill", about=topic), *("Fold", "Next spot") * 2)
        assert bool((await player.question(screen)).source) == comes_back
    again = (await player.question(await player.command("drill", about="my misses"))).puzzle
    assert again.id in due and SpotType.of(again.spot.situation).seat == "BTN"


async def test_the_next_questions_are_judged_while_the_player_thinks(player, coach, monkeypatch):
    monkeypatch.setattr(dealt, "prepare", prepare)
    standing = set(coach.background_tasks)
    screen = await player.command("drill", about="SB first in")
    await asyncio.gather(*(coach.background_tasks - standing))
    monkeypatch.setattr(dealt, "prepare", lambda *_: None)
    assert await player.count("drill_questions") == 1
    for _ in range(4):
        puzzle = (await player.question(screen)).puzzle
        assert all([await coach.verdicts.cached(puzzle.spot, action, None) for action in puzzle.plays])
        screen = await player.taps(screen, "Fold", "Next spot")


@pytest.mark.slow
async def test_a_wrong_answer_on_the_flop_has_the_judges_verdict_and_its_why(player):
    screen = await player.command("drill", about="BB vs BTN facing a c-bet")
    spot = (await player.question(screen)).puzzle.spot
    answered = await player.tap(screen, "Fold")
    _, [verdict] = await player.coach.grader.graded(player.name, (await player.question(screen)).id)
    assert verdict == judge(spot, FOLD) and "Your chance to win" in text_of(await player.tap(answered, "Why?"))
