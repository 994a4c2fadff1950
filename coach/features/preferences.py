"""A player's preferences, in Postgres."""

import json

from pydantic import BaseModel, ConfigDict

from coach.explain.judged import ReadingLevel
from coach.features.context import Coach
from coach.features.dealing.scene import Telling
from coach.platform.connections import Connection
from coach.record.hands import add_player

_LEVEL_FROM_STAGE = {ReadingLevel.EXPERT: 7, ReadingLevel.STANDARD: 4, ReadingLevel.PLAIN: 0}


class Preferences(BaseModel):
    model_config = ConfigDict(frozen=True)

    chosen_level: ReadingLevel | None = None
    """The reading level that the player picked. With None it follows their stage of the course."""
    sums: bool = False
    """Whether a verdict comes with its sums, which are otherwise behind Why?."""
    action: bool = False
    """Whether a table writes out the action and its think times, which are otherwise behind Details."""
    talk: bool = True
    claude: bool = True
    sharing: bool | None = None
    """Whether the player's own words and pictures may be sent to Claude. It is None until they have been asked."""
    stage: int = 0
    """The player's stage of the course. It is loaded with the preferences, but stored with the course."""

    @property
    def level(self) -> ReadingLevel:
        return self.chosen_level or next(level for level, first in _LEVEL_FROM_STAGE.items() if self.stage >= first)

    @property
    def plain(self) -> bool:
        return self.level is ReadingLevel.PLAIN

    @property
    def telling(self) -> Telling:
        return Telling(self.plain, self.action)


async def load_preferences(connection: Connection, player: str) -> Preferences:
    query = (
        "SELECT preferences || jsonb_build_object('stage', coalesce(course -> 'stage', '0')) FROM players WHERE id = $1"
    )
    return Preferences.model_validate_json(await connection.fetchval(query, player) or "{}")


async def preferences_of(coach: Coach, player: str) -> Preferences:
    async with coach.database.transaction() as connection:
        return await load_preferences(connection, player)


async def reading_level(coach: Coach, player: str) -> ReadingLevel:
    return (await preferences_of(coach, player)).level


async def prefer(coach: Coach, player: str, **changes: object) -> None:
    """Saves changes to some of a player's preferences, and leaves the others as they are."""
    async with coach.database.transaction() as connection:
        await add_player(connection, player)
        query = "UPDATE players SET preferences = preferences || $2 WHERE id = $1"
        await connection.execute(query, player, json.dumps(changes))
