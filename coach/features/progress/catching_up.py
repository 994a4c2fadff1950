"""Brings a player's record up to date before a page that counts or filters its hands."""

import time
from functools import partial

from coach.api.choices import ChoiceId
from coach.api.wire import Screen
from coach.api.words import counted
from coach.features.context import Coach
from coach.grading.scheduler import Priority
from coach.record.earlier_hands import count_without_facts, facts_of, hands_without_facts, save_facts

_A_BATCH, _SECONDS = 50, 3


async def still_catching_up(coach: Coach, player: str, then: ChoiceId) -> Screen | None:
    """Adds the facts to hands from earlier releases for a few seconds, and returns None if that was enough.

    Otherwise the screen says how many are left, and goes on to `then`.
    """
    deadline = time.monotonic() + _SECONDS
    while True:
        async with coach.database.transaction() as connection:
            hands = await hands_without_facts(connection, player, _A_BATCH)
        if not hands:
            return None
        found = await coach.scheduler.run(partial(facts_of, hands), Priority.LIGHT)
        async with coach.database.transaction() as connection:
            await save_facts(connection, player, found)
            if time.monotonic() >= deadline and (left := await count_without_facts(connection, player)):
                title = f"Going through your earlier hands, just this once: {counted(left, 'hand')} to go…"
                return Screen(title=title, choices=[then.button("Refresh")], follow=then.id)
