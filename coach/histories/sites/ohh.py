"""Reads the Open Hand History format, which has one JSON object for each hand."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from unicodedata import normalize

from coach.histories import refusals
from coach.histories.amounts import read_currency
from coach.histories.documents import Fields, read_object
from coach.histories.history import History, Skip, Skipped
from coach.histories.quotes import hand_number, quoted
from coach.histories.rake import room_named
from coach.histories.replay import attempt
from coach.histories.seating import DraftHand, seat_players
from coach.histories.text import LONGEST_HAND, TextLine
from coach.histories.times import read_time
from coach.histories.transcript import ZERO, Event, Transcript, Verb, at_line
from engine.checkpoint import checkpoint
from engine.rules.setup import Limit

OPENING = r'[\[{, ]*"ohh" ?:'

_BATCH = 200
_HAND = re.compile(r'"ohh"\s?:\s?', re.IGNORECASE)
_ACTION = re.compile(r'"action"\s?:', re.IGNORECASE)
_PLAY_MONEY = ("", "PM", "PPC", "PLAY", "CHIPS", "XXX")
_HOME_GAMES = re.compile(r"poker ?now|mavens|home ?game|club", re.IGNORECASE)
_LIMITS = {"NL": Limit.NO_LIMIT, "FL": Limit.FIXED_LIMIT}
_VERBS = {
    "dealtcards": Verb.SHOW,
    "dealtcard": Verb.SHOW,
    "showscards": Verb.SHOW,
    "muckscards": Verb.SHOW,
    "postante": Verb.ANTE,
    "postsb": Verb.SMALL_BLIND,
    "postbb": Verb.BIG_BLIND,
    "straddle": Verb.STRADDLE,
    "postdead": Verb.BOTH_BLINDS,
    "postextrablind": Verb.BOTH_BLINDS,
    "fold": Verb.FOLD,
    "check": Verb.CHECK,
    "bet": Verb.ADD,
    "standsup": Verb.AWAY,
    "sitsout": Verb.AWAY,
    "addtopot": Verb.BONUS,
    "addedtopot": Verb.BONUS,
    **dict.fromkeys(("addedchips", "addtostack", "sitsdown", "payout")),
}
# The standard counts the chips added, but some exporters write a raise, or a call too, as the street's total.
_COUNTINGS = (
    {"call": Verb.CALL, "raise": Verb.ADD},
    {"call": Verb.CALL, "raise": Verb.BET_OR_RAISE},
    {"call": Verb.CALL_TO, "raise": Verb.BET_OR_RAISE},
)


def starts_afresh(text: str, above: Sequence[TextLine]) -> bool:
    return bool(re.match(OPENING, text, re.IGNORECASE))


def read(lines: Sequence[TextLine], hero: str | None) -> Iterator[History | Skip]:
    hands = _split_hands(lines)
    while batch := list(islice(hands, _BATCH)):
        yield from _read_batch(batch, hero)


def _read_batch(hands: Sequence[Sequence[TextLine]], hero: str | None) -> list[History | Skip]:
    """Read hands with the way of counting amounts that fits most of them, since one hand alone may fit two ways."""
    readings = []
    for counting in _COUNTINGS:
        readings.append([_read_hand(hand, _VERBS | counting, hero) for hand in hands])
        if not _skips(readings[-1]):
            break
    each_hands = zip(*sorted(readings, key=_skips), strict=True)
    return [next((each for each in found if isinstance(each, History)), found[0]) for found in each_hands]


def _read_hand(lines: Sequence[TextLine], verbs: dict[str, Verb | None], hero: str | None) -> History | Skip:
    """A refusal names any unknown action that was passed over before the fault, since that is its likely cause."""
    passed_over: list[TextLine] = []
    found = attempt(partial(_transcribe, lines, verbs, passed_over), hero)
    if isinstance(found, Skip) and (earlier := [word for line, word in passed_over if line <= found.line]):
        return Skip(found.line, f"{found.reason} Before that, {quoted(earlier[-1])} is an action that isn't known.")
    return found


def _skips(found: Sequence[History | Skip]) -> int:
    return sum(isinstance(each, Skip) for each in found)


def _split_hands(lines: Sequence[TextLine]) -> Iterator[list[TextLine]]:
    hand: list[TextLine] = []
    begun = False
    for number, text in lines:
        checkpoint()
        start = 0
        for opening in _HAND.finditer(text):
            if begun:
                yield [*hand, TextLine(number, text[start : opening.start()])]
            hand, begun, start = [], True, opening.end()
        if begun:
            hand.append(TextLine(number, text[start:]))
    if begun:
        yield hand


def _transcribe(lines: Sequence[TextLine], verbs: dict[str, Verb | None], passed_over: list[TextLine]) -> Transcript:
    if sum([len(text) for _, text in lines]) > LONGEST_HAND:
        raise Skipped(lines[0].number, refusals.OVERSIZED)
    with at_line(lines[0].number):
        hand = read_object("\n".join(line.text for line in lines).lstrip())
        draft = _draft(lines[0].number, hand)
        seats = {}
        for player in hand.objects("players"):
            seat = seats[player.text("id")] = player.number("seat")
            draft.seat(draft.line, seat, player.text("name") or f"Seat {seat}", player.amount("starting_stack"))
            if cards := player.cards("cards") or player.cards("hole_cards"):
                draft.add(draft.line, Verb.DEALT if _is_hero(hand, player.text("id")) else Verb.SHOW, seat, cards=cards)

        numbers = (line.number for line in lines for _ in _ACTION.finditer(line.text))
        line, streets = draft.line, set()
        for street in hand.objects("rounds"):
            if cards := street.cards("cards"):
                again = street.text("street") in streets
                draft.add(line, Verb.SECOND_BOARD if again else Verb.BOARD, cards=() if again else cards)
                streets.add(street.text("street"))
            for action in street.objects("actions"):
                line, player_id = next(numbers, line), action.text("player_id")
                word = re.sub("[^a-z]", "", normalize("NFKC", action.text("action")).lower())
                # A word that is unknown and moves no chips still puts its player in the hand.
                verb = verbs.get(word, Verb.UNKNOWN if action.amount("amount") else Verb.SHOW)
                if word not in verbs and verb is Verb.SHOW:
                    passed_over.append(TextLine(line, action.text("action")))
                if word.startswith("dealtcard") and _is_hero(hand, player_id):
                    verb = Verb.DEALT
                if verb:
                    seat = -1 if verb in (Verb.BONUS, Verb.UNKNOWN) else seats.get(player_id, -1)
                    amount, cards = action.amount("amount"), action.cards("cards")
                    draft.events.append(
                        Event(line, verb, seat, amount, cards if seat >= 0 else (), text=action.text("action"))
                    )

        pots = hand.objects("pots")
        for win in (win for pot in pots for win in pot.objects("player_wins")):
            for key, verb in ("win_amount", Verb.WIN), ("cashout_amount", Verb.CASH_OUT):
                # A player who cashes out gets that in place of the pot.
                if win.amount(key) and (verb is Verb.CASH_OUT or not win.amount("cashout_amount")):
                    draft.add(line, verb, seats.get(win.text("player_id"), -1), win.amount(key))
        if total := sum((pot.amount("amount") for pot in pots), ZERO):
            draft.add(line, Verb.POT, amount=total)
    return seat_players(draft)


def _is_hero(hand: Fields, player_id: str) -> bool:
    """Whether this player can be the hero. If the hand names no hero, anyone can."""
    return hand.text("hero_player_id") in (player_id, "")


def _draft(line: int, hand: Fields) -> DraftHand:
    game, betting = hand.text("game_type"), hand.object("bet_limit")
    flags = str(hand.get("flags")).lower()
    limit = betting.text("bet_type").upper() or "NL"
    refusals.refuse_other_games(line, f"{game[:40]} {limit[:40]} {'bomb pot' if 'bomb' in flags else ''}")
    if not game:
        raise Skipped(line, "This hand is incomplete: it has no `game_type`. Send the file as it was exported.")
    if not re.search("hold.?em", game, re.IGNORECASE) or limit not in _LIMITS:
        raise Skipped(line, refusals.other_game("the game " + quoted(f"{game}, {limit}")))
    house = f"{hand.text('site_name')} {hand.text('network_name')}"
    currency = hand.text("currency")
    return DraftHand(
        site="OHH",
        reference=hand_number(hand.text("game_number")),
        line=line,
        limit=_LIMITS[limit],
        tournament=hand.flag("tournament") or ("tournament" not in hand and bool(hand.object("tournament_info"))),
        currency=read_currency(currency),
        blinds=(hand.amount("small_blind_amount"), hand.amount("big_blind_amount")),
        cap=betting.amount("bet_cap") or None,
        button=hand.number("dealer_seat") if "dealer_seat" in hand else None,
        lists_absent=True,
        anonymous="anonymous" in flags,
        room=room_named(house),
        raked=currency.upper() not in _PLAY_MONEY and not _HOME_GAMES.search(house),
        played_at=read_time(hand.text("start_date_utc")),
        tournament_number=hand_number(hand.object("tournament_info").text("tournament_number")),
    )
