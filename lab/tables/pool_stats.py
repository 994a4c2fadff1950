"""Counts the tracker's stats over the real players of each pool, for the analyser to show beside a player's own."""

import json
from collections.abc import Sequence
from pathlib import Path

from coach.api.wire import Refusal
from coach.histories.results import by_the_rules
from coach.hud.pool_stats import FILE, POOLS
from coach.hud.tracker import STATS, Counts, add_counts, tracked
from engine.rules.pots import at_stake
from lab.harness import OnProgress, Row
from lab.tables.files import write_file
from lab.tables.pools.hands import RealHand, real_hands


def count_pool(hands: Sequence[RealHand]) -> Counts:
    """The stats of everyone in the hands but their owner, who would otherwise make up much of the pool."""
    total: Counts = {}
    for real in hands:
        hand, won = real.hand, by_the_rules(real.hand)
        for seat in range(hand.setup.seats):
            if seat != real.owner:
                net_bb = (won[seat] - at_stake(hand.betting, seat)) / hand.setup.big_blind if won else None
                add_counts(total, tracked(hand, seat, net_bb))
    return {stat: total[stat] for stat in STATS if stat in total}


def generate(folder: Path | None, report: OnProgress) -> list[Row]:
    table = {}
    for pool in POOLS:
        if not (hands := real_hands(folder, pool)):
            raise Refusal(f"No hand could be read from {pool}.zip.")
        table[pool] = {"hands": len(hands), "counts": count_pool(hands)}
        report(len(table), len(POOLS))
    rows = (f"  {json.dumps(pool)}: {json.dumps(figures)}" for pool, figures in table.items())
    return [write_file(FILE, ("{\n" + ",\n".join(rows) + "\n}\n").encode())]
