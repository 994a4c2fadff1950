"""Starts a part of Railbird by name, and says what a player should work on."""

from coach.api.choices import Go
from coach.api.wire import Line, Refusal, Screen, Section
from coach.features import plan
from coach.features.account import routes as account
from coach.features.analyser import routes as analyser
from coach.features.builder import routes as builder
from coach.features.context import Coach
from coach.features.conversation.requests import Start
from coach.features.conversation.stories import how_to_review
from coach.features.course import routes as course
from coach.features.course.stages import STAGES, title_of
from coach.features.course.store import load_course
from coach.features.drills import routes as drills
from coach.features.drills.leak_targeting import weaknesses
from coach.features.drills.practice import practise
from coach.features.drills.topic_menus import menu
from coach.features.progress import routes as progress
from coach.features.routes import Handler
from coach.features.shared_choices import DrillTopic
from coach.features.table import routes as table
from coach.features.tournaments import routes as tournaments
from coach.platform.requester import REQUESTER
from coach.record.leaks.catalogue import LEAKS
from coach.record.leaks.evidence import LeakStatus
from coach.record.leaks.store import leaking

_COMMANDS: dict[str, Handler] = {
    name: handler
    for feature in (account, analyser, builder, course, drills, plan, progress, table, tournaments)
    for name, handler in feature.ROUTES.commands.items()
}
_NEED_A_TAP = {
    "quit": ("Leave the table?", "If a hand is under way, you forfeit its pot.", "Leave the table"),
    "export": ("Send you a copy of your data?", "It has everything that Railbird holds about you.", "Send it"),
}
"""What a message may only offer, since it may have been misread. /forget asks for its own tap."""


async def start(coach: Coach, player: str, asked: Start) -> Screen:
    if asked.what in ("export", "forget") and REQUESTER.get().server:
        raise Refusal(f"Type /{asked.what} for that. Its answer is for you alone, and moderators can read this thread.")
    if asked.what in _NEED_A_TAP:
        title, text, label = _NEED_A_TAP[asked.what]
        choices = [Go(asked.what).button(label), Go("play").button("Play on")]
        return Screen(title=title, sections=[Section(lines=[Line(text=text)])], choices=choices)
    if asked.what == "review":
        return how_to_review()
    if asked.what == "drill" and asked.topic:
        try:
            return await practise(coach, player, asked.topic)
        except Refusal:
            return await menu(coach, player)
    return await _COMMANDS[asked.what](coach, player)


async def work_on(coach: Coach, player: str) -> Screen:
    await coach.grader.catch_up(player)
    async with coach.database.transaction() as connection:
        found = {leak.key: leak for leak in await leaking(connection, player) if leak.status is not LeakStatus.CLEARED}
        keys = [key for key in (*await weaknesses(connection, player), *found) if key in LEAKS]
        stage = (await load_course(connection, player)).stage
    if keys:
        leak, seen = LEAKS[keys[0]], found.get(keys[0])
        heading, lines = leak.name, [Line(text=leak.advice), *([Line(label="Seen", text=seen.figures)] if seen else [])]
        if not (seen and seen.confirmed):
            lines.append(Line(text="It is too soon to call it a habit.", quiet=True))
        first = [DrillTopic(keys[0]).button("Drill it", primary=True), Go("leaks").button("All my leaks")]
    else:
        heading = f"Go on with {title_of(stage)}" if stage in STAGES else "Play some hands, or take the course"
        lines = [Line(text="I haven't seen a mistake that you repeat. When one shows, I'll name it here.")]
        first = [Go("learn").button("The course", primary=True), Go("play").button("Play a hand")]
    choices = [*first, Go("plan").button("A plan for the week")]
    return Screen(
        title="What to work on", sections=[Section(heading=heading, lines=lines)], choices=choices, aside=True
    )
