"""Reviews a draft that the player has confirmed. If it corrects a typed hand, it takes that hand's place."""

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
from coach.platform.rate_limits import enforce_rate_limit
from coach.platform.requester import HOUR
from coach.record.hands import load_hand
from coach.record.own_spots import drop_spots


async def confirm(coach: Coach, player: str, choice: ConfirmDraft) -> Screen:
    step = (await load(coach, player, choice.token)).step
    await enforce_rate_limit(coach.redis, player, "reviews", coach.limits.player_reviews_an_hour, HOUR)
    intake = await coach.scheduler.quick(_read, player, step)
    async with coach.database.transaction() as connection:
        saved = await save_review(connection, player, intake)
        stored = await load_hand(connection, player, saved.hand_ids[0])
        query = "SELECT id FROM hands WHERE id = $1 AND player_id = $2 AND id <> $3"
        if wrong := await connection.fetchval(query, step.replaces, player, stored.id):
            spots = [spot for spot, _ in (await load_hand(connection, player, wrong)).decisions]
            kept = [spot for spot, _ in stored.decisions]
            await drop_spots(connection, player, [spot for spot in spots if spot not in kept])
            await replace_hand(connection, player, wrong, stored.id)
    await close_draft(coach, player)
    return hand_screen(saved, 0, stored, None, await reading_level(coach, player))


def _read(player: str, step: Step) -> Intake:
    read = with_prizes(draft_history(step.draft), PrizeStructure.read(step.prizes) if step.prizes else None)
    if isinstance(read, Skip):
        raise Refusal(read.reason)
    return intake_of(player, read, model_named(step.against) if step.against else None)
