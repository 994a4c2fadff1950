"""Main pot, side pots, and who is paid from them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from engine.rules.betting import Betting
from engine.rules.setup import Chips, Seat


@dataclass(frozen=True, slots=True)
class Pot:
    chips: Chips
    contenders: tuple[Seat, ...]


def uncalled(betting: Betting) -> tuple[Seat, Chips]:
    """Return the seat that has put in most, and how much of that nobody has matched."""
    second, most = sorted(betting.committed)[-2:]
    return betting.committed.index(most), most - second


def total_pot(betting: Betting) -> Chips:
    """The pot without an uncalled bet."""
    return betting.pot - uncalled(betting)[1]


def at_stake(betting: Betting, seat: Seat) -> Chips:
    """What a seat has put into the pot, without an uncalled bet."""
    bettor, excess = uncalled(betting)
    return betting.committed[seat] + betting.antes[seat] - (excess if seat == bettor else 0)


def pots(betting: Betting) -> list[Pot]:
    """The main pot and then each side pot, if the betting ended now. An uncalled bet is in none."""
    committed = list(betting.committed)
    seat, excess = uncalled(betting)
    committed[seat] -= excess
    live = betting.live
    layers = list(_layers(committed, {seat: committed[seat] for seat in live}))
    if not any(betting.antes):
        return [pot for pot in layers if pot.chips]
    # A seat that posted its whole ante, even an ante of nothing, can win all of everyone else's.
    ante_claims = {
        seat: betting.antes[seat] if betting.antes[seat] < betting.setup.antes[seat] else max(betting.antes)
        for seat in live
    }
    merged: dict[tuple[Seat, ...], Chips] = {}
    for pot in (*_layers(betting.antes, ante_claims), *layers):
        merged[pot.contenders] = merged.get(pot.contenders, 0) + pot.chips
    return [Pot(chips, contenders) for contenders, chips in merged.items() if chips]


def _layers(paid: Sequence[Chips], claims: Mapping[Seat, Chips]) -> Iterator[Pot]:
    taken, top = 0, max(claims.values())
    for claim in sorted(set(claims.values())):
        ceiling = max(paid) if claim == top else claim  # What folded seats put in beyond the top claim is won too.
        chips = sum([each if each < ceiling else ceiling for each in paid]) - taken
        yield Pot(chips, tuple([seat for seat in claims if claims[seat] >= claim]))
        taken += chips


def winnable(betting: Betting) -> Chips:
    """What the actor would be playing for after calling, the call included."""
    seat = betting.seat
    claim = betting.committed[seat] + betting.to_call
    return sum(betting.antes) + betting.to_call + sum(min(each, claim) for each in betting.committed)


def awards(betting: Betting, strengths: Mapping[Seat, int]) -> list[Chips]:
    """What each seat wins from the pots, before rake. Odd chips go one each from the button's left."""
    won = [0] * betting.setup.seats
    for pot in pots(betting):
        best = max(strengths[seat] for seat in pot.contenders)
        winners = [seat for seat in pot.contenders if strengths[seat] == best]
        share, odd = divmod(pot.chips, len(winners))
        for order, seat in enumerate(winners):
            won[seat] += share + (order < odd)
    return won
