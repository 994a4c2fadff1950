"""The stats of a tracker: the HUD's commonest, and those that depend on seats, earlier streets or the result."""

from collections.abc import Iterator, Sequence

from coach.hud.stats import events, observed
from engine.rules.betting import CHECK, FOLD, Action, Street
from engine.rules.hand import Hand, Move, Spot
from engine.rules.pots import at_stake
from engine.rules.setup import Seat

DECIDED = {
    "vpip": "VPIP",
    "pfr": "PFR",
    "three_bet": "3-bet",
    "fold_to_three_bet": "Fold to 3-bet",
    "four_bet": "4-bet",
    "steal": "Steal",
    "blind_defence": "Blind defence",
    "cbet": "C-bet",
    "fold_to_cbet": "Fold to c-bet",
    "check_raise": "Check-raise",
    "turn_barrel": "Turn barrel",
}
"""The names of the stats whose every chance is a decision, so that the solver has a figure for the same spots."""
OUTCOMES = {"showdown": "Went to showdown", "won_showdown": "Won at showdown", "won_flop": "Won when saw flop"}
STATS = DECIDED | OUTCOMES

Counts = dict[str, tuple[int, int]]
"""For each stat, how often it was done and how often it could have been."""

_STEALS_FROM, _BLINDS = ("CO", "BTN", "SB"), ("SB", "BB")


def tracked(hand: Hand, seat: Seat, net_bb: float | None) -> Counts:
    """Count one seat's stats in one hand. `net_bb` is its result, or None if that is unknown."""
    stayed = hand.over and not hand.betting.folded[seat]
    showdown = stayed and len(hand.betting.live) > 1
    found = [each for each in events(list(map(observed, hand.moves)), seat, showdown) if each[0] in STATS]
    for index, move in enumerate(hand.moves):
        if move.seat == seat:
            found += _at_decision(hand.moves[:index], move)
    if not (stayed or hand.betting.folded[seat]):  # The hand was cut short, so nobody knows how it ended.
        found = [each for each in found if each[0] in DECIDED]
    elif net_bb is not None and "showdown" in dict(found):
        won = stayed and net_bb + at_stake(hand.betting, seat) / hand.setup.big_blind > 1e-9
        found += [("won_flop", won), ("won_showdown", won)] if showdown else [("won_flop", won)]
    counts: Counts = {}
    for stat, done in found:
        hits, chances = counts.get(stat, (0, 0))
        counts[stat] = hits + done, chances + 1
    return counts


def add_counts(total: Counts, more: Counts) -> None:
    for stat, (hits, chances) in more.items():
        earlier_hits, earlier_chances = total.get(stat, (0, 0))
        total[stat] = earlier_hits + hits, earlier_chances + chances


def stats_at_stake(spot: Spot, actions: Sequence[Action]) -> list[dict[str, bool]]:
    """For each action, the stats that it would count towards, and whether it would be a hit for each.

    VPIP and PFR count once a hand, so they are at stake only at the player's first decision.
    """
    earlier = spot.situation.moves
    seen = list(map(observed, earlier))
    open_stats = DECIDED.keys() - dict(events(seen, spot.seat, False))

    def counted(move: Move) -> dict[str, bool]:
        on_the_hud = events([*seen, observed(move)], spot.seat, False)
        return {stat: done for stat, done in on_the_hud if stat in open_stats} | dict(_at_decision(earlier, move))

    return [counted(Move(spot.betting, action)) for action in actions]


def _at_decision(earlier: Sequence[Move], move: Move) -> Iterator[tuple[str, bool]]:
    """Each stat beyond the HUD's that this move was a chance at, and whether it was a hit."""
    betting, seat, action = move.before, move.seat, move.action
    if betting.street is Street.PREFLOP:
        yield from _before_the_flop(earlier, move)
        return
    this_street = [each for each in earlier if each.before.street is betting.street]
    if [each.action for each in this_street if each.seat == seat] == [CHECK] and betting.raise_bounds:
        yield "check_raise", action.aggressive
    if betting.street is Street.TURN and not betting.current_bet:
        before, on_the_flop = (_bettors(earlier, street) for street in (Street.PREFLOP, Street.FLOP))
        if before[-1:] == on_the_flop == [seat]:
            yield "turn_barrel", action.aggressive


def _before_the_flop(earlier: Sequence[Move], move: Move) -> Iterator[tuple[str, bool]]:
    betting, seat, action = move.before, move.seat, move.action
    entered, raisers = [each for each in earlier if each.action != FOLD], _bettors(earlier, Street.PREFLOP)
    positions = betting.setup.positions
    if not entered and positions[seat] in _STEALS_FROM and betting.to_call:
        yield "steal", action.aggressive
    if len(entered) == len(raisers) == 1 and positions[raisers[0]] in _STEALS_FROM and positions[seat] in _BLINDS:
        yield "blind_defence", action != FOLD
    if len(raisers) == 2 and raisers[0] == seat:
        yield "fold_to_three_bet", action == FOLD
        if betting.raise_bounds:
            yield "four_bet", action.aggressive


def _bettors(moves: Sequence[Move], street: Street) -> list[Seat]:
    return [move.seat for move in moves if move.before.street is street and move.action.aggressive]
