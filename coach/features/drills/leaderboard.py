"""A server's leaderboard, of those members who have asked to be on it. Only the spots that everyone gets count."""

import re
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from typing import NamedTuple

from coach.api.choices import Go
from coach.api.wire import Line, Refusal, Screen, Section
from coach.api.words import counted
from coach.features.context import Coach
from coach.features.drills.choices import SERVER_ID, JoinLeaderboard, LeaveLeaderboard
from coach.platform.connections import Connection
from coach.record.drill_days import SHARED
from coach.record.hands import add_player
from coach.record.time_zones import read_zone

DAYS = 7
_SHOWN, _LONGEST_NAME = 10, 32
_OFFER_KEPT = timedelta(hours=1)
# A poll's right options are stored only once it has closed, so no score gives an open spot's answer away.
_MEMBERS = """
    SELECT player_id, name, in_recap, zone,
        array(
            SELECT day FROM drill_answers JOIN decisions USING (hand_id)
            WHERE player_id = members.player_id AND day >= $2 AND drill_answers.number < $3
                AND grade IN ('best', 'good')
        ) AS drills_right_on,
        array(
            SELECT day FROM posts JOIN polls USING (id) JOIN votes ON poll_id = id
            WHERE server_id = $1 AND kind = 'spot' AND day >= $2 AND votes.player_id = members.player_id
                AND action = ANY(right_options)
        ) AS spots_right_on
    FROM leaderboard_members AS members LEFT JOIN drill_settings USING (player_id) WHERE server_id = $1
"""


class Standing(NamedTuple):
    player: str
    name: str
    right: int
    in_recap: bool
    """Whether they have agreed to be named in public."""


async def standings(connection: Connection, server: str, now: datetime, last: date | None = None) -> list[Standing]:
    """The members' scores, best first, over the week that ends on `last`, or else on each member's own today."""
    found = []
    for row in await connection.fetch(_MEMBERS, server, (last or now.date()) - timedelta(DAYS), SHARED):
        end = last or now.astimezone(read_zone(row["zone"] or "UTC")).date()
        right = sum(0 <= (end - day).days < DAYS for day in (*row["drills_right_on"], *row["spots_right_on"]))
        found.append(Standing(row["player_id"], row["name"], right, row["in_recap"]))
    return sorted(found, key=lambda standing: (-standing.right, standing.name))


def standing_lines(board: Sequence[Standing], viewer: str | None = None) -> list[Line]:
    return [
        Line(
            label=f"#{1 + sum(other.right > right for other in board)}",
            text=f"{name}{' (you)' if player == viewer else ''} · {right} right",
        )
        for place, (player, name, right, _) in enumerate(board)
        if place < _SHOWN or player == viewer
    ]


def shown_name(given: str) -> str:
    """A name as others are shown it: on one line, and short."""
    return "".join(filter(str.isprintable, " ".join(given.split())))[:_LONGEST_NAME].strip() or "A player"


async def leaderboard(coach: Coach, player: str, about: str = "") -> Screen:
    """Shows the leaderboard. `about` is the server's id and then the player's name there.

    The name waits in Redis for an hour, and is stored for good only if they join.
    """
    if not (match := re.fullmatch(rf"({SERVER_ID})(?:\s(.*))?", about.strip(), re.DOTALL)):
        raise Refusal("A leaderboard belongs to a Discord server, so ask for it in one of the server's channels.")
    await coach.redis.set(_offer(player, match[1]), shown_name(match[2] or ""), ex=_OFFER_KEPT)
    return await _screen(coach, player, match[1])


async def join(coach: Coach, player: str, choice: JoinLeaderboard) -> Screen:
    server = choice.server
    if not (name := await coach.redis.get(_offer(player, server))):
        raise Refusal("That button has expired. Ask for the leaderboard again in the server, and join from there.")
    async with coach.database.transaction() as connection:
        await add_player(connection, player)
        query = """
            INSERT INTO leaderboard_members VALUES ($1, $2, $3, true)
            ON CONFLICT (server_id, player_id) DO UPDATE SET in_recap = true
        """
        await connection.execute(query, server, player, name)
    return await _screen(coach, player, server)


async def leave(coach: Coach, player: str, choice: LeaveLeaderboard) -> Screen:
    server = choice.server
    async with coach.database.transaction() as connection:
        query = "DELETE FROM leaderboard_members WHERE server_id = $1 AND player_id = $2"
        await connection.execute(query, server, player)
    return await _screen(coach, player, server)


async def _screen(coach: Coach, player: str, server: str) -> Screen:
    async with coach.database.transaction() as connection:
        scores = await standings(connection, server, coach.now())
    lines = standing_lines(scores, player) or [Line(text="Nobody has joined yet.")]
    counts = f"The daily drill's first {SHARED} spots count, and the spot of the day: they are the same for everyone."
    lines.append(Line(text=counts, quiet=True))
    if own := next((each for each in scores if each.player == player), None):
        changes = [] if own.in_recap else [JoinLeaderboard(server).button("Name me in the weekly recap")]
        changes.append(LeaveLeaderboard(server).button("Leave"))
    else:
        changes = [JoinLeaderboard(server).button("Join", primary=True)]
        joining = "Joining shows your name and score to this server, here and in its weekly recap. You can leave."
        lines.append(Line(text=joining, quiet=True))
    return Screen(
        title=f"Leaderboard · the last {DAYS} days",
        sections=[Section(heading=counted(len(scores), "player") if scores else "", lines=lines)],
        choices=[*changes, Go("drill").button("Daily drill")],
    )


def _offer(player: str, server: str) -> str:
    """Returns the Redis key that holds a player's name while they decide whether to join."""
    return f"leaderboard:{server}:{player}"
