"""Reads the words of a topic as a filter: which table, which spots at it, and how far each is played."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from coach.api.wire import Refusal
from coach.api.words import listed, number
from coach.features.trainer import phrases
from coach.features.trainer.phrases import ALWAYS_USUAL, AMOUNTS, FILLER, PHRASES, SYNONYMS, Phrase, SpotTest
from coach.features.trainer.spot_types import SpotType
from engine.lazy import cached_property
from engine.rules.cards import Cards, parse_cards, plain, spell
from engine.rules.games import Game
from engine.rules.setup import USUAL_CAP, Limit, Rake, Setup
from engine.rules.sizes import PUSH_OR_FOLD_BB

RAKE_CAP_BB = 4
_BIG_BLIND, _TOURNAMENT_ANTE_BB = 100, 0.1
_DEPTHS = {phrases.PUSH_OR_FOLD: (5, 7, 8, 10, 12), phrases.TOURNAMENTS: (15, 20, 25, 30, 40, 60)}
"""The stacks that take turns, in big blinds, where the topic gives none. In other games they are 100."""
_FULL_RING = ("UTG+1", "UTG+2", "LJ")
_SAME_SEAT = {(2, "BTN"): "SB", (6, "LJ"): "UTG", (5, "HJ"): "UTG", (4, "CO"): "UTG"}
_FLOP = re.compile(r"\b(?:(?:10|[2-9tjqka])[cdhs] ?){3}\b")
_ORDER = (
    *("seat", "villain", "street", "side", "play", "pot", "crowd", "flop", "height", "draws", "suits", "pairing"),
    *("depth", "game", "players", "open", "ante", "rake", "straddle", "length"),
)
"""The order of the facets in a name."""


@dataclass(frozen=True)
class SpotFilter:
    named: Mapping[str, tuple[str, ...]] = field(compare=False)
    """The names of the topic's phrases, by facet."""
    name: str
    """It is read back as the same filter."""

    @classmethod
    def of(cls, named: Mapping[str, tuple[str, ...]]) -> "SpotFilter":
        name = ", ".join(" or ".join(named[facet]) for facet in _ORDER if facet in named)
        return cls(named, name.replace(", vs ", " vs "))

    def fits(self, spot_type: SpotType) -> bool:
        return all(any(phrase.spots(spot_type) for phrase in facet) for facet in self._facets)

    def fits_flop(self, flop: Cards) -> bool:
        return all(any(phrase.flops(flop) for phrase in facet) for facet in self._facets)

    @property
    def usually(self) -> list[SpotTest]:
        """What goes without saying, with the narrowest phrases' say first."""
        alone = (facet[0] for facet in self._facets if len({phrase.usually for phrase in facet}) == 1)
        return [*(test for phrase in alone for test in phrase.usually), *ALWAYS_USUAL]

    @property
    def flop(self) -> Cards:
        """The very flop, if one was named."""
        return parse_cards(self._first("flop"))

    @property
    def length(self) -> str:
        """How far a hand is played: `WHOLE_HAND`, `ONE_STREET`, or nothing for one decision."""
        return self._first("length")

    @property
    def strong(self) -> bool | None:
        """Whether the player's hand is to be ahead of most of the opponent's range. None if either will do."""
        plays = self.named.get("play")
        return True if plays == (phrases.VALUE_BETTING,) else False if plays == (phrases.BLUFFING,) else None

    @property
    def game(self) -> Game:
        name = self._first("game")
        return Game.CASH if not name else Game.TOURNAMENT if name in _DEPTHS else Game.LIMIT

    @property
    def open_to(self) -> int | None:
        """The chips that the first raise is to, if its size was named."""
        return round(self._amount("open") * _BIG_BLIND) or None

    @property
    def players(self) -> int:
        seats = " ".join((*self.named.get("seat", ()), *self.named.get("villain", ())))
        return int(self._amount("players")) or (9 if any(seat in seats for seat in _FULL_RING) else 6)

    @property
    def setups(self) -> list[Setup]:
        """The tables to deal at. There are several only where the stacks are left open."""
        depths = [self._amount("depth")] if "depth" in self.named else _DEPTHS.get(self._first("game"), (100,))
        ante = (
            _TOURNAMENT_ANTE_BB if self.game is Game.TOURNAMENT and "ante" not in self.named else self._amount("ante")
        )
        straddles = [2 * _BIG_BLIND] if "straddle" in self.named else []
        return [
            replace(
                Setup.standard(
                    [round(depth * _BIG_BLIND)] * self.players, ante=round(ante * _BIG_BLIND), straddles=straddles
                ),
                rake=Rake(round(100 * self._amount("rake")), RAKE_CAP_BB * _BIG_BLIND)
                if "rake" in self.named
                else None,
                payouts=() if self.game is Game.TOURNAMENT else None,
                limit=Limit.FIXED_LIMIT if self.game is Game.LIMIT else Limit.NO_LIMIT,
                cap=USUAL_CAP if self.game is Game.LIMIT else None,
                large_opens="open" in self.named,
            )
            for depth in depths
        ]

    @cached_property
    def _facets(self) -> list[list[Phrase]]:
        return [[PHRASES[facet][name] for name in self.named[facet]] for facet in PHRASES if facet in self.named]

    def _first(self, facet: str) -> str:
        return self.named.get(facet, ("",))[0]

    def _amount(self, facet: str) -> float:
        found = re.match(r"[\d.]+", self._first(facet))
        return float(found[0]) if found else 0


def plain_words(text: str) -> str:
    """The text in lower case, with one space between words and no other mark but a decimal point.

    A choice's id can't hold a point, so it has an underscore in its place.
    """
    text = re.sub(r"(?<=\d)_(?=\d)", ".", text)
    text = re.sub(r"(?i)(?:10|[2-9tjqka])[♣♦♥♠]\ufe0f?", lambda card: plain(card[0]), re.sub("['’]", "", text))
    return " ".join(re.findall(r"(?:\d+\.(?=\d))?[^\W_]+", re.sub(r"(?<=\d),(?=000\b)", "", text.lower())))


def read_filter(words: str) -> SpotFilter | None:
    """Reads `plain_words`, or returns None if any is neither filler nor part of a phrase.

    Each phrase is struck out as it is read. Terms that no table could have are refused.
    """
    named: dict[str, tuple[str, ...]] = {}
    for pattern, meaning in SYNONYMS.items():
        words = re.sub(rf"\b(?:{pattern})\b", meaning, words)
    if flop := _FLOP.search(words):
        named["flop"], words = (spell(parse_cards(flop[0])),), words.replace(flop[0], " ", 1)
    for facet, amount in AMOUNTS.items():
        if found := re.search(rf"(?<!\.)\b{amount.pattern}\b", words):
            if not amount.least <= float(found[1]) <= amount.most:
                raise Refusal(amount.what)
            named[facet], words = (amount.name.format(number(float(found[1]))),), words.replace(found[0], " ", 1)
    for facet, of_facet in PHRASES.items():
        for name, phrase in of_facet.items():
            words, count = re.subn(rf"\b(?:{phrase.pattern})\b", " ", words)
            named |= {facet: (*named.get(facet, ()), name)} if count else {}
    if not all(re.fullmatch(FILLER, word) for word in words.split()):
        return None
    return _checked(_seated(SpotFilter.of(named)))


def _seated(wanted: SpotFilter) -> SpotFilter:
    """Gives each seat the name that it has at this size of table, and refuses one that isn't there."""
    named, players = dict(wanted.named), wanted.players
    positions = Setup.standard([1] * players).positions
    for facet, lead in (("seat", ""), ("villain", "vs ")):
        seats = [
            _SAME_SEAT.get((players, name.removeprefix(lead)), name.removeprefix(lead)) for name in named.get(facet, ())
        ]
        if absent := next((seat for seat in seats if seat.isupper() and seat not in positions), None):
            raise Refusal(f"{absent} is not a seat at a table of {players}. The seats are {listed(list(positions))}.")
        if seats:
            named[facet] = tuple(name for name in PHRASES[facet] if name.removeprefix(lead) in seats)
    return SpotFilter.of(named)


def _checked(wanted: SpotFilter) -> SpotFilter:
    named = wanted.named
    if "rake" in named and wanted.game is Game.TOURNAMENT:
        raise Refusal("A tournament's pots have no rake.")
    if wanted.game is not Game.CASH and named.keys() & {"straddle", "open"}:
        raise Refusal("A straddle and the size of the open are only for no-limit cash.")
    if "straddle" in named and wanted.players < 4:
        raise Refusal("A straddle needs at least 4 players.")
    if phrases.PUSH_OR_FOLD in named.get("game", ()) and wanted.setups[0].stacks[0] > PUSH_OR_FOLD_BB * _BIG_BLIND:
        raise Refusal(f'Push or fold is for up to {PUSH_OR_FOLD_BB} big blinds. Try "{named["depth"][0]} tournament".')
    return wanted
