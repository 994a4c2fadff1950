"""The skill rating, from 0 to 100: what recent mistakes have cost per 100 hands, less a penalty for confirmed leaks."""

from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from functools import partial
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from coach.judge.verdict import VERSION
from coach.platform.connections import Connection
from coach.record.hands import DECISIONS, latest
from coach.record.leaks.catalogue import LEAKS
from coach.record.leaks.evidence import earlier_threshold
from coach.record.ratings.scale import Scale, scale_for
from engine.rules.games import Game

SETTLED = 200
"""With fewer hands than this, the rating is pulled towards the middle."""
BANDS = {"Beginner": 0, "Improving": 25, "Solid amateur": 45, "Strong amateur": 65, "Low pro": 80}
"""The name of each band, and the rating at which it begins."""
_MIDDLE, _PENALTY_A_LEAK, _MOST_PENALTY = 50.0, 5, 15
_DECAY = 0.5 ** (1 / 400)  # A hand counts half as much 400 hands later.

RatedDecision = tuple[object, float, float, Sequence[str], str | None, int | None]
"""A decision's hand, its `rated_loss` and `possible_loss`, the leaks that it could have shown, the one that it did, and
its verdict's version. A hand with no decision has one row, with no version.
"""


class SkillRating(NamedTuple):
    value: float = _MIDDLE
    hands: int = 0
    """How many recent hands at standard tables it rests on."""
    cost_per_100: float = 0
    """Big blinds lost per 100 hands, with the latest hands counting most."""
    penalty: int = 0
    held_back: float = 0
    """How much higher it would be if the decisions that weren't the player's own were taken as faultless."""

    @property
    def settled(self) -> bool:
        return self.hands >= SETTLED

    @property
    def shown(self) -> int:
        return round(self.value)

    @property
    def band(self) -> str:
        return next(name for name, start in reversed(BANDS.items()) if self.shown >= start)


def penalty_for(confirmed: int) -> int:
    return min(_PENALTY_A_LEAK * confirmed, _MOST_PENALTY)


def rate_hands(
    decisions: Sequence[RatedDecision], scale_of: Callable[[int], Scale]
) -> Iterator[tuple[object, SkillRating]]:
    """Each hand, with the skill rating after it.

    A hand counts on the scale of its verdicts' version or, if it has none, on that of the hand before. So when the
    grading changes, a rating moves only as new hands outweigh the old ones.

    A decision that was looked up, left to the clock or walked out on might have lost nothing, or much. Leaving it out
    would reward dodging the hard ones, so the rating moves only as far as it would in both cases.
    """
    evidence = {key: leak.evidence() for key, leak in LEAKS.items() if not leak.exploit}
    version = next((each[-1] for each in decisions if each[-1]), VERSION)
    value, confirmed = _MIDDLE, 0
    weight = cost_bb = top = lost = possible = 0.0  # The last three are in points of the rating.
    for hands, (hand, made) in enumerate(groupby(decisions, itemgetter(0)), 1):
        weight, cost_bb, lost, possible = weight * _DECAY + 1, cost_bb * _DECAY, lost * _DECAY, possible * _DECAY
        for _, loss_bb, possible_bb, chances, shown, graded_by in made:
            version = graded_by or version
            slope = scale_of(version).slope
            cost_bb, lost, possible = cost_bb + loss_bb, lost + slope * loss_bb, possible + slope * possible_bb
            for key in chances:
                if each := evidence.get(key):
                    confirmed -= each.confirmed
                    each.add(key == shown, earlier_threshold(key, version))
                    confirmed += each.confirmed
        top += (scale_of(version).top - top) / weight
        blend, penalty, sure = Scale(top, slope=1), penalty_for(confirmed), min(1, hands / SETTLED)
        most = _MIDDLE + sure * (blend.rating(100 * lost / weight, penalty) - _MIDDLE)
        least = (
            _MIDDLE + sure * (blend.rating(100 * (lost + possible) / weight, penalty) - _MIDDLE) if possible else most
        )
        value = min(max(value, least), most)
        yield hand, SkillRating(value, hands, 100 * cost_bb / weight, penalty, most - value)


async def rating_history(
    connection: Connection, player: str, game: Game = Game.CASH, until: datetime | None = None
) -> dict[object, SkillRating]:
    """By hand id, the rating after each recent hand at a standard table of that game. A hand counts once graded."""
    hands = latest("source = 'play' AND standard AND game = $2 AND created_at <= coalesce($3::timestamptz, 'infinity')")
    rows = await connection.fetch(
        f"""
        SELECT id, coalesce(charge_bb, 0), coalesce(doubt_bb, 0) + walked_bb * (coalesce(number, 0) = 0)::int,
               coalesce(chances, '{{}}'), leak, version
        FROM {hands} LEFT JOIN {DECISIONS} ON true WHERE number IS NULL OR verdict IS NOT NULL ORDER BY ordinal, number
        """,
        *(player, game, until),
    )
    return dict(rate_hands([*map(tuple, rows)], partial(scale_for, game)))


async def skill_rating(
    connection: Connection, player: str, game: Game = Game.CASH, until: datetime | None = None
) -> SkillRating:
    """The player's rating now, or as it was at the time `until`."""
    return next(reversed((await rating_history(connection, player, game, until)).values()), SkillRating())
