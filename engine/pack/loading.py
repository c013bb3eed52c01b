"""Finds and loads packs, both the bundled ones and those in an operator's folder."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from engine.bundled import bundled_folder
from engine.errors import PackError, unknown_name_message
from engine.pack.source.folders import is_a_pack, read_folder, visible_entries
from engine.pack.source.merging import MANIFEST
from engine.pack.source.parsing import Pack, parse_pack, raise_if_problems

DEFAULT_PACK = "capitol"

_SYSTEM_FOLDERS = ("lost+found", "__MACOSX")


class NoSuchPackError(PackError):
    """There is no pack of that name, or in that folder."""


def load_installed(extra_folder: Path | None = None) -> dict[str, Pack]:
    """Load the bundled packs and the operator's, keyed by name, with the default pack first."""
    packs: dict[str, Pack] = {}
    folders: dict[str, Path] = {}
    for folder in (*installed_packs().values(), *_packs_in(extra_folder)):
        pack = load_pack(folder)
        name = pack.content.name
        if name in packs:
            raise _duplicate_name_error(name, folders[name], folder)
        packs[name], folders[name] = pack, folder
    return {DEFAULT_PACK: packs[DEFAULT_PACK]} | packs


def load_pack(name_or_folder: str | Path = DEFAULT_PACK) -> Pack:
    """Load a bundled pack by its name, or any pack from its folder."""
    folder = find_pack(name_or_folder)
    reading = read_folder(folder)
    try:
        raise_if_problems(reading.problems)
        return replace(parse_pack(reading.documents), folder=folder.resolve())
    except PackError as error:
        raise PackError(f"{folder}: {error}") from None


def find_pack(
    name_or_folder: str | Path, extra_folder: Callable[[], Path | None] = lambda: None
) -> Path:
    """Return a pack's folder.

    The argument is tried as a bundled pack's name, then as a folder, and then as the name of a pack
    in the operator's folder.
    """
    folder, known = Path(name_or_folder), installed_packs()
    name = name_or_folder.lower() if isinstance(name_or_folder, str) else None
    if name in known:
        return known[name]
    try:
        if folder.name.lower() == MANIFEST and folder.is_file():
            folder = folder.parent
        if is_a_pack(folder):
            return folder
        if name and folder.name == name_or_folder:
            known = operators_packs(extra_folder()) | known
        if name in known:
            return known[name]
        if folder.is_dir():
            raise NoSuchPackError(f"{folder} is not a pack: it has no {MANIFEST}.")
    except OSError as error:
        raise PackError(f"{error.filename} cannot be read: {error.strerror}.") from None
    raise NoSuchPackError(unknown_name_message("pack or folder", str(name_or_folder), known))


def installed_packs() -> dict[str, Path]:
    """Return the folders of the bundled packs, keyed by name."""
    manifests = bundled_folder("engine", "data").glob(f"packs/*/{MANIFEST}")
    return {manifest.parent.name: manifest.parent for manifest in sorted(manifests)}


def operators_packs(extra_folder: Path | None) -> dict[str, Path]:
    """Return the folders of the operator's packs, keyed by name.

    The packs are not validated, so that a broken one can still be found and checked.
    """
    folders: dict[str, Path] = {}
    for folder in filter(is_a_pack, _packs_in(extra_folder)):
        names = (file["name"] for file in read_folder(folder).documents.values() if "name" in file)
        name = str(next(names, folder.name)).lower()
        if folders.setdefault(name, folder) != folder:
            raise _duplicate_name_error(name, folders[name], folder)
    return folders


def _packs_in(folder: Path | None) -> list[Path]:
    if folder is None:
        return []
    try:
        if is_a_pack(folder):
            return [folder]
        return [p for p in visible_entries(folder) if p.name not in _SYSTEM_FOLDERS and p.is_dir()]
    except OSError as error:
        raise PackError(f"{folder} cannot be read: {error.strerror}.") from None


def _duplicate_name_error(name: str, first: Path, second: Path) -> PackError:
    return PackError(
        f'The packs in {first} and {second} are both named "{name}". '
        f'Change "name" in {second / MANIFEST}.'
    )
