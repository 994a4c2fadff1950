"""The words that the analyser's pages share."""

from collections.abc import Sequence

from coach.api.wire import Line
from coach.api.words import counted, number, sentence
from coach.record.costs import Cell, Cost, total
from engine.rules.betting import Kind, Street


def big_blinds(bb: float) -> str:
    return f"{bb:,.0f} bb" if bb >= 10 else f"{number(bb, 1)} bb"


def how_often(times: int) -> str:
    return "once" if times == 1 else f"{times:,} times"


def figures(cost: Cost) -> str:
    """As in "12 bb · 5 errors in 80 decisions"."""
    return f"{big_blinds(cost.bb)} · {counted(cost.errors, 'error')} in {counted(cost.graded, 'decision')}"


def action_name(street: Street, action: Kind) -> str:
    return sentence(f"{street.word} {action}s")


def still_to_price(cells: Sequence[Cell]) -> list[Line]:
    cost = total(cells)
    text = f"This may change: {cost.pending:,} of {counted(cost.pending + cost.graded, 'decision')} not priced yet."
    return [Line(text=text, quiet=True)] if cost.pending else []
