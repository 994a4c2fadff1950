"""Compares what the quick solves clear with the verdicts of the full ones."""

import random
from collections.abc import Iterator
from typing import NamedTuple

from coach.judge.cache import IN_MEMORY
from coach.judge.clearing import clears
from coach.judge.evaluators.postflop import PostflopEvaluator
from coach.judge.grade import grade
from engine.rules.betting import Street
from engine.rules.hand import Spot
from engine.rules.ranges import COMBOS
from lab.harness import Row
from lab.tables.errors.decisions import Decision


class Cleared(NamedTuple):
    """One action with one hand."""

    multiway: bool
    street: Street
    cleared: bool
    """Whether the quick solve clears it."""
    marked: bool
    """Whether the full solve calls it an inaccuracy or worse."""
    frequency: float
    """How often the full solve takes it."""


def try_plays(decisions: list[Decision], hands: int, chance: random.Random) -> Iterator[Cleared]:
    """Every action with that many hands, each of which is drawn from the range at one of the decisions."""
    for decision in chance.choices(decisions, [each.weights.sum() for each in decisions], k=hands):
        [held] = chance.choices(range(len(COMBOS)), decision.weights.tolist())
        spot, betting = Spot(decision.hand.situation(), tuple(COMBOS[held].tolist())), decision.hand.betting
        quick, full = (PostflopEvaluator(IN_MEMORY, full=each).evaluate(spot, None) for each in (False, True))
        for value in full.values:
            marked = grade(full, value, betting.pot / betting.setup.big_blind).marked
            cleared = clears(spot, quick, value.action, IN_MEMORY)
            yield Cleared(len(betting.live) > 2, betting.street, cleared, marked, value.frequency)


def clearing_rows(plays: list[Cleared]) -> list[Row]:
    rows = []
    for multiway, street in sorted({(play.multiway, play.street) for play in plays}):
        alike = [play for play in plays if (play.multiway, play.street) == (multiway, street)]
        rows.append(_row(f"on a {'multiway' if multiway else 'heads-up'} {street.word}", alike))
    return [*rows, _row("in all", plays)]


def _row(where: str, plays: list[Cleared]) -> Row:
    """The share of the full solve's own plays that the quick one clears, and the share marked of all it clears."""
    cleared = [play for play in plays if play.cleared]
    share = sum(play.frequency for play in cleared) / sum(play.frequency for play in plays)
    return {
        "case": f"plays that the quick solves clear {where}",
        "decisions": len(cleared),
        "cleared_pct": round(100 * share, 1),
        "wrongly_pct": round(100 * sum(play.marked for play in cleared) / len(cleared), 2),
    }
