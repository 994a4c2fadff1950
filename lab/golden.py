"""The golden verdicts: spots of every method and game, with the verdicts that the judge gives them at this `VERSION`.

The tests judge them again, so a change that moves a value fails until `VERSION` is raised and this lab is run. To add a
spot, add a line with only its `case` to the file, and run the lab.

Processors round differently, and a preflop solve that is made on the spot can magnify that. A spot that moves when
it is judged with another `NUMBA_CPU_NAME` is marked `sensitive`, and is compared only on the kind of processor that
judged it.
"""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numba
from numba.core.registry import cpu_target

from coach.api.wire import Refusal
from coach.judge.case import read_case
from coach.judge.judge import judge
from coach.judge.verdict import VERSION
from lab.harness import OnProgress, Row

FILE = Path(__file__).with_name("golden.jsonl")
_DIGITS = 4
_TOLERANCE = 0.002
"""A figure may be off by this share of itself or, in big blinds, of the pot. A chance may be off by this much."""


def stored() -> list[dict[str, Any]]:
    """Return the file's rows. Each has a `case`, and its `verdict` as JSON."""
    return [json.loads(line) for line in FILE.read_text(encoding="utf-8").splitlines()]


def processor() -> str:
    """Return a fingerprint that is the same on two machines if their kernels are compiled alike."""
    compiled_for = numba.__version__, cpu_target.target_context.codegen().magic_tuple()
    return hashlib.sha256(repr(compiled_for).encode()).hexdigest()[:8]


def comparable(row: dict[str, Any]) -> bool:
    """Whether this machine should give the row's verdict."""
    return "verdict" in row and (not row.get("sensitive") or row["processor"] == processor())


def verdict_of(case: str) -> dict[str, Any]:
    written = judge(*read_case(case)).model_dump_json(exclude_defaults=True)
    verdict: dict[str, Any] = json.loads(written, parse_float=lambda text: round(float(text), _DIGITS))
    return verdict


def differences(case: str, old: dict[str, Any], new: dict[str, Any], tolerance: float = _TOLERANCE) -> list[str]:
    """What has moved between two verdicts on a case, a line each."""
    betting = read_case(case)[0].betting
    before, after = dict(_figures(old)), dict(_figures(new))
    moved = []
    for name in sorted(before.keys() | after.keys()):
        was, now = before.get(name, 0), after.get(name, 0)  # A field that is left out has its default, 0 or None.
        if isinstance(was, str) or isinstance(now, str):
            same = was == now
        else:
            scale = betting.pot / betting.setup.big_blind if name.endswith("_bb") else 1
            same = abs(was - now) <= tolerance * max(scale, abs(was) if isinstance(was, float) else 0)
        if not same:
            moved.append(f"{name} was {was} and is {now}")
    return moved


def largest_move(case: str, old: dict[str, Any], new: dict[str, Any]) -> float:
    """The most that any action's value differs between two verdicts on a case, as a share of the pot."""
    betting, before, after = read_case(case)[0].betting, dict(_figures(old)), dict(_figures(new))
    values = [name for name in before.keys() | after.keys() if name.endswith(".ev_bb")]
    most = max(abs(before.get(name, 0) - after.get(name, 0)) for name in values)
    return float(most * betting.setup.big_blind / betting.pot)


def rewrite(report: OnProgress) -> list[Row]:
    """Judge every case again and store the verdicts. It refuses to store a moved value under the same version."""
    rows, methods, moved = stored(), Counter[str](), Counter[str]()
    for done, row in enumerate(rows):
        report(done, len(rows))
        old, new = row.get("verdict"), verdict_of(row["case"])
        changes = differences(row["case"], old | {"version": VERSION}, new) if old and comparable(row) else []
        if old and changes and old["version"] == VERSION:
            raise Refusal(f"Raise VERSION first, since a verdict has moved. In {row['case']}, {changes[0]}.")
        method = new["read" if "against" in new else "balanced"]["method"]
        row.update(verdict=new, processor=processor())
        methods[method] += 1
        moved[method] += bool(changes)
    _store(rows)
    return [{"method": method, "spots": count, "moved": moved[method]} for method, count in methods.items()]


def mark_sensitive(report: OnProgress) -> list[Row]:
    """Mark the cases whose verdicts depend on the processor. It must run as another kind than the one that wrote them.

    A third kind of processor may move a figure further, so a case is marked well before it passes the tolerance, and
    stays marked.
    """
    rows = stored()
    if any(row["processor"] == processor() for row in rows):
        raise Refusal("This kind of processor wrote the verdicts. Use another, or set NUMBA_CPU_NAME.")
    for done, row in enumerate(rows):
        report(done, len(rows))
        moved = differences(row["case"], row["verdict"], verdict_of(row["case"]), _TOLERANCE / 5)
        row["sensitive"] = bool(moved or row.get("sensitive"))
    _store(rows)
    return [{"spots": len(rows), "sensitive": sum(row["sensitive"] for row in rows)}]


def _store(rows: list[dict[str, Any]]) -> None:
    FILE.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")


def _figures(part: Any, name: str = "") -> Iterator[tuple[str, Any]]:
    """Each number or word in a verdict, by its path, as in `.balanced.values.1.ev_bb`."""
    if isinstance(part, dict | list):
        for key, each in part.items() if isinstance(part, dict) else enumerate(part):
            yield from _figures(each, f"{name}.{key}")
    elif part is not None:
        yield name, part
