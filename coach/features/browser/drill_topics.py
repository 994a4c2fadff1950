"""The trainer's topics for a formation or a seat, at a kind of table."""

from dataclasses import replace

from coach.features.browser.tables import TableKind
from coach.features.shared_choices import DrillTopic
from coach.record.matchup import MULTIWAY, Matchup
from engine.rules.betting import Street
from engine.rules.formation import POTS
from engine.rules.games import Game

_USUAL = TableKind()
_MOST_SEATS = 9  # At the trainer's tables.


def formation_topic(key: str, table: TableKind, street: Street | None = None) -> DrillTopic:
    """`key` is a matchup's, or MULTIWAY."""
    streets = [street.word] if street else []
    if key == MULTIWAY:
        return _topic([MULTIWAY, *streets], replace(table, seats=max(table.seats, 3)))
    matchup = Matchup.from_key(key)
    table, (seat, villain) = _seated(table.deep_enough_for(matchup.formation), matchup.seat, matchup.villain)
    if seat == villain:  # Two early seats of a full table. The later one is most like the hijack.
        later = matchup.seat == "LJ" or (matchup.villain != "LJ" and matchup.seat > matchup.villain)
        seat, villain = ("HJ", villain) if later else (seat, "HJ")
    pot = [] if matchup.formation.raises == 1 else POTS[matchup.formation.raises].split()
    return _topic([seat, "vs", villain, *pot, *streets], table)


def preflop_topic(seat: str, table: TableKind) -> DrillTopic:
    table, seats = _seated(table, seat)
    return _topic([*seats, "preflop"], table)


def _seated(table: TableKind, *seats: str) -> tuple[TableKind, list[str]]:
    """Seats that the table lacks are trained six-handed, where the first seat stands for every earlier one."""
    if (table := replace(table, seats=min(table.seats, _MOST_SEATS))).has(*seats):
        return table, list(seats)
    return replace(table, seats=_USUAL.seats), ["UTG" if seat.startswith(("UTG", "LJ")) else seat for seat in seats]


def _topic(words: list[str], table: TableKind) -> DrillTopic:
    """What is as the trainer would have it anyway goes unsaid."""
    said = {
        f"{table.depth_bb}bb": table.depth_bb != _USUAL.depth_bb or table.game is Game.TOURNAMENT,
        table.game.value: table.game is not _USUAL.game,
        f"{table.seats}max": table.seats != _USUAL.seats,
    }
    return DrillTopic("-".join([*words, *filter(said.get, said)]).lower().replace("+", ""))
