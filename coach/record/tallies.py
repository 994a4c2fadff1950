"""A player's stats and results over stored hands."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from coach.hud.pool_stats import pool_of
from coach.platform.connections import Connection
from coach.record.hands import DECISIONS
from coach.record.leaks.habits import Habit, habits_over
from coach.record.scope import Scope
from coach.record.sessions import Session, SessionStats, kind_of_game
from engine.rules.games import Game


@dataclass
class Tallies:
    session: Session = field(default_factory=Session)
    seats: defaultdict[str, SessionStats] = field(default_factory=lambda: defaultdict(SessionStats))
    pools: Counter[str | None] = field(default_factory=Counter)
    """How many hands each pool fits. Both pools play no-limit cash, so none fits any other game."""


class Result(NamedTuple):
    net_bb: float
    adjusted_bb: float | None
    """With an all-in paid by equity. Only an uploaded hand has it."""
    showdown: bool


async def tallies_of(connection: Connection, player: str, scope: Scope) -> Tallies:
    found = Tallies()
    results = f"""
        SELECT position, game, (facts ->> 'seats')::int, about ->> 'site',
               count(*), count(net_bb), coalesce(sum(net_bb), 0), coalesce(sum(net_bb * net_bb), 0)
        FROM {scope.hands} GROUP BY 1, 2, 3, 4
    """
    for seat, game, seats, site, hands, known, won_bb, squares in await connection.fetch(results, player, scope.which):
        found.session.games[kind_of_game(Game(game), seats)] += hands
        found.pools[pool_of(site) if game == Game.CASH else None] += hands
        for figures in found.session.overall, found.seats[seat]:
            figures.tally.hands += hands
            figures.results += known
            figures.won_bb += won_bb
            figures.squares += squares
    stats = f"""
        SELECT position, stat, sum((pair ->> 0)::int), sum((pair ->> 1)::int)
        FROM {scope.hands}, jsonb_each(facts -> 'stats') AS counts (stat, pair) GROUP BY 1, 2
    """
    for seat, stat, hits, chances in await connection.fetch(stats, player, scope.which):
        for figures in found.session.overall, found.seats[seat]:
            figures.add_counts({stat: (hits, chances)})
    return found


async def habits_of(connection: Connection, player: str, scope: Scope) -> dict[str, Habit]:
    rows = await connection.fetch(habits_over(f"{scope.hands}, {DECISIONS}"), player, scope.which)
    return {stat: Habit(*figures) for stat, *figures in rows}


async def results_of(connection: Connection, player: str, scope: Scope) -> list[Result]:
    """Each known result, in the order played."""
    query = f"""
        SELECT net_bb, (about ->> 'adjusted_bb')::float, coalesce(facts #>> '{{stats,showdown,0}}' = '1', false)
        FROM {scope.hands} WHERE net_bb IS NOT NULL
        ORDER BY coalesce(about ->> 'played_at', to_char(created_at, 'YYYY-MM-DD"T"HH24:MI:SS')) COLLATE "C", ordinal
    """
    return [Result(*row) for row in await connection.fetch(query, player, scope.which)]
