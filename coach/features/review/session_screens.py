"""The screens of a review of many hands: its progress, its summary, and the pages behind the summary."""

import asyncio
import time

from coach.api.wire import Choice, Line, Picture, Screen, Section
from coach.api.words import counted, listed, signed
from coach.features.context import Coach
from coach.features.drills.own import own_choice
from coach.features.progress.session_stats import overall_section, position_section, solver_section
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
from coach.features.review.results import not_priced, results_of, still_grading
from coach.features.review.screens import skipped_sections
from coach.features.review.spreadsheet import sheet
from coach.features.review.store import (
    SENT,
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
from coach.record.leaks.habits import habits_over
from coach.record.leaks.store import leaking_in_review
from coach.record.sessions import Session
from coach.render import draw_results

_A_SESSION = 20  # With fewer hands, there is no graph, and the stats are shown only on request.
_HANDS_A_SECOND = {Stage.PREFLOP: 4_000, Stage.POSTFLOP: 200}
"""The progress of a long review is shown less often: it waits a second more for every so many hands."""
_RESULTS = f"SELECT net_bb, (about ->> 'adjusted_bb')::float FROM {SENT} WHERE net_bb IS NOT NULL ORDER BY place"
_HABITS = habits_over(f"{SENT} JOIN decisions ON hand_id = id")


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


async def summary(coach: Coach, player: str, choice: ShowSummary) -> Screen:
    """Shows the review's summary, or its progress while the grading goes on."""
    review_id = choice.review_id
    async with coach.database.transaction(snapshot=True) as connection:
        review = await load_review(connection, player, review_id)
        if review.grading:
            return await _progress_screen(connection, player, review)
        found = await results_of(connection, player, review, Stage.WHOLE_HAND, 5)
        totals = found.totals()
        if found.progress.pending:
            totals.append(not_priced(found.progress, await progress_of(connection, review_id, Stage.PREFLOP)))
        leaks = await leaking_in_review(connection, player, review_id)
        results, drill = await connection.fetch(_RESULTS, review_id), await own_choice(connection, player)
    if unowned := len(review.hand_ids) - review.session.overall.tally.hands:
        totals.append(Line(text=f"No hero in {counted(unowned, 'hand')}. Send those alone, or name the hero."))
    sections = [Section(lines=totals)]
    if found.costliest:
        sections.append(Section(heading="The costliest hands", tone="warning", lines=list(found.costliest.values())))
    if leaks:
        sections.append(Section(heading="The costliest leaks", lines=[leak.line() for leak in leaks[:3]]))
    if len(results) >= _A_SESSION:
        sections.append(await coach.scheduler.quick(_results_section, *zip(*results, strict=True)))
    choices = [_hand_choice(review, place) for place in found.costliest]
    if found.progress.pending:
        choices.append(StartGrading(review_id).button("Price the rest", primary=True))
    if leaks:
        choices.append(ShowReviewLeaks(review_id).button("Leaks"))
    choices += [
        ShowReviewStats(review_id).button("Stats"),
        ShowFirstHand(review_id).button("Go through them all"),
        DownloadSpreadsheet(review_id).button("Spreadsheet (CSV)"),
    ]
    return Screen(
        title=f"Review · {counted(len(review.hand_ids), 'hand')}",
        sections=sections + skipped_sections(review),
        choices=choices + drill,
    )


async def stats(coach: Coach, player: str, choice: ShowReviewStats) -> Screen:
    review_id = choice.review_id
    async with coach.database.transaction() as connection:
        review = await load_review(connection, player, review_id)
        habits = {stat: tuple(figures) for stat, *figures in await connection.fetch(_HABITS, review_id)}
    sections = [overall_section(review.session)]
    if habits:
        sections.append(solver_section(habits))
    return Screen(
        title="Review · stats", sections=[*sections, position_section(review.session)], choices=[_back(review)]
    )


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
    stages = [await results_of(connection, player, review, stage, 3) for stage in (Stage.PREFLOP, Stage.POSTFLOP)]
    priced, decisions = sum(each.priced for each in stages), sum(each.progress.decisions for each in stages)
    sections = [still_grading(*stages)] if priced < decisions else []
    sections += [each.section() for each in stages if each.priced]
    hands, stopping = (
        counted(len(review.hand_ids), "hand"),
        StopGrading(review.id).button("Stop and show what is ready"),
    )
    places = dict.fromkeys(place for each in stages for place in each.costliest)
    choices = [stopping, *(_hand_choice(review, place) for place in places)]
    if places and await leaking_in_review(connection, player, review.id):
        choices.append(ShowReviewLeaks(review.id).button("Leaks so far"))
    # Refresh is for a front end that was restarted meanwhile, and so no longer follows.
    choices += [ShowReviewStats(review.id).button("Stats"), ShowSummary(review.id).button("Refresh")]
    return Screen(
        title=f"Review · read {hands}, priced {priced:,} of {counted(decisions, 'decision')}…",
        sections=sections + stats_so_far(review.session) + skipped_sections(review),
        choices=choices,
        follow=WatchGrading(review.id).id,
        stop=stopping.id,
    )


async def _unfinished(connection: Connection, review: Review) -> list[Line]:
    pending = (await progress_of(connection, review.id)).pending
    return [Line(text=f"This leaves out {counted(pending, 'decision')} not priced yet.", quiet=True)] if pending else []


def _results_section(won: tuple[float, ...], adjusted: tuple[float, ...]) -> Section:
    text = f"{signed(sum(won))} bb, or {signed(sum(adjusted))} with all-ins paid by equity."
    note = Line(text="Results are mostly luck for thousands of hands. Watch the cost instead.", quiet=True)
    picture = Picture(png=draw_results(won, adjusted), description=f"A graph of your results: {text}")
    return Section(heading="Results", lines=[Line(text=text), note], picture=picture)


def _hand_choice(review: Review, place: int) -> Choice:
    return ShowReviewHand(review.id, place).button(f"Hand {place + 1}")


def _back(review: Review) -> Choice:
    return ShowSummary(review.id).button("Back", primary=True)
