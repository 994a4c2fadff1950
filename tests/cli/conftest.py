import os
import subprocess
import sys

import pytest

from coach.judge.warm_up import warm_up
from tests.service import Service

SETTINGS = ("DATABASE_URL", "REDIS_URL", "COACH_URL", "COACH_TOKEN", "DISCORD_TOKEN", "RAILBIRD_HOME")


class Command:
    """The real command in a process of its own, with only the settings given."""

    def __init__(self, home):
        self._base = {name: value for name, value in os.environ.items() if name not in SETTINGS}
        self._base["RAILBIRD_HOME"], self._folder = str(home), home.parent

    def start(self, *words, **settings):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        command = [sys.executable, "-m", "cli", *map(str, words)]
        return subprocess.Popen(command, env={**self._base, **settings}, encoding="utf-8", cwd=self._folder, **pipes)

    def __call__(self, *words, typed="", **settings):
        with self.start(*words, **settings) as process:
            try:
                out, err = process.communicate(typed, timeout=180)
            finally:
                process.kill()
        assert "Traceback" not in err, err
        return subprocess.CompletedProcess(words, process.returncode, out, err)


def read_until(process, text):
    seen = ""
    while text not in seen:
        line = process.stdout.readline()
        assert line, seen + process.stderr.read()
        seen += line
    return seen


@pytest.fixture
def railbird(tmp_path):
    return Command(tmp_path / "home")


@pytest.fixture
def stores(database_url, redis_url):
    return {"DATABASE_URL": database_url, "REDIS_URL": redis_url}


@pytest.fixture
def served(database_url, redis_url):
    """A running coach for the terminal to use. A command that starts its own takes five times as long."""
    warm_up()  # Before any clock runs.
    with Service(database_url, redis_url, seed=1) as service:
        yield {"COACH_URL": service.url}
