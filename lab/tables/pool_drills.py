"""Generates the drills on spots where a pool's best play clearly beats the solver's."""

import random
from collections.abc import Iterator
from itertools import count, islice

from coach.features.dealing.standard import SETUP
from coach.features.drills.puzzle import Puzzle, class_of_action
from coach.features.drills.puzzle_filter import exploit_puzzle
from coach.features.drills.starter import POOLS_FILE
from coach.judge.case import Bots
from engine.bots.character import Character
from engine.bots.pools import POOLS
from engine.rules.betting import Street
from engine.rules.cards import shuffled
from engine.rules.hand import Hand, Spot
from lab.harness import OnProgress, Row, on_both_cores
from lab.tables.starter_drills import write_puzzles

_PUZZLES = 24  # For each pool.


def generate(report: OnProgress) -> list[Row]:
    return [write_puzzles(POOLS_FILE, (each for found in on_both_cores(_found, POOLS, report) for each in found))]


def _found(pool: str) -> list[Puzzle]:
    return list(islice(filter(None, (_where_they_part(spot, pool) for spot in _spots(pool))), _PUZZLES))


def _where_they_part(spot: Spot, pool: str) -> Puzzle | None:
    [villain] = set(spot.betting.live) - {spot.seat}
    seated = tuple(Character(pool) if seat == villain else None for seat in range(SETUP.seats))
    puzzle = exploit_puzzle(spot, Bots(seated, known=(villain,), stated=(villain,)))
    solver = puzzle and puzzle.verdicts[0].gto
    return (
        puzzle
        if puzzle and solver and solver.advice and class_of_action(solver.advice) != puzzle.answer_class
        else None
    )


def _spots(pool: str) -> Iterator[Spot]:
    """A baseline player's decisions on a heads-up river, at a table of the pool's players."""
    chance = random.Random(f"drills against {pool}")
    for deal in count():
        hero, hand = deal % SETUP.seats, Hand.deal(SETUP, shuffled(chance.getrandbits(64)))
        policy = Bots(tuple(None if seat == hero else Character(pool) for seat in range(SETUP.seats))).policy
        while not (hand.over or hand.betting.folded[hero]):
            hand = hand.act(policy.choose(hand.spot(), chance))
        for spot, _ in hand.decisions(hero):
            if len(spot.betting.live) == 2 and spot.betting.street is Street.RIVER:
                yield spot
