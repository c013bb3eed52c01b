"""Builds the valid parts of a document that fails its schema, so that they can still be checked.

pydantic builds nothing once one value is wrong, and so runs no validator above that value. This
module builds the models anyway, with a placeholder for each invalid value. A rule that uses a
placeholder stops with `InvalidPartError`, and every other rule still runs.
"""

from collections.abc import Collection, Mapping
from contextlib import suppress
from functools import cache
from itertools import islice
from typing import Annotated, Any, NoReturn, get_args, get_origin

from pydantic import TypeAdapter, ValidationError

from engine.errors import closest_name
from engine.pack.diagnostics.field_hints import field_that_holds, misspelt_fields
from engine.pack.diagnostics.introspection import Address, fields_of, is_sentence, unwrap_type
from engine.pack.diagnostics.problems import DocumentProblem, UnknownNameError
from engine.pack.schema.base import Model

MAX_STRAYS = 20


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
        base_type = unwrap_type(annotation)
        try:
            with suppress(InvalidPartError):
                return _adapter(annotation).validate_python(raw, context=self._declared)
        except ValidationError as error:
            if base_type is str and isinstance(raw, str):
                return _as_meant(raw, error)
        kind, members = get_origin(base_type), get_args(base_type)
        is_a_list = kind is tuple and members[-1] is ...
        if is_sentence(base_type) and isinstance(raw, str):
            raw = {"text": raw}
        elif is_a_list and is_sentence(members[0]) and isinstance(raw, str | dict):
            raw = [raw]
        if fields_of(base_type) and isinstance(raw, dict):
            return self._model(base_type, raw, address)
        if is_a_list and isinstance(raw, list) and raw:
            entries = enumerate(raw)
            return tuple(self._build(members[0], each, (*address, n)) for n, each in entries)
        if kind is dict and isinstance(raw, dict):
            return {
                key: self._build(members[1], value, (*address, key))
                for key, value in raw.items()
                if self._is_valid(members[0], key)
            }
        return INVALID

    def _is_valid(self, annotation: Any, raw: str) -> bool:
        try:
            _adapter(annotation).validate_python(raw, context=self._declared)
        except ValidationError:
            return False
        return True

    def _model(self, model: Any, raw: dict[str, Any], address: Address) -> Any:
        instance, fields = object.__new__(model), fields_of(model)
        misspelt = misspelt_fields(raw, fields)
        strays = islice(
            (k for k in raw if k not in fields and k not in misspelt.values()), MAX_STRAYS
        )
        # An object cannot be judged while one of its fields stands outside it.
        incomplete = {field_that_holds(key, fields) for key in strays}
        for name, (key, field) in zip(model.__pydantic_fields__, fields.items(), strict=True):
            if key in incomplete:
                value = INVALID
            elif key in raw or key in misspelt:
                annotation = constrained_type(model, key)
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
        if hasattr(model, "__post_init__"):
            with suppress(InvalidPartError):
                instance.__post_init__()
        return instance


def _as_meant(text: str, error: ValidationError) -> str:
    """Return a refused text, which can still be read. A misspelt id is returned as it was meant."""
    cause = error.errors(include_url=False)[0].get("ctx", {}).get("error")
    if isinstance(cause, UnknownNameError) and cause.name == text:
        return closest_name(text, cause.known) or text
    return text


@cache
def constrained_type(model: type[Model], key: str) -> Any:
    """Return the type of a model's field, together with its constraints."""
    field = fields_of(model)[key]
    return Annotated[(field.annotation, *field.metadata)] if field.metadata else field.annotation


@cache
def _adapter(annotation: Any) -> TypeAdapter[Any]:
    return TypeAdapter(annotation)
