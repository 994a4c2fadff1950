"""Generates the puzzles that ship with Railbird, for one game at a time."""

import json
import lzma
from collections.abc import Iterable, Iterator
from pathlib import Path

from coach.features.dealing.standard import LIMIT_SETUP
from coach.features.drills.puzzle import Puzzle
from coach.features.drills.search import preflop_puzzles, puzzles_from, tournament_puzzles
from coach.features.drills.starter import starter_file
from engine.rules.games import Game
from lab.harness import OnProgress, Row, game_named
from lab.tables.files import write_file

_DEALS = {"starter": (70, ""), "button": (12, "f f f r250 f")}
"""For each seed, how many hands are dealt and their first actions. Big blind against button gets extra deals, as the
most useful spot.
"""
_TOURNAMENT_TABLES, _LIMIT_DEALS = 60, 42
_DIGITS = 4  # Far finer than any verdict's error, and it halves the file.


def _found(game: Game) -> Iterator[Puzzle]:
    if game is Game.TOURNAMENT:
        for table in range(_TOURNAMENT_TABLES):
            yield from tournament_puzzles(f"tournament {table}")
    elif game is Game.LIMIT:
        for deal in range(_LIMIT_DEALS):
            yield from puzzles_from(f"limit {deal}", setup=LIMIT_SETUP)
    else:
        yield from preflop_puzzles("starter")
        for seed, (deals, opening) in _DEALS.items():
            for deal in range(deals):
                yield from puzzles_from(f"{seed} {deal}", opening=opening)


def generate(report: OnProgress, game: str) -> list[Row]:
    return [write_puzzles(starter_file(game_named(game)), _found(game_named(game)))]


def write_puzzles(file: Path, found: Iterable[Puzzle]) -> Row:
    puzzles = {each.id: each for each in found}
    written = (puzzle.model_dump_json(exclude_defaults=True) for puzzle in puzzles.values())
    rounded = (json.loads(each, parse_float=lambda text: round(float(text), _DIGITS)) for each in written)
    content = lzma.compress("\n".join(map(json.dumps, rounded)).encode())
    return write_file(file, content) | {"puzzles": len(puzzles)}
