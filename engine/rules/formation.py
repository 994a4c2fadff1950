"""A formation: the two seats that see a flop, and the kind of pot that they are in."""

from dataclasses import dataclass

from engine.errors import Illegal
from engine.rules.betting import FOLD, Betting, Street
from engine.rules.hand import Move, Situation
from engine.rules.setup import Setup
from engine.rules.sizes import usual_raise

POTS = ("limped pot", "single-raised pot", "3-bet pot", "4-bet pot")
"""The kinds of pot, by the number of raises before the flop."""


@dataclass(frozen=True, slots=True)
class Formation:
    raiser: str
    """The position of whoever raised last before the flop, or in a limped pot, of whoever limped."""
    caller: str
    raises: int = 1
    """An index into `POTS`."""

    @classmethod
    def of(cls, situation: Situation) -> "Formation | None":
        """Return None before the flop, and for a flop that more than two players saw."""
        preflop = [move for move in situation.moves if move.before.street is Street.PREFLOP]
        folded = {move.seat for move in preflop if move.action == FOLD}
        players = [seat for seat in range(situation.setup.seats) if seat not in folded]
        if situation.betting.street is Street.PREFLOP or len(players) != 2:
            return None
        raisers = [move.seat for move in preflop if move.action.aggressive]
        leaders = [*reversed(raisers), *(move.seat for move in preflop), *players]
        raiser = next(seat for seat in leaders if seat in players)
        [caller] = set(players) - {raiser}
        positions = situation.setup.positions
        return cls(positions[raiser], positions[caller], min(len(raisers), len(POTS) - 1))

    @property
    def name(self) -> str:
        """Such as "BTN vs BB" or "SB vs BTN 3-bet pot". A single raise goes without saying."""
        return f"{self.raiser} vs {self.caller}" + ("" if self.raises == 1 else f" {POTS[self.raises]}")

    def play(self, setup: Setup) -> tuple[tuple[Move, ...], Betting]:
        """Return the moves that lead to this formation's flop, with the usual sizes, and the betting at that flop."""
        impossible = Illegal(f"{self.name} can't come about at this table.")
        if self.raiser == self.caller or not {self.raiser, self.caller} <= set(setup.positions):
            raise impossible
        raiser, caller = setup.positions.index(self.raiser), setup.positions.index(self.caller)
        moves: list[Move] = []
        betting, raises = Betting.start(setup), 0
        while betting.street is Street.PREFLOP and betting.actor is not None:
            next_to_raise = raiser if (self.raises - raises) % 2 else caller
            if betting.seat not in (raiser, caller):
                if not betting.to_call:  # Nobody has raised, so the big blind sees the flop too.
                    raise impossible
                action = FOLD
            elif raises < self.raises and betting.seat == next_to_raise and betting.raise_bounds:
                action, raises = usual_raise(betting, raises), raises + 1
            else:
                action = betting.check_or_call()
            moves.append(Move(betting, action))
            betting = betting.after(action)
        if raises < self.raises or betting.street is not Street.FLOP:
            raise impossible
        return tuple(moves), betting
