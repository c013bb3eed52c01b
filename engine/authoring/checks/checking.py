"""Finds all of a pack's problems at once, except those that only follow from another problem."""

import re
from collections.abc import Collection, Container, Iterator
from contextlib import suppress
from typing import Any

from pydantic import ValidationError

from engine.authoring.checks import dangling_names
from engine.authoring.checks.dead_ends import DeadEnds
from engine.authoring.checks.lints import conditions_can_hold, lint_rules
from engine.authoring.checks.partial_validation import INVALID, InvalidPartError, ValidParts
from engine.authoring.checks.people import people_can_be_meant
from engine.authoring.checks.reachability import Reachability, unreachable_parts
from engine.authoring.checks.unread_fields import deck_is_drawn_from, unread_fields
from engine.authoring.checks.verb_agreement import verbs_agree
from engine.pack.diagnostics.field_hints import misspelt_fields
from engine.pack.diagnostics.introspection import Address, fields_of, type_at
from engine.pack.diagnostics.problems import MISSING_FIELD, DocumentProblem, Problem
from engine.pack.schema.content import Content
from engine.pack.source.consistency import CONSISTENCY_RULES, Rule
from engine.pack.source.folders import FolderContents
from engine.pack.source.merging import DECLARED_AT, EACH
from engine.pack.source.validation import (
    FAMILY_FOLDER,
    OVERLAY_FOLDER,
    UnvalidatedPack,
    blocking_problems,
)


class _AnyName(tuple[str, ...]):
    """Contains every name. It replaces ids that could not be read, so references to them pass."""

    def __contains__(self, name: object) -> bool:
        return True


class _DeclaredOrMentioned(dict[str, None]):
    """Lists the declared ids, but also contains any word of a file that could not be parsed.

    That file may declare the word as an id. Only the declared ids are offered as suggestions.
    """

    def __init__(self, declared: Collection[str], unread_words: Container[str]) -> None:
        super().__init__(dict.fromkeys(declared))
        self._unread_words = unread_words

    def __contains__(self, name: object) -> bool:
        return super().__contains__(name) or name in self._unread_words


def find_problems(reading: FolderContents) -> list[Problem]:
    """Return every problem of a pack once, sorted by file."""
    found = [*reading.problems, *_document_problems(reading)]
    return sorted(dict.fromkeys(found), key=lambda problem: problem.file)


def _document_problems(reading: FolderContents) -> Iterator[Problem]:
    if blocking := list(blocking_problems(reading.documents)):
        yield from blocking
        return
    draft = UnvalidatedPack({name: {} for name in reading.unread} | reading.documents)
    unread = [text for name, text in reading.unread.items() if not name.startswith(FAMILY_FOLDER)]
    unread_words = set(re.findall(r"\w+", "\n".join(unread))) if unread else None
    _accept_unreadable_ids(draft, unread_words)
    yield from draft.layout_problems()
    content, problems = _check_content(draft, unread_words)
    yield from problems
    yield from _journey_problems(draft, content, reading.unread)


def _accept_unreadable_ids(draft: UnvalidatedPack, unread_words: Collection[str] | None) -> None:
    """Accept references to ids that another problem has made unreadable.

    `unread_words` holds the words of the content files that could not be parsed. It is None if all
    of them were parsed.
    """
    for kind, addresses in DECLARED_AT.items():
        if any(_is_unreadable(Content, draft.merged.document, address) for address in addresses):
            draft.declared[kind] = _AnyName()
        elif unread_words:
            draft.declared[kind] = _DeclaredOrMentioned(draft.declared[kind], unread_words)
    for kind in ("family", "strategy"):
        draft.declared[kind] = draft.declared[kind] or _AnyName()


def _is_unreadable(model: Any, value: Any, address: Address) -> bool:
    """Return whether the ids at an address are hidden by another problem, and not just absent."""
    if not address:
        return not isinstance(value, str if model is str else list)
    key, rest = address[0], address[1:]
    if key == EACH:
        entry = type_at(model, (0,))
        return not isinstance(value, list) or any(_is_unreadable(entry, v, rest) for v in value)
    if not isinstance(value, dict):
        return value is not None
    if key in value:
        return _is_unreadable(type_at(model, (key,)), value[key], rest)
    fields = fields_of(model)
    return fields[str(key)].is_required() or key in misspelt_fields(value, fields)


def _check_content(
    draft: UnvalidatedPack, unread_words: Collection[str] | None
) -> tuple[Content, list[Problem]]:
    """Return the valid parts of the content, and the content's problems."""
    merged, content, all_parsed = draft.merged, draft.content(), unread_words is None
    problems = []
    if isinstance(content, ValidationError):
        for problem in draft.content_problems(content):
            if (
                all_parsed
                or problem.cause != MISSING_FIELD
                or problem.field not in fields_of(Content)
            ):
                problems.append(problem)
    # A file that could not be parsed may set any field that it mentions.
    unknown = {key: INVALID for key in fields_of(Content) if key in (unread_words or ())}
    if unknown or isinstance(content, ValidationError):
        valid_parts = ValidParts(Content, unknown | merged.document, draft.declared)
        problems += map(merged.trace, valid_parts.faults)
        content = valid_parts.value
    assert isinstance(content, Content)
    rules: list[Rule] = [
        *CONSISTENCY_RULES,
        *lint_rules(content),
        dangling_names.headings_have_no_placeholders,
    ]
    if all_parsed:
        rules += [
            dangling_names.plans_name_options,
            dangling_names.conditions_name_fates,
            people_can_be_meant,
            verbs_agree,
            lambda content: unread_fields(content, content),
            deck_is_drawn_from,
            _paths_through_the_pack,
        ]
    for rule in rules:
        with suppress(InvalidPartError):
            for fault in rule(content):
                problems.append(merged.trace(fault))
    return content, problems


def _paths_through_the_pack(content: Content) -> Iterator[DocumentProblem]:
    reach = Reachability(content)
    yield from unreachable_parts(reach)
    yield from DeadEnds(reach).problems()
    yield from conditions_can_hold(reach)


def _journey_problems(
    draft: UnvalidatedPack, content: Content, unread: Container[str]
) -> Iterator[Problem]:
    for cell, journey in draft.journeys().items():
        files = f"{FAMILY_FOLDER}{cell[0]}.json", f"{OVERLAY_FOLDER}{cell[1]}.json"
        all_parsed = not any(half in unread for half in files)
        if isinstance(journey, ValidationError):
            problems = draft.journey_problems(cell, journey, content)
            yield from (
                problem for problem in problems if all_parsed or problem.cause != MISSING_FIELD
            )
            continue
        with suppress(InvalidPartError):
            yield from draft.journey_problems(cell, journey, content) if all_parsed else ()
        for rule in (dangling_names.permits_name_crossings, unread_fields):
            with suppress(InvalidPartError):
                for fault in rule(content, journey):
                    yield draft.trace_in_journey(cell, fault)
