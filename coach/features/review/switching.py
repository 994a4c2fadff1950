"""Grades a review's hands again, against the opponent model that the player picks."""

from coach.api.wire import Refusal, Screen
from coach.features.context import Coach
from coach.features.preferences import reading_level
from coach.features.review import session_screens
from coach.features.review.choices import AS_READ, StartGrading, SwitchOpponents
from coach.features.review.screens import hand_screen
from coach.features.review.store import load_review
from coach.platform.rate_limits import enforce_rate_limit
from coach.platform.requester import HOUR
from coach.record.hands import load_hand, lock_player

_SWITCH = """
    WITH switched AS (
        UPDATE hands SET about = about - 'against' || jsonb_strip_nulls(jsonb_build_object('against', $3::text))
        WHERE id = ANY($1) AND player_id = $2 AND about ->> 'against' IS DISTINCT FROM $3
        RETURNING id
    )
    UPDATE decisions SET verdict = NULL, chances = DEFAULT, leak = NULL, habits = DEFAULT, charge_bb = NULL,
                         doubt_bb = DEFAULT, facts = NULL
    WHERE hand_id IN (SELECT id FROM switched)
"""


async def switch(coach: Coach, player: str, choice: SwitchOpponents) -> Screen:
    if choice.index is None:  # It is as much work as a new upload.
        await enforce_rate_limit(coach.redis, player, "reviews", coach.limits.player_reviews_an_hour, HOUR)
    async with coach.database.transaction() as connection:
        await lock_player(connection, player)
        review = await load_review(connection, player, choice.review_id)
        hand_ids = review.hand_ids if choice.index is None else review.hand_ids[choice.index : choice.index + 1]
        if not hand_ids:
            raise Refusal("That review has no such hand.")
        await connection.execute(_SWITCH, hand_ids, player, None if choice.model == AS_READ else choice.model)
        stored = await load_hand(connection, player, hand_ids[0])
    if choice.index is None:
        return await session_screens.start(coach, player, StartGrading(review.id))
    return hand_screen(player, review, choice.index, stored, None, await reading_level(coach, player))
