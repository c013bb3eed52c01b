"""Finds files that look meant for a pack, but whose place or name keeps them from being read."""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from engine.errors import PackError
from engine.pack.source.folders import FOLDERS, MAX_ENTRIES, FolderContents, visible_entries


def misplaced_files(folder: Path, reading: FolderContents) -> Iterator[str]:
    read, subfolders = set(reading.paths.values()), ", ".join(filter(None, FOLDERS))
    for path in islice(_walk(folder), MAX_ENTRIES):
        if ".json" in path.name.lower() and path not in read:
            name = path.relative_to(folder).as_posix()
            if path.suffix.lower() == ".json":
                advice = f"Move it to the pack's own folder, or one of {subfolders}."
                yield f"{name} is not read. {advice}"
            else:
                yield f"{name} is not read, because its name does not end in .json."


def _walk(folder: Path) -> Iterator[Path]:
    queue = deque([folder])
    while queue:
        # A folder that cannot be listed is skipped, because the pack reads no file from it.
        with suppress(PackError, OSError):
            for path in visible_entries(queue.popleft()):
                yield path
                if not path.is_symlink() and path.is_dir():
                    queue.append(path)
