"""Takes screenshots of a server's posts on a simulated Discord, at a phone's width. It needs what screenshots.py does:

uv run --with 'simcord[screenshot]' python -m docs.server_screenshots FOLDER
"""

from datetime import UTC, datetime

import simcord
from PIL import Image

from bot.app import Bot
from coach.api.client import CoachClient
from docs.screenshots import TALLEST, WIDTH, main
from tests.bot.club import Club
from tests.bot.hands import stars
from tests.bot.harness import World, channel_id


async def screens(world, club):
    """Yields each screen's name and message."""
    (first, second, _), channel = club.members, world.channel
    club.set_clock(0, 6)
    await club.announce_joining(world.guild)
    yield "welcome", club.posts()[0]
    await club.setup(start_here=channel)
    yield "panel", club.posts()[-1]
    yield "setup", await club.setup(spot_channel=channel, recap_channel=channel, time_zone="UTC")
    await world.try_tap((await first.slash(channel, "leaderboard")).response, "Join", first)
    for day in range(4):
        await club.wait_until(day, 12)
        spot = club.posts()[-1]
        votes = [await club.vote(member, spot, option) for member, option in zip(club.members, (0, 1, 1), strict=True)]
        yield f"spot-{day}", spot
        if not day:
            yield "vote", votes[0]
        await club.wait_until(day, 20)
        yield f"reveal-{day}", spot
    yield "why", (await world.try_tap(spot, "Why?", first)).response
    await club.setup(stop="spot")

    await first.slash(channel, "review", file=("hand.txt", stars().encode()))
    yield "verdict", (review := channel.threads[-1].last_message)
    await world.try_tap(review, "Ask the channel", first)
    yield "poll", (poll := club.posts()[-1])
    await club.vote(second, poll, 0)

    await first.slash(channel, "challenge")
    invitation = club.posts()[-1]
    tables = [(await world.try_tap(invitation, "Play", member)).response for member in (first, second)]
    yield "challenge-turn", tables[0]
    await world.try_tap(tables[0], "Fold", first)
    yield "challenge-deal", tables[0]
    await club.play_out(first, tables[0], ("Check", "Fold"))
    yield "invitation", invitation
    await club.play_out(second, tables[1], ("Check", "Call"))
    yield "standings", tables[1]
    await club.wait_until(7, 12)
    yield "result", invitation
    yield "poll-revealed", poll
    yield "recap", club.posts()[-1]


async def shoot(service, folder):
    async with (
        CoachClient.connect(service.url, None) as http,
        simcord.run(Bot(CoachClient(http), lambda _: None)) as env,
    ):
        env.settle_timeout = 120
        world = World(env, http, [], [])
        club = Club(world, service)
        await env.settle()
        async for name, message in screens(world, club):
            path, now = folder / f"{name}.png", datetime.now(UTC) + service.ahead
            place = next(each for each in (world.channel, *world.channel.threads) if each.id == channel_id(message))
            sees = (
                each for each in (*club.members, club.admin) if message.id in [m.id for m in place.history(viewer=each)]
            )
            size = {"width": WIDTH, "height": 2 * TALLEST}
            async with env.preview(place, viewers=[next(sees)], presentation_time=now, **size) as preview:
                await preview.screenshot(path, target=world.now(message), allow_incomplete=True)
            print(f"{path}: {Image.open(path).height} pixels tall, of {TALLEST} allowed", flush=True)


if __name__ == "__main__":
    main(shoot)
