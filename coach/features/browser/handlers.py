"""The ways into the browser, and the handler of its steps."""

from functools import partial

from coach.api.wire import Choice, Line, Refusal, Screen, Section
from coach.features.browser.choices import (
    BrowserChoice,
    DealCards,
    ListOpponents,
    Page,
    ShowPage,
    StepBack,
    SwitchOpponent,
    SwitchSeats,
    TakeAction,
    TypeLine,
    TypeSteps,
)
from coach.features.browser.flop_report import report_screen, reported_seat
from coach.features.browser.frame import browser_screen
from coach.features.browser.next_card import next_card_screen
from coach.features.browser.opponents import OPPONENTS
from coach.features.browser.place import Origin, Place
from coach.features.browser.range_pages import range_screen
from coach.features.browser.shorthand import EXAMPLE, read_line, read_steps
from coach.features.browser.store import load_place, save_place
from coach.features.browser.strategies import opponent_in_words
from coach.features.browser.tables import TableKind
from coach.features.context import Coach
from coach.features.shared_choices import BrowseFormation
from coach.grading.scheduler import Priority
from coach.judge.case import Bots, write_case
from coach.judge.verdict import SOLVER, Verdict
from engine.rules.betting import Street
from engine.rules.cards import Cards, parse_cards
from engine.rules.formation import Formation
from engine.rules.hand import Spot
from engine.rules.notation import read_action

MY_WHOLE_RANGE = "My whole range"
_AS_GRADED = "as-graded"
"""The key of a verdict's own opponent model, where the list of models doesn't have it."""
_COMMON = (
    Formation("BTN", "BB"),
    Formation("CO", "BTN"),
    Formation("UTG", "BB"),
    Formation("SB", "BB"),
    Formation("SB", "BTN", 2),
    Formation("BTN", "CO", 2),
)


async def introduce(coach: Coach, player: str) -> Screen:
    lines = [
        Line(text="See how a whole range plays. Pick a pot for its report on flops, or type a line:"),
        Line(label="A flop", text=EXAMPLE),
        Line(label="A turn", text="SB vs BTN 3bp, 50bb, Q65r, b33 c, Kh"),
        Line(text="x is check, c call, b33 a bet of 33% of the pot, and r3x a raise to three times it.", quiet=True),
    ]
    choices = [BrowseFormation(each.raiser, each.caller, each.raises).button(each.name) for each in _COMMON]
    typed = TypeLine().button("Type a line…", primary=True)
    return Screen(title="Solve a line", sections=[Section(lines=lines)], choices=[*choices, typed])


async def solve(coach: Coach, player: str, text: str) -> Screen:
    return await _show(coach, player, read_line(text))


async def report(coach: Coach, player: str, choice: BrowseFormation) -> Screen:
    formation = Formation(choice.raiser, choice.caller, choice.raises)
    table = TableKind()
    if choice.game and choice.seats and choice.depth_bb:
        table = TableKind(choice.game, choice.seats, choice.depth_bb)
    own = formation.caller if choice.seat == formation.caller else formation.raiser
    return await _show(coach, player, Place.at_the_flop(formation, table.setup(formation), own))


async def my_whole_range(
    coach: Coach, player: str, spot: Spot, verdict: Verdict, bots: Bots | None, *, board: Cards, leave: Choice
) -> Screen:
    """Opens the browser at a verdict's decision. `board` is all that the player saw of it in the real hand."""
    origin = Origin(case=write_case(spot, verdict.taken, bots), verdict=verdict, leave=leave, board=board)
    return await _show(coach, player, Place.of_verdict(origin))


async def offering_my_range(
    coach: Coach, player: str, screen: Screen, spot: Spot, verdict: Verdict, bots: Bots | None
) -> Screen:
    """Adds the button to a screen that explains a verdict on no stored hand. Its first choice is the way out.

    If the screen is a table's, the browser keeps that table's clock and stays at the decision.
    """
    if not verdict.best:
        return screen
    leave, case = screen.choices[0].model_copy(update={"primary": False}), write_case(spot, verdict.taken, bots)
    origin = Origin(case=case, verdict=verdict, leave=leave, table=screen.table, expiry=screen.expiry)
    button = ShowPage(await save_place(coach, player, Place.of_verdict(origin)), Page.GRID).button(MY_WHOLE_RANGE)
    return screen.model_copy(update={"choices": [screen.choices[0], button, *screen.choices[1:]]})


async def step(coach: Coach, player: str, choice: BrowserChoice) -> Screen:
    place = await load_place(coach, player, choice.token)
    if place.in_play and not isinstance(choice, ShowPage):
        raise Refusal("This hand is still being played. Step through it once it is over.")
    match choice:
        case ShowPage():
            place = place.model_copy(update={"page": choice.page})
        case TakeAction():
            place = place.after(read_action(choice.action, place.hand.betting))
        case DealCards():
            place = _after_a_report(place, place.dealt(parse_cards(choice.cards)))
        case StepBack():
            place = place.previous() or place
        case SwitchSeats():
            place = _in_the_next_seat(place)
        case ListOpponents():
            return _opponents_screen(place, choice.token)
        case SwitchOpponent():
            place = _against(place, choice.key)
        case TypeSteps():
            place = read_steps(place, choice.answer)
    return await _show(coach, player, place)


async def _show(coach: Coach, player: str, place: Place) -> Screen:
    if place.page is Page.FLOPS and not _reports(place):
        place = place.model_copy(update={"page": Page.GRID})
    token = await save_place(coach, player, place)
    if _reports(place):
        return await report_screen(coach, place, token)
    if place.needs_cards:
        return await coach.scheduler.quick(next_card_screen, place, token)
    light = place.hand.betting.street is Street.PREFLOP and place.against == SOLVER
    work = partial(range_screen, place, token, coach.cache)
    return await coach.scheduler.run(work, Priority.LIGHT if light else Priority.SOLVE, key=f"browse:{token}")


def _reports(place: Place) -> bool:
    return place.page is Page.FLOPS and place.needs_cards and not place.hand.runout and place.formation is not None


def _in_the_next_seat(place: Place) -> Place:
    """On a report with no hand of their own, the player takes that seat. Elsewhere they only look at its range."""
    live, seat = place.hand.betting.live, reported_seat(place) if _reports(place) else place.seat
    watched = live[(live.index(seat) + 1) % len(live)]
    sits_there = _reports(place) and not place.origin and place.against == SOLVER
    return place.model_copy(update={"watched": watched, "hero": watched if sits_there else place.hero})


def _after_a_report(before: Place, dealt: Place) -> Place:
    """A flop that is opened from a report shows the decision that the report is about."""
    if _reports(before) and reported_seat(before) != dealt.seat:
        return dealt.after(dealt.hand.betting.check_or_call())
    return dealt


def _opponents_screen(place: Place, token: str) -> Screen:
    names = {key: each.name for key, each in OPPONENTS.items()}
    if place.origin and place.origin.verdict.against not in OPPONENTS:
        names = {_AS_GRADED: "As in the verdict"} | names
    hero = place.hand.setup.positions[_against(place, SOLVER).hero]
    section = Section(
        heading=f"Whom does {hero} play against?",
        lines=[Line(text=f"Now it is {opponent_in_words(place)}. Against a type, the range plays to exploit them.")],
    )
    choices = [SwitchOpponent(token, key).button(name) for key, name in names.items()]
    screen = browser_screen(place, [section], [])
    return screen.model_copy(update={"choices": [*choices, ShowPage(token, place.page).button("Back")]})


def _against(place: Place, key: str) -> Place:
    """With no hand of the player's own, the seat that is shown as they leave the solver becomes the hero."""
    if key == _AS_GRADED and place.origin:
        key = place.origin.verdict.against
    elif key not in OPPONENTS:
        raise Refusal("Railbird has no such opponent.")
    hero = place.seat if place.against == SOLVER and not place.origin else place.hero
    return place.model_copy(update={"against": key, "hero": hero})
