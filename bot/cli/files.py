"""Reading and writing the files that commands name."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from engine.errors import BackseatError
from engine.rules.saves import LARGEST_SAVE_BYTES, Save, read_save


class FileError(BackseatError):
    """A file that was named cannot be read or written."""


def load_save(path: Path) -> Save:
    try:
        with path.open("rb") as file:
            return read_save(file.read(LARGEST_SAVE_BYTES + 1))
    except OSError as error:
        raise FileError(f"{path} cannot be read: {error.strerror}.") from None


@contextmanager
def replacing(path: Path) -> Iterator[TextIO]:
    """Replace a file whole or not at all. A device or a pipe is simply written to."""
    target = draft = path
    try:
        if path.is_file() or not path.exists():
            target = path.resolve()
            draft = target.with_name(f".{target.name}.part")
        with draft.open("w", encoding="utf-8", newline="") as file:
            yield file
        if draft != target:
            draft.replace(target)
    except OSError as error:
        raise FileError(f"{path} cannot be written: {error.strerror}.") from None
    finally:
        if draft != target:
            with suppress(OSError):
                draft.unlink()
