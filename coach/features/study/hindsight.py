"""Values a play against the cards that the opponents showed. The player couldn't see them, so this is never a grade."""

from coach.api.wire import Line, Section
from coach.api.words import listed, percent
from coach.explain.money import Money
from coach.explain.story import DOING, holding
from engine.equity.all_in import equity
from engine.rules.betting import FOLD, Action, Kind
from engine.rules.hand import Hand, Spot
from engine.rules.pots import pots, total_pot
from engine.rules.ranges import Range

Decisions = list[tuple[Spot, Action | None]]
HINDSIGHT = "In hindsight"
_SAMPLES = 50_000
_NOTE = "You couldn't see these cards, so none of this is graded. It assumes that any bet is called, and no more made."


def with_cards_shown(hand: Hand, decisions: Decisions) -> list[tuple[Spot, Action]]:
    """The last decision of each street, where at most two opponents were live and their cards are known."""
    last = {spot.betting.street: (spot, action) for spot, action in decisions if action}
    return [
        (spot, action)
        for spot, action in last.values()
        if all(hand.holes[seat] for seat in spot.betting.live) and len(spot.betting.live) <= 3
    ]


def hindsight(hand: Hand, decisions: Decisions, money: Money) -> list[Section]:
    lines = [
        Line(label=spot.betting.street.word.capitalize(), text=_describe(hand, spot, action, money))
        for spot, action in with_cards_shown(hand, decisions)
    ]
    return [Section(heading=HINDSIGHT, lines=[*lines, Line(text=_NOTE, quiet=True)])] if lines else []


def _describe(hand: Hand, spot: Spot, action: Action, money: Money) -> str:
    betting = spot.betting
    villains = [hand.holes[seat] or () for seat in betting.live if seat != spot.seat]
    share = equity([*map(Range.of, (spot.cards, *villains))], spot.situation.board, samples=_SAMPLES).shares[0]
    had = f"Against {listed([holding(cards) for cards in villains])} you had {percent(share)}."
    if len(villains) > 1 or action.kind is Kind.CHECK:
        return had
    passive = [FOLD, betting.check_or_call()] if betting.to_call else [betting.check_or_call()]
    others = [each for each in passive if each != action]
    other = max(others, key=lambda each: _ev_bb(spot, each, share))
    taken, instead = round(_ev_bb(spot, action, share), 1), round(_ev_bb(spot, other, share), 1)
    worth = money.worth(taken) + (" bb" if money.is_big_blinds else "")
    values = f"{DOING[action.kind].capitalize()} was worth {worth} and {DOING[other.kind]} {money.worth(instead)}"
    return f"{had} {values}" + (f", so it cost {money.worth(instead - taken)}." if instead > taken else ".")


def _ev_bb(spot: Spot, action: Action, share: float) -> float:
    """Returns an action's heads-up EV in big blinds with this share of the pot, if any bet is called and no more is
    bet.
    """
    if action == FOLD:
        return 0
    before, after = spot.betting, spot.betting.after(action)
    if after.actor is not None and after.to_call:
        after = after.after(after.check_or_call())
    won = sum(
        pot.chips * (share if len(pot.contenders) > 1 else 1) for pot in pots(after) if spot.seat in pot.contenders
    )
    won *= 1 - before.setup.rake_on(total_pot(after)) / total_pot(after)
    matched = min(after.committed[spot.seat], sorted(after.committed)[-2])
    return (won - matched + before.committed[spot.seat]) / before.setup.big_blind
