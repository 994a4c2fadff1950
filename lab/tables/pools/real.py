"""Fits the online and home pools together: to all their files, or to each half of them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from engine.bots.pool_likelihood import Conduct, conduct_of
from engine.bots.pool_model import add_pool
from engine.jit.kernel import Record
from lab.tables.pools.fit import fit_pools
from lab.tables.pools.hands import RealHand

RealHands = Mapping[str, Sequence[RealHand]]


def fit_real(real: RealHands) -> dict[str, Record]:
    """The owner of a pool's files is a group of their own. Only their cards show which hands people fold."""
    groups: dict[str, list[Conduct]] = defaultdict(list)
    for key, hands in real.items():
        for hand, _, owner, _ in hands:
            for seat in range(hand.setup.seats):
                if conduct := conduct_of(hand, seat, cards_known=seat == owner):
                    groups[owner_of(key) if seat == owner else key].append(conduct)
    return fit_pools(groups)


def fit_halves(real: RealHands) -> None:
    """Fit the pools to the even files and to the odd ones, and add each fit under the key that `without` gives."""
    for file in (0, 1):
        pools = fit_real({key: [each for each in hands if each.file % 2 != file] for key, hands in real.items()})
        for key in pools:
            add_pool(without(key, file), pools[key])


def owner_of(pool: str) -> str:
    return f"{pool} owner"


def without(pool: str, file: int) -> str:
    """The key of the pool that was fitted to the half of the files that leaves this one out."""
    return f"{pool} without the {'odd' if file % 2 else 'even'} files"
