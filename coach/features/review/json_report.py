"""A review as plain data, for scripts. It needs no database."""

from typing import Any

from coach.explain.play_types import play_type_of
from coach.histories import History
from coach.judge.verdict import Verdict
from engine.rules.betting import Action
from engine.rules.cards import spell
from engine.rules.hand import Spot
from engine.rules.pots import total_pot


def hand_report(file: str, history: History) -> dict[str, Any]:
    hand = history.hand
    return {
        "file": file,
        "site": history.site,
        "hero_cards": spell(history.unclaimed if history.hero is None else hand.holes[history.hero] or ()) or None,
        "board": spell(hand.runout),
        "players": hand.setup.seats,
        "big_blind": float(hand.setup.big_blind * history.chip),
        "total_pot": float(total_pot(hand.betting) * history.chip),
        "limit": hand.setup.limit,
        "tournament": hand.setup.payouts is not None,
        "assumptions": history.assumptions,
    }


def decision_report(spot: Spot, verdict: Verdict) -> dict[str, Any]:
    blind = spot.betting.setup.big_blind

    def described(action: Action | None) -> dict[str, Any]:
        return {
            "action": action and action.kind,
            "to_bb": _rounded(action.to / blind) if action and action.to else None,
        }

    return {
        "street": spot.betting.street.word,
        "pot_bb": _rounded(spot.betting.pot / blind),
        **described(verdict.taken),
        "best": verdict.best and verdict.best.action.kind,
        "against": verdict.against,
        "tip": _tip(verdict, blind),
        "grade": verdict.grade,
        "reason": verdict.reason,
        "cost_bb": _rounded(verdict.cost_bb),
        "error_bb": _rounded(verdict.error_bb),
        "method": verdict.evaluation.method,
        "values": [
            {
                **described(value.action),
                "ev_bb": _rounded(value.ev_bb),
                "frequency": _rounded(value.frequency),
                "off_book": value.off_book,
            }
            for value in verdict.evaluation.values
        ],
        "equity": _rounded(verdict.evaluation.equity),
        "pot_odds": _rounded(verdict.pot_odds),
        "tag": play_type_of(spot, verdict),
    }


def _tip(verdict: Verdict, blind: int) -> dict[str, Any] | None:
    people = verdict.exploitative
    if not (verdict.tip and people and people.advice and verdict.taken):
        return None
    to_bb, gain_bb = _rounded(people.advice.to / blind or None), _rounded(people.gap(verdict.taken))
    return {"against": verdict.tip, "action": people.advice.kind, "to_bb": to_bb, "gain_bb": gain_bb}


def _rounded(value: float | None) -> float | None:
    return None if value is None else round(value, 4)
