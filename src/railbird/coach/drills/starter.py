"""The stock that ships, so that a first drill opens at once. Run this module to find it again."""

import json
import lzma
from collections.abc import Iterable
from functools import cache
from itertools import chain
from pathlib import Path

from railbird.coach.drills.puzzle import Puzzle
from railbird.coach.drills.search import preflop_puzzles, puzzles_from

DEALS = 150
_FILE = Path(__file__).with_name("starter.jsonl.xz")
_DIGITS = 4  # Far finer than any verdict's error, and it halves the file.


@cache
def starter() -> dict[str, Puzzle]:
    """By id."""
    puzzles = map(Puzzle.model_validate_json, lzma.decompress(_FILE.read_bytes()).splitlines())
    return {puzzle.id: puzzle for puzzle in puzzles}


def save(puzzles: Iterable[Puzzle]) -> None:
    written = (puzzle.model_dump_json(exclude_defaults=True) for puzzle in {each.id: each for each in puzzles}.values())
    rounded = (json.loads(each, parse_float=lambda text: round(float(text), _DIGITS)) for each in written)
    _FILE.write_bytes(lzma.compress("\n".join(map(json.dumps, rounded)).encode()))


if __name__ == "__main__":
    save(chain(preflop_puzzles("starter"), *(puzzles_from(f"starter {deal}") for deal in range(DEALS))))
