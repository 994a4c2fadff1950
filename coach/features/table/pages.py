"""The pages that are one tap from a table: why the last decision got its grade, and the hand in full."""

from coach.api.wire import Choice, Refusal, Screen, Section
from coach.explain.explain import explain
from coach.explain.tournaments import turn_lines
from coach.features.browser.handlers import offering_my_range
from coach.features.context import Coach
from coach.features.dealing.live_table import LiveTable
from coach.features.dealing.scene import Telling, end_scene, spot_scene, without_picture
from coach.features.dealing.table_config import Feedback, Information
from coach.features.preferences import preferences_of
from coach.features.study.decision import DISPUTE
from coach.features.table import roster
from coach.features.table.choices import (
    DisputeAtTable,
    ShowDetails,
    ShowHandDetails,
    ShowHandEnd,
    ShowOpponents,
    ShowTable,
    ShowWhyAtTable,
)
from coach.features.table.commit import current_table
from coach.features.table.screens import expiry_of, last_case, title_of
from coach.features.table.view import screen_of, too_late, viewer_of
from coach.judge.case import write_case
from coach.judge.verdict import Verdict
from coach.record.disputes import THANKS, save_dispute
from coach.record.stored_hand import StoredHand


async def why(coach: Coach, player: str, choice: ShowWhyAtTable) -> Screen:
    """Explains the verdict on the table's screen, waiting for it if it isn't ready."""
    table = await current_table(coach, player, choice.table_id)
    if table.version != choice.version or not (last := last_case(table)):
        return await too_late(coach, player, choice.table_id)
    viewer, verdict = await viewer_of(coach, player), await coach.verdicts.on(*last)
    choices = [ShowDetails(table.id, table.version).button("Details")] if table.deal.heros_turn else []
    choices += [
        *_roster_choice(table.config.information, table.id),
        DisputeAtTable(table.id, table.version).button(DISPUTE),
    ]
    sections = [explain(last[0], verdict, viewer.preferences.level)]
    screen = page(table, table.stored_hand(table.folded or table.deal), sections, choices)
    return await offering_my_range(coach, player, screen, last[0], verdict, last[2])


async def dispute(coach: Coach, player: str, choice: DisputeAtTable) -> Screen:
    table = await current_table(coach, player, choice.table_id)
    if table.version != choice.version or not (last := last_case(table)):
        return await too_late(coach, player, choice.table_id)
    verdict = await coach.verdicts.on(*last)
    async with coach.database.transaction() as connection:
        await save_dispute(connection, player, write_case(*last), verdict)
    return (await screen_of(coach, player, table)).model_copy(update={"notice": THANKS})


async def details(coach: Coach, player: str, choice: ShowDetails) -> Screen:
    """Shows what the hero's turn leaves out: the action with its think times, the stacks and the opponents' stats."""
    table = await current_table(coach, player, choice.table_id)
    if table.version != choice.version or not table.deal.heros_turn:
        return await too_late(coach, player, choice.table_id)
    spot, stored, viewer = table.deal.hand.spot(), table.stored_hand(table.deal), await viewer_of(coach, player)
    telling = Telling(viewer.preferences.plain, action=True)
    notes = roster.villain_lines(table, guessing=viewer.may_see_types, plain=telling.plain)
    notes += turn_lines(table.tournament, spot.betting.setup, spot.seat) if table.tournament else []
    scene = await coach.scheduler.quick(spot_scene, spot, telling, stored.live, notes)
    return page(table, stored, [without_picture(scene)], _roster_choice(table.config.information, table.id))


async def hand_details(coach: Coach, player: str, choice: ShowHandDetails) -> Screen:
    """Shows a finished hand's action in full, with the grade of each decision unless feedback was off."""
    stored, verdicts = await finished_hand(coach, player, choice.hand_id)
    assert stored.seat is not None and stored.live
    graded = [] if stored.details.feedback == Feedback.OFF else verdicts
    telling = Telling((await preferences_of(coach, player)).plain, action=True)
    scene = await coach.scheduler.quick(end_scene, stored.hand, stored.seat, graded, telling, stored.live)
    roster_choice = _roster_choice(Information(stored.details.information), stored.details.table)
    return Screen(
        title=title_of(stored),
        sections=[without_picture(scene)],
        choices=[ShowHandEnd(stored.id).button("Back", primary=True), *roster_choice],
        table=stored.details.table_number,
    )


async def opponents(coach: Coach, player: str, choice: ShowOpponents) -> Screen:
    table = await current_table(coach, player, choice.table_id)
    if not roster.has_roster(table.config.information):
        raise Refusal("This table was set up to show no stats.")
    return await coach.scheduler.quick(roster.roster_screen, table)


async def finished_hand(coach: Coach, player: str, hand_id: str) -> tuple[StoredHand, list[Verdict]]:
    """Loads a hand that ended at a table, and waits for its verdicts."""
    stored, verdicts = await coach.grader.graded(player, hand_id)
    if stored.source != "play" or not stored.hand.over:
        raise Refusal("That hand wasn't played to its end at a table.")
    return stored, verdicts


def page(table: LiveTable, about: StoredHand, sections: list[Section], choices: list[Choice]) -> Screen:
    """Makes a page that leads back to the table, whose clock runs on meanwhile."""
    return Screen(
        title=title_of(about),
        sections=sections,
        choices=[ShowTable(table.id).button("Back", primary=True), *choices],
        table=table.number,
        expiry=expiry_of(table),
    )


def _roster_choice(level: Information, table_id: str) -> list[Choice]:
    return [ShowOpponents(table_id).button("Opponents")] if roster.has_roster(level) else []
