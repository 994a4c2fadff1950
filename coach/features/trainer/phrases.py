"""The phrases of which a topic is made: the words for each, and the spots that it names."""

from collections.abc import Callable
from dataclasses import dataclass

from coach.features.trainer.spot_types import SpotType
from engine.equity.texture import Texture
from engine.rules.betting import Street
from engine.rules.cards import RANK_NAMES, Cards
from engine.rules.positions import IN_QUESTIONS

SpotTest = Callable[[SpotType], bool]


@dataclass(frozen=True, slots=True)
class Phrase:
    pattern: str
    spots: SpotTest = lambda _: True
    usually: tuple[SpotTest, ...] = ()
    """What goes without saying. Each of these narrows the topic too, unless that would leave nothing."""
    flops: Callable[[Cards], bool] = lambda _: True


@dataclass(frozen=True, slots=True)
class Amount:
    """A phrase with a number in it, such as "40 bb"."""

    pattern: str
    name: str
    least: float
    most: float
    what: str


AGAINST = r"(?:vs?|versus|against|facing) (?:an? |the )?"
FILLER = (
    r"an?|the|my|in|on|at|as|from|of|to|and|or|with|play(?:ing)?|spots?|decisions?|hands?|pots?|practi[cs]e"
    r"|defen[cs]e|defend(?:ing)?|opens?|raises?|bets?|drills?|train(?:er|ing)?|cash|games?|stacks?|effective|boards?"
)
PUSH_OR_FOLD, TOURNAMENTS, FIXED_LIMIT, CALL_DOWNS = "push or fold", "tournaments", "fixed-limit", "limit call-downs"
BLUFFING, VALUE_BETTING = "bluffing", "value betting"
ONE_STREET, WHOLE_HAND = "whole street", "whole hand"

_NUMBER = r"(\d{1,9}(?:\.\d{1,3})?)"
AMOUNTS = {
    "rake": Amount(rf"{_NUMBER} rake", "{}% rake", 1, 20, "A rake is 1 to 20 percent."),
    "ante": Amount(rf"{_NUMBER} antes?", "{} ante", 0, 1, "An ante is up to 1 big blind from each player."),
    "open": Amount(r"(\d(?:\.\d)?) ?(?:x|bb) opens?", "{}x opens", 2, 6, "An open is to between 2 and 6 big blinds."),
    "depth": Amount(
        rf"{_NUMBER} ?(?:bbs?|big blinds)(?: deep)?", "{} bb", 2, 1_000, "Stacks are 2 to 1,000 big blinds."
    ),
    "players": Amount(r"(\d{1,9}) ?(?:max|handed|players)", "{} players", 2, 9, "A table has 2 to 9 players."),
}
SYNONYMS = {
    r"three(?= ?bet)": "3",
    r"four(?= ?bet)": "4",
    r"no limit|nlhe?|no rake|heads up(?= pots?)|one decision|any (?:flops?|boards?|streets?)": "",
    r"heads up|hu": "2 players",
    r"no antes?": "0 ante",
    r"full ring": "9 players",
    r"(?<!bb )(?<!blinds )deep": "200 bb",
    r"(?<!\d )raked?": "5 rake",
    r"(?<!\d )antes?": "0.1 ante",
    r"charts?(?: edges)?|edges": "preflop",
    r"early(?! position)": "early position",
}

_BLINDS = {"SB", "BB"}
_CBET, _BARREL = r"(?:c|continuation) ?bet", r"(?:(?:double|triple|second|third) )?barrel"


def _preflop(at: SpotType) -> bool:
    return not at.street


def _postflop(at: SpotType) -> bool:
    return bool(at.street)


def _single_raised(at: SpotType) -> bool:
    return at.raises == 1


def _unbet(at: SpotType) -> bool:
    return bool(at.street) and not at.facing


def _leading(at: SpotType) -> bool:
    return _unbet(at) and at.lead == at.seat


def _bet_into(at: SpotType) -> bool:
    return bool(at.street) and at.facing == 1


def _continued(at: SpotType) -> bool:
    return _bet_into(at) and at.bettor == at.lead


def _squeezing(at: SpotType) -> bool:
    return at.open_called and (at.raises == 2 and at.raiser if at.street else at.raises == 1)


def _isolating(at: SpotType) -> bool:
    return bool(at.limpers) and (at.raises == 1 and at.raiser if at.street else not at.raises)


def _on(street: Street) -> SpotTest:
    return lambda at: at.street is street


def _raised_preflop(times: int) -> SpotTest:
    return lambda at: not at.street and at.raises == times


def _seat(name: str) -> SpotTest:
    return lambda at: at.seat == name


def _villain(name: str) -> SpotTest:
    return lambda at: name in at.villains


def _board(pattern: str, flops: Callable[[Cards], bool]) -> Phrase:
    return Phrase(pattern, _postflop, flops=flops)


def _topped_by(rank: int) -> Callable[[Cards], bool]:
    return lambda flop: max(flop) // 4 == rank


_FORMATION = (_postflop, _single_raised)
PHRASES: dict[str, dict[str, Phrase]] = {
    "length": {
        WHOLE_HAND: Phrase(r"(?:whole|full|entire) hands?|to showdown"),
        ONE_STREET: Phrase(r"(?:whole|full|one|a) streets?"),
    },
    "straddle": {"straddle": Phrase(r"straddle[ds]?")},
    "game": {
        PUSH_OR_FOLD: Phrase(r"(?:push|shove|jam) ?(?:or )?fold|short stacks?", _preflop),
        TOURNAMENTS: Phrase(r"tournaments?|tourneys?|mtts?|sngs?"),
        CALL_DOWNS: Phrase(
            r"(?:(?:fixed )?limit )?call(?:ing)? ?downs?", lambda at: at.street >= Street.TURN and at.facing > 0
        ),
        FIXED_LIMIT: Phrase(r"(?:fixed )?limit|lhe|flhe"),
    },
    "pairing": {"paired boards": _board(r"paired", lambda flop: Texture.of(flop).paired)},
    "suits": {
        "monotone boards": _board(r"mono(?:tone)?", lambda flop: Texture.of(flop).suited == 3),
        "two-tone boards": _board(r"(?:two|2) ?tone", lambda flop: Texture.of(flop).suited == 2),
        "rainbow boards": _board(r"rainbow", lambda flop: Texture.of(flop).suited == 1),
    },
    "draws": {
        "connected boards": _board(r"connected", lambda flop: Texture.of(flop).straights),
        "wet boards": _board(r"wet|drawy", lambda flop: Texture.of(flop).wet),
        "dry boards": _board(r"dry", lambda flop: not Texture.of(flop).wet),
    },
    "height": {
        **{
            f"{name}-high boards": _board(rf"(?:{name}|{name[0]}) high", _topped_by(RANK_NAMES.index(name)))
            for name in ("ace", "king", "queen", "jack", "ten")
        },
        "low boards": _board(r"low", lambda flop: max(flop) // 4 <= RANK_NAMES.index("nine")),
    },
    "crowd": {"multiway": Phrase(r"multi ?way|(?:3|three) ?way", lambda at: len(at.villains) > 1, (_postflop,))},
    "pot": {
        "4-bet pots": Phrase(r"4 ?bet pots?|4bp", lambda at: at.raises >= 3, (_postflop,)),
        "3-bet pots": Phrase(r"3 ?bet pots?|3bp", lambda at: at.raises == 2, (_postflop,)),
        "squeezed pots": Phrase(r"squeezed? pots?", lambda at: at.open_called and at.raises == 2, (_postflop,)),
        "single-raised pots": Phrase(r"(?:single )?raised pots?|srps?", _single_raised, (_postflop,)),
        "limped pots": Phrase(r"limped", lambda at: not at.raises and bool(at.limpers), (_postflop,)),
    },
    "play": {
        "facing a squeeze": Phrase(
            rf"{AGAINST}squeezes?", lambda at: at.open_called and at.raises == 2 and not at.raiser, (_preflop,)
        ),
        "squeeze": Phrase(r"squeez(?:es?|ing)", _squeezing, (_preflop,)),
        "isolating limpers": Phrase(
            rf"iso(?:lat(?:e|ing|ion))?(?: (?:a )?limp(?:er)?s?)?|{AGAINST}limp(?:er)?s?|limpers",
            _isolating,
            (_preflop,),
        ),
        "facing a 4-bet": Phrase(rf"{AGAINST}4 ?bets?|5 ?bet(?:s|ting)?", _raised_preflop(3)),
        "facing a 3-bet": Phrase(rf"{AGAINST}3 ?bets?|3 ?bet defen[cs]e|4 ?bet(?:s|ting)?", _raised_preflop(2)),
        "facing an open": Phrase(rf"{AGAINST}(?:open|steal)s?|3 ?bet(?:s|ting)?", _raised_preflop(1)),
        "facing a c-bet": Phrase(rf"{AGAINST}{_CBET}s?", _continued, (_on(Street.FLOP),)),
        "facing a barrel": Phrase(rf"{AGAINST}{_BARREL}s?", lambda at: _continued(at) and at.street > Street.FLOP),
        "facing an all-in": Phrase(rf"(?:{AGAINST})?(?:all ?in|shove|jam)s?", lambda at: at.all_in, (_preflop,)),
        "facing a raise": Phrase(rf"{AGAINST}(?:check )?raises?", lambda at: at.facing > bool(at.street)),
        "bluff-catching": Phrase(
            r"bluff ?catch(?:ing|ers?)?|hero calls?", lambda at: _bet_into(at) and at.street is Street.RIVER
        ),
        "facing a bet": Phrase(
            rf"{AGAINST}bets?|call(?:s|ing)?|fold(?:s|ing)?", lambda at: at.facing == 1, (_postflop,)
        ),
        "check-raising": Phrase(r"check ?rais(?:es?|ing)", lambda at: _bet_into(at) and not at.last),
        "c-betting": Phrase(rf"{_CBET}(?:s|ting)?", _leading, (_on(Street.FLOP),)),
        "barrelling": Phrase(rf"{_BARREL}(?:s|l?ing)?", lambda at: _leading(at) and at.street > Street.FLOP),
        BLUFFING: Phrase(r"bluff(?:s|ing)?", _unbet),
        VALUE_BETTING: Phrase(r"(?:thin )?value(?: betting)?", _unbet),
        "check or bet": Phrase(r"check(?:s|ing)?|betting", _unbet),
        "first in": Phrase(r"first in|rfi|opening|starting hands|steal(?:s|ing)?", lambda at: not at.villains),
    },
    "side": {
        "out of position": Phrase(r"out of position|oop", lambda at: not at.last),
        "in position": Phrase(r"in position|ip", lambda at: at.last),
    },
    "street": {
        "preflop": Phrase(r"pre ?flop|before the flop|pre", _preflop),
        "postflop": Phrase(r"post ?flop|after the flop", _postflop),
        **{street.word: Phrase(rf"{street.word}s?", _on(street)) for street in list(Street)[1:]},
    },
    "villain": {
        f"vs {seat}": Phrase(rf"{AGAINST}(?:{words})", _villain(seat), _FORMATION)
        for seat, words in IN_QUESTIONS.items()
    },
    "seat": {
        **{seat: Phrase(words, _seat(seat)) for seat, words in IN_QUESTIONS.items()},
        "blind vs blind": Phrase(rf"bvb|blinds? {AGAINST}blinds?", lambda at: at.villains | {at.seat} == _BLINDS),
        "the blinds": Phrase(r"blinds?", lambda at: at.seat in _BLINDS),
    },
}
"""By facet and then by name, in the order of reading. A phrase that contains another must come before it.

A topic's phrases of one facet are alternatives. Stored questions name their topics, so a name must stay readable.
"""
ALWAYS_USUAL: tuple[SpotTest, ...] = (
    lambda at: not at.limpers,
    lambda at: at.seat not in at.limpers - _BLINDS,
    lambda at: len(at.villains) < 2 or (bool(at.limpers) and not at.street),
    lambda at: not (at.open_called and at.raises > 1),
)
"""What goes without saying in any topic: nobody has limped, least of all the player, and the pot is heads-up."""
