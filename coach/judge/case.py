"""A case is all that a verdict depends on: the spot, the action taken, and the bots. It can be written on one line:

no-limit bb=100 stacks=900,900 blinds=100,50 last=0 | AsKd ???? | | r900 | c | bots sound,nit/hard/0.5 clock=15 known=1

There, `sound` is a seat on the baseline policy, `lean=` names a node lock, and `strangers` stands for no bots. A
reviewed hand's opponents are written as bots too, and may end as in `stated=1 range=1:2:QQ+,AK`.
"""

import re
from dataclasses import dataclass
from typing import NamedTuple

from coach.judge.gto_bots import GtoBotPolicy
from coach.judge.node_locks import NODE_LOCKS
from engine.bots.character import Character
from engine.bots.style import BASELINE
from engine.errors import Illegal, Unreadable
from engine.rules.betting import Action, Street
from engine.rules.hand import Spot
from engine.rules.notation import read_action, read_hand, write_action, write_hand
from engine.rules.ranges import Range
from engine.rules.setup import Seat

_STRANGERS, _BASELINE, _UNDECIDED = "strangers", "sound", "?"
_BOTS = re.compile(
    rf"bots (\S+)(?: clock=([1-9][0-9]{{0,3}}))?(?: known=([0-9](?:,[0-9])*))?(?: lean=({'|'.join(NODE_LOCKS)}))?"
    r"(?: stated=([0-9](?:,[0-9])*))?((?: range=[0-9]:[0-3]:[2-9TJQKAso+,-]+)*)"
)


class StatedRange(NamedTuple):
    """What the player says that an opponent holds on one street, whatever that opponent has done up to its end."""

    seat: Seat
    street: Street
    hands: str
    """Classes of hand with no suits, so that a verdict's renaming of the suits leaves them alone."""


@dataclass(frozen=True, slots=True)
class Bots:
    """The bots at a table, or those that stand for a reviewed hand's opponents. A verdict uses only the known ones."""

    characters: tuple[Character | None, ...]
    """The bot in each seat. None is the baseline policy, which is also how the bots expect the player to play."""
    clock: int | None = None
    """The seconds allowed for an action, since a bot that times out plays differently."""
    known: tuple[Seat, ...] = ()
    """The seats whose types the player knows, and so should be exploiting."""
    node_lock: str | None = None
    """The key of the player's leak that the GTO bots exploit, if any."""
    stated: tuple[Seat, ...] = ()
    """The seats that the player has given a read on, or whose pool a drill names."""
    ranges: tuple[StatedRange, ...] = ()

    @classmethod
    def read(cls, text: str) -> "Bots":
        if not (match := _BOTS.fullmatch(text)):
            raise Unreadable('Give the whole line from "railbird reports" in quotes. It ends with the opponents.')
        characters = tuple(None if each == _BASELINE else Character.read(each) for each in match[1].split(","))
        known, stated = (tuple(map(int, re.findall(r"\d", seats or ""))) for seats in match.group(3, 5))
        parts = re.findall(r"(\d):(\d):(\S+)", match[6])
        ranges = tuple(StatedRange(int(seat), Street(int(street)), hands) for seat, street, hands in parts)
        for each in ranges:
            Range.parse(each.hands)
        return cls(characters, int(match[2]) if match[2] else None, known, match[4], stated, ranges)

    def __str__(self) -> str:
        parts = ["bots", ",".join(str(each or _BASELINE) for each in self.characters)]
        if self.clock:
            parts.append(f"clock={self.clock}")
        if self.known:
            parts.append(f"known={','.join(map(str, self.known))}")
        if self.node_lock:
            parts.append(f"lean={self.node_lock}")
        if self.stated:
            parts.append(f"stated={','.join(map(str, self.stated))}")
        return " ".join([*parts, *(f"range={seat}:{street:d}:{hands}" for seat, street, hands in self.ranges)])

    @property
    def policy(self) -> GtoBotPolicy:
        styles = tuple(each.style(self.clock) if each else BASELINE for each in self.characters)
        solvers = (seat for seat, each in enumerate(self.characters) if each and each.type.solves)
        locked = None
        if self.node_lock and None in self.characters:
            locked = NODE_LOCKS[self.node_lock], self.characters.index(None)
        return GtoBotPolicy(styles, frozenset(solvers), locked)


def baseline_bots(seats: int) -> Bots:
    return Bots((None,) * seats)


def write_case(spot: Spot, taken: Action | None, bots: Bots | None) -> str:
    action = write_action(taken) if taken else _UNDECIDED
    return " | ".join((write_hand(spot.as_hand()), action, str(bots or _STRANGERS)))


def read_case(line: str) -> tuple[Spot, Action | None, Bots | None]:
    parts = [part.strip() for part in line.split("|")]
    last = parts[5] if len(parts) == 6 else ""
    bots = None if last == _STRANGERS else Bots.read(last)
    spot = read_hand("|".join(parts[:4])).spot()
    taken = None if parts[4] == _UNDECIDED else read_action(parts[4], spot.betting)
    if taken and (fault := spot.betting.fault(taken)):
        raise Illegal(fault)
    if bots and len(bots.characters) != spot.betting.setup.seats:
        raise Illegal(f"The hand has {spot.betting.setup.seats} seats, and the list of bots has another number.")
    return spot, taken, bots
