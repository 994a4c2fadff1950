"""Counts the tracker's stats over the real players of each pool, for the analyser to show beside a player's own."""

import json
from collections import Counter, defaultdict
from pathlib import Path

from coach.api.wire import Refusal
from coach.histories import History, each_history, unpack
from coach.hud.pool_stats import FILE, POOLS
from coach.hud.tracker import STATS, Counts, add_counts, tracked
from lab.harness import OnProgress, Row
from lab.tables.files import write_file


def count_pool(archive: bytes) -> tuple[int, Counts]:
    """The number of hands, and the stats of everyone in them but the player who recorded them, if there is one.

    That player is the hero of most of the hands, and would otherwise make up much of the pool.
    """
    hands, heroes, by_name = 0, Counter[str](), defaultdict[str, Counts](dict)
    for _, content in unpack("pool.zip", archive):
        for history in each_history(content) if isinstance(content, bytes) else ():
            if isinstance(history, History):
                hands += 1
                heroes.update([] if history.hero is None else [history.names[history.hero]])
                for seat, name in enumerate(history.names):
                    net_bb = history.won[seat] / history.hand.setup.big_blind if history.won else None
                    add_counts(by_name[name], tracked(history.hand, seat, net_bb))
    total: Counts = {}
    for name, counts in by_name.items():
        if heroes[name] <= hands / 2:
            add_counts(total, counts)
    return hands, {stat: total[stat] for stat in STATS if stat in total}


def generate(folder: Path | None, report: OnProgress) -> list[Row]:
    files = {pool: (folder or Path()) / f"{pool}.zip" for pool in POOLS}
    if missing := [str(file) for file in files.values() if not file.is_file()]:
        raise Refusal(f"There is no {missing[0]}. Give --folder the folder that holds online.zip and home.zip.")
    table = {}
    for pool, file in files.items():
        hands, counts = count_pool(file.read_bytes())
        if not hands:
            raise Refusal(f"No hand could be read from {file}.")
        table[pool] = {"hands": hands, "counts": counts}
        report(len(table), len(files))
    rows = (f"  {json.dumps(pool)}: {json.dumps(figures)}" for pool, figures in table.items())
    return [write_file(FILE, ("{\n" + ",\n".join(rows) + "\n}\n").encode())]
