"""Keeps places in Redis, each under a hash of its content, so that an old button leads where it led before."""

from coach.api.wire import Refusal
from coach.features.browser.place import Place
from coach.features.context import Coach
from coach.platform.caches import PLACES
from coach.platform.ids import content_id


async def save_place(coach: Coach, player: str, place: Place) -> str:
    """Returns the place's token."""
    stored = place.model_dump_json(exclude_defaults=True)
    token = content_id(stored)
    async with coach.database.transaction():  # It is refused if the player has been forgotten meanwhile.
        await PLACES.put(coach.redis, player, _key(player, token), stored)
    return token


async def load_place(coach: Coach, player: str, token: str) -> Place:
    if not (stored := await coach.redis.get(_key(player, token))):
        raise Refusal("That page has expired. Open it again from the verdict, or solve the line afresh.")
    return Place.model_validate_json(stored)


def _key(player: str, token: str) -> str:
    return f"place:{player}:{token}"
