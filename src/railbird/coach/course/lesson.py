"""The course's part in a turn at the table: the stage's question or the mark for it, and the panel."""

import random
from dataclasses import dataclass, field

from railbird.coach.course.panel import panel
from railbird.coach.course.questions.question import Question, Seen
from railbird.coach.course.record import CALM_HANDS, THINNED, Course
from railbird.coach.course.stages import LAST, STAGES, title_of
from railbird.coach.judging.verdict import Verdict
from railbird.coach.play import roster
from railbird.coach.play.table import Table, is_routine_fold
from railbird.coach.wire import Choice, Line, Section
from railbird.coach.words import counted


@dataclass(frozen=True, slots=True)
class Lesson:
    sections: list[Section] = field(default_factory=list)
    choices: list[Choice] = field(default_factory=list)
    asking: bool = False
    """Whether a question is open, or on its way. The table then waits for the answer."""


def has_panel(course: Course) -> bool:
    return course.running and course.stage < LAST


def needs_pricing(table: Table, course: Course) -> bool:
    return table.deal.heros_turn and has_panel(course)


def lesson_at(table: Table, course: Course, advice: Verdict | None) -> Lesson:
    """On the hero's turn. `advice` is None while it is owed."""
    deal, here, sections = table.deal, f"{table.id}.{table.version}", []
    if answered := deal.answers.get(len(deal.hand.moves)):
        if question := question_at(table, answered[0], advice):
            mark = question.marked(answered[1])
            sections.append(mark.model_copy(update={"lines": [*mark.lines, _run(course)]}))
    elif is_due(table, course):
        if STAGES[course.stage].priced and not advice:
            waiting = Section(lines=[Line(text="Working out this spot…", quiet=True)])
            return Lesson([waiting], [Choice(id=f"p.show.{table.id}", label="Refresh")], asking=True)
        if question := question_at(table, course.stage, advice):
            return Lesson([question.asked()], question.choices(f"l.say.{here}.{course.stage}"), asking=True)
    if not has_panel(course):
        return Lesson(sections)
    opponents = roster.rival_lines(table, plain=course.stage < LAST - 1)
    handled = panel(Seen(deal.hand.spot(), advice), course.stage, opponents)
    peek = [Choice(id=f"l.peek.{here}", label="What would you do?")] * (not deal.peeked)
    return Lesson(sections + [handled] * bool(handled.lines), peek)


def is_due(table: Table, course: Course) -> bool:
    """The draw is fixed by the cards, so looking at the table again doesn't change it."""
    drawn = random.Random(f"due {table.deal.line}").random()
    return course.running and course.stage in STAGES and drawn < course.rate


def question_at(table: Table, stage: int, advice: Verdict | None) -> Question | None:
    """A hand that anyone would fold is asked about only for position."""
    hand = table.deal.hand
    if (STAGES[stage].priced and not advice) or (stage != 5 and is_routine_fold(hand)):
        return None
    seen = Seen(hand.spot(), advice, known=roster.known_rival(table))
    return STAGES[stage].ask(seen, random.Random(f"ask {table.deal.line}"))


def progress(course: Course, hands_to_go: int | None) -> Lesson:
    """For the end of a hand."""
    if not course.running or course.stage not in STAGES:
        return Lesson()
    if hands_to_go == 0:
        done = Line(text="You have this one. Go on when you like: the panel will leave it to you from then.")
        onward = Choice(id=f"l.begin.{course.stage + 1}", label=title_of(course.stage + 1), primary=True)
        return Lesson([Section(heading=f"{title_of(course.stage)} is done", tone="good", lines=[done])], [onward])
    return Lesson(
        [Section(lines=[Line(text=f"{title_of(course.stage)} · {still_needed(course, hands_to_go)}", quiet=True)])]
    )


def still_needed(course: Course, hands_to_go: int | None) -> str:
    if hands_to_go is None:
        return f"{course.streak} of {THINNED} right in a row, and then {CALM_HANDS} hands with none wrong"
    return f"{counted(hands_to_go, 'more hand')} with no wrong answer"


def _run(course: Course) -> Line:
    run = f"{course.streak} right in a row." if course.streak else "Your run of right answers starts again."
    return Line(text=f"{run} Now play the hand.", quiet=True)
