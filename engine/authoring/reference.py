"""Generates docs/pack-reference.md from the schema. Run this module to print the page."""

import inspect
import json
import sys
from collections.abc import Iterator
from typing import Any, Literal, get_args, get_origin

from pydantic import TypeAdapter, ValidationError
from pydantic.fields import FieldInfo

from engine.authoring.checks.partial_validation import constrained_type
from engine.authoring.scene_flow import reachable_from
from engine.pack.diagnostics.introspection import fields_of, is_sentence, unwrap_type
from engine.pack.diagnostics.problems import UnknownNameError
from engine.pack.schema.base import Model
from engine.pack.schema.content import Content
from engine.pack.schema.journey import Journey
from engine.pack.schema.text import Variant

_INTRODUCTION = """\
# Pack reference

This page lists every field of a pack. [Packs](packs.md) teaches them one idea at a time.
[Content](#content) is the top level of `pack.json` and of the other content files, and
[Journey](#journey) is the top level of a file under `journey/`.

An *id* starts with a letter, and has up to 32 letters, digits and underscores. *Lines* are a
sentence, a [Variant](#variant), or a list of either to choose from. *Paragraphs* are written in the
same way, with [Paragraph](#paragraph), and are all shown.

The page is generated from the schema. To bring it up to date, run
`python -m engine.authoring.reference > docs/pack-reference.md`.
"""
_USUAL_MEANINGS = {
    "id": "The rest of the pack refers to it by this.",
    "label": "Players see this name.",
    "title": "Players see this heading.",
}
_SCALARS = {"integer": "whole number", "number": "number", "boolean": "true or false"}


def reference_page() -> str:
    models = reachable_from([Content, Journey], _models_within)
    ordered = [*models[:2], *sorted(models[2:], key=lambda model: model.__name__)]
    return "\n".join([_INTRODUCTION, *map(_section, ordered)])


def _models_within(annotation: Any) -> Iterator[Any]:
    for field in fields_of(annotation).values():
        types = reachable_from([unwrap_type(field.annotation)], _members)
        yield from (each for each in types if fields_of(each))


def _members(annotation: Any) -> list[Any]:
    is_a_container = get_origin(annotation) in (tuple, dict)
    return [unwrap_type(each) for each in get_args(annotation)] if is_a_container else []


def _section(model: Any) -> str:
    lines = [f"## {model.__name__}", ""]
    if model.__doc__ and not model.__doc__.startswith(f"{model.__name__}("):
        lines += [inspect.cleandoc(model.__doc__), ""]
    lines += ["| Field | Type | Required | Default | Meaning |", "|---|---|---|---|---|"]
    for key, field in fields_of(model).items():
        cells = (
            f"`{key}`",
            _type(constrained_type(model, key)),
            "Yes" if field.is_required() else "No",
            _default(field),
            field.description or _USUAL_MEANINGS.get(key, ""),
        )
        lines.append(f"| {' | '.join(cells)} |")
    return "\n".join([*lines, ""])


def _type(annotation: Any) -> str:
    base = unwrap_type(annotation)
    kind, members = get_origin(base), get_args(base)
    if fields_of(base):
        return f"[{base.__name__}](#{base.__name__.lower()})"
    if kind is Literal:
        return " or ".join(f"`{json.dumps(each)}`" for each in members)
    if kind is dict:
        return f"object from {_type(members[0])} to {_type(members[1])}"
    if kind is tuple and is_sentence(members[0]):
        return "lines" if unwrap_type(members[0]) is Variant else "paragraphs"
    if kind is tuple and members[-1] is not ...:
        return f"pair of {_type(members[0])} and {_type(members[1])}"
    schema = TypeAdapter(annotation).json_schema()
    schema = schema.get("anyOf", [schema])[0]
    if kind is tuple:
        return f"list of {_type(members[0])}{_limits(schema, 'minItems', 'maxItems', ' entries')}"
    if base is str:
        return _text_type(annotation, schema)
    return _SCALARS[schema["type"]] + _limits(schema, "minimum", "maximum")


def _text_type(annotation: Any, schema: dict[str, Any]) -> str:
    try:
        TypeAdapter(annotation).validate_python("undeclared")
    except ValidationError as error:
        cause = error.errors()[0].get("ctx", {}).get("error")
        if isinstance(cause, UnknownNameError):
            return f"{cause.kind} id"
    if pattern := schema.get("pattern"):
        return "id" if "A-Z" in pattern else "lower-case id (up to 16 characters)"
    return f"text (up to {schema['maxLength']:,} characters)"


def _limits(schema: dict[str, Any], low: str, high: str, unit: str = "") -> str:
    bounds = (("at least", low), ("above", "exclusiveMinimum"), ("up to", high))
    if low in schema and high in schema and "exclusiveMinimum" not in schema:
        return f" ({schema[low]:,g} to {schema[high]:,g}{unit})"
    said = [f"{words} {schema[key]:,g}" for words, key in bounds if key in schema]
    return f" ({', '.join(said)})" if said else ""


def _default(field: FieldInfo) -> str:
    default = None if field.is_required() else field.get_default(call_default_factory=True)
    if isinstance(default, tuple) and default:
        default = default[0].text if isinstance(default[0], Variant) else list(default)
    if default in (None, (), {}, "") or isinstance(default, Model):
        return ""
    return f"`{json.dumps(default, ensure_ascii=False)}`"


if __name__ == "__main__":
    sys.stdout.buffer.write(reference_page().encode())
