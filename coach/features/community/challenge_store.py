"""A challenge in Postgres: its deals, and how far each entrant has come. An entry holds moves, and never a card."""

import json
from dataclasses import dataclass

from pydantic import TypeAdapter

from coach.api.wire import Refusal
from coach.features.community.posts import StoredPost, load_post
from coach.features.dealing.deal import LiveHand
from coach.platform.connections import Connection
from coach.platform.ids import content_id
from engine.rules.notation import read_action, write_action

_DEALS = TypeAdapter(list[LiveHand])


@dataclass(frozen=True, slots=True)
class Entry:
    player: str
    name: str
    played: int
    """How many deals they have finished."""
    moves: list[tuple[str, float]]
    """Every seat's actions in the present deal since the player's first turn, each with the seconds that it took."""


@dataclass(frozen=True, slots=True)
class Challenge:
    post: StoredPost
    seed: int
    deals: list[LiveHand]
    entries: dict[str, Entry]

    @property
    def id(self) -> str:
        return self.post.id

    @property
    def finishers(self) -> list[Entry]:
        return [entry for entry in self.entries.values() if entry.played == len(self.deals)]

    @property
    def may_end_early(self) -> bool:
        return len(self.finishers) == len(self.entries) > 1

    def entry_of(self, player: str) -> Entry:
        if player not in self.entries:
            raise Refusal("You aren't in that challenge. Press Play on its invitation.")
        return self.entries[player]

    def present_deal(self, entry: Entry) -> LiveHand:
        deal = self.deals[entry.played]
        for word, seconds in entry.moves:
            deal = deal.after(read_action(word, deal.hand.betting), seconds)
        return deal

    def hand_id(self, player: str, deal: int) -> str:
        """The id under which a finished deal is in the player's record."""
        return content_id("challenge", self.id, player, deal)


async def add_challenge(connection: Connection, challenge_id: str, seed: int, deals: list[LiveHand]) -> None:
    query = "INSERT INTO challenges VALUES ($1, $2, $3)"
    await connection.execute(query, challenge_id, seed, _DEALS.dump_json(deals).decode())


async def load_challenge(connection: Connection, challenge_id: str, *, locked: bool = False) -> Challenge:
    """With `locked`, nobody else can enter, move or end it until the transaction ends."""
    post = await load_post(connection, challenge_id, locked=locked)
    row = await connection.fetchrow("SELECT * FROM challenges WHERE id = $1", challenge_id)
    if post is None or row is None:
        raise Refusal("There is no such challenge. Type /challenge to start one.")
    query = (
        "SELECT player_id, name, played, moves FROM challenge_entries WHERE challenge_id = $1 ORDER BY name, player_id"
    )
    entries = {
        player: Entry(player, name, played, json.loads(moves))
        for player, name, played, moves in await connection.fetch(query, challenge_id)
    }
    return Challenge(post, row["seed"], _DEALS.validate_json(row["deals"]), entries)


async def add_entry(connection: Connection, challenge: Challenge, player: str, name: str) -> None:
    await connection.execute("INSERT INTO challenge_entries VALUES ($1, $2, $3)", challenge.id, player, name)


async def save_progress(connection: Connection, challenge: Challenge, entry: Entry, deal: LiveHand) -> None:
    """Stores the entrant's present deal as it now stands. Once it is over, they move on to the next."""
    begun = len(challenge.deals[entry.played].hand.moves)
    moves = [(write_action(move.action), seconds) for move, seconds in zip(deal.hand.moves, deal.seconds, strict=True)]
    played, moves = (entry.played + 1, []) if deal.hand.over else (entry.played, moves[begun:])
    query = "UPDATE challenge_entries SET played = $3, moves = $4 WHERE challenge_id = $1 AND player_id = $2"
    await connection.execute(query, challenge.id, entry.player, played, json.dumps(moves))
