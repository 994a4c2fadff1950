"""The stock that ships, so that a first drill opens at once. Run this module to find it again."""

import json
import lzma
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from railbird.coach.drills.puzzle import Puzzle
from railbird.coach.drills.search import preflop_puzzles, puzzles_from

_DEALS = {"starter": (70, ""), "button": (12, "f f f r250 f")}
"""By seed: how many, and their first actions. The big blind against the button is the spot most worth having."""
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


def _found() -> Iterator[Puzzle]:
    yield from preflop_puzzles("starter")
    for seed, (deals, opening) in _DEALS.items():
        for deal in range(deals):
            yield from puzzles_from(f"{seed} {deal}", opening=opening)


if __name__ == "__main__":
    save(_found())
