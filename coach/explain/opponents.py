"""Names a verdict's opponent model, and gives the solver's play beside any other."""

from collections.abc import Sequence

from coach.api.wire import Line
from coach.api.words import listed, percent
from coach.explain.story import label
from coach.judge.earlier_verdicts import THE_BOTS
from coach.judge.people import PLAYS_WELL, taken_as
from coach.judge.verdict import READ, SOLVER, Verdict
from engine.bots.pools import HOME, LIVE, ONLINE, POOLS
from engine.bots.types import TYPES
from engine.rules.betting import Betting, Street

_MOST_NAMED = 2
_NAMES = {
    SOLVER: "opponents who play well",
    ONLINE: "online players",
    HOME: "home-game players",
    LIVE: "live players",
    READ: "your read",
    THE_BOTS: "the bots at that table",
    **{key: kind.a_name for key, kind in TYPES.items()},
}


def model_name(against: str) -> str:
    """An opponent model's key or keys, worded to follow "against"."""
    keys = against.split(",")
    return listed([_NAMES[key] for key in keys]) if len(keys) <= _MOST_NAMED else "the types that you know"


def opponents_of(verdict: Verdict) -> str:
    """The model that grades, worded to follow "against"."""
    if verdict.against_solver and not verdict.evaluation.method.equilibrium:
        return "sound players"
    return model_name(verdict.against)


def habits_sentence(position: str, habits: Sequence[str]) -> str:
    """How a player's words about an opponent are taken."""
    first, *_ = counted = taken_as(habits)
    if first in TYPES:
        return f"{position} is taken {'to play well' if first == PLAYS_WELL else f'as {TYPES[first].a_name}'}."
    does = [word for word in counted if word.endswith(("bluffs", "folds", "a lot"))]
    traits = [word for word in counted if word not in does]
    return f"{position} is taken as a player who {listed([f'is {listed(traits)}', *does] if traits else does)}."


def range_sentence(position: str, street: Street, hands: str) -> str:
    when = f"on the {street.word}" if street else "before the flop"
    return f"{position} is taken to hold {hands.replace(',', ', ')} {when}."


def pool_behind(verdict: Verdict) -> str | None:
    """The pool that grades the verdict or gives its tip, if one does."""
    return verdict.tip or (verdict.against if verdict.against in POOLS else None)


def solvers_play(verdict: Verdict, betting: Betting) -> list[Line]:
    """One line on the play against opponents who play well, where another model gives the figures."""
    if verdict.against_solver or not (verdict.gto and verdict.gto.best):
        return []
    mix = [f"{label(value.action, betting).lower()} ({percent(value.frequency)})" for value in verdict.gto.mix]
    whom = "Against a solver" if pool_behind(verdict) else "Against a stranger"
    return [Line(label=whom, text=listed(mix or [label(verdict.gto.best.action, betting).lower()]))]
