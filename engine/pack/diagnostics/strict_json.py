"""Parses JSON with the standard parser, and refuses the doubtful values that it would accept.

Those are repeated keys, NaN and infinite or huge numbers, lone surrogates and deep nesting.
"""

import json
import math
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from engine.errors import quote
from engine.pack.diagnostics.introspection import Address

MAX_NESTING = 20
MAX_INTEGER_LENGTH = 40
MAX_PROBLEMS_IN_A_FILE = 100
MAX_SCANNED_TOKENS = 300_000
"""These two limits bound the time spent on locating the problems in an untrusted file."""

TOO_DEEP = f"It is nested more than {MAX_NESTING} levels deep. Remove some brackets."

_TOKEN = re.compile(
    r"""
      (?P<string>"(?>[^"\\]+|\\.)*+")(?P<colon>\s*:)?
    | (?P<number>NaN|-?Infinity|-?[0-9][0-9.eE+-]*)
    | (?P<opening>[\[{])
    | (?P<closing>[\]}])
    """,
    re.VERBOSE,
)


class JsonError(ValueError):
    """Says what is wrong with a JSON text, and where. The caller adds the name of the file."""

    def __init__(self, messages: list[str], text: str) -> None:
        super().__init__(messages[0])
        self.messages = messages
        self.text = text


def parse_object(data: bytes) -> dict[str, Any]:
    """Parse a JSON object from UTF-8, UTF-16 or UTF-32, with or without a byte-order mark."""
    try:
        document: dict[str, Any] = json.loads(data, cls=_StrictDecoder)
    except UnicodeDecodeError as error:
        raise _encoding_error(error) from None
    return document


def canonical_json(document: Any) -> str:
    """Return the same text for equal documents, whatever their spacing or key order was."""
    return json.dumps(document, sort_keys=True, separators=(",", ":"))


def nesting_levels(document: dict[str, Any]) -> Iterator[list[Any]]:
    """Yield the document's objects and lists, one level of nesting at a time."""
    level: list[Any] = [document]
    while level:
        yield level
        level = [
            child
            for parent in level
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if isinstance(child, dict | list)
        ]


class _StrictDecoder(json.JSONDecoder):
    """Decodes one JSON object, or raises `JsonError`."""

    def __init__(self) -> None:
        super().__init__(
            object_pairs_hook=self._object,
            parse_float=self._number,
            parse_int=self._number,
            parse_constant=self._number,
        )
        self._has_refused_value = False

    def decode(self, s: str, *_: Any, **__: Any) -> dict[str, Any]:
        text = _normalize_newlines(s)
        if not text.strip():
            raise JsonError(["It is empty. Write {} in it, or remove it."], text)
        try:
            document = super().decode(text)
        except json.JSONDecodeError as error:
            raise _syntax_error(error) from None
        except RecursionError:
            raise _refused_values_error(text) from None
        if not isinstance(document, dict):
            raise JsonError(["It must be a JSON object, between { and }."], text)
        if (
            self._has_refused_value
            or any(islice(nesting_levels(document), MAX_NESTING, None))
            or has_surrogate(json.dumps(document, ensure_ascii=False))
        ):
            raise _refused_values_error(text)
        return document

    def _object(self, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        members = dict(pairs)
        self._has_refused_value |= len(members) < len(pairs)
        return members

    def _number(self, literal: str) -> float | None:
        """Read 1.0 as 1. Many tools rewrite one as the other, which must not change a hash."""
        if not _is_usable_number(literal):
            self._has_refused_value = True
            return None
        if literal.lstrip("-").isdigit():
            return int(literal)
        number = float(literal)
        return int(number) if number.is_integer() and abs(number) < 1e15 else number


def has_surrogate(text: str) -> bool:
    """Return whether the text holds a surrogate code point, which cannot be written as UTF-8."""
    return re.search("[\ud800-\udfff]", text) is not None


def _is_usable_number(literal: str) -> bool:
    too_long = len(literal) > MAX_INTEGER_LENGTH and literal.lstrip("-").isdigit()
    return not too_long and math.isfinite(float(literal))


def _normalize_newlines(text: str) -> str:
    """Turn every line ending into a line feed, since line numbers count only those."""
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _with_position(text: str, offset: int, cause: str) -> str:
    line, column = text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset)
    return f"line {line}, column {column}: {cause}"


def _encoding_error(error: UnicodeDecodeError) -> JsonError:
    before = error.object[: error.start].decode(error.encoding, "replace").removeprefix("\ufeff")
    before = _normalize_newlines(before)
    cause = "The file is cut off here, or is not UTF-8 or UTF-16 text. Save it as UTF-8."
    text = error.object.decode(error.encoding, "replace")
    return JsonError([_with_position(before, len(before), cause)], text)


def _syntax_error(error: json.JSONDecodeError) -> JsonError:
    if error.pos == len(error.doc) or error.msg.startswith("Unterminated"):
        advice = "The file is cut off, or a quote or a bracket is never closed."
    else:
        advice = "Check the commas, quotes and brackets up to here, and remove any comment."
    # Some of the parser's messages end in "at", and expect a position to follow.
    cause = f"Invalid JSON: {re.sub(' at$', ' here', error.msg)}. {advice}"
    return JsonError([_with_position(error.doc, error.pos, cause)], error.doc)


def _refused_values_error(text: str) -> JsonError:
    found = list(islice(_find_refused_values(text), MAX_PROBLEMS_IN_A_FILE + 1))
    messages = [_with_position(text, *each) for each in found[:MAX_PROBLEMS_IN_A_FILE]]
    if len(found) > len(messages):
        messages.append("It has more problems like these. Fix these and check it again.")
    return JsonError(messages or ["It is too long to find its problem in. Split it."], text)


def too_deep_at(text: str) -> Address | None:
    """Return the address of the first value that is nested too deeply, or None if none is."""
    steps: list[str | int] = []
    for token in islice(_TOKEN.finditer(text), MAX_SCANNED_TOKENS):
        if token["closing"]:
            del steps[-1:]
        elif token["colon"]:
            steps[-1:] = [token["string"][1:-1]]
        elif steps and isinstance(steps[-1], int):
            steps[-1] += 1
        if token["opening"]:
            if len(steps) == MAX_NESTING:
                return tuple(steps)
            steps.append(-1)
    return None


def _find_refused_values(text: str) -> Iterator[tuple[int, str]]:
    """Yield the offset and the cause of each refused value in text whose syntax is valid.

    The parser gives its hooks no position, so the text has to be scanned a second time.
    """
    keys_by_level: list[set[str]] = []
    for token in islice(_TOKEN.finditer(text), MAX_SCANNED_TOKENS):
        at = token.start()
        if token["opening"]:
            if len(keys_by_level) == MAX_NESTING:
                yield at, TOO_DEEP
                return
            keys_by_level.append(set())
        elif token["closing"]:
            keys_by_level.pop()
        elif number := token["number"]:
            if not _is_usable_number(number):
                advice = "Write one such as 0.5."
                yield at, f"{quote(number)} is not a number that can be used. {advice}"
        elif has_surrogate(string := json.loads(token["string"])):
            yield at, "This text holds half a character (a lone surrogate). Type it again."
        elif token["colon"]:
            if string in keys_by_level[-1]:
                yield at, f"The key {quote(string)} appears twice in one object. Keep one."
            keys_by_level[-1].add(string)
