import asyncio
from contextlib import ExitStack

import httpx
import pytest

from coach.api.client import CoachClient
from coach.api.wire import Refusal
from coach.platform import embedded
from coach.service.api import create_app
from coach.service.lifecycle import open_coach
from tests.conftest import temporary_home

STATS = "/v1/players/test:player/stats"


async def test_the_api_describes_itself(http):
    assert "swagger" in (await http.get("/docs")).text
    assert "/v1/players/{player}/choose" in (await http.get("/openapi.json")).json()["paths"]


async def test_without_the_token_only_the_probes_answer(coach):
    app = create_app(coach, "secret")
    async with CoachClient.connect("http://coach.test", None, httpx.ASGITransport(app)) as http:
        statuses = {
            path: (
                await http.request(method, path.format(player="test:player", command="stats", server=1, post="ab"))
            ).status_code
            for path, methods in app.openapi()["paths"].items()
            for method in methods
        }
    assert statuses.pop("/healthz") == statuses.pop("/readyz") == 200
    assert set(statuses.values()) == {401}


async def test_the_metrics_count_requests_by_kind_and_name_no_player(http, player):
    await player.tap(await player.deal("f f f", "7c2d"), "Fold")
    text = (await http.get("/metrics")).text
    assert 'railbird_request_seconds_count{kind="p.act",status="200"} 1.0' in text
    assert player.name not in text and (await player.table()).id not in text


@pytest.mark.parametrize(("given", "status"), [("secret", 200), ("wrong", 401), (None, 401)])
async def test_with_a_token_set_only_that_token_is_served(coach, given, status):
    transport = httpx.ASGITransport(create_app(coach, "secret"))
    async with CoachClient.connect("http://coach.test", given, transport) as http:
        assert (await http.post(STATS)).status_code == status


@pytest.mark.parametrize("headers", [{"host": "page.test"}, {"origin": "http://page.test"}])
async def test_with_no_token_a_web_page_cannot_reach_in(http, headers):
    assert (await http.post(STATS, headers=headers)).status_code == 401
    assert (await http.post(STATS, headers={"origin": "http://localhost"})).status_code == 200


@pytest.mark.parametrize(
    ("path", "body", "status"),
    [
        ("no-front-end/stats", None, 422),
        ("test:player/dance", None, 422),
        ("test:player/choose", {}, 422),
        ("test:player/review", {"files": [{"name": "a", "content": "*"}]}, 422),
        ("test:player/review", {"files": [{"name": "a", "content": "A" * 76_000_000}]}, 413),
        *(
            ("test:player/choose", {"id": made_up}, 400)
            for made_up in ("", "go.away", "p.act.ab.1.f", "p.end.ab", "d.next.99999999", "r.ask.ab.0", "s.ab.0.o.go")
        ),
    ],
)
async def test_a_bad_request_gets_one_sentence(http, path, body, status):
    response = await http.post(f"/v1/players/{path}", json=body)
    assert response.status_code == status and response.json()["detail"].endswith(".")


async def test_with_redis_down_the_player_is_told_so_and_the_hand_is_there_when_it_is_back(database_url):
    with temporary_home() as home, ExitStack() as running:
        url = await asyncio.to_thread(running.enter_context, embedded.redis(home, print))
        async with (
            open_coach(database_url, url) as coach,
            CoachClient.connect("http://localhost", None, httpx.ASGITransport(create_app(coach))) as http,
        ):
            client = CoachClient(http)
            before = await client.command("test:player", "play")
            running.close()
            with pytest.raises(Refusal, match=r"\(Redis\) isn't answering"):
                await client.command("test:player", "play")
            assert [(await http.get(probe)).status_code for probe in ("/healthz", "/readyz")] == [200, 503]
            await asyncio.to_thread(running.enter_context, embedded.redis(home, print))
            assert await client.command("test:player", "play") == before
