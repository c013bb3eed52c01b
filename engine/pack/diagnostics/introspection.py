"""Looks up the value, or the schema's fields, at an address in a document."""

from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from pydantic.dataclasses import is_pydantic_dataclass
from pydantic.fields import FieldInfo

Address = tuple[str | int, ...]
"""An address is the keys and list positions that lead to a value."""


def unwrap_type(annotation: Any) -> Any:
    """Return the type without its `Annotated` constraints and without `| None`."""
    while get_origin(annotation) in (Annotated, Union, UnionType):
        annotation = next(each for each in get_args(annotation) if each is not NoneType)
    return annotation


def fields_of(annotation: Any) -> dict[str, FieldInfo]:
    """Return a model's fields by their JSON keys, or nothing if the type is not a model."""
    model = unwrap_type(annotation)
    if not (isinstance(model, type) and is_pydantic_dataclass(model)):
        return {}
    return {field.alias or name: field for name, field in model.__pydantic_fields__.items()}


def type_at(annotation: Any, address: Address) -> Any:
    """Return the type that is nested at `address` within `annotation`, or None if there is none."""
    for step in address:
        members = get_args(unwrap_type(annotation))
        if fields := fields_of(annotation):
            annotation = (
                fields[step].annotation if isinstance(step, str) and step in fields else None
            )
        else:
            annotation = members[0 if isinstance(step, int) else -1] if members else None
    return unwrap_type(annotation)


def fields_at(annotation: Any, address: Address) -> dict[str, FieldInfo]:
    """Return the fields of the model that is nested at `address` within `annotation`."""
    return fields_of(type_at(annotation, address))


def is_sentence(annotation: Any) -> bool:
    """Return whether the type is a sentence, which may be written as a string or as an object."""
    return fields_of(annotation).keys() == {"text", "when"}


def as_written(document: Any, address: Address) -> Address:
    """Drop the steps that the schema adds where a pack writes one sentence for a list of them."""
    written: Address = ()
    for step in address:
        if isinstance(document, str):
            break
        if not (isinstance(document, dict) and step == 0):
            written += (step,)
            document = value_at(document, (step,))
    return written


def value_at(document: Any, address: Address) -> Any:
    """Return the value at `address`, or None if there is none."""
    for step in address:
        try:
            document = document[step]
        except (LookupError, TypeError):
            return None
    return document


@cache
def attributes_of(model: Any) -> dict[str, str]:
    """Map each of a model's JSON keys to the name of its attribute."""
    return {field.alias or name: name for name, field in model.__pydantic_fields__.items()}
