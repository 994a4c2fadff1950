import random
from collections import Counter

import pytest

from coach.features.dealing.standard import POLICY
from coach.features.drills import pregeneration
from coach.features.drills.pool import load_pool
from coach.features.drills.puzzle import ACTION_CLASSES, Puzzle, class_of_action, is_right
from coach.features.drills.puzzle_filter import clear_puzzle, is_trivial
from coach.features.drills.search import puzzles_from
from coach.features.drills.starter import starter
from coach.judge.evaluators.rollout import RolloutEvaluator
from coach.judge.judge import judge
from coach.judge.verdict import VERSION
from engine.rules.betting import Street
from engine.rules.games import Game
from engine.rules.sizes import offered_actions
from engine.rules.symmetry import canonical
from tests.hands import play


def sample(street, count, game=Game.CASH):
    return random.Random(1).sample(
        [each for each in starter().values() if (each.street, each.game) == (street, game)], count
    )


def test_each_spot_has_one_right_answer_and_every_verdict_points_to_it():
    for puzzle in starter().values():
        [right] = filter(is_right, puzzle.verdicts)
        assert right.grade == "best" and [each.taken for each in puzzle.verdicts] == puzzle.options
        for verdict in puzzle.verdicts:
            told = verdict.exploitative if puzzle.opponents else verdict.gto
            assert class_of_action(told.advice) == puzzle.answer_class
        assert len(puzzle.options) > 1 and bool(puzzle.opponents) != right.against_solver


@pytest.mark.parametrize("street", Street)
def test_every_street_has_spots_for_each_answer(street):
    ways = Counter(
        each.answer_class for each in starter().values() if each.spot_type.street is street and not each.opponents
    )
    assert min(ways[way] for way in ACTION_CLASSES) >= 25


def test_a_disguise_is_another_line_for_the_same_spot():
    for number, puzzle in enumerate(random.Random(2).sample(list(starter().values()), 200)):
        disguised = puzzle.disguised(str(number))
        assert canonical(disguised.spot) == canonical(puzzle.spot) and disguised.options == puzzle.options
        assert all(new % 4 != old % 4 for new, old in zip(disguised.spot.cards, puzzle.spot.cards, strict=True))


@pytest.mark.parametrize(
    "street", [Street.PREFLOP, *(pytest.param(s, marks=pytest.mark.slow) for s in list(Street)[1:])]
)
def test_the_shipped_verdicts_are_the_judges_own(street):
    for puzzle in sample(street, 3 if street else 8):
        spot = puzzle.disguised("any").spot
        for shipped in puzzle.verdicts:
            judged = judge(spot, shipped.taken, puzzle.bots)
            assert is_right(judged) == is_right(shipped)
            if shipped.version == VERSION:
                # Another processor rounds otherwise, and a solve then ends elsewhere within its error.
                assert judged.cost_bb == pytest.approx(shipped.cost_bb, abs=max(shipped.error_bb, 0.01))


@pytest.mark.parametrize("street", [pytest.param(Street.PREFLOP, marks=pytest.mark.slow), Street.TURN, Street.RIVER])
def test_the_read_agrees_with_the_shipped_answers(street):
    for puzzle in sample(street, 40 if street is Street.RIVER else 6):
        [right] = filter(is_right, puzzle.verdicts)
        read = RolloutEvaluator(puzzle.bots.policy if puzzle.bots else POLICY).evaluate(puzzle.spot, right.taken)
        assert class_of_action(read.advice) == puzzle.answer_class


def test_a_verdict_of_an_earlier_judge_is_not_used():
    [puzzle] = sample(Street.PREFLOP, 1)
    for version in (VERSION, VERSION - 1):
        verdicts = tuple(each.model_copy(update={"version": version}) for each in puzzle.verdicts)
        assert bool(puzzle.model_copy(update={"verdicts": verdicts}).verdict(puzzle.options[0])) == (version == VERSION)


@pytest.mark.parametrize(
    ("cards", "trivial"), [("AsAd", True), ("7c2d", True), ("AsQs", False), ("Kc5c", False), ("9c7c", False)]
)
def test_a_monster_or_junk_is_too_easy_for_the_daily_five(cards, trivial):
    spot = play("r2000", seats=2, stacks={"SB": 2000, "BB": 2000}, cards={"BB": cards}).spot()
    verdicts = {action: judge(spot, action) for action in offered_actions(spot.betting, 1)}
    assert is_trivial(Puzzle.of(spot, verdicts)) == trivial


def test_a_close_choice_is_not_asked():
    assert clear_puzzle(play("f f f r250 f", cards={"BB": "As5s"}).spot()) is None


def test_a_raise_is_not_the_answer_where_the_read_prefers_a_call_that_is_not_offered():
    nines, kings = (play("f f f r250 f", cards={"BB": cards}).spot() for cards in ("9c9d", "KcKd"))
    assert judge(nines, None).evaluation.advice.aggressive
    assert clear_puzzle(nines, only="fold") is None and clear_puzzle(kings, only="fold").answer_class == "aggressive"


def test_every_spot_offers_the_plays_that_a_table_would():
    for puzzle in starter().values():
        at_a_table = offered_actions(puzzle.spot.betting, puzzle.spot.situation.raises)
        assert {each.kind for each in puzzle.plays} == {each.kind for each in at_a_table}
        assert set(puzzle.options) <= set(puzzle.plays) and len(at_a_table) <= len(puzzle.plays) <= 5


def test_a_play_that_the_puzzle_does_not_hinge_on_has_its_verdict_ready():
    kings = clear_puzzle(play("f f r250 f f", cards={"BB": "KcKd"}).spot(), only="fold").disguised("any")
    assert [each.kind for each in kings.options] == ["fold", "raise"]
    assert [each.kind for each in kings.plays] == ["fold", "call", "raise", "raise"]
    assert kings.verdict(kings.plays[1]).taken == kings.plays[1]


def test_a_search_ends_when_it_is_told_to():
    assert list(puzzles_from("any", lambda: False)) == []


@pytest.mark.slow
def test_the_starter_pool_is_what_the_search_finds():
    found = list(puzzles_from("button 0", opening="f f f r250 f"))
    assert len(found) > 5 and sum(each.id in starter() for each in found) >= 0.8 * len(found)


async def test_the_pool_is_topped_up_once_it_is_used_and_only_while_nobody_waits(player, coach, monkeypatch):
    new = clear_puzzle(play("r1000", seats=2, stacks={"SB": 1000, "BB": 1000}, cards={"BB": "AsQs"}).spot())
    monkeypatch.setattr(pregeneration, "puzzles_from", lambda seed, keep_going: [new] * keep_going())
    await pregeneration.prepare(coach)
    assert await player.count("drill_stock") == 0
    await player.value("INSERT INTO spot_ratings SELECT n, 1500, 200, 0.06 FROM generate_series(1, 200) AS n")
    await pregeneration.prepare(coach)
    async with coach.database.transaction() as connection:
        assert [each.id for each in await load_pool(connection)] == [*starter(), new.id]
        await connection.execute("DELETE FROM drill_stock")
    await coach.scheduler.run(lambda: None, key="a player's verdict")
    await pregeneration.prepare(coach)
    assert await player.count("drill_stock") == 0


async def test_the_mistakes_of_a_player_who_drills_are_made_ready_in_idle_time(player, stranger, coach):
    await player.answer(await player.command("drill"))
    for each in (player, stranger):
        await each.played(play("r1000 f", seats=2, stacks={"SB": 1000, "BB": 1000}, cards={"BB": "AsQs"}))
    for _ in range(2):
        await pregeneration.prepare(coach)
    assert await player.value("SELECT array_agg(player_id) FROM drill_cards") == [player.name]
