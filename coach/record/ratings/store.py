"""A player's Glicko-2 ratings, for each street and overall."""

from collections.abc import Mapping
from dataclasses import astuple

from coach.platform.connections import Connection
from coach.record.ratings.glicko import Match, Rating, updated
from engine.rules.betting import Street

OVERALL = "overall"
SCOPES = (OVERALL, *(street.word for street in Street))
_A_PERIOD = 5  # In the weight of its matches. Time away from the table counts for nothing.


def rated(ratings: Mapping[str, Rating], street: Street, match: Match) -> dict[str, Rating]:
    """The ratings after one more decision, which moves that of its street and the overall one."""
    periods, scopes = match.weight / _A_PERIOD, (street.word, OVERALL)
    return {**ratings, **{each: updated(ratings.get(each, Rating()), [match], periods=periods) for each in scopes}}


async def load_ratings(connection: Connection, player: str) -> dict[str, Rating]:
    """The ratings by scope. A scope in which the player has made no rated decision is left out."""
    rows = await connection.fetch(
        "SELECT scope, value, deviation, volatility FROM ratings WHERE player_id = $1", player
    )
    return {scope: Rating(*figures) for scope, *figures in rows}


async def save_ratings(connection: Connection, player: str, ratings: Mapping[str, Rating]) -> None:
    await connection.executemany(
        """
        INSERT INTO ratings VALUES ($1, $2, $3, $4, $5)
        ON CONFLICT (player_id, scope) DO UPDATE SET value = $3, deviation = $4, volatility = $5
        """,
        [(player, scope, *astuple(rating)) for scope, rating in ratings.items()],
    )
