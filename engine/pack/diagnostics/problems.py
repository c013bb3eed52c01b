"""Describes a pack's problems, and rewords pydantic's errors as a place, a cause and a remedy."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import islice
from typing import Any, NamedTuple, get_args, get_origin

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from engine.errors import MAX_QUOTED_LENGTH, listed_choices, quote, unknown_name_message
from engine.pack.diagnostics.field_hints import (
    field_that_holds,
    intended_field,
    misspelt_fields,
    related_fields,
)
from engine.pack.diagnostics.introspection import (
    Address,
    as_written,
    fields_at,
    fields_of,
    is_sentence,
    type_at,
    value_at,
)

MAX_PROBLEMS = 20
MISSING_FIELD = "This field is missing. Add it."

_ID_PATTERN = re.compile(r"\^\[.+\]\[.+_\]\{0,(?P<rest>\d+)\}\$")
_UNKNOWN_FIELD_ERROR = "unexpected_keyword_argument"
_NEEDS_OBJECT = "It must be an object, between {{ and }}."
_NEEDS_SENTENCE = "It must be text, between quotes, or a list of such texts."
_NEEDS_NUMBER = "It must be a number, such as 0.5, with a decimal point and no quotes."
_NEEDS_INTEGER = "It must be a whole number, such as 3."
_MIX_UPS: dict[str | int, dict[str, str]] = {
    "goto": {
        "ending": 'That is an ending, so write "ending" in place of "goto".',
        "place": "That is a place, which the crew reaches by a link. Name a scene, or remove this.",
    },
    "ending": {"scene": 'That is a scene, so write "goto" in place of "ending".'},
}
_MESSAGES = {
    "missing": MISSING_FIELD,
    "dataclass_type": _NEEDS_OBJECT,
    "dict_type": _NEEDS_OBJECT,
    "tuple_type": "It must be a list, between [ and ].",
    "string_type": "It must be text, between quotes.",
    "string_too_short": "It is empty. Write something.",
    "string_too_long": "It is too long. Cut it to {max_length} characters.",
    "string_pattern_mismatch": "Use letters, digits and underscores, to match {pattern}.",
    "too_short": "It has too few entries. Give it at least {min_length}.",
    "too_long": "It has too many entries. Keep at most {max_length}.",
    "greater_than": "It must be above {gt:g}.",
    "greater_than_equal": "It must be at least {ge:g}.",
    "less_than_equal": "It must be at most {le:g}.",
    "literal_error": "It must be {expected}.",
    "float_type": _NEEDS_NUMBER,
    "float_parsing": _NEEDS_NUMBER,
    "int_type": _NEEDS_INTEGER,
    "int_parsing": _NEEDS_INTEGER,
    "int_from_float": _NEEDS_INTEGER,
    "bool_type": "It must be true or false.",
    "bool_parsing": "It must be true or false.",
}


class UnknownNameError(ValueError):
    """A validator raises this when a value refers to a name that does not exist.

    Finding a suggestion takes time, so it is left until the error is shown.
    """

    def __init__(self, kind: str, name: str, known: Collection[str]) -> None:
        super().__init__(f"There is no {kind} {quote(name)}.")
        self.kind, self.name, self.known = kind, name, known

    def message_with_suggestion(self, declared_at: str | None = None) -> str:
        """Return the message with the name that was probably meant, or else with the choices."""
        # The known names have not been validated, so they may be of any length.
        names = [name[:MAX_QUOTED_LENGTH] for name in self.known]
        message = unknown_name_message(self.kind, self.name, names)
        if message.endswith("?"):
            return message
        choices = listed_choices(names)
        if not declared_at:
            return f"{self} Choose from: {choices}." if names else f"{self} Add it, or remove this."
        otherwise = f"choose from: {choices}" if names else "remove this"
        return f"{self} Add it under {declared_at}, or {otherwise}."


class Problem(NamedTuple):
    """A problem as it is shown to an author: its file, its field (if any) and its cause."""

    file: str
    field: str
    cause: str

    def __str__(self) -> str:
        return ": ".join(filter(None, self))


class DocumentProblem(NamedTuple):
    """A problem at an address in a merged document, before it is traced to its file."""

    address: Address
    cause: str


def validation_problems(
    error: ValidationError,
    model: Any = None,
    document: Any = None,
    declared_at: Mapping[str, str] | None = None,
    declared: Mapping[str, Collection[str]] | None = None,
) -> Iterator[DocumentProblem]:
    """Yield a plainly worded problem for each of pydantic's errors.

    Pass the model and the document that it refused to get suggestions for misspelt fields.
    `declared_at` says, for each kind of name, where a new one is declared, and `declared` lists
    those that are.
    """
    details = error.errors(include_url=False)
    parents = {detail["loc"][:-1] for detail in details}
    parents |= {parent[:end] for parent in parents for end in range(len(parent))}
    for detail in details:
        address, kind = detail["loc"], detail["type"]
        # A list whose entries were refused is also reported as too short, which misleads.
        if kind == "too_short" and address in parents:
            continue
        if kind in ("missing", _UNKNOWN_FIELD_ERROR) and model and isinstance(address[-1], str):
            if cause := _field_message(address, model, document):
                yield DocumentProblem(address, cause)
        else:
            address = tuple(step for step in address if step != "[key]")
            cause = _mix_up_message(detail, address, declared or {}) or _shape_message(
                detail, type_at(model, address)
            )
            yield DocumentProblem(address, cause or _error_message(detail, declared_at or {}))


def format_address(address: Address) -> str:
    """Format an address as in `cards[0].title`."""
    steps = (f"[{s}]" if isinstance(s, int) else f".{s[:MAX_QUOTED_LENGTH]}" for s in address)
    return "".join(steps).removeprefix(".")


def format_problems(problems: Iterable[object]) -> str:
    """Format the first `MAX_PROBLEMS` problems as indented lines.

    The rest of the iterable is not consumed, so this is quick however many problems there are.
    """
    lines = [f"  {problem}" for problem in islice(problems, MAX_PROBLEMS + 1)]
    if len(lines) > MAX_PROBLEMS:
        lines[-1] = "  … and more."
    return "\n".join(lines)


def _field_message(address: Address, model: Any, document: Any) -> str | None:
    """Return the message for an unknown or missing field, or None if it needs none.

    pydantic reports a misspelt field as both unknown and missing. Only the first is kept.
    """
    parent, key = address[:-1], str(address[-1])
    fields = fields_at(model, parent)
    written = value_at(document, as_written(document, parent))
    misspelt = misspelt_fields(written if isinstance(written, dict) else (), fields)
    if key in fields:
        return None if key in misspelt else MISSING_FIELD
    return f"This field is unknown. {_advice_for_field(key, model, parent, misspelt)}"


def _advice_for_field(key: str, model: Any, parent: Address, misspelt: Mapping[str, str]) -> str:
    fields = fields_at(model, parent)
    meant = next((field for field, written in misspelt.items() if written == key), None)
    if not meant and (holder := field_that_holds(key, fields)):
        return f'Move it inside "{holder}".'
    if not meant and parent and key in fields_at(model, parent[:-1]):
        return f'Move it out of "{parent[-1]}", to stand beside it.'
    if meant := meant or intended_field(key, fields):
        return f'Did you mean "{meant}"?'
    if related := related_fields(key, fields):
        return f"Did you mean {' or '.join(map(quote, related))}?"
    return f"Remove it, or choose from: {', '.join(fields)}."


def _mix_up_message(
    detail: ErrorDetails, address: Address, declared: Mapping[str, Collection[str]]
) -> str | None:
    """Return advice for a `goto` or an `ending` that names the wrong kind of thing, or None."""
    error = detail.get("ctx", {}).get("error")
    if not isinstance(error, UnknownNameError):
        return None
    if (error.kind, error.name) == ("scene", "accusation"):
        return f'{error} It comes with a "mystery". Add one, or name another scene.'
    mix_ups = _MIX_UPS.get(address[-1], {}).items()
    # Only the ids that are listed count, whatever else the collection may claim to contain.
    return next(
        (f"{error} {a}" for kind, a in mix_ups if error.name in list(declared.get(kind, ()))), None
    )


def _shape_message(detail: ErrorDetails, wanted: Any) -> str | None:
    """Return advice for a value of the wrong shape, if its type allows better than the usual."""
    kind, given = detail["type"], detail["input"]
    entry = get_args(wanted)[0] if get_origin(wanted) is tuple else None
    if kind in ("tuple_type", "dataclass_type") and is_sentence(entry or wanted):
        return _NEEDS_SENTENCE if entry else _MESSAGES["string_type"]
    if kind == "tuple_type" and isinstance(given, str) and not fields_of(entry):
        return f"It must be a list, even of one. Write [{quote(given)}]."
    if kind == "tuple_type" and isinstance(given, dict) and "id" in fields_of(entry):
        return 'It must be a list, between [ and ], of objects that each have an "id".'
    if kind == "dataclass_type" and (fields := fields_of(wanted)):
        required = [quote(key) for key, field in fields.items() if field.is_required()]
        listed = ", ".join(required) or f"fields such as {', '.join(map(quote, _examples(fields)))}"
        return f"It must be an object, between {{ and }}, with {listed}."
    if kind == "dict_type":
        return 'It must be an object that gives a value for each id, as in {"ID": 2}.'
    if kind == "string_type" and isinstance(given, list):
        return "It must be one text, between quotes, and not a list."
    return None


def _examples(fields: Iterable[str]) -> list[str]:
    return [key for key in fields if key not in ("all", "any", "not")][:3]


def _error_message(detail: ErrorDetails, declared_at: Mapping[str, str]) -> str:
    kind, context, given = detail["type"], detail.get("ctx", {}), detail["input"]
    if isinstance(error := context.get("error"), UnknownNameError):
        return error.message_with_suggestion(declared_at.get(error.kind))
    if kind == "string_pattern_mismatch" and (rule := _ID_PATTERN.fullmatch(context["pattern"])):
        letters = "letters" if "A-Z" in rule[0] else "lower-case letters"
        longest = int(rule["rest"]) + 1
        return f"Use up to {longest} {letters}, digits and underscores, and start with a letter."
    if kind == _UNKNOWN_FIELD_ERROR:
        return "This field is unknown. Check its spelling."
    if kind not in _MESSAGES:
        return detail["msg"].removeprefix("Value error, ")
    cause = _MESSAGES[kind].format_map(context)
    if kind == "literal_error" and isinstance(given, str) and context["expected"][0].isdigit():
        return f"{cause} Write the number without quotes."
    if kind == "less_than_equal" and context["le"] == 1:
        return f"{cause} Write a chance or a share as a fraction, such as 0.3 for 30%."
    if kind == "too_long" and all(isinstance(each, int) for each in given):
        return f"{cause} If it has decimal commas, write points, as in [37.8, -122.4]."
    return cause
