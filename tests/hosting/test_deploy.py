"""No container is started. The compose file's own commands and settings run as plain processes."""

import json
import re
import socket
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import yaml

from railbird.coach.settings import Settings
from tests.cli.conftest import Command, read_until
from tests.sessions import all_folded

DEPLOY = Path(__file__).parents[2] / "deploy"
SERVICES = yaml.safe_load((DEPLOY / "compose.yaml").read_text())["services"]


def test_the_files_set_only_settings_that_exist():
    named = {name for each in ("bot", "coach", "worker") for name in SERVICES[each]["environment"]}
    for file, line in (("Dockerfile", r"^ENV .*"), ("railbird.service", r"^Environment=.*")):
        named |= {*re.findall(r"([A-Z_]{2,})=", re.search(line, (DEPLOY / file).read_text(), re.MULTILINE)[0])}
    assert {name.lower() for name in named - {"HOME"}} <= Settings.model_fields.keys()


def test_the_compose_files_processes_grade_a_session_together_and_stop_cleanly(database_url, redis_url, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = str(free.getsockname()[1])
    here = {"DATABASE_URL": database_url, "REDIS_URL": redis_url, "COACH_URL": f"http://127.0.0.1:{port}"}
    here |= {"COACH_TOKEN": "the-token", "DISCORD_TOKEN": "", "ANTHROPIC_API_KEY": ""}
    railbird = Command(tmp_path / "home")

    def local(words):
        return [word.replace("8737", port).replace("0.0.0.0", "127.0.0.1") for word in words]

    def settings(name):
        return {key: here.get(key, value) for key, value in SERVICES[name]["environment"].items()} | {"JSON_LOGS": "1"}

    with ExitStack() as stack:
        running = {}
        for name in ("coach", "worker"):
            running[name] = stack.enter_context(railbird.start(*local(SERVICES[name]["command"]), **settings(name)))
            stack.callback(running[name].kill)
        read_until(running["coach"], "listening")
        subprocess.run([sys.executable, *local(SERVICES["coach"]["healthcheck"]["test"][2:])], check=True, timeout=60)
        # The terminal takes the place of the bot, which needs Discord.
        assert railbird(*SERVICES["bot"]["healthcheck"]["test"][2:], **settings("bot")).returncode == 0
        (tmp_path / "session.txt").write_text(all_folded(25))
        assert "25 decisions graded" in railbird("review", "session.txt", **settings("bot")).stdout
        for process in running.values():
            process.terminate()
        for process in running.values():
            logged = map(json.loads, re.findall(r"^\{.*", process.communicate(timeout=30)[1], re.MULTILINE))
            assert f"SuccessExitStatus={process.returncode}" in (DEPLOY / "railbird.service").read_text()
            assert not [each for each in logged if each["level"] == "error"]
