"""Errors whose message is written for the person who caused them."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from engine.language.messages import _

MAX_LISTED = 8
MAX_CHOICES = 12
MAX_QUOTED_LENGTH = 40
LETTERS_A_TYPO, MAX_TYPOS = 4, 3
"""A misspelling has one wrong, missing, extra or swapped letter in so many, up to a limit."""
MIN_ABBREVIATION = 4


class BackseatError(Exception):
    """An error that names a cause and a remedy. Its message is shown without a traceback."""


class PackError(BackseatError):
    """A pack cannot be read, or breaks its schema."""


class SettingsError(BackseatError):
    """A run was asked for with a setting or seed that cannot be used."""


class SaveError(BackseatError):
    """A save is damaged, edited or too new."""


class IllegalIntentError(BackseatError):
    """A decision is well formed, but the rules do not allow it now. The state is unchanged."""


def quote(typed: str) -> str:
    """Put a user's input in quotes, cut to a length that any message can hold."""
    return f'"{typed}"' if len(typed) <= MAX_QUOTED_LENGTH else f'"{typed[:MAX_QUOTED_LENGTH]}…"'


def closest_name(name: str, known: Iterable[str]) -> str | None:
    """Return the known name of which `name` is a misspelling or the start, or None.

    Case, spaces and punctuation are ignored.
    """
    names, typed = list(known), _letters(name[:MAX_QUOTED_LENGTH])
    typos = min(max(len(typed) // LETTERS_A_TYPO, int(len(typed) > 2)), MAX_TYPOS)
    letters = [_letters(each) for each in names]
    if match := process.extractOne(typed, letters, scorer=OSA.distance, score_cutoff=typos):
        return names[match[2]]
    longer = [each for each, its in zip(names, letters, strict=True) if its.startswith(typed)]
    return longer[0] if len(longer) == 1 and len(typed) >= MIN_ABBREVIATION else None


@lru_cache(maxsize=1 << 15)
def _letters(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.lower())


def unknown_name_message(kind: str, name: str, known: Iterable[str]) -> str:
    """Return a message that `name` does not exist, with the closest name or a short list.

    This is for authors and operators. A player's message is translated, so it is written out in
    full and passed to `with_suggestion`.
    """
    return with_suggestion(f"There is no {kind} {quote(name)}.", name, known)


def with_suggestion(problem: str, name: str, known: Iterable[str]) -> str:
    """Follow a sentence about an unknown name with the closest known one, or with a short list."""
    names = list(known)
    if closest := closest_name(name, names):
        advice = _('Did you mean "{name}"?', name=closest)
    else:
        advice = _("Choose from: {choices}.", choices=listed_choices(names)) if names else ""
    return f"{problem} {advice}".rstrip()


def listed_choices(names: Sequence[str]) -> str:
    """Return the names between commas. A long list is cut short with an ellipsis."""
    return ", ".join(names[:MAX_CHOICES]) + (", …" if names[MAX_CHOICES:] else "")
