"""Picks a decision for a poll. The community feature posts it and takes the votes."""

from coach.api.wire import Refusal
from coach.features.context import Coach
from coach.features.study.decision import StudiedDecision
from coach.platform.ids import content_id
from coach.record.hands import add_player
from engine.rules.notation import write_hand

_IN_PLAY = "SELECT true FROM posts WHERE id = $1 AND kind = 'challenge' AND NOT closed AND closes_at > $2"


async def pick(coach: Coach, player: str, decision: StudiedDecision) -> str:
    """Saves the decision for the player's next /poll, and returns a notice that tells them how to post it."""
    await save_pick(coach, player, decision)
    return "The poll is ready. Type /poll in the channel where you want it. Once it closes, it shows the whole hand."


async def save_pick(coach: Coach, player: str, decision: StudiedDecision) -> str:
    """Returns the pick's id."""
    line, move = write_hand(decision.stored.as_seen), len(decision.spot.situation.moves)
    pick_id = content_id(player, line, move)
    async with coach.database.transaction() as connection:
        if await connection.fetchval(_IN_PLAY, decision.stored.details.table, coach.now()):
            raise Refusal("Others may still play that deal, so it can be a poll only once its challenge is over.")
        await add_player(connection, player)
        query = "INSERT INTO polls VALUES ($1, $2, $3, $4) ON CONFLICT (id) DO UPDATE SET picked_at = now()"
        await connection.execute(query, pick_id, player, line, move)
    return pick_id
