"""Reads the Poker Hand History (PHH) format: one hand in TOML, or many as numbered TOML tables."""

import json
import re
import tomllib
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from functools import partial
from itertools import repeat
from operator import itemgetter
from typing import Any

from coach.histories import refusals
from coach.histories.amounts import read_currency, read_number, read_numbers
from coach.histories.history import History, Skip, Skipped
from coach.histories.quotes import hand_number, quoted
from coach.histories.replay import attempt
from coach.histories.text import LONGEST_HAND, STRAIGHT_QUOTES, USUAL_CARDS, TextLine, read_cards
from coach.histories.transcript import ZERO, Event, SeatedPlayer, Transcript, Verb
from engine.checkpoint import checkpoint
from engine.errors import PokerError, Unreadable
from engine.rules.cards import Cards, plain
from engine.rules.setup import MAX_SEATS, Limit

_FIELDS = (
    "variant|antes|blinds_or_straddles|min_bet|small_bet|big_bet|starting_stacks|actions"
    "|players|hand|level|currency|currency_symbol|finishing_stacks|_live_posts|_antes|_small_raises"
)
_FIELD = re.compile(rf"""["']?({_FIELDS})["']? ?= ?""", re.IGNORECASE)
OPENING = _FIELD.pattern + r"""["'‘“\[]"""
_TABLE = re.compile(r"\[[^\[\],=]{1,80}\](?: ?#.*)?")
_ANY_FIELD = re.compile(r"\w+ ?=")
NUMBERED_TABLE = re.compile(r"\[\d{1,80}\]")
_ENDLESS = re.compile(r"\b\w{100}")  # The time to convert a number grows with the square of its length.
_STRING_OR_COMMENT = re.compile(r"""'[^']*'?|"(?:\\.|[^"\\])*"?|#.*""")

# Apart from their quotes most values are valid JSON, and the JSON parser is twenty times as fast as the TOML one.
_STRING, _NUMBERS = r"""(?:'[^'"\\\n=]*+'|"[^'"\\\n=]*+")""", r"[-0-9., \n]{0,99}+"
_PLAIN = rf"{_STRING}|[-0-9.]{{1,99}}+|\[{_NUMBERS}(?:{_STRING}{_NUMBERS})*+\]"
_PLAIN_FIELD = re.compile(rf"\n{_FIELD.pattern}(?:({_PLAIN})(?=\n))?", re.IGNORECASE)
_JSON = json.JSONDecoder(parse_float=Decimal)
# Lookups for each table size: the players' names, and the commonest actions as they are usually spelt.
_PLAYERS = [{f"p{seat + 1}": seat for seat in range(seats)} for seats in range(MAX_SEATS + 1)]
_WORDS = {"f": Verb.FOLD, "cc": Verb.CHECK_OR_CALL}
_PLAIN_ACTIONS = [
    {f"{player} {word}": (verb, seat) for player, seat in players.items() for word, verb in _WORDS.items()}
    for players in _PLAYERS
]
_DEALS = [{f"d dh {player} ": seat for player, seat in players.items()} for players in _PLAYERS]

_LIMITS = {"NT": Limit.NO_LIMIT, "FT": Limit.FIXED_LIMIT}
_OTHER_GAMES = {
    "NS": "short deck",
    "PT": "pot-limit",
    **dict.fromkeys(("PO", "FO/8"), "Omaha"),
    **dict.fromkeys(("F7S", "F7S/8", "FR"), "stud"),
    **dict.fromkeys(("N2L1D", "F2L3D", "FB"), "draw poker"),
}
_DEEP_BB = 1000  # Stands in for a stack of `inf`.


def first_line(lines: Sequence[TextLine], floor: int, field: int) -> int:
    """The index of the line where the hand with this field starts. Unused fields and a table's name may be above it."""
    while field > floor and _ANY_FIELD.match(lines[field - 1].text):
        field -= 1
    return field - 1 if field > floor and _TABLE.fullmatch(lines[field - 1].text) else field


def starts_afresh(text: str, above: Sequence[TextLine]) -> bool:
    """Whether a new hand starts here: at a numbered table, or at `variant` in joined files that each begin with it."""
    return bool(NUMBERED_TABLE.fullmatch(text)) or (text.startswith("variant") and above[0].text.startswith("variant"))


def read(lines: Sequence[TextLine], hero: str | None) -> Iterator[History | Skip]:
    for hand in _split_hands(lines):
        if sum([len(text) for _, text in hand]) > LONGEST_HAND:
            yield Skip(hand[0].number, refusals.OVERSIZED)
            continue
        found = attempt(partial(_transcribe, _Fields, hand), hero)
        # A hand that fails is read again by the slower parser, which accepts more and knows each field's line.
        yield found if isinstance(found, History) else attempt(partial(_transcribe, _NumberedFields, hand), hero)


def _split_hands(lines: Sequence[TextLine]) -> Iterator[Sequence[TextLine]]:
    """Split at each TOML table, and wherever the first field appears again because files were joined."""
    start, first = 0, None
    for index, (_, text) in enumerate(lines):
        if not index % 1_000:
            checkpoint()
        if text[0] == "[" and _TABLE.fullmatch(text):
            if first or (index and NUMBERED_TABLE.match(lines[start].text)):
                yield lines[start:index]
            start, first = index, None
        elif "=" in text and (first is None or first in text[:30].lower()) and (field := _FIELD.match(text)):
            if field[1].lower() == first:
                yield lines[start:index]
                start = index
            first = first or field[1].lower()
    if first or NUMBERED_TABLE.match(lines[start].text):
        yield lines[start:]


class _Fields:
    """The fast parser, which reads all of a tidy hand's fields at once. It doesn't know which line each is on."""

    def __init__(self, lines: Sequence[TextLine]) -> None:
        self.start = lines[0].number
        found = _PLAIN_FIELD.findall("\n".join(["", *map(itemgetter(1), lines), ""]))
        pairs = ",".join([f"'{key.lower()}':{value}" for key, value in found])
        try:
            self.values: dict[str, Any] = _JSON.raw_decode(f"{{{pairs}}}".replace("'", '"').replace(",\n]", "]"))[0]
        except (ValueError, ArithmeticError):
            self.values = {}
        if len(self.values) != len(found):
            raise Skipped(self.start, "A field is not plain, or is given twice.")

    def __contains__(self, key: str) -> bool:
        return key in self.values

    def __getitem__(self, key: str) -> Any:
        if key not in self.values:
            raise Skipped(self.start, f"This PHH hand is incomplete: it has no `{key}`. Add that field.")
        return self.values[key]

    def line(self, key: str) -> int:
        return self.start

    def numbered(self, key: str) -> Iterable[tuple[int, str]]:
        """Each string in a list field, with its line number."""
        return zip(repeat(self.line(key)), self.strings(key))

    def fault(self, key: str, words: str) -> Skipped:
        return Skipped(self.line(key), f"`{key}` {words}")

    def text(self, key: str) -> str:
        return str(self[key]) if key in self.values else ""

    def amounts(self, key: str, seats: int = 0, infinite: bool = False) -> list[Decimal]:
        """The amounts in a field. With `seats`, one number applies to every seat, and a short list is padded with 0."""
        value = self[key]
        try:
            amounts = read_numbers(value if isinstance(value, list) else [value] * (seats or 1), infinite)
        except Unreadable as error:
            raise self.fault(key, f"must hold numbers. {error}") from error
        if len(amounts) > (seats or MAX_SEATS):
            raise self.fault(key, f"has {len(amounts)} entries, for at most {seats or MAX_SEATS} players.")
        return amounts + [ZERO] * (seats - len(amounts))

    def strings(self, key: str) -> list[str]:
        value = self[key]
        if not isinstance(value, list) or set(map(type, value)) - {str}:
            raise self.fault(key, "must be a list of quoted strings.")
        return value


class _NumberedFields(_Fields):
    """The slow parser, which reads each field by itself. A fault gets its line, and stray text does no harm."""

    def __init__(self, lines: Sequence[TextLine]) -> None:
        self.start = lines[0].number
        self.values: dict[str, list[TextLine]] = {}
        key, depth = "", 0
        for number, text in lines:
            if field := _FIELD.match(text):
                key, depth, text = field[1].lower(), 0, text[field.end() :]
                if key in self.values:
                    raise Skipped(number, f"`{key}` is given twice. Keep one.")
                self.values[key] = []
            elif depth <= 0 or _ANY_FIELD.match(text):
                depth = 0
                continue
            if not text.isascii() and re.match(r"\[? ?[‘“]", text):
                text = text.translate(STRAIGHT_QUOTES)
            bare = _STRING_OR_COMMENT.sub("", text)
            if "=" in bare and not self.values[key] and _FIELD.search(text):
                raise Skipped(number, refusals.FLATTENED)
            if _ENDLESS.search(bare):
                raise Skipped(number, f"`{key}` holds a value too long to be real.")
            depth += bare.count("[") - bare.count("]")
            self.values[key].append(TextLine(number, text))

    def __getitem__(self, key: str) -> Any:
        text = "\n".join([text for _, text in super().__getitem__(key)])
        try:
            return tomllib.loads(f"value = {text}", parse_float=Decimal)["value"]
        except (ValueError, ArithmeticError, RecursionError) as error:
            raise self.fault(key, "is not valid TOML. Check its quotes, commas and brackets.") from error

    def line(self, key: str) -> int:
        return self.values[key][0].number

    def numbered(self, key: str) -> Iterable[tuple[int, str]]:
        strings, lines = self.strings(key), self.values[key]
        numbers = [number for number, text in lines for each in _STRING_OR_COMMENT.findall(text) if each[0] != "#"]
        return zip(numbers, strings, strict=True) if len(numbers) == len(strings) else super().numbered(key)


def _transcribe(parse: type[_Fields], lines: Sequence[TextLine]) -> Transcript:
    fields = parse(lines)
    variant = str(fields["variant"]).upper()
    if variant not in _LIMITS:
        game = _OTHER_GAMES.get(variant, f"the variant {quoted(variant)}, not NT or FT")
        raise Skipped(fields.line("variant"), refusals.other_game(game))

    stacks = fields.amounts("starting_stacks", infinite=True)
    if (seats := len(stacks)) < 2:
        raise fields.fault("starting_stacks", "must list a stack for each of at least two players.")
    blinds = fields.amounts("blinds_or_straddles", seats)
    antes = fields.amounts("_antes" if "_antes" in fields else "antes", seats)
    if "_live_posts" in fields:  # Railbird's own export, which keeps them out of the blinds.
        blinds = [blind or -post for blind, post in zip(blinds, fields.amounts("_live_posts", seats), strict=True)]
    if (big_blind := max(blinds[:2])) <= 0:
        raise fields.fault("blinds_or_straddles", "has no big blind, and Railbird reads only games with one.")
    if variant == "FT" and fields.amounts("small_bet") + fields.amounts("big_bet") != [big_blind, 2 * big_blind]:
        raise fields.fault(
            "small_bet", "must be the big blind and `big_bet` twice that. Railbird reads no other limits."
        )
    if seats == 2:  # Forced bets are listed small blind first, but heads-up p1 is the big blind.
        blinds, antes = blinds[::-1], antes[::-1]

    names = fields.strings("players") if "players" in fields else [""] * seats
    if len(names) != seats:
        raise fields.fault("players", f"has {len(names)} names for {seats} stacks. Give one for each.")
    events = _events(fields.numbered("actions"), seats)
    ends = fields.amounts("finishing_stacks", infinite=True) if "finishing_stacks" in fields else []
    final_stacks = dict(enumerate(ends[:seats]))
    unknown = not all(map(Decimal.is_finite, stacks))
    if max(stacks + ends) > (deep := _DEEP_BB * big_blind):
        deep = max([deep, *filter(Decimal.is_finite, stacks)])
        final_stacks = {seat: end for seat, end in final_stacks.items() if max(stacks[seat], end) <= deep}
        stacks = [min(stack, deep) for stack in stacks]
    if not all(names):
        names = [name or f"p{seat}" for seat, name in enumerate(names, 1)]
    return Transcript(
        site="PHH",
        reference=hand_number(fields.text("hand")),
        line=fields.start,
        currency=fields.text("currency_symbol")[:4] or ((code := fields.text("currency")) and read_currency(code)),
        limit=_LIMITS[variant],
        tournament="level" in fields,
        big_blind=big_blind,
        # A negative blind is a newcomer's post. It is live, and doesn't change who acts first.
        last_blind=seats - 1 - blinds[::-1].index(max(blinds)),
        players=list(map(SeatedPlayer, names, stacks, map(abs, blinds), antes)),
        events=events,
        authored=True,
        small_raises="_small_raises" in fields,
        final_stacks=final_stacks,
        final_line=fields.line("finishing_stacks") if ends else 0,
        assumptions=(f"An unknown stack is taken as {deep / big_blind:,.0f} big blinds.",) if unknown else (),
    )


def _events(actions: Iterable[tuple[int, str]], seats: int) -> list[Event]:
    events, plain_actions, deals, dealt = [], _PLAIN_ACTIONS[seats], _DEALS[seats], Verb.DEALT
    board: Cards = ()
    for line, action in actions:
        if known := plain_actions.get(action):
            events.append(Event(line, known[0], known[1]))
        elif (seat := deals.get(action[:-4])) is not None and (hole := USUAL_CARDS.get(action[-4:])):
            events.append(Event(line, dealt, seat, ZERO, hole))
        else:
            try:
                event = _event(line, action, seats, board)
            except PokerError as error:
                raise Skipped(line, str(error)) from error
            if event and event.seat < 0:
                board = event.cards
            if event and (event.seat >= 0 or len(board) >= 3):
                events.append(event)
    return events


def _event(line: int, action: str, seats: int, board: Cards) -> Event | None:
    players = _PLAYERS[seats]
    match action.partition("#")[0].lower().split():
        case [player, "cbr", amount] if player in players:
            return Event(line, Verb.BET_OR_RAISE, players[player], read_number(amount))
        case ["d", "db", *_] if len(board) >= 5:
            return Event(line, Verb.SECOND_BOARD, cards=board)
        case ["d", "db", *cards]:
            return Event(line, Verb.BOARD, cards=board + read_cards("".join(cards)))
        case [player, word] if player in players and word in _WORDS:
            return Event(line, _WORDS[word], players[player])
        case ["d", "dh", player, *cards] if player in players:
            return Event(line, Verb.DEALT, players[player], cards=_known("".join(cards)))
        case [player, "sm", *cards] if player in players:
            return Event(line, Verb.SHOW, players[player], cards=_known("".join(cards)))
        case []:
            return None
    raise Unreadable(
        f"{quoted(action)} is not an action of this hand. Write p1 to p{seats}, then f, cc, or cbr and an amount."
    )


def _known(letters: str) -> Cards:
    """The cards that are given in full: `As??` has one, and the `-` of `sm -` none."""
    if len(letters) == 4 and letters.isalnum():
        return read_cards(letters)
    cards = re.findall("..?", plain(letters))
    if len(cards) > 2:
        raise Unreadable(f"In hold'em each player has two cards, not {len(cards)}.")
    return read_cards("".join(card for card in cards if "?" not in card))
