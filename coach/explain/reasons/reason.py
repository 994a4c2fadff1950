"""What a row of the catalogue holds."""

from collections.abc import Callable
from dataclasses import dataclass

from coach.explain.reasons.facts import Facts
from engine.rules.betting import Kind

FOLD, CHECK, CALL = frozenset({Kind.FOLD}), frozenset({Kind.CHECK}), frozenset({Kind.CALL})
BET = frozenset({Kind.BET, Kind.RAISE})
"""A bet or a raise."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Reason:
    """A thing that a coach would say. A name in braces in any of its sentences is one of `phrases.PHRASES`."""

    key: str
    favours: frozenset[Kind]
    over: frozenset[Kind]
    """It argues for an action of one of the kinds in `favours`, against one of these kinds."""
    when: Callable[[Facts], object]
    """The test that makes it true."""
    short: str
    """At most nine words with no jargon, to go beside the buttons. Seven between sizes, whose heading is longer."""
    plain: str
    standard: str
    expert: str
    next_time: str
    supporting: bool = False
    """Whether it seldom decides a spot by itself, and so comes second."""

    def holds(self, facts: Facts) -> bool:
        kinds_fit = facts.right.action.kind in self.favours and facts.other.action.kind in self.over
        return kinds_fit and bool(self.when(facts))
