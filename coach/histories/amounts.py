"""Reads and writes amounts of money as sites write them, in any currency and with either decimal mark."""

import re
import unicodedata
from decimal import Decimal
from typing import Any

from coach.histories.quotes import quoted
from engine.errors import Unreadable
from engine.rules.setup import MAX_CHIPS

_NUMBER = r"\d{1,15}(?:[.,' ]\d{1,6}){0,5}"
# Any short run of non-ASCII characters counts as a currency sign, so a sign that was garbled does no harm.
_SIGN = r"(?:rs\.?|[a-z]{0,2}\$|[^\x00-\x7f]{1,3}|\?|usdt?|eur|gbp|cad|inr|cny|chf|chp|sek|ron|lei)"
AMOUNT = rf"(?:{_SIGN} ?)?{_NUMBER}(?: ?{_SIGN})?"

_SIGNS = {"USD": "$", "EUR": "€", "GBP": "£", "INR": "Rs.", "Â‚¬": "€", "Â£": "£"}
"""By their upper case. The last two are how a program that takes UTF-8 for Windows-1252 spells those signs."""
_DIGITS = re.compile(_NUMBER)
# Sites count in cents at the finest, so a mark before exactly three digits groups thousands.
_PARTS = re.compile(r"(\d+|[1-9]\d{0,2}(?:[.,' ]\d{2,3})*?[.,' ]\d{3})(?:[.,](\d{1,2}|\d{4,6}))?|(0)[.,](\d+)")
_PLAIN = re.compile(r"[$€£]?([0-9]{1,15}(?:\.[0-9][0-9]?)?)")  # A fast path for most amounts.
_FINEST = Decimal("1e-6")  # Anything finer is floating-point noise.


def read_amount(text: str) -> Decimal:
    """Read `$1,920.50`, `1.920,50 €`, `Rs. 48` and the like."""
    if plain := _PLAIN.fullmatch(text):
        return Decimal(plain[1])
    digits = _DIGITS.search(text)
    if not digits or not (parts := _PARTS.fullmatch(digits[0])):
        raise Unreadable(f"{quoted(text)} is not an amount. Write it as in 1250.50.")
    whole = "".join(filter(str.isdecimal, parts[1] or parts[3]))
    return Decimal(f"{whole}.{parts[2] or parts[4] or 0}")


def read_number(value: object, infinite: bool = False) -> Decimal:
    """Read an amount from a JSON or TOML value, where the decimal mark is always a point.

    `infinite` allows `inf`, which PHH uses for an unknown stack.
    """
    if isinstance(value, str) and value.isdecimal() and len(value) < 10:
        return Decimal(value)
    try:
        amount = Decimal(value) if isinstance(value, int | str | Decimal) else Decimal("NaN")
        if infinite and amount == Decimal("inf"):
            return amount
        if abs(amount) <= MAX_CHIPS:
            return amount.quantize(_FINEST)
    except ArithmeticError:
        pass
    shown = quoted(value) if isinstance(value, str) else "One entry"
    raise Unreadable(f"{shown} is not an amount of chips. Write it as in 1250.50.")


def read_numbers(values: list[Any], infinite: bool = False) -> list[Decimal]:
    """Apply `read_number` to each value, with a fast path for whole numbers."""
    return [
        Decimal(each) if type(each) is int and 0 <= each <= MAX_CHIPS else read_number(each, infinite)
        for each in values
    ]


def read_currency(amount: str) -> str:
    """The currency of `$5 USD`, `5 €` or a bare `EUR`, in the form that is written before an amount."""
    sign = [*_DIGITS.sub(" ", amount).split(), ""][0][:4]
    sign = _SIGNS.get(sign.upper(), sign)
    if sign.lower() in ("rs", "rs."):
        return "Rs. "
    if sign.isascii() and sign.isalpha():
        return sign.upper() + " "
    return sign.upper() if sign and unicodedata.category(sign[-1]) == "Sc" else ""


def write_amount(amount: Decimal, currency: str) -> str:
    text = f"{amount.normalize():f}"
    return currency + (f"{amount:.2f}" if currency and "." in text[-2:] else text)
