"""The opponent models that the browser can switch to. A row here adds one."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from coach.api.words import sentence
from coach.explain.opponents import model_name
from coach.judge.verdict import SOLVER
from engine.bots.character import Character
from engine.bots.policy import Policy
from engine.bots.pools import POOLS
from engine.bots.style import BASELINE
from engine.bots.types import TYPES
from engine.rules.setup import Seat, Setup


@dataclass(frozen=True, slots=True)
class Opponent:
    name: str
    """On its button."""
    in_words: str
    """Worded to follow "against"."""
    policy: Callable[[Setup, Seat], Policy | None]
    """How the table plays, given the hero's seat. None is the solver."""


def _table_of(type_key: str, setup: Setup, hero: Seat) -> Policy:
    return Policy(tuple(BASELINE if seat == hero else Character(type_key).style() for seat in range(setup.seats)))


OPPONENTS = {
    SOLVER: Opponent("The solver", "the solver", lambda setup, hero: None),
    **{key: Opponent(sentence(model_name(key)), model_name(key), partial(_table_of, key)) for key in POOLS},
    **{
        key: Opponent(kind.name, kind.a_name, partial(_table_of, key)) for key, kind in TYPES.items() if not kind.solves
    },
}
"""By the key that `Verdict.against` and the ids of buttons use."""
