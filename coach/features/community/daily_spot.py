"""Chooses a server's spot of the day from the drills' pool, and opens it as a poll."""

import random
from dataclasses import replace
from datetime import date
from itertools import filterfalse

from coach.features.community.poll_store import Poll, add_poll
from coach.features.community.posts import StoredPost, add_post
from coach.features.community.times import Round
from coach.features.context import Coach
from coach.features.drills.pool import load_pool
from coach.features.drills.puzzle import ACTION_CLASSES, Puzzle
from coach.features.drills.puzzle_filter import is_trivial
from coach.platform.connections import Connection
from coach.platform.ids import content_id
from engine.rules.betting import Street
from engine.rules.games import Game

_STREETS = (Street.PREFLOP, Street.FLOP, Street.TURN, Street.RIVER, Street.FLOP, Street.TURN, Street.RIVER)
"""The street for each day of the week, from Monday."""


async def add_spot(coach: Coach, connection: Connection, server: str, channel: int, when: Round) -> None:
    """Does nothing if the server has had a spot for that day or a later one, as it may after its hours are changed."""
    query = "SELECT subject, day FROM posts WHERE server_id = $1 AND kind = 'spot' ORDER BY day"
    used: dict[str, date] = {row["subject"]: row["day"] for row in await connection.fetch(query, server)}
    if any(day >= when.day for day in used.values()):
        return
    chance = random.SystemRandom() if coach.seed is None else random.Random(f"{coach.seed} {when.day}")
    puzzle = _chosen(await load_pool(connection), used, when.day, chance)
    post = StoredPost(
        id=content_id("spot", server, when.day),
        kind="spot",
        server_id=server,
        subject=puzzle.id,
        day=when.day,
        created_at=coach.now(),
        closes_at=when.revealed,
        channel_id=str(channel),
    )
    puzzle = puzzle.disguised(post.id)
    poll = Poll.of(post.id, puzzle.line, len(puzzle.spot.situation.moves), puzzle.plays)
    await add_post(connection, post)
    await add_poll(connection, replace(poll, verdicts=tuple(filter(None, map(puzzle.verdict, poll.options)))))


def _chosen(pool: list[Puzzle], used: dict[str, date], day: date, chance: random.Random) -> Puzzle:
    """A puzzle that the server hasn't had, or had longest ago. Its answer's class is drawn, so none is a safe guess.

    Of those, the ones that anyone would get right come last, since they leave nothing to talk about.
    """
    street, action_class = _STREETS[day.weekday()], chance.choice(ACTION_CLASSES)
    fitting = [each for each in pool if each.game is Game.CASH and not each.opponents]
    chance.shuffle(fitting)

    def rank(puzzle: Puzzle) -> tuple[date, bool, bool]:
        return used.get(puzzle.id, date.min), puzzle.street is not street, puzzle.answer_class != action_class

    first = min(map(rank, fitting))
    tied = [each for each in fitting if rank(each) == first]
    return next(filterfalse(is_trivial, tied), tied[0])
