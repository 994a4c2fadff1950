"""What is settled before the cards are dealt: seats, stacks, forced bets and what the chips are worth."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from engine.errors import Illegal

Chips = int
Seat = int
"""Counted clockwise from the button's left, so the button is last. Heads-up, seat 0 is the big blind."""

MAX_SEATS = 10
USUAL_CAP = 4
MAX_CHIPS = 10**14  # A whole table's chips stay exact in the kernels' float64.


class Limit(StrEnum):
    NO_LIMIT = "no-limit"
    FIXED_LIMIT = "fixed-limit"


@dataclass(frozen=True, slots=True)
class Rake:
    """The house's terms: a share of each pot that sees a flop, up to a cap."""

    basis_points: int
    cap: Chips


@dataclass(frozen=True, slots=True, kw_only=True)
class Setup:
    """Each tuple has one entry a seat. Blinds and antes are the amounts due; a short stack posts what it has."""

    stacks: tuple[Chips, ...]
    big_blind: Chips
    blinds: tuple[Chips, ...]
    """Live posts, which count towards a call: blinds, straddles, and a blind posted on joining."""
    antes: tuple[Chips, ...]
    """Dead posts, which don't count towards a call: antes and dead blinds."""
    last_blind: Seat
    """The big blind or the last straddler. The seat after it opens the betting."""
    limit: Limit = Limit.NO_LIMIT
    rake: Rake | None = None
    payouts: tuple[int, ...] | None = None
    """A tournament's prizes from first place down, empty where they are unknown. None in a cash game."""
    field: tuple[int, Chips] = (0, 0)
    """How many of a tournament's players are at other tables, and the stack that each is taken to have."""
    cap: int | None = None
    """In fixed-limit, the most bets in a round, with the big blind as the first. None where it is unknown."""
    large_opens: bool = False
    """Whether opens of up to 6 bb, and more over limpers, are usual in this game, as in most live and home games."""
    small_raises: bool = False
    """Whether a straddle may be raised by one big blind, as at PokerNow. Usually the raise must double it."""

    def __post_init__(self) -> None:
        if not 2 <= self.seats <= MAX_SEATS:
            raise Illegal(f"Hold'em is dealt to 2 to {MAX_SEATS} players, not {self.seats}.")
        if not len(self.blinds) == len(self.antes) == self.seats or not 0 <= self.last_blind < self.seats:
            raise Illegal(f"The blinds and antes don't fit {self.seats} players.")
        if self.big_blind <= 0 or min(*self.blinds, *self.antes) < 0:
            raise Illegal("The big blind must be above zero, and no blind or ante below it.")
        if min(self.stacks) <= 0:
            raise Illegal("A player with no chips cannot be dealt in.")
        if max(self.big_blind, *self.stacks, *self.blinds, *self.antes) > MAX_CHIPS:
            raise Illegal("A stack or a blind is too large to be real.")

    @classmethod
    def standard(
        cls, stacks: Sequence[Chips], *, big_blind: Chips = 100, ante: Chips = 0, straddles: Sequence[Chips] = ()
    ) -> "Setup":
        """No-limit with the usual two blinds, the small one half the big."""
        posts = [big_blind // 2, big_blind, *straddles]
        blinds = posts[::-1] if len(stacks) == 2 else posts + [0] * (len(stacks) - len(posts))
        return cls(
            stacks=tuple(stacks),
            big_blind=big_blind,
            blinds=tuple(blinds),
            antes=(ante,) * len(stacks),
            last_blind=0 if len(stacks) == 2 else len(posts) - 1,
        )

    @property
    def seats(self) -> int:
        return len(self.stacks)

    @property
    def uses_icm(self) -> bool:
        """Whether chips must be valued by ICM. They needn't be in a cash game, or if only first place pays more than
        the rest.
        """
        left, prizes = self.seats + self.field[0], self.payouts or ()
        return len(prizes) > 1 and prizes[1] > (prizes[left - 1] if left <= len(prizes) else 0)

    def in_chips(self) -> "Setup":
        """The same table, as it would be if only chips counted."""
        return replace(self, payouts=(), field=(0, 0)) if self.uses_icm else self

    def rake_on(self, pot: float) -> float:
        """What the house takes from a pot that has seen a flop. An uncalled bet is no part of the pot."""
        return min(pot * self.rake.basis_points / 10_000, self.rake.cap) if self.rake else 0.0

    @property
    def positions(self) -> tuple[str, ...]:
        """Each seat's short name. Six seats are SB BB UTG HJ CO BTN."""
        if self.seats == 2:
            return ("SB", "BB") if self.last_blind else ("BB", "SB")
        blinds = ("SB", "BB") if self.last_blind else ("BB",)  # A hand can be dealt with no small blind.
        between = self.seats - len(blinds) - 1
        late = ("LJ", "HJ", "CO")[max(0, 4 - between) :] if between > 1 else ()
        early = ("UTG", *(f"UTG+{n}" for n in range(1, MAX_SEATS)))[: between - len(late)]
        return (*blinds, *early, *late, "BTN")
