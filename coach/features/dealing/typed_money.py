"""Reads an amount or a bet that a player types in a reviewed hand's own money."""

import re
from decimal import Decimal

from coach.api.wire import Refusal
from coach.explain.money import Money
from coach.features.dealing.sizes import read_size
from coach.histories.amounts import read_amount
from coach.histories.draft import LARGEST_AMOUNT, SMALLEST_AMOUNT
from coach.histories.quotes import quoted
from engine.rules.betting import Action, Betting

AMOUNT = r"[$€£]?(?:[0-9][0-9,.]{0,14}|\.[0-9]{1,4})(?: ?(?:k|bbs?)\b)?[$€£]?"
_SIZE = r"[0-9.,]+ ?(bbs?|[x×]|(%|/ ?[1-9][0-9]?) ?(pot)?)|pot|half ?(pot)?|min|max|all.?in|jam|shove"


def read_money(text: str, big_blind: Decimal) -> Decimal:
    """Reads `200`, `$1,250.50`, `30k` or `150bb`, in the hand's money."""
    words = " ".join(text.lower().split())
    if not re.fullmatch(AMOUNT, words):
        raise Refusal(f"{quoted(text)} isn't an amount. Type it as in 200, 30k or 150bb.")
    unit = big_blind if "bb" in words else 1000 if "k" in words else 1
    amount = read_amount(re.sub(r"^\D?\.", "0.", words)) * unit
    if not SMALLEST_AMOUNT <= amount <= LARGEST_AMOUNT:
        raise Refusal("An amount must be from 0.01 to a billion.")
    return amount


def read_bet(text: str, betting: Betting, money: Money) -> Action:
    """Reads a legal bet or raise. A bare number is in the hand's money, and the rest is as at the table."""
    words = re.sub(r"^(bet|raise)? ?(to)? ?", "", " ".join(text.lower().split()))
    if "bb" not in words and re.fullmatch(AMOUNT, words):
        action = betting.bet_or_raise(round(read_money(words, Decimal(1)) / money.chip))
        if fault := betting.fault(action, money.exactly):
            raise Refusal(fault)
        return action
    if not re.fullmatch(_SIZE, words):
        raise Refusal(f"{quoted(text)} isn't a size. Type an amount (45), a part of the pot (60%), 7bb or all-in.")
    return read_size(words, betting)
