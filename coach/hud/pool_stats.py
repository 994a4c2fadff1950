"""The stats of whole pools of real players. `railbird lab pool-stats` counts them."""

import json
from functools import cache
from pathlib import Path

from engine.bots.pools import HOME, ONLINE

FILE = Path(__file__).with_name("pool_stats.json")
POOLS = (ONLINE, HOME)


def pool_of(site: str) -> str:
    return HOME if site == "PokerNow" else ONLINE


@cache
def pool_rates(pool: str) -> dict[str, float]:
    """For each of the tracker's stats, the share of its chances that the pool's players took."""
    counts = json.loads(FILE.read_text(encoding="utf-8"))[pool]["counts"]
    return {stat: hits / chances for stat, (hits, chances) in counts.items()}
