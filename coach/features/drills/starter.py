"""Loads the puzzles that ship with Railbird, so that a first drill opens at once.

`railbird lab starter-drills --format GAME` generates them, and `railbird lab pool-drills` those against the pools.
"""

import lzma
from functools import cache
from pathlib import Path

from coach.features.drills.puzzle import Puzzle
from engine.rules.games import Game

POOLS_FILE = Path(__file__).with_name("starters") / "pools.jsonl.xz"


@cache
def starter() -> dict[str, Puzzle]:
    """Return every game's shipped puzzles, by id."""
    files = (*map(starter_file, Game), POOLS_FILE)
    lines = (line for file in files for line in lzma.decompress(file.read_bytes()).splitlines())
    return {puzzle.id: puzzle for puzzle in map(Puzzle.model_validate_json, lines)}


def starter_file(game: Game) -> Path:
    return Path(__file__).with_name("starters") / f"{game}.jsonl.xz"
