"""Reading and writing the files that commands name."""

from pathlib import Path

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


def write_file(path: Path, data: bytes) -> None:
    """Replace a file whole or not at all. A device or a pipe is simply written to."""
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)
            return
        target = path.resolve()
        draft = target.with_name(f".{target.name}.part")
        draft.write_bytes(data)
        draft.replace(target)
    except OSError as error:
        raise FileError(f"{path} cannot be written: {error.strerror}.") from None
