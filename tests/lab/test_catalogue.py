import inspect
import json
import lzma

import numpy as np
import pytest

from cli import lab as command
from coach.api.wire import Refusal
from coach.features.drills.puzzle import Puzzle
from coach.features.drills.starter import starter
from engine.solver.preflop import realisation
from lab.catalogue import LABS, describe_labs
from lab.tables import matchups, scale, starter_drills
from lab.tables.realisation import rounds

DEFAULTS = {"hands": None, "seed": 0, "game": "cash", "peer": None, "folder": None, "players": 30, "seconds": 300}


@pytest.fixture
def run(monkeypatch, capsys):
    monkeypatch.setattr(command, "start_engine", lambda: lambda: None)

    def rows(name, **options):
        command.run_lab(name, **DEFAULTS | options, plot=None, as_json=True)
        return json.loads(capsys.readouterr().out)

    return rows


@pytest.mark.parametrize("name", LABS)
def test_each_lab_takes_the_options_listed_for_it_and_is_in_the_help(name):
    lab = LABS[name]
    assert set(inspect.signature(lab.function()).parameters) == {"report", *lab.options} <= {"report", *DEFAULTS}
    assert f"  {name} " in describe_labs() and lab.help in describe_labs()


@pytest.mark.parametrize(
    ("name", "options", "words"),
    [
        ("nothing", {}, "no lab called"),
        ("bots", {"game": "limit"}, "Only calibrate, starter-drills and scale take a format"),
        ("starter-drills", {"game": "stud"}, "no format called"),
        ("scale", {"game": "stud"}, "no format called"),
        ("matchups", {"hands": 10}, "neither --hands nor --seed"),
    ],
)
def test_a_request_that_makes_no_sense_is_refused(run, name, options, words):
    with pytest.raises(Refusal, match=words):
        run(name, **options)


def test_a_generator_says_what_it_wrote_and_whether_that_changed(run, tmp_path, monkeypatch):
    file = tmp_path / "matchups.npy"
    monkeypatch.setattr(matchups, "FILE", file)
    monkeypatch.setattr(matchups, "_BOARDS", 10)
    assert run("matchups") == [{"file": str(file), "bytes": file.stat().st_size, "changed": True}]
    assert np.load(file).shape == (4, 169, 169) and not run("matchups")[0]["changed"]


def test_a_scale_is_written_for_its_own_game_only(run, tmp_path, monkeypatch):
    file = tmp_path / "scales.json"
    file.write_text(json.dumps({"cash": {"top": 1, "slope": 2}, "limit": {"top": 3, "slope": 4}}))
    monkeypatch.setattr(scale, "FILE", file)
    monkeypatch.setattr(scale, "calibrate", lambda *_: [{"player": "flawless", "top": 90, "slope": 5}])
    run("scale", game="Limit")
    assert json.loads(file.read_text()) == {"cash": {"top": 1, "slope": 2}, "limit": {"top": 90, "slope": 5}}


def test_starter_drills_are_written_once_each_and_read_back(run, tmp_path, monkeypatch):
    first, second, *_ = starter().values()
    monkeypatch.setattr(starter_drills, "starter_file", lambda game: tmp_path / game)
    monkeypatch.setattr(starter_drills, "_found", lambda game: [first, second, first])
    assert run("starter-drills", game="limit")[0]["puzzles"] == 2
    lines = lzma.decompress((tmp_path / "limit").read_bytes()).splitlines()
    assert [Puzzle.model_validate_json(line) for line in lines] == [first, second]


def test_a_stopped_fit_leaves_the_realisation_model_as_it_was(run, tmp_path, monkeypatch):
    def stopped():
        assert not realisation.weights().any()
        raise KeyboardInterrupt

    shipped, file = realisation.FILE.read_bytes(), tmp_path / "realisation.npy"
    file.write_bytes(shipped)
    monkeypatch.setattr(realisation, "FILE", file)
    monkeypatch.setattr(rounds, "on_both_cores", lambda *_: [])
    monkeypatch.setattr(rounds, "measure", lambda *_: [])
    monkeypatch.setattr(rounds, "_opens", stopped)
    with pytest.raises(KeyboardInterrupt):
        run("realisation")
    assert file.read_bytes() == shipped and realisation.weights().any()
