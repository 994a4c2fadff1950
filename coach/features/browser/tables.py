"""The tables at which a formation is solved and trained when no one hand gives the table."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from math import log
from statistics import median, mode

from coach.api.wire import Refusal
from coach.api.words import listed
from engine.errors import Illegal
from engine.rules.betting import FOLD
from engine.rules.formation import Formation
from engine.rules.games import Game
from engine.rules.hand import Hand
from engine.rules.setup import MAX_SEATS, USUAL_CAP, Limit, Seat, Setup

_BIG_BLIND = 100
_SHORTEST, _DEEPEST = 10, 1_000
_USUAL_SEATS = (6, 9, MAX_SEATS)
_ROUND_DEPTHS = (_SHORTEST, 15, 20, 30, 40, 60, 100, 200)
_TOURNAMENT_ANTE = _BIG_BLIND // 10


@dataclass(frozen=True, slots=True)
class TableKind:
    """A table in round figures, with even stacks and no rake."""

    game: Game = Game.CASH
    seats: int = 6
    depth_bb: int = 100

    @classmethod
    def of(cls, hand: Hand, seat: Seat) -> "TableKind":
        depth = min(max(round(_depth_bb(hand, seat)), _SHORTEST), _DEEPEST)
        return cls(Game.of(hand.setup), hand.setup.seats, depth)

    @classmethod
    def usual_in(cls, hands: Sequence[tuple[Hand, Seat]]) -> "TableKind":
        """The commonest game and size of table, and the round depth nearest to the player's median one."""
        if not hands:
            return cls()
        game = mode(Game.of(hand.setup) for hand, _ in hands)
        hands = [(hand, seat) for hand, seat in hands if Game.of(hand.setup) is game]
        depth = median(_depth_bb(hand, seat) for hand, seat in hands)
        nearest = min(_ROUND_DEPTHS, key=lambda each: abs(log(each / depth)))
        return cls(game, mode(hand.setup.seats for hand, _ in hands), nearest)

    def has(self, *positions: str) -> bool:
        return set(positions) <= set(Setup.standard([1] * self.seats).positions)

    def setup(self, formation: Formation) -> Setup:
        """If this size of table lacks one of the seats, it is the smallest usual size that has both."""
        positions = formation.raiser, formation.caller
        setup = standard_table(positions, self.seats if self.has(*positions) else None, self.depth_bb)
        if self.game is Game.LIMIT:
            return replace(setup, limit=Limit.FIXED_LIMIT, cap=USUAL_CAP)
        if self.game is Game.TOURNAMENT:
            return replace(setup, antes=(_TOURNAMENT_ANTE,) * setup.seats, payouts=())
        return setup

    def deep_enough_for(self, formation: Formation) -> "TableKind":
        """With more chips, if at this depth the usual raises would be all-in before the formation's flop."""
        for depth in (self.depth_bb, *(each for each in _ROUND_DEPTHS if each > self.depth_bb)):
            with suppress(Illegal, Refusal):
                formation.play(replace(self, depth_bb=depth).setup(formation))
                return replace(self, depth_bb=depth)
        return self


def standard_table(positions: Sequence[str], seats: int | None = None, stack_bb: float = 100) -> Setup:
    """A cash table with no rake. Unless `seats` says otherwise, it is the smallest usual one with those positions."""
    if not _SHORTEST <= stack_bb <= _DEEPEST:
        raise Refusal(f"A line is solved for stacks of {_SHORTEST} to {_DEEPEST:,} big blinds.")
    if seats is not None and not 2 <= seats <= MAX_SEATS:
        raise Refusal(f"A table has 2 to {MAX_SEATS} seats.")
    if len(set(positions)) < len(positions):
        raise Refusal("A seat can't play against itself.")
    for count in (seats,) if seats else _USUAL_SEATS:
        setup = Setup.standard([round(stack_bb * _BIG_BLIND)] * count, big_blind=_BIG_BLIND)
        if set(positions) <= set(setup.positions):
            return setup
    raise Refusal(f"The seats at a table of {setup.seats} are {listed(list(setup.positions))}.")


def _depth_bb(hand: Hand, seat: Seat) -> float:
    """The seat's effective stack against those who stayed in before the flop, or against everyone if none did."""
    stacks = dict(enumerate(hand.setup.stacks))
    own, folded = stacks.pop(seat), {move.seat for move in hand.moves if move.action == FOLD and not move.before.street}
    stayed = [stack for other, stack in stacks.items() if other not in folded]
    return min(own, max(stayed or stacks.values())) / hand.setup.big_blind
