"""Chooses the three spots of each daily drill that are the same for every player."""

import random
from datetime import date

from coach.features.drills.pool import load_pool
from coach.features.drills.puzzle import ACTION_CLASSES, ActionClass, Puzzle, spot_id
from coach.features.drills.puzzle_filter import is_trivial
from coach.judge.verdict import Grade
from coach.platform.connections import Connection
from coach.record.drill_days import SHARED
from engine.rules.betting import Street
from engine.rules.games import Game
from engine.rules.notation import read_hand

_STREETS = ((Street.PREFLOP,), (Street.FLOP, Street.TURN), (Street.RIVER,))


async def common_puzzle(connection: Connection, day: date, number: int) -> Puzzle | None:
    """Returns the day's spot with this number, or None if that is one of the player's own.

    It is chosen once and stored, so that it is the same for everyone even across an upgrade.
    """
    row = await connection.fetchrow("SELECT * FROM drill_spots WHERE day = $1 AND number = $2", day, number)
    if row is not None:
        if row["puzzle"]:
            return Puzzle.model_validate_json(row["puzzle"])
        return Puzzle(id=spot_id(read_hand(row["line"]).spot()), line=row["line"], words=row["options"])
    if number >= SHARED:
        return None
    seed, action_class = f"drill {day} {number}", _answer_classes(day)[number]
    used = {
        row["spot_id"]: row["day"]
        for row in await connection.fetch("SELECT spot_id, day FROM drill_spots ORDER BY day")
    }
    pool = [
        each
        for each in await load_pool(connection)
        if each.game is Game.CASH and each.answer_class == action_class and not each.opponents
    ]
    random.Random(seed).shuffle(pool)
    fitting = (each for each in pool if each.street in _STREETS[number] and not is_trivial(each))
    puzzle = min(fitting, key=lambda each: (used.get(each.id, date.min), _is_narrow(each))).disguised(seed)
    await connection.execute(
        "INSERT INTO drill_spots VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING",
        *(day, number, puzzle.line, puzzle.words, puzzle.id, puzzle.model_dump_json()),
    )
    return await common_puzzle(connection, day, number)


def _is_narrow(puzzle: Puzzle) -> bool:
    """Whether a wrong answer is only an inaccuracy.

    The leaderboard ranks by these spots, so clearer ones are preferred.
    """
    return any(verdict.grade is Grade.INACCURACY for verdict in puzzle.verdicts)


def _answer_classes(day: date) -> list[ActionClass]:
    """Draws the class of each spot's right answer.

    They are never all alike. Two may be, or else the last answer would follow from the others.
    """
    chance = random.Random(f"drill {day}")
    while len(set(classes := chance.choices(ACTION_CLASSES, k=SHARED))) == 1:
        pass
    return classes
