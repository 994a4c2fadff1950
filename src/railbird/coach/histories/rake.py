"""The house's terms, as far as one hand shows them. No history states them, but the chips that go missing tell."""

from dataclasses import replace
from decimal import Decimal

from railbird.engine.hand import Hand, Move
from railbird.engine.pots import total_pot
from railbird.engine.setup import Chips, Rake

_USUAL, _LEAST, _MOST = 500, 300, 1_000  # In basis points.
_USUAL_CAP, _USUAL_CAP_BB = Decimal(3), 15


def with_rake(hand: Hand, paid: Chips, chip: Decimal) -> Hand:
    """A shortfall that no house would take, as after a cash-out, is not rake."""
    setup = hand.setup
    if setup.payouts is not None or paid <= 0 or 10_000 * paid > _MOST * (pot := total_pot(hand.betting)):
        return hand
    # Rake is rounded to the chip. Well under any usual rate, it has met its cap.
    if 10_000 * (paid + 1) < _LEAST * pot:
        rake = Rake(_USUAL, paid)
    else:
        rate = _USUAL if abs(_USUAL * pot / 10_000 - paid) < 1 else round(10_000 * paid / pot)
        rake = Rake(rate, max(paid, min(int(_USUAL_CAP / chip), _USUAL_CAP_BB * setup.big_blind)))
    setup = replace(setup, rake=rake)
    moves = tuple(Move(replace(move.before, setup=setup), move.action) for move in hand.moves)
    return replace(hand, setup=setup, moves=moves, betting=replace(hand.betting, setup=setup))
