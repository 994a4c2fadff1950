"""Finds a player's past hands by seat, kind of pot, street, grade, cards and date."""

from datetime import date, datetime, time, timedelta
from typing import NamedTuple

import numpy as np
from pydantic import BaseModel, ConfigDict

from coach.api.wire import Refusal
from coach.judge.verdict import Grade
from coach.platform.connections import Connection
from coach.platform.ids import content_id
from coach.record.hands import add_player
from coach.record.matchup import MULTIWAY
from coach.record.scope import Scope
from coach.record.time_zones import zone_of
from engine.rules.betting import Kind, Street
from engine.rules.ranges import Range

ERRORS = tuple(grade for grade in Grade if grade.marked)
IS_AN_ERROR = f"grade IN ({', '.join(repr(str(grade)) for grade in ERRORS)})"
"""The SQL condition on `decisions` for an inaccuracy or worse."""
_ALL_HANDS = "(SELECT * FROM hands WHERE player_id = $1 AND source IN ('play', 'review')) AS hands"


class Search(BaseModel):
    """One page of a list of hands. A hand must pass every filter that is set, and any one of a filter's values will do.

    The street, action, grade, leak and `facing` must all hold of the same decision. It is stored as JSON.
    """

    model_config = ConfigDict(frozen=True)

    scope: Scope | None = None
    """None is every hand that was played or reviewed."""
    seats: tuple[str, ...] = ()
    villains: tuple[str, ...] = ()
    pots: tuple[int, ...] = ()
    """Indexes into `POTS`."""
    multiway: bool = False
    formation: str | None = None
    """A matchup's key, or MULTIWAY. Unlike `multiway`, it keeps to the decisions after the flop."""
    streets: tuple[Street, ...] = ()
    action: Kind | None = None
    grades: tuple[Grade, ...] = ()
    leak: str | None = None
    facing: str | None = None
    cards: str = ""
    """A range."""
    since: date | None = None
    until: date | None = None
    """The last day that counts."""
    costliest_first: bool = False
    page: int = 0
    back: str | None = None
    """The id of the choice that leads to the page where the list was opened."""

    def changed(self, **changes: object) -> "Search":
        """With other filters, and so from its first page, unless a page is given."""
        return self.model_copy(update={"page": 0} | changes)


class Found(NamedTuple):
    hand_id: str
    number: int
    """The costliest of the hand's decisions that pass the filters."""
    total: int
    """How many hands pass them, on all pages."""


async def find(
    connection: Connection, player: str, search: Search, a_page: int, only: str | None = None
) -> list[Found]:
    """The hands on the search's page or, with `only`, just the hand of that id."""
    arguments: list[object] = [player, search.scope.which] if search.scope else [player]

    def given(value: object) -> str:
        arguments.append(value)
        return f"${len(arguments)}"

    def all_of(tests: dict[str, object]) -> list[str]:
        return [test.format(given(value)) for test, value in tests.items() if value]

    of_hand = all_of(
        {
            "id = {}": only,
            "position = ANY({})": search.seats,
            "hands.facts -> 'villains' ?| {}": search.villains,
            "(hands.facts ->> 'pot')::int = ANY({})": search.pots,
            "hands.facts ->> 'formation' = {}": MULTIWAY if search.multiway else search.formation,
            "(hands.facts ->> 'cards')::int = ANY({})": search.cards and _combos(search.cards),
        }
    )
    # A history's own date is by the site's clock. Any other hand is dated by when it was stored, in the player's zone.
    for comparison, day in (">=", search.since), ("<", search.until and search.until + timedelta(1)):
        if day:
            midnight = datetime.combine(day, time(), await zone_of(connection, player))
            played = f"left(about ->> 'played_at', 10)::date {comparison} {given(day)}"
            of_hand.append(f"coalesce({played}, created_at {comparison} {given(midnight)})")
    after_the_flop = tuple(Street)[1:] if search.formation else ()  # A formation's decisions are there.
    of_decision = all_of(
        {
            "street = ANY({})": search.streets or after_the_flop,
            "grade = ANY({})": search.grades,
            "leak = {}": search.leak,
            "decisions.facts ->> 'action' = {}": search.action,
            "decisions.facts ->> 'facing' = {}": search.facing,
        }
    )
    rows = await connection.fetch(
        f"""
        SELECT id, number, count(*) OVER () FROM {search.scope.hands if search.scope else _ALL_HANDS}, LATERAL (
            SELECT number, loss_bb FROM decisions WHERE {" AND ".join(["hand_id = hands.id", *of_decision])}
            ORDER BY {IS_AN_ERROR} DESC NULLS LAST, loss_bb DESC NULLS LAST, number DESC LIMIT 1
        ) AS costliest
        WHERE {" AND ".join(of_hand) or "true"}
        ORDER BY {"loss_bb DESC NULLS LAST," if search.costliest_first else ""} ordinal DESC
        OFFSET {0 if only else search.page * a_page} LIMIT {a_page}
        """,
        *arguments,
    )
    return [Found(*row) for row in rows]


async def save_search(connection: Connection, player: str, search: Search) -> str:
    """Returns the token by which a button names the search. It is short, since it is carried in other buttons' ids."""
    text = search.model_dump_json(exclude_defaults=True)
    token = content_id(text)[:7]
    await add_player(connection, player)
    query = "INSERT INTO searches VALUES ($1, $2, $3) ON CONFLICT (player_id, token) DO UPDATE SET search = $3"
    await connection.execute(query, player, token, text)
    return token


async def load_search(connection: Connection, player: str, token: str) -> Search:
    query = "SELECT search FROM searches WHERE player_id = $1 AND token = $2"
    if not (stored := await connection.fetchval(query, player, token)):
        raise Refusal("That list of hands isn't in your record. /history starts a new one.")
    return Search.model_validate_json(stored)


def _combos(cards: str) -> list[int]:
    return [int(index) for index in np.flatnonzero(Range.parse(cards).weights)]
