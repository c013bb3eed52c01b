"""Finds placeholders and tags that stand for a person where there is nobody for them to mean."""

import re
from collections.abc import Iterator
from contextlib import suppress

from engine.authoring.checks.partial_validation import InvalidPartError
from engine.pack.diagnostics.introspection import Address
from engine.pack.diagnostics.problems import DocumentProblem
from engine.pack.schema.base import ANYONE, EVERYONE, SINGLED_OUT, Model, walk_models
from engine.pack.schema.characters import Character
from engine.pack.schema.conditions import Condition
from engine.pack.schema.content import Content
from engine.pack.schema.scenes import Check, Effect, Option, Scene
from engine.pack.schema.text import PRONOUNS, SUSPECT_NAMES, WHO, Paragraph, Variant

PLACEHOLDER = re.compile(r"\{[^{}]*\}")

# The fields of each model that name characters by a tag.
_TAG_FIELDS: dict[type[Model], tuple[str, ...]] = {
    Effect: ("hurt", "heal", "remove", "join", "testimony"),
    Check: ("who",),
    Scene: ("who", "meets"),
    Condition: ("aboard", "hurt", "gone", "culprit", "liar", "accused"),
}
# Somebody is singled out within these parts. At the ending it is whoever the last choice was about.
_ALWAYS_ABOUT_SOMEBODY: tuple[Address, ...] = (
    ("party", "epilogue"),
    ("party", "fall", "outcome"),
    ("endings",),
    ("epilogue",),
    ("ambitions",),
)
_NO_CHARACTERS = 'the pack has no "characters". Add some, or remove it'
_NOT_SINGLED_OUT = (
    'nobody is singled out here. Give the scene a "who", such as "anyone", or remove it'
)


def people_can_be_meant(content: Content) -> Iterator[DocumentProblem]:
    """Yield each use of a person's placeholder, or of a tag, that can mean nobody."""
    parts = list(walk_models(content))
    about_somebody = set(_ALWAYS_ABOUT_SOMEBODY)
    for address, part in parts:
        about_somebody.update((*address, *field) for field in _singling_out(content, part))
    for address, part in parts:
        with suppress(InvalidPartError):
            for field, word in _people_named(part):
                at = (*address, field)
                singled_out = any(at[:end] in about_somebody for end in range(len(at) + 1))
                if why := _why_it_means_nobody(content, word, singled_out):
                    yield DocumentProblem(at, f'"{word}" would mean nobody, because {why}.')


def heading_takes_names(part: Model, field: str) -> bool:
    """Return whether `{who}` and the pronouns are filled in within this label or title."""
    return isinstance(part, Scene if field == "title" else Option)


def _singling_out(content: Content, part: Model) -> list[Address]:
    """Return the addresses, from the part, under which it singles somebody out."""
    with suppress(InvalidPartError):
        if isinstance(part, Character) or (isinstance(part, Scene) and (part.who or part.meets)):
            return [()]
        if isinstance(part, Option) and part.check:
            return [("label",), ("outcome",), ("failure",)]
        if part is not content.mystery or not content.mystery:
            return []
        characters = {character.id for character in content.characters}
        if (suspects := content.mystery.suspects) and all(s.id not in characters for s in suspects):
            return []
        return [("right",), ("wrong",)]
    return [()]


def _people_named(part: Model) -> Iterator[tuple[str, str]]:
    """Yield the field and the word of each placeholder or tag in the part itself."""
    texts = ["text"] if isinstance(part, Variant | Paragraph) else []
    for field in (*texts, *(f for f in ("title", "label") if heading_takes_names(part, f))):
        used = PLACEHOLDER.findall(text) if isinstance(text := getattr(part, field), str) else []
        yield from [(field, word) for word in used if word in (WHO, *PRONOUNS)][:1]
        yield from ((field, word) for word in used if word in SUSPECT_NAMES and field == "text")
    for model, fields in _TAG_FIELDS.items():
        for field in fields if isinstance(part, model) else ():
            tag = getattr(part, field)
            may_be_a_suspect = model is Condition or field == "testimony"
            if tag == SINGLED_OUT or (tag in (ANYONE, EVERYONE) and not may_be_a_suspect):
                yield field, tag


def _why_it_means_nobody(content: Content, word: str, singled_out: bool) -> str | None:
    mystery = content.mystery
    if word in SUSPECT_NAMES:
        if mystery is None:
            return 'the pack has no "mystery". Add one, or remove it'
        has_nobody = word == "{liar}" and not mystery.liars
        return 'the mystery has no "liars". Add some, or remove it' if has_nobody else None
    if not content.characters:
        hint = ". For the suspect who was named, write {accused}" if mystery else ""
        return _NO_CHARACTERS + hint
    return None if singled_out or word in (ANYONE, EVERYONE) else _NOT_SINGLED_OUT
