"""Filling in a message's placeholders.

`{name}` stands for a value. `{name:o|a|e}` stands for the form that agrees with it: the first for
"he" or a masculine noun, the second for "she" or a feminine one, and the third for "they" or a
neuter one. The first also serves when the gender is
unknown, or the form is left out.

`str.format` is never used, because it would let a translation read a value's attributes.
"""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Literal

from engine.language.numbers import number

Pronoun = Literal["he", "she", "they"]

PLACEHOLDER = re.compile(r"\{([A-Za-z_]+)(?::([^{}|]*(?:\|[^{}|]*){1,2}))?\}")
CACHED_MESSAGES = 4096

_FORM_OF = {"he": 0, "she": 1, "they": 2}
_MARKS: dict[str, Pronoun] = {"(m)": "he", "(f)": "she", "(n)": "they"}


class GenderedName(str):
    """A name or a noun with which a message's other words can agree."""

    pronoun: Pronoun | None

    def __new__(cls, name: str, pronoun: Pronoun | None = None) -> "GenderedName":
        self = super().__new__(cls, name)
        self.pronoun = pronoun
        return self


def with_gender(noun: str) -> str:
    """Return a translated noun without its mark of gender, as in "guardia (f)", but knowing it."""
    word, _space, mark = noun.rpartition(" ")
    return GenderedName(word, _MARKS[mark]) if word and mark in _MARKS else noun


def fill(message: str, values: Mapping[str, object]) -> str:
    """Replace the placeholders, and write numbers for the locale.

    A plain placeholder that has no value is left as it is, so that it can be filled in later.
    """
    if "{" not in message:
        return message
    text, placeholders = _parse(message)
    for name, forms, after in placeholders:
        if forms:
            text += _agreeing(forms, values.get(name))
        elif isinstance(value := values.get(name, f"{{{name}}}"), int | float):
            text += number(value)
        else:
            text += str(value)
        text += after
    return text


def longest_form_length(message: str) -> int:
    """Return a message's length with the longest form of each word that agrees with a person."""
    return len(PLACEHOLDER.sub(lambda m: max(m[2].split("|"), key=len) if m[2] else m[0], message))


def _agreeing(forms: list[str], person: object) -> str:
    pronoun = person.pronoun if isinstance(person, GenderedName) else None
    index = _FORM_OF[pronoun] if pronoun else 0
    return forms[index if index < len(forms) else 0]


@lru_cache(maxsize=CACHED_MESSAGES)
def _parse(message: str) -> tuple[str, list[tuple[str, list[str], str]]]:
    """Return the opening text, and each placeholder's name and forms with the text after it."""
    start, *rest = PLACEHOLDER.split(message)
    parts = zip(rest[::3], rest[1::3], rest[2::3], strict=True)
    return start, [(name, forms.split("|") if forms else [], after) for name, forms, after in parts]
