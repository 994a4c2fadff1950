"""Reviews in Postgres: which hands were sent together, and how far their grading has come."""

from dataclasses import dataclass
from enum import Enum

from coach.api.wire import Refusal
from coach.features.review.intake import Intake
from coach.features.review.resent import merge_with_stored
from coach.platform.connections import Connection
from coach.platform.ids import content_id
from coach.record.hands import add_player, lock_player, save_rows
from coach.record.search import IS_AN_ERROR
from coach.record.sessions import Session
from engine.rules.betting import Street

_BATCH = 2_000
SENT = """
    (SELECT id, place FROM unnest((SELECT hand_ids FROM reviews WHERE id = $1)) WITH ORDINALITY AS sent (id, place))
    AS sent JOIN hands USING (id)
"""
"""The SQL for a FROM clause: the hands of review $1, each with its `place`, counted from 1."""


class Stage(Enum):
    """Which of a review's decisions are meant. The value is the SQL condition on `decisions`."""

    PREFLOP = "street = 0"
    POSTFLOP = "street > 0"
    WHOLE_HAND = "true"

    def covers(self, street: Street) -> bool:
        return self is Stage.WHOLE_HAND or (street is Street.PREFLOP) == (self is Stage.PREFLOP)


# A hand from before pots were stored goes by what the hero won or lost, which is about half of a pot that they played.
_GRADING_ORDER = {Stage.PREFLOP: "place", Stage.POSTFLOP: "coalesce(pot_bb, 2 * abs(net_bb), 0) DESC, place"}


@dataclass(frozen=True, slots=True)
class Review:
    id: str
    hand_ids: list[str]
    skipped: list[str]
    session: Session
    grading: bool


@dataclass(frozen=True, slots=True)
class GradingProgress:
    """Counts of a review's decisions. `pending` ones have no verdict yet, and `costly` ones have a loss."""

    decisions: int
    pending: int
    graded: int
    costly: int
    cost_bb: float
    reasons: list[str] | None
    """The reasons why some decisions have no grade."""


async def save_review(connection: Connection, player: str, intake: Intake) -> Review:
    """Saves a review and its hands.

    A hand that the player has sent before keeps its verdicts, unless this copy is fuller or has other rake, prizes
    or opponents.
    """
    hands = list(intake.hands.values())
    await add_player(connection, player)
    await lock_player(connection, player)  # One upload at a time.
    hand_ids: list[str] = []
    for start in range(0, len(hands), _BATCH):
        batch = await merge_with_stored(connection, player, hands[start : start + _BATCH])
        await save_rows(connection, player, batch)
        hand_ids += [hand.id for hand in batch]
    skipped = intake.skipped_to_store
    saved = Review(content_id(hand_ids, skipped)[:16], hand_ids, skipped, intake.session, grading=False)
    await connection.execute(
        """
        INSERT INTO reviews (id, player_id, hand_ids, skipped, figures) VALUES ($1, $2, $3, $4, $5)
        ON CONFLICT (id) DO UPDATE SET hand_ids = excluded.hand_ids, figures = excluded.figures
        """,
        *(saved.id, player, hand_ids, saved.skipped, saved.session.model_dump_json()),
    )
    return saved


async def load_review(connection: Connection, player: str, review_id: str) -> Review:
    row = await connection.fetchrow("SELECT * FROM reviews WHERE id = $1 AND player_id = $2", review_id, player)
    if row is None:
        raise Refusal("That review isn't in your record.")
    session = Session.model_validate_json(row["figures"])
    return Review(review_id, row["hand_ids"], row["skipped"], session, row["grading"])


async def set_grading(connection: Connection, review_id: str, grading: bool) -> None:
    await connection.execute("UPDATE reviews SET grading = $2 WHERE id = $1", review_id, grading)


async def is_grading(connection: Connection, review_id: str) -> bool:
    return bool(await connection.fetchval("SELECT grading FROM reviews WHERE id = $1", review_id))


async def next_hands(connection: Connection, review_id: str, most: int) -> tuple[Stage, list[str]]:
    """Returns what to grade next: every preflop decision, and only then the rest, from the largest pot down."""
    for stage, order in _GRADING_ORDER.items():
        waiting = f"SELECT hand_id FROM decisions WHERE verdict IS NULL AND {stage.value}"
        query = f"SELECT id FROM {SENT} WHERE id IN ({waiting}) ORDER BY {order} LIMIT $2"
        if rows := await connection.fetch(query, review_id, most):
            break
    return stage, [row["id"] for row in rows]


async def progress_of(connection: Connection, review_id: str, stage: Stage = Stage.WHOLE_HAND) -> GradingProgress:
    [row] = await connection.fetch(
        f"""
        SELECT count(*), count(*) - count(verdict), count(grade), count(*) FILTER (WHERE loss_bb > 0),
               coalesce(sum(loss_bb), 0),
               array_agg(DISTINCT verdict ->> 'reason') FILTER (WHERE grade IS NULL AND verdict ->> 'reason' <> '')
        FROM {SENT} JOIN decisions ON hand_id = id WHERE {stage.value}
        """,
        review_id,
    )
    return GradingProgress(*row)


async def costliest_hands(connection: Connection, review_id: str, stage: Stage, most: int) -> list[int]:
    """Returns the indexes in the review of the hands whose errors cost most at this stage, costliest first."""
    rows = await connection.fetch(
        f"""
        SELECT place - 1 FROM {SENT} JOIN decisions ON hand_id = id WHERE {IS_AN_ERROR} AND {stage.value}
        GROUP BY place ORDER BY sum(loss_bb) DESC, place LIMIT $2
        """,
        *(review_id, most),
    )
    return [row[0] for row in rows]
