import random
from collections import Counter

import pytest

from coach.api.wire import Refusal
from coach.features.drills.starter import starter
from coach.features.drills.topics import read_topic
from coach.record.leaks.catalogue import LEAKS
from engine.rules.betting import Street
from tests.hands import play
from tests.players import text_of

TYPED = {
    "BB vs BTN": ("big blind against the button", "bb v btn", "BB vs. BU", "defending my big blind versus the dealer"),
    "BTN vs BB": ("button vs big blind",),
    "BB vs CO, preflop": ("preflop big blind against a cutoff open", "bb vs cut-off pre"),
    "3-bet pots": ("3bet pots", "three-bet pot", "3BP"),
    "Facing a 3-bet": ("vs 3bets", "3-bet defense"),
    "Facing an open": ("3-betting",),
    "River": ("the river", " RIVER ", "rivers"),
    "Turn or river": ("turn and river",),
    "Flop, out of position": ("flop play OOP",),
    "C-betting": ("cbets", "continuation betting"),
    "Facing a c-bet": ("against c-bets",),
    "Blind vs blind": ("BvB", "blind versus blind"),
    "The blinds": ("blind defense", "defending the blinds"),
    "First in": ("RFI", "opening hands"),
    "Bluff-catching": ("bluff catchers",),
    "Value betting": ("thin value", "value bets"),
    "Exploits": ("stage 8", "8", "exploiting"),
    "Against a Calling Station": ("stations", "vs calling station"),
    "River, against a Nit": ("nits on the river",),
    "40 bb, tournaments": ("40 bb tournament",),
    "Bubble calls": ("icm",),
    "Limit call-downs": ("calling down",),
    "Open-limping": ("limping", "open_limping", "limps"),
    "Paying off the river": ("paying off",),
    "Calling without the price": ("chasing",),
    "Poor sizing": ("sizing", "bet sizing"),
    "Stage 1": ("your hand", "hand rankings"),
    "Stage 3": ("pot odds", "3", "Stage 3: pot odds"),
    "Stage 5": ("position",),
    "Stage 7": ("player types",),
    "Anything": ("all", "mixed"),
}


@pytest.mark.parametrize("name", TYPED)
def test_a_topic_is_read_as_people_type_it(name):
    assert {read_topic(text).name for text in (name, *TYPED[name])} == {name}
    assert (topic := read_topic(name)).stage or topic.dealt or topic.among(starter().values())


@pytest.mark.parametrize("text", ["omaha", "stage 9", "river boats", "BB vs", "the", "🂡", "x" * 500, "\0"])
def test_an_unknown_topic_is_refused_with_examples(text):
    with pytest.raises(Refusal, match="BB vs BTN"):
        read_topic(text)


def test_any_topics_name_reads_back_as_the_same_topic():
    chance, phrases = random.Random(3), [text for texts in TYPED.values() for text in texts]
    puzzles, read = chance.sample(list(starter().values()), 60), 0
    for _ in range(400):
        try:
            topic = read_topic(" ".join(chance.sample(phrases, chance.randint(1, 3))))
        except Refusal:
            continue
        again, read = read_topic(topic.name), read + 1
        assert (again.name, again.dealt) == (topic.name, topic.dealt) and again.among(puzzles) == topic.among(puzzles)
    assert read > 200


def test_a_pooled_topic_holds_only_the_spots_that_it_names():
    puzzles = read_topic("BB vs BTN, river, exploits").among(starter().values())
    assert {(each.spot.seat, each.spot.betting.live, each.street) for each in puzzles} == {(1, (1, 5), Street.RIVER)}
    assert all(each.opponents for each in puzzles)
    with pytest.raises(Refusal, match="ready-made"):
        read_topic("exploits, 40 bb")


@pytest.mark.parametrize("key", LEAKS)
def test_each_leak_has_a_drill_that_its_opposite_does_not_pass(key):
    assert read_topic(key).leak == read_topic(LEAKS[key].name).leak == key
    ways = Counter(each.answer_class for each in read_topic(key).among(starter().values()))
    assert len(ways) > 1


async def test_a_topic_goes_on_with_new_spots_and_no_answer_dominates(player):
    screen = await player.command("drill", about="everything")
    assert screen == await player.command("drill", about="anything") and "Anything, spot 1" in screen.title
    asked, screen = await player.drill(screen, 30)
    assert len({each.puzzle.id for each in asked}) == 30 and (await player.question(screen)).number == 30
    assert not any(each.puzzle.opponents for each in asked)
    assert max(Counter(each.puzzle.answer_class for each in asked).values()) <= 15
    assert "🟥⬜⬜⬜⬜⬜⬜⬜⬜⬜ 0 of 1 right" in text_of(await player.answer(screen, right=False))


async def test_a_narrow_topic_repeats_its_spots_unrated(player):
    topic = "BB satellite folds"
    size = len(read_topic(topic).among(starter().values()))
    asked, _ = await player.drill(await player.command("drill", about=topic), size + 2)
    assert await player.count("hands WHERE rated") == len({each.puzzle.id for each in asked}) <= size


async def test_an_exploit_names_the_opponent_and_is_graded_against_that_type(player):
    screen = await player.command("drill", about="stage 8")
    puzzle = (await player.question(screen)).puzzle
    assert f"is {puzzle.opponent.a_name}, who" in text_of(screen)
    verdict = await player.answer(screen, right=False)
    assert f"against {puzzle.opponent.a_name}." in text_of(verdict) and "due again tomorrow" in text_of(verdict)
    why = await player.tap(verdict, "Why?")
    assert f"against {puzzle.opponent.a_name} · " in text_of(why)
    assert "who plays well" not in text_of(await player.tap(why, "Their range"))
    replay = await player.tap(why, "Try it again")
    assert (await player.tap(replay, "Check", "Call")).sections and (await player.tap(why, "Show the work")).sections
    assert await player.count("ratings") == 0


async def test_a_stage_leads_to_its_quiz(player):
    screen = await player.command("drill", about="pot odds")
    assert screen.choices[0].id.startswith("l.quiz.3.")


async def test_a_weakness_steers_any_topic(player, stranger):
    await player.played(play("f f f r250 f f", cards={"BB": "AsKs"}))
    counts = []
    for each in (player, stranger):
        asked, _ = await each.drill(await each.command("drill", about="anything"), 20)
        counts.append(sum(q.puzzle.spot_type.seat == "BB" and not q.puzzle.spot_type.street for q in asked))
    assert counts[0] >= counts[1] + 3


async def test_every_offered_topic_opens_and_a_question_is_its_players_alone(player, stranger, full):
    menu = await player.tap(await player.command("drill"), "Drill a topic")
    for choice in menu.choices:
        if choice.id.startswith("d.topic.") and choice.label != "My misses":
            topic = read_topic(choice.id.removeprefix("d.topic."))
            assert topic.name == read_topic(choice.label).name
            if full or not topic.dealt:
                assert (await player.choose(choice.id)).title.startswith(topic.name)
    screen = await player.tap(menu, "Type a topic", answer="preflop")
    with pytest.raises(Refusal, match="isn't in your drill"):
        await stranger.choose(screen.choices[0].id)
    with pytest.raises(Refusal, match="wider topic"):
        await player.command("drill", about="river first in")
