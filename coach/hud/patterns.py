"""Puts a player's stats into words: the raw numbers, and the patterns that stand out."""

from math import sqrt
from typing import NamedTuple

from coach.api.words import counted, percent
from coach.hud.classifier import TableFormat, typical_rate
from coach.hud.stats import SIZES, TIMED_ACTIONS, HudStats
from engine.bots.types import TYPES
from engine.rules.betting import Street
from engine.rules.setup import Limit

_RATES = {
    "vpip": "VPIP",
    "pfr": "PFR",
    "three_bet": "3-bet",
    "aggression": "aggression",
    "cbet": "c-bet",
    "fold_to_cbet": "fold to c-bet",
    "showdown": "to showdown",
    "bluff": "bluffs shown",
}
MEANINGS = (
    "VPIP is how often they play a hand, PFR how often they raise before the flop, and a 3-bet is a re-raise there."
    " Aggression is bets and raises among all their bets, raises, calls and folds after the flop."
    " A c-bet is the preflop raiser's bet on the flop."
)
_THIN = 10  # With fewer chances than this, a stat is shown as a count.
_FEWEST = 4  # A pattern needs this many chances.
_SURE = 1.8  # A pattern must be this many standard errors from the usual rate.


class Pattern(NamedTuple):
    """What to say of a player whose rate for a stat is unusually high or low. None means to say nothing."""

    stat: str
    high: str | None
    low: str | None = None
    usual: float | None = None
    """The rate to compare with. If it is None, that is a GTO Reg's at a table of the same format."""


_PATTERNS = (
    Pattern("vpip", "plays a lot of hands", "plays very few hands"),
    Pattern("limp", "limps into pots", usual=0.1),
    Pattern("three_bet", "re-raises a lot before the flop"),
    Pattern("aggression", "bets and raises a lot after the flop", "is passive after the flop"),
    Pattern("fold_to_bet", "gives up easily", "hates to fold"),
    Pattern("cbet", "often bets the flop after raising", "seldom bets the flop after raising"),
    Pattern("bluff", "gets caught bluffing", "has not been caught bluffing"),
    *(
        Pattern(f"{action}_{pace}", f"is {how} to {action}", usual=usual)
        for action in TIMED_ACTIONS
        for pace, usual, how in (("fast", 0.45, "quick"), ("slow", 0.3, "slow"))
    ),
)
_SIZE_PATTERNS = tuple(
    Pattern(f"{street.word}_{size}", f"bets {how} on the {street.word}", usual=0.3)
    for street in list(Street)[1:]
    for size, how in (("small", "small"), ("polarised", "very big"))
)


def in_plain_words(stats: HudStats) -> str:
    """VPIP and PFR as counts, for a player who hasn't met those terms yet."""
    played, hands = stats.of("vpip")
    return f"has played {played} of {counted(hands, 'hand')}, and raised {stats.of('pfr')[0]}"


def patterns(stats: HudStats, table: TableFormat) -> list[str]:
    """The patterns in these stats, surest first. Each is worded to follow the player's name."""
    found = []
    for pattern in _PATTERNS + _SIZE_PATTERNS if table.limit is Limit.NO_LIMIT else _PATTERNS:
        hits, chances = stats.of(pattern.stat)
        usual = pattern.usual or typical_rate(TYPES["gto-reg"], pattern.stat, table)
        if chances >= _FEWEST:
            gap = hits / chances - usual
            errors, words = abs(gap) / sqrt(usual * (1 - usual) / chances), pattern.high if gap > 0 else pattern.low
            clear = abs(gap) > 0.4 * min(usual, 1 - usual) and not (pattern.stat == "bluff" and gap < 0 < hits)
            if words and clear and errors >= _SURE:
                # How someone plays matters more than how long they take.
                found.append((pattern.stat.endswith(("_fast", "_slow")), -errors, words))
    return [words for *_, words in sorted(found)]


def numbers(stats: HudStats, *, brief: bool = False) -> str:
    """The stats on one line. A small sample is shown as a count, since a percentage would look surer than it is."""
    shown = ("vpip", "pfr", "aggression") if brief else _RATES
    return " · ".join(f"{_RATES[stat]} {_rate(stats, stat)}" for stat in shown if stats.of(stat)[1])


def sizes(stats: HudStats) -> str:
    counted = {street: [stats.of(f"{street.word}_{size}")[0] for size in SIZES] for street in Street}
    return " · ".join(
        f"{street.word} " + ", ".join(f"{count} {size}" for size, count in zip(SIZES, counts, strict=True) if count)
        for street, counts in counted.items()
        if any(counts)
    )


def timing(stats: HudStats) -> str:
    counted = {action: (*stats.of(f"{action}_fast"), stats.of(f"{action}_slow")[0]) for action in TIMED_ACTIONS}
    return " · ".join(f"{action}s {fast} fast, {slow} slow of {n}" for action, (fast, n, slow) in counted.items() if n)


def _rate(stats: HudStats, stat: str) -> str:
    hits, chances = stats.of(stat)
    return f"{hits} of {chances}" if chances < _THIN else percent(hits / chances)
