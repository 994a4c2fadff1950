"""What a player says of an opponent: their type, their habits, or their range."""

import re

from coach.histories.typed.scanner import Match, Scanner, phrase, require
from coach.histories.typed.story import Role, Who

_VERY = r"(?:very|super|really|extremely|ultra|hyper)"
_TRAIT = (
    rf"(?:{_VERY}|pretty|fairly|tight|loose|aggressive|aggro|passive|solid|good|bad|old|older|young|unknown|weak|strong"
    r"|main|nitty|short|sticky|splashy|known|total|huge)"
)
_TYPE = (
    r"(?:reg(?:ular)?|fish|nit|rock|whale|maniac|(?:calling )?station|lag|tag|pro|rec|omc|old man coffee|unknown|player"
    r"|guy|man|woman|lady|kid)"
)
SOMEONE = rf"(?:{_TRAIT}[ -]){{0,3}}{_TYPE}(?! (?:call|fold|check|bet|raise|limp)\b)"  # "Fish call" is plural.
_WORDS = {
    "nit": r"nit|rock",
    "calling-station": r"station",
    "maniac": r"maniac",
    "lag": r"lag",
    "old-man": r"omc|old man coffee",
    "gto-reg": r"(?<!bad )(?<!weak )reg(?:ular)?|pro|tag|solid|good|strong",
    "very passive": rf"{_VERY}[ -]passive",
    "very aggressive": rf"{_VERY}[ -]agg(?:ressive|ro)",
    "very tight": rf"{_VERY}[ -](?:tight|nitty)|nitty",
    "very loose": rf"{_VERY}[ -]loose|whale",
    "passive": r"passive",
    "aggressive": r"agg(?:ressive|ro)",
    "tight": r"tight",
    "loose": r"loose|fish|splashy",
    "seldom folds": r"sticky",
}
"""Each read and the words for it. One that contains another comes first."""
_HABITS = {
    "never bluffs": r"never(?: ever)? bluffs|(?:does not|doesn'?t)(?: ever)? bluff|(?:is )?never bluffing",
    "seldom bluffs": r"(?:rarely|seldom|hardly ever|almost never) bluffs|under-?bluffs",
    "bluffs a lot": r"bluffs (?:a lot|a ton|too much|often)|(?:likes|loves) to bluff|over-?bluffs",
    "seldom folds": r"(?:never|rarely|seldom) folds|(?:does not|doesn'?t|can'?t|hates to) fold",
    "folds a lot": r"folds (?:a lot|too much|too often)|over-?folds",
}
_CLASS = r"(?:[2-9TJQKA]{2}[so]?(?:\+|-[2-9TJQKA]{2}[so]?)?)"
_RANGE = rf"[{{\[]?(?P<range>{_CLASS}(?:(?:, ?(?:and |or )?| and | or | ?/ ?){_CLASS}){{0,30}})[}}\]]?"
_ENDS = r"(?= ?(?:[,.;!)\]]|$)| and\b)"


def habits_in(words: str) -> list[str]:
    found = []
    for habit, pattern in _WORDS.items():
        words, count = re.subn(rf"\b(?:{pattern})\b", " ", words, flags=re.IGNORECASE)
        found += [habit] if count else []
    return found


def _opponent(scan: Scanner) -> Who:
    require(len(scan.subject) == 1 and scan.subject[0].count == 1)
    require(scan.subject[0].role not in (Role.HERO, Role.NEXT, Role.ALL))
    return scan.subject[0]


@phrase(rf"(?P<lead>(?:is |was )?(?:an? )?)(?:{SOMEONE}|(?<!\ba ){_TRAIT}(?:[ -]{_TRAIT}){{0,2}})")
def description(scan: Scanner, found: Match) -> None:
    """What kind of player the subject is."""
    require(len(scan.subject) == 1 and not scan.acted and scan.subject[-1] is not scan.story.hero)
    require(scan.link != "and" or scan.in_brackets)
    require(scan.in_brackets or scan.bare or "s " in found["lead"] or not re.search(_TYPE, found[0], re.IGNORECASE))
    scan.subject[0].habits += habits_in(found[0]) if scan.link != "unknown" else []
    scan.bare, scan.acted = False, "s " in found["lead"] and not scan.followed_by(r",| (?:in|on|with|from) ")


@phrase(rf"(?:{'|'.join(_HABITS.values())}){_ENDS}")
def habit(scan: Scanner, found: Match) -> None:
    """A habit that is said with no condition. "Never bluffs the river" is left for the player to place."""
    require(scan.link != "unknown")
    said = next(key for key, pattern in _HABITS.items() if re.fullmatch(pattern, found[0], re.IGNORECASE))
    _opponent(scan).habits.append(said)
    scan.bare, scan.act, scan.acted = False, None, not (scan.in_brackets or scan.link == "and") or scan.acted


@phrase(rf"(?P<own>(?:with |has )?(?:a )?)range(?: of| is| here is|:| ?=)? {_RANGE}{_ENDS}")
@phrase(rf"(?:his|her|villain'?s|v'?s) range(?: here)?(?: is|:| ?=) {_RANGE}{_ENDS}")
@phrase(rf"(?P<guess>(?:i|we) put (?:him|her|villain|v) on )(?P<called>a range of )?{_RANGE}{_ENDS}")
def stated_range(scan: Scanner, found: Match) -> None:
    """To put someone on one hand is a guess at their cards and no range, so it doesn't grade."""
    from engine.rules.ranges import Range  # It loads numpy, which reading a hand otherwise does without.

    parts, said = re.findall(_CLASS, found["range"], re.IGNORECASE), found.groupdict()
    hands = ",".join(part.upper().replace("S", "s").replace("O", "o") for part in parts)
    require(scan.link != "unknown" and len(hands) <= 200)
    require(not said.get("guess") or said["called"] or len(parts) > 1 or len(hands) > 3 or hands.endswith("+"))
    Range.parse(hands)  # What it can't read raises a ValueError, and so is left unread.
    if "own" in said:
        who = _opponent(scan)
    else:
        require(not scan.bare)
        scan.story.others.append(who := Who(Role.HE))
    who.hands, scan.bare, scan.act = (len(scan.story.streets) - 1, hands), False, None
