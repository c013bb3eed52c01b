"""The engine's only file reads: a pack from its folder."""

from pathlib import Path

from engine.bundled import bundled_folder
from engine.errors import PackError, unknown
from engine.pack.parsing import FAMILIES, OVERLAYS, Pack, parse_pack
from engine.pack.strict_json import JsonError, parse_object

DEFAULT_PACK = "capitol"
LARGEST_PACK_BYTES = 2_000_000
MANIFEST = "pack.json"

_FOLDERS = ("", "cards/", FAMILIES, OVERLAYS)
_LEFT_BY_SYSTEMS = ("lost+found", "__MACOSX")


def load_installed(extra_folder: Path | None = None) -> dict[str, Pack]:
    """The bundled packs and those in the operator's folder, by name, the default first."""
    packs: dict[str, Pack] = {}
    homes: dict[str, Path] = {}
    for folder in (*installed_packs().values(), *_packs_in(extra_folder)):
        try:
            pack = load_pack(folder)
        except PackError as error:
            raise PackError(f"{folder}: {error}") from None
        name = pack.content.name
        if name in packs:
            raise PackError(
                f'The packs in {homes[name]} and {folder} are both named "{name}". '
                f'Change "name" in {folder / MANIFEST}.'
            )
        packs[name], homes[name] = pack, folder
    return {DEFAULT_PACK: packs[DEFAULT_PACK]} | packs


def _packs_in(folder: Path | None) -> list[Path]:
    if folder is None:
        return []
    try:
        if (folder / MANIFEST).exists():
            return [folder]
        return [
            path
            for path in sorted(folder.iterdir())
            if path.is_dir() and not path.name.startswith((".", *_LEFT_BY_SYSTEMS))
        ]
    except OSError as error:
        raise PackError(f"The packs in {folder} cannot be read: {error.strerror}.") from None


def installed_packs() -> dict[str, Path]:
    manifests = bundled_folder("engine", "data").glob(f"packs/*/{MANIFEST}")
    return {manifest.parent.name: manifest.parent for manifest in sorted(manifests)}


def load_pack(name_or_folder: str | Path = DEFAULT_PACK) -> Pack:
    """Load an installed pack by its name, or any other from its folder."""
    installed = installed_packs()
    folder = installed.get(str(name_or_folder).lower(), Path(name_or_folder))
    try:
        if folder.name == MANIFEST:
            folder = folder.parent
        if not folder.is_dir():
            raise PackError(unknown("pack or folder", str(name_or_folder), installed))
        if not (folder / MANIFEST).exists():
            raise PackError(f"{folder} is not a pack: it has no {MANIFEST}.")
        files = _read_files(folder)
    except OSError as error:
        raise PackError(f"{error.filename} cannot be read: {error.strerror}.") from None
    documents = {}
    for name, data in files.items():
        try:
            documents[name] = parse_object(data)
        except JsonError as error:
            raise PackError(f"{folder / name}: {error}") from None
    return parse_pack(documents)


def _read_files(folder: Path) -> dict[str, bytes]:
    files = {}
    room = LARGEST_PACK_BYTES
    for subfolder in _FOLDERS:
        for path in sorted((folder / subfolder).glob("[!.]*.json")):
            if not (path.is_file() and path.resolve().is_relative_to(folder.resolve())):
                raise PackError(f"{path} is not a file inside the pack's folder.")
            room -= path.stat().st_size
            if room < 0:
                raise PackError(f"{path} takes the pack over {LARGEST_PACK_BYTES:,} bytes.")
            files[subfolder + path.name] = path.read_bytes()
    return files
