"""Brings a message to one spelling, so that the patterns needn't know every way to write a card or a seat.

"Should I open ace-king suited under the gun?" becomes "should i open <AKs> @UTG ?". Exact cards become [AhKd].
"""

import re
from dataclasses import dataclass

from engine.rules.cards import PLURALS, RANK_NAMES, RANKS, SUITS, SYMBOLS
from engine.rules.positions import IN_QUESTIONS

NUMBER = r"\d{1,9}(?:\.\d{1,4})?"
_RANK = r"(?:10|[2-9tjqka])"
_CARD = rf"{_RANK}[cdhs]"
_SUIT_NAMES = dict(zip(("club", "diamond", "heart", "spade"), SUITS, strict=True))
_NAMES = dict(zip(RANK_NAMES, RANKS, strict=True)) | {"deuce": "2"}
_PAIRS = dict(zip(PLURALS, RANKS, strict=True)) | {"deuces": "2", "rockets": "A", "cowboys": "K"}
_NAME, _SUITED = "|".join(_NAMES), r"(?:[ -]?(?P<suits>suited|off ?suit(?:ed)?|off|s|o))?"
_SHORT_FORMS = {
    r"\b(what|who|how|that|it|there|he|she)'?s\b": r"\1 is",
    r"\b(?:wat|wut|wht|wtf|what the (?:heck|hell))\b": "what",
    r"\b(i|he|she|they|we)'d\b|\b(i)d\b": r"\1\2 had",
    r"\bi'?m\b": "i am",
    r"\b(should|would|could)(?:'?ve| of|a)\b": r"\1 have",
    r"\b(do|does|did|was|were|is|should|would|could|had)n'?t\b": r"\1 not",
    r"\b(three|four|five)[ -]?bet": lambda found: f"{_NAMES[found[1]]}bet",
    r"\b([345])[ -]?b(?:et|\b)": r"\1bet",
    r"\bc[ -]bet": "cbet",
    r"\ball[ -]?in\b": "all-in",
    r"\bpre[ -]?flop\b|\bbefore the flop\b|\bpre\b": "preflop",
    r"\bversus\b|\bv\b\.?|\bvs\.": "vs",
    r"\bu\b": "you",
    r"(?<=\d),(?=\d{3}\b)": "",
    r"(?<=\d) ?(?:big blinds?|bbs?|bigs|blinds)\b": "bb",
    r"(?<=\d) ?(?:percent|per cent|%)": "%",
}
_COURTESY = re.compile(
    r"^(?:(?:ok(?:ay)?|so|and|but|well|hm+|um+|wait|hey|hi|hello|yo|thanks|sorry|oops|coach|railbird|please|pls"
    r"|quick question|(?:can|could|would|will) you|i (?:was )?wonder(?:ing)?|do you know)\b[ ,.:!]*)+(?=\w|[<\[@])"
    r"|[ ,]+(?:please|pls|plz|thanks|coach|railbird|mate|man|bro|lol|exactly)(?=\W*$)"
)
# Two digits are an amount where these stand beside them, and otherwise a hand such as 72 or 99.
_BEFORE_AN_AMOUNT = re.compile(
    r"(?:[$€£/.]|\b(?:to|bets?|betting|pot|into|of|for|called|raised|win|not|is|was|were|it|stacks?|with only) )$"
)
_AFTER_AN_AMOUNT = re.compile(r"[%/$€£]|\.\d| (?:outs?|into|to|chips|dollars|deep|effective|behind|each|in the pot)\b")


@dataclass(frozen=True, slots=True)
class Wording:
    text: str

    def has(self, pattern: str) -> re.Match[str] | None:
        """Finds a pattern as whole words."""
        return re.search(rf"(?<!\w)(?:{pattern})(?!\w)", self.text)

    def only(self, pattern: str) -> re.Match[str] | None:
        """Matches a pattern against the whole message, apart from its punctuation at either end."""
        return re.fullmatch(rf"[^\w<\[@]*(?:{pattern})[^\w>\]]*", self.text)

    def first_of(self, patterns: dict[str, str]) -> str:
        """The key of the first pattern in the table that the message has, or else the empty string."""
        return next((key for key, pattern in patterns.items() if self.has(pattern)), "")

    def after(self, found: re.Match[str]) -> "Wording":
        return Wording(self.text[found.end() :].strip())

    def without(self, pattern: str) -> "Wording":
        return Wording(" ".join(re.sub(rf"(?<!\w)(?:{pattern})(?!\w)", " ", self.text).split()))

    @property
    def hands(self) -> list[str]:
        """The starting hands, as a range writes them. A lone 9s is read as nines."""
        found = re.findall(r"<(.+?)>|\[(\w{4})\]|\[(\w)s\]", self.text)
        return [named or exact or 2 * pair for named, exact, pair in found]

    @property
    def board(self) -> str:
        """Three or more exact cards in a row, and any single cards that come after them."""
        found = re.search(r"\[(\w{6,})\]", self.text)
        return found[1] + "".join(re.findall(r"\[(\w\w)\]", self.after(found).text)) if found else ""

    @property
    def seats(self) -> list[str]:
        return re.findall(r"@([A-Z]+(?:\+\d)?)", self.text)

    @property
    def board_cards(self) -> str:
        """What is said to have come on a street: exact cards, ranks, a suit, "blank" or "paired"."""
        if found := re.search(r"\[(\w+)\]", self.text):
            return found[1]
        if found := self.has(rf"({_RANK})[ -]?({_RANK})[ -]?({_RANK})r?"):
            return _ranks("".join(found.groups()))
        if found := self.has(rf"(?:an?|the|another) ({_NAME}|{_RANK})|(ace|king|queen|jack)"):
            return _NAMES.get(found[1] or found[2]) or _ranks(found[1])
        if found := self.has(rf"({'|'.join(_SUIT_NAMES)})s?"):
            return _SUIT_NAMES[found[1]]
        return self.first_of({"blank": r"blank\w*|brick\w*", "paired": r"pair(?:ed|s)"})


def plain_words(message: str) -> str:
    """A message in lower case, with its short forms written out and without its opening and closing courtesies."""
    text = " ".join(re.sub(r"[<>\[\]@*_`\"“”\ufe0e\ufe0f]", " ", message.replace("’", "'")).lower().split())
    for short, long in _SHORT_FORMS.items():
        text = re.sub(short, long, text)  # type: ignore[call-overload]
    return _COURTESY.sub("", text)


def wording_of(message: str) -> Wording:
    # In capitals AT is ace-ten, and not the word.
    text = plain_words(re.sub(r"\bAT\b", "A10", message) if not message.isupper() else message)
    text = _mark_hands(_mark_cards(text))
    for seat, spellings in IN_QUESTIONS.items():
        text = re.sub(rf"(?<![\w@])(?:the )?(?:{spellings})(?:'s)?(?!\w)", f"@{seat}", text)
    return Wording(" ".join(re.sub(r"([?!,;:]|\.(?!\d))", r" \1 ", text).split()))


def _mark_cards(text: str) -> str:
    def run_of_cards(found: re.Match[str]) -> str:
        is_a_word = found[0] in ("as", "ah", "ad") and not re.search(
            r"\b(?:the|was|were|been) $", text[: found.start()]
        )
        cards = re.findall(rf"({_RANK})([cdhs])", found[0])
        return found[0] if is_a_word else f"[{''.join(_ranks(rank) + suit for rank, suit in cards)}]"

    text = text.translate(str.maketrans(SYMBOLS, SUITS))
    spelt = rf"\b({_NAME}|{_RANK}) of ({'|'.join(_SUIT_NAMES)})s\b"
    text = re.sub(spelt, lambda found: _NAMES.get(found[1], found[1]).lower() + _SUIT_NAMES[found[2]], text)
    return re.sub(rf"(?<![\w']){_CARD}(?:[ ,-]?{_CARD})*(?![\w'])", run_of_cards, text)


def _mark_hands(text: str) -> str:
    def written(found: re.Match[str]) -> str:
        ranks, amount = _ranks(found[1] + found[2]), (found[1] + found[2]).isdigit() and not found["suits"]
        if amount and (len(found[0]) == 3 or "-" in found[0] or _is_an_amount(found)):
            return found[0]
        return found[0] if found[0] == "at" else _hand(ranks, found["suits"], found["up"])

    def spoken(found: re.Match[str]) -> str:
        return _hand(_NAMES[found[1]] + _NAMES[found[2]], found["suits"])

    text = re.sub(rf"(?<![\w\[])(?:pocket )?({_RANK})-?({_RANK}){_SUITED}(?P<up>\+)?(?![\w\]])", written, text)
    text = re.sub(rf"\b({_NAME})[ -]({_NAME}){_SUITED}\b", spoken, text)
    pair = rf"\b(?:pocket |a pair of )?(?:({'|'.join(_PAIRS)})|({_RANK})'s)\b"
    text = re.sub(pair, lambda found: _hand(2 * (_PAIRS[found[1]] if found[1] else _ranks(found[2]))), text)
    return re.sub(r"\b(?:an? )?random(?: hands?| cards)?\b|\bany two(?: cards)?\b", "<random>", text)


def _is_an_amount(found: re.Match[str]) -> bool:
    text = found.string
    if re.match(r" (?:vs|against|good|playable|worth|an? (?:fold|call|raise|open))\b", text[found.end() :]):
        return False
    return bool(_BEFORE_AN_AMOUNT.search(text[: found.start()]) or _AFTER_AN_AMOUNT.match(text[found.end() :]))


def _ranks(text: str) -> str:
    return text.replace("10", "T").upper()


def _hand(ranks: str, suits: str | None = None, upwards: str | None = None) -> str:
    high, low = sorted(ranks, key=RANKS.index, reverse=True)
    return f"<{high}{low}{suits[0] if suits and high != low else ''}{upwards or ''}>"
