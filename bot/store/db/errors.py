"""Database errors whose messages tell the operator what is wrong and how to fix it."""

from sqlalchemy.exc import DBAPIError
from sqlalchemy.exc import TimeoutError as PoolTimeoutError

from bot.model.errors import DatabaseError
from engine.language.messages import _

_READ_ONLY_TRANSACTION = "25006"


class UnusableError(DatabaseError):
    def __init__(self, name: str, problem: str, remedy: str) -> None:
        super().__init__(f"The database {name} {problem}. Nothing was changed. {remedy}.")


class InUseError(UnusableError):
    def __init__(self, name: str) -> None:
        super().__init__(name, "is in use by another Backseat process", "Stop that one first")


class UnknownOutcomeError(DatabaseError):
    """A commit was sent, and the database did not confirm it."""

    def __init__(self) -> None:
        super().__init__(
            _(
                "The bot's database did not confirm that, so it may or may not have been saved. "
                "Check with /trail status before you try again."
            )
        )


def sqlstate_of(error: BaseException) -> str | None:
    """Return PostgreSQL's code for an error, or None if it has none."""
    return getattr(_driver_error(error), "sqlstate", None)


def is_refused_write(error: BaseException) -> bool:
    """Return whether either database refused a write because the transaction is read-only."""
    sqlite_code = getattr(_driver_error(error), "sqlite_errorname", None)
    return sqlite_code == "SQLITE_READONLY" or sqlstate_of(error) == _READ_ONLY_TRANSACTION


def cause_of(error: BaseException) -> str:
    """Return the first line of an error. PostgreSQL's later lines may quote a row's data."""
    cause = _driver_error(error)
    if isinstance(cause, TimeoutError | PoolTimeoutError):
        return _("it did not answer in time")
    return str(cause).partition("\n")[0] or type(cause).__name__


def _driver_error(error: BaseException) -> BaseException:
    return (error.orig or error) if isinstance(error, DBAPIError) else error
