"""The weekly recap: how a server did at its spots, and the board of the members who have joined it."""

from datetime import date, timedelta

from coach.api.choices import Go
from coach.api.wire import Line, Screen, Section
from coach.api.words import counted, percent
from coach.explain.story import holding
from coach.features.community.choices import ShowBoard
from coach.features.community.poll_store import count_votes, load_poll, settle
from coach.features.community.posts import Content, StoredPost, require_server
from coach.features.context import Coach
from coach.features.drills.leaderboard import DAYS, leaderboard, standing_lines, standings
from coach.features.drills.puzzle import is_right

_SPOTS = "SELECT id, day FROM posts WHERE server_id = $1 AND kind = 'spot' AND closed AND day BETWEEN $2 AND $3"


async def recap_content(coach: Coach, post: StoredPost) -> Content | None:
    """None for a week in which nobody did anything."""
    assert post.day and post.server_id
    first = post.day - timedelta(DAYS - 1)
    spots = await _spot_lines(coach, post.server_id, first, post.day)
    async with coach.database.transaction() as connection:
        members = await standings(connection, post.server_id, coach.now(), post.day)
    board = [each for each in members if each.right and each.in_recap]
    if not (spots or board):
        return None
    ranked = standing_lines(board) or [Line(text="Nobody on the board scored.")]
    ranked.append(Line(text="Only members who have joined the board are named.", quiet=True))
    sections = [Section(heading="Spots of the day", lines=spots)] if spots else []
    screen = Screen(
        title=f"The week of {first.day} {first:%b} to {post.day.day} {post.day:%b}",
        sections=[*sections, Section(heading="The board", lines=ranked)],
        choices=[ShowBoard().button("Join or leave the board"), Go("drill").button("Daily drill")],
        public=True,
    )
    return Content(screen)


async def show_board(coach: Coach, player: str, choice: ShowBoard) -> Screen:
    return await leaderboard(coach, player, f"{require_server('A leaderboard')} {choice.answer}")


async def _spot_lines(coach: Coach, server: str, first: date, last: date) -> list[Line]:
    async with coach.database.transaction() as connection:
        polls = {
            day: await load_poll(connection, id_) for id_, day in await connection.fetch(_SPOTS, server, first, last)
        }
        votes = {day: await count_votes(connection, poll) for day, poll in polls.items()}
    right = {}
    for day in sorted(day for day in polls if votes[day]):
        verdicts = await settle(coach, polls[day])
        right[day] = sum(count for option, count in votes[day].items() if is_right(verdicts[option]))
    if not right:
        return []
    total = sum(each.total() for each in votes.values())
    share = percent(sum(right.values()) / total)
    lines = [Line(text=f"{counted(total, 'vote')} on {counted(len(right), 'spot')}, and {share} were right.")]
    hardest = min(right, key=lambda day: right[day] / votes[day].total())
    if right[hardest] < votes[hardest].total():
        spot, score = polls[hardest].spot, f"{right[hardest]} of {votes[hardest].total()} right"
        lines.append(Line(text=f"The hardest was {hardest:%A}'s, with {holding(spot.cards)}: {score}."))
    return lines
