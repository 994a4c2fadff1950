"""The buttons that lead from the analyser to the trainer."""

from collections.abc import Sequence

from coach.api.wire import Choice
from coach.features.shared_choices import DrillTopic
from coach.record.costs import Cell, costs_by
from coach.record.matchup import MULTIWAY, Matchup, formation_name
from engine.rules.betting import Street
from engine.rules.formation import POTS


def train_formation(key: str, street: Street | None, label: str = "Train it") -> Choice:
    words = [MULTIWAY] if key == MULTIWAY else _matchup_words(Matchup.from_key(key))
    return DrillTopic("-".join([*words, street.word] if street else words)).button(label, primary=True)


def train_seat(seat: str, label: str = "Train it") -> Choice:
    return DrillTopic(f"{_seat_word(seat)}-preflop").button(label, primary=True)


def train_costliest(cells: Sequence[Cell], street: Street) -> list[Choice]:
    """Trains one street, from the seat or in the formation where these decisions cost most."""
    if street is Street.PREFLOP:
        return [train_seat(seat, f"Train {seat}") for seat in costs_by(cells, lambda cell: cell.seat)][:1]
    return [
        train_formation(key, street, f"Train {formation_name(key)}")
        for key in costs_by(cells, lambda cell: cell.formation)
    ][:1]


def _matchup_words(matchup: Matchup) -> list[str]:
    seat, villain, raises = _seat_word(matchup.seat), _seat_word(matchup.villain), matchup.formation.raises
    if seat == villain:  # Two early seats of a full table. The later one is most like the hijack.
        later = matchup.seat == "LJ" or (matchup.villain != "LJ" and matchup.seat > matchup.villain)
        seat, villain = ("hj", villain) if later else (seat, "hj")
    return [seat, "vs", villain, *([] if raises == 1 else POTS[raises].split())]


def _seat_word(seat: str) -> str:
    """The trainer's table has six seats, and its first stands for every earlier one."""
    return "utg" if seat.startswith(("UTG", "LJ")) else seat.lower()
