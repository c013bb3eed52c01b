"""Validates a pack's files against the schemas, and reports what is wrong with them."""

import re
from collections.abc import Collection, Iterator
from itertools import product
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json

from engine.pack.diagnostics.introspection import Address
from engine.pack.diagnostics.problems import (
    DocumentProblem,
    Problem,
    format_address,
    validation_problems,
)
from engine.pack.diagnostics.strict_json import canonical_json, nesting_levels
from engine.pack.schema.base import NAME_PATTERN
from engine.pack.schema.content import PACK_FORMAT, Content
from engine.pack.schema.journey import Journey, deep_merge
from engine.pack.source.consistency import CONSISTENCY_RULES
from engine.pack.source.dependencies import journey_fits_content
from engine.pack.source.merging import WHERE_TO_DECLARE, Files, MergedContent

FAMILY_FOLDER = "journey/"
OVERLAY_FOLDER = "journey/overlays/"
MAX_JOURNEY_FILES = 12
MAX_VALUES = 100_000
MAX_JOURNEY_VALUES = 1000
SCHEMA_KEY = "$schema"
UNUSED_BLOCK = "strain"
STANDARD = "standard"
"""A pack with no family's file has one family of this name, and likewise one strategy."""

T = TypeVar("T")

_CONTENT = TypeAdapter(Content)
_JOURNEY = TypeAdapter(Journey)


def blocking_problems(files: Files) -> Iterator[Problem]:
    """Yield the problems that rule out validation: the files are too large or too new."""
    total = 0
    for name, file in files.items():
        values = sum(len(parent) for level in nesting_levels(file) for parent in level)
        if total <= MAX_VALUES < (total := total + values):
            yield Problem(name, "", f"It takes the pack over {MAX_VALUES:,} values. Remove some.")
        if name.startswith(FAMILY_FOLDER) and values > MAX_JOURNEY_VALUES:
            yield Problem(name, "", f"It holds over {MAX_JOURNEY_VALUES:,} values. Remove some.")
        if isinstance(version := file.get("format"), int) and version > PACK_FORMAT:
            yield Problem(name, "format", f"Format {version} needs a newer Backseat. Upgrade it.")
    for folder in (FAMILY_FOLDER, OVERLAY_FOLDER):
        if len(_files_in(folder, files)) > MAX_JOURNEY_FILES:
            yield Problem(folder, "", f"Keep at most {MAX_JOURNEY_FILES} JSON files in it.")


class UnvalidatedPack:
    """A pack's merged files, which may or may not be valid.

    Its methods yield problems lazily, because finding a suggestion for each one takes time.
    """

    def __init__(self, files: Files) -> None:
        self.source = canonical_json(
            {n: {k: v for k, v in file.items() if k != SCHEMA_KEY} for n, file in files.items()}
        )
        # Parsing the canonical text means that the order of a file's keys can never change a run.
        # Equal strings become one object, which makes the rules' lookups by id quicker.
        self.files: Files = from_json(self.source, cache_strings=True)
        self.families = _files_in(FAMILY_FOLDER, self.files) or {STANDARD: {}}
        self.overlays = _files_in(OVERLAY_FOLDER, self.files) or {STANDARD: {}}
        self.merged = MergedContent(
            {n: f for n, f in self.files.items() if not n.startswith(FAMILY_FOLDER)}
        )
        self.declared: dict[str, Collection[str]] = self.merged.declared_ids()
        self.declared |= {"family": self.families, "strategy": self.overlays}

    def content(self) -> Content | ValidationError:
        return self._validated(_CONTENT, self.merged.document)

    def journeys(self) -> dict[tuple[str, str], Journey | ValidationError]:
        """Validate the journey of every pair of a family and a strategy."""
        cells = product(self.families, self.overlays)
        return {cell: self._validated(_JOURNEY, self._layered(*cell)) for cell in cells}

    def layout_problems(self) -> Iterator[Problem]:
        """Yield the fields that two files both set, and badly named journey files."""
        yield from self.merged.clashes
        for folder, names in ((FAMILY_FOLDER, self.families), (OVERLAY_FOLDER, self.overlays)):
            for name in names:
                if not re.fullmatch(NAME_PATTERN, name):
                    cause = "Name it with up to 16 lower-case letters, digits and underscores."
                    yield Problem(f"{folder}{name}.json", "", cause)

    def content_problems(self, content: Content | ValidationError) -> Iterator[Problem]:
        if isinstance(content, ValidationError):
            faults = validation_problems(
                content, Content, self.merged.document, WHERE_TO_DECLARE, self.declared
            )
            return map(self.merged.trace, faults)
        return (self.merged.trace(fault) for rule in CONSISTENCY_RULES for fault in rule(content))

    def journey_problems(
        self, cell: tuple[str, str], journey: Journey | ValidationError, content: Content
    ) -> Iterator[Problem]:
        if isinstance(journey, ValidationError):
            faults = validation_problems(journey, Journey, self._layered(*cell), WHERE_TO_DECLARE)
        else:
            faults = journey_fits_content(journey, content)
        return (self.trace_in_journey(cell, fault) for fault in faults)

    def trace_in_journey(self, cell: tuple[str, str], fault: DocumentProblem) -> Problem:
        """Attribute a problem to the overlay if that sets the field, or else to the family."""
        family, strategy = cell
        overlaid = _sets_field(self.overlays[strategy], fault.address)
        file = OVERLAY_FOLDER + strategy if overlaid else FAMILY_FOLDER + family
        return Problem(f"{file}.json", format_address(fault.address), fault.cause)

    def _layered(self, family: str, strategy: str) -> dict[str, Any]:
        return merge_journey(self.families[family], self.overlays[strategy])

    def _validated(self, adapter: TypeAdapter[T], document: dict[str, Any]) -> T | ValidationError:
        try:
            return adapter.validate_python(document, context=self.declared)
        except ValidationError as error:
            return error


def merge_journey(family: dict[str, Any], overlay: dict[str, Any]) -> dict[str, Any]:
    """Return the family with the overlay merged over it, without the unused block."""
    return {key: value for key, value in deep_merge(family, overlay).items() if key != UNUSED_BLOCK}


def _files_in(folder: str, files: Files) -> Files:
    matches = ((re.fullmatch(rf"{folder}([^/]+)\.json", name), f) for name, f in files.items())
    return {match[1]: file for match, file in matches if match}


def _sets_field(document: Any, address: Address) -> bool:
    for step in address:
        if isinstance(document, dict):
            if step not in document:
                return False
            document = document[step]
    return True
