"""The filters of /history: reading them from a player's words, and saying them back."""

import re
from collections import defaultdict
from datetime import date
from typing import Any

from coach.api.wire import Refusal
from coach.api.words import listed
from coach.features.progress.dates import spelt, take_dates
from coach.judge.verdict import Grade
from coach.record.facts import FACING
from coach.record.leaks.catalogue import LEAKS
from coach.record.matchup import SEATS, formation_name
from coach.record.search import ERRORS, Search
from engine.errors import PokerError
from engine.rules.betting import Street
from engine.rules.cards import RANKS
from engine.rules.formation import POTS
from engine.rules.positions import SPELLINGS
from engine.rules.ranges import Range

EARLY = SEATS[: SEATS.index("HJ")]
GRADES = {
    "errors": ERRORS,
    "mistakes and blunders": (Grade.MISTAKE, Grade.BLUNDER),
    "blunders": (Grade.BLUNDER,),
    "inaccuracies": (Grade.INACCURACY,),
    "good plays": (Grade.GOOD,),
    "best plays": (Grade.BEST,),
}
_SEATS = {
    **{spelling: (name,) for name, spelling in SPELLINGS.items()},
    r"ep|early(?: position)?": EARLY,
    r"mp|middle position": ("LJ", "HJ"),
    r"lp|late(?: position)?": ("CO", "BTN"),
    r"blinds?": ("SB", "BB"),
}
_PAIRS = "deuces|twos threes|treys fours fives sixes sevens eights nines tens jacks queens kings aces"
_PHRASES: dict[str, dict[str, tuple[Any, ...]]] = {
    "villains": {rf"(?:vs?\.?|versus|against) (?:the )?(?:{words})": seats for words, seats in _SEATS.items()},
    "seats": _SEATS,
    "pots": {
        r"limp(?:ed|s)?|unraised": (0,),
        r"(?:single[ -]?)?raised|srps?": (1,),
        r"(?:3|three)[ -]?bets?|3bp?": (2,),
        r"(?:4|four)[ -]?bets?|4bp?": (3,),
    },
    "multiway": {r"multi[ -]?way": (True,)},
    "streets": {
        r"pre[ -]?flop|before the flop|pre": (Street.PREFLOP,),
        r"post[ -]?flop|after the flop": tuple(Street)[1:],
        **{rf"{street.word}s?": (street,) for street in tuple(Street)[1:]},
    },
    "grades": {
        r"errors?": ERRORS,
        r"mistakes?": GRADES["mistakes and blunders"],
        r"blunders?": (Grade.BLUNDER,),
        r"inaccura(?:cy|cies|te)": (Grade.INACCURACY,),
        r"good": (Grade.GOOD,),
        r"best": (Grade.BEST,),
    },
    "cards": {
        r"(?:pocket )?pairs?": ("22+",),
        **{rf"(?:pocket )?(?:{words})": (rank * 2,) for rank, words in zip(RANKS, _PAIRS.split(), strict=True)},
    },
}
"""For each field of a search, the patterns of its phrases and their values. A phrase comes before any that it holds."""
_FILLER = r"a|the|my|me|i|in|on|from|of|and|or|with|had|only|all|show|play(?:s|ed)?|hands?|pots?|pocket|holding"
_ALSO_CARDS = ("at", "as")
_EXAMPLES = "a seat (BTN), a kind of pot (3-bet), a street, a grade (blunders), cards (AKs, QQ+) or dates (last week)"


def read_filters(text: str, today: date) -> dict[str, Any]:
    """The fields of a search that the words set. Each phrase is struck out once read, and the rest must be cards."""
    words, since, until = take_dates(" ".join(text.lower().split()), today)
    found = defaultdict[str, dict[Any, None]](dict)
    for field, phrases in _PHRASES.items():
        for pattern, values in phrases.items():
            words, count = re.subn(rf"\b(?:{pattern})\b", " , ", words)
            if count:
                found[field] |= dict.fromkeys(values)
    cards = [*found.pop("cards", ()), *_cards(words, text, alone=not (found or since or until))]
    filters: dict[str, Any] = {field: True if field == "multiway" else tuple(each) for field, each in found.items()}
    if cards:
        filters["cards"] = ", ".join(dict.fromkeys(cards))
    if since or until:
        filters |= {"since": since, "until": until}
    return filters


def described(search: Search) -> str:
    """The search's filters in a few words. It is empty if there are none."""
    seats = _seats(search.seats) + (f" vs {_seats(search.villains)}" if search.villains else "")
    parts = (
        search.leak and LEAKS[search.leak].name,
        search.formation and formation_name(search.formation),
        seats.strip(),
        search.multiway and "multiway",
        " or ".join(f"{POTS[raises]}s" for raises in search.pots),
        " or ".join(street.word for street in search.streets),
        search.facing and FACING[search.facing],
        search.action and f"{search.action}s",
        next((name for name, grades in GRADES.items() if {*grades} == {*search.grades}), " or ".join(search.grades)),
        search.cards if len(search.cards) <= 60 else f"{search.cards[:59]}…",
        _dates(search.since, search.until),
    )
    return ", ".join(part for part in parts if part)


def _cards(words: str, typed: str, *, alone: bool) -> list[str]:
    """Each part of a range that is in the words, spelt as usual. "At" is ace-ten only alone, or if it is typed AT."""
    words = re.sub(r"\b([2-9tjqka]{2}) (?:(s)uited|(o)ff ?suit)\b", r"\1\2\3", words.replace("10", "t"))
    words = re.sub(r"(?<!\w)([2-9tjqka][cdhs♣♦♥♠])\ufe0f? ?([2-9tjqka][cdhs♣♦♥♠])\ufe0f?(?!\w)", r"\1\2", words)
    parts = [word for word in re.findall(r"[^\s,;.?!]+", words) if not re.fullmatch(_FILLER, word)]
    if not (alone and len(parts) == 1):
        parts = [word for word in parts if word not in _ALSO_CARDS or re.search(rf"\b{word.upper()}\b", typed)]
    if unread := [f'"{word[:20]}"' for word in parts if not _is_a_range(word)]:
        raise Refusal(f"Railbird can't filter by {listed(unread[:3])}. Try {_EXAMPLES}.")
    return [re.sub("[tjqka]", lambda rank: rank[0].upper(), word) for word in parts]


def _is_a_range(word: str) -> bool:
    try:
        return bool(re.match("[2-9tjqka]", word) and Range.parse(word))
    except PokerError:
        return False


def _seats(seats: tuple[str, ...]) -> str:
    return "early seats" if seats == EARLY else " or ".join(seats)


def _dates(since: date | None, until: date | None) -> str:
    if since and until:
        return spelt(since) if since == until else f"{spelt(since)} to {spelt(until)}"
    return f"since {spelt(since)}" if since else f"until {spelt(until)}" if until else ""
