"""Finds the type that a real opponent plays most like, from their stats in an uploaded file."""

from typing import NamedTuple

from coach.api.words import percent
from coach.hud.classifier import TableFormat, classify, fits
from coach.hud.stats import HudStats
from engine.bots.types import TYPES

_FEWEST_HANDS, _LEAST_CONFIDENCE = 40, 0.6


class NearestType(NamedTuple):
    """An opponent's nearest type, with the stats behind it. It is stored with each of their hands as a JSON list.

    It has no confidence, because the classifier's confidence was measured only on bots.
    """

    key: str
    hands: int
    vpip: float
    pfr: float

    def sentence(self, seat_name: str) -> str:
        stats = f"VPIP {percent(self.vpip)}, PFR {percent(self.pfr)}"
        return f"Over {self.hands:,} hands of this file, {seat_name} plays most like {TYPES[self.key].a_name}: {stats}."


def nearest_type(stats: HudStats, table: TableFormat) -> NearestType | None:
    table = table._replace(seats=min(table.seats, 9))
    guess = classify(stats, table) if stats.hands >= _FEWEST_HANDS else None
    if guess is None or guess.confidence < _LEAST_CONFIDENCE or not fits(guess.type, stats, table):
        return None
    return NearestType(guess.type.key, stats.hands, round(stats.rate("vpip") or 0, 2), round(stats.rate("pfr") or 0, 2))
