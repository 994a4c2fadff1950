"""Plays as a new user on a simulated Discord, and takes screenshots at a phone's width. Three are in the README.

It needs Chromium on the path, and simcord's screenshot extra:

    uv run --with 'simcord[screenshot]' python -m docs.screenshots [FOLDER]
"""

import asyncio
import shutil
import sys
from functools import partialmethod
from pathlib import Path

import simcord
from PIL import Image
from playwright.async_api import BrowserType

from bot.app import Bot
from coach.api.client import CoachClient
from coach.judge.warm_up import warm_up
from coach.platform import embedded
from tests.bot.harness import World, has, labels, text
from tests.conftest import temporary_home
from tests.service import Service

WIDTH, TALLEST = 400, 750
IN_THE_README = ("verdict", "range", "course")
_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


async def screens(world):
    """Yields each screen's name and message."""
    table = await world.deal()
    yield "table", table
    table = await world.play_until(
        table, lambda each: "a mistake" in text(each) and "Turn" in text(each) and has(each, "Raise")
    )
    yield "verdict", table
    yield "end", await world.play_until(table, lambda each: has(each, "Next hand"))
    drill = (await world.user.slash("drill", topic="river")).response
    yield "drill", drill
    await world.tap(drill, ("Check", "Call"))
    yield "drill-verdict", drill
    yield "range", (await world.user.slash("solve", line="BTN vs BB, Ks7h2d, x")).response
    yield "stats", (await world.user.slash("stats")).response
    await world.user.slash("quit")
    course = (await world.user.slash("learn")).response
    for label in ("I know the rules", "Next", "Next"):
        await world.tap(course, label)
    [table] = (await world.tap(course, "Play")).followups
    yield "course-first-hand", table
    table = await world.play_until(table, lambda each: "What do you have" in text(each))
    await world.tap(table, labels(table)[1])
    yield "course", table


async def shoot(service, folder):
    url = service.url
    async with CoachClient.connect(url, None) as http, simcord.run(Bot(CoachClient(http), lambda _: None)) as env:
        env.settle_timeout = 120
        world = World(env, http, [], [])
        async for name, message in screens(world):
            if folder or name in IN_THE_README:
                path = (folder or Path(__file__).parent) / f"{name}.png"
                async with env.preview(world.dm, viewers=[world.user], width=WIDTH, height=2 * TALLEST) as preview:
                    await preview.screenshot(path, target=world.now(message), allow_incomplete=True)
                print(f"{path}: {Image.open(path).height} pixels tall, of {TALLEST} allowed", flush=True)


def main(shoot=shoot):
    if folder := Path(sys.argv[1]) if sys.argv[1:] else None:
        folder.mkdir(parents=True, exist_ok=True)
    BrowserType.launch = partialmethod(BrowserType.launch, executable_path=shutil.which("chromium"), args=_OFFLINE)
    warm_up()
    with (
        temporary_home() as home,
        embedded.postgres(home, print) as dsn,
        embedded.redis(home, print) as url,
        Service(dsn, url, seed=1) as service,
    ):
        asyncio.run(shoot(service, folder))


if __name__ == "__main__":
    main()
