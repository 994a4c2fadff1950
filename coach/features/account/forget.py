"""`/forget`: erases a player from Postgres and Redis."""

from redis import RedisError

from coach.api.wire import Line, Refusal, Screen, Section, Unavailable, in_a_terminal
from coach.features.account.choices import EraseData, KeepData
from coach.features.account.scrubbing import scrubbed
from coach.features.context import Coach
from coach.platform.erasure.deletion import erase, record_erasure
from coach.platform.erasure_guard import as_operation

_OPEN_FOR = 600  # The seconds for which the button works, so that one on an old message erases nothing.
_WAIT = 15  # The seconds that the answer waits for the files to be scrubbed.
_WAIT_IN_A_TERMINAL = 300  # It is longer, since a terminal's coach may stop as soon as it has answered.
_CUT_SHORT = "A store has stopped answering. Railbird will finish erasing you by itself as soon as it is back."


async def ask(coach: Coach, player: str) -> Screen:
    lines = [
        Line(text="This erases your hands, tables, reviews, ratings, drills, course, polls, challenges and settings."),
        Line(text="It can't be undone. For a copy, ask for an export first."),
    ]
    return Screen(
        title="Erase everything that Railbird holds about you?",
        sections=[Section(tone="bad", lines=lines)],
        choices=[
            KeepData().button("Keep it", primary=True),
            EraseData(int(coach.now().timestamp())).button("Erase it all"),
        ],
    )


async def keep(coach: Coach, player: str) -> Screen:
    return Screen(title="Nothing was erased")


async def forget(coach: Coach, player: str, choice: EraseData) -> Screen:
    if not 0 <= coach.now().timestamp() - choice.asked_at <= _OPEN_FOR:
        raise Refusal("That button is too old, so nothing was erased. Ask to be forgotten again.")
    with as_operation(None):  # Otherwise the erasure guard would refuse this very request.
        await record_erasure(coach.database, player)
        try:
            await erase(coach.database, coach.redis, player)
            wiped = await scrubbed(coach, player, _WAIT_IN_A_TERMINAL if in_a_terminal(player) else _WAIT)
        except (Unavailable, RedisError) as error:
            raise Unavailable(_CUT_SHORT) from error
    lines = [Line(text="Messages that you have been sent stay where they are. If you come back, you start afresh.")]
    if not wiped:
        lines.append(Line(text="The last traces in its files are wiped shortly, with no more to do.", quiet=True))
    return Screen(title="Railbird has forgotten you", sections=[Section(lines=lines)])
