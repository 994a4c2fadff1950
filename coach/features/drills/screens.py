"""A drill's question and its verdict, whether daily or on a topic."""

from collections.abc import Callable

from coach.api.choices import ChoiceId
from coach.api.wire import Choice, Line, Picture, Screen, Section
from coach.api.words import bb, percent, sentence
from coach.explain.story import holding, label, seat_name, street_lines, uncapitalised, you_are
from coach.explain.tournaments import terms_lines
from coach.features.context import Coach
from coach.features.dealing.scene import Telling, spot_scene, worded
from coach.features.dealing.sizes import MOST_BUTTONS
from coach.features.drills.puzzle import spot_id
from coach.features.drills.questions import DrillQuestion
from coach.features.drills.schedule import due_on
from coach.features.preferences import Preferences, preferences_of
from coach.features.study.decision import why_choice
from coach.features.study.feedback import verdict_section
from coach.judge.case import Bots
from coach.judge.verdict import Verdict
from coach.record.stored_hand import Source
from coach.record.time_zones import today_of
from coach.render import draw_table
from engine.equity.evaluator import hand_name
from engine.equity.showdown import net_result, shown, winnings
from engine.rules.betting import Street
from engine.rules.hand import Hand, Spot
from engine.rules.notation import write_action

ALREADY = "Only your first answer counts, and this is it."
_SHOWN = 0.02  # A play that the solver makes less often is left out of its mix.
_FROM: dict[Source, str] = {
    "play": "You met this one at the table",
    "review": "This one is from a hand that you reviewed",
    "drill": "You missed this one before",
}


async def question_screen(
    coach: Coach,
    player: str,
    question: DrillQuestion,
    lead: str,
    choice_for: Callable[[str], ChoiceId],
    more: list[Choice],
) -> Screen:
    """Shows a question. `choice_for` turns an action's word into the choice that answers with it.

    `more` are other choices, which are offered where the plays leave room.
    """
    puzzle, spot = question.puzzle, question.puzzle.spot
    prompt = [Line(text=_prompt(question))]
    if question.source:
        prompt.append(Line(text=f"{_FROM[question.source]}, in other suits.", quiet=True))
    scene = await asked_scene(coach, spot, await preferences_of(coach, player), puzzle.bots)
    plays = [choice_for(write_action(each)).button(label(each, spot.betting)) for each in puzzle.plays]
    return Screen(
        title=titled(lead, spot),
        sections=[scene, Section(lines=prompt)],
        choices=[*plays, *more][:MOST_BUTTONS],
    )


async def verdict_screen(
    coach: Coach,
    player: str,
    hand_id: str,
    lead: str,
    back: ChoiceId,
    standing: Section,
    onward: list[Choice],
    *,
    mix: bool = False,
) -> Screen:
    """Shows the verdict on an answer. `standing` is how far the drill has come, and `mix` adds the solver's mix."""
    stored, [verdict] = await coach.grader.graded(player, hand_id)
    spot, preferences = stored.decisions[0][0], await preferences_of(coach, player)
    async with coach.database.transaction() as connection:
        due = await due_on(connection, player, spot_id(spot, stored.bots))
        today = await today_of(connection, player, coach.now())
    if due and (days := (due - today).days) > 0:
        again = Line(text=f"This spot is due again {'tomorrow' if days == 1 else f'in {days} days'}.", quiet=True)
        standing = standing.model_copy(update={"lines": [*standing.lines, again]})
    if mix and verdict.best:
        standing = standing.model_copy(update={"lines": [_mix(spot, verdict), *standing.lines]})
    scene = await coach.scheduler.quick(spot_scene, spot, preferences.telling, notes=_named_type(stored.bots))
    return Screen(
        title=titled(lead, spot),
        sections=[scene, verdict_section(spot, verdict, preferences), standing],
        choices=[onward[0], why_choice(hand_id, 0, back), *onward[1:]],
    )


async def ending_screen(coach: Coach, player: str, lead: str, last: Spot, hand: Hand, choices: list[Choice]) -> Screen:
    """Shows what followed the player's last decision, to the end of the street or of the hand."""
    hero, setup, telling = last.seat, hand.setup, (await preferences_of(coach, player)).telling
    moves = hand.moves[len(last.situation.moves) :]
    board = hand.board if hand.over else last.situation.board
    lines = worded(street_lines(moves, board, hero), setup, telling)
    lines = [line for line in lines if line.label and Street[line.label.upper()] >= last.betting.street]
    cards, won, heading = {hero: last.cards}, None, "The betting on this street is over"
    if hand.over:
        cards, won, net = cards | shown(hand), winnings(hand), net_result(hand)[hero]
        amount = f"{bb(abs(net), setup.big_blind)} {'big blinds' if telling.plain else 'bb'}"
        heading = f"You {'won' if net > 0 else 'lost'} {amount}" if net else "You broke even"
        lines += [
            Line(text=sentence(f"{seat_name(setup, seat)} shows {holding(held)} ({hand_name(held + hand.board)})."))
            for seat, held in cards.items()
            if seat != hero
        ]
    png = await coach.scheduler.quick(draw_table, hand.situation(), hero, cards, won)
    picture = Picture(png=png, description=" ".join([f"{heading}.", *(line.text for line in lines)]))
    return Screen(
        title=titled(lead, last), sections=[Section(heading=heading, lines=lines, picture=picture)], choices=choices
    )


async def asked_scene(coach: Coach, spot: Spot, preferences: Preferences, bots: Bots | None = None) -> Section:
    """Shows a spot with its action written out, since the player wasn't there to see it."""
    telling, setup = Telling(preferences.plain, action=True), spot.betting.setup
    notes = worded([*terms_lines(setup), *_opponent(spot, bots)], setup, telling)
    return await coach.scheduler.quick(spot_scene, spot, telling, notes=notes)


def titled(lead: str, spot: Spot) -> str:
    return f"{lead} · {you_are(spot.betting.setup, spot.seat, spot.cards)}"


def _prompt(question: DrillQuestion) -> str:
    against = "this player" if question.puzzle.opponents else "good players"
    return f"What is best against {against}?"


def _mix(spot: Spot, verdict: Verdict) -> Line:
    played = sorted(
        (each for each in verdict.evaluation.values if each.frequency >= _SHOWN), key=lambda each: -each.frequency
    )
    parts = (f"{uncapitalised(label(each.action, spot.betting))} ({percent(each.frequency)})" for each in played)
    return Line(label="The solver", text=" · ".join(parts))


def _named_type(bots: Bots | None) -> list[Line]:
    return [Line(text=f"You are against {each.type.a_name}.") for each in (bots.characters if bots else ()) if each]


def _opponent(spot: Spot, bots: Bots | None) -> list[Line]:
    return [
        Line(
            label="Opponent",
            text=f"{seat_name(spot.betting.setup, seat)} is {each.type.a_name}, who {each.type.about}.",
        )
        for seat, each in enumerate(bots.characters if bots else ())
        if each
    ]
