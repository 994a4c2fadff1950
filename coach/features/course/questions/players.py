"""Questions on opponents: naming a type from its stats, and what beats it."""

import random

from coach.api.wire import Line
from coach.api.words import percent, sentence
from coach.features.course.questions.question import QuizQuestion, QuizSpot
from coach.hud.classifier import TableFormat, typical_rate
from engine.bots.types import TYPES, PlayerType

BANDED = tuple(kind for kind in TYPES.values() if kind.vpip and kind.pfr)
"""The types of opponent that have a stated range of VPIP and PFR."""
_MARGIN = 3  # A type is a wrong answer only if the stats miss its ranges by this many percentage points.

_STEAL, _VALUE, _CALL = "Bluff often, fold to their bets", "Bet good hands big, never bluff", "Call down lighter"
_BASELINE, _WAIT, _TRAP = "Nothing: play soundly", "Fold all but the best hands", "Check good hands to trap them"
PLANS = {
    _STEAL: (("nit", "old-man"), (_CALL, _VALUE, _TRAP)),
    _VALUE: (("calling-station", "whale", "loose-fish"), ("Bluff bigger, until they fold", _CALL, _TRAP)),
    _CALL: (("maniac", "lag"), (_WAIT, _STEAL, _BASELINE)),
    _BASELINE: (("gto-reg",), (_STEAL, _CALL, _VALUE)),
}
"""For each plan, the types that it beats, and the wrong plans that people try against them."""


def player_type(quiz_spot: QuizSpot, chance: random.Random) -> QuizQuestion | None:
    if not _opens_a_fight(quiz_spot):
        return None
    kind = chance.choice(BANDED)
    assert kind.vpip and kind.pfr
    vpip = chance.randint(kind.vpip[0] + 2, kind.vpip[1] - 2)
    pfr = chance.randint(kind.pfr[0] + 1, min(kind.pfr[1], vpip) - 1)
    others = sorted((each for each in BANDED if miss(each, vpip, pfr) >= _MARGIN), key=lambda k: miss(k, vpip, pfr))
    aggression = typical_rate(kind, "aggression", TableFormat(seats=6))
    given = [
        Line(label="VPIP", text=f"{vpip}% of hands played"),
        Line(label="PFR", text=f"{pfr}% of hands raised"),
        Line(label="Aggression", text=f"{percent(aggression)} of chances to bet or raise taken"),
    ]
    working = [*map(bands_line, (kind, *others[:3])), Line(text=f"{sentence(kind.a_name)} {kind.about}.")]
    prompt = "A player sits down with these stats. Which type is that?"
    return QuizQuestion.of(prompt, kind.name, (each.name for each in others), working, chance, given)


def exploit(quiz_spot: QuizSpot, chance: random.Random) -> QuizQuestion | None:
    if not _opens_a_fight(quiz_spot):
        return None
    plans = {key: (plan, errors) for plan, (keys, errors) in PLANS.items() for key in keys}
    known = quiz_spot.known if quiz_spot.known and quiz_spot.known[1].key in plans else None
    name, kind = known or ("Say your opponent", TYPES[chance.choice(list(plans))])
    working = [Line(text=f"This type {kind.about}. {kind.exploit}")]
    return QuizQuestion.of(f"{name} is {kind.a_name}. What beats them?", *plans[kind.key], working, chance)


def bands_line(kind: PlayerType) -> Line:
    assert kind.vpip and kind.pfr
    return Line(label=kind.name, text="VPIP {}–{}, PFR {}–{}".format(*kind.vpip, *kind.pfr))


def miss(kind: PlayerType, vpip: int, pfr: int) -> int:
    """Returns the number of percentage points by which the stats fall outside a type's ranges."""
    assert kind.vpip and kind.pfr
    return max(0, kind.vpip[0] - vpip, vpip - kind.vpip[1], kind.pfr[0] - pfr, pfr - kind.pfr[1])


def _opens_a_fight(quiz_spot: QuizSpot) -> bool:
    """Whether this is the player's first decision on the flop, or their first preflop and against a raise."""
    betting = quiz_spot.spot.betting
    raised = not betting.street and any(move.action.aggressive for move in quiz_spot.spot.situation.moves)
    return quiz_spot.first_on_street and (raised or len(quiz_spot.spot.situation.board) == 3)
