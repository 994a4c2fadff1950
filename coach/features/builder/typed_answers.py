"""Reads what a player types into the builder's forms: stacks, stakes, rake and seats."""

import re
from decimal import Decimal

from coach.api.wire import Refusal
from coach.features.dealing.typed_money import AMOUNT, read_money
from coach.histories.draft import Position, Table
from coach.histories.quotes import quoted
from coach.histories.rake import RakeTerms
from engine.rules.positions import position_named

DEEPEST_BB = 10_000

_BLIND = r"[$€£]?(?:[0-9][0-9,.]{0,14}|\.[0-9]{1,4})k?[$€£]?"
_STAKES = re.compile(
    rf"(?P<small>{_BLIND}) ?[/-] ?(?P<big>{_BLIND})(?: ?/ ?(?P<third>{_BLIND}))?"
    rf"(?: (?P<shared>bb |big blind )?ante (?P<ante>{_BLIND}))?"
    rf"(?: (?P<button>(?:button|btn) )?straddle (?P<straddle>{_BLIND}))?"
)


def read_stack(text: str, big_blind: Decimal) -> Decimal:
    if (stack := read_money(text, big_blind)) > DEEPEST_BB * big_blind:
        raise Refusal(f"A stack can be {DEEPEST_BB:,} big blinds at most. If this one is right, set the blinds first.")
    return stack


def read_stakes(text: str, table: Table) -> Table:
    """The table with stakes such as `1/2`, `$2/$5/$10`, `1/2 straddle 5` or `400/800 bb ante 800`.

    A third number is a straddle or, if it is no more than the big blind, an ante.
    """
    if not (found := _STAKES.fullmatch(re.sub(r",? (?:with an? )?", " ", _plain(text)))):
        raise Refusal(f"{quoted(text)} isn't a pair of blinds. Type them as in 1/2, 2/5/10 or 400/800 ante 100.")
    small, big = (read_money(found[name], Decimal(1)) for name in ("small", "big"))
    third, ante, straddle = (
        read_money(found[name], big) if found[name] else None for name in ("third", "ante", "straddle")
    )
    if third:
        ante, straddle = (ante, straddle or third) if third > big else (ante or third, straddle)
    if small > big:
        raise Refusal("The small blind comes first, as in 1/2.")
    if straddle and straddle <= big:
        raise Refusal("A straddle must be larger than the big blind.")
    sign = re.search("[$€£]", text)
    return table.model_copy(
        update={
            "small_blind": small,
            "big_blind": big,
            "ante": ante,
            "big_blind_ante": bool(found["shared"]) or ante == big,
            "straddle": straddle,
            "straddler": Position.BTN if found["button"] else Position.UTG,
            "currency": sign[0] if sign else table.currency,
        }
    )


def read_rake(text: str, big_blind: Decimal) -> RakeTerms | None:
    """Reads `5% up to 3`, `10%, 4bb` or `none`."""
    words = _plain(text)
    if re.fullmatch(r"none|no( rake)?|0%?", words):
        return None
    found = re.fullmatch(rf"([0-9]{{1,2}}(?:\.[0-9]{{1,2}})?) ?%,? (?:up to |cap(?:ped at)? |max )?({AMOUNT})", words)
    if not found or Decimal(found[1]) > 20:
        raise Refusal('Type the rake as a percentage of up to 20 and a cap, as in "5% up to 3", or type "none".')
    return RakeTerms(Decimal(found[1]), read_money(found[2], big_blind))


def read_position(text: str) -> Position:
    if (name := position_named(text)) not in list(Position):
        raise Refusal(f"{quoted(text)} isn't a seat. The seats are {', '.join(Position)}.")
    return Position(str(name))


def _plain(text: str) -> str:
    return " ".join(text.lower().split())
