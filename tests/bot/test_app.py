import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs, urlsplit

import discord
import pytest

from tests.bot.hands import stars
from tests.bot.harness import has, has_verdict, remarks


async def test_every_interaction_is_acknowledged_before_the_coach_is_asked(world, drill_spots):
    acknowledged = []

    async def note(_):
        acknowledged.append(all(each.responded for each in world.env.backend.interactions.values()))

    world.http.event_hooks["request"].append(note)
    table = await world.play_until(await world.deal(), lambda table: has(table, "Other"))
    posted = await world.member.send(world.channel, stars())
    for ask in (
        lambda: world.tap(table, "Other"),
        lambda: world.user.slash("review"),
        lambda: world.user.slash("review", file=("hand.txt", stars().encode())),
        lambda: world.member.context_menu(world.channel, "Review this hand", posted),
        lambda: world.tap(table, ""),
        lambda: world.user.slash("stats"),
        lambda: world.user.slash("quit"),
        lambda: world.member.slash(world.channel, "play"),
        lambda: world.user.slash("drill"),
    ):
        asked = len(acknowledged)
        if (result := await ask()).modal:
            await world.user.submit_modal(result, {"answer": "min"})
        assert len(acknowledged) > asked
    assert all(acknowledged)


async def test_an_unforeseen_error_is_logged_and_the_next_tap_catches_up(world):
    table = await world.play_until(await world.deal(), lambda table: has(table, "Other"))
    world.env.inject_error("PATCH", "/webhooks/*", status=400)
    [remark] = remarks(await world.try_tap(table, ("Check", "Call")))
    assert "Something went wrong" in remark
    assert isinstance(world.logs.pop()["exc_info"], discord.HTTPException)
    [remark] = remarks(await world.try_tap(table, ("Check", "Call")))
    assert "nothing changed" in remark
    assert has_verdict(world.now(table))


async def test_the_bot_asks_for_little_and_prints_its_invite_link(world):
    bot = world.env.bot
    assert not (bot.intents.message_content or bot.intents.members or bot.intents.presences)
    [news] = world.announced
    link = urlsplit(news.splitlines()[-1])
    query = {name: value for name, [value] in parse_qs(link.query).items()}
    assert (link.netloc, query["client_id"]) == ("discord.com", str(bot.application_id))
    assert query["scope"] == "bot applications.commands"
    assert not discord.Permissions(int(query["permissions"])) & discord.Permissions.elevated()


async def test_the_commands_are_offered_in_servers_and_the_bots_dm_only(world):
    assert set(world.user.available_commands()) == {
        "play",
        "drill",
        "poll",
        "challenge",
        *("learn", "odds", "glossary", "settings", "leaks", "history", "tournament", "icm", "plan", "leaderboard"),
        "review",
        "build",
        "chart",
        "solve",
        "table",
        "stats",
        "analyse",
        "help",
        *("quit", "export", "forget"),
    }
    [synced] = [each.json for each in world.env.http_requests if each.path.endswith("/commands")]
    for each in synced:
        assert (each["contexts"], each["integration_types"]) == ([0] if each["name"] == "setup" else [0, 1], [0])


def python(code, **variables):
    environment = {name: value for name, value in os.environ.items() if name != "DISCORD_TOKEN"} | variables
    return subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True, text=True, timeout=120)


def test_importing_the_bot_loads_no_numba():
    loaded = python("import sys, bot.app; print(*sys.modules)").stdout.split()
    assert "bot.app" in loaded
    assert not {"numba", "numpy", "engine"} & set(loaded)


class Refuser(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.tokens.append(self.headers["Authorization"])
        self.send_response(401)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(b'{"message": "401: Unauthorized", "code": 0}')


@pytest.fixture
def stand_in():
    """Discord's API on loopback, as it answers a wrong token."""
    with HTTPServer(("127.0.0.1", 0), Refuser) as server:
        server.tokens = []
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize(
    ("token", "words", "sent"),
    [("", "needs a token", []), ("wrong", "refused", ["Bot wrong"]), ("two\nlines", "refused", [])],
    ids=["none", "wrong", "mangled"],
)
def test_railbird_bot_without_a_good_token_says_how_to_get_one(stand_in, token, words, sent):
    url = f"http://127.0.0.1:{stand_in.server_port}"
    code = f"""
import sys, discord
from cli.main import main
discord.http.Route.BASE, sys.argv[1:] = "{url}", ["bot"]
main()
"""
    # With COACH_URL set no servers are started, and the coach is not asked before a player is.
    run = python(code, DISCORD_TOKEN=token, COACH_URL=url)
    said = " ".join(run.stderr.split())
    assert run.returncode == 1
    assert words in said
    assert "Reset Token" in said
    assert "Traceback" not in said
    assert stand_in.tokens == sent
