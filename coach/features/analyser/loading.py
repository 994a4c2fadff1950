"""What every page of the analyser does before it counts anything."""

from collections.abc import Awaitable, Callable
from functools import wraps
from typing import TypeVar

from coach.api.wire import Screen
from coach.features.analyser.choices import ScopedChoice
from coach.features.context import Coach
from coach.features.progress.catching_up import still_catching_up

Chosen = TypeVar("Chosen", bound=ScopedChoice)
Page = Callable[[Coach, str, Chosen], Awaitable[Screen]]


def page(handler: Page[Chosen]) -> Page[Chosen]:
    """Refuses someone else's upload, and brings the player's record up to date."""

    @wraps(handler)
    async def checked(coach: Coach, player: str, choice: Chosen) -> Screen:
        async with coach.database.transaction() as connection:
            await choice.scope.require_own(connection, player)
        if not choice.scope.is_upload:
            await coach.grader.catch_up(player)
        return await still_catching_up(coach, player, choice) or await handler(coach, player, choice)

    return checked
