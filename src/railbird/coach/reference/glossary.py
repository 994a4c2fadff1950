"""Looking a term up, and explaining the terms that a page uses."""

import re
from collections.abc import Sequence
from difflib import get_close_matches

from railbird.coach.coach import Coach
from railbird.coach.reference.terms import TERMS, Term
from railbird.coach.wire import Choice, Line, Screen, Section
from railbird.coach.words import sentence

_ASK = Choice(id="g.term", label="Look up a word…", asks="term")


async def look_up(coach: Coach, player: str, typed: str = "") -> Screen:
    return glossary_screen(typed)


def glossary_screen(typed: str) -> Screen:
    wanted = _squeezed(re.sub(r"(?i)^\s*(what('s| is| are| does)\s+)?((an?|the)\s+)?|\s+mean\W*$", "", typed))
    keys = [key for key in (wanted, wanted.removesuffix("s"), f"{wanted}s") if key in _BY_SPELLING][:1]
    exact = bool(keys)
    keys = keys or [key for key in _BY_SPELLING if len(wanted) > 2 and wanted in key]
    terms = list(dict.fromkeys(_BY_SPELLING[key] for key in keys or get_close_matches(wanted, _BY_SPELLING, 3, 0.7)))
    if not terms:
        names = Section(lines=[Line(text=" · ".join(term.names[0] for term in TERMS))])
        title = "Glossary" + " · that word isn't in it, but these are" * bool(wanted)
        return Screen(title=title, sections=[names], choices=[_ASK])
    sections = [
        Section(
            heading=sentence(term.names[0]),
            lines=[Line(text=term.meaning), *[Line(label="Example", text=term.example)] * bool(term.example)],
        )
        for term in terms[:4]
    ]
    return Screen(title="Glossary" if exact else "Glossary · the nearest words", sections=sections, choices=[_ASK])


def jargon_in(sections: Sequence[Section]) -> list[Term]:
    """In the order of first use."""
    text = "\n".join(
        part for each in sections for part in (each.heading, *(f"{line.label}\n{line.text}" for line in each.lines))
    )
    found = (_BY_NAME.get(word) or _BY_NAME[word.lower()] for word in _JARGON.findall(text))
    return [term for term in dict.fromkeys(found) if not term.basic]


def glossed(sections: Sequence[Section]) -> list[Section]:
    """With a last section that explains each term that the others use."""
    lines = [Line(label=sentence(term.names[0]), text=term.meaning) for term in jargon_in(sections)]
    return [*sections, *[Section(heading="The words used here", lines=lines)] * bool(lines)]


def _squeezed(text: str) -> str:
    return re.sub(r"[\W_]", "", text.lower())


_EVERYDAY = {"price", "dealer", "big blind", "trap", "balanced"}
_BY_NAME = {name: term for term in TERMS for name in term.names}
_BY_SPELLING = {_squeezed(name): term for name, term in reversed(_BY_NAME.items())}
# Capitals are kept apart, since BB is a seat and bb an amount.
_JARGON = re.compile(
    r"(?<![\w-])({})s?(?![\w-])".format(
        "|".join(
            f"(?i:{re.escape(name)})" if name.islower() and name != "bb" else re.escape(name)
            for name in sorted(_BY_NAME.keys() - _EVERYDAY, key=len, reverse=True)
        )
    )
)
