"""Prepares the players' ranges for a solve: groups their combos, describes them, and sets each against the others.

A column of a solve is a group of combos that fare alike. In a narrow range each combo is a group of its own.
"""

from typing import NamedTuple

import numpy as np

from engine.equity.evaluator import COMBO_BITS
from engine.equity.hand_strength import percentiles, possible
from engine.errors import Illegal
from engine.jit.kernel import Floats, Ints, allocating_kernel, kernel
from engine.jit.simd import SIMD_WIDTH, padded, zeros
from engine.rules.cards import Cards
from engine.rules.ranges import COMBOS
from engine.solver.postflop.board import RANKS, RUNOUTS_OF_TWO_HANDS, net_coolers, net_wins, ranks, runouts, unseen
from engine.solver.postflop.clustering import cluster, river_values

TIERS = SIMD_WIDTH
TIER_EDGES = np.array([9, 18, 27, 36, 45, 54, 62, 69, 76, 82, 87, 91.5, 95, 97.5, 99], np.float32) / 100
"""The percentiles between tiers of strength on the river. They are closer at the top, where large pots are played."""
_NEXT_CARD_KNOTS = np.array([0.15, 0.3, 0.45, 0.6, 0.8, 1, 1.3, 1.6], np.float32)
TRAITS = TIERS - 1 + len(_NEXT_CARD_KNOTS) + 4
"""How many numbers describe a hand to the value model, whatever the betting."""
# Added to every weight, since a combo that is hardly in its range still needs a fitting tier and group.
_ADDED_WEIGHT = 0.02
_DROPPED_SHARE, _FEWEST_COMBOS = 0.015, 60
_STRONG = 0.7  # The percentile on the river from which a hand is strong.
_NOW = 0.3  # How much a hand's strength as the board lies counts in grouping, beside its prospects.


class Hands(NamedTuple):
    """One player's range. The last axis of each array is its columns, padded to whole vectors."""

    combos: Ints
    columns: Ints
    """Each of those combos' column."""
    shares: Floats
    """Each of those combos' share of its column's weight."""
    weights: Floats
    """[1, columns], scaled so that the largest is 1."""
    tiers: Floats
    """[TIERS, columns]: the chance of ending in each tier."""
    traits: Floats
    """[TRAITS, columns]"""
    weak: Ints
    """[runouts]: the best rank that is not a strong hand. It is the same for every player."""

    @property
    def width(self) -> int:
        return int(self.weights.shape[1])

    def by_column(self, table: Floats) -> Floats:
        """Turn table[rows, 1326] into [rows, columns], by averaging each column's combos."""
        means = zeros(len(table), self.width)
        _add_by_column(np.ascontiguousarray(table, np.float32), self.combos, self.columns, self.shares, means)
        return means


def prepare_hands(board: Cards, weights: Floats, most: int, alone: tuple[int, int] | None = None) -> list[Hands]:
    """Group weights[players, 1326] into at most so many columns each. `alone` is a player's combo to keep apart."""
    weights = weights * possible(board)
    if not weights.any(axis=1).all():
        raise Illegal(f"Every hand in range {weights.any(axis=1).argmin() + 1} holds a card that is on the board.")
    weights = (weights / weights.max(axis=1, keepdims=True)).astype(np.float32)
    together = pooled(weights)
    by_rank = percentiles_by_rank(ranks(board), together)
    tiers, traits, prospects = _described(board, together, by_rank)
    weak = (np.maximum.accumulate(by_rank, axis=1) < _STRONG).sum(axis=1) - 1
    prepared = []
    for player, row in enumerate(weights):
        combos = np.flatnonzero(row)
        columns: Ints = np.arange(len(combos))
        if len(combos) > most:
            columns = cluster(prospects.take(combos, 1), row[combos] + np.float32(_ADDED_WEIGHT), most - 1)
            if alone and alone[0] == player:
                columns[combos == alone[1]] = most
            columns = np.unique(columns, return_inverse=True)[1]
        totals = zeros(1, padded(int(columns.max()) + 1))
        np.add.at(totals[0], columns, row[combos])
        hands = Hands(
            combos,
            columns,
            row[combos] / totals[0, columns],
            totals / totals.max(),
            tiers,
            traits,
            weak.astype(np.uint8),
        )
        prepared.append(hands._replace(tiers=hands.by_column(tiers), traits=hands.by_column(traits)))
    return prepared


def trimmed(weights: Floats) -> Floats:
    """A range without its least likely combos. Enough are kept that no two cards can block them all."""
    weights = weights / weights.max()
    rising = np.sort(weights)
    least = rising[np.searchsorted(rising.cumsum(), _DROPPED_SHARE * rising.sum())]
    return np.where(weights >= min(least, rising[-_FEWEST_COMBOS]), weights, 0).astype(np.float32)


def pooled(weights: Floats) -> Floats:
    """[1326]: all of weights[players, 1326] as one range, against which a hand's percentile is counted."""
    held = weights / weights.max(axis=1, keepdims=True) + _ADDED_WEIGHT * (weights > 0)
    return np.asarray((held / held.sum(axis=1, keepdims=True)).mean(axis=0), np.float32)


def matchups(board: Cards, hands: list[Hands]) -> list[list[Floats]]:
    """For each player, and each of their opponents, the matrix that turns the player's reach into what that one faces.

    It is [the player's columns, 3 × the opponent's]. The first block is the share of the player's column that holds
    none of the opponent's cards, and the second the share that the opponent beats, with ties as half. On the river the
    third is the share tied. Before the river, it is the opponent's wins less losses where both hands end up strong.
    """
    held, found = np.unique(np.concatenate([each.combos for each in hands])), []
    net, count = net_wins(board, held), RUNOUTS_OF_TWO_HANDS[len(board)]
    third = (net == 0).astype(np.int16) if len(board) == 5 else -net_coolers(board, held, hands[0].weak)
    among_held = [each._replace(combos=held.searchsorted(each.combos)) for each in hands]
    for theirs in among_held:
        sums = zeros(theirs.width, 3, len(held))
        _add_matchups(net, third, count, COMBO_BITS[held], theirs.combos, theirs.columns, theirs.shares, sums)
        rows = sums.reshape(-1, len(held))
        found.append([own.by_column(rows).reshape(theirs.width, -1) for own in among_held if own is not theirs])
    return found


@allocating_kernel
def percentiles_by_rank(table: Ints, weights: Floats) -> Floats:
    """Return [runouts, RANKS]: the share of weights[1326] that each rank beats, with ties as half. Rank 0 gets -1."""
    found, held = np.zeros((len(table), RANKS), np.float32), np.flatnonzero(weights)
    for runout in range(len(table)):
        row, top = found[runout], table[runout].max()
        for combo in held:
            row[table[runout, np.uint64(combo)]] += weights[np.uint64(combo)]
        scale, below = 1 / (row[1:].sum() + np.float32(1e-30)), np.float32(0)
        for rank in range(1, top + 1):
            below, row[rank] = below + row[rank], (below + row[rank] / 2) * scale
        row[0] = -1
    return found


def _described(board: Cards, weights: Floats, by_rank: Floats) -> tuple[Floats, Floats, Floats]:
    """Each combo's tiers, its traits, and the prospects by which it is grouped. The last axis of each is the 1,326."""
    table, now = ranks(board), percentiles(board, weights.astype(float)).astype(np.float32)
    held = np.flatnonzero(weights)
    if len(board) == 5:
        return zeros(TIERS, len(COMBOS)), zeros(TRAITS, len(COMBOS)), river_values(by_rank[:, table[0]])
    tiers, by_card = zeros(len(COMBOS), TIERS), zeros(52, len(COMBOS))
    _add_runouts(table, runouts(board), by_rank, river_values(by_rank), held, tiers, by_card)
    tiers = np.ascontiguousarray(tiers.T / np.maximum(tiers.sum(axis=1), 1), np.float32)
    # What a hand is worth after each next card. For a card that it holds, its mean stands in.
    cards = np.array(unseen(board))
    dealt = cards[:, None, None] != COMBOS
    by_card, live = by_card[cards] / np.float32(46 if len(board) == 3 else 1), dealt[..., 0] & dealt[..., 1]
    mean = by_card.sum(axis=0) / live.sum(axis=0, dtype=np.float32)
    filled = np.where(live, by_card, mean)
    spread = np.sqrt(np.square(filled - mean).mean(axis=0))
    traits = np.vstack([tiers.cumsum(axis=0)[:-1], _excesses(filled), mean, spread, now, now**8])
    # In grouping, the other cards of that rank stand in, so that hands which differ only in idle suits are alike.
    alike = np.equal.outer(cards // 4, cards // 4).astype(np.float32)
    sums, counts = (np.einsum("ab,bc->ac", alike, each) for each in (by_card, live.astype(np.float32)))
    filled = np.where(live | (counts == 0), filled, sums / np.maximum(counts, 1))
    return tiers, traits, np.vstack([filled / np.float32(len(cards) ** 0.5), np.float32(_NOW) * now])


@allocating_kernel
def _add_runouts(
    table: Ints, cards: Ints, by_rank: Floats, values: Floats, held: Ints, tiers: Floats, by_card: Floats
) -> None:
    """Count the runouts in tiers[1326, TIERS], and add each one's values to its cards' rows of by_card[52, 1326]."""
    tier_of, worth = np.zeros(RANKS, np.uint8), np.zeros(len(COMBOS), np.float32)
    for runout in range(len(table)):
        tier = 0
        for rank in range(1, table[runout].max() + 1):
            while tier < len(TIER_EDGES) and by_rank[runout, rank] > TIER_EDGES[tier]:
                tier += 1
            tier_of[rank] = tier
        for each in held:
            combo = np.uint64(each)
            rank = table[runout, combo]
            tiers[combo, tier_of[rank]] += np.float32(rank > 0)
            worth[combo] = max(values[runout, rank], np.float32(0))
        for card in cards[runout]:
            for place in range(len(worth)):
                by_card[card, place] += worth[place]


@allocating_kernel
def _excesses(by_card: Floats) -> Floats:
    """Return [knots, combos]: how far by_card[cards, combos] is above each knot, on average."""
    found = np.zeros((len(_NEXT_CARD_KNOTS), by_card.shape[1]), np.float32)
    for knot in range(len(found)):
        for card in range(len(by_card)):
            for combo in range(by_card.shape[1]):
                found[knot, combo] += max(by_card[card, combo] - _NEXT_CARD_KNOTS[knot], np.float32(0))
    return found / np.float32(len(by_card))


@kernel
def _add_by_column(table: Floats, combos: Ints, columns: Ints, shares: Floats, means: Floats) -> None:
    for row in range(len(table)):
        for place in range(len(combos)):
            means[row, np.uint64(columns[place])] += shares[place] * table[row, np.uint64(combos[place])]


@kernel
def _add_matchups(
    net: Ints, third: Ints, count: int, bits: Ints, combos: Ints, columns: Ints, shares: Floats, sums: Floats
) -> None:
    """Add to sums[their columns, 3, all combos] how each combo fares against theirs."""
    half, step = np.float32(0.5), np.float32(0.5 / count)
    for place in range(len(combos)):
        leads, taken, share, column = net[combos[place]], bits[combos[place]], shares[place], columns[place]
        dealt, beaten, last, thirds = sums[column, 0], sums[column, 1], sums[column, 2], third[combos[place]]
        for own in range(len(leads)):
            weight = share * np.float32(bits[own] & taken == 0)
            dealt[own] += weight
            beaten[own] += weight * (half - step * np.float32(leads[own]))
            last[own] += weight * (step + step) * np.float32(thirds[own])
