"""A poll in Postgres: a spot with its options, the votes, and the verdict on each option."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import TypeAdapter

from coach.api.wire import Refusal
from coach.features.context import Coach
from coach.features.drills.puzzle import is_right
from coach.judge.verdict import Verdict
from coach.platform.connections import Connection
from engine.rules.betting import Action
from engine.rules.hand import Hand, Spot
from engine.rules.notation import read_action, read_hand, write_action, write_hand
from engine.rules.sizes import offered_actions

_VERDICTS = TypeAdapter(tuple[Verdict, ...])


@dataclass(frozen=True, slots=True, kw_only=True)
class Poll:
    id: str
    hand: Hand
    """The whole hand, as far as its player saw it."""
    spot: Spot
    options: Sequence[Action]
    verdicts: tuple[Verdict, ...] = ()
    """On those of the options that have been judged."""
    settled: bool = False
    """Whether the right options have been stored, for the leaderboard to count."""

    @classmethod
    def of(cls, poll_id: str, line: str, move: int, options: Sequence[Action] = ()) -> "Poll":
        """By default, the options are the actions that a table offers."""
        hand = read_hand(line)
        spot = hand.before(move).spot()
        options = options or offered_actions(spot.betting, spot.situation.raises)
        return cls(id=poll_id, hand=hand, spot=spot, options=options)

    def option_for(self, word: str) -> Action:
        """The option that a button stands for. An old message may have other sizes, which count as the nearest."""
        action = read_action(word, self.spot.betting)
        alike = [each for each in self.options if each.kind is action.kind]
        if not alike or self.spot.betting.fault(action):
            raise Refusal("That isn't one of this poll's answers.")
        return min(alike, key=lambda each: abs(each.to - action.to))


async def add_poll(connection: Connection, poll: Poll, player: str | None = None) -> None:
    await connection.execute(
        "INSERT INTO polls (id, player_id, line, move, options, verdicts) VALUES ($1, $2, $3, $4, $5, $6)",
        *(poll.id, player, write_hand(poll.hand), len(poll.spot.situation.moves)),
        *(list(map(write_action, poll.options)), _VERDICTS.dump_json(poll.verdicts).decode()),
    )


async def load_poll(connection: Connection, poll_id: str) -> Poll:
    """The poll can't be deleted, by its player's /forget, until the transaction ends."""
    if not (row := await connection.fetchrow("SELECT * FROM polls WHERE id = $1 FOR KEY SHARE", poll_id)):
        raise Refusal("That poll has been deleted.")
    poll = Poll.of(poll_id, row["line"], row["move"])
    return Poll(
        id=poll_id,
        hand=poll.hand,
        spot=poll.spot,
        options=[read_action(word, poll.spot.betting) for word in row["options"] or ()] or poll.options,
        verdicts=_VERDICTS.validate_json(row["verdicts"]),
        settled=row["right_options"] is not None,
    )


async def add_vote(connection: Connection, poll: Poll, player: str, option: Action) -> bool:
    """Returns whether it was the player's first vote, which is the only one that counts."""
    query = "INSERT INTO votes VALUES ($1, $2, $3) ON CONFLICT DO NOTHING RETURNING true"
    return bool(await connection.fetchval(query, poll.id, player, write_action(option)))


async def vote_of(connection: Connection, poll: Poll, player: str) -> Action | None:
    word = await connection.fetchval("SELECT action FROM votes WHERE poll_id = $1 AND player_id = $2", poll.id, player)
    return poll.option_for(word) if word else None


async def count_votes(connection: Connection, poll: Poll) -> Counter[Action]:
    votes = Counter[Action]()
    query = "SELECT action, count(*) FROM votes WHERE poll_id = $1 GROUP BY action"
    for word, count in await connection.fetch(query, poll.id):
        votes[poll.option_for(word)] += count
    return votes


async def settle(coach: Coach, poll: Poll) -> dict[Action, Verdict]:
    """The verdict on each option of a poll that has closed. They are stored, so that everyone is told the same."""
    known = {verdict.taken: verdict for verdict in poll.verdicts}
    verdicts = {each: known.get(each) or await coach.verdicts.on(poll.spot, each, None) for each in poll.options}
    if not poll.settled:
        right = [write_action(option) for option, verdict in verdicts.items() if is_right(verdict)]
        async with coach.database.transaction() as connection:
            query = "UPDATE polls SET verdicts = $2, right_options = $3 WHERE id = $1"
            await connection.execute(query, poll.id, _VERDICTS.dump_json(tuple(verdicts.values())).decode(), right)
    return verdicts
