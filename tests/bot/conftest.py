from datetime import UTC, datetime

import pytest
from structlog.testing import capture_logs

from bot.app import Bot
from coach.api.client import CoachClient
from coach.api.wire import Refusal
from coach.judge.warm_up import warm_up
from tests.conftest import execute
from tests.service import Service

pytest.register_assert_rewrite("tests.bot.harness")

from tests.bot.harness import World  # noqa: E402


@pytest.fixture(scope="session")
def kernels():
    """Compile the kernels before simcord's timeouts apply."""
    warm_up()


@pytest.fixture
def service(kernels, database_url, redis_url):
    with Service(database_url, redis_url, seed=1) as running:
        yield running


@pytest.fixture
def drill_spots(service, database_url):
    """Store the day's drill beforehand, since finding its spots takes longer than all these tests."""
    today = datetime.now(UTC).date()
    # As in a real day's spots, all but the first come after earlier decisions from the same seat.
    for number, cards in enumerate(("AsAd", "7c2d", "KhKc", "8d3s", "QsQh")):
        play = "Kd9h5c | r250 c x b750" if number else "| r1000"
        line = f"no-limit bb=100 stacks=1000,1000 blinds=100,50 last=0 | {cards} ???? | {play}"
        for day in (f"date '{today}'", f"date '{today}' + 1"):
            execute(database_url, f"INSERT INTO drill_spots VALUES ({day}, {number}, '{line}', '{{f,c}}')")


@pytest.fixture
async def http(service):
    async with CoachClient.connect(service.url, None) as client:
        yield client


@pytest.fixture
def announced():
    return []


@pytest.fixture
def simcord_bot(http, announced):
    return Bot(CoachClient(http), announced.append)


@pytest.fixture
async def world(simcord_env, http, announced):
    """Fails the test if the bot or the coach met an error that it had not foreseen."""
    simcord_env.settle_timeout = 120
    with capture_logs() as logs:
        world = World(simcord_env, http, announced, logs)
        await simcord_env.settle()
        yield world
    for entry in logs:
        assert entry["log_level"] != "error", entry
    for error in simcord_env.errors:
        assert isinstance(getattr(error, "original", error), Refusal)
