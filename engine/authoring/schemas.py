"""Generates JSON Schemas with which an editor can complete and check one file of a pack."""

from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema

from engine.pack.schema.content import Content
from engine.pack.schema.journey import Journey
from engine.pack.source.validation import SCHEMA_KEY, UNUSED_BLOCK

Schema = dict[str, Any]


def content_schema() -> Schema:
    """Return the schema of a content file.

    Files are merged, so one file may hold any of the top-level fields, and a part of any list.
    """
    schema = _file_schema(Content, "A content file of a Backseat pack")
    for field in schema["properties"].values():
        field.pop("minItems", None)
    return schema


def journey_schema() -> Schema:
    """Return the schema of a family or an overlay.

    An overlay is merged over a family field by field, so either may leave out any field.
    """
    schema = _file_schema(Journey, "A family or an overlay of a Backseat pack")
    for block in schema["$defs"].values():
        block.pop("required", None)
    schema["properties"][UNUSED_BLOCK] = {"description": "The engine ignores this block."}
    return schema


def _file_schema(model: type, title: str) -> Schema:
    schema = TypeAdapter(model).json_schema()
    schema.pop("required", None)
    schema["properties"][SCHEMA_KEY] = {"type": "string", "description": "Only editors read this."}
    return {"$schema": GenerateJsonSchema.schema_dialect} | schema | {"title": title}
