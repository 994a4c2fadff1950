"""A formation as one of its two players sees it."""

from dataclasses import dataclass

from engine.rules.formation import POTS, Formation

SEATS = ("UTG", "UTG+1", "UTG+2", "UTG+3", "UTG+4", "LJ", "HJ", "CO", "BTN", "SB", "BB")
"""Every position, in the order of play before the flop."""
SEAT_KEYS = {seat.lower().replace("+", ""): seat for seat in SEATS}
"""The positions by the words that stand for them in stored keys and in ids."""
MULTIWAY = "multiway"
"""In place of a matchup's key, for a flop that three or more players saw."""

_KEY_OF = {seat: key for key, seat in SEAT_KEYS.items()}
_SEAT = "|".join(SEAT_KEYS)
MATCHUP_KEY = f"(?:{_SEAT})-(?:{_SEAT})-[0-3][rc]"


@dataclass(frozen=True, slots=True)
class Matchup:
    formation: Formation
    raised: bool
    """Whether the player is the formation's raiser."""

    @classmethod
    def from_key(cls, key: str) -> "Matchup":
        seat, villain, pot = key.split("-")
        raiser, caller = (seat, villain) if pot[1] == "r" else (villain, seat)
        return cls(Formation(SEAT_KEYS[raiser], SEAT_KEYS[caller], int(pot[0])), pot[1] == "r")

    @property
    def key(self) -> str:
        """As in `bb-btn-1c`: the big blind has called one raise by the button. It is stored with each hand."""
        return f"{_KEY_OF[self.seat]}-{_KEY_OF[self.villain]}-{self.formation.raises}{'r' if self.raised else 'c'}"

    @property
    def seat(self) -> str:
        return self.formation.raiser if self.raised else self.formation.caller

    @property
    def villain(self) -> str:
        return self.formation.caller if self.raised else self.formation.raiser

    @property
    def name(self) -> str:
        """With the player's seat first, as in "BB vs BTN". It says who raised only where the seats don't tell."""
        formation = self.formation
        name = f"{self.seat} vs {self.villain}" + ("" if formation.raises == 1 else f" {POTS[formation.raises]}")
        # The earlier seat makes the limp, the open and the 4-bet, and the later one the 3-bet.
        if (SEATS.index(formation.raiser) < SEATS.index(formation.caller)) != (formation.raises == 2):
            return name
        return f"{name}, as {'raiser' if self.raised else 'caller'}"


def formation_name(key: str) -> str:
    return "Multiway pots" if key == MULTIWAY else Matchup.from_key(key).name
