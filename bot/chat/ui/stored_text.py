"""Translating English that was stored with its values already filled in."""

import re
from collections.abc import Iterable
from functools import cache

from engine.language.placeholders import PLACEHOLDER


def message_behind(english: str, messages: Iterable[str]) -> tuple[str, dict[str, str]]:
    """Return the first message that the text was made from, with its values, or else the text."""
    for message in messages:
        if found := _pattern(message).fullmatch(english):
            return message, found.groupdict()
    return english, {}


@cache
def _pattern(message: str) -> re.Pattern[str]:
    start, *rest = PLACEHOLDER.split(message)
    values = zip(rest[::3], rest[2::3], strict=True)
    return re.compile(
        re.escape(start) + "".join(f"(?P<{name}>.+?){re.escape(after)}" for name, after in values)
    )
