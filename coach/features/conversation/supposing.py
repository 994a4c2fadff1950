"""Turns what a player supposes, such as "a bigger bet", "AQs" or "a heart", into a legal action or another spot."""

import re
from dataclasses import replace

from coach.api.wire import Refusal
from coach.explain.money import Money
from coach.features.conversation.requests import PlayName
from coach.features.dealing.sizes import read_size
from coach.features.dealing.typed_money import read_bet
from coach.judge.verdict import Verdict
from engine.rules.betting import FOLD, Action, Betting, Street
from engine.rules.cards import RANKS, SUITS, Card, Cards, parse_cards, plain, require_distinct, show
from engine.rules.hand import Spot
from engine.rules.ranges import COMBOS, Range


def is_possible(play: PlayName, betting: Betting) -> bool:
    """Whether that very kind of play is open to the player. Nobody folds when they could check."""
    facing, may_raise = betting.to_call > 0, betting.raise_bounds is not None
    possible = {"fold": facing, "call": facing, "check": not facing, "bet": may_raise and not betting.current_bet}
    return possible.get(play, may_raise and betting.current_bet > 0)


def supposed_action(play: PlayName, size: str, spot: Spot, verdict: Verdict, money: Money | None) -> Action:
    """With no size, a bet or raise has the best of the sizes that the verdict valued."""
    betting, street = spot.betting, spot.betting.street.word
    if play == "fold":
        return FOLD
    if play in ("check", "call") or (size == "all-in" and not betting.raise_bounds):
        if play == "check" and betting.to_call:
            raise Refusal(f"You faced a bet on the {street} round, so you couldn't check. Ask about a call or a fold.")
        return betting.check_or_call()
    if not betting.raise_bounds:
        raise Refusal("You couldn't raise there, so the choice was between calling and folding.")
    sized = [value for value in verdict.evaluation.values if value.action.aggressive]
    best = max(sized, key=lambda value: (value is verdict.best, not value.off_book, value.ev_bb), default=None)
    usual = best.action if best else betting.bet_or_raise(betting.raise_bounds[0])
    if size in ("bigger", "smaller"):
        return _resized(verdict.taken if verdict.taken and verdict.taken.aggressive else usual, size, betting)
    if not size:
        return usual
    return read_bet(size, betting, money) if money else read_size(size, betting)


def with_cards(spot: Spot, typed: str) -> Spot:
    """Where the suits are left open, they are those that have least to do with the board's."""
    board = spot.situation.board
    combos = [tuple(each) for each in COMBOS[Range.parse(typed).weights > 0].tolist()] if typed else []
    if len({tuple(sorted(card // 4 for card in each)) for each in combos}) != 1:
        raise Refusal("Name one hand, such as AQs, JJ or 6h5h.")
    if not (free := [each for each in combos if not set(each) & set(board)]):
        raise Refusal(f"You can't hold that, with {show(board)} on the board.")
    cards = min(free, key=lambda each: (each[0] % 4 == each[1] % 4, sum(_of_its_suit(card, board) for card in each)))
    return replace(spot, cards=cards)


def with_board(spot: Spot, street: Street, typed: str) -> Spot:
    """`typed` is exact cards, ranks, one suit, "blank" or "paired"."""
    board, first = spot.situation.board, 0 if street is Street.FLOP else street.cards - 1
    before, after, text = board[:first], board[street.cards :], plain(typed.strip())
    if re.fullmatch(r"(?i)[2-9TJQKA]+|[cdhs]|blank|paired", text):
        came: Cards = ()
        for wanted in [text.lower()] if text.lower() in ("blank", "paired") else text:
            came += (_card_for(wanted, (*before, *came), (*after, *spot.cards, *board[first : street.cards])),)
    else:
        came = parse_cards(text)
    if len(came) != street.cards - first:
        hint = "three cards, such as Ks7h2d" if street is Street.FLOP else "one card, such as the Ah or a heart"
        raise Refusal(f"For the {street.word}, name {hint}.")
    if held := set(came) & {*before, *after, *spot.cards}:
        raise Refusal(f"{show(held)} is in this hand already. Pick another card.")
    require_distinct(came)
    return replace(spot, situation=replace(spot.situation, board=(*before, *came, *after)))


def _card_for(wanted: str, earlier: Cards, others: Cards) -> Card:
    """The card of that description that changes least: it pairs nothing, is low, and is of the rarest suit."""
    seen = (*earlier, *others)
    ranks = {card // 4 for card in seen}
    fitting = [card for card in range(52) if card not in seen]
    if wanted == "paired":
        fitting = [card for card in fitting if card // 4 in {each // 4 for each in earlier}]
    elif wanted != "blank":
        fitting = [card for card in fitting if wanted.upper() == RANKS[card // 4] or wanted.lower() == SUITS[card % 4]]
    if not fitting:
        raise Refusal("No such card could have come there. Name one, such as the Ah.")
    return min(fitting, key=lambda card: (card // 4 in ranks, card // 4, _of_its_suit(card, seen)))


def _of_its_suit(card: Card, among: Cards) -> int:
    return sum(each % 4 == card % 4 for each in among)


def _resized(action: Action, how: str, betting: Betting) -> Action:
    assert betting.raise_bounds
    least, most = betting.raise_bounds
    above = action.to - betting.current_bet
    to = min(max(betting.current_bet + (2 * above if how == "bigger" else above // 2), least), most)
    if to == action.to:
        raise Refusal(f"That was already the {'largest' if how == 'bigger' else 'smallest'} size allowed.")
    return betting.bet_or_raise(to)
