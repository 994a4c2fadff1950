"""Runs `railbird lab NAME`, and prints the lab's rows as a table or as JSON."""

import json
import sys
from pathlib import Path

from rich.progress import Progress
from rich.table import Table

from cli.compiling import start_engine
from cli.console import err, out, print_lines
from coach.api.wire import Line, Refusal
from coach.api.words import listed
from lab.catalogue import GENERATORS, LABS
from lab.harness import Row
from lab.plots import PLOTS, draw_plot


def run_lab(
    name: str,
    *,
    hands: int | None,
    seed: int,
    game: str,
    peer: Path | None,
    folder: Path | None,
    players: int,
    seconds: int,
    plot: Path | None,
    as_json: bool,
) -> None:
    key, game = name.lower(), game.lower()
    if not (lab := LABS.get(key)):
        raise Refusal(f'There is no lab called "{name[:30]}". There are {listed(list(LABS))}.')
    if game != "cash" and "game" not in lab.options:
        raise Refusal(f"Only {listed([each for each in LABS if 'game' in LABS[each].options])} take a format.")
    if key in GENERATORS and (hands or seed):
        raise Refusal(f"{key} rewrites a file that ships with Railbird, so it takes neither --hands nor --seed.")
    if plot and key not in PLOTS:
        raise Refusal(f"Only {listed(list(PLOTS))} draw a plot.")
    if plot and not plot.parent.is_dir():
        raise Refusal(f"There is no folder {plot.parent} to draw the plot in.")
    given = {"hands": hands, "seed": seed, "game": game, "peer": peer, "players": players, "seconds": seconds}
    given["folder"] = folder
    run = lab.function()
    start_engine()()
    with Progress(console=err, transient=True, disable=not err.is_terminal) as progress:
        task = progress.add_task(name.capitalize(), total=None)
        rows = run(
            report=lambda done, total: progress.update(task, completed=done, total=total),
            **{option: given[option] for option in lab.options},
        )
    if as_json:
        print(json.dumps(rows))
    else:
        print_rows(rows)
    if plot:
        try:
            plot.write_bytes(draw_plot(key, rows))
        except OSError as error:
            raise Refusal(f"Can't write {plot}: {error.strerror}.") from error


def print_rows(rows: list[Row]) -> None:
    """Print a table. If its words and figures can't fit the terminal whole, print each row as a list instead."""
    columns = list(dict.fromkeys(key for row in rows for key in row))
    table = Table(box=None, pad_edge=False)
    for key in columns:
        words = any(isinstance(row.get(key), str | list) for row in rows)
        table.add_column(key.replace("_", " "), justify="left" if words else "right", overflow="fold")
    for row in rows:
        table.add_row(*(_cell(row.get(key)) for key in columns))
    if out.measure(table, options=out.options.update_width(sys.maxsize)).minimum <= out.width:
        out.print(table)
        return
    for row in rows:
        print_lines([Line(text=_cell(value), label=key.replace("_", " ")) for key, value in row.items()])
        out.print()


def _cell(value: object) -> str:
    return "" if value is None else ", ".join(map(str, value)) if isinstance(value, list) else str(value)
