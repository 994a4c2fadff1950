"""The ways into the builder: with a draft, with a reviewed hand, or with nothing."""

from coach.api.wire import Refusal, Screen
from coach.features.builder.choices import FixHand
from coach.features.builder.next_page import next_page
from coach.features.builder.overview import overview
from coach.features.builder.store import Step, save
from coach.features.builder.stored_hands import step_of
from coach.features.context import Coach
from coach.histories.draft import Draft
from coach.record.hands import load_hand

NOTHING_TO_CORRECT = "Railbird dealt that hand itself, so there is nothing in it to correct."
_A_COPY = "This is a copy. The site's own hand stays in your record, and the copy will count in its place."


async def empty_builder(coach: Coach, player: str) -> Screen:
    """Starts a hand from nothing. This is /build, so `Go("build")` is a button for it."""
    return next_page(await save(coach, player, Step(draft=Draft(), entering=True)))


async def show_draft(
    coach: Coach, player: str, draft: Draft, *, prizes: str | None = None, against: str | None = None, note: str = ""
) -> Screen:
    """Shows a draft back as a hand, to be confirmed or fixed."""
    return overview(await save(coach, player, Step(draft=draft, prizes=prizes, against=against)), note)


async def fix_hand(coach: Coach, player: str, choice: FixHand) -> Screen:
    step = await step_for(coach, player, choice.hand_id)
    screen = overview(await save(coach, player, step), "" if step.replaces else _A_COPY)
    return screen.model_copy(update={"title": "What should be fixed?", "fresh": not step.replaces})


async def step_for(coach: Coach, player: str, hand_id: str) -> Step:
    """One of the player's reviewed hands, as a draft."""
    async with coach.database.transaction() as connection:
        stored = await load_hand(connection, player, hand_id)
    if stored.source != "review":
        raise Refusal(NOTHING_TO_CORRECT)
    if not (step := step_of(stored)):
        raise Refusal("That hand has no cards of yours, or has unusual blinds. Enter it afresh with /build.")
    return step
