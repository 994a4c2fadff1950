"""Adjusts a style to the game: to fixed-limit, to a short tournament stack and to ICM pressure."""

from dataclasses import replace

from engine.bots.style import ByStreet, Style
from engine.icm.prizes import bubble_factor
from engine.rules.setup import Limit, Seat, Setup

_SHORT = 12  # In big blinds. Below this depth, the shorter the stack the more hands it opens.


def adapted(styles: tuple[Style, ...], setup: Setup) -> tuple[Style, ...]:
    """Return each seat's style adjusted to this set-up. In a no-limit cash game they are unchanged."""
    if setup.limit is Limit.FIXED_LIMIT:
        return tuple(map(_for_limit, styles))
    if setup.payouts is None:
        return styles
    return tuple(_for_a_tournament(style, setup, seat) for seat, style in enumerate(styles))


def _for_limit(style: Style) -> Style:
    """In fixed-limit a raise risks one bet and never the stack, so more hands play, bet for value and call down."""
    return replace(
        style,
        looseness=style.looseness * 1.15,
        value=_plus(style.value, -0.04),
        bets_last=(0, *(min(1, 1.2 * each) for each in style.bets_last[1:])),  # type: ignore[arg-type]
        bets_early=(0, *(min(1, 1.5 * each) for each in style.bets_early[1:])),  # type: ignore[arg-type]
        position=style.position / 2,
        raise_slack=0.03,
    )


def _for_a_tournament(style: Style, setup: Setup, seat: Seat) -> Style:
    others = [each for each in range(setup.seats) if each != seat]
    leader = max(others, key=setup.stacks.__getitem__)
    depth = min(setup.stacks[seat], setup.stacks[leader]) / setup.big_blind
    short, fear, feared = max(1, _SHORT / max(depth, 1)) ** 0.7, 1.0, 1.0
    if setup.uses_icm:
        fear = min(bubble_factor(setup, seat, leader), 8) ** style.tournament_awareness
        feared = min(bubble_factor(setup, leader, seat), 8) ** style.tournament_awareness
    return replace(
        style,
        # A seat opens wider if its bubble factor is below the largest other stack's, and tighter if it is above.
        looseness=style.looseness * short**style.tournament_awareness * (feared / fear) ** 0.7,
        call_light_margin=_plus(style.call_light_margin, 0.5 - max(fear, 1) / (1 + max(fear, 1))),
        value=_plus(style.value, (max(fear, 1) / (1 + max(fear, 1)) - 0.5) / 2),
        flats=style.flats / fear,
        three_bets=style.three_bets / fear,
    )


def _plus(numbers: ByStreet, more: float) -> ByStreet:
    first, second, third, fourth = (number + more for number in numbers)
    return first, second, third, fourth
