"""What the hero's cards are worth against given ranges if no more is bet."""

import hashlib
from contextlib import suppress
from functools import partial

import numpy as np

from coach.judge.icm import conceded, outcomes, prizes_at
from coach.judge.verdict import STRONG, WEAK, ActionEV, Evaluation, HandVsRange, Method
from engine.checkpoint import checkpoint
from engine.equity.all_in import Equity, equity
from engine.equity.hand_strength import beaten_now, equities, percentiles, possible
from engine.errors import Illegal
from engine.jit.kernel import Floats
from engine.lazy import cached_property
from engine.rules.betting import Action, Betting, Street
from engine.rules.hand import Spot
from engine.rules.notation import write_hand
from engine.rules.pots import pots, total_pot
from engine.rules.ranges import COMBO_TO_CLASS, Range, combo
from engine.rules.setup import Seat
from engine.solver.preflop.equities import class_equity

_SAMPLES_TO_VALUE, _SAMPLES_TO_SHOW = 200_000, 30_000
_FEWEST_SAMPLES = 300
_SLIVER = 0.005
_FLATTENING = (1, 1 / 2, 1 / 4, 1 / 8)


def seed_of(spot: Spot) -> int:
    """A seed that depends only on the spot, so that sampling gives the same verdict each time."""
    return int.from_bytes(hashlib.sha256(write_hand(spot.as_hand()).encode()).digest()[:4]) // 2


def villains_of(betting: Betting) -> tuple[Seat, ...]:
    """The opponents who are in for the current bet. Those still to answer it may yet fold."""
    others = [seat for seat in betting.live if seat != betting.seat]
    return tuple(s for s in others if betting.bets[s] == betting.current_bet or not betting.stacks[s]) or tuple(others)


class ShowdownEquity:
    """The hero's equity against the ranges in `weights`, [seats, 1326]. Each equity is worked out once."""

    def __init__(self, spot: Spot, weights: Floats) -> None:
        self._spot, self._weights = spot, weights
        self._known: dict[tuple[Seat, ...], tuple[float, float]] = {}

    def evaluation(self, method: Method, values: tuple[ActionEV, ...] = (), advice: Action | None = None) -> Evaluation:
        """An evaluation with these action values, and with the equity and the other figures that need no betting."""
        betting = self._spot.betting
        share = self._against(villains := villains_of(betting))[0]
        prizes = prizes_at(betting, villains) if betting.setup.uses_icm else None
        return Evaluation(
            method=method,
            equity=share,
            combos=self.combos,
            values=values,
            advice=advice,
            hand_vs_range=self._hand_vs_range(),
            prizes=prizes,
        )

    def when_called(self, seat: Seat, calls: Floats) -> float | None:
        """The equity against the part of a seat's range that calls, given calls[1326].

        None if hardly any of it calls.
        """
        weights = self._range(seat).weights
        if weights @ calls < _SLIVER * weights.sum():
            return None
        return float(np.average(equities(self._spot.cards, self._spot.situation.board), weights=weights * calls))

    @cached_property
    def combos(self) -> float:
        return sum(self._range(seat).combos for seat in villains_of(self._spot.betting))

    @cached_property
    def closing(self) -> ActionEV | None:
        """The value of checking or calling, if that ends the betting: a share of each pot after rake, less the call."""
        if not self._closes:
            return None
        betting, hero, noise = self._spot.betting, self._spot.seat, 0.0
        after = betting.after(action := betting.check_or_call())
        sizes, won = [float(pot.chips) for pot in pots(after)], 0.0
        if betting.setup.uses_icm:
            lost, gains = outcomes(after)
            sizes, won = gains[:, hero].tolist(), lost[hero] - conceded(betting, villains_of(betting)) + betting.to_call
        for pot, size in zip(pots(after), sizes, strict=True):
            if hero in pot.contenders:
                others = tuple(seat for seat in pot.contenders if seat != hero)
                share, error = self._against(others) if others else (1, 0)
                won, noise = won + size * share, noise + size * error
        won *= 1 - betting.setup.rake_on(total_pot(after)) / total_pot(after)
        blind = betting.setup.big_blind
        return ActionEV(action=action, ev_bb=(won - betting.to_call) / blind, noise_bb=noise / blind, showdown=True)

    def beyond_doubt(self, first: ActionEV, second: ActionEV) -> bool:
        """Whether the gap between two actions has no error: a river call that cannot lose beats a fold against any
        range.
        """
        if self._spot.betting.street is not Street.RIVER or not (first.certain and second.certain):
            return False
        return equity([Range.of(self._spot.cards), Range.full()], self._spot.situation.board).wins[1] == 0

    @cached_property
    def _closes(self) -> bool:
        return self._spot.betting.after(self._spot.betting.check_or_call()).actor is None

    def _hand_vs_range(self) -> HandVsRange | None:
        held, board, villains = self._spot.cards, self._spot.situation.board, villains_of(self._spot.betting)
        if not board or len(villains) > 1:
            return None
        weights, ranks = self._range(villains[0]).weights, percentiles(board)
        blocked, strong, weak = self._unblocked(villains[0]).weights - weights, ranks > STRONG, ranks <= WEAK
        return HandVsRange(
            ahead=float(np.average(beaten_now(held, board), weights=weights)),
            strong=float(weights @ strong),
            weak=float(weights @ weak),
            strong_blocked=float(blocked @ strong),
            weak_blocked=float(blocked @ weak),
        )

    def _unblocked(self, seat: Seat) -> Range:
        """A seat's range without the board's cards, but before the hero's own cards are removed."""
        live = self._weights[seat].astype(float) * possible(self._spot.situation.board)
        return Range(live / live.max())

    def _range(self, seat: Seat) -> Range:
        return Range(self._unblocked(seat).weights * possible(self._spot.cards))

    def _against(self, seats: tuple[Seat, ...]) -> tuple[float, float]:
        """The hero's share of a pot against those seats, and its standard error."""
        if len(seats) == 1 and not self._spot.betting.street:
            by_class = np.bincount(COMBO_TO_CLASS, self._weights[seats[0]]) / np.bincount(COMBO_TO_CLASS)
            return class_equity(int(COMBO_TO_CLASS[combo(self._spot.cards)]), by_class), 0.0
        if len(seats) == 1:
            shares = equities(self._spot.cards, self._spot.situation.board)
            return float(np.average(shares, weights=self._range(seats[0]).weights)), 0.0
        if seats not in self._known:
            result = self._equity([self._range(seat) for seat in seats])
            self._known[seats] = result.shares[0], result.error
        return self._known[seats]

    def _equity(self, theirs: list[Range]) -> Equity:
        """After a war of raises, many opponents can each be read for the same few hands, which they can't all hold.

        Some of them then hold a hand that seemed unlikely, so the ranges are flattened until they can be dealt.
        """
        spot, samples = self._spot, _SAMPLES_TO_VALUE if self._closes else _SAMPLES_TO_SHOW
        deal = partial(equity, board=spot.situation.board, samples=samples, seed=seed_of(spot))
        for power in _FLATTENING:
            checkpoint()
            with suppress(Illegal):
                result = deal([Range.of(spot.cards), *(Range(each.weights**power) for each in theirs)])
                if result.exact or result.samples >= _FEWEST_SAMPLES:
                    return result
        return deal([Range.of(spot.cards), *[Range.full()] * len(theirs)])
