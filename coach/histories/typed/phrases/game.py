"""The game: its stakes, size, antes, straddle, rake and effective stack."""

import re
from decimal import Decimal

from coach.histories.rake import room_named
from coach.histories.typed.scanner import Match, Scanner, agreed, phrase, require
from coach.histories.typed.story import Role, Who
from coach.histories.typed.vocabulary import (
    AMOUNT,
    CHIPS,
    COUNT,
    END,
    NUMBER,
    PLACE,
    PLACES,
    VERB,
    any_of,
    count_of,
    meaning,
    read_size,
)

_LEAD = r"(?:(?:i'?m |we'?re |we are )?playing |at |in |on |with |w/ ?)?(?:an? |the )?"
STAKES = (
    rf"{_LEAD}(?:blinds?(?: are| were| is)?(?: at| of)?:? )?(?P<small>{CHIPS})(?P<mark> ?/ ?|-)(?P<big>{CHIPS})"
    rf"(?: ?/ ?(?P<a>a)?(?P<third>{CHIPS}))?(?:nl(?:he?)?)?(?: blinds(?! fold| call))?(?! ?(?:pot|bb))"
)
_OTHER_GAMES = {
    "Omaha": r"(?:pot[ -]limit )?omaha|plo ?\d*|\d+ ?plo|big o|(?:with|have|dealt) (?:[2-9tjqka][cdhs] ?){4}(?<! )",
    "short deck": r"short ?deck|6\+ ?hold'?em",
    "a bomb pot": r"bomb ?pot|double board",
    "pot-limit": r"pot[ -]limit",
}
_GAMES = {
    "tournament": rf"(?:[$€£]?{NUMBER} )?(?:online )?(?:tournament|tourne?y|mtt|sng|(?:sit|spin) ?(?:and|&|n) ?go)",
    "live": r"live|casino",
    "home": r"home game|poker ?now",
    "online": r"online|zoom|(?:poker ?)?stars|gg ?poker|ignition|bovada|acr",
    "limit": r"(?:fixed[ -])?limit|lhe|flhe?",
    "cash": r"cash",
    "": r"no[ -]?limit|nl(?:he?)?|(?:texas )?hold ?'?em|game|table",
}
_POTS = {0: "limped pot", 1: "srp|single[ -]raised pot", 2: "3[ -]?b(?:et)? pot|3bp", 3: "4[ -]?b(?:et)? pot|4bp"}
_RATE, _RAKE_IS = r"\d\d?(?:\.\d\d?)? ?%", r"rake(?: is| of|:)? "
_CAP = rf"(?:(?:capped at|cap(?: of)?|max|up to) {AMOUNT}|(?!\d+ max){AMOUNT} (?:cap|max))"
_EFFECTIVE = r"(?:eff(?:ective)?(?: stacks?| stack sizes?)?|stacks)"


@phrase(STAKES)
def stakes(scan: Scanner, found: Match) -> None:
    game, story = scan.story.game, scan.story
    small, big = read_size(found["small"]).value, read_size(found["big"]).value
    small *= 1000 if found["big"][-1] in "kK" and small * 1000 <= big else 1
    third = read_size(found["third"]) if found["third"] else None
    require(scan.preflop and (not scan.act or scan.act.size or not found[0][0].isdigit()))
    require(small * (2 if found["mark"] == "-" else 1) <= big <= 3 * small)
    game.blinds = agreed(game.blinds, (small, big))
    if third and third.value > big and not found["a"]:
        story.straddler, story.straddle = story.straddler or Who(Role.OPPONENT), third
    elif third:
        game.ante = third
    game.words |= {"tournament"} if found["small"][0] in "tT" else set()
    game.words |= {"blinds"} if "blind" in found[0].lower() else set()
    game.currency = game.currency or ("$" if found["big"][-1] in "c¢" else "")


@phrase(
    rf"{_LEAD}(?:(?:nl(?:he?)?|zoom) ?[$€]?(?P<after>\d{{1,4}})(?![/.,-]?\d|[ -]?(?:max|handed|players|bb|eff|deep))z?"
    r"|[$€]?(?P<before>\d{1,4}(?=nl|z)|\d{1,3}[05] )(?:nl(?:he?|z)?|z)|[$€](?P<blind>\d\d?\.\d\d) (?:nl|bb))"
)
def buy_in(scan: Scanner, found: Match) -> None:
    """NL50 is an online game with a buy-in of 100 big blinds."""
    big = Decimal(found["blind"] or 0) or Decimal(found["after"] or found["before"] or 0) / 100
    require(scan.preflop and big >= Decimal("0.02"))
    small = big * Decimal("0.4") if big in (Decimal("0.05"), Decimal("0.25")) else big / 2
    game = scan.story.game
    game.blinds = agreed(game.blinds, (small, big))
    game.words.add("online")
    game.currency = game.currency or "$"


@phrase(rf"{_LEAD}(?P<game>{any_of(_OTHER_GAMES)})(?! (?:is|was|players?)\b)")
def other_game(scan: Scanner, found: Match) -> None:
    require(scan.preflop and (scan.link != "unknown" or not scan.story.hero.cards))
    scan.story.other_game = scan.story.other_game or meaning(_OTHER_GAMES, found["game"])


@phrase(rf"{_LEAD}(?P<game>{any_of(_GAMES)})")
def kind_of_game(scan: Scanner, found: Match) -> None:
    require(scan.opening or (scan.preflop and found[0] != found["game"]))
    game = scan.story.game
    game.words.add(meaning(_GAMES, found["game"]))
    game.room = game.room or room_named(found[0])


@phrase(rf"{_LEAD}(?:(?P<count>{COUNT})[ -]?(?:max|handed|man|m)|full[ -]?ring)|table of (?P<seats>{COUNT})")
def size_of_the_table(scan: Scanner, found: Match) -> None:
    count = count_of(found["count"] or found["seats"] or "9")
    require(scan.opening and count > 1)
    scan.story.game.players = agreed(scan.story.game.players, count)


@phrase(
    rf"{_LEAD}(?:(?:there (?:are|were) |we(?:'re| are| were) )?(?P<count>{COUNT})(?:(?P<ways>[ -]ways?)"
    rf"| (?:(?:players|people|of us)(?:(?: left)? at the table| dealt in)?|at the table|seated|playing)"
    rf"(?! {VERB}{END}))"
    r"|heads[ -]?up|hu)(?P<flop> to the flop)?"
)
def players(scan: Scanner, found: Match) -> None:
    """Before any action it is the size of the table. Later it is how many are still in, which is checked."""
    count = count_of(found["count"] or "2")
    require(count > 1 and (scan.preflop or not scan.street.acts))
    counted = scan.story.game if scan.opening and not (found["ways"] or found["flop"]) else scan.street
    counted.players = agreed(counted.players, count)


@phrase(
    rf"(?P<none>no antes?)|(?:{_LEAD}|\+ ?)(?:(?P<before>{AMOUNT}) )?(?P<big>(?:bb|big[ -]blind)[ -]?antes?|bba|antes?)"
    rf"(?(before)|(?:(?: of| is|:)? (?P<after>{AMOUNT})(?![ -]?(?:max|handed|players|eff|deep|stacks))(?<!bb))?)"
    r"(?P<late> \(bb\))?"
)
def ante(scan: Scanner, found: Match) -> None:
    game, amount = scan.story.game, found["before"] or found["after"]
    require(scan.opening)
    game.ante = agreed(game.ante, read_size(amount)) if amount else game.ante
    game.ante_kind = "none" if found["none"] else "big blind" if found["late"] or found["big"][0] in "bB" else "each"


@phrase(
    rf"(?:with |w/ ?)?(?:an? )?(?:(?P<before>{AMOUNT}) )?(?:(?P<place>{PLACE}) )?straddle(?P<verb>[sd])?"
    rf"(?: is on| on(?! the))?(?: (?:to |for |of |\()?(?P<after>{AMOUNT})\)?(?! (?:eff|deep|limp|call|fold)))?"
)
def straddle(scan: Scanner, found: Match) -> None:
    story, amount = scan.story, found["before"] or found["after"]
    require(scan.opening and not (story.straddler and story.straddler.place))
    story.straddle = agreed(story.straddle, read_size(amount)) if amount else story.straddle
    if found["place"] or not scan.subject or not (scan.bare or found["verb"]):
        scan.drop_subject()
        scan.subject = [Who(Role.OPPONENT, place=meaning(PLACES, found["place"]) if found["place"] else "")]
    story.straddler, scan.bare, scan.acted = scan.subject[0], False, True


@phrase(rf"(?:{_RATE} rake|{_RAKE_IS}{_RATE})(?:[ ,]{{1,2}}(?:with an? )?{_CAP})?|{_RAKE_IS}{_CAP}|{_CAP} rake")
@phrase(r"no rake|rake[ -]?free|unraked|time rake")
def rake(scan: Scanner, found: Match) -> None:
    game, rate = scan.story.game, re.search(_RATE, found[0])
    cap = re.search(AMOUNT, re.sub(_RATE, "", found[0]), re.IGNORECASE)
    game.rake_cap = read_size(cap[0]) if cap else game.rake_cap
    game.rake_percent = Decimal(rate[0].strip(" %")) if rate else game.rake_percent if cap else Decimal(0)


@phrase(rf"{_LEAD}(?P<pot>{any_of(_POTS)})")
def kind_of_pot(scan: Scanner, found: Match) -> None:
    require(scan.preflop)
    scan.story.raises = agreed(scan.story.raises, meaning(_POTS, found["pot"]))


@phrase(rf"(?:with |we(?:'re| are| were)(?: both| all)? )?(?P<amount>{AMOUNT}) (?:{_EFFECTIVE}|deep|each)")
@phrase(rf"(?:with )?(?:the )?{_EFFECTIVE}(?: of| are| is| were| was|:)? (?P<amount>{AMOUNT})(?: each)?")
@phrase(rf"(?:every(?:one|body) (?:has|is)|we (?:both|all) have) (?P<amount>{AMOUNT})(?: deep)?")
def effective_stack(scan: Scanner, found: Match) -> None:
    require(scan.preflop)
    scan.story.effective = agreed(scan.story.effective, read_size(found["amount"]))
