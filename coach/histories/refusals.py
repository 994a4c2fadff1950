"""The files, sites and games that Railbird recognises but doesn't read, and what it says about each."""

import re

from coach.histories.history import Skipped
from coach.histories.quotes import quoted

READS = "Railbird reads no-limit and fixed-limit hold'em hands from the major sites' histories, or typed out."
NO_HAND = f"No hand was found in this text. {READS} Send the whole hand, in English, from its first line on."
EMPTY = f"There is no text here. {READS}"
ENDLESS = f"From here the text goes on far longer than a hand can, and the rest is not read. {READS}"
CHECK_IT = "Check the hand for a changed or missing line."
OVERSIZED = "This hand is far longer than a real one. Send the file as the site wrote it."
FLATTENED = "This hand's line breaks were turned into spaces. Send it as a file, or paste it with its lines intact."
HEADLESS = "This hand has no first line with the site's name or the hand's number. Copy it from that line on."
UNKNOWN_SITE = f"This is a history from a site, or in a format, that is not supported. {READS}"
OTHER_LANGUAGE = (
    "This history is in another language, and Railbird reads only English. Set the site to save hands in English."
)
FRAGMENT = (
    r"seat \d+: .+ \(.+ in chips.*|\*+ ?(?:hole cards|summary|dealing down cards|ante/blinds) ?\*+"
    r"|player .+ received a card\.|.*<action .*"
)
"""Matches a line that could only come from the middle of a site's hand."""
BOMB_POT = "This is a bomb pot, with no betting before the flop. Railbird has no ranges to judge one by."

_IMAGE = rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP|BM.{4}\0{4}|.{4}ftyp(?:heic|avif|mif1)"
_FILES = {
    _IMAGE: "This is an image, and only text is read here. Send the hand history as text.",
    rb"PK\x03\x04|PK\x05\x06": "This is a zip archive or an office document. Send the text files themselves.",
    rb"\xd0\xcf\x11\xe0": "This is an office document. Save the hands as plain text, or a PokerNow log as CSV.",
    rb"\x1f\x8b|Rar!\x1a|7z\xbc\xaf": "This is a compressed archive. Unpack it and send the text files.",
    rb"%PDF-": "This is a PDF. Send the hand history as plain text.",
    rb"\{\\rtf": "This is a rich-text document. Save it as plain text.",
}

_GAMES = {
    "Omaha": r"omaha|courchevel|\b[PN]LO\d?\b",
    "stud": r"\bstud\b|\brazz\b|\b7card",
    "draw poker": r"(?:card|single|triple) draw|badugi",
    "short deck": r"short ?deck|\b6\+ ?(?:hold|nl)|hold.?em 6\+|six ?plus",
    "a variant with its own rules": r"\b(?:split|swap|showtime|unfold|double) hold|\bfusion\b",
    "pot-limit": r"pot.limit|\bPLH?\b",
}

OTHER_SITES = {
    "BetOnline or the Chico network": r"(?:BetOnline|Tiger ?Gaming|SportsBetting|PayNoRake)\S{0,3}(?: Poker)? Game #",
    "Run It Once": r"Run It Once Poker (?:Hand|Tournament) #",
    "Unibet": r"Unibet Hand #|Game #\d+: Table ",
    "PokerTracker's converter": r"GAME #\d+(?::| Version:)",
    "Full Tilt": r"Full ?Tilt ?(?:Poker |Rush )?(?:Game|Hand) #",
    "a club app": r"(?:PokerBros|PPPoker|PokerMaster|SupremaPoker) Hand #",
}
"""For each unsupported site, a pattern for the start of a hand's first line."""

TOURNAMENT_SUMMARY = (
    r"PokerStars Tournament #\d+,|Tournament #\d+, .{0,100}(?:Hold.em|Omaha|PLO)"
    r"|(?:Winamax Poker - |\*+ .{0,30})Tournament summary"
)
LEDGER = r'"?player_nickname"?[,; ]"?player_id'
NO_LOG = f"This is a PokerNow ledger, which holds no hands. Send the game's log. {READS}"
SUMMARY = f"This is a tournament summary, which holds no hands. Send the tournament's hand history. {READS}"


def is_image(content: bytes) -> bool:
    return bool(re.match(_IMAGE, content, re.DOTALL))


def refuse_binary(content: bytes) -> None:
    for signature, reason in _FILES.items():
        if re.match(signature, content, re.DOTALL):
            raise Skipped(1, f"{reason} {READS}")


def other_game(name: str) -> str:
    return f"This is {name}. {READS}"


def refuse_other_games(line: int, header: str) -> None:
    for name, pattern in _GAMES.items():
        if re.search(pattern, header, re.IGNORECASE):
            raise Skipped(line, other_game(name))
    if re.search("bomb ?pot", header, re.IGNORECASE):
        raise Skipped(line, BOMB_POT)


def unknown_wording(text: str) -> str:
    return f"{quoted(text)} may move chips, and is in no wording that Railbird knows. {CHECK_IT}"


def other_site(name: str) -> str:
    return f"This is a history from {name}, a format that is not supported. {READS}"
