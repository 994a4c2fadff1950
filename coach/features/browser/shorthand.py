"""Reads a line in shorthand, such as "BTN vs BB, Ks7h2d, x b33". Every word must be accounted for."""

import re
from collections.abc import Iterator

from coach.api.wire import MAX_ANSWER, Refusal
from coach.features.browser.place import Place
from coach.features.browser.tables import standard_table
from coach.features.dealing.sizes import read_size
from engine.rules.betting import CHECK, FOLD, Action, Kind, Street
from engine.rules.cards import RANKS, SUITS, Cards, parse_cards, plain
from engine.rules.formation import Formation
from engine.rules.hand import Hand
from engine.rules.positions import IN_QUESTIONS
from engine.rules.ranges import Range
from engine.rules.sizes import BETS, OVERBET, usual_sizes

EXAMPLE = "BTN vs BB, Ks7h2d, x b33"
_USUAL_STACK_BB = 100
_ROUNDED = 0.04  # A part of the pot that is this near to a usual size means that size.
_SEAT = "|".join(IN_QUESTIONS.values())
_SEATS_NAMED = re.compile(rf"\b({_SEAT}) ?(?:vs?\.?|versus|against) ?({_SEAT})\b")
_TERMS = re.compile(
    r"(?<![\w.])(?:(?P<limped>limp(?:ed)?(?: pot)?)|(?P<single>srp|single.raised(?: pot)?)"
    r"|(?P<raised>[34]) ?-? ?b(?:et)? ?(?:p|pot)?|(?P<stack>\d+(?:\.\d+)?) ?bbs?(?: deep| effective| eff)?"
    r"|(?P<seats>\d+)[- ]?(?:max|handed)|(?P<two>hu|heads.?up))\b"
)
_RANK = "(?:10|[2-9tjqka])"
_CARD = rf"{_RANK}[cdhs♣♦♥♠]\ufe0f?"
_SIZE = r"[1-9]/[1-9](?![cdhs])|\d{1,9}(?:\.\d+)?(?:%|bb|x)?|pot|min"
_STEP = re.compile(
    r"(?P<filler>[\s,;:/|.?()\[\]-]+|(?:with|on|then|flop|turn|river)\b)"
    r"|(?P<shove>all.?in|ai\b|jams?|shoves?)"
    rf"|(?P<flop>{_RANK}{{3}}) ?(?P<suits>rainbow|two.?tone|monotone|mono|tt|ss|fd|r|m)?\b"
    rf"|(?P<hand>{_RANK}{{2}}[so]?)\b|(?P<cards>(?:{_CARD})+)|(?P<rank>{_RANK})\b"
    rf"|(?P<bet>(?:c-?)?bets?|raises?(?: to)?|b|r)(?:(?P<size>{_SIZE})| (?P<spaced>{_SIZE})(?![a-z♣♦♥♠\d]))?"
    r"|(?P<passive>checks?|calls?|folds?|[xcf])"
)
_FIRST_ACTION = re.compile(r"\b(?:c?bets?|raises?)\b|\b[xcf]*[br]\d")


def names_a_formation(text: str) -> bool:
    return bool(_SEATS_NAMED.search(text.lower()))


def read_line(text: str) -> Place:
    """Reads the seats and the kind of pot, and then any cards and actions."""
    text = _tidied(text)
    if not (seats := _SEATS_NAMED.search(text)):
        raise Refusal(f"Start with the two seats, as in: {EXAMPLE}")
    rest = f"{text[: seats.start()]} {text[seats.end() :]}"
    # After the first bet, "9bb" could be a size.
    end = bet.start() if (bet := _FIRST_ACTION.search(_TERMS.sub(lambda term: " " * len(term[0]), rest))) else len(rest)
    terms = {name: word for term in _TERMS.finditer(rest[:end]) for name, word in term.groupdict().items() if word}
    names = [next(name for name, words in IN_QUESTIONS.items() if re.fullmatch(words, word)) for word in seats.groups()]
    players = 2 if "two" in terms else int(terms["seats"]) if "seats" in terms else None
    names = ["SB" if players == 2 and name == "BTN" else name for name in names]
    setup = standard_table(names, players, float(terms.get("stack", _USUAL_STACK_BB)))
    raises = 0 if "limped" in terms else int(terms.get("raised", 2)) - 1
    opener, other = sorted(names, key=lambda name: (setup.positions.index(name) - setup.last_blind - 1) % setup.seats)
    formation = Formation(other, opener, raises) if raises == 2 else Formation(opener, other, raises)
    place = Place.at_the_flop(formation, setup, names[0])
    return _followed(place, list(_steps(_TERMS.sub(" ", rest[:end]) + rest[end:])))


def read_steps(place: Place, text: str) -> Place:
    """Reads what is typed at a place. Cards that come first, where none are due, replace those that were dealt."""
    if names_a_formation(text):
        return read_line(text)
    if not (steps := list(_steps(_tidied(text)))):
        raise Refusal("Type a hand such as AQs, the next actions such as b50 c, or a card.")
    first, street = steps[0], place.hand.betting.street
    count = 3 if first["flop"] else 1 if first["rank"] else len(parse_cards(first["cards"] or ""))
    count = 3 if count == 1 and [bool(step["cards"]) for step in steps[:3]] == [True] * 3 else count
    if count >= 3 and street:
        place = place.before(Street.FLOP)
    elif count == 1 and street > Street.FLOP and not place.needs_cards:
        place = place.before(street)
    return _followed(place, steps)


def _tidied(text: str) -> str:
    if len(text) > MAX_ANSWER:
        raise Refusal(f"A line has up to {MAX_ANSWER} characters.")
    return " ".join(text.lower().split())


def _steps(text: str) -> Iterator[re.Match[str]]:
    at = 0
    while at < len(text):
        if not (step := _STEP.match(text, at)):
            word = text[: at + 1].split()[-1] + text[at + 1 :].partition(" ")[0]
            raise Refusal(f'Can\'t read "{word.strip(",")[:20]}". Write a line like: {EXAMPLE}')
        at = step.end()
        if not step["filler"]:
            yield step


def _followed(place: Place, steps: list[re.Match[str]]) -> Place:
    """Cards wait in turn until their street comes, so that the whole board may be written first."""
    waiting: Cards = ()
    acted = False
    for step in steps:
        cards = parse_cards(step["cards"] or "")
        if step["hand"] or len(cards) == 2:
            Range.parse(asked := _hand_name(step[0]))
            place = place.model_copy(update={"asked": asked})
        elif cards or step["flop"] or step["rank"]:
            if acted and not place.needs_cards:
                raise Refusal(f"The {place.hand.betting.street.word} betting isn't over, so no card comes yet.")
            waiting += cards or _in_some_suits(step, (*place.hand.runout, *waiting), place.cards)
        else:
            place, acted = place.after(_action(step, place.hand)), True
        if place.needs_cards and len(waiting) >= (due := place.hand.betting.street.cards - len(place.hand.runout)):
            place, waiting = place.dealt(waiting[:due]), waiting[due:]
    if waiting and not place.needs_cards and place.hand.runout:
        raise Refusal(
            f"The actions stop on the {place.hand.betting.street.word}, but there are more cards."
            " Give every street's actions, with x x for one that is checked through."
        )
    return place.dealt(waiting) if waiting else place


def _hand_name(word: str) -> str:
    return "".join(letter.upper() if letter.upper() in RANKS else letter for letter in plain(word))


def _in_some_suits(step: re.Match[str], board: Cards, held: Cards) -> Cards:
    """Gives suits to bare ranks. Each card takes the rarest suit on the board, unless the flop is said to share one."""
    suits = step["suits"] or "rainbow"
    shared = 3 if suits.startswith("m") else 1 if suits.startswith("r") else 2
    ranks = [RANKS.index(letter) for letter in plain(step["flop"] or step["rank"]).upper()]
    if len(set(ranks)) < shared:
        raise Refusal(f"A flop of {plain(step['flop']).upper()} can't be {'monotone' if shared == 3 else 'two-tone'}.")
    cards: Cards = ()
    for rank in ranks:
        free = [card for card in range(4 * rank + 3, 4 * rank - 1, -1) if card not in board + held + cards]
        if not free:
            raise Refusal(f"A deck has only {len(SUITS)} cards of one rank.")
        matching = [card for card in free if 0 < sum(each % 4 == card % 4 for each in cards) < shared]
        shares_more = matching and len(cards) - len({card % 4 for card in cards}) < shared - 1
        rarest = min(free, key=lambda card: sum(each % 4 == card % 4 for each in board + cards))
        cards += (matching[0] if shares_more else rarest,)
    return cards


def _action(step: re.Match[str], hand: Hand) -> Action:
    betting, word = hand.betting, step[0].strip()
    if step["passive"]:
        call = Action(Kind.CALL, betting.check_or_call().to)
        action = FOLD if word[0] == "f" else CHECK if word.startswith(("x", "ch")) else call
    elif step["shove"]:
        action = betting.bet_or_raise(betting.all_in) if betting.raise_bounds else betting.check_or_call()
    else:
        to = _size(word, step["size"] or step["spaced"], hand) if betting.raise_bounds else betting.all_in
        action = Action(Kind.RAISE if word[0] == "r" else Kind.BET, to)
    if fault := betting.fault(action, lambda chips: f"{chips / betting.setup.big_blind:g} bb"):
        raise Refusal(f'{hand.setup.positions[betting.seat]} can\'t play "{word[:20]}" there. {fault}')
    return action


def _size(word: str, size: str | None, hand: Hand) -> int:
    """After the flop a bare number is a percentage of the pot. With no size, it is the smallest usual one."""
    betting, raises = (
        hand.betting,
        sum(m.action.aggressive and m.before.street is hand.betting.street for m in hand.moves),
    )
    usual = usual_sizes(betting, raises, (*BETS, OVERBET))
    if size is None:
        return usual[0]
    bare = bool(betting.street and re.fullmatch(r"[\d.]+", size))
    try:
        to = read_size(f"{size}%" if bare else size, betting).to
    except Refusal as refusal:
        hint = f" A bare number is a percentage of the pot. For big blinds, write {size}bb." if bare else ""
        raise Refusal(f'Can\'t play "{word[:20]}". {refusal}{hint}') from refusal
    nearest = min(usual, key=lambda each: abs(each - to))
    return nearest if not size.endswith(("bb", "x")) and abs(nearest - to) <= _ROUNDED * to else to
