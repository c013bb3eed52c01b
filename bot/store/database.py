"""Opening the database, bringing it up to date, and running transactions on it."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, Connection, event, inspect, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError, IntegrityError, ProgrammingError
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from engine.bundled import bundled_folder
from engine.errors import BackseatError

Transaction = AsyncConnection

_DRIVER = "sqlite+aiosqlite"


class DatabaseError(BackseatError):
    """The database cannot be opened or written."""


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        url = URL.create(_DRIVER, database=str(path))
        # Errors leave out the parameters of their statement, which may hold a live seed.
        self._engine = create_async_engine(url, pool_size=1, hide_parameters=True)
        event.listen(self._engine.sync_engine, "connect", _configure)
        event.listen(self._engine.sync_engine, "begin", _begin)
        # SQLite has one writer. Queueing here is fair and quick; its own busy wait is neither.
        self._writer = asyncio.Lock()

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        """Commits, durably, when the block ends, and rolls back if it raises."""
        try:
            async with self._writer, self._engine.begin() as connection:
                yield connection
        except (IntegrityError, ProgrammingError):
            raise  # These are faults of ours, and deserve their traceback.
        except DBAPIError as error:
            raise DatabaseError(
                f"The bot's database cannot be used ({error.orig}), so nothing was changed. "
                "Try again soon. If it lasts, whoever hosts the bot must mend or restore it."
            ) from error

    async def migrate(self) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            async with self._engine.begin() as connection:
                await connection.run_sync(self._upgrade)
        except (OSError, DBAPIError, sqlite3.Error) as error:
            cause = error.orig if isinstance(error, DBAPIError) else error
            raise self._refusal(f"cannot be opened: {cause}", "Restore it or mend that") from None
        except CommandError:
            raise self._refusal("was written by a newer Backseat", "Upgrade Backseat") from None

    async def close(self) -> None:
        async with self._writer:
            await self._engine.dispose()

    def _upgrade(self, connection: Connection) -> None:
        found = inspect(connection).get_table_names()
        if found and "alembic_version" not in found:
            raise self._refusal("belongs to another program", "Move it")
        config = Config(attributes={"connection": connection})
        folder = bundled_folder("bot", "migrations")
        config.set_main_option("script_location", str(folder).replace("%", "%%"))
        command.upgrade(config, "head")

    def _refusal(self, problem: str, remedy: str) -> DatabaseError:
        return DatabaseError(
            f"The database {self.path} {problem}. Its data was left as it is. "
            f"{remedy}, or set BACKSEAT_DATABASE_URL to another file."
        )


@asynccontextmanager
async def open_database(location: str | Path) -> AsyncIterator[Database]:
    """`location` is a SQLite URL or a path."""
    database = Database(_path_of(str(location)))
    try:
        await database.migrate()
        yield database
    finally:
        await database.close()


def _path_of(location: str) -> Path:
    if ":/" not in location or Path(location).is_absolute():
        return Path(location).expanduser()
    try:
        url = make_url(location)
    except (ArgumentError, ValueError):
        url = URL.create("unknown")
    if url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
        # The URL itself is not repeated: it may hold a password.
        raise DatabaseError(
            "BACKSEAT_DATABASE_URL must name a SQLite file, as in sqlite:///data/backseat.db."
        )
    return Path(str(url.database)).expanduser()


def _configure(connection: Any, _record: Any) -> None:
    connection.isolation_level = None  # The driver would begin late, and never before DDL.
    cursor = connection.cursor()
    for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()


def _begin(connection: Connection) -> None:
    connection.exec_driver_sql("BEGIN IMMEDIATE")
