"""Writes and reads a hand as one line: its set-up, hole cards, board and actions.

    no-limit bb=100 stacks=10000,9000 blinds=100,50 last=0 | QcJc ???? | KsJh4s | r250 c x b200

Hands are stored in this form, so it may gain set-up fields but must never lose or change one.
"""

from collections.abc import Iterable
from functools import lru_cache

from engine.errors import PokerError, Unreadable
from engine.rules.betting import CHECK, FOLD, Action, Betting, Kind
from engine.rules.cards import parse_cards, spell
from engine.rules.hand import Hand
from engine.rules.setup import Limit, Rake, Setup

_LETTERS = {Kind.FOLD: "f", Kind.CHECK: "x", Kind.CALL: "c", Kind.BET: "b", Kind.RAISE: "r"}
_UNKNOWN = "????"


def write_action(action: Action) -> str:
    return _LETTERS[action.kind] + (str(action.to) if action.aggressive else "")


def read_action(word: str, betting: Betting) -> Action:
    if word in ("f", "x"):
        return FOLD if word == "f" else CHECK
    if word == "c":
        return Action(Kind.CALL, betting.check_or_call().to)
    if word[:1] in ("b", "r") and word[1:].isdecimal():
        return Action(Kind.BET if word[0] == "b" else Kind.RAISE, int(word[1:]))
    raise Unreadable(f'"{word}" is not an action. Use f, x, c, or b or r with an amount.')


def write_hand(hand: Hand) -> str:
    setup = hand.setup
    fields: dict[str, Iterable[int] | None] = {
        "bb": [setup.big_blind],
        "stacks": setup.stacks,
        "blinds": setup.blinds,
        "last": [setup.last_blind],
        "antes": setup.antes if any(setup.antes) else None,
        "rake": (setup.rake.basis_points, setup.rake.cap) if setup.rake else None,
        "payouts": setup.payouts,
        "field": setup.field if setup.field[0] else None,
        "cap": [setup.cap] if setup.cap else None,
        "large-opens": [1] if setup.large_opens else None,
        "small-raises": [1] if setup.small_raises else None,
    }
    written = (f"{name}={','.join(map(str, numbers))}" for name, numbers in fields.items() if numbers is not None)
    parts = (
        " ".join((setup.limit, *written)),
        " ".join(spell(hole) if hole else _UNKNOWN for hole in hand.holes),
        spell(hand.runout),
        " ".join(write_action(move.action) for move in hand.moves),
    )
    return " | ".join(parts).strip()


@lru_cache(256)  # Every request at a table reads its hands again.
def read_hand(line: str) -> Hand:
    try:
        head, holes, board, actions = line.split("|")
        setup = _read_setup(head)
    except PokerError:
        raise
    except (ValueError, KeyError, IndexError, TypeError) as error:
        raise Unreadable("A hand's line is its set-up, hole cards, board and actions, with | between.") from error
    hand = Hand.start(
        setup, (None if hole == _UNKNOWN else parse_cards(hole) for hole in holes.split()), parse_cards(board)
    )
    for word in actions.split():
        hand = hand.act(read_action(word, hand.betting))
    return hand


def _read_setup(text: str) -> Setup:
    limit, *pairs = text.split()
    fields = {
        name: tuple(int(number) for number in numbers.split(",") if number)
        for name, numbers in (pair.split("=") for pair in pairs)
    }
    return Setup(
        limit=Limit(limit),
        big_blind=fields["bb"][0],
        stacks=fields["stacks"],
        blinds=fields["blinds"],
        last_blind=fields["last"][0],
        antes=fields.get("antes", (0,) * len(fields["stacks"])),
        rake=Rake(*fields["rake"]) if "rake" in fields else None,
        payouts=fields.get("payouts"),
        field=(fields["field"][0], fields["field"][1]) if "field" in fields else (0, 0),
        cap=fields["cap"][0] if "cap" in fields else None,
        large_opens=any(fields.get("large-opens", ())),
        small_raises=any(fields.get("small-raises", ())),
    )
