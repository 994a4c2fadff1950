"""What a tournament adds to a table's screens."""

from collections.abc import Mapping, Sequence

from railbird.coach.wire import Line, Section
from railbird.coach.words import counted, number
from railbird.engine.setup import Seat, Setup
from railbird.engine.tournament import Tournament

YOU = ""
"""The player's name among those who finish."""
_SHORT = 20  # In big blinds.


def turn_lines(tournament: Tournament, setup: Setup, hero: Seat) -> list[Line]:
    left, paid = setup.seats, len(tournament.payouts)
    bubble = " · the bubble: one more out, and the rest are paid" * (left == paid + 1 and paid > 1)
    rise = tournament.hands_a_level - tournament.hands % tournament.hands_a_level
    blinds = f"Blinds {setup.big_blind // 2:,}/{setup.big_blind:,}" + f", ante {setup.antes[hero]:,}" * any(setup.antes)
    lines = [Line(text=f"{left} left · prizes {prize_list(tournament.payouts)}{bubble}")]
    if setup.stacks[hero] <= _SHORT * setup.big_blind:
        cost = sum(setup.blinds) + sum(setup.antes)
        orbits = f"{setup.stacks[hero]:,} chips last {number(setup.stacks[hero] / cost, 1)} orbits, at {cost:,} each"
        lines.append(Line(text=f"You are short: your {orbits}."))
    return [*lines, Line(text=f"{blinds}, rising in {counted(rise, 'hand')}.", quiet=True)]


def finish_sections(finishes: Mapping[str, Sequence[int]]) -> list[Section]:
    """For each who finished on a hand, by name: their place and prize."""
    lines = [
        Line(text=f"{name} finishes {ordinal(place)}" + f", for {prize:,}" * bool(prize) + ".")
        for name, (place, prize) in sorted(finishes.items(), key=lambda each: -each[1][0])
        if name != YOU
    ]
    if YOU not in finishes:
        return [Section(lines=lines)] * bool(lines)
    place, prize = finishes[YOU]
    shared = sum(each[0] == place for each in finishes.values()) > 1
    heading = f"You finish {'joint ' * shared}{ordinal(place)}" + (
        f", and win {prize:,}" if prize else ", with no prize"
    )
    return [Section(heading=heading, tone="good" if prize else "plain", lines=lines)]


def prize_list(payouts: Sequence[int]) -> str:
    if len(payouts) > 1 and len(set(payouts)) == 1:
        return f"{len(payouts)} seats, each worth {payouts[0]:,}"
    return " / ".join(f"{each:,}" for each in payouts)


def ordinal(place: int) -> str:
    return f"{place}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(place, 'th') }"
