import asyncio

import httpx
import pytest

from coach.api.client import CoachClient
from coach.api.wire import Refusal
from coach.service.api import create_app
from coach.service.lifecycle import open_coach
from tests.players import choice, without_a_rate_limit


@pytest.fixture
def coach(coach):
    return without_a_rate_limit(coach)


async def test_an_action_sent_to_two_coaches_at_once_is_applied_once(player, database_url, redis_url, full):
    async with (
        open_coach(database_url, redis_url, seed=2) as second,  # Its bots would answer differently.
        CoachClient.connect(
            "http://localhost", None, httpx.ASGITransport(create_app(without_a_rate_limit(second)))
        ) as http,
    ):
        decisions = 0
        for _ in range(250 if full else 16):
            screen, before = await player.command("play"), await player.table()
            tapped = choice(screen, "Check", "Fold", "Next hand")
            both = (client.choose(player.name, tapped.id) for client in (player.client, CoachClient(http)))
            answers = await asyncio.gather(*both, return_exceptions=True)
            assert all(isinstance(each, Refusal) or not isinstance(each, Exception) for each in answers)
            after = await player.table()
            assert after.version == before.version + 1 + bool(after.folded)
            assert any(not isinstance(each, Refusal) for each in answers)
            decisions += tapped.label != "Next hand"
        await player.command("quit")
    assert await player.count("decisions") == decisions
    assert await player.count("hands") == await player.count("(SELECT DISTINCT about -> 'number' FROM hands) AS each")
