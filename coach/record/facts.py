"""What the analyser counts and filters by. It is stored as JSON with each hand and each decision, under `facts`."""

from typing import Any

from coach.hud.tracker import tracked
from coach.judge.verdict import Verdict
from coach.record.matchup import MULTIWAY, Matchup
from engine.rules.betting import FOLD, Street
from engine.rules.formation import POTS, Formation
from engine.rules.hand import Hand, Spot
from engine.rules.ranges import combo
from engine.rules.setup import Seat

FACING = {
    "first": "first in",
    "limp": "after a limp",
    "open": "facing an open",
    "3bet": "facing a 3-bet",
    "4bet": "facing a 4-bet",
}
"""The situations before the flop, by their stored keys. The last includes any later raise."""


def hand_facts(hand: Hand, seat: Seat, net_bb: float | None) -> dict[str, Any]:
    """`pot` is an index into `POTS`, if the player saw the flop. `formation` is set if they had a decision there.

    `villains` are the positions of the others who put chips in by choice or saw the flop.
    """
    positions, cards = hand.setup.positions, hand.holes[seat]
    preflop = [move for move in hand.moves if move.before.street is Street.PREFLOP]
    facts: dict[str, Any] = {
        "seats": hand.setup.seats,
        "cards": combo(cards) if cards else None,
        "villains": sorted({positions[move.seat] for move in preflop if move.action != FOLD} - {positions[seat]}),
        "stats": tracked(hand, seat, net_bb),
    }
    if hand.betting.street and not any(move.seat == seat and move.action == FOLD for move in preflop):
        facts["pot"] = min(sum(move.action.aggressive for move in preflop), len(POTS) - 1)
        if spot := next((spot for spot, _ in hand.decisions(seat, len(preflop)) if spot.betting.street), None):
            formation = Formation.of(spot.situation)
            facts["formation"] = Matchup(formation, formation.raiser == positions[seat]).key if formation else MULTIWAY
    return facts


def decision_facts(spot: Spot, verdict: Verdict) -> dict[str, Any]:
    """The kinds of the action taken and of the best, the verdict's stated error and, before the flop, what it faced."""
    facts: dict[str, Any] = {
        "action": verdict.taken and verdict.taken.kind,
        "better": verdict.best and verdict.best.action.kind,
        "error_bb": round(verdict.error_bb or 0, 3),
    }
    if spot.betting.street is Street.PREFLOP:
        entered = any(move.action != FOLD for move in spot.situation.moves)
        facts["facing"] = list(FACING)[min(entered + spot.situation.raises, len(FACING) - 1)]
    return facts
