"""Drills a player's own spots: those that they saved, and the mistakes in their reviews.

These need not have one clear answer, so every action is offered. A missed spot goes to the back of the queue.
"""

from coach.api.choices import Go
from coach.api.wire import Choice, Line, Refusal, Screen, Section
from coach.api.words import bar
from coach.explain.explain import explain
from coach.features.browser.handlers import offering_my_range
from coach.features.context import Coach
from coach.features.dealing.scene import spot_scene
from coach.features.dealing.sizes import action_choices
from coach.features.drills.choices import AnswerOwnSpot, ExplainOwnSpot, NextOwnSpot
from coach.features.drills.puzzle import is_right
from coach.features.drills.screens import asked_scene, titled
from coach.features.preferences import preferences_of, reading_level
from coach.features.study.feedback import verdict_section
from coach.platform.connections import Connection
from engine.rules.hand import Spot
from engine.rules.notation import read_action, read_hand, write_action

_DUE = "FROM own_spots WHERE player_id = $1 AND due IS NOT NULL"
_NEXT = NextOwnSpot().button("Next spot", primary=True)
_LONGEST_BAR = 20


async def own_choice(connection: Connection, player: str) -> list[Choice]:
    """Returns the button that opens the player's own spots, if any is waiting."""
    waiting = await connection.fetchval(f"SELECT count(*) {_DUE}", player)
    return [NextOwnSpot().button(f"Your own spots ({waiting:,})")] if waiting else []


async def next_spot(coach: Coach, player: str) -> Screen:
    async with coach.database.transaction() as connection:
        row = await connection.fetchrow(f"SELECT id, line, count(*) OVER () {_DUE} ORDER BY due, id LIMIT 1", player)
    if row is None:
        hint = Line(text="Mistakes in the hands that you review come here, and so does any spot that you save.")
        onward = [Go("drill").button("Daily drill"), Go("play").button("Play a hand")]
        return Screen(title="Your own spots · none waiting", sections=[Section(lines=[hint])], choices=onward)
    spot = read_hand(row["line"]).spot()
    return Screen(
        title=titled(f"Your own spots, {row['count']:,} waiting", spot),
        sections=[await asked_scene(coach, spot, await preferences_of(coach, player))],
        choices=action_choices(spot, lambda word: AnswerOwnSpot(row["id"], action=word), any_size=True),
    )


async def answer(coach: Coach, player: str, choice: AnswerOwnSpot) -> Screen:
    """Grades the answer. It is not rated, since the player has seen the answer before."""
    spot = await load_spot(coach, player, choice.spot_id)
    action = choice.legal_action(spot.betting)
    verdict, preferences = await coach.verdicts.on(spot, action, None), await preferences_of(coach, player)
    right = is_right(verdict)
    async with coach.database.transaction() as connection:
        await connection.execute(
            "UPDATE own_spots SET due = CASE WHEN NOT $2 THEN now() END WHERE id = $1", choice.spot_id, right
        )
        query = "SELECT count(*) - count(due), count(*) FROM own_spots WHERE player_id = $1"
        [(done, total)] = await connection.fetch(query, player)
    return Screen(
        title=titled("Done with this one" if right else "This one will come back", spot),
        sections=[
            await coach.scheduler.quick(spot_scene, spot, preferences.telling),
            verdict_section(spot, verdict, preferences),
            Section(lines=[Line(label="Done", text=bar(done, total, min(total, _LONGEST_BAR)))]),
        ],
        choices=[_NEXT, ExplainOwnSpot(choice.spot_id, write_action(action)).button("Why?")],
    )


async def why(coach: Coach, player: str, choice: ExplainOwnSpot) -> Screen:
    spot = await load_spot(coach, player, choice.spot_id)
    action = read_action(choice.action, spot.betting)
    if fault := spot.betting.fault(action):
        raise Refusal(fault)
    verdict = await coach.verdicts.on(spot, action, None)
    section = explain(spot, verdict, await reading_level(coach, player))
    screen = Screen(title=titled("Your own spot", spot), sections=[section], choices=[_NEXT])
    return await offering_my_range(coach, player, screen, spot, verdict, None)


async def load_spot(coach: Coach, player: str, spot_id: str) -> Spot:
    async with coach.database.transaction() as connection:
        line = await connection.fetchval("SELECT line FROM own_spots WHERE id = $1 AND player_id = $2", spot_id, player)
    if line is None:
        raise Refusal("That spot isn't in your drill.")
    return read_hand(line).spot()
