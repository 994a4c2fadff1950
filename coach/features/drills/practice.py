"""Endless drills on a topic, in rounds of ten. The trainer deals a situation's spots, and the pool has the others."""

import random
from functools import partial

from coach.api.wire import Line, Refusal, Screen, Section
from coach.api.words import squares
from coach.features.context import Coach
from coach.features.course import practice as quiz
from coach.features.course.choices import ShowQuiz
from coach.features.drills import dealt
from coach.features.drills.choices import (
    AdjustTopic,
    AnswerTopic,
    NextTopicHand,
    NextTopicSpot,
    ShowAdjustments,
    ShowRound,
    ShowTopics,
    ShowTopicVerdict,
    TypeTopic,
)
from coach.features.drills.leak_targeting import weaknesses
from coach.features.drills.pool import load_pool, pick
from coach.features.drills.puzzle import Puzzle
from coach.features.drills.questions import (
    DrillQuestion,
    load_question,
    load_topic_question,
    save_answer,
    save_question,
    topic_question_id,
)
from coach.features.drills.rounds import ROUND, marks_so_far
from coach.features.drills.schedule import Missed, due_spots
from coach.features.drills.screens import ALREADY, ending_screen, question_screen, verdict_screen
from coach.features.drills.topic_menus import adjusted
from coach.features.drills.topics import MISSED, Topic, read_topic
from coach.features.shared_choices import DrillTopic
from coach.features.trainer.play_on import goes_on
from coach.features.trainer.starts import could_deal
from coach.record.hands import load_hand
from coach.record.stored_hand import Source
from coach.record.time_zones import today_of
from engine.rules.betting import Action
from engine.rules.hand import Hand, Spot

_RETURNS_EVERY = 3  # Every third spot is one that the player missed before, while any in the topic is due.
_TARGETED_SHARE = 0.4  # The share of a pooled topic's spots that go to the player's weaknesses.


async def start(coach: Coach, player: str, choice: DrillTopic | TypeTopic) -> Screen:
    return await practise(coach, player, choice.topic if isinstance(choice, DrillTopic) else choice.answer)


async def practise(coach: Coach, player: str, text: str, *, after: DrillQuestion | None = None) -> Screen:
    """Shows the topic's current question. It stays the same until it is answered, so a hard one can't be skipped.

    If the player comes straight `after` the last question of a hand that was played on, they see its ending first.
    """
    if (topic := read_topic(text)).stage:
        return await quiz.question(coach, player, ShowQuiz(topic.stage))
    async with coach.database.transaction() as connection:
        query = "SELECT count(correct) FROM drill_questions WHERE player_id = $1 AND topic = $2"
        number = await connection.fetchval(query, player, topic.name)
        question_id = topic_question_id(player, topic.name, number)
        question = await load_question(connection, player, question_id)
    if not question:
        onward = await _played_on(coach, player, topic, number - 1)
        if isinstance(onward, Hand) and after and after.number == number - 1:
            next_hand = NextTopicHand(after.id).button("Next hand", primary=True)
            choices = [next_hand, ShowAdjustments(after.id).button("Adjust…"), ShowTopics().button("Change topic")]
            return await ending_screen(coach, player, topic.name, after.puzzle.spot, onward, choices)
        puzzle, source = await _spot(coach, player, topic, number, onward if isinstance(onward, Spot) else None)
        question = DrillQuestion(id=question_id, topic=topic.name, number=number, puzzle=puzzle, source=source)
        async with coach.database.transaction() as connection:
            question = await save_question(connection, player, question)
    more = [ShowAdjustments(question_id).button("Adjust…")] if topic.dealt else []
    screen = await question_screen(coach, player, question, _lead(question), partial(AnswerTopic, question_id), more)
    if topic.dealt:
        dealt.prepare(coach, player, topic.dealt, question)
    return screen


async def answer(coach: Coach, player: str, choice: AnswerTopic) -> Screen:
    question = await load_topic_question(coach, player, choice.question_id)
    first = await save_answer(coach, player, question, choice.action)
    screen = await verdict(coach, player, ShowTopicVerdict(choice.question_id))
    if first and (wanted := read_topic(question.topic or "").dealt) and wanted.length:
        dealt.prepare(coach, player, wanted, question, (await _answer_to(coach, player, question.id))[1])
    return screen if first else screen.model_copy(update={"notice": ALREADY})


async def verdict(coach: Coach, player: str, choice: ShowTopicVerdict) -> Screen:
    question = await load_topic_question(coach, player, choice.question_id)
    marks, wanted = await marks_so_far(coach, player, question), read_topic(question.topic or "").dealt
    if len(marks) == ROUND:
        first = ShowRound(question.id).button("See your score", primary=True)
    else:
        plays_on = wanted and wanted.length and goes_on(wanted.length, *await _answer_to(coach, player, question.id))
        first = NextTopicSpot(question.id).button("Play on" if plays_on else "Next spot", primary=True)
    standing = Section(lines=[Line(text=squares(marks, ROUND))])
    onward = [first, ShowTopics().button("Change topic")]
    return await verdict_screen(coach, player, question.id, _lead(question), choice, standing, onward, mix=bool(wanted))


async def go_on(coach: Coach, player: str, choice: NextTopicSpot | NextTopicHand) -> Screen:
    question = await load_topic_question(coach, player, choice.question_id)
    return await practise(
        coach, player, question.topic or "", after=question if isinstance(choice, NextTopicSpot) else None
    )


async def adjust(coach: Coach, player: str, choice: AdjustTopic) -> Screen:
    question = await load_topic_question(coach, player, choice.question_id)
    return await practise(coach, player, adjusted(question, choice.setting))


async def _played_on(coach: Coach, player: str, topic: Topic, number: int) -> Spot | Hand | None:
    """What follows the answer to that question in the same hand, if the topic plays hands on."""
    if not (topic.dealt and topic.dealt.length and number >= 0):
        return None
    spot, action = await _answer_to(coach, player, topic_question_id(player, topic.name, number))
    return await dealt.played_on(coach, player, topic.dealt, spot, action)


async def _answer_to(coach: Coach, player: str, question_id: str) -> tuple[Spot, Action]:
    async with coach.database.transaction() as connection:
        [(spot, action)] = (await load_hand(connection, player, question_id)).decisions
    assert action
    return spot, action


async def _spot(
    coach: Coach, player: str, topic: Topic, number: int, in_same_hand: Spot | None
) -> tuple[Puzzle, Source | None]:
    seed = topic_question_id(player, topic.name, number)
    if topic.dealt and in_same_hand:
        return dealt.puzzle_of(topic.dealt, in_same_hand), None
    returns = topic.name == MISSED or number % _RETURNS_EVERY == _RETURNS_EVERY - 1
    if returns and (missed := await _due_in(coach, player, topic)):
        return missed.puzzle.disguised(seed), missed.source
    if topic.dealt:
        return await dealt.fresh(coach, player, topic.dealt, number), None
    if topic.name == MISSED:
        raise Refusal("None of your misses is due. A spot that you get wrong comes back the next day.")
    return (await _from_the_pool(coach, player, topic, random.Random(seed))).disguised(seed), None


async def _due_in(coach: Coach, player: str, topic: Topic) -> Missed | None:
    async with coach.database.transaction() as connection:
        due = await due_spots(connection, player, await today_of(connection, player, coach.now()))

    def first_that_fits() -> Missed | None:
        if wanted := topic.dealt:
            return next(
                (each for each in due if not each.puzzle.opponents and could_deal(wanted, each.puzzle.spot)), None
            )
        fitting = {each.id for each in topic.among(missed.puzzle for missed in due)}
        return next((each for each in due if each.puzzle.id in fitting), None)

    return await coach.scheduler.quick(first_that_fits) if due else None


async def _from_the_pool(coach: Coach, player: str, topic: Topic, chance: random.Random) -> Puzzle:
    async with coach.database.transaction() as connection:
        pool = await coach.scheduler.quick(topic.among, await load_pool(connection))
        # Reading an opponent is the last stage, so one is named only where the topic or a weakness calls for it.
        if not topic.leak:
            pool = [each for each in pool if not each.opponents] or pool
        if not pool:
            raise Refusal(f'Railbird has no spots with a clear answer for "{topic.name}". Try a wider topic.')
        leaks = await weaknesses(connection, player) if not topic.leak and chance.random() < _TARGETED_SHARE else []
        return await pick(connection, player, pool, chance, chance.choice(leaks) if leaks else None)


def _lead(question: DrillQuestion) -> str:
    return f"{question.topic}, spot {question.number % ROUND + 1} of {ROUND}"
