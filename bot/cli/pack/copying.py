"""Creates a new pack by copying an existing one under a new name."""

import json
import re
from contextlib import suppress
from pathlib import Path
from typing import Any
from zlib import crc32

from bot.cli.files import FileError
from engine.bundled import bundled_folder
from engine.locale_options import folded
from engine.pack.diagnostics.strict_json import JsonError, parse_object
from engine.pack.loading import installed_packs, load_pack
from engine.pack.source.folders import read_folder

MAX_NAME_LENGTH = 16
MAX_TITLE_LENGTH = 60


def copy_pack(source: Path, folder: Path) -> str:
    """Copy the pack at `source` into a new or empty folder, and return the copy's name."""
    taken = {load_pack(source).content.name, *installed_packs()}
    reading = read_folder(source)
    try:
        if folder.exists() and not (folder.is_dir() and not any(folder.iterdir())):
            raise FileError(f"{folder} already exists. Name a new or empty folder.")
        label = folder.resolve().name.encode(errors="replace").decode()
        name = pack_name_for(label, taken)
        renamed = {"name": name, "title": label.strip()[:MAX_TITLE_LENGTH] or name}
        for file, document in reading.documents.items():
            data = reading.paths[file].read_bytes()
            if renamed.keys() & document.keys():
                data = _with_fields_replaced(data, document, renamed)
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            with (folder / file).open("xb") as copy:
                copy.write(data)
    except OSError as error:
        raise FileError(f"{folder} cannot be written: {error.strerror}.") from None
    return name


def _with_fields_replaced(data: bytes, document: dict[str, Any], values: dict[str, str]) -> bytes:
    """Return a file with new values for its top-level fields, in its own layout if possible."""
    edited = {key: values.get(key, value) for key, value in document.items()}
    for key in values.keys() & document.keys():
        old, new = (
            f'"{key}": {json.dumps(each[key], ensure_ascii=False)}' for each in (document, edited)
        )
        data = data.replace(old.encode(), new.encode(), 1)
    with suppress(JsonError):
        if parse_object(data) == edited:
            return data
    return f"{json.dumps(edited, indent=2, ensure_ascii=False)}\n".encode()


def blank_pack() -> Path:
    """Return the folder of the smallest pack."""
    return bundled_folder("engine", "data") / "blank_pack"


def pack_name_for(label: str, taken: set[str]) -> str:
    """Return a pack name that is made of the ASCII letters and digits of a folder's name.

    If some of them must be dropped, or the name is taken, a checksum of `label` is appended, so
    that different folders get different names.
    """
    words = re.findall(r"[^\W_]+", folded(label))
    name = "_".join(word for word in words if word.isascii())
    name = name if name[:1].isalpha() else f"pack_{name}".rstrip("_")
    if (
        words
        and all(map(str.isascii, words))
        and len(name) <= MAX_NAME_LENGTH
        and name not in taken
    ):
        return name
    suffix = f"_{crc32(label.encode()) % 0x10000:04x}"
    return name[: MAX_NAME_LENGTH - len(suffix)].rstrip("_") + suffix
