"""What kind of situation a spot is, in the terms that people ask for one."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.rules.betting import FOLD, Kind, Street
from engine.rules.hand import Move, Situation
from engine.rules.setup import Seat


@dataclass(frozen=True, slots=True)
class SpotType:
    street: Street
    seat: str
    villains: frozenset[str]
    """The seats that have chosen to be in the pot."""
    limpers: frozenset[str]
    raises: int
    """The number of raises before the flop."""
    raiser: bool
    """Whether the player made the last preflop raise."""
    open_called: bool
    """Whether anyone called the first preflop raise."""
    lead: str | None
    """Who made the last bet or raise of the street before."""
    facing: int
    """The number of bets and raises so far on this street."""
    bettor: str | None
    """Who made the last of those."""
    all_in: bool
    """Whether calling would put someone all-in."""
    last: bool
    """Whether the player acts after every opponent, from the flop on."""

    @classmethod
    def of(cls, situation: Situation, seat: Seat | None = None) -> "SpotType":
        """The type for a seat, which by default is the one to act."""
        betting, moves, seats = situation.betting, situation.moves, situation.setup.positions
        seat = betting.seat if seat is None else seat
        villains = {move.seat for move in moves if move.action != FOLD} & set(betting.live) - {seat}
        raisers, callers = list[Seat](), list[tuple[int, Seat]]()
        for move in moves:
            if not move.before.street and move.action.aggressive:
                raisers.append(move.seat)
            elif not move.before.street and move.action.kind is Kind.CALL:
                callers.append((len(raisers), move.seat))
        return cls(
            street=betting.street,
            seat=seats[seat],
            villains=frozenset(seats[each] for each in villains),
            limpers=frozenset(seats[caller] for raises, caller in callers if not raises),
            raises=len(raisers),
            raiser=raisers[-1:] == [seat],
            open_called=any(raises == 1 for raises, _ in callers),
            lead=last_bettor(moves, betting.street - 1),
            facing=situation.raises,
            bettor=last_bettor(moves, betting.street),
            all_in=bool(betting.to_call) and not betting.raise_bounds,
            last=seat >= max(villains or betting.live),
        )


def last_bettor(moves: Sequence[Move], street: int) -> str | None:
    """The position of whoever made the last bet or raise of that street."""
    bets = [move for move in moves if move.action.aggressive and move.before.street == street]
    return bets[-1].before.setup.positions[bets[-1].seat] if bets else None
