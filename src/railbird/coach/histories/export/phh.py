"""A hand as PHH."""

from collections.abc import Iterator

from railbird.coach.histories.export.facts import at_showdown, blind_seats, names_of, paid_out, streets_of
from railbird.engine.betting import Kind, Street
from railbird.engine.cards import spell
from railbird.engine.hand import Hand
from railbird.engine.pots import at_stake
from railbird.engine.setup import Limit, Seat


def write_phh(hand: Hand, hero: Seat | None) -> str:
    """In the hand's own chips."""
    setup, names = hand.setup, names_of(hand.setup, hero)
    # A live post that doesn't move the first turn is written below zero.
    last = setup.blinds[setup.last_blind], setup.last_blind
    in_turn = blind_seats(setup)
    blinds = [
        blind if seat in in_turn or (blind > setup.big_blind and (blind, seat) <= last) else -blind
        for seat, blind in enumerate(setup.blinds)
    ]
    if blinds[0] == blinds[1] and not setup.last_blind:  # Of equal blinds the later would act last.
        blinds[1] *= -1
    step = -1 if setup.seats == 2 else 1  # Forced bets are listed small blind first, but heads-up p1 is the big blind.
    fixed = setup.limit is Limit.FIXED_LIMIT
    fields: dict[str, object] = {
        "variant": "'FT'" if fixed else "'NT'",
        "ante_trimming_status": "true" if len(set(setup.antes)) == 1 else "false",
        "antes": list(setup.antes[::step]),
        "blinds_or_straddles": blinds[::step],
        **({"small_bet": setup.big_blind, "big_bet": 2 * setup.big_blind} if fixed else {"min_bet": setup.big_blind}),
        "starting_stacks": list(setup.stacks),
        "actions": "[\n" + "".join(f"  '{action}',\n" for action in _phh_actions(hand)) + "]",
        "players": names,
    }
    if setup.payouts is not None:
        fields["level"] = 1  # The only mark of a tournament that the format has.
    if (won := paid_out(hand, 1)) is not None:
        betting = hand.betting
        fields["finishing_stacks"] = [
            stack + won[seat] - at_stake(betting, seat) for seat, stack in enumerate(setup.stacks)
        ]
    return "".join(f"{key} = {value}\n" for key, value in fields.items())


def _phh_actions(hand: Hand) -> Iterator[str]:
    yield from (f"d dh p{seat + 1} {spell(hole) if hole else '????'}" for seat, hole in enumerate(hand.holes))
    for street, moves in streets_of(hand):
        if street:
            yield f"d db {spell(hand.board[Street(street - 1).cards : street.cards])}"
        for move in moves:
            word = f"cbr {move.action.to}" if move.action.aggressive else "f" if move.action.kind is Kind.FOLD else "cc"
            yield f"p{move.seat + 1} {word}"
        if street is hand.last_street or (not hand.moves and not street):
            yield from (f"p{seat + 1} sm {spell(hand.holes[seat] or ()) or '????'}" for seat in at_showdown(hand))
