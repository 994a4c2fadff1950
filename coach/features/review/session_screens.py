"""The screens of a review of many hands: its progress, its summary, and the pages behind the summary."""

import asyncio
import time

from coach.api.wire import Choice, Line, Screen, Section
from coach.api.words import counted, listed
from coach.features.analyser.choices import ShowGraph, ShowTracker, ShowUpload
from coach.features.analyser.fixes import costliest_formation, fix_choices, fixes_section
from coach.features.analyser.home import main_pages
from coach.features.analyser.opponents import opponents_choice
from coach.features.analyser.tracker import tracker
from coach.features.context import Coach
from coach.features.drills.own import own_choice
from coach.features.progress.catching_up import still_catching_up
from coach.features.progress.session_stats import overall_section
from coach.features.review.choices import (
    DownloadSpreadsheet,
    ShowFirstHand,
    ShowReviewHand,
    ShowReviewLeaks,
    ShowReviewStats,
    ShowSummary,
    StartGrading,
    StopGrading,
    WatchGrading,
)
from coach.features.review.opponent_lines import switches
from coach.features.review.results import not_priced, results_of, still_grading
from coach.features.review.screens import skipped_sections
from coach.features.review.spreadsheet import sheet
from coach.features.review.store import (
    Review,
    Stage,
    is_grading,
    load_review,
    next_hands,
    progress_of,
    set_grading,
)
from coach.platform.connections import Connection
from coach.platform.queue import job_key
from coach.record.costs import cells_of
from coach.record.hands import load_hand
from coach.record.leaks.store import leaking_in_review
from coach.record.scope import Scope
from coach.record.sessions import Session

_A_SESSION = 20  # With fewer hands, the stats are shown only on request.
_MOST_HANDS, _MORE = 3, "More"
_HANDS_A_SECOND = {Stage.PREFLOP: 4_000, Stage.POSTFLOP: 200}
"""The progress of a long review is shown less often: it waits a second more for every so many hands."""


async def start(coach: Coach, player: str, choice: StartGrading) -> Screen:
    review_id = choice.review_id
    async with coach.database.transaction() as connection:
        review, progress = await load_review(connection, player, review_id), await progress_of(connection, review_id)
        screen = await _progress_screen(connection, player, review) if progress.pending else None
        await set_grading(connection, review_id, bool(progress.pending))
    if not screen:
        return await summary(coach, player, ShowSummary(review_id))
    await coach.queue.add(job_key(player))
    return screen


async def watch(coach: Coach, player: str, choice: WatchGrading) -> Screen:
    """Waits a few seconds, or until the grading ends, and then shows the progress or the summary."""
    review_id = choice.review_id
    async with coach.database.transaction() as connection:
        review = await load_review(connection, player, review_id)
        stage, _ = await next_hands(connection, review_id, 1)
    ends, grading = time.monotonic() + min(3 + len(review.hand_ids) / _HANDS_A_SECOND[stage], 30), review.grading
    while grading and time.monotonic() < ends:
        await asyncio.sleep(0.25)
        async with coach.database.transaction() as connection:
            grading = await is_grading(connection, review_id)
    return await summary(coach, player, ShowSummary(review_id))


async def stop(coach: Coach, player: str, choice: StopGrading) -> Screen:
    review_id = choice.review_id
    async with coach.database.transaction() as connection:
        await load_review(connection, player, review_id)
        await set_grading(connection, review_id, False)
    return await summary(coach, player, ShowSummary(review_id))


async def summary(coach: Coach, player: str, choice: ShowSummary | ShowUpload) -> Screen:
    """Shows the review's summary, or its progress while the grading goes on."""
    review_id, scope = choice.review_id, Scope(choice.review_id)
    if waiting := await still_catching_up(coach, player, choice):
        return waiting
    async with coach.database.transaction(snapshot=True) as connection:
        review = await load_review(connection, player, review_id)
        if review.grading:
            return await _progress_screen(connection, player, review)
        found = await results_of(connection, player, review, Stage.WHOLE_HAND, _MOST_HANDS)
        totals = found.totals()
        if found.progress.pending:
            totals.append(not_priced(found.progress, await progress_of(connection, review_id, Stage.PREFLOP)))
        cells, drill = await cells_of(connection, player, scope), await own_choice(connection, player)
        first = await load_hand(connection, player, review.hand_ids[0])
    if unowned := len(review.hand_ids) - review.session.overall.tally.hands:
        totals.append(Line(text=f"No hero in {counted(unowned, 'hand')}. Send those alone, or name the hero."))
    fixes, (formation, its_button) = fixes_section(cells), costliest_formation(scope, cells)
    sections = [*fixes, Section(lines=[*totals, *formation])]
    if found.costliest:
        sections.append(Section(heading="The costliest hands", lines=list(found.costliest.values())))
    choices = [*fix_choices(scope, cells), *(_hand_choice(review, place) for place in found.costliest)]
    choices += [*main_pages(scope), *its_button]
    if found.progress.pending:
        choices.append(StartGrading(review_id).button("Price the rest", primary=True))
    choices += [ShowReviewLeaks(review_id).in_menu("Leaks", _MORE)] if fixes else []
    choices += [
        ShowGraph(scope).in_menu("Graph", _MORE),
        *await opponents_choice(coach, player, review_id, _MORE),
        ShowFirstHand(review_id).in_menu("Go through them all", _MORE),
        DownloadSpreadsheet(review_id).in_menu("Spreadsheet (CSV)", _MORE),
        *(each.model_copy(update={"menu": _MORE}) for each in drill),
        *switches(review_id, None, first),
    ]
    return Screen(
        title=f"Review · {counted(len(review.hand_ids), 'hand')}",
        sections=sections + skipped_sections(review),
        choices=choices,
    )


async def stats(coach: Coach, player: str, choice: ShowReviewStats) -> Screen:
    async with coach.database.transaction() as connection:
        review = await load_review(connection, player, choice.review_id)
    return await tracker(coach, player, ShowTracker(Scope(review.id)))


async def leaks(coach: Coach, player: str, choice: ShowReviewLeaks) -> Screen:
    review_id = choice.review_id
    async with coach.database.transaction() as connection:
        review = await load_review(connection, player, review_id)
        found, unfinished = (
            await leaking_in_review(connection, player, review_id),
            await _unfinished(connection, review),
        )
    examples = [[review.hand_ids.index(hand_id) for hand_id in dict.fromkeys(leak.examples)] for leak in found]
    lines = [
        leak.line(f" See {listed([f'hand {place + 1}' for place in places])}.")
        for leak, places in zip(found, examples, strict=True)
    ]
    lines.append(Line(text="A leak seen only once or twice may be a slip, and not a habit.", quiet=True))
    lines += unfinished
    shown = list(dict.fromkeys(place for places in examples for place in places))[:14]
    choices = [_back(review), *(_hand_choice(review, place) for place in shown)]
    return Screen(title="Review · leaks, costliest first", sections=[Section(lines=lines)], choices=choices)


async def spreadsheet(coach: Coach, player: str, choice: DownloadSpreadsheet) -> Screen:
    review_id = choice.review_id
    screen = await summary(coach, player, ShowSummary(review_id))
    async with coach.database.transaction() as connection:
        return screen.model_copy(update={"downloads": [await sheet(connection, review_id)]})


def stats_so_far(session: Session) -> list[Section]:
    return [overall_section(session)] if session.overall.tally.hands >= _A_SESSION else []


async def _progress_screen(connection: Connection, player: str, review: Review) -> Screen:
    """Shows the stats until the decisions before the flop are graded, and from then on what is most worth fixing."""
    scope = Scope(review.id)
    preflop, postflop = [
        await results_of(connection, player, review, stage, _MOST_HANDS) for stage in (Stage.PREFLOP, Stage.POSTFLOP)
    ]
    priced, decisions = preflop.priced + postflop.priced, preflop.progress.decisions + postflop.progress.decisions
    cells = await cells_of(connection, player, scope) if priced else []
    sections = [still_grading(preflop, postflop)] if priced < decisions else []
    stopping, (formation, its_button) = StopGrading(review.id), costliest_formation(scope, cells)
    choices, latest = [stopping.button("Stop and show what is ready")], postflop if postflop.priced else preflop
    if not preflop.progress.pending:
        sections = fixes_section(cells, "Most worth fixing, so far") + sections
        choices += fix_choices(scope, cells)
    sections += [latest.section(formation)] if priced else []
    sections += stats_so_far(review.session) if preflop.progress.pending else []
    choices += [*main_pages(scope), *its_button]
    # Refresh is for a front end that was restarted meanwhile, and so no longer follows.
    choices.append(ShowSummary(review.id).button("Refresh"))
    choices += [ShowReviewHand(review.id, place).in_menu(f"Hand {place + 1}", _MORE) for place in latest.costliest]
    if any(cell.leak for cell in cells):
        choices.append(ShowReviewLeaks(review.id).in_menu("Leaks so far", _MORE))
    hands = counted(len(review.hand_ids), "hand")
    return Screen(
        title=f"Review · read {hands}, priced {priced:,} of {counted(decisions, 'decision')}…",
        sections=sections + skipped_sections(review),
        choices=choices,
        follow=WatchGrading(review.id).id,
        stop=stopping.id,
    )


async def _unfinished(connection: Connection, review: Review) -> list[Line]:
    pending = (await progress_of(connection, review.id)).pending
    return [Line(text=f"This leaves out {counted(pending, 'decision')} not priced yet.", quiet=True)] if pending else []


def _hand_choice(review: Review, place: int) -> Choice:
    return ShowReviewHand(review.id, place).button(f"Hand {place + 1}")


def _back(review: Review) -> Choice:
    return ShowSummary(review.id).button("Back", primary=True)
