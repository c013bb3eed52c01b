"""The one statement that SQLite and PostgreSQL spell alike and SQLAlchemy builds apart."""

from collections.abc import Callable

from sqlalchemy import Table
from sqlalchemy.dialects import postgresql, sqlite

from bot.store.database import Transaction

Upsert = sqlite.Insert | postgresql.Insert


def upsert(db: Transaction, table: Table) -> Upsert:
    return sqlite.insert(table) if db.dialect.name == "sqlite" else postgresql.insert(table)


def prepared(table: Table, finish: Callable[[Upsert], Upsert]) -> Callable[[Transaction], Upsert]:
    """Built once for each database, because building a statement costs more than running it."""
    built = {"sqlite": finish(sqlite.insert(table)), "postgresql": finish(postgresql.insert(table))}
    return lambda db: built[db.dialect.name]


def adding(table: Table) -> Callable[[Transaction], Upsert]:
    """Inserts a row, unless its key is there already."""
    return prepared(table, lambda new: new.on_conflict_do_nothing())


def putting(table: Table) -> Callable[[Transaction], Upsert]:
    """Inserts a row, or replaces the one that has its key."""

    def replacing(new: Upsert) -> Upsert:
        rest = {each.name: new.excluded[each.name] for each in table.c if not each.primary_key}
        return new.on_conflict_do_update(index_elements=table.primary_key, set_=rest)

    return prepared(table, replacing)
