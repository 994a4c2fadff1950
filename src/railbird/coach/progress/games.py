"""Which game a report is about."""

from railbird.coach.coach import Coach
from railbird.coach.games import Game
from railbird.coach.storage.hands import latest_game
from railbird.coach.wire import Choice

_PLAYED = """
    SELECT game FROM unnest($2::text[]) AS games (game) WHERE EXISTS (
        SELECT FROM hands WHERE player_id = $1 AND source IN ('play', 'review', 'drill')
            AND standard IN (true, false) AND hands.game = games.game
    )
"""  # Every column of the index is given, so that no long record is read through.


async def which_game(coach: Coach, player: str, named: str | None, page: str) -> tuple[Game, list[Choice]]:
    """The one named, or else that of the player's last hand, and the way to that page for their other games."""
    async with coach.database.transaction() as connection:
        played = [Game(row["game"]) for row in await connection.fetch(_PLAYED, player, list(Game))]
        game = Game(named) if named else await latest_game(connection, player)
    game = game if named or game in played else next(iter(played), game)
    return game, [Choice(id=f"{page}.{each}", label=each.words.capitalize()) for each in played if each is not game]


def titled(title: str, game: Game, others: list[Choice]) -> str:
    return f"{title} · {game.words}" if others or game is not Game.CASH else title
