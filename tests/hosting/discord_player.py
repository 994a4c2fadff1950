"""A process with the real bot, a simulated Discord, and one player who checks and calls until it is killed.

It prints the id of each hand that the player is shown the end of, and a dot for any other table.
"""

import asyncio
import sys
from unittest.mock import patch

import simcord

from railbird.bot.app import Bot
from railbird.coach.client import CoachClient
from railbird.coach.lab.crowd import PACE
from tests.bot.harness import button, has

USER = 1234
ONWARD = ("Check", "Call", "Next hand")


async def play(url):
    async with CoachClient.connect(url, None) as http, simcord.run(Bot(CoachClient(http), lambda _: None)) as env:
        env.settle_timeout = 120
        with patch.object(env.backend, "snowflake", lambda: USER):
            user = env.create_user("player")
        result = await user.slash("play")
        while True:
            env.errors.clear()
            table = user.dm_channel.last_message
            failed = any(each and each.ephemeral for each in (result.response, *result.followups))
            if table and has(table, ONWARD) and not failed:
                print(button(table, "Next hand").rpartition(".")[2] if has(table, "Next hand") else ".", flush=True)
                await asyncio.sleep(PACE / 4)
                result = await user.click(table, custom_id=button(table, ONWARD))
            else:
                await asyncio.sleep(PACE / 4)
                result = await user.slash("play")


if __name__ == "__main__":
    asyncio.run(play(sys.argv[1]))
