"""Values a street's leaves from each player's equity against each opponent alone.

Card removal is exact between the player and each opponent, and left out between one opponent and another.

The share of a pot against several rivals is not the product of the equities against each, since a good runout for a
hand is good against them all. It lies between that product and the least of the equities. Where it lies is read from
the tiers of strength that the hands end in. On the river only ties link the rivals, and the share is exact.
"""

from typing import NamedTuple

from engine.jit.kernel import Floats, Index, Ints, Record, kernel
from engine.jit.simd import SIMD_WIDTH, add_up, load, maximum, minimum, splat, store
from engine.solver.street.hands import TIERS

_TINY = 1e-30
GAUSS = 12**-0.5  # The ties' share is a cubic's mean, which is its mean at this far each side of the middle.


class Facing(NamedTuple):
    """What one player faces. A row is a node that some player's action leads to, or after those a player's root."""

    faced: Floats
    """[rows, 3 × columns]: that player's reach there, times their `matchups` with us."""
    below: Floats
    """[rows + 1, TIERS]: the share of that reach that a hand in each tier beats. The last row is scratch space."""
    shares: Floats
    """[rows]: that reach as a share of the player's whole range."""
    tiers: Floats
    """[TIERS, columns]: our own hands'."""
    players: int
    river: bool


@kernel
def row_of(facing: Facing, payment: Record, player: Index) -> int:
    """The row that holds that player's reach at the payment's leaf."""
    return int(payment.reach[player] or len(facing.faced) - facing.players + player)


@kernel
def rank_tiers(below: Floats, shares: Floats, rows: Ints, whole: float) -> None:
    """Turn those rows from the weight in each tier into the share that each tier beats, with its own as half."""
    for row in rows:
        total = add_up(load(below, row, 0))
        shares[row], scale, weaker = total / whole, 1 / total, 0.0
        for tier in range(TIERS):
            weaker, below[row, tier] = weaker + below[row, tier], (weaker + below[row, tier] / 2) * scale


@kernel
def fill_leaf_values(payments: Record, player: int, facing: Facing, scratch: Floats, values: Floats) -> None:
    """Add the player's payments to values[nodes, columns]. `scratch` is [3, columns]."""
    for payment in payments:
        fill_shares(payment, player, facing, scratch)
        pots = splat(payment.pots)
        for column in range(0, values.shape[1], SIMD_WIDTH):
            paid = pots * load(scratch, 0, column) * load(scratch, 1, column)
            store(values, payment.leaf, column, load(values, payment.leaf, column) + paid)


@kernel
def fill_shares(payment: Record, player: int, facing: Facing, out: Floats) -> None:
    """Set out[0] to the weight of the deals at the payment's leaf, and out[1] to our share against its rivals."""
    faced, width, rivals = facing.faced, out.shape[1], 0
    for column in range(0, width, SIMD_WIDTH):
        for row in range(3):
            store(out, row, column, splat(1))
    for other in range(facing.players):
        if other == player:
            continue
        row, rival = row_of(facing, payment, other), payment.rivals[other]
        rivals += rival
        for column in range(0, width, SIMD_WIDTH):
            dealt = load(faced, row, column)
            store(out, 0, column, load(out, 0, column) * dealt)
            if rival:
                equity = load(faced, row, width + column) / (dealt + splat(_TINY))
                store(out, 1, column, load(out, 1, column) * equity)
                store(out, 2, column, minimum(load(out, 2, column), equity))
    if rivals > 1 and facing.river:
        _share_ties(payment, facing, out)
    elif rivals > 1:
        _link_rivals(payment, facing, out)


@kernel
def beaten(facing: Facing, row: Index, column: int) -> Record:
    """For sixteen of our columns, the mean of below[row] over the tiers that they end in."""
    even = odd = splat(0)
    for tier in range(0, TIERS, 2):
        even += splat(facing.below[row, tier]) * load(facing.tiers, tier, column)
        odd += splat(facing.below[row, tier + 1]) * load(facing.tiers, tier + 1, column)
    return even + odd


@kernel
def _link_rivals(payment: Record, facing: Facing, out: Floats) -> None:
    """Move out[1], the product of the equities, towards out[2], the least of them, as far as the tiers' own go."""
    below, spare, all_of_them = facing.below, len(facing.below) - 1, splat(1)
    for other in range(facing.players):
        if payment.rivals[other]:
            all_of_them *= load(below, row_of(facing, payment, other), 0)
    store(below, spare, 0, all_of_them)
    for column in range(0, out.shape[1], SIMD_WIDTH):
        product = least = splat(1)
        for other in range(facing.players):
            if payment.rivals[other]:
                equity = beaten(facing, row_of(facing, payment, other), column)
                product, least = product * equity, minimum(least, equity)
        # The small amount stops rounding from deciding it, where the two ends meet.
        link = maximum(beaten(facing, spare, column) - product, splat(0)) / (least - product + splat(1e-5))
        apart = load(out, 1, column)
        store(out, 1, column, apart + link * (load(out, 2, column) - apart))


@kernel
def _share_ties(payment: Record, facing: Facing, out: Floats) -> None:
    """Set out[1] to the share of a river's pot, which is split evenly among the hands that tie for it."""
    faced, width = facing.faced, out.shape[1]
    for column in range(0, width, SIMD_WIDTH):
        low = high = splat(1)
        for other in range(facing.players):
            if payment.rivals[other]:
                row = row_of(facing, payment, other)
                scale = splat(1) / (load(faced, row, column) + splat(_TINY))
                won, tied = load(faced, row, width + column), splat(GAUSS) * load(faced, row, 2 * width + column)
                low, high = low * (won - tied) * scale, high * (won + tied) * scale
        store(out, 1, column, (low + high) * splat(0.5))
