"""The parameters that set how a seat plays. A tuple of four has a number for each street, from preflop to river."""

from dataclasses import dataclass, fields
from functools import lru_cache

import numpy as np

from engine.bots.mistakes import MISTAKE, MOST_MISTAKES, Mistake
from engine.bots.pool_model import POOL, TYPICAL, Deviation, pool_record
from engine.jit.kernel import Record
from engine.rules.sizes import BETS

ByStreet = tuple[float, float, float, float]
CHECK_OR_FOLD = -1


@dataclass(frozen=True, slots=True)
class Style:
    """The defaults are the baseline player. They were set by judgement, and kept where they lower self-play regret."""

    opens: tuple[float, ...] = (0.14, 0.44, 0.42, 0.28, 0.21, 0.17, 0.15, 0.13, 0.12, 0.11)
    """The share of hands raised first in, by the number of players still to act."""
    opens_heads_up: float = 0.8
    value: ByStreet = (0.49, 0.54, 0.59, 0.63)
    """The equity against the calling range that a hand needs in order to bet or raise for value."""
    bluffs: ByStreet = (1.9, 2.3, 1.9, 1.0)
    """Bluffs for each value bet, as a multiple of what would make a river call break even."""
    defence: ByStreet = (1.0, 0.9, 1.05, 1.0)
    """How much of the range continues against a bet, as a multiple of the minimum defence frequency."""
    slack: ByStreet = (0.02, 0.04, 0.05, 0.1)
    """How far from the pot odds, in equity, a call or fold may be in order to defend that much of the range."""
    bets_last: ByStreet = (0, 0.8, 0.9, 1.0)
    """How often a hand that is suitable for a bet makes it, when last to act."""
    bets_early: ByStreet = (0, 0.5, 0.7, 0.65)
    """The same as `bets_last`, with players still to act."""
    leads: ByStreet = (0, 0.08, 0.05, 0.2)
    """The same as `bets_last`, when the player who bet the last street is still to act."""
    raises: ByStreet = (0.9, 0.45, 0.55, 0.97)
    """How often a hand that is suitable for a raise makes it."""
    raise_margin: float = 0.04
    """The equity that a value raise after the flop needs on top of `value`."""
    position: float = 0.12
    """The share of its equity that a hand expects to lose by being out of position."""
    per_player_behind_margin: ByStreet = (0.012, 0.02, 0.02, 0.02)
    """The extra equity that a call needs for each player still to act."""
    outs: float = 0.4
    """The share of an all-in bluff's risk that its outs are taken to make up for, with cards to come."""
    raise_outs: float = 0.6
    """The same as `outs`, for a bluff raise."""
    raise_slack: float = 0.07
    """The least `slack` against a raise. Against an all-in raise it is one and a half times this."""
    raise_bluffs: float = 1.2
    """A flop or turn raise has this many times the bluffs that a bet has."""
    multiway_bluff_exponent: float = 0.3
    """Bluffs are divided by the number of opponents to this power."""
    sizes: tuple[float, float] = BETS
    """The small and the large bet, as parts of the pot."""
    large: ByStreet = (1.0, 0.5, 0.7, 0.7)
    """How often a hand that is good enough for either size takes the large one."""

    # Habits, which set a player type apart. The defaults have no effect.
    looseness: float = 1
    """Multiplies the share of hands that make the first raise."""
    opens_to: float = 0
    """The size of an open raise, in big blinds, or 0 for the usual size at that depth."""
    limps: float = 0
    """The share of all hands, from the strongest down, that never fold in an unraised pot before the flop."""
    flats: float = 0
    """The same as `limps`, against a raise of ordinary size."""
    three_bets: float = 0
    """The share of all hands, from the strongest down, that re-raise a raise of ordinary size."""
    call_light_margin: ByStreet = (0, 0, 0, 0)
    """How much less equity than the pot odds require it will call with."""
    never_fold_share: float = 0
    """The share of all combos, by made strength, that never fold after the flop. Above 0, nor do strong draws."""
    bluffing: ByStreet = (1, 1, 1, 1)
    """Multiplies the baseline number of bluffs."""
    min_bet_strength: float = 0
    """After the flop, a hand that beats less than this share of all combos never bets or raises."""
    cbets: float = 0
    """The share of its checks that the preflop raiser turns into bets on the flop."""
    random_aggression: float = 0
    """The share of its checks that become bets whatever it holds. Against a bet, fewer become raises."""
    tournament_awareness: float = 1
    """How much it adjusts to a short stack and to ICM: 0 is not at all, and 1 is as the baseline player does."""

    pool: str | None = None
    """The key of a pool, whose fitted policy takes the place of everything above."""
    deviation: Deviation = TYPICAL
    """How this player differs from that pool."""

    # Skill, and the clock.
    mistakes: tuple[Mistake, ...] = ()
    error_rate: float = 0
    """The share of decisions on which it draws from its mistakes."""
    odd_sizes: ByStreet = (1, 1, 1, 1)
    """The size, as a share of the pot, that it bets when a mistake calls for the ODD action."""
    timeout_rate: float = 0
    """The share of decisions on which it runs out of time."""
    timeout: int = CHECK_OR_FOLD
    """The action that it takes on running out of time: an index from action_rows.py, or CHECK_OR_FOLD."""


BASELINE = Style()
_NUMBERS = [field.name for field in fields(Style) if field.name not in ("mistakes", "timeout", "pool", "deviation")]
_ROW = np.dtype(
    [
        *((name, np.float64, np.shape(getattr(BASELINE, name))) for name in _NUMBERS),
        ("timeout", np.int64),
        ("mistakes", MISTAKE, MOST_MISTAKES),
        ("pool", POOL),
    ],
    align=True,
)


def style_rows(styles: tuple[Style, ...]) -> Record:
    """Convert the styles to an array of records that the kernels can read."""
    return np.concatenate([_row(style) for style in styles], dtype=_ROW)


@lru_cache(256)
def _row(style: Style) -> Record:
    row = np.zeros(1, _ROW)
    for name in (*_NUMBERS, "timeout"):
        row[name] = getattr(style, name)
    for index, mistake in enumerate(style.mistakes):
        row["mistakes"][0, index] = mistake.row()
    if style.pool:
        row["pool"] = pool_record(style.pool, style.deviation)
    return row
