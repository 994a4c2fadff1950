"""Chooses which hands to ask about: any in the range, but mostly those near the line between two plays."""

import random

import numpy as np

from coach.features.trainer.range_strategy import RangeStrategy
from coach.judge.verdict import IN_THE_MIX
from engine.jit.kernel import Flags, Floats, Ints
from engine.rules.ranges import COMBO_TO_CLASS

_MIXED, _EDGE, _REST = 0.3, 0.5, 0.2
"""How often a hand is one that mixes its plays, one just inside the range of a single play, or any other."""
_NEAREST = 1 / 3  # After the flop, the edge is this share of a play's unmixed hands: those with the smallest lead.
_FULL_SHARE = 0.1  # A play that at least this much of the range makes is the answer as often as any other.
_NEIGHBOURS = ((0, 1), (0, -1), (1, 0), (-1, 0))
_NEXT_PAIRS = ((1, 1), (-1, -1))


def hands_to_ask(decision: RangeStrategy, held: Floats, chance: random.Random) -> Floats:
    """[1326]: the part of the range held[1326] from which to deal a hand.

    The play that is to be the answer is drawn first, so that no answer dominates, and then how near its boundary the
    hand is. Sizes count as one play.
    """
    kinds = list(dict.fromkeys(action.kind for action in decision.actions))
    of_kind = [np.array([action.kind is kind for action in decision.actions]) for kind in kinds]
    chances = np.array([decision.strategy[rows].sum(axis=0) for rows in of_kind])
    commonest = chances.argmax(axis=0)
    shares = np.bincount(commonest, held, len(kinds)) / held.sum()
    [answer] = chance.choices(range(len(kinds)), np.minimum(shares, _FULL_SHARE).tolist())
    hands, mixed = held * (commonest == answer), chances[answer] < 1 - IN_THE_MIX
    if decision.situation.betting.street:
        lead = decision.values[of_kind[answer]].max(axis=0) - decision.values[~of_kind[answer]].max(axis=0)
        edge = _smallest(lead, hands * ~mixed)
    else:
        edge = _on_an_edge(commonest, held > 0)
    parts = hands * mixed, hands * ~mixed * edge, hands * ~mixed * ~edge
    weights = [weight * part.any() for weight, part in zip((_MIXED, _EDGE, _REST), parts, strict=True)]
    return np.asarray(chance.choices(parts, weights)[0])


def _smallest(lead: Floats, hands: Floats) -> Flags:
    order = np.argsort(lead, kind="stable")
    return np.asarray(lead <= lead[order][np.searchsorted(hands[order].cumsum(), _NEAREST * hands.sum())])


def _on_an_edge(commonest: Ints, held: Flags) -> Flags:
    """[1326]: the hands with a neighbour on the chart that is in the range, and is mostly played another way."""
    chart, edges = np.full(169, -1), np.zeros(169, bool)
    chart[COMBO_TO_CLASS[held]] = commonest[held]
    for place in range(169):
        row, column = divmod(place, 13)
        near = [(row + down, column + across) for down, across in (_NEXT_PAIRS if row == column else _NEIGHBOURS)]
        # Pairs are on the diagonal, with suited hands on one side and offsuit hands on the other.
        alike = [13 * r + c for r, c in near if 0 <= r < 13 and 0 <= c < 13 and (r == c) == (row == column)]
        edges[place] = any(chart[other] not in (-1, chart[place]) for other in alike)
    return np.asarray(edges[COMBO_TO_CLASS])
