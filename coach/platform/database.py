"""The connection to Postgres, and its migrations."""

from collections.abc import AsyncIterator, Container
from contextlib import asynccontextmanager, nullcontext
from importlib.resources import files

import asyncpg

from coach.api.wire import Unavailable
from coach.platform.connections import Connection, DedicatedConnection
from coach.platform.erasure_guard import CURRENT_OPERATION, require_not_forgotten
from coach.platform.semaphores import Semaphores

_MIGRATION_LOCK = int.from_bytes(b"railbird")
_CONNECTIONS, _CONNECTIONS_A_PLAYER = 10, 4
_MIGRATION_TIMEOUT = 3_600  # In seconds.
_DOWN = (
    OSError,
    asyncpg.InterfaceError,
    asyncpg.PostgresConnectionError,
    asyncpg.OperatorInterventionError,
    asyncpg.InternalClientError,  # From a connection that the server has ended, but that is not yet closed.
)
# The lock keeps a scrub from swapping the tables for copies that are newer than the snapshot.
_SNAPSHOT = "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ; LOCK players IN ACCESS SHARE MODE"
_FULL = "The database (Postgres) can't save, because its disk is full. Whoever runs Railbird must free some space."
_READ_ONLY = "The database (Postgres) has become read-only, as a hosted one does when its disk is full."


class DatabaseDown(Unavailable):
    """Postgres doesn't answer."""


class Database:
    def __init__(self, pool: "asyncpg.Pool[asyncpg.Record]", dsn: str) -> None:
        self._pool, self._dsn, self._held_by = pool, dsn, Semaphores(_CONNECTIONS_A_PLAYER)

    @classmethod
    @asynccontextmanager
    async def open(cls, dsn: str, *, migrated: bool = True) -> AsyncIterator["Database"]:
        try:
            pool = await asyncpg.create_pool(
                dsn, min_size=1, max_size=_CONNECTIONS, timeout=5, command_timeout=30, reset=_leave_as_it_is
            )
        except (*_DOWN, asyncpg.PostgresError, ValueError) as error:
            cause = str(error) or "no answer"
            raise Unavailable(f"Can't connect to Postgres ({cause}). Check that it is up, and DATABASE_URL.") from error
        try:
            database = cls(pool, dsn)
            if migrated:
                async with database.transaction() as connection:
                    await migrate(connection)
            yield database
        finally:
            pool.terminate()

    @asynccontextmanager
    async def dedicated_connection(self) -> AsyncIterator[DedicatedConnection]:
        """A connection outside the pool, for maintenance. It is in no transaction, and has no time limit."""
        connection = await asyncpg.connect(self._dsn, timeout=5)
        try:
            yield connection
        finally:
            connection.terminate()

    @asynccontextmanager
    async def transaction(self, *, snapshot: bool = False) -> AsyncIterator[Connection]:
        """Yield a connection in a transaction. With `snapshot`, all its queries see the same moment.

        If the current operation is for a player who has since been erased, this raises Forgotten.
        """
        async with self.connection() as connection, connection.transaction():
            if snapshot:
                await connection.execute(_SNAPSHOT)
            if (operation := CURRENT_OPERATION.get()) and operation.player:
                await require_not_forgotten(connection, operation.player)
            yield connection

    @asynccontextmanager
    async def connection(self) -> AsyncIterator[Connection]:
        """Yield a connection in no transaction, for one query that only reads. Nothing checks for an erasure."""
        connection = None
        operation = CURRENT_OPERATION.get()
        players_share = self._held_by[operation.player] if operation and operation.player else nullcontext()
        try:
            async with players_share, self._pool.acquire(timeout=10) as connection:
                yield connection
        except asyncpg.DiskFullError as error:
            raise Unavailable(_FULL) from error
        except asyncpg.ReadOnlySQLTransactionError as error:
            raise Unavailable(_READ_ONLY) from error
        except (*_DOWN, asyncpg.PostgresError) as error:
            if connection is not None and not isinstance(error, _DOWN):
                raise  # A fault in a query, and not in the server.
            raise DatabaseDown("The database (Postgres) isn't answering. Try again in a moment.") from error


async def _leave_as_it_is(_: object) -> None:
    """Save the round trip with which the pool would reset a connection.

    Every lock, setting and cursor on a pooled connection ends with its transaction.
    """


def migrations() -> dict[str, str]:
    """The SQL of each migration by its file's name, in order."""
    scripts = sorted(files("migrations").iterdir(), key=lambda script: script.name)
    return {script.name: script.read_text(encoding="utf-8") for script in scripts if script.name.endswith(".sql")}


async def migrate(connection: Connection, only: Container[str] | None = None) -> None:
    """Apply the pending migrations, or those of them in `only`. Coaches that start together take turns."""
    try:
        await connection.execute("SELECT pg_advisory_xact_lock($1)", _MIGRATION_LOCK, timeout=_MIGRATION_TIMEOUT)
        await connection.execute("CREATE TABLE IF NOT EXISTS migrations (name text PRIMARY KEY)")
        applied = {row["name"] for row in await connection.fetch("SELECT name FROM migrations")}
        for name, script in migrations().items():
            if name not in applied and (only is None or name in only):
                await connection.execute(script, timeout=_MIGRATION_TIMEOUT)
                await connection.execute("INSERT INTO migrations VALUES ($1)", name)
    except asyncpg.PostgresError as error:
        raise Unavailable(f"Can't set up Railbird's tables ({error}). Give it a database of its own.") from error
