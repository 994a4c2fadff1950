"""Reviews a draft that the player has confirmed. If it corrects a stored hand, it takes that hand's place."""

import json

from coach.api.wire import Refusal, Screen
from coach.features.builder.choices import ConfirmDraft
from coach.features.builder.store import Step, close_draft, load
from coach.features.context import Coach
from coach.features.preferences import reading_level
from coach.features.review.intake import Intake, intake_of
from coach.features.review.opponents import model_named
from coach.features.review.resent import replace_hand
from coach.features.review.screens import hand_screen
from coach.features.review.store import save_review
from coach.histories import Skip
from coach.histories.draft_replay import draft_history
from coach.histories.prizes import PrizeStructure, with_prizes
from coach.platform.connections import Connection
from coach.platform.rate_limits import enforce_rate_limit
from coach.platform.requester import HOUR
from coach.record.hands import load_hand, load_hands
from coach.record.own_spots import drop_spots
from coach.record.stored_hand import StoredHand

_EARLIER = """
    SELECT id FROM hands WHERE player_id = $1 AND source = 'review' AND id <> $2
        AND (id IN ($3, $4) OR about ->> 'corrects' = $4)
"""


async def confirm(coach: Coach, player: str, choice: ConfirmDraft) -> Screen:
    step = (await load(coach, player, choice.token)).step
    await enforce_rate_limit(coach.redis, player, "reviews", coach.limits.player_reviews_an_hour, HOUR)
    intake = await coach.scheduler.quick(_read, player, step)
    async with coach.database.transaction() as connection:
        saved = await save_review(connection, player, intake)
        stored = await load_hand(connection, player, saved.hand_ids[0])
        await _take_the_place(connection, player, step, stored)
    await close_draft(coach, player)
    return hand_screen(player, saved, 0, stored, None, await reading_level(coach, player))


async def _take_the_place(connection: Connection, player: str, step: Step, stored: StoredHand) -> None:
    """Deletes a typed hand or an earlier correction. A site's own hand is kept, and no longer counts."""
    rows = await connection.fetch(_EARLIER, player, stored.id, step.replaces, step.corrects)
    kept = [spot for spot, _ in stored.decisions]
    for wrong in await load_hands(connection, player, [row["id"] for row in rows]):
        await drop_spots(connection, player, [spot for spot, _ in wrong.decisions if spot not in kept])
        if wrong.id == step.corrects:
            await connection.execute("UPDATE hands SET rated = false WHERE id = $1", wrong.id)
            link = json.dumps({"corrects": wrong.id, "played_at": wrong.details.played_at})
            await connection.execute("UPDATE hands SET about = about || $2 WHERE id = $1", stored.id, link)
        else:
            await replace_hand(connection, player, wrong.id, stored.id)


def _read(player: str, step: Step) -> Intake:
    read = with_prizes(draft_history(step.draft), PrizeStructure.read(step.prizes) if step.prizes else None)
    if isinstance(read, Skip):
        raise Refusal(read.reason)
    return intake_of(player, read, model_named(step.against) if step.against else None)
