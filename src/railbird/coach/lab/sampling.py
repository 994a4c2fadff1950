"""A weighted sample of each scripted player's judged decisions, drawn so that few solves serve them all.

A flawed player is the flawless one up to the first decision at which the flaw shows, and shares those verdicts. The
hands in which it does show are searched for unjudged, and a few are played on, weighted by how often they arise.
"""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import cycle
from typing import TypeVar

import numpy as np

from railbird.coach.judging.case import Bots
from railbird.coach.judging.judge import judge
from railbird.coach.judging.verdict import Verdict
from railbird.coach.lab.scripts import Flaw
from railbird.engine.betting import Action, Street
from railbird.engine.cards import shuffled
from railbird.engine.hand import Hand, Spot
from railbird.engine.ranges import COMBOS, Range
from railbird.engine.setup import Seat, Setup
from railbird.engine.symmetry import canonical

FLAWLESS = "flawless"
MISREADS = 0.08
"""The share of decisions on which a player applies the rules to two other cards. Most come out the same."""
T = TypeVar("T")
_Script = Callable[[Spot, random.Random], Action]
_A_SOLVE = 0.15  # The weight of a flawed hand from which its flop is always judged, with solves of its own.
_COMMON, _NEVER = 0.25, 1_000
_MULTIWAY = 0.15  # Of the effort, in a pot where there is no solve to share.


@dataclass(frozen=True, slots=True)
class Game:
    setup: Setup
    bots: Bots
    book: _Script
    """How the flawless player plays. Before the flop it must be as the bots do, so that any seat can be theirs."""
    flaws: Mapping[str, Flaw]


@dataclass(frozen=True, slots=True)
class Effort:
    """For one stage of a batch: how many hands are searched for flaws, and how many judged."""

    searched: int
    judged: int
    flawed: int
    """For each flaw. Three times as many for one that shows in a quarter of all hands."""
    slips: int


BEFORE_THE_FLOP, AFTER_IT = Effort(720, 180, 2, 6), Effort(80, 12, 3, 6)


@dataclass(frozen=True, slots=True)
class Piece:
    """A player's decisions in a part of one hand."""

    player: str
    weight: float
    """How often the like arises, for each hand dealt."""
    judged: tuple[tuple[Spot, Verdict], ...]
    slip: bool = False
    """A misread. It is judged alone, and the hand goes on as if it hadn't happened."""


@dataclass(frozen=True, slots=True)
class _Seated:
    hand: Hand
    seat: Seat


def batch(game: Game, name: str, before: Effort = BEFORE_THE_FLOP, after: Effort = AFTER_IT) -> list[Piece]:
    """Each batch alone measures every player without bias, and no two share a card."""
    return list(_Batch(game, random.Random(name)).pieces(before, after))


@dataclass(frozen=True, slots=True)
class _Batch:
    game: Game
    chance: random.Random = field(repr=False)

    def pieces(self, before: Effort, after: Effort) -> Iterator[Piece]:
        seats = self.game.setup.seats
        deals = (
            Hand.deal(self.game.setup, shuffled(self.chance.getrandbits(64))) for _ in range(before.searched // seats)
        )
        played = (self._played(_Seated(hand, 0), self.game.book, Street.PREFLOP) for hand in deals)
        hands = [_Seated(hand, seat) for hand in played for seat in range(seats)]
        yield from self._stage(hands, 0, 1, before)
        if flops := [each for each in hands if _goes_on(each)]:
            [(scene, times)] = self._picked(flops, [each.hand.betting.pot for each in flops], 1)
            if len(scene.hand.betting.live) > 2:
                after = Effort(after.searched, max(1, round(_MULTIWAY * after.judged)), 1, 1)
            heroes = [seat for seat in range(seats) if _goes_on(_Seated(scene.hand, seat))]
            seats_in = cycle(self.chance.sample(heroes, len(heroes)))
            again = (_Seated(hand, next(seats_in)) for hand in self._redealt(scene.hand, after.searched))
            hands_on = [_Seated(self._played(each, self.game.book), each.seat) for each in again]
            yield from self._stage(hands_on, len(scene.hand.moves), times / len(hands), after)

    def _stage(self, hands: Sequence[_Seated], start: int, weight: float, effort: Effort) -> Iterator[Piece]:
        """The decisions from move `start` on, in hands of the flawless player's that together have that weight."""
        judged = hands[: effort.judged]
        flawless = [
            (place, Piece(FLAWLESS, weight / len(judged), self._judged(each, start, solved=bool(start))))
            for place, each in enumerate(judged)
        ]
        flawless += self._slips(judged, start, weight / len(judged), effort.slips)
        yield from (piece for _, piece in flawless)
        for name, flaw in self.game.flaws.items():
            moves = [_parting(each, flaw) for each in hands]
            for place, piece in flawless:
                if shared := tuple(each for each in piece.judged if len(each[0].situation.moves) < moves[place]):
                    yield replace(piece, player=name, judged=shared)
            parted = [(each, move) for each, move in zip(hands, moves, strict=True) if start <= move < _NEVER]
            common = not start and len(parted) > _COMMON * len(hands)
            sizes = [each.hand.moves[move].before.pot for each, move in parted]
            for (each, move), times in self._picked(parted, sizes, effort.flawed * (3 if common else 1)):
                yield from self._flawed(name, each, move, weight * times / len(hands), solved=bool(start))

    def _slips(self, hands: Sequence[_Seated], start: int, weight: float, count: int) -> Iterator[tuple[int, Piece]]:
        """With the place of each one's hand."""
        slips = []
        for place, each in enumerate(hands):
            for spot, action in each.hand.decisions(each.seat, start):
                cards = self.chance.sample([card for card in range(52) if card not in spot.situation.board], 2)
                if (slip := self.game.book(Spot(spot.situation, tuple(cards)), self.chance)) != action:
                    slips.append((place, spot, slip))
        for (place, spot, slip), times in self._picked(slips, [spot.betting.pot for _, spot, _ in slips], count):
            verdict = _verdict(canonical(spot), slip, self.game.bots, bool(start))
            yield place, Piece(FLAWLESS, weight * times * MISREADS, ((spot, verdict),), slip=True)

    def _picked(self, items: Sequence[T], pots: Sequence[int], count: int) -> list[tuple[T, float]]:
        """About that many, each with how many it stands for. A large pot costs more, so it is picked more often."""
        if len(items) <= count:
            return [(item, 1.0) for item in items]
        sizes = np.sqrt(pots)
        chances = np.minimum(count * sizes / sizes.sum(), 1)
        # Evenly spaced points along the chances laid end to end: an item is picked with just its own chance.
        points = np.floor(np.cumsum([self.chance.random(), *chances]))
        return [(items[index], 1 / float(chances[index])) for index in np.flatnonzero(np.diff(points)).tolist()]

    def _flawed(self, name: str, seated: _Seated, move: int, weight: float, *, solved: bool) -> Iterator[Piece]:
        flaw, seat = self.game.flaws[name], seated.seat

        def script(spot: Spot, chance: random.Random) -> Action:
            return flaw.instead(spot, self.game.book(spot, chance))

        hand = seated.hand.before(move)
        hand = hand.act(flaw.instead(hand.spot(), seated.hand.moves[move].action))
        seated = _Seated(self._played(_Seated(hand, seat), script, Street.RIVER if solved else Street.PREFLOP), seat)
        yield Piece(name, weight, self._judged(seated, move, solved=solved))
        if _goes_on(seated) and self.chance.random() < (kept := min(1, weight / _A_SOLVE)):
            whole = _Seated(self._played(seated, script), seat)
            yield Piece(name, weight / kept, self._judged(whole, len(seated.hand.moves), solved=False))

    def _played(self, seated: _Seated, script: _Script, last: Street = Street.RIVER) -> Hand:
        hand, policy = seated.hand, self.game.bots.policy
        while not hand.over and hand.betting.street <= last:
            hand = hand.act((script if hand.betting.seat == seated.seat else policy.choose)(hand.spot(), self.chance))
        return hand

    def _redealt(self, hand: Hand, count: int) -> Iterator[Hand]:
        """With the same flop and turn and so the same solves, other hands from each range and another river."""
        board = hand.runout[:4]
        weights, live = self.game.bots.policy.weights(hand.situation()), hand.betting.live
        running = [np.cumsum(Range(weights[seat].astype(float)).without(board).weights).tolist() for seat in live]
        combos = [tuple(each) for each in COMBOS.tolist()]
        while count:
            holes = {
                seat: self.chance.choices(combos, cum_weights=row)[0] for seat, row in zip(live, running, strict=True)
            }
            seen = {*board, *(card for hole in holes.values() for card in hole)}
            if len(seen) == len(board) + 2 * len(live):
                count, river = count - 1, self.chance.choice(sorted(set(range(52)) - seen))
                dealt = tuple(holes.get(seat) for seat in range(hand.setup.seats))
                yield replace(hand, holes=dealt, runout=(*board, river))

    def _judged(self, seated: _Seated, start: int, *, solved: bool) -> tuple[tuple[Spot, Verdict], ...]:
        made = ((spot, action) for spot, action in seated.hand.decisions(seated.seat, start) if action)
        return tuple((spot, _verdict(canonical(spot), action, self.game.bots, solved)) for spot, action in made)


@lru_cache(4096)
def _verdict(spot: Spot, action: Action, bots: Bots, solved: bool) -> Verdict:
    """On a flop that is solved already the read is the dearer lens, and all it can do is lower a charge."""
    if solved and spot.betting.street is Street.FLOP and not (alone := judge(spot, action)).cost_bb:
        return alone
    return judge(spot, action, bots)


def _goes_on(seated: _Seated) -> bool:
    betting = seated.hand.betting
    return not seated.hand.over and not betting.folded[seated.seat] and betting.stacks[seated.seat] > 0


def _parting(seated: _Seated, flaw: Flaw) -> int:
    """The first move that the flaw would change."""
    for spot, action in seated.hand.decisions(seated.seat):
        if action and flaw.instead(spot, action) != action:
            return len(spot.situation.moves)
    return _NEVER
