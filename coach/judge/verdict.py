"""What the coach concludes about one decision, in numbers only. Verdicts are stored as JSON in this shape."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Any

from pydantic import BaseModel, ConfigDict, model_validator

from coach.judge.earlier_verdicts import upgraded
from engine.rules.betting import FOLD, Action, Kind
from engine.rules.setup import Seat

VERSION = 11
"""Raise it with any change that moves a value: cached verdicts are keyed by it, and stored ones record it."""

IN_THE_MIX = 0.1
"""A kind of action is in a hand's mix if the strategy takes it at least this often."""

SOLVER = "solver"
"""The name of the default opponent model: opponents who play well."""

READ = "read"
"""The name of the model of an opponent whose habits or range the player has stated."""

STRONG, WEAK = 0.8, 0.5
"""A hand is strong if it beats or ties more than the first share of all hands on the board, and weak up to the second.
"""


class Grade(StrEnum):
    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"

    @property
    def marked(self) -> bool:
        """Whether it is an inaccuracy or worse."""
        return self not in (Grade.BEST, Grade.GOOD)


class OffBook(StrEnum):
    """Why a play is off the book, which makes it an inaccuracy however little it costs."""

    UNUSED = "unused"
    """The strategy takes that kind of action with next to none of its range."""
    WRONG_HAND = "wrong_hand"
    """The strategy takes that kind of action, but with no hand like this one."""
    FREE_FOLD = "free_fold"
    """A fold with nothing to call."""
    MIN_BET = "min_bet"
    DEEP_SHOVE = "deep_shove"
    ODD_SIZE = "odd_size"
    """A raise before the flop that is far from the usual size."""

    @property
    def with_any_hand(self) -> bool:
        """Whether the play is off the book whatever a solve makes of it."""
        return self not in (OffBook.UNUSED, OffBook.WRONG_HAND)


class Method(StrEnum):
    """How an evaluation was made. The values are stored, and shown in `--json`."""

    SOLVED = "solved"
    """An equilibrium of the real combos."""
    BUCKETED = "bucketed"
    """An equilibrium in which hands are grouped: on the streets after a flop, or on a multiway river."""
    LEARNED = "learned"
    """An equilibrium of the street, with the value model's estimate of the betting after it."""
    CHARTED = "charted"
    """An equilibrium before the flop, with a model of what each hand then wins."""
    WALKED = "walked"
    """Every seat is on a policy, and every way that the hand can go on was counted."""
    SIMULATED = "simulated"
    """Every seat is on a policy, and the hand was played on over a seeded sample of cards and lines."""
    NONE = "none"
    """No action was valued. There is only the price and the equity."""

    @property
    def equilibrium(self) -> bool:
        return self in (Method.SOLVED, Method.BUCKETED, Method.LEARNED, Method.CHARTED)


class Tendency(StrEnum):
    FOLDS_TOO_MUCH = "folds_too_much"
    CALLS_TOO_MUCH = "calls_too_much"
    BETS_TOO_MUCH = "bets_too_much"
    RARELY_BLUFFS = "rarely_bluffs"


_JSON_NAMES = {
    "frequency": "share",
    "hand_vs_range": "standing",
    "villains": "rivals",
    "gto": "balanced",
    "exploitative": "read",
}
"""The fields that have another name in stored verdicts."""


class _Stored(BaseModel):
    model_config = ConfigDict(
        frozen=True,
        alias_generator=lambda field: _JSON_NAMES.get(field, field),
        validate_by_name=True,
        serialize_by_alias=True,
    )


class Exploit(_Stored):
    """A chance to gain from how the opponent in that seat plays."""

    seat: Seat
    tendency: Tendency
    taken: bool


class ActionEV(_Stored):
    """What one action is worth at a spot, and how the opponents answer it."""

    action: Action
    ev_bb: float
    """What the action wins from here on. Folding now is 0."""
    noise_bb: float = 0
    """The standard error of that, where it was sampled."""
    error_bb: float = 0
    """How far its gap to the best action could be from the truth. For the best action, the gap is to the next best."""
    frequency: float = 0
    """How often the solver takes this action with this hand."""
    off_book: OffBook | None = None
    folds: float | None = None
    """The chance that everyone folds to it at once."""
    raises: float | None = None
    """The chance that an opponent answers with a bet or raise on this street."""
    raised_bb: float | None = None
    """The action's value when that happens."""
    called_equity: float | None = None
    """Heads-up after the flop: the equity against the hands that call it."""
    showdown: bool = False
    """Whether it ends the betting, so that its value is all equity."""

    @property
    def in_mix(self) -> bool:
        return self.frequency >= IN_THE_MIX

    @property
    def certain(self) -> bool:
        """Whether its value is free of any guess at how the opponents will answer."""
        return self.showdown or self.action == FOLD


class HandVsRange(_Stored):
    """The hero's hand against one opponent's range, as the board lies."""

    ahead: float
    """The share of the range that it beats. A tie is half."""
    strong: float
    """How many combos of the range are in the top fifth of all hands."""
    weak: float
    """How many are in the bottom half."""
    strong_blocked: float
    """How many more strong combos there would be if the hero's cards didn't block them."""
    weak_blocked: float
    """The same for the weak ones."""


class Prizes(_Stored):
    """The hero's prize equity in a tournament, in the prizes' own unit."""

    per_bb: float
    """The prize money that one big blind of an action's value stands for."""
    fold: float
    """The equity after folding."""
    win: float
    """The equity after checking or calling and winning, with nothing more bet."""
    lose: float
    """The same, after losing."""
    pot_bb: float
    """What taking the pot now would be worth."""

    @property
    def digits(self) -> int:
        """How many decimal places it takes to tell the outcomes apart."""
        return next(digits for digits in range(1, 9) if (self.win - self.lose) * 10**digits >= 100 or digits == 8)


class Evaluation(_Stored):
    """Every action's value, on one assumption about the opponents."""

    method: Method
    equity: float
    combos: float
    """How many combos the opponents' ranges hold together, each counted by its weight."""
    values: tuple[ActionEV, ...] = ()
    advice: Action | None = None
    """The action that is recommended. It is never off the book, and every cost is counted from its value."""
    hand_vs_range: HandVsRange | None = None
    """Only after the flop, against a single opponent."""
    prizes: Prizes | None = None
    """Only in a tournament where ICM applies."""

    def value(self, action: Action | None) -> ActionEV | None:
        return next((value for value in self.values if value.action == action), None)

    @property
    def best(self) -> ActionEV | None:
        return self.value(self.advice)

    @property
    def mix(self) -> list[ActionEV]:
        """The actions that the equilibrium mixes with this hand, commonest first. It is empty if there is only one."""
        mixed = sorted((value for value in self.values if value.in_mix), key=lambda value: -value.frequency)
        return mixed if self.method.equilibrium and len(mixed) > 1 else []

    def is_standard(self, value: ActionEV) -> bool:
        """Whether the solver mixes in that kind of action, at this size or at one that is worth no more."""
        kind = kind_frequency(self.values, value.action.kind)
        if value.off_book or kind < IN_THE_MIX:
            return False
        return value.frequency >= IN_THE_MIX * kind or not self.cost(value)

    def cost(self, value: ActionEV) -> float:
        """The big blinds by which an action falls short of the recommended one, if it does."""
        assert self.best
        return max(0.0, self.best.ev_bb - value.ev_bb)

    def gap(self, action: Action) -> float:
        """How far an action falls short of the best. For the best, how far the next falls short, as a negative."""
        best, value = self.best, self.value(action)
        assert best and value
        return best.ev_bb - value.ev_bb if value is not best else runner_up(self.values, best).ev_bb - best.ev_bb


class Verdict(_Stored):
    version: int
    taken: Action | None
    """None where the hand stops at this decision."""
    villains: tuple[Seat, ...]
    """The seats whose ranges the equity is against."""
    pot_odds: float | None
    against: str = SOLVER
    """The opponent model that grades: the solver, or the keys of pools and known types, as in `home` or `nit,live`."""
    tip: str | None = None
    """The pool or read against which another play gains more. The solver grades, and that model's best is a tip."""
    gto: Evaluation | None = None
    """The values against opponents who play well. Only a verdict from an earlier release can lack them."""
    exploitative: Evaluation | None = None
    """The values against a pool or known types, from a rollout."""
    in_chips: Evaluation | None = None
    """Where ICM applies: the GTO values as they would be if only chips counted."""
    exploit: Exploit | None = None
    cost_bb: float | None = None
    """The best estimate of the action's EV loss, however uncertain it is."""
    missed_bb: float = 0
    """Only from earlier releases, which didn't grade a missed exploit: what the play lost to a known type."""
    grade: Grade | None = None
    reason: str | None = None
    """Why there is no grade."""

    @model_validator(mode="before")
    @classmethod
    def _from_any_release(cls, stored: Any) -> Any:
        return upgraded(stored) if isinstance(stored, dict) else stored

    @property
    def against_solver(self) -> bool:
        return self.against == SOLVER

    @property
    def evaluation(self) -> Evaluation:
        """The evaluation that grades, which is the one that is shown."""
        evaluation = self.gto if self.against_solver else self.exploitative
        assert evaluation
        return evaluation

    @property
    def best(self) -> ActionEV | None:
        return self.evaluation.best

    @property
    def chosen(self) -> ActionEV | None:
        return self.evaluation.value(self.taken)

    @property
    def marked(self) -> bool:
        return bool(self.grade and self.grade.marked)

    @property
    def is_standard_but_tipped(self) -> bool:
        return bool(self.tip and self.chosen and self.evaluation.is_standard(self.chosen))

    @property
    def loss_bb(self) -> float:
        """The cost that reports add up. A Best play has none: its gap to another is only the method's noise."""
        return 0.0 if self.grade is Grade.BEST else self.cost_bb or 0.0

    @property
    def error_bb(self) -> float | None:
        value = self.chosen or self.best
        return value.error_bb if value else None


def kind_frequency(values: Sequence[ActionEV], kind: Kind) -> float:
    """How often the solver takes that kind of action with this hand, at any size."""
    return sum(value.frequency for value in values if value.action.kind is kind)


def runner_up(values: tuple[ActionEV, ...], best: ActionEV) -> ActionEV:
    """The most valuable action but the best, or the best itself if there is no other."""
    return max((value for value in values if value.action != best.action), key=lambda v: v.ev_bb, default=best)
