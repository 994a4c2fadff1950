"""A weighted sample of each scripted player's judged decisions, drawn so that few solves serve them all.

A flawed player is the flawless one up to the first decision at which the flaw shows, and shares those verdicts. The
hands in which it does show are searched for unjudged, and a few are played on, weighted by how often they arise.
"""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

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
_Script = Callable[[Spot, random.Random], Action]
_A_SOLVE = 0.1  # The share of a player's hands that is worth solves of its own in every batch.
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
    """For each flaw."""


BEFORE_THE_FLOP, AFTER_IT = Effort(720, 240, 2), Effort(80, 16, 3)


@dataclass(frozen=True, slots=True)
class Piece:
    """A player's decisions in a part of one hand."""

    player: str
    weight: float
    """How often the like arises, for each hand dealt."""
    judged: tuple[tuple[Spot, Verdict], ...]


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
            # Mistakes cost more in a large pot, so that is picked more often and weighs less.
            sizes = [each.hand.betting.pot**0.5 for each in flops]
            [(scene, size)] = self.chance.choices(list(zip(flops, sizes, strict=True)), sizes)
            if len(scene.hand.betting.live) > 2:
                after = Effort(after.searched, max(1, round(_MULTIWAY * after.judged)), 1)
            again = (self._played(each, self.game.book) for each in self._redealt(scene, after.searched))
            hands_on = [_Seated(hand, scene.seat) for hand in again]
            yield from self._stage(hands_on, len(scene.hand.moves), sum(sizes) / size / len(hands), after)

    def _stage(self, hands: Sequence[_Seated], start: int, weight: float, effort: Effort) -> Iterator[Piece]:
        """The decisions from move `start` on, in hands of the flawless player's that together have that weight."""
        judged = [self._judged(each, start, solved=bool(start)) for each in hands[: effort.judged]]
        yield from (Piece(FLAWLESS, weight / len(judged), each) for each in judged)
        for name, flaw in self.game.flaws.items():
            partings = [(each, _parting(each, flaw)) for each in hands]
            for decisions, (_, move) in zip(judged, partings, strict=False):
                shared = tuple(each for each in decisions if move is None or len(each[0].situation.moves) < move)
                yield Piece(name, weight / len(judged), shared)
            parted = [(each, move) for each, move in partings if move is not None and move >= start]
            share = weight * len(parted) / len(hands)
            count = min(len(parted), effort.flawed * (1 + (not start and share > 2 * _A_SOLVE)))
            for each, move in self.chance.sample(parted, count):
                yield from self._flawed(name, each, move, share / count, solved=bool(start))

    def _flawed(self, name: str, seated: _Seated, move: int, weight: float, *, solved: bool) -> Iterator[Piece]:
        flaw, seat = self.game.flaws[name], seated.seat

        def script(spot: Spot, chance: random.Random) -> Action:
            return flaw.instead(spot, self.game.book(spot, chance))

        hand = seated.hand.before(move)
        hand = hand.act(flaw.instead(hand.spot(), seated.hand.moves[move].action))
        seated = _Seated(self._played(_Seated(hand, seat), script, Street.RIVER if solved else Street.PREFLOP), seat)
        yield Piece(name, weight, self._judged(seated, move, solved=solved))
        if _goes_on(seated) and self.chance.random() < (kept := min(1, max(0.1, weight / _A_SOLVE))):
            whole = _Seated(self._played(seated, script), seat)
            yield Piece(name, weight / kept, self._judged(whole, len(seated.hand.moves), solved=False))

    def _played(self, seated: _Seated, script: _Script, last: Street = Street.RIVER) -> Hand:
        hand, policy = seated.hand, self.game.bots.policy
        while not hand.over and hand.betting.street <= last:
            hand = hand.act((script if hand.betting.seat == seated.seat else policy.choose)(hand.spot(), self.chance))
        return hand

    def _redealt(self, scene: _Seated, count: int) -> Iterator[_Seated]:
        """With the same flop and turn and so the same solves, other hands from each range and another river."""
        hand, board = scene.hand, scene.hand.runout[:4]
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
                yield _Seated(replace(hand, holes=dealt, runout=(*board, river)), scene.seat)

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


def _parting(seated: _Seated, flaw: Flaw) -> int | None:
    """The first move that the flaw would change."""
    made = seated.hand.decisions(seated.seat)
    return next(
        (len(spot.situation.moves) for spot, action in made if action and flaw.instead(spot, action) != action), None
    )
