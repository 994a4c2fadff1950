"""Loads what a table's screen needs, and shows it."""

from coach.api.wire import Screen
from coach.features.context import Coach
from coach.features.dealing.live_table import LiveTable
from coach.features.preferences import load_preferences
from coach.features.table.commit import current_table
from coach.features.table.screens import Viewer, last_case, next_case, table_screen

_LATE = "That button was for an earlier moment, so nothing changed. This is the table now."


async def viewer_of(coach: Coach, player: str) -> Viewer:
    async with coach.database.transaction() as connection:
        return Viewer(await load_preferences(connection, player), await coach.load_overlay(connection, player))


async def screen_of(coach: Coach, player: str, table: LiveTable) -> Screen:
    """Shows the table at once, with whatever verdicts are already cached."""
    viewer = await viewer_of(coach, player)
    cases = last_case(table), next_case(table, viewer.overlay)
    verdict, advice = [await coach.verdicts.cached(*case) if case else None for case in cases]
    if table.deal.heros_turn and (verdict or not cases[0]) and not cases[1]:
        coach.spawn(coach.verdicts.solve_ahead(table.deal.hand.spot()))
    return await coach.scheduler.quick(table_screen, table, viewer, verdict, advice)


async def too_late(coach: Coach, player: str, table_id: str) -> Screen:
    """Shows the table as it is now, with a notice that the button was out of date."""
    screen = await screen_of(coach, player, await current_table(coach, player, table_id))
    return screen.model_copy(update={"notice": _LATE})
