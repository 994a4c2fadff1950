"""The ways in which players write the names in `Setup.positions`."""

import re

SPELLINGS = {
    **{f"UTG+{number}": rf"utg ?\+? ?{number}" for number in range(1, 5)},
    "UTG": r"utg|under ?the ?gun",
    "LJ": r"lj|lo[ -]?jack",
    "HJ": r"hj|hi[ -]?jack",
    "CO": r"co|cut[ -]?off",
    "BTN": r"btn|bu|button|dealer",
    "SB": r"sb|small[ -]?blind",
    "BB": r"bb|big[ -]?blind",
}
"""A pattern in lower case for each position. A name comes before any that it starts with."""
_ROUGHLY = {"UTG": "|ep|early position|first position", "HJ": "|mp|middle position", "BTN": "|late position"}
IN_QUESTIONS = {
    name: each + _ROUGHLY.get(name, "") for name, each in SPELLINGS.items() if name not in ("UTG+3", "UTG+4")
}
"""The same for a question about a standard table of up to nine, where a rough name will do."""


def position_named(text: str) -> str | None:
    """The short name of "the cutoff", "Under-the-gun" and the like, or None if the text names no one position."""
    letters = re.sub(r"^the|[\s_-]", "", text.strip().lower())
    return next((name for name, spelling in SPELLINGS.items() if re.fullmatch(spelling, letters)), None)
