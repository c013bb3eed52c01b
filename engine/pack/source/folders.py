"""Reads the JSON files in a pack's folder, and never follows a link out of it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any

from engine.errors import PackError
from engine.pack.diagnostics.problems import Problem, format_address
from engine.pack.diagnostics.strict_json import (
    TOO_DEEP,
    JsonError,
    has_surrogate,
    parse_object,
    too_deep_at,
)
from engine.pack.schema.conditions import MAX_CONDITION_DEPTH
from engine.pack.source.merging import MANIFEST
from engine.pack.source.validation import FAMILY_FOLDER, OVERLAY_FOLDER

MAX_PACK_BYTES = 2_000_000
MAX_FILES = 500
MAX_ENTRIES = 5000
"""This limits the entries of any kind in one folder."""
FOLDERS = ("", "cards/", FAMILY_FOLDER, OVERLAY_FOLDER)

_NOT_A_PLAIN_FILE = (
    "It is not a plain file or folder inside the pack's folder. Put a copy in its place."
)


@dataclass(slots=True)
class FolderContents:
    """The files that were found in a pack's folder, and the problems in reading them.

    Each dictionary is keyed by the file's name within the pack. The parts of that name that the
    engine looks for are in lower case, whatever their case on disk.
    """

    paths: dict[str, Path] = field(default_factory=dict)
    documents: dict[str, dict[str, Any]] = field(default_factory=dict)
    unread: dict[str, str] = field(default_factory=dict)
    """This holds the text of each file that could not be parsed. It is empty if none was read."""
    problems: list[Problem] = field(default_factory=list)

    def add_unreadable(self, name: str, cause: str) -> None:
        self.unread[name] = ""
        self.problems.append(Problem(name, "", cause))


def is_a_pack(folder: Path) -> bool:
    return folder.is_dir() and any(
        path.name.lower() == MANIFEST for path in visible_entries(folder)
    )


def visible_entries(folder: Path) -> list[Path]:
    """Return a folder's entries in sorted order, without the hidden ones."""
    try:
        paths = list(islice(folder.iterdir(), MAX_ENTRIES + 1))
    except OSError as error:
        raise PackError(f"{folder} cannot be read: {error.strerror}.") from None
    if len(paths) > MAX_ENTRIES:
        raise PackError(f"{folder} holds over {MAX_ENTRIES:,} entries, too many to look through.")
    return sorted(path for path in paths if not path.name.startswith("."))


def read_folder(folder: Path) -> FolderContents:
    reading, bytes_left, root = FolderContents(), MAX_PACK_BYTES, folder.resolve()
    found = list(islice(_find_json_files(folder, "", root), MAX_FILES + 1))
    if len(found) > MAX_FILES:
        raise PackError(f"{folder} holds over {MAX_FILES} JSON files. Join some of them.")
    for name, path in found:
        try:
            if name in reading.paths:
                cause = f"{path.name} differs from it only in case. Rename one."
                reading.problems.append(Problem(name, "", cause))
                continue
            reading.paths[name] = path
            if not (path.is_file() and path.resolve().is_relative_to(root)):
                reading.add_unreadable(name, _NOT_A_PLAIN_FILE)
            elif has_surrogate(name):
                reading.add_unreadable(name, "Its name is not valid Unicode. Rename it.")
            elif (size := path.stat().st_size) > bytes_left:
                cause = f"It takes the pack over {MAX_PACK_BYTES:,} bytes. Shorten it."
                reading.add_unreadable(name, cause)
            else:
                bytes_left -= size
                _parse(reading, name, path.read_bytes())
        except OSError as error:
            reading.add_unreadable(name, f"It cannot be read: {error.strerror}.")
    return reading


def _find_json_files(folder: Path, prefix: str, root: Path) -> Iterator[tuple[str, Path]]:
    """Yield each JSON file's name and path, and any subfolder that leads outside `root`."""
    for path in visible_entries(folder):
        lowered = prefix + path.name.lower()
        if f"{lowered}/" in FOLDERS and path.is_dir():
            if path.resolve().is_relative_to(root):
                yield from _find_json_files(path, f"{lowered}/", root)
            else:
                yield f"{lowered}/", path
        elif lowered.endswith(".json"):
            ignores_case = lowered == MANIFEST or prefix.startswith(FAMILY_FOLDER)
            yield lowered if ignores_case else f"{prefix}{path.stem}.json", path


def _parse(reading: FolderContents, name: str, data: bytes) -> None:
    try:
        reading.documents[name] = parse_object(data)
    except JsonError as error:
        reading.problems += [_json_problem(name, each, error.text) for each in error.messages]
        reading.unread[name] = error.text


def _json_problem(name: str, message: str, text: str) -> Problem:
    """Return a file's problem. Nesting that a condition causes is reported at that condition."""
    address = (too_deep_at(text) if message.endswith(TOO_DEEP) else None) or ()
    levels = [index for index, step in enumerate(address) if step in ("all", "any", "not")]
    if len(levels) < MAX_CONDITION_DEPTH:
        return Problem(name, "", message)
    cause = f"Conditions are nested too deep here. Keep to {MAX_CONDITION_DEPTH}."
    return Problem(name, format_address(address[: levels[0]]), cause)
