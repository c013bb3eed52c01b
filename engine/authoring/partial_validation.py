"""Builds the valid parts of a document that fails its schema, so that they can still be checked.

pydantic builds nothing once one value is wrong, and so runs no validator above that value. This
module builds the models anyway, with a placeholder for each invalid value. A rule that uses a
placeholder stops with `InvalidPartError`, and every other rule still runs.
"""

from collections.abc import Collection, Mapping
from contextlib import suppress
from functools import cache
from typing import Annotated, Any, NoReturn, get_args, get_origin

from pydantic import TypeAdapter, ValidationError

from engine.pack.diagnostics.introspection import Address, fields_of, unwrap_type
from engine.pack.diagnostics.problems import DocumentProblem, misspelt_fields
from engine.pack.schema.base import Model


class InvalidPartError(Exception):
    """A rule used a value that is itself invalid."""


class _InvalidValue:
    """A placeholder for an invalid value. Any use of it raises `InvalidPartError`."""

    def _raise(self, *_: object) -> NoReturn:
        raise InvalidPartError

    __getattr__ = __getitem__ = __iter__ = __len__ = __bool__ = __format__ = _raise
    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = __hash__ = __neg__ = _raise
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __float__ = __index__ = _raise


INVALID = _InvalidValue()


class ValidParts:
    """Builds a model into `value`, with a placeholder wherever the document is invalid."""

    def __init__(self, model: type[Model], document: Any, declared: Mapping[str, Collection[str]]):
        self._declared = declared
        self.faults: list[DocumentProblem] = []
        """These come from model validators, which pydantic skips when a field is invalid."""
        self.value: Any = self._build(model, document, ())

    def _build(self, annotation: Any, raw: Any, address: Address) -> Any:
        if raw is INVALID:
            return INVALID
        with suppress(ValidationError, InvalidPartError):
            return _adapter(annotation).validate_python(raw, context=self._declared)
        base_type = unwrap_type(annotation)
        kind, members = get_origin(base_type), get_args(base_type)
        if fields_of(base_type) and isinstance(raw, dict):
            return self._model(base_type, raw, address)
        if kind is tuple and members[-1] is ... and isinstance(raw, list | str) and raw:
            entries = enumerate([raw] if isinstance(raw, str) else raw)
            return tuple(self._build(members[0], each, (*address, n)) for n, each in entries)
        if kind is dict and isinstance(raw, dict):
            return {
                key: self._build(members[1], value, (*address, key))
                for key, value in raw.items()
                if self._is_valid(members[0], key)
            }
        # A name that refers to nothing, or a sentence that is too long, can still be read.
        return raw if base_type is str and isinstance(raw, str) else INVALID

    def _is_valid(self, annotation: Any, raw: str) -> bool:
        try:
            _adapter(annotation).validate_python(raw, context=self._declared)
        except ValidationError:
            return False
        return True

    def _model(self, model: Any, raw: dict[str, Any], address: Address) -> Any:
        instance, fields = object.__new__(model), fields_of(model)
        misspelt = misspelt_fields(raw, fields)
        for name, (key, field) in zip(model.__pydantic_fields__, fields.items(), strict=True):
            if key in raw or key in misspelt:
                annotation = _annotation(model, key)
                value = self._build(annotation, raw[misspelt.get(key, key)], (*address, key))
            else:
                value = (
                    INVALID if field.is_required() else field.get_default(call_default_factory=True)
                )
            object.__setattr__(instance, name, value)
        for rule in model.__pydantic_decorators__.model_validators.values():
            try:
                with suppress(InvalidPartError):
                    rule.func(instance)
            except ValueError as error:
                self.faults.append(DocumentProblem(address, str(error)))
        return instance


@cache
def _annotation(model: type[Model], key: str) -> Any:
    field = fields_of(model)[key]
    return Annotated[(field.annotation, *field.metadata)] if field.metadata else field.annotation


@cache
def _adapter(annotation: Any) -> TypeAdapter[Any]:
    return TypeAdapter(annotation)
