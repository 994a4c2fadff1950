"""Generates the stats by which the HUD recognises a type. Run it after any change to how a type plays.

The table holds each type's stats at each skill and table format, from play at tables that mix them all.
The GTO Reg is too slow for that, so its heuristic style stands in for it.
"""

import numpy as np

from coach.features.dealing.table_config import TableConfig
from coach.hud.classifier import FILE, TABLE_FORMATS, TableFormat, counts
from coach.hud.stats import HudStats, seen_in_play
from engine.bots.adapting import adapted
from engine.bots.character import Character, Skill
from engine.bots.selfplay import Deals, play_hands
from engine.bots.types import TYPES
from engine.jit.kernel import Floats
from lab.harness import OnProgress, Row, on_both_cores
from lab.tables.files import as_npy, write_file

_HANDS_EACH = 6_000


def measure(table: TableFormat, hands_each: int = _HANDS_EACH) -> Floats:
    """Return the rates at a table of this format, as [types, skills, stats]."""
    seats = table.seats
    setup = TableConfig(seats=seats, limit=table.limit, stack_bb=10 if table.push_or_fold else 100).setup
    styles = adapted(tuple(Character(key, skill).style() for key in TYPES for skill in Skill), setup)
    chance = np.random.default_rng(seats)
    seating = chance.integers(len(styles), size=(hands_each * len(styles) // seats, seats))
    played = play_hands(setup, Deals.draw(len(seating), seats, chance), styles, seating)
    tallies = [HudStats() for _ in styles]
    for seated, (moves, showdown) in zip(seating.tolist(), seen_in_play(played, seats), strict=True):
        for seat, who in enumerate(seated):
            tallies[who].add(moves, seat, showdown=showdown)
    hits, chances = np.array([counts(tally) for tally in tallies]).transpose(1, 0, 2)
    return np.asarray((hits + 0.5) / (chances + 1)).reshape(len(TYPES), len(Skill), -1)


def generate(report: OnProgress) -> list[Row]:
    rates = on_both_cores(measure, TABLE_FORMATS, report)
    return [write_file(FILE, as_npy(np.array(rates, dtype=np.float16)))]
