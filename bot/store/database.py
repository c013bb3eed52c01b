"""Opening the database, bringing it up to date, and running transactions on it."""

import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import AbstractContextManager, asynccontextmanager, contextmanager, nullcontext
from functools import partial
from pathlib import Path

import structlog
from platformdirs import user_data_path
from sqlalchemy.exc import DBAPIError, IntegrityError, ProgrammingError
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.model.errors import DatabaseError
from bot.store.db.errors import InUseError, UnusableError, cause_of, is_refused_write
from bot.store.db.locations import name_of, read_location
from bot.store.db.postgres import Postgres, is_in_use
from bot.store.db.sqlite import Sqlite, exclusive_file_lock
from bot.store.db.transaction import Transaction
from bot.store.schema import copying, migrate
from engine.language.messages import _

_PROGRAMMING_ERRORS = (
    IntegrityError,
    ProgrammingError,
    sqlite3.IntegrityError,
    sqlite3.ProgrammingError,
)

log = structlog.get_logger()


class Database:
    def __init__(self, location: str | Path) -> None:
        self.location = where = read_location(location)
        self.name = name_of(where)
        self.backend = Sqlite(where) if isinstance(where, Path) else Postgres(where)
        self._driver_errors: tuple[type[Exception], ...] = (
            DBAPIError,
            OSError,
            *self.backend.failures,
        )
        folder = where.parent if isinstance(where, Path) else user_data_path("backseat", False)
        self.backups = folder / "backups"

    @asynccontextmanager
    async def transaction(self, scope: str | None = None) -> AsyncIterator[Transaction]:
        """Begin a transaction. It commits durably when the block ends, or rolls back if it raises.

        Without a `scope`, no other transaction runs at the same time in any process. A transaction
        that touches only one run may pass that run's id as its `scope`, and PostgreSQL then runs it
        concurrently with those of other scopes. A transaction that only selects work may pass a
        scope of its own, such as "sweep", if the work is checked again in the run's scope.
        """
        with self.player_errors():
            async with self.backend.transaction(scope) as db:
                yield db

    @asynccontextmanager
    async def read(self) -> AsyncIterator[Transaction]:
        """Begin a transaction for a few quick, indexed reads. A write in it raises an error.

        It sees what had been committed when its first statement ran. It neither waits for other
        transactions nor holds them up.
        """
        with self.player_errors():
            try:
                async with self.backend.read() as db:
                    yield db
            except self._driver_errors as error:
                if is_refused_write(error):
                    raise RuntimeError("A read-only transaction tried to write.") from error
                raise

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[AsyncConnection]:
        """Open a consistent, read-only view of the database that does not block writers."""
        with self.player_errors():
            async with self.backend.snapshot() as db:
                yield db

    async def migrate(self) -> None:
        """Upgrade the schema to the latest revision, backing up an older database first."""
        revision_of, latest = partial(migrate.revision_of, name=self.name), migrate.revisions()[-1]
        # Most starts have nothing to migrate, and need not stop the other processes to find out.
        backend = self.backend
        if isinstance(backend, Postgres) and await backend.inspect_schema(revision_of) == latest:
            return
        async with backend.schema_transaction() as db:
            revision = await db.run_sync(revision_of)
            if revision == latest:
                return
            if await is_in_use(db):
                raise InUseError(self.name)
            if revision:
                backup = copying.dated_backup_path(self.backups, f"revision-{revision}")
                await copying.write_file(backup, db, revision)
                log.info("backed up the database before upgrading it", backup=str(backup))
            await db.run_sync(migrate.upgrade)

    def file_lock(self) -> AbstractContextManager[None]:
        """Return a lock that keeps other processes off a SQLite file. PostgreSQL gets a no-op."""
        return (
            exclusive_file_lock(self.location) if isinstance(self.location, Path) else nullcontext()
        )

    @contextmanager
    def operator_errors(self) -> Iterator[None]:
        """Turn a driver error into a message for the operator that names the database."""
        try:
            yield
        except self._driver_errors as error:
            problem = f"cannot be opened: {cause_of(error)}"
            raise UnusableError(self.name, problem, "Mend that, or restore a backup") from None

    @contextmanager
    def player_errors(self) -> Iterator[None]:
        """Turn a driver error into a `DatabaseError` whose message can be shown to a player."""
        try:
            yield
        except _PROGRAMMING_ERRORS:
            raise  # These are bugs in the bot, so they keep their type and traceback.
        except self._driver_errors as error:
            cause = _("it is out of reach") if isinstance(error, OSError) else cause_of(error)
            raise DatabaseError(
                _(
                    "The bot's database cannot be used ({cause}), so nothing was changed. "
                    "Try again soon. If it lasts, whoever hosts the bot must mend or restore it.",
                    cause=cause,
                )
            ) from error


@asynccontextmanager
async def connect(location: str | Path) -> AsyncIterator[Database]:
    """Connect to a database without migrating or locking it. A bot may be using it."""
    database = Database(location)
    try:
        yield database
    finally:
        await database.backend.close()


@asynccontextmanager
async def open_database(location: str | Path) -> AsyncIterator[Database]:
    """Open a database for a bot to run on. It is migrated, and a SQLite file is locked."""
    database = Database(location)
    with database.file_lock():
        try:
            with database.operator_errors():
                await database.migrate()
                if isinstance(database.backend, Sqlite):
                    await database.backend.start_writer()
            yield database
        finally:
            await database.backend.close()
