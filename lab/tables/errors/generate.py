"""Runs every measurement and writes the table. A run that is stopped goes on from the last job that it finished."""

import json
import shutil
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from math import hypot

from coach.judge.errors import FILE
from lab.harness import OnProgress, Row, on_both_cores
from lab.resuming import SAVED, kept
from lab.tables.errors import multiway, postflop, preflop, value_model
from lab.tables.errors.misses import Cleared, Misses, fit_error, in_percent_of_the_pot
from lab.tables.files import write_file

FOLDER = SAVED / "errors"
Job = tuple[Callable[[int], Sequence[Misses | Cleared]], int]
"""A measurement, and the number that seeds it."""
JOBS: list[Job] = [
    *((multiway.measure_three_way, number) for number in range(len(multiway.THREE_WAY))),
    *((multiway.measure_cutting_down, number) for number in range(len(multiway.FOUR_WAY))),
    *((value_model.measure_model, number) for number in range(value_model.DEALS)),
    *((preflop.measure_hand, number) for number in range(preflop.HANDS)),
    *((postflop.measure_deal, number) for number in range(len(postflop.POTS))),
]


def generate(report: OnProgress) -> list[Row]:
    by_row: dict[str, list[Misses]] = defaultdict(list)
    found = [each for results in on_both_cores(_run, JOBS, report) for each in results]
    for each in found:
        if isinstance(each, Misses):
            by_row[each.row].append(each)
    table, rows = {}, []
    for name, decisions in sorted(by_row.items()):
        of_stake, of_gap, within = fit_error(decisions)
        of_stake = hypot(of_stake, preflop.flop_error(name))
        table[name] = {"of_stake": round(of_stake, 4), "of_gap": round(of_gap, 3)}
        rows.append({"case": name, "decisions": len(decisions), **table[name], "within": round(within, 2)})
        rows[-1] |= in_percent_of_the_pot(decisions)
    lines = ",\n".join(f"  {json.dumps(name)}: {json.dumps(shares)}" for name, shares in table.items())
    written = write_file(FILE, f"{{\n{lines}\n}}\n".encode())
    shutil.rmtree(FOLDER)
    plays = [each for each in found if isinstance(each, Cleared)]
    for street in sorted({play.street for play in plays}):
        rows.append(clearing(f"on the {street.word}", [play for play in plays if play.street is street]))
    return [*rows, clearing("in all", plays), written]


def clearing(where: str, plays: list[Cleared]) -> Row:
    """The share of the full solve's own plays that the quick one clears, and the share marked of all it clears."""
    cleared = [play for play in plays if play.cleared]
    share = sum(play.frequency for play in cleared) / sum(play.frequency for play in plays)
    return {
        "case": f"plays that the quick solves clear {where}",
        "decisions": len(cleared),
        "cleared_pct": round(100 * share, 1),
        "wrongly_pct": round(100 * sum(play.marked for play in cleared) / len(cleared), 2),
    }


def _run(job: Job) -> Sequence[Misses | Cleared]:
    measure, number = job
    return kept(FOLDER / f"{measure.__name__}-{number}.pickle", partial(measure, number))
