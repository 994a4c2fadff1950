"""Which of a player's hands a report covers: one upload, or all that they have uploaded or played of one game."""

from dataclasses import dataclass

from coach.api.wire import Refusal
from coach.platform.connections import Connection
from engine.rules.games import Game

SOURCES = {"all": "'play', 'review'", "uploaded": "'review'", "played": "'play'"}
SCOPE_KEY = f"[0-9a-f]{{16}}|(?:{'|'.join(Game)})-(?:{'|'.join(SOURCES)})"

_OF_A_REVIEW = """
    (SELECT hands.*
     FROM (SELECT DISTINCT unnest(hand_ids) AS id FROM reviews WHERE id = $2 AND player_id = $1) AS sent,
          LATERAL (SELECT * FROM hands WHERE id = sent.id OFFSET 0) AS hands  -- A look-up by id for each.
     WHERE seat IS NOT NULL) AS hands
"""


@dataclass(frozen=True, slots=True)
class Scope:
    which: str
    """A review's id, or a game."""
    source: str | None = None
    """With a game, a key of `SOURCES`."""

    @classmethod
    def from_key(cls, key: str) -> "Scope":
        return cls(*key.split("-"))

    @property
    def key(self) -> str:
        return f"{self.which}-{self.source}" if self.source else self.which

    @property
    def is_upload(self) -> bool:
        return self.source is None

    @property
    def hands(self) -> str:
        """A table to select from, named `hands`, for player $1 and with `which` as $2.

        An upload is covered as it was sent. A game leaves out the hands that don't count: those played with
        suggestions, and those that have been corrected.
        """
        if self.source is None:
            return _OF_A_REVIEW
        return f"""
            (SELECT * FROM hands WHERE player_id = $1 AND source IN ({SOURCES[self.source]}) AND game = $2
                AND rated AND seat IS NOT NULL) AS hands
        """

    async def require_own(self, connection: Connection, player: str) -> None:
        query = "SELECT EXISTS (SELECT FROM reviews WHERE player_id = $1 AND id = $2)"
        if self.is_upload and not await connection.fetchval(query, player, self.which):
            raise Refusal("That review isn't in your record.")
