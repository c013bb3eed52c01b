"""JSON as editors save it, with every doubtful value refused instead of guessed at."""

import json
import math
from collections import Counter
from typing import Any, NoReturn

from engine.errors import quote

DEEPEST_NESTING = 20
LONGEST_NUMBER = 40


class JsonError(ValueError):
    """Says what is wrong with the text. The caller adds which file it was."""


def parse_object(data: bytes) -> dict[str, Any]:
    """Read a JSON object from UTF-8, -16 or -32, with or without a byte-order mark."""
    try:
        document = json.loads(
            data,
            object_pairs_hook=_object,
            parse_float=_fraction,
            parse_int=_whole,
            parse_constant=_refuse_number,
        )
    except json.JSONDecodeError as error:
        raise JsonError(_describe(error)) from None
    except UnicodeDecodeError:
        raise JsonError("It is not UTF-8 or UTF-16 text. Save it as UTF-8.") from None
    except RecursionError:
        _refuse_nesting()
    if not isinstance(document, dict):
        raise JsonError("It must be a JSON object, between { and }.")
    _check_nesting(document)
    return document


def canonical(document: Any) -> str:
    """One spelling for one value, whatever its spacing, key order or encoding was."""
    return json.dumps(document, sort_keys=True, separators=(",", ":"))


def _describe(error: json.JSONDecodeError) -> str:
    if not error.doc.strip():
        return "It is empty."
    place = f"line {error.lineno}, column {error.colno}"
    if error.pos >= len(error.doc.rstrip()) or error.msg.startswith("Unterminated"):
        return f"It is cut off at {place}."
    return f"It is not valid JSON at {place}: {error.msg.removesuffix(' at')}."


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise JsonError(f"The key {quote(key)} appears twice in one object.")
    return members


def _whole(text: str) -> int:
    if len(text) > LONGEST_NUMBER:
        _refuse_number(text)
    return int(text)


def _fraction(text: str) -> float:
    """Many tools rewrite 1.0 as 1, so both must be the same value to the pack's hash."""
    number = float(text)
    if not math.isfinite(number):
        _refuse_number(text)
    return int(number) if number.is_integer() and abs(number) < 1e15 else number


def _refuse_number(text: str) -> NoReturn:
    raise JsonError(f"{quote(text)} is not a number that can be used.")


def _refuse_nesting() -> NoReturn:
    raise JsonError(f"It is nested more than {DEEPEST_NESTING} levels deep.") from None


def _check_nesting(document: dict[str, Any]) -> None:
    level: list[Any] = [document]
    for _ in range(DEEPEST_NESTING):
        level = [
            child
            for parent in level
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if isinstance(child, dict | list)
        ]
    if level:
        _refuse_nesting()
