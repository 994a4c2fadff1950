"""Has Claude read a story or a screenshot, and turns its form into a draft. The caller must have the player's consent.

Nothing in the form is trusted: a part that can't be read is left out and pointed out, and the replay checks the rest.
"""

import json
from contextlib import suppress
from decimal import Decimal

from coach.api.wire import Refusal
from coach.explain.money import Money
from coach.features.builder.card_edits import with_cards
from coach.features.builder.claude_form import INSTRUCTIONS, ActionForm, HandForm, Unsure
from coach.features.builder.typed_answers import read_stack
from coach.features.context import Coach
from coach.features.dealing.typed_money import read_bet, read_money
from coach.histories.draft import (
    LARGEST_AMOUNT,
    MOST_PLAYS,
    SMALLEST_AMOUNT,
    USUAL_STACK_BB,
    Assumption,
    Doubt,
    Draft,
    Part,
    Play,
    Position,
    Read,
    Table,
    Venue,
)
from coach.histories.draft_replay import Replayed, replay_draft, when, with_play
from coach.histories.rake import site_rake
from coach.platform.claude_pictures import Picture
from engine.errors import PokerError
from engine.rules.betting import Kind, Street
from engine.rules.cards import Cards, parse_cards
from engine.rules.setup import MAX_SEATS, Limit

_LONGEST_CARDS = 100
_CURRENCIES = {"dollar": "$", "euro": "€", "pound": "£", "none": ""}
_VENUES: dict[str, Venue] = {"online_cash": "online", "home_cash": "home"}
_DOUBTS: dict[Unsure, tuple[Part, str]] = {
    "blinds": (Part.TABLE, "the blinds"),
    "players": (Part.TABLE, "the number of players"),
    "stacks": (Part.TABLE, "the stacks"),
    "seats": (Part.TABLE, "who sat where"),
    "hero_cards": (Part.CARDS, "your cards"),
    "board": (Part.CARDS, "the board"),
    "preflop": (Part.ACTION, f"the action {when(Street.PREFLOP)}"),
    "flop": (Part.ACTION, f"the action {when(Street.FLOP)}"),
    "turn": (Part.ACTION, f"the action {when(Street.TURN)}"),
    "river": (Part.ACTION, f"the action {when(Street.RIVER)}"),
    "sizes": (Part.ACTION, "the sizes of the bets"),
}
_SUITS = Assumption(part=Part.CARDS, sentence="Suits that weren't given are filled in.")


async def fill_form(coach: Coach, player: str, text: str, picture: Picture | None) -> HandForm | None:
    """Claude's form, or None if it is off, over a cap, down, or didn't fill the form in."""
    if coach.claude is None:
        return None
    # As a JSON string, the text can't close its own quotation and pose as part of the prompt.
    prompt = f"The player's account, as a JSON string:\n{json.dumps(text, ensure_ascii=False)}"
    return await coach.claude.extract(
        player,
        coach.now().date(),
        HandForm,
        model=coach.claude.settings.explanation_model,
        system=INSTRUCTIONS,
        prompt=prompt if text else "Copy the hand in this picture.",
        picture=picture,
    )


def draft_of(form: HandForm) -> Draft:
    unsure, assumed = list(form.unsure), list[Assumption]()
    hero = None if form.hero_seat == "unknown" else Position(form.hero_seat.upper())
    draft = Draft(table=_table(form, unsure, assumed), hero=hero)
    draft = _with_cards(draft, form, unsure, assumed)
    so_far, plays = replay_draft(draft), []
    for action in form.actions[:MOST_PLAYS]:
        plays.append(_play(action, so_far, draft.table))
        so_far = so_far if so_far.doubt else with_play(so_far, plays[-1])
    doubts = [
        Doubt(part=part, sentence=f"I'm not sure of {what}.") for key, (part, what) in _DOUBTS.items() if key in unsure
    ]
    found = {"plays": plays, "reads": _reads(form), "unsure": doubts, "assumptions": assumed}
    return Draft.model_validate({**dict(draft), **found})


def _reads(form: HandForm) -> list[Read]:
    habits: dict[str, dict[str, None]] = {}
    for each in form.reads:
        if each.seat != form.hero_seat:
            habits.setdefault(each.seat, {})[each.habit] = None
    return [Read(position=Position(seat.upper()), habits=tuple(said)) for seat, said in habits.items()]


def _table(form: HandForm, unsure: list[Unsure], assumed: list[Assumption]) -> Table:
    def assume(sentence: str) -> None:
        assumed.append(Assumption(part=Part.TABLE, sentence=sentence))

    def amount(value: float) -> Decimal | None:
        if (exact := Decimal(str(value))).is_finite() and SMALLEST_AMOUNT <= exact <= LARGEST_AMOUNT:
            return exact
        unsure.extend(["blinds"] if value else [])
        return None

    def stack(text: str) -> Decimal | None:
        with suppress(Refusal):
            return read_stack(text, big_blind)
        unsure.extend(["stacks"] if text else [])
        return None

    big_blind = (stakes := amount(form.big_blind)) or Decimal(1)
    stacks = {Position(each.seat.upper()): chips for each in form.players if (chips := stack(each.stack))}
    effective, players = stack(form.effective_stack), form.players_dealt_in
    if not stakes:
        assume("Amounts are in big blinds.")
    if not effective and len(stacks) < len(_seats_named(form)):
        assume(f"A stack that wasn't given is {USUAL_STACK_BB} big blinds.")
    if not 2 <= players <= MAX_SEATS:
        players = _likely_players(form)
        assume(f"There are {players} players.")
    limit, currency = Limit.FIXED_LIMIT if form.fixed_limit else Limit.NO_LIMIT, _CURRENCIES[form.currency]
    return Table(
        players=players,
        small_blind=(stakes and amount(form.small_blind)) or max(big_blind / 2, SMALLEST_AMOUNT),
        big_blind=big_blind,
        ante=amount(form.ante),
        big_blind_ante=form.big_blind_ante,
        straddle=amount(form.straddle),
        limit=limit,
        tournament=form.game == "tournament",
        live=form.game in ("live_cash", "home_cash"),
        venue=_VENUES.get(form.game),
        currency=currency if stakes else "",
        rake=site_rake("", limit, big_blind, players, currency) if stakes and form.game == "online_cash" else None,
        effective=effective,
        stacks=stacks,
    )


def _seats_named(form: HandForm) -> set[Position]:
    seats = {form.hero_seat, *(each.seat for each in form.actions if each.action != "fold")} - {"unknown"}
    return {Position(seat.upper()) for seat in seats}


def _likely_players(form: HandForm) -> int:
    """The usual size of table for the game, or a larger one if the seats that are named need it."""
    named = _seats_named(form)
    sizes = (9, MAX_SEATS) if form.game in ("live_cash", "tournament") else (6, 9, MAX_SEATS)
    return next(size for size in sizes if len({each.seat(size) for each in named} - {None}) == len(named))


def _with_cards(draft: Draft, form: HandForm, unsure: list[Unsure], assumed: list[Assumption]) -> Draft:
    """Deals the cards that have suits as they are, even if one is there twice, and then finds suits for the others."""
    texts = {Position(each.seat.upper()): each.shown_cards for each in form.players if each.seat != form.hero_seat}
    own, board = _exact(form.hero_cards, 2, 2), _exact(form.board, 1, 5)
    shown = {who: cards for who, text in texts.items() if (cards := _exact(text, 2, 2))}
    exact = draft = draft.model_copy(update={"cards": own or None, "board": board, "shown": shown})
    inexact: dict[Unsure, tuple[Street, str]] = {
        "board": (Street.FLOP, "" if board else form.board),
        "hero_cards": (Street.PREFLOP, "" if own else form.hero_cards),
    }
    for part, (street, text) in inexact.items():
        try:
            draft = with_cards(draft, street, text[:_LONGEST_CARDS])
        except Refusal:
            unsure.extend([part] if text else [])
        unsure.extend(["hero_cards", "board"] if draft.unsure else [])  # A card had to give way to another.
    assumed.extend([] if draft == exact else [_SUITS])
    return draft


def _exact(text: str, fewest: int, most: int) -> Cards:
    """The cards in the text, or none unless each has its suit and there are as many as there should be."""
    with suppress(PokerError):
        if fewest <= len(cards := parse_cards(text[:_LONGEST_CARDS])) <= most:
            return cards
    return ()


def _play(form: ActionForm, so_far: Replayed, table: Table) -> Play:
    """One action. A size that can't be worked out is left missing, and the player is asked for it."""
    all_in = form.action == "all_in"
    play = Play(
        street=Street[form.street.upper()],
        position=Position(form.seat.upper()),
        kind=Kind.BET if all_in else Kind(form.action),
        all_in=all_in,
    )
    if form.action not in ("bet", "raise"):
        return play
    with suppress(Refusal):
        return play.model_copy(update={"amount": read_money(form.size, table.big_blind)})
    betting = with_play(so_far, play).hand.betting  # With no size, the replay stops at this very play.
    with suppress(Refusal):
        if not so_far.doubt and (betting.street, betting.actor) == (play.street, play.position.seat(table.players)):
            bet = read_bet(form.size, betting, Money(so_far.chip, so_far.currency, betting.setup.big_blind))
            return play.model_copy(update={"amount": so_far.amount(bet.to)})
    return play
