import signal
import threading
from contextlib import contextmanager

from cli import compiling
from cli.compiling import second_compiler, start_compiling


def test_kernels_that_load_quickly_get_no_second_compiler_and_no_message(capsys):
    done = []
    start_compiling({"the judge": lambda: done.append("judge")}, meanwhile=lambda: done.append("second"))()
    assert done == ["judge"] and not capsys.readouterr().err


def test_a_slow_step_is_reported_and_gets_help_until_it_ends(monkeypatch):
    events, reported = [], threading.Event()
    monkeypatch.setattr(compiling, "_LOADING_SECONDS", 0.1)
    monkeypatch.setattr(compiling, "report", lambda text: (events.append(text), reported.set()))

    @contextmanager
    def helper():
        events.append("started")
        yield
        events.append("stopped")

    start_compiling({"the judge": lambda: reported.wait(30)}, meanwhile=helper)()
    assert events == ["started", "Compiling the judge (1 of 1, first run only)…", "stopped"]


def test_the_second_compiler_runs_every_step_whatever_files_are_in_the_folder(tmp_path, monkeypatch):
    (tmp_path / "numpy.py").write_text("raise SystemExit(1)")
    monkeypatch.chdir(tmp_path)
    with second_compiler() as process:
        assert process.wait(180) == 0


def test_the_second_compiler_is_stopped_when_it_is_no_longer_needed():
    with second_compiler() as process:
        pass
    assert process.returncode == -signal.SIGKILL
