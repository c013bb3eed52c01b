"""Reads and writes the files that are named on the command line."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from engine.errors import BackseatError
from engine.rules.saves import LARGEST_SAVE_BYTES, Save, read_save


class FileError(BackseatError):
    """A file that was named on the command line cannot be read or written."""


def load_save(path: Path) -> Save:
    try:
        with path.open("rb") as file:
            return read_save(file.read(LARGEST_SAVE_BYTES + 1))
    except OSError as error:
        raise FileError(f"{path} cannot be read: {error.strerror}.") from None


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
        raise FileError(f"{path} cannot be written: {error.strerror}.") from None
    finally:
        if temporary != target:
            with suppress(OSError):
                temporary.unlink()


def refuse_to_overwrite_save(page: Path, save: Path) -> None:
    if page.resolve() == save.resolve():
        raise BackseatError(f"{page} is the save itself. Name another file for the page.")
