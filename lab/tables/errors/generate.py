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
from lab.tables.errors.clearing import Cleared, clearing_rows
from lab.tables.errors.misses import Misses, fit_error, in_percent_of_the_pot
from lab.tables.files import write_file

FOLDER = SAVED / "errors"
Job = tuple[Callable[[int], Sequence[Misses | Cleared]], int]
"""A measurement, and the number that seeds it."""
JOBS: list[Job] = [
    *((multiway.measure_three_way, number) for number in range(len(multiway.THREE_WAY))),
    *((multiway.measure_clearing, number) for number in range(len(multiway.THREE_WAY))),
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
    return [*rows, *clearing_rows([each for each in found if isinstance(each, Cleared)]), written]


def _run(job: Job) -> Sequence[Misses | Cleared]:
    measure, number = job
    return kept(FOLDER / f"{measure.__name__}-{number}.pickle", partial(measure, number))
