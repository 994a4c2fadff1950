"""Saves a long lab's work as it goes, so that a run that is stopped can go on where it was."""

import pickle
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")

SAVED = Path(".lab_cache")
"""It is in the current folder, and can be deleted at any time."""


def kept(file: Path, make: Callable[[], T]) -> T:
    """What is saved in the file. If there is none, it is made and saved first."""
    if not file.exists():
        content = pickle.dumps(make())
        file.parent.mkdir(parents=True, exist_ok=True)
        file.with_suffix(".part").write_bytes(content)
        file.with_suffix(".part").replace(file)
    found: T = pickle.loads(file.read_bytes())
    return found
