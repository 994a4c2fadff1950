"""Taking hands in for review, and opening them one by one."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from coach.api.wire import MAX_UPLOAD_BYTES, TOO_LARGE, Line, Refusal, ReviewRequest, Screen, Section, in_a_terminal
from coach.features.analyser.opponents import keep_opponents
from coach.features.builder.store import close_draft
from coach.features.consent import set_sharing
from coach.features.context import Coach
from coach.features.preferences import reading_level
from coach.features.review import session_screens
from coach.features.review.choices import (
    AnswerUpload,
    CancelUpload,
    ShareUpload,
    ShowFirstHand,
    ShowReviewHand,
    StartGrading,
    WatchUpload,
)
from coach.features.review.intake import Intake, take_in
from coach.features.review.screens import hand_screen
from coach.features.review.store import load_review, save_review
from coach.features.review.stories import MOST_DRAFTS, drafts_list, read_story, story_in
from coach.features.review.uploads import PendingUpload, UploadSlot
from coach.grading.scheduler import Priority
from coach.record.hands import load_hand

_AT_ONCE, _A_STEP = 1_200, 200
"""How many hands are read before the first reply, and how many in each of the jobs that read the rest."""


async def review(coach: Coach, player: str, request: ReviewRequest) -> Screen:
    """Reads and saves the hands, and says what was read. The grades follow later, as does the rest of a long upload."""
    if sum(len(file.content) for file in request.files) > MAX_UPLOAD_BYTES:
        raise Refusal(TOO_LARGE)
    return await _read(coach, player, PendingUpload(request=request))


async def reading(coach: Coach, player: str, choice: WatchUpload) -> Screen:
    """Shows how far a long upload has come. If the process that was reading it has died, this one starts over."""
    slot = UploadSlot(coach, player, choice.token)
    return await slot.watch() or await _read(coach, player, await slot.load(), slot)


async def stop_reading(coach: Coach, player: str, choice: CancelUpload) -> Screen:
    return await UploadSlot(coach, player, choice.token).stop()


async def _read(coach: Coach, player: str, sent: PendingUpload, slot: UploadSlot | None = None) -> Screen:
    intake = Intake()
    steps = take_in(intake, player, sent.request)
    if await coach.scheduler.run(partial(_advance, steps, _AT_ONCE), Priority.LIGHT):
        return await _conclude(coach, player, sent, intake)

    async def the_rest() -> Screen:
        while not await coach.scheduler.run(partial(_advance, steps, _A_STEP), Priority.BACKGROUND):
            pass
        return await _conclude(coach, player, sent, intake)

    slot = slot or await UploadSlot.holding(coach, player, sent)
    stats = session_screens.stats_so_far(intake.session)
    coach.spawn(slot.run(the_rest(), lambda: slot.progress(intake, stats)))
    return slot.progress(intake, stats)


def _advance(steps: Iterator[None], count: int) -> bool:
    """Reads up to `count` more hands, and returns whether it reached the end."""
    return len(list(islice(steps, count))) < count


async def _conclude(coach: Coach, player: str, sent: PendingUpload, intake: Intake) -> Screen:
    """Finishes an upload that has been read: asks the player a question if one is needed, or else saves the review."""
    request = sent.request
    if not intake.hands:
        if story := await coach.scheduler.quick(story_in, request, intake):
            return await read_story(coach, player, sent, story)
        if intake.drafts:
            return await drafts_list(coach, player, intake, request, None)
        others = len(intake.skipped) - 1
        raise Refusal(intake.skipped[0] + (f" ({others:,} more could not be read either.)" if others else ""))
    names = [name for name, _ in intake.shown.most_common(15) if len(name) <= 100]
    if names and not intake.session.overall.tally.hands:
        why = (
            f'The cards of "{request.hero}" are not in it.' if request.hero else "It doesn't say which player you are."
        )
        where = "after --hero" if in_a_terminal(player) else "in /review's hero option"
        lines = [
            Line(text=f"Railbird has read the history. {why} It could be one of these."),
            Line(text=f"To skip this question, put your name {where}.", quiet=True),
        ]
        asked = sent.model_copy(update={"names": names})
        return await _ask(coach, player, asked, lines)
    async with coach.database.transaction() as connection:
        saved = await save_review(connection, player, intake)
        first = await load_hand(connection, player, saved.hand_ids[0])
    await keep_opponents(coach, player, saved.id, intake.opponents)
    await close_draft(coach, player)
    if intake.drafts and len(saved.hand_ids) <= MOST_DRAFTS:  # In a longer session, a stray draft is only skipped.
        rest = ShowFirstHand(saved.id) if len(saved.hand_ids) == 1 else StartGrading(saved.id)
        return await drafts_list(coach, player, intake, request, rest)
    if len(saved.hand_ids) == 1:
        return hand_screen(player, saved, 0, first, None, await reading_level(coach, player))
    return await session_screens.start(coach, player, StartGrading(saved.id))


async def answered(coach: Coach, player: str, choice: AnswerUpload) -> Screen:
    asked = await UploadSlot(coach, player, choice.token).load()
    if choice.option >= len(asked.names):
        raise Refusal("That question has no such answer.")
    return await review(coach, player, asked.request.model_copy(update={"hero": asked.names[choice.option]}))


async def consented(coach: Coach, player: str, choice: ShareUpload) -> Screen:
    await set_sharing(coach, player, choice.allowed)
    return await _read(coach, player, await UploadSlot(coach, player, choice.token).load())


async def hand(coach: Coach, player: str, choice: ShowFirstHand | ShowReviewHand) -> Screen:
    index = choice.index if isinstance(choice, ShowReviewHand) else 0
    async with coach.database.transaction() as connection:
        saved = await load_review(connection, player, choice.review_id)
    if index >= len(saved.hand_ids):
        raise Refusal("That review has no such hand.")
    await close_draft(coach, player)
    stored, verdicts = await coach.grader.graded(player, saved.hand_ids[index])
    level = await reading_level(coach, player)
    return await coach.scheduler.quick(hand_screen, player, saved, index, stored, verdicts, level)


async def _ask(coach: Coach, player: str, asked: PendingUpload, lines: list[Line]) -> Screen:
    slot = await UploadSlot.holding(coach, player, asked)
    return Screen(
        title="Review · whose decisions should be graded?",
        sections=[Section(lines=lines)],
        choices=[AnswerUpload(slot.token, index).button(name) for index, name in enumerate(asked.names)],
    )
