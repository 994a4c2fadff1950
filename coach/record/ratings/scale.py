"""The straight line from the cost of mistakes to the skill rating. `railbird lab scale` fits it."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from coach.record.earlier_releases import earlier_release
from engine.rules.games import Game

FILE = Path(__file__).with_name("scales.json")


@dataclass(frozen=True, slots=True)
class Scale:
    top: float
    """The rating of a player whose decisions lose nothing."""
    slope: float
    """The points lost for each big blind per 100 hands."""

    def rating(self, cost_per_100: float, penalty: float) -> float:
        return min(max(self.top - self.slope * cost_per_100 - penalty, 0), 100)


@cache
def shipped_scale(game: Game = Game.CASH) -> Scale:
    return Scale(**json.loads(FILE.read_text(encoding="utf-8"))[game])


@cache
def scale_for(game: Game, version: int) -> Scale:
    """The scale that was fitted to verdicts of that version."""
    return Scale(*release.scales[game]) if (release := earlier_release(version)) else shipped_scale(game)
