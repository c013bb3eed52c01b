"""From a pack's files, already read as JSON, to a validated pack."""

import hashlib
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import TypeAdapter, ValidationError

from engine.errors import PackError, quote
from engine.pack.base import ALL_SKILLS, NAME_PATTERN
from engine.pack.content import PACK_FORMAT, Content
from engine.pack.journey import Journey, layer
from engine.pack.problems import Path, listing, problems_of, spell
from engine.pack.strict_json import canonical

FAMILIES = "journey/"
OVERLAYS = "journey/overlays/"
MOST_JOURNEY_FILES = 12
UNUSED_BLOCK = "strain"

Files = Mapping[str, dict[str, Any]]

_CONTENT = TypeAdapter(Content)
_JOURNEY = TypeAdapter(Journey)
_DECLARED_AT = {
    "activity": ("activities",),
    "card": ("cards",),
    "cart": ("store", "carts"),
    "diet": ("diets",),
    "ending": ("endings",),
    "item": ("items",),
    "meter": ("meters",),
    "note": ("notes",),
    "pace": ("paces",),
    "part": ("parts",),
    "persona": ("personas",),
    "region": ("route", "regions"),
    "season": ("seasons",),
    "situation": ("situations",),
    "terrain": ("terrain",),
    "trait": ("mystery", "traits"),
    "weather": ("weather",),
}


@dataclass(frozen=True, slots=True, eq=False)
class Pack:
    source: str
    """The canonical JSON of all its files. A run pins this, and a save carries it."""
    hash: str
    content: Content
    families: tuple[str, ...]
    strategies: tuple[str, ...]
    journeys: Mapping[tuple[str, str], Journey]
    notices: tuple[str, ...]

    def files(self) -> dict[str, Any]:
        """A fresh copy of what it was parsed from."""
        files: dict[str, Any] = json.loads(self.source)
        return files

    def journey_document(self, family: str, strategy: str) -> dict[str, Any]:
        files = self.files()
        return _effective(files[f"{FAMILIES}{family}.json"], files[f"{OVERLAYS}{strategy}.json"])


def parse_pack(files: Files) -> Pack:
    source = canonical(files)
    # Parsing the canonical text means that the order of a file's keys can never change a run.
    files = json.loads(source)
    overlays = _journey_files(files, OVERLAYS)
    families = _journey_files(files, FAMILIES)
    document, origins = _merge({n: f for n, f in files.items() if not n.startswith(FAMILIES)})
    if isinstance(version := document.get("format"), int) and version > PACK_FORMAT:
        raise PackError(f"The pack has format {version}, which needs a newer Backseat.")

    declared = _declared_ids(document) | {"family": list(families), "strategy": list(overlays)}
    try:
        content = _CONTENT.validate_python(document, context=declared)
    except ValidationError as error:
        problems = [f"{_locate(path, origins)}: {cause}" for path, cause in problems_of(error)]
        raise _refusal(problems) from None
    return Pack(
        source=source,
        hash=hashlib.sha256(source.encode()).hexdigest(),
        content=content,
        families=tuple(families),
        strategies=tuple(overlays),
        journeys=_layer_journeys(families, overlays, declared),
        notices=tuple(
            f'{name}: the "{UNUSED_BLOCK}" block is outside these rules and is unused.'
            for name, file in files.items()
            if name.startswith(FAMILIES) and UNUSED_BLOCK in file
        ),
    )


def _refusal(problems: list[str]) -> PackError:
    return PackError(f"The pack cannot be played:\n{listing(list(dict.fromkeys(problems)))}")


def _journey_files(files: Files, folder: str) -> Files:
    found = {
        match[1]: file
        for name, file in files.items()
        if (match := re.fullmatch(rf"{folder}([^/]+)\.json", name))
    }
    if not 1 <= len(found) <= MOST_JOURNEY_FILES:
        raise _refusal([f"{folder}: It must hold 1 to {MOST_JOURNEY_FILES} JSON files."])
    for name in found:
        if not re.fullmatch(NAME_PATTERN, name):
            rule = "Name it with up to 16 lower-case letters, digits and underscores."
            raise _refusal([f"{folder}{name}.json: {rule}"])
    return found


def _merge(files: Files) -> tuple[dict[str, Any], dict[Path, str]]:
    """Join the files' top-level fields, appending lists, and remember where each came from."""
    document: dict[str, Any] = {}
    origins: dict[Path, str] = {}
    for name, file in files.items():
        for key, value in file.items():
            if isinstance(value, list) and isinstance(document.setdefault(key, []), list):
                for index, entry in enumerate(value):
                    origins[key, len(document[key])] = f"{name}: {key}[{index}]"
                    document[key].append(entry)
            elif key in document:
                raise _refusal([f"{name}: {quote(key)} is also set in {origins[key,]}."])
            else:
                document[key] = value
            origins.setdefault((key,), f"{name}: {key}")
    return document, origins


def _locate(path: Path, origins: dict[Path, str]) -> str:
    for known in (2, 1):
        if origin := origins.get(path[:known]):
            return spell((origin, *path[known:]))
    return spell(path) or "the pack"


def _list_at(document: Any, *path: str) -> list[Any]:
    for key in path:
        document = document.get(key) if isinstance(document, dict) else None
    return document if isinstance(document, list) else []


def _declared_ids(document: dict[str, Any]) -> dict[str, list[str]]:
    declared = {
        kind: [str(entry.get("id")) for entry in _list_at(document, *at) if isinstance(entry, dict)]
        for kind, at in _DECLARED_AT.items()
    }
    declared["meter or item"] = declared["meter"] + declared["item"]
    declared["skill"] = [*map(str, _list_at(document, "dice", "skills")), ALL_SKILLS]
    return declared


def _layer_journeys(
    families: Files, overlays: Files, declared: dict[str, list[str]]
) -> dict[tuple[str, str], Journey]:
    journeys, problems = {}, []
    for family, base in families.items():
        for strategy, overlay in overlays.items():
            merged = _effective(base, overlay)
            try:
                journeys[family, strategy] = _JOURNEY.validate_python(merged, context=declared)
            except ValidationError as error:
                for path, cause in problems_of(error):
                    file = OVERLAYS + strategy if _sets(overlay, path) else FAMILIES + family
                    problems.append(f"{file}.json: {spell(path)}: {cause}")
    if problems:
        raise _refusal(problems)
    return journeys


def _effective(family: dict[str, Any], overlay: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in layer(family, overlay).items() if key != UNUSED_BLOCK}


def _sets(document: Any, path: Path) -> bool:
    for step in path:
        if isinstance(document, dict):
            if step not in document:
                return False
            document = document[step]
    return True
