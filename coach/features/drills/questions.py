"""A puzzle as it is put to one player, and everything that their answer updates."""

from dataclasses import dataclass

from coach.api.wire import Refusal
from coach.features.context import Coach
from coach.features.drills.difficulty import rate_spot
from coach.features.drills.puzzle import Puzzle, is_right
from coach.features.drills.schedule import reschedule
from coach.judge.verdict import IN_THE_MIX, Grade, Verdict, kind_frequency
from coach.platform.connections import Connection
from coach.platform.ids import content_id
from coach.record.details import HandDetails
from coach.record.hands import add_player, lock_player, save_hands
from coach.record.rated_hands import is_standard
from coach.record.stored_hand import Source, StoredHand
from coach.record.time_zones import today_of
from coach.record.verdicts import save_verdicts
from engine.rules.notation import read_action, write_action

_SEEN = """
    SELECT EXISTS (SELECT FROM drill_questions WHERE player_id = $1 AND spot_id = $2 AND correct IS NOT NULL)
        OR EXISTS (SELECT FROM drill_cards WHERE player_id = $1 AND spot_id = $2)
"""


@dataclass(frozen=True, slots=True, kw_only=True)
class DrillQuestion:
    id: str
    """The hand that records the player's answer has the same id."""
    topic: str | None = None
    """None in the daily drill."""
    number: int
    puzzle: Puzzle
    source: Source | None = None
    """Where the player missed this spot before, if they did."""


async def load_question(connection: Connection, player: str, question_id: str) -> DrillQuestion | None:
    row = await connection.fetchrow(
        "SELECT * FROM drill_questions WHERE id = $1 AND player_id = $2", question_id, player
    )
    if row is None:
        return None
    puzzle = Puzzle.model_validate_json(row["puzzle"])
    return DrillQuestion(id=question_id, topic=row["topic"], number=row["number"], puzzle=puzzle, source=row["source"])


async def load_topic_question(coach: Coach, player: str, question_id: str) -> DrillQuestion:
    async with coach.database.transaction() as connection:
        question = await load_question(connection, player, question_id)
    if not (question and question.topic):
        raise Refusal("That spot isn't in your drill.")
    return question


def topic_question_id(player: str, topic: str, number: int) -> str:
    return content_id("topic", player, topic, number)


async def save_question(connection: Connection, player: str, question: DrillQuestion) -> DrillQuestion:
    """Stores the question and returns it. If another request has just stored one with that id, it returns that one."""
    await add_player(connection, player)
    await connection.execute(
        "INSERT INTO drill_questions VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT DO NOTHING",
        *(question.id, player, question.topic, question.number),
        *(question.puzzle.id, question.puzzle.model_dump_json(), question.source),
    )
    return await load_question(connection, player, question.id) or question


async def save_answer(coach: Coach, player: str, question: DrillQuestion, word: str) -> bool:
    """Records an answer, and returns whether it was the first to this question.

    Only the player's first attempt at the spot, in any suits, is rated. A spot that the trainer dealt is rated as it
    would be at a table, since nobody else will meet it.
    """
    puzzle, spot = question.puzzle, question.puzzle.spot
    if word not in map(write_action, puzzle.plays):
        raise Refusal("That isn't one of this spot's answers.")
    action = read_action(word, spot.betting)
    verdict = puzzle.verdict(action) or await coach.verdicts.on(spot, action, puzzle.bots)
    right = is_right(verdict)
    async with coach.database.transaction() as connection:
        await lock_player(connection, player)  # Two answers that arrive together take turns.
        if await connection.fetchval("SELECT true FROM hands WHERE id = $1", question.id):
            return False
        difficulty = None
        first = not await connection.fetchval(_SEEN, player, puzzle.id)
        if first and not puzzle.dealt:
            rating = await rate_spot(connection, player, puzzle, verdict)
            difficulty = rating.value, rating.deviation
        stored = StoredHand(
            id=question.id,
            source="drill",
            hand=spot.as_hand().act(action),
            seat=spot.seat,
            first_move=len(spot.situation.moves),
            details=HandDetails(opponents=puzzle.opponents or "", difficulty=difficulty),
            rated=first and _is_rated(puzzle),
        )
        await save_hands(connection, player, [stored], coach.now())
        await save_verdicts(connection, player, stored, [verdict])
        await connection.execute("UPDATE drill_questions SET correct = $2 WHERE id = $1", question.id, right)
        if not puzzle.dealt or question.source or _is_a_clear_miss(verdict):
            await reschedule(connection, player, puzzle, await today_of(connection, player, coach.now()), right=right)
    return True


def _is_rated(puzzle: Puzzle) -> bool:
    """A missed exploit lowers no rating, so an exploit drill would be a free win."""
    return is_standard(puzzle.spot.betting.setup) if puzzle.dealt else not puzzle.opponents


def _is_a_clear_miss(verdict: Verdict) -> bool:
    """Whether an answer in the trainer was wrong enough for its spot to come back, even among the daily five."""
    if verdict.grade not in (Grade.MISTAKE, Grade.BLUNDER) or not (verdict.taken and verdict.best):
        return False
    return kind_frequency(verdict.evaluation.values, verdict.taken.kind) < IN_THE_MIX and not verdict.evaluation.mix
