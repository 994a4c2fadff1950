"""Past hands, played or reviewed: a page of them, and one reopened for study."""

from coach.api.choices import Go
from coach.api.wire import Line, Refusal, Screen, Section
from coach.api.words import number, signed
from coach.explain.explain import explain
from coach.explain.result import result_section
from coach.explain.story import holding, seat_name, street_lines, you_are
from coach.features.context import Coach
from coach.features.preferences import reading_level
from coach.features.progress.choices import OpenLeakExample, OpenPastHand, ShowLeaks, ShowPastHands
from coach.features.study.choices import StartReplay
from coach.features.study.decision import StudiedDecision, costliest, study_choices
from coach.judge.verdict import Grade
from coach.record.hands import load_hand
from coach.record.stored_hand import StoredHand
from engine.rules.games import Game

_A_PAGE = 8

_SLIPS = (Grade.INACCURACY, Grade.MISTAKE, Grade.BLUNDER)
_PAGE = """
    SELECT id FROM hands WHERE player_id = $1 AND source IN ('play', 'review')
        AND EXISTS (SELECT FROM decisions WHERE hand_id = id AND ($2::text[] IS NULL OR grade = ANY($2)))
    ORDER BY ordinal DESC OFFSET $3 LIMIT $4
"""


async def history(coach: Coach, player: str, choice: ShowPastHands | None = None) -> Screen:
    await coach.grader.catch_up(player)
    choice = choice or ShowPastHands()
    mistakes_only, page = choice.mistakes_only, choice.page
    async with coach.database.transaction() as connection:
        rows = await connection.fetch(_PAGE, player, _SLIPS if mistakes_only else None, page * _A_PAGE, _A_PAGE + 1)
        hands = [await load_hand(connection, player, row["id"]) for row in rows[:_A_PAGE]]
    placed = list(enumerate(hands, page * _A_PAGE + 1))
    lines = [hand_line(*each) for each in placed]
    choices = [OpenPastHand(each.id, mistakes_only, page).button(hand_label(place, each)) for place, each in placed]
    title = "Past mistakes" if mistakes_only else "Past hands"
    if page:
        title += f" · page {page + 1}"
        choices.append(ShowPastHands(mistakes_only, page - 1).button("Newer"))
    if len(rows) > _A_PAGE:
        choices.append(ShowPastHands(mistakes_only, page + 1).button("Older"))
    if mistakes_only:
        choices.append(ShowPastHands().button("All hands"))
    elif hands:
        choices.append(ShowPastHands(mistakes_only=True).button("Only mistakes"))
    elif not page:
        choices.append(Go("play").button("Play a hand", primary=True))
    nothing = "No more hands." if page else "No mistakes so far." if mistakes_only else "No hands yet."
    hint = Line(text="Latest first. Open one to study it, or to play it again.", quiet=True)
    return Screen(
        title=title, sections=[Section(lines=[*lines, hint] if lines else [Line(text=nothing)])], choices=choices
    )


async def reopen(coach: Coach, player: str, choice: OpenPastHand | OpenLeakExample) -> Screen:
    """Shows a past hand with the verdict on its costliest decision."""
    stored, verdicts = await coach.grader.graded(player, choice.hand_id)
    if stored.seat is None or not verdicts:
        raise Refusal("You had no decision to make in that hand.")
    hand, worst = stored.hand, costliest(verdicts)
    if stored.source == "play" and hand.over:
        story = await coach.scheduler.quick(result_section, hand, stored.seat, verdicts, stored.live)
    else:
        story = Section(heading="Street by street", lines=street_lines(hand.moves, hand.board, stored.seat, verdicts))
    decision = StudiedDecision(stored, verdicts, worst, choice)
    if isinstance(choice, OpenLeakExample):
        back = ShowLeaks(Game.of(hand.setup)).button("Back", primary=True)
    else:
        back = ShowPastHands(choice.mistakes_only, choice.page).button("Back", primary=True)
    again = [StartReplay(*decision.place).button("Try it again")] if decision.verdict.best else []
    return Screen(
        title=f"Past hand · {you_are(hand.setup, stored.seat, decision.spot.cards)}",
        sections=[story, explain(decision.spot, decision.verdict, await reading_level(coach, player))],
        choices=[back, *again, *study_choices(choice.hand_id, worst, choice)],
    )


def hand_line(place: int, stored: StoredHand) -> Line:
    assert stored.seat is not None
    parts = [f"{_cards(stored)}, {seat_name(stored.hand.setup, stored.seat)}"]
    if stored.source == "review":
        parts.append("reviewed")
    parts += [] if stored.net_bb is None else [f"{signed(stored.net_bb)} bb"]
    return Line(label=str(place), text=" · ".join([*parts, _worst(stored)]))


def hand_label(place: int, stored: StoredHand) -> str:
    return f"{place} · {_cards(stored)}"


def _cards(stored: StoredHand) -> str:
    assert stored.seat is not None
    return holding(stored.hand.holes[stored.seat] or ())


def _worst(stored: StoredHand) -> str:
    if not (graded := [verdict for verdict in stored.verdicts if verdict and verdict.grade]):
        return "not graded"
    worst = graded[costliest(graded)]
    if worst.marked:
        return f"{worst.grade}, cost {number(worst.loss_bb, 1)}" if round(worst.loss_bb, 1) else f"{worst.grade}"
    if None in stored.verdicts:
        return "partly graded"
    return "missed exploit" if any(verdict.missed_bb for verdict in graded) else "no mistake"
