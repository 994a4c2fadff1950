"""A bot's character, which is its type, skill and risk setting, and the style that results from them."""

import random
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache
from math import exp, isfinite, log
from statistics import NormalDist

import numpy as np

from engine.bots.action_rows import CALLS, FOLDS, LARGE
from engine.bots.pool_model import TYPICAL, Deviation
from engine.bots.pools import POOLS
from engine.bots.style import CHECK_OR_FOLD, ByStreet, Style
from engine.bots.types import TYPES, PlayerType
from engine.errors import Unreadable
from engine.rules.betting import Action, Kind


class Skill(StrEnum):
    NOVICE = "novice"
    BEGINNER = "beginner"
    MEDIUM = "medium"
    HARD = "hard"
    ULTRA = "ultra"


ERROR_RATES = dict(zip(Skill, (0.4, 0.25, 0.15, 0.1, 0.05), strict=True))
"""For each skill, the share of decisions on which a bot draws one of its type's mistakes."""
NEUTRAL = 0.5
"""The risk setting that leaves a type's style unchanged."""
_PACE = dict(zip(Skill, (1.3, 1.15, 1, 0.92, 0.85), strict=True))
_SPREAD = 0.55  # The standard deviation of the logarithm of a think time.
_CHECK = 0.6  # A check takes this share of the time that a call takes.
_TIMEOUTS = {"fold": FOLDS, "check or fold": CHECK_OR_FOLD, "call": CALLS, "raise": LARGE}


@dataclass(frozen=True, slots=True)
class Character:
    """One opponent, of a type or from a pool.

    As text it is its key, its skill and its risk, as in `calling-station/medium/0.5`. Skill and risk don't change a
    pool's player, whose deviation may follow them, as in `home/medium/0.5/-1_0_0.4_0_0`.
    """

    key: str
    skill: Skill = Skill.MEDIUM
    risk: float = NEUTRAL
    deviation: Deviation = TYPICAL

    @classmethod
    def read(cls, text: str) -> "Character":
        try:
            key, skill, risk, *rest = text.split("/", 3)
            deviation = Deviation(*map(float, rest[0].split("_"))) if rest and key in POOLS else TYPICAL
            if (key in POOLS or (key in TYPES and not rest)) and 0 <= float(risk) <= 1 and isfinite(sum(deviation)):
                return cls(key, Skill(skill), float(risk), deviation)
        except (ValueError, TypeError):
            pass
        raise Unreadable(f'"{text[:40]}" is no opponent. One is written as in nit/medium/0.5.')

    def __str__(self) -> str:
        text = f"{self.key}/{self.skill}/{self.risk:g}"
        return text if self.deviation == TYPICAL else f"{text}/{'_'.join(f'{each:g}' for each in self.deviation)}"

    @property
    def type(self) -> PlayerType:
        return POOLS[self.key] if self.key in POOLS else TYPES[self.key]

    def style(self, clock: int | None = None) -> Style:
        """Return how the bot plays. If there is a clock, in seconds, the style includes how often it times out."""
        return _style(self, clock)

    def overrun(self, clock: int | None) -> float:
        """Return the chance of running out of time. It is the same with any cards, so a timeout is no tell."""
        usual = _PACE[self.skill] * sum(self.type.thinks) / 3
        return 1 - NormalDist(log(usual), _SPREAD).cdf(log(clock)) if clock else 0.0

    def think(self, action: Action, clock: int | None, chance: random.Random) -> float:
        """Draw the seconds spent on an action made in time. They depend on the action, and never on the cards."""
        median = _PACE[self.skill] * self.type.thinks[2 if action.aggressive else action.kind is not Kind.FOLD]
        times = NormalDist(log(median * (_CHECK if action.kind is Kind.CHECK else 1)), _SPREAD)
        return exp(times.inv_cdf(chance.uniform(1e-4, 0.9999) * (times.cdf(log(clock)) if clock else 1)))


def with_risk(style: Style, risk: float) -> Style:
    """Apply a risk setting from 0 to 1. A higher one calls, bets and raises with weaker hands, and bets larger."""
    turn, larger = 2 * risk - 1, float(np.interp(risk, (0, NEUTRAL, 1), (0.77, 1, 1.95)))

    def each(numbers: ByStreet, times: float = 1, plus: float = 0, most: float = 99) -> ByStreet:
        first, second, third, fourth = (min(number * times + plus, most) for number in numbers)
        return first, second, third, fourth

    return replace(
        style,
        looseness=style.looseness * 2.4**turn,
        limps=min(style.limps * 1.5**turn, 1),
        flats=min(style.flats * 1.5**turn, 1),
        three_bets=style.three_bets * 1.5**turn,
        call_light_margin=each(style.call_light_margin, plus=0.1 * turn),
        defence=each(style.defence, 1.4**turn),
        value=each(style.value, plus=-0.15 * turn),
        bluffing=each(style.bluffing, 2**turn),
        bets_early=each(style.bets_early, 1.3**turn, most=1),
        raises=each(style.raises, 1.3**turn, most=1),
        random_aggression=style.random_aggression * 1.5**turn,
        sizes=(style.sizes[0] * larger, style.sizes[1] * larger),
    )


@lru_cache(1024)
def _style(character: Character, clock: int | None) -> Style:
    kind = character.type
    return replace(
        with_risk(kind.style, character.risk),
        deviation=character.deviation,
        error_rate=ERROR_RATES[character.skill] if kind.style.mistakes else 0.0,
        timeout_rate=character.overrun(clock),
        timeout=_TIMEOUTS[kind.timeout],
    )
