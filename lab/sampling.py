"""Draws a weighted sample of each scripted player's judged decisions, arranged so that few solves serve them all.

A flawed player plays as the flawless one does up to the first decision at which the flaw shows, so the two share those
verdicts. The hands in which the flaw does show are found without judging. A few of them are played on and judged,
weighted by how often such hands arise.

A player with a preflop flaw follows the flawless rules after the flop. Their own postflop decisions would each need a
solve, so they are given the flawless player's, in proportion to the pots that they take to the flop. Before the flop
every seat follows the flawless rules, which are nearly the bots' own, so any seat of a deal can be the hero.
"""

import random
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import astuple, dataclass, replace
from functools import lru_cache
from itertools import cycle
from math import ceil
from typing import TypeVar

import numpy as np

from coach.judge.judge import judge
from coach.judge.verdict import Verdict
from engine.bots.policy import Policy
from engine.rules.betting import Action, Betting, Street
from engine.rules.cards import shuffled
from engine.rules.games import Game
from engine.rules.hand import Hand, Spot
from engine.rules.ranges import COMBOS, Range
from engine.rules.setup import Seat
from engine.rules.symmetry import canonical
from lab.flaws import FLAWS, Flaw
from lab.scripts import by_the_book
from lab.standard_tables import tables_of

FLAWLESS = "flawless"
MISREADS = 0.08
"""The share of decisions on which a player applies the rules to two other cards. Most come out the same."""
T = TypeVar("T")
_Script = Callable[[Spot, random.Random], Action]
_COMMON, _NEVER = 0.25, 1_000
_RIVERS = 6  # How many rivers are dealt to one flop and turn. Each takes a solve for every line that leads to it.
_MULTIWAY = {Game.CASH: 0.15, Game.TOURNAMENT: 0.15, Game.LIMIT: 0.3}
"""The share of the usual sample that is judged in a multiway pot, where there is no solve to share.

In fixed-limit about half of all pots are multiway.
"""


@dataclass(frozen=True, slots=True)
class SampleSizes:
    """How many hands one stage of a batch, before or after the flop, searches for flaws and how many it judges."""

    searched: int
    judged: int
    flawed: int
    """How many hands are judged for each flaw. A preflop flaw that shows in over a quarter of hands gets three times
    this.
    """
    misreads: int


BEFORE_THE_FLOP, AFTER_IT = SampleSizes(720, 720, 3, 8), SampleSizes(240, 60, 8, 20)
"""Before the flop every hand is judged, which costs little. The calibration's runs are all drawn from one sample, so
if that were no longer than a run, they would all share its luck in a rare spot such as a call on the bubble.
"""


@dataclass(frozen=True, slots=True)
class HandPart:
    """A player's decisions in a part of one hand."""

    player: str
    weight: float
    """How often a part like this arises, for each hand dealt."""
    judged: tuple[tuple[Spot, Verdict], ...]
    misread: bool = False
    """Whether this is one decision made with misread cards. The hand goes on as if it hadn't happened."""


@dataclass(frozen=True, slots=True)
class _Seated:
    hand: Hand
    seat: Seat


def batch(
    game: Game, name: str, before: SampleSizes = BEFORE_THE_FLOP, after: SampleSizes = AFTER_IT
) -> list[HandPart]:
    """Draw one batch. Each batch alone is an unbiased sample of every player, and batches are dealt independently."""
    return list(_Batch(game, name, random.Random(name)).parts(before, after))


@dataclass(frozen=True, slots=True)
class _Batch:
    game: Game
    name: str
    chance: random.Random

    def parts(self, before: SampleSizes, after: SampleSizes) -> Iterator[HandPart]:
        tables, flaws = tables_of(self.game, self.chance), FLAWS[self.game]
        seats = sum(setup.seats for setup in tables)
        dealt = tables * (before.searched // seats)
        deals = (Hand.deal(setup, shuffled(self.chance.getrandbits(64))) for setup in dealt)
        played = (self._to_the_flop(_Seated(hand, 0), by_the_book) for hand in deals)
        hands = [_Seated(each.hand, seat) for each in played for seat in range(each.hand.setup.seats)]
        before = replace(before, judged=max(1, before.judged // seats) * seats)  # As many hands from each table.
        yield from self._stage(hands, 0, 1, before, flaws)
        if not (flops := [each for each in hands if _goes_on(each)]):
            return
        [(scene, times)] = self._picked(flops, [_pot(each.hand.betting) for each in flops], 1)
        if len(scene.hand.betting.live) > 2:
            after = SampleSizes(after.searched, *(ceil(_MULTIWAY[self.game] * each) for each in astuple(after)[1:]))
        heroes = [seat for seat in range(scene.hand.setup.seats) if _goes_on(_Seated(scene.hand, seat))]
        seats_in = cycle(self.chance.sample(heroes, len(heroes)))
        again = (_Seated(hand, next(seats_in)) for hand in self._redealt(scene.hand, after.searched))
        hands_on = [self._played(each, by_the_book) for each in again]
        late = {name: flaw for name, flaw in flaws.items() if not flaw.preflop}
        parts = list(self._stage(hands_on, len(scene.hand.moves), times / len(hands), after, late))
        yield from parts
        for name in (name for name in flaws if name not in late):
            more = self._for(name, "flops")._pots_played(hands, flaws[name]) / _pots(hands)
            yield from (
                replace(each, player=name, weight=more * each.weight) for each in parts if each.player == FLAWLESS
            )

    def _stage(
        self, hands: Sequence[_Seated], start: int, weight: float, sizes: SampleSizes, flaws: Mapping[str, Flaw]
    ) -> Iterator[HandPart]:
        """Sample every player's decisions from move `start` on. `hands` are the flawless player's, with `weight` in
        total.
        """
        judged = hands[: sizes.judged]
        flawless = [
            (place, HandPart(FLAWLESS, weight / len(judged), self._judged(each, start)))
            for place, each in enumerate(judged)
        ]
        flawless += self._misreads(judged, start, weight / len(judged), sizes.misreads)
        yield from (part for _, part in flawless)
        for name, flaw in flaws.items():
            moves = [_first_deviation(each, flaw) for each in judged]
            for place, part in flawless:
                if shared := tuple(each for each in part.judged if len(each[0].situation.moves) < moves[place]):
                    yield replace(part, player=name, judged=shared)
            yield from self._for(name, start)._flawed(name, hands, weight, sizes.flawed)

    def _for(self, *purpose: object) -> "_Batch":
        """Return the batch with a random generator of its own, so that a change to one flaw moves no other player's
        hands.
        """
        return replace(self, chance=random.Random(" ".join(map(str, (self.name, *purpose)))))

    def _flawed(self, name: str, hands: Sequence[_Seated], weight: float, count: int) -> Iterator[HandPart]:
        """Sample a flawed player's decisions, from the move at which the flaw first shows."""
        flaw = FLAWS[self.game][name]
        if flaw.holding:
            hands = [self._holding(flaw.holding, each) for each in hands[:: hands[0].hand.setup.seats - 1]]
            weight *= flaw.holding.combos / len(COMBOS)
        parted = [(each, move) for each in hands if (move := _first_deviation(each, flaw)) < _NEVER]
        count *= 3 if flaw.preflop and len(parted) > _COMMON * len(hands) else 1
        for (each, move), times in self._picked(parted, [_pot(each.hand.moves[m].before) for each, m in parted], count):
            yield HandPart(name, weight * times / len(hands), self._judged(self._parted(each, move, flaw), move))

    def _parted(self, seated: _Seated, move: int, flaw: Flaw) -> _Seated:
        """Replay the hand with the flaw from that move on: to the flop for a preflop flaw, and otherwise to the end."""
        hand = seated.hand.before(move)
        seated = _Seated(hand.act(flaw.instead(hand.spot(), seated.hand.moves[move].action)), seated.seat)
        play = self._to_the_flop if flaw.preflop else self._played
        return play(seated, lambda spot, chance: flaw.instead(spot, by_the_book(spot, chance)))

    def _pots_played(self, hands: Sequence[_Seated], flaw: Flaw) -> float:
        moves = ((each, _first_deviation(each, flaw)) for each in hands)
        return _pots(self._parted(each, move, flaw) if move < _NEVER else each for each, move in moves)

    def _holding(self, holding: Range, seated: _Seated) -> _Seated:
        """A new hand in that seat, dealt from that range and played to the flop."""
        cards = self.chance.choices(COMBOS.tolist(), holding.weights.tolist())[0]
        rest, place = [card for card in shuffled(self.chance.getrandbits(64)) if card not in cards], 5 + 2 * seated.seat
        hand = Hand.deal(seated.hand.setup, (*rest[:place], *cards, *rest[place:]))
        return self._to_the_flop(_Seated(hand, seated.seat), by_the_book)

    def _misreads(
        self, hands: Sequence[_Seated], start: int, weight: float, count: int
    ) -> Iterator[tuple[int, HandPart]]:
        """Sample decisions made with misread cards, each with the index of its hand in `hands`."""
        misreads = []
        for place, each in enumerate(hands):
            for spot, action in each.hand.decisions(each.seat, start):
                cards = self.chance.sample([card for card in range(52) if card not in spot.situation.board], 2)
                if (misread := by_the_book(Spot(spot.situation, tuple(cards)), self.chance)) != action:
                    misreads.append((place, spot, misread))
        for (place, spot, misread), times in self._picked(
            misreads, [_pot(spot.betting) for _, spot, _ in misreads], count
        ):
            verdict = _verdict(canonical(spot), misread)
            yield place, HandPart(FLAWLESS, weight * times * MISREADS, ((spot, verdict),), misread=True)

    def _picked(self, items: Sequence[T], pots: Sequence[float], count: int) -> list[tuple[T, float]]:
        """Pick about `count` items, each with how many it stands for. Mistakes cost more in large pots, so those are
        favoured.
        """
        if len(items) <= count:
            return [(item, 1.0) for item in items]
        sizes = np.sqrt(pots)
        chances = np.minimum(count * sizes / sizes.sum(), 1)
        # Systematic sampling: lay the chances end to end, and pick the items under evenly spaced points.
        points = np.floor(np.cumsum([self.chance.random(), *chances]))
        return [(items[index], 1 / float(chances[index])) for index in np.flatnonzero(np.diff(points)).tolist()]

    def _to_the_flop(self, seated: _Seated, script: _Script) -> _Seated:
        return self._played(seated, script, Street.PREFLOP)

    def _played(self, seated: _Seated, script: _Script, last: Street = Street.RIVER) -> _Seated:
        hand, policy = seated.hand, Policy.baseline(seated.hand.setup.seats)
        while not hand.over and hand.betting.street <= last:
            others = policy.choose if hand.betting.street else by_the_book
            hand = hand.act((script if hand.betting.seat == seated.seat else others)(hand.spot(), self.chance))
        return _Seated(hand, seated.seat)

    def _redealt(self, hand: Hand, count: int) -> Iterator[Hand]:
        """Deal the hand again with other cards from each range, and one of a few rivers.

        The flop and turn stay the same, so that their solves are shared.
        """
        board = hand.runout[:4]
        weights, live = Policy.baseline(hand.setup.seats).weights(hand.situation()), hand.betting.live
        running = [np.cumsum(Range(weights[seat].astype(float)).without(board).weights).tolist() for seat in live]
        combos = [tuple(each) for each in COMBOS.tolist()]
        rivers = self.chance.sample(sorted(set(range(52)) - set(board)), _RIVERS)
        while count:
            holes = {
                seat: self.chance.choices(combos, cum_weights=row)[0] for seat, row in zip(live, running, strict=True)
            }
            river = self.chance.choice(rivers)
            if len({*board, river, *(card for hole in holes.values() for card in hole)}) == 5 + 2 * len(live):
                count -= 1
                dealt = tuple(holes.get(seat) for seat in range(hand.setup.seats))
                yield replace(hand, holes=dealt, runout=(*board, river))

    def _judged(self, seated: _Seated, start: int) -> tuple[tuple[Spot, Verdict], ...]:
        made = ((spot, action) for spot, action in seated.hand.decisions(seated.seat, start) if action)
        return tuple((spot, _verdict(canonical(spot), action)) for spot, action in made)


@lru_cache(4096)
def _verdict(spot: Spot, action: Action) -> Verdict:
    return judge(spot, action)


def _goes_on(seated: _Seated) -> bool:
    betting = seated.hand.betting
    return not seated.hand.over and not betting.folded[seated.seat] and betting.stacks[seated.seat] > 0


def _pot(betting: Betting) -> float:
    return betting.pot / betting.setup.big_blind


def _pots(hands: Iterable[_Seated]) -> float:
    """The big blinds in the pots that the player takes to the flop."""
    return sum(_pot(each.hand.betting) for each in hands if _goes_on(each))


def _first_deviation(seated: _Seated, flaw: Flaw) -> int:
    """The first move that the flaw would change."""
    for spot, action in seated.hand.decisions(seated.seat):
        if action and flaw.instead(spot, action) != action:
            return len(spot.situation.moves)
    return _NEVER
