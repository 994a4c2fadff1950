"""The buttons that lead from the analyser to the trainer and the browser, at the player's usual kind of table."""

from collections.abc import Sequence

from coach.api.wire import Choice
from coach.features.browser.drill_topics import formation_topic, preflop_topic
from coach.features.browser.tables import TableKind
from coach.features.shared_choices import BrowseFormation
from coach.platform.connections import Connection
from coach.record.costs import Cell, costs_by
from coach.record.matchup import MULTIWAY, Matchup, formation_name
from coach.record.scope import Scope
from engine.rules.betting import Street
from engine.rules.notation import read_hand

_SAMPLE = 60


async def usual_table(
    connection: Connection, player: str, scope: Scope, *, formation: str | None = None, seat: str | None = None
) -> TableKind:
    """From the hands in that formation or seat. Ids are hashes, so the first few are a fair sample."""
    rows = await connection.fetch(
        f"SELECT line, seat FROM {scope.hands} WHERE facts ->> 'formation' = $3 OR position = $4 ORDER BY id LIMIT $5",
        *(player, scope.which, formation, seat, _SAMPLE),
    )
    return TableKind.usual_in([(read_hand(line), own) for line, own in rows])


async def train_seat(connection: Connection, player: str, scope: Scope, seat: str, label: str = "Train it") -> Choice:
    return preflop_topic(seat, await usual_table(connection, player, scope, seat=seat)).button(label, primary=True)


async def train_costliest(
    connection: Connection, player: str, scope: Scope, cells: Sequence[Cell], street: Street
) -> list[Choice]:
    """Trains one street, from the seat or in the formation where these decisions cost most."""
    if not (key := next(iter(costs_by(cells, lambda cell: cell.formation if street else cell.seat)), None)):
        return []
    if street is Street.PREFLOP:
        return [await train_seat(connection, player, scope, key, f"Train {key}")]
    table = await usual_table(connection, player, scope, formation=key)
    return [formation_topic(key, table, street).button(f"Train {formation_name(key)}", primary=True)]


async def study_formation(
    connection: Connection, player: str, scope: Scope, key: str, street: Street | None
) -> list[Choice]:
    table = await usual_table(connection, player, scope, formation=key)
    train = formation_topic(key, table, street).button("Train it", primary=True)
    return [train] if key == MULTIWAY else [train, *_browse(Matchup.from_key(key), table)]


def _browse(matchup: Matchup, table: TableKind) -> list[Choice]:
    formation = matchup.formation
    if "UTG+4" in (formation.raiser, formation.caller):  # Only ten players with no small blind have that seat.
        return []
    table, pot = table.deep_enough_for(formation), (formation.raiser, formation.caller, formation.raises)
    return [BrowseFormation(*pot, matchup.seat, table.game, table.seats, table.depth_bb).button("Browse")]
