"""The players: what they are called, where they sit and what they have."""

import re

from coach.histories.draft import Part
from coach.histories.quotes import quoted
from coach.histories.typed.phrases.reads import SOMEONE, habits_in
from coach.histories.typed.scanner import Match, Scanner, agreed, phrase, require
from coach.histories.typed.story import Role, Unit, Who
from coach.histories.typed.vocabulary import (
    ACTS,
    AMOUNT,
    COUNT,
    END,
    HOLDS,
    PLACE,
    PLACES,
    VERB,
    any_of,
    count_of,
    meaning,
    read_size,
)

_SITS = r"(?:is|am|are|was|sits?|(?:am |is )?sitting|seated)"
_NTH = r"(?:(?:first|second|third|last) )?"
_ROLES = {
    Role.HERO: r"i|we|me|us|hero|h|i'?m|i'?ve|we'?re|you(?:'re)?",
    Role.HE: r"he|she|him|her|he's|she's|the other(?: one| guy| player)?",
    Role.LIMPER: rf"(?:the )?{_NTH}limper",
    Role.CALLER: rf"(?:the )?{_NTH}(?:cold[ -])?caller",
    Role.RAISER: r"(?:the )?(?:(?:original |pre-?flop )?raiser|opener|pfr)",
    Role.ALL: r"every(?:one|body)(?: else)?|(?:all )?(?:the )?(?:others|limpers|callers|rest)"
    r"|(?:they |we )?all(?: players)?|they|the table",
    Role.OPPONENT: rf"someone|somebody|(?:an?|another|the) {SOMEONE}|{SOMEONE}",
}
_VILLAIN = r"(?:the |my |y?our )?(?:main )?(?:vill?ain ?[1-4](?![\d.-]| ?b(?:et)?s?\b)|vill?ain|opponent|opp|v[1-4]?)"
WHO = rf"(?:{any_of(_ROLES)}|{_VILLAIN}|(?:(?:both )?the |an? )?{PLACE}(?: player)?)"


def named(scan: Scanner, words: str) -> Who:
    """The player whom a `WHO` stands for."""
    if place := re.fullmatch(rf"(?:(?:both )?the |an? )?({PLACE})(?: player)?", words, re.IGNORECASE):
        who = Who(Role.OPPONENT, place=meaning(PLACES, place[1]))
    elif re.fullmatch(_VILLAIN, words, re.IGNORECASE):
        who = Who(Role.OPPONENT, name=f"villain {words[-1]}" if words[-1] in "234" else "villain")
    elif (role := meaning(_ROLES, words)) is Role.HERO:
        if words.lower().startswith("you"):  # It may as well be anyone, as in "you fold too much".
            scan.story.doubt(Part.WORDS, 'The word "you" is taken to mean the player whose hand it is.')
        return scan.story.hero
    else:
        unnamed = role is not Role.OPPONENT or re.match("some|another", words, re.IGNORECASE)
        who = Who(role, name="" if unnamed else words.split()[-1].lower(), habits=habits_in(words))
        who.which = (
            which[0]
            if (which := re.search("first|second|third|last|limpers|callers|they|others|rest|else", words.lower()))
            else ""
        )
    scan.story.others.append(who)
    return who


def _begin(scan: Scanner, *players: Who) -> None:
    """Makes these players the subject, or adds them to it, as in "UTG, CO and the button call"."""
    joined = scan.subject if scan.bare and scan.link in ("and", ",", "/") else []
    if not joined:
        scan.drop_subject()
    scan.subject, scan.bare, scan.link = [*joined, *players], True, ""


@phrase(rf"(?P<lead>(?:{_SITS} )?(?:(?:in|on|from|at|out of) )?(?:the |my |his |her )?)(?P<place>{PLACE})")
def position(scan: Scanner, found: Match) -> None:
    """Where the subject sits. With no subject it is the hero, unless the position is itself the subject."""
    place, who = meaning(PLACES, found["place"]), scan.player
    if found["lead"].lower() in ("", "the ") and not scan.in_brackets and found["place"].lower() != "otb":
        alone = (
            scan.opening
            and not (found["lead"] or who.place)
            and scan.followed_by(rf"[.]|$|,(?! (?:the |an? |who |{PLACE}))")
        )
        require(
            (alone and who is scan.story.hero)
            or (scan.subject and scan.link == "" and (scan.bare or not scan.followed_by(ACTS)))
        )
    require(scan.link != "unknown" and who.count == 1 and who.role is not Role.ALL and (scan.subject or scan.preflop))
    who.place = agreed(who.place or None, place)
    if scan.act and scan.act.who[0].role is Role.NEXT:
        scan.act.who = [who]
    scan.subject, scan.bare = [*scan.subject[:-1], who], False


@phrase(rf"\((?P<who>hero|me|{_VILLAIN})\)")
def other_name(scan: Scanner, found: Match) -> None:
    """As in "BTN (Hero)"."""
    require(scan.bare and scan.player.place)
    who = named(scan, found["who"])
    who.place, scan.subject, scan.bare = agreed(who.place or None, scan.player.place), [who], False


@phrase(WHO)
def player(scan: Scanner, found: Match) -> None:
    require(found[0].lower() not in ("him", "her"))
    _begin(scan, named(scan, found[0]))


@phrase(r"(?:both |the |both the |both of the )?blinds")
def blinds(scan: Scanner, found: Match) -> None:
    _begin(scan, named(scan, "SB"), named(scan, "BB"))


@phrase(
    rf"(?:(?:all )?(?P<count>{COUNT})|(?:we |they )?both)(?: of)?(?: the)?(?: more| other)?"
    rf"(?: (?P<kind>limpers?|callers?|players?|people|others|them|guys?))?(?= (?:and|also|{VERB}){END})"
)
def several(scan: Scanner, found: Match) -> None:
    require(not (scan.act and not scan.act.size and found[0].isdigit()))
    role = {"l": Role.LIMPER, "c": Role.CALLER}.get((found["kind"] or " ")[0].lower(), Role.OPPONENT)
    with_a_position = role is not Role.OPPONENT and scan.followed_by(rf" and (?:the )?{PLACE} (?:call|fold|check)\b")
    require(with_a_position or not scan.followed_by(" and"))
    if not found["count"] and scan.bare and len(scan.subject) == 2:  # As in "CO and BTN both call".
        return
    if not found["count"] and role is Role.OPPONENT:
        _begin(scan, Who(Role.ALL, count=2))
    else:
        _begin(scan, Who(role, count=count_of(found["count"] or "2")))


@phrase(
    r"(?-i:[A-ZÀ-Þ][a-zß-ÿ]{2,15})"
    rf"(?=(?: \([^()]{{1,30}}\))? (?:(?=\S+(?:s|ed)\b){VERB}{END}|is (?:in|on) the|has \$?\d))"
)
def name(scan: Scanner, found: Match) -> None:
    """Any capitalised word could be a name, so it is sure only if the text uses it again or gives a seat or size."""
    require(not any(match.end() >= found.end() for match, reader in scan.matches() if reader is not name))
    again = len(re.findall(rf"\b{found[0]}\b", scan.text)) > 1
    if not (
        again or scan.followed_by(rf" \({PLACE}| {VERB} to {AMOUNT}|[^,.\n]{{1,25}} (?:in|on|from) (?:the )?{PLACE}")
    ):
        scan.story.doubt(Part.WORDS, f"{quoted(found[0])} is taken as a player's name.")
    scan.story.others.append(who := Who(Role.OPPONENT, name=found[0].lower()))
    _begin(scan, who)


@phrase(rf"(?:vs\.?|versus|against) (?:the )?(?P<place>{PLACE})")
def versus(scan: Scanner, found: Match) -> None:
    require(scan.opening and scan.subject and scan.subject[0].place)
    named(scan, found["place"])
    scan.bare, scan.subject = False, []


@phrase(r"(?:covers?|ha(?:s|ve) (?:me|us|him|her|hero) covered)(?: (?:me|us|him|her|hero|everyone|all|the table))?")
@phrase(r"ha(?:s|ve) more(?: chips)?(?: than me)?")
def covers(scan: Scanner, found: Match) -> None:
    require(scan.subject and scan.preflop and scan.link != "unknown")
    scan.subject[-1].covers, scan.bare = True, False


@phrase(r"(?:(?:i am|i'm|hero is) the (?:short(?:est)?|effective) stack)")
def shortest_stack(scan: Scanner, found: Match) -> None:
    """Stacks that aren't given match the hero's anyway."""
    require(scan.opening)
    scan.drop_subject()
    scan.subject = [scan.story.hero]


@phrase(rf"posts (?:the )?(?P<place>sb|bb|small blind|big blind)(?: of)?(?: (?P<amount>{AMOUNT}))?")
def posts(scan: Scanner, found: Match) -> None:
    require(scan.subject and scan.opening and scan.story.game.blinds)
    who = scan.subject[-1]
    who.place, scan.bare = agreed(who.place or None, meaning(PLACES, found["place"])), False


@phrase(
    rf"(?P<lead>(?:{HOLDS}|(?:sitting|sat) (?:on|with)|(?:(?:my|his|her|a) )?stack(?: is| of|:)?) (?:a stack of )?)?"
    rf"(?P<amount>{AMOUNT})(?P<after> (?:stack|behind|in chips))?"
)
def stack(scan: Scanner, found: Match) -> None:
    story, who, size = scan.story, scan.player, read_size(found["amount"])
    said, is_hero = found["lead"] or found["after"], who is story.hero
    require(scan.preflop and scan.link != "unknown" and not (is_hero and scan.may_be_cards(found["amount"])))
    require(found["after"] != " behind" or all(who not in act.who for act in story.acts))
    if not (scan.subject or said):
        require(size.unit is Unit.BLINDS and scan.link == "." if story.acts else size.unit is not Unit.BARE)
        story.effective = agreed(story.effective, size)
        return
    if not said:  # As in "BTN ($140)", "UTG: 50" and "with KQo and 30k".
        require(not scan.act and (scan.in_brackets or scan.opening or (is_hero and not scan.acted)))
        require(size.unit is not Unit.BARE or scan.in_brackets or scan.link == "and" or scan.text[scan.at - 2] == ":")
    require(who.role in (Role.HERO, Role.OPPONENT, Role.HE))
    who.stack, scan.bare, scan.subject = agreed(who.stack, size), False, scan.subject or [who]
