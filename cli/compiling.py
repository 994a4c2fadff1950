"""Loads the numerical kernels before a command needs them. On a first run, that compiles them."""

import subprocess
import sys
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext

from cli.console import report

_LOADING_SECONDS = 3  # Loading takes less than this, so a longer wait means that the kernels are being compiled.


def start_engine() -> Callable[[], None]:
    """Load every kernel in the background. Returns a function that waits."""
    from coach.judge.warm_up import STEPS

    return start_compiling(STEPS, meanwhile=second_compiler)


def start_compiling(
    steps: Mapping[str, Callable[[], object]], meanwhile: Callable[[], AbstractContextManager[object]] = nullcontext
) -> Callable[[], None]:
    """Run the named steps on a thread. Returns a function that waits for them.

    If they are slow, that function reports each one, and waits inside `meanwhile`.
    """
    current = ""

    def load() -> None:
        nonlocal current
        for name, step in steps.items():
            current = name
            step()

    def wait() -> None:
        thread.join(_LOADING_SECONDS)
        reported = None
        with meanwhile() if thread.is_alive() else nullcontext():
            while thread.is_alive():
                if reported != current:
                    reported = current
                    number = list(steps).index(reported) + 1
                    report(f"Compiling {reported} ({number} of {len(steps)}, first run only)…")
                thread.join(0.2)

    thread = threading.Thread(target=load, daemon=True)
    thread.start()
    return wait


@contextmanager
def second_compiler() -> Iterator[subprocess.Popen[bytes]]:
    """Compile the kernels from the last step backwards in another process, since numba uses only one core in each.

    This process then finds those kernels in the cache on disk. If the other fails, this one compiles them itself.
    """
    command = [sys.executable, "-P", "-m", "coach.judge.warm_up"]  # -P keeps the current folder's files from loading.
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()
