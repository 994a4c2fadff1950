"""A topic's round of ten: its score, and the one thing to fix."""

from collections import defaultdict
from collections.abc import Sequence

from coach.api.wire import Line, Refusal, Screen, Section
from coach.api.words import counted, number, squares
from coach.explain.explain import next_time
from coach.explain.judged import Judged
from coach.explain.reasons.catalogue import reasons_for
from coach.explain.story import better_play, holding
from coach.features.context import Coach
from coach.features.drills.choices import NextTopicSpot, ShowAdjustments, ShowRound, ShowTopics
from coach.features.drills.puzzle import is_right
from coach.features.drills.questions import DrillQuestion, load_topic_question, topic_question_id
from coach.features.drills.topics import read_topic
from coach.features.preferences import reading_level
from coach.features.study.choices import ShowWhy
from coach.judge.verdict import Grade, Verdict
from coach.record.hands import load_hands
from engine.rules.betting import Kind
from engine.rules.cards import show
from engine.rules.hand import Spot

ROUND = 10
_DID = {Kind.FOLD: "folded", Kind.CHECK: "checked", Kind.CALL: "called", Kind.BET: "bet", Kind.RAISE: "raised"}


async def marks_so_far(coach: Coach, player: str, question: DrillQuestion) -> list[bool]:
    """Whether each answer of the question's round was right, up to its own."""
    query = """
        SELECT correct FROM drill_questions WHERE player_id = $1 AND topic = $2 AND number BETWEEN $3 AND $4
        ORDER BY number
    """
    async with coach.database.transaction() as connection:
        rows = await connection.fetch(query, player, question.topic, _first(question), question.number)
    return [bool(row[0]) for row in rows]


async def score(coach: Coach, player: str, choice: ShowRound) -> Screen:
    question = await load_topic_question(coach, player, choice.question_id)
    topic = question.topic or ""
    hand_ids = [topic_question_id(player, topic, _first(question) + place) for place in range(ROUND)]
    async with coach.database.transaction() as connection:
        hands = await load_hands(connection, player, hand_ids)
    if len(verdicts := [each for stored in hands for each in stored.verdicts if each]) < ROUND:
        raise Refusal("That round isn't over yet.")
    best, lost = sum(each.grade is Grade.BEST for each in verdicts), sum(each.loss_bb for each in verdicts)
    lines = [Line(text=squares(list(map(is_right, verdicts)), ROUND))]
    lines += [Line(text=f"Best plays: {best}. The rest cost {_cost(lost)}.", quiet=True)] if best < ROUND else []
    choices = [NextTopicSpot(question.id).button("Another round", primary=True)]
    if slips := one_thing_to_fix(verdicts):
        worst = hands[slips[0]]
        judged = Judged(worst.decisions[0][0], verdicts[slips[0]], await reading_level(coach, player))
        told = [_habit([verdicts[each] for each in slips]), _example(judged.spot, len(slips))]
        fix = Section(heading="One thing to fix", lines=[*told, *next_time(judged, reasons_for(judged))])
        choices.append(ShowWhy(worst.id, 0, choice).button("See that hand"))
    else:
        fix = Section(heading="Nothing to fix", tone="good")
    choices += [ShowAdjustments(question.id).button("Adjust…")] if read_topic(topic).dealt else []
    return Screen(
        title=f"{topic} · round {question.number // ROUND + 1}",
        sections=[Section(heading="Round over", lines=lines), fix],
        choices=[*choices, ShowTopics().button("Change topic")],
    )


def one_thing_to_fix(verdicts: Sequence[Verdict]) -> list[int]:
    """The places of the answers that show the costliest habit, worst first. A habit is one play made for another.

    A habit that was marked goes before one whose plays were all Good.
    """
    habits: dict[tuple[Kind, str], list[int]] = defaultdict(list)
    for place, verdict in enumerate(verdicts):
        if (
            verdict.grade not in (None, Grade.BEST)
            and verdict.taken
            and verdict.best
            and verdict.best != verdict.chosen
        ):
            habits[verdict.taken.kind, better_play(verdict.best.action, verdict.taken)].append(place)

    def harm(*places: int) -> tuple[bool, float]:
        return any(verdicts[each].marked for each in places), sum(verdicts[each].loss_bb for each in places)

    return sorted(max(habits.values(), key=lambda places: harm(*places), default=[]), key=harm, reverse=True)


def _habit(slips: Sequence[Verdict]) -> Line:
    taken, best = slips[0].taken, slips[0].best
    assert taken and best
    times = {1: "once", 2: "twice"}.get(len(slips), counted(len(slips), "time"))
    better = f"{better_play(best.action, taken)} was {'better' if any(each.marked for each in slips) else 'standard'}"
    return Line(text=f"You {_DID[taken.kind]} {times} where {better}. It cost {_cost(sum(e.loss_bb for e in slips))}.")


def _example(spot: Spot, slips: int) -> Line:
    board = f" on {show(spot.situation.board)}" if spot.situation.board else " before the flop"
    return Line(label="The worst" if slips > 1 else "The hand", text=holding(spot.cards) + board)


def _cost(cost_bb: float) -> str:
    return f"{number(cost_bb, 1)} bb" if round(cost_bb, 1) else "next to nothing"


def _first(question: DrillQuestion) -> int:
    return question.number - question.number % ROUND
