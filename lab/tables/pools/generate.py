"""Fits the three pools and writes their weights, their evidence and their errors."""

import io
import json
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from coach.hud import evidence
from coach.judge.errors import POOL_FILE
from engine.bots.pool_likelihood import conduct_of
from engine.bots.pool_model import FILE, WEIGHTS
from engine.bots.pools import HOME, LIVE, ONLINE, POOLS
from lab.harness import OnProgress, Row
from lab.tables.files import write_file
from lab.tables.pools.errors import pool_errors
from lab.tables.pools.fit import fit_pools
from lab.tables.pools.hands import live_hands, real_hands
from lab.tables.pools.real import fit_halves, fit_real

_LIVE_HANDS = 12_000


def generate(folder: Path | None, report: OnProgress) -> list[Row]:
    real = {key: real_hands(folder, key) for key in (ONLINE, HOME)}
    report(1, 4)
    pools = fit_real(real)
    report(2, 4)
    simulated = live_hands(_LIVE_HANDS, seed=0)
    conducts = (conduct_of(hand, seat, cards_known=True) for hand in simulated for seat in range(hand.setup.seats))
    pools |= fit_pools({LIVE: [each for each in conducts if each]})
    arrays = {f"{key} {name}": pools[key][name][0] for key in POOLS for name in WEIGHTS}
    np.savez_compressed(content := io.BytesIO(), allow_pickle=False, **arrays)
    counts = {key: evidence.count((each.hand, each.owner) for each in hands) for key, hands in real.items()}
    written = [write_file(FILE, content.getvalue()), write_file(evidence.FILE, _as_json(counts))]
    report(3, 4)
    fit_halves(real)
    errors = pool_errors(real)
    return [
        *({"case": name, **shares} for name, shares in errors.items()),
        *written,
        write_file(POOL_FILE, _as_json(errors)),
    ]


def _as_json(rows: Mapping[str, object]) -> bytes:
    lines = ",\n".join(f"  {json.dumps(key)}: {json.dumps(each, sort_keys=True)}" for key, each in rows.items())
    return f"{{\n{lines}\n}}\n".encode()
