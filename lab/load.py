"""The load test. It starts its own Postgres, Redis, `railbird serve` and `railbird worker`, all on loopback."""

import asyncio
import os
import random
import secrets
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import httpx
import numpy as np
from prometheus_client.parser import text_string_to_metric_families

from coach.api.client import CoachClient
from coach.api.wire import Refusal, Upload
from coach.features.dealing.standard import POLICY, SETUP
from coach.histories.export.phh import write_phh
from coach.platform import embedded
from coach.platform.database import Database
from coach.platform.settings import Settings
from coach.service.lifecycle import open_redis
from engine.rules.cards import shuffled
from engine.rules.hand import Hand
from lab.harness import OnProgress, Row
from lab.load_client import Findings, Tapper

_STARTS_IN = 300  # In seconds.
_COUNTS = """
    SELECT count(*) FILTER (WHERE source = 'play'),
           count(*) FILTER (WHERE source = 'review' AND id NOT IN (SELECT hand_id FROM decisions WHERE verdict IS NULL))
    FROM hands
"""


class Rig:
    """The load test's stores and processes. The coach and the worker can each be started again."""

    def __init__(self, stack: ExitStack, home: Path) -> None:
        self.home = home
        self.database_url = stack.enter_context(embedded.postgres(home, lambda _: None))
        self.redis_url = stack.enter_context(embedded.redis(home, lambda _: None))
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        self.url, self.processes = f"http://127.0.0.1:{port}", dict[str, subprocess.Popen[bytes]]()
        self.token = secrets.token_hex()
        self._commands = {"coach": ["serve", "--port", str(port)], "worker": ["worker"]}
        stack.callback(self._stop)
        for name in self._commands:
            self.start(name)

    def start(self, name: str) -> None:
        """Start the coach or the worker with none of the operator's settings, so that nothing real is reached or paid
        for.
        """
        settings = {name: value for name, value in os.environ.items() if name.lower() not in Settings.model_fields}
        settings |= {"DATABASE_URL": self.database_url, "REDIS_URL": self.redis_url, "IN_PROCESS_WORKER": "false"}
        settings["COACH_TOKEN"] = self.token
        command = [sys.executable, "-m", "cli", *self._commands[name]]
        with (self.home / f"{name}.out").open("w") as printed:
            self.processes[name] = subprocess.Popen(command, env=settings, stdout=printed)

    async def ready(self, coach: CoachClient) -> None:
        """Wait until the coach answers, and the worker has said that it is grading."""
        for _ in range(5 * _STARTS_IN):
            with suppress(Refusal):
                if "grading" in (self.home / "worker.out").read_text():
                    return await coach.check()
            await asyncio.sleep(0.2)
        raise Refusal("The lab's coach or its worker did not start.")

    def _stop(self) -> None:
        for process in self.processes.values():
            process.kill()
            process.wait()


@contextmanager
def rig() -> Iterator[Rig]:
    with tempfile.TemporaryDirectory(prefix="railbird-lab-") as home, ExitStack() as stack:
        yield Rig(stack, Path(home))


def load(hands: int | None, seed: int, report: OnProgress, *, players: int, seconds: int) -> list[Row]:
    """`hands` is the length of the review that runs meanwhile. The CPU and memory figures are the coach's, and need
    Linux.
    """
    with rig() as running:
        return [asyncio.run(_measured(running, session(hands or 1_000, seed), seed, report, players, seconds))]


def session(hands: int, seed: int) -> Upload:
    """Return a hand history file of baseline players, with the hero moving round the table."""
    chance, written = random.Random(f"load {seed}"), []
    for number in range(hands):
        hand = Hand.deal(SETUP, shuffled(chance.getrandbits(64)))
        while not hand.over:
            hand = hand.act(POLICY.choose(hand.spot(), chance))
        written.append(f"[{number + 1}]\n{write_phh(hand, number % SETUP.seats)}")
    return Upload(name="session.phhs", content="\n".join(written).encode())


async def _measured(running: Rig, upload: Upload, seed: int, report: OnProgress, players: int, seconds: int) -> Row:
    found, going, samples = Findings(), asyncio.Event(), []
    async with CoachClient.connect(running.url, running.token) as http, open_redis(running.redis_url) as redis:
        await running.ready(coach := CoachClient(http))
        await coach.review("lab:reviewer", [upload], "Hero")
        going.set()
        async with asyncio.TaskGroup() as tasks:
            for number in range(players):
                tasks.create_task(Tapper(coach, redis, f"lab:{seed}-{number}", found).play(going))
            for fifth in range(6):
                samples.append(await _process(http))
                report(fifth, 5)
                if fifth < 5:
                    await asyncio.sleep(seconds / 5)
            going.clear()
    async with Database.open(running.database_url) as database, database.transaction() as connection:
        [(played, reviewed)] = await connection.fetch(_COUNTS)
    return {
        "players": players,
        "taps": len(found.answers),
        "hands": played,
        "table_ms": [round(1000 * each) for each in _middle_and_95th(found.answers)],
        "verdict_s": [round(each, 2) for each in _middle_and_95th(found.verdicts)],
        "errors": found.outages + found.errors.total(),
        "memory_mb": [round(memory / 1e6) for _, memory in samples],
        "cpu_s_a_hand": round((samples[-1][0] - samples[0][0]) / max(played, 1), 3),
        "reviewed": reviewed,
    }


def _middle_and_95th(times: list[float]) -> list[float]:
    return [float(each) for each in np.percentile(times or [0], [50, 95])]


async def _process(http: httpx.AsyncClient) -> tuple[float, float]:
    """The coach's CPU seconds and resident bytes, by its own metrics."""
    families = text_string_to_metric_families((await http.get("/metrics")).text)
    values = {sample.name: sample.value for family in families for sample in family.samples}
    return values.get("process_cpu_seconds_total", 0), values.get("process_resident_memory_bytes", 0)
