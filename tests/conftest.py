import asyncio
import fcntl
import gc
import hashlib
import io
import pickle
import tempfile
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

import asyncpg
import httpx
import pytest
import redis
import structlog

from coach.api.client import CoachClient
from coach.features.browser import flop_report
from coach.judge import solves
from coach.judge.evaluators import rollout
from coach.platform import embedded
from coach.platform.embedded.folders import is_root, program_cache
from coach.service import lifecycle
from coach.service.api import create_app
from tests.players import Player

# The default formatter prints every local variable, which takes seconds.
structlog.configure(processors=[structlog.dev.ConsoleRenderer(exception_formatter=structlog.dev.plain_traceback)])


class Servers(NamedTuple):
    home: Path
    postgres: str
    redis: str


@contextmanager
def temporary_home():
    """A Railbird home whose fetched programs outlive it, so that they are downloaded once a machine."""
    with tempfile.TemporaryDirectory(prefix="railbird-test-") as folder:
        # Root's go to the cache unasked, since the servers' user cannot enter this folder.
        if not is_root():
            with suppress(OSError):
                program_cache().mkdir(parents=True, exist_ok=True)
                Path(folder, "programs").symlink_to(program_cache())
        yield Path(folder)


def execute(dsn, statement):
    async def run():
        connection = await asyncpg.connect(dsn)
        try:
            return await connection.fetchval(statement)
        finally:
            await connection.close()

    # On a thread of its own, it leaves the test's event loop alone.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, run()).result()


def computed_once(function, folder):
    """A pure function, with its results kept for other tests. A test that asks twice gets the second afresh."""
    asked = set()

    def shared_function(*arguments, **named):
        pickler = pickle.Pickler(question := io.BytesIO())
        pickler.fast = True  # Equal values then give equal bytes, whichever of their parts are the same object.
        pickler.dump((function.__name__, arguments, {name: named[name] for name in named if name != "threads"}))
        if (key := hashlib.sha256(question.getvalue()).hexdigest()) in asked:
            return function(*arguments, **named)
        asked.add(key)
        with (folder / key).open("a+b") as file:
            fcntl.flock(file, fcntl.LOCK_EX)
            file.seek(0)
            if kept := file.read():
                return pickle.loads(kept)
            file.write(pickle.dumps(result := function(*arguments, **named)))
            return result

    return shared_function


@pytest.fixture(autouse=True)
def no_repeated_work(tmp_path_factory, worker_id):
    """Tests share their solves and rollouts, and a slow one doesn't set the coach searching for tomorrow's drill."""
    base = tmp_path_factory.getbasetemp()
    (folder := (base if worker_id == "master" else base.parent) / "computed").mkdir(exist_ok=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(solves, "solve_realtime", computed_once(solves.solve_realtime, folder))
        patch.setattr(solves, "solve_one_street", computed_once(solves.solve_one_street, folder))
        patch.setattr(solves, "solve_turn_with_rivers", computed_once(solves.solve_turn_with_rivers, folder))
        patch.setattr(rollout, "roll_out", computed_once(rollout.roll_out, folder))
        patch.setattr(flop_report, "FLOPS_A_TEXTURE", 1)
        patch.setattr(lifecycle, "_MAINTENANCE_EVERY", 3_600)
        yield


@pytest.fixture(scope="session")
def servers():
    with temporary_home() as home, embedded.postgres(home, print) as dsn, embedded.redis(home, print) as url:
        execute(dsn, "ALTER SYSTEM SET fsync = off")  # Each test makes and drops a database.
        execute(dsn, "SELECT pg_reload_conf()")
        yield Servers(home, dsn, url)


@pytest.fixture
def database_url(servers):
    """A new, empty database."""
    name = f"test_{uuid.uuid4().hex}"
    execute(servers.postgres, f"CREATE DATABASE {name}")
    yield servers.postgres.replace("/postgres?", f"/{name}?", 1)
    execute(servers.postgres, f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def redis_url(servers):
    """An empty Redis."""
    with redis.Redis.from_url(servers.redis) as client:
        client.flushall()
    return servers.redis


@pytest.fixture
async def coach(database_url, redis_url):
    async with lifecycle.open_coach(database_url, redis_url, seed=1) as opened:
        yield replace(opened, now=lambda: datetime(2026, 3, 14, 12, tzinfo=UTC))


@pytest.fixture
async def http(coach):
    async with CoachClient.connect("http://localhost", None, httpx.ASGITransport(create_app(coach))) as client:
        yield client


@pytest.fixture
def player(coach, http):
    return Player("test:player", CoachClient(http), coach)


@pytest.fixture
def stranger(coach, http):
    return Player("test:stranger", CoachClient(http), coach)


@pytest.fixture(scope="session")
def shared():
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("There is no folder named shared beside the repository.")
    return folder


@pytest.fixture(scope="session")
def full(request):
    return request.config.getoption("full")


def pytest_addoption(parser):
    parser.addoption("--full", action="store_true", help="Run the slow tests too, and the sampled ones at full size.")


def pytest_collection_finish():
    gc.freeze()  # The libraries' objects, which every full collection would otherwise walk.


def pytest_runtest_setup(item):
    if item.get_closest_marker("slow") and not item.config.getoption("full"):
        pytest.skip("It takes long, so it runs only with --full.")
