"""Builds a validated `Pack` from files that have already been parsed as JSON."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from engine.errors import PackError
from engine.pack.diagnostics.problems import Problem, format_problems
from engine.pack.schema.content import Content
from engine.pack.schema.journey import Journey
from engine.pack.source.merging import Files
from engine.pack.source.validation import (
    FAMILY_FOLDER,
    OVERLAY_FOLDER,
    UNUSED_BLOCK,
    UnvalidatedPack,
    blocking_problems,
    merge_journey,
)

MAX_ERRORS_TO_LIST = 10_000
"""Above this many errors, only their number is reported.

pydantic lists either all of its errors or none, and the pack in a save is untrusted.
"""


@dataclass(frozen=True, slots=True, weakref_slot=True, eq=False)
class Pack:
    source: str
    """This is the canonical JSON of all the files. A run keeps it, and a save carries it."""
    hash: str
    content: Content
    families: tuple[str, ...]
    strategies: tuple[str, ...]
    journeys: Mapping[tuple[str, str], Journey]
    notices: tuple[str, ...]
    folder: Path | None = None
    """The folder that holds the pack's translations, if it was read from one."""

    def files(self) -> dict[str, Any]:
        """Return a fresh copy of the documents that the pack was built from, by file name."""
        files: dict[str, Any] = json.loads(self.source)
        return files

    def shown(self, names: tuple[str, ...]) -> tuple[str, ...]:
        """Return its families or strategies, unless it has only one and need not have named it."""
        return names if len(names) > 1 or self.content.format == 1 else ()

    def journey_document(self, family: str, strategy: str) -> dict[str, Any]:
        """Return the family's document with the strategy's overlay merged over it."""
        files = self.files()
        return merge_journey(
            files.get(f"{FAMILY_FOLDER}{family}.json", {}),
            files.get(f"{OVERLAY_FOLDER}{strategy}.json", {}),
        )


def parse_pack(files: Files) -> Pack:
    """Validate the files and build a pack, or raise `PackError` with the first few problems."""
    raise_if_problems(blocking_problems(files))
    draft = UnvalidatedPack(files)
    content = draft.content()
    if isinstance(content, ValidationError) and content.error_count() > MAX_ERRORS_TO_LIST:
        raise PackError(f"The pack cannot be played: it has {content.error_count():,} problems.")
    raise_if_problems(chain(draft.layout_problems(), draft.content_problems(content)))
    assert isinstance(content, Content)
    journeys = draft.journeys()
    raise_if_problems(
        problem
        for cell, journey in journeys.items()
        for problem in draft.journey_problems(cell, journey, content)
    )
    return Pack(
        source=draft.source,
        hash=hashlib.sha256(draft.source.encode()).hexdigest(),
        content=content,
        families=tuple(draft.families),
        strategies=tuple(draft.overlays),
        journeys={cell: each for cell, each in journeys.items() if isinstance(each, Journey)},
        notices=pack_notices(draft.files),
    )


def pack_notices(files: Files) -> tuple[str, ...]:
    """Return a warning for each block that is accepted but has no effect."""
    return tuple(
        f'{name}: the "{UNUSED_BLOCK}" block is outside these rules and is unused.'
        for name, file in files.items()
        if name.startswith(FAMILY_FOLDER) and UNUSED_BLOCK in file
    )


def raise_if_problems(problems: Iterable[Problem]) -> None:
    """Raise `PackError` with the first few problems, or do nothing if there are none."""
    if lines := format_problems(_distinct(problems)):
        raise PackError(f"The pack cannot be played:\n{lines}")


def _distinct(problems: Iterable[Problem]) -> Iterator[Problem]:
    seen = set()
    for problem in problems:
        if problem not in seen:
            seen.add(problem)
            yield problem
