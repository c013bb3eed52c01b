"""Reads and writes the files that are named on the command line."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from engine.errors import BackseatError
from engine.language.messages import N_, _
from engine.rules.saves import LARGEST_SAVE_BYTES, Save, read_save

_COMMON_CAUSES: dict[int | None, str] = {
    errno.ENOENT: N_("No such file or directory"),
    errno.EACCES: N_("Permission denied"),
    errno.EISDIR: N_("Is a directory"),
    errno.ENOSPC: N_("No space left on device"),
}


class FileError(BackseatError):
    """A file that was named on the command line cannot be read or written."""


def load_save(path: Path) -> Save:
    try:
        with path.open("rb") as file:
            return read_save(file.read(LARGEST_SAVE_BYTES + 1))
    except OSError as error:
        problem = _("{path} cannot be read: {cause}.", path=path, cause=_cause(error))
        raise FileError(problem) from None


@contextmanager
def atomic_write(path: Path) -> Iterator[TextIO]:
    """Open a temporary file that replaces `path` only if the block ends without an error.

    A device or a pipe cannot be replaced, so it is written to directly.
    """
    target = temporary = path
    try:
        if path.is_file() or not path.exists():
            target = path.resolve()
            temporary = target.with_name(f".{target.name}.part")
        with temporary.open("w", encoding="utf-8", newline="") as file:
            yield file
        if temporary != target:
            temporary.replace(target)
    except OSError as error:
        problem = _("{path} cannot be written: {cause}.", path=path, cause=_cause(error))
        raise FileError(problem) from None
    finally:
        if temporary != target:
            with suppress(OSError):
                temporary.unlink()


def refuse_to_overwrite_save(page: Path, save: Path) -> None:
    if page.resolve() == save.resolve():
        raise BackseatError(
            _("{path} is the save itself. Name another file for the page.", path=page)
        )


def _cause(error: OSError) -> str | None:
    """Return the cause of an error. Python gives it in English, whatever the system's language."""
    return _(_COMMON_CAUSES[error.errno]) if error.errno in _COMMON_CAUSES else error.strerror
