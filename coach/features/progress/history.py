"""Past hands, played or reviewed: a page of them, and one reopened for study."""

from coach.api.choices import ChoiceId, Go, parse_choice
from coach.api.wire import Choice, Line, Refusal, Screen, Section
from coach.api.words import counted, number, sentence, signed
from coach.explain.explain import explain
from coach.explain.result import result_section
from coach.explain.story import holding, seat_name, street_lines, you_are
from coach.features.context import Coach
from coach.features.preferences import reading_level
from coach.features.progress.catching_up import still_catching_up
from coach.features.progress.choices import (
    OpenFoundHand,
    OpenLeakExample,
    OpenPastHand,
    SetFilter,
    ShowFilters,
    ShowLeaks,
    ShowPastHands,
    ShowSearch,
)
from coach.features.progress.filters import described, read_filters
from coach.features.study.choices import StartReplay
from coach.features.study.decision import StudiedDecision, costliest, study_choices
from coach.record.hands import load_hands
from coach.record.search import ERRORS, Search, find, load_search, save_search
from coach.record.stored_hand import StoredHand
from coach.record.time_zones import today_of
from engine.rules.games import Game

_A_PAGE = 8
_ANY_HAND = "SELECT EXISTS (SELECT FROM hands WHERE player_id = $1 AND source IN ('play', 'review'))"


async def history(coach: Coach, player: str, choice: ShowPastHands | None = None) -> Screen:
    choice = choice or ShowPastHands()
    return await hands_page(coach, player, Search(grades=ERRORS if choice.mistakes_only else (), page=choice.page))


async def filtered_history(coach: Coach, player: str, words: str, search: Search | None = None) -> Screen:
    """Lists the hands that the words ask for. Any other filter of `search` stays."""
    async with coach.database.transaction() as connection:
        today = await today_of(connection, player, coach.now())
    filters = await coach.scheduler.quick(read_filters, words, today)
    return await hands_page(coach, player, (search or Search()).changed(**filters))


async def show_search(coach: Coach, player: str, choice: ShowSearch) -> Screen:
    async with coach.database.transaction() as connection:
        search = await load_search(connection, player, choice.token)
    return await hands_page(coach, player, search.changed(page=choice.page))


async def hands_page(coach: Coach, player: str, search: Search) -> Screen:
    await coach.grader.catch_up(player)
    async with coach.database.transaction() as connection:
        if not await connection.fetchval(_ANY_HAND, player):
            play = Go("play").button("Play a hand", primary=True)
            return Screen(title="Past hands", sections=[Section(lines=[Line(text="No hands yet.")])], choices=[play])
        token = await save_search(connection, player, search)
    filters = described(search)
    if filters and (waiting := await still_catching_up(coach, player, ShowSearch(token, search.page))):
        return waiting
    async with coach.database.transaction(snapshot=True) as connection:
        found = await find(connection, player, search, _A_PAGE)
        hands = await load_hands(connection, player, [each.hand_id for each in found])
    lines, choices, total = [], [], found[0].total if found else 0
    for place, (stored, each) in enumerate(zip(hands, found, strict=True), search.page * _A_PAGE + 1):
        lines.append(hand_line(place, stored, each.number))
        choices.append(OpenFoundHand(stored.id, token).button(hand_label(place, stored)))
    if found:
        order = "costliest" if search.costliest_first else "latest"
        lines.append(Line(text=f"{counted(total, 'hand')}, {order} first. Open one to study or replay it.", quiet=True))
    else:
        lines.append(Line(text="No more hands." if search.page else "No hands match." if filters else "No hands yet."))
    return Screen(
        title="Past hands" + (f" · page {search.page + 1}" if search.page else ""),
        sections=[Section(heading=filters and sentence(filters), lines=lines)],
        choices=choices + _ways_on(search, token, total),
    )


async def reopen(coach: Coach, player: str, choice: OpenFoundHand | OpenPastHand | OpenLeakExample) -> Screen:
    """Shows a past hand with the verdict on its costliest decision, among those that were searched for."""
    stored, verdicts = await coach.grader.graded(player, choice.hand_id)
    if stored.seat is None or not verdicts:
        raise Refusal("You had no decision to make in that hand.")
    hand, worst = stored.hand, costliest(verdicts)
    back: ChoiceId = ShowLeaks(Game.of(hand.setup))
    if isinstance(choice, OpenPastHand):
        back = ShowPastHands(choice.mistakes_only, choice.page)
    elif isinstance(choice, OpenFoundHand):
        async with coach.database.transaction() as connection:
            search = await load_search(connection, player, choice.token)
            found = await find(connection, player, search, 1, only=stored.id)
        back, worst = ShowSearch(choice.token, search.page), found[0].number if found else worst
    if stored.source == "play" and hand.over:
        story = await coach.scheduler.quick(result_section, hand, stored.seat, verdicts, stored.live)
    else:
        story = Section(heading="Street by street", lines=street_lines(hand.moves, hand.board, stored.seat, verdicts))
    decision = StudiedDecision(stored, verdicts, worst, choice)
    again = [StartReplay(*decision.place).button("Try it again")] if decision.verdict.best else []
    return Screen(
        title=f"Past hand · {you_are(hand.setup, stored.seat, decision.spot.cards)}",
        sections=[story, explain(decision.spot, decision.verdict, await reading_level(coach, player))],
        choices=[back.button("Back", primary=True), *again, *study_choices(choice.hand_id, worst, choice)],
    )


def hand_line(place: int, stored: StoredHand, decision: int | None = None) -> Line:
    """It gives the grade of that decision if it was an error, and otherwise that of the hand's worst."""
    assert stored.seat is not None
    parts = [f"{_cards(stored)}, {seat_name(stored.hand.setup, stored.seat)}"]
    if stored.source == "review":
        parts.append("reviewed" if stored.rated else "since corrected")
    parts += [] if stored.net_bb is None else [f"{signed(stored.net_bb)} bb"]
    return Line(label=str(place), text=" · ".join([*parts, _worst(stored, decision)]))


def hand_label(place: int, stored: StoredHand) -> str:
    return f"{place} · {_cards(stored)}"


def _cards(stored: StoredHand) -> str:
    assert stored.seat is not None
    return holding(stored.hand.holes[stored.seat] or ())


def _worst(stored: StoredHand, decision: int | None) -> str:
    if not (graded := [verdict for verdict in stored.verdicts if verdict and verdict.grade]):
        return "not graded"
    named = None if decision is None else stored.verdicts[decision]
    worst = named if named and named.marked else graded[costliest(graded)]
    if worst.marked:
        grade = f"{stored.decisions[stored.verdicts.index(worst)][0].betting.street.word} {worst.grade}"
        return f"{grade}, cost {number(worst.loss_bb, 1)}" if round(worst.loss_bb, 1) else grade
    if None in stored.verdicts:
        return "partly graded"
    return "missed exploit" if any(verdict.missed_bb for verdict in graded) else "no mistake"


def _ways_on(search: Search, token: str, total: int) -> list[Choice]:
    before, after = ("Previous", "Next") if search.costliest_first else ("Newer", "Older")
    choices = [ShowSearch(token, search.page - 1).button(before)] if search.page else []
    if total > (search.page + 1) * _A_PAGE:
        choices.append(ShowSearch(token, search.page + 1).button(after))
    choices.append(ShowFilters(token).button("Filter…"))
    if search.back:
        choices.append(parse_choice(search.back).button("Back", primary=True))
    elif described(search):
        choices.append(ShowPastHands().button("All hands"))
    else:
        choices.append(SetFilter(token, "errors").button("Only errors"))
    return choices
