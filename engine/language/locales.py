"""The locale in which text is being written. Each task and each thread has its own."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Literal, NamedTuple

Units = Literal["imperial", "metric"]

SOURCE_LANGUAGE = "en"
"""The code and the packs are written in this language, so it has no catalogue."""


class Locale(NamedTuple):
    """A language, such as `es` or `pt_BR`, and the units in which measures are shown."""

    language: str = SOURCE_LANGUAGE
    units: Units = "imperial"

    @classmethod
    def of(cls, language: str, units: Units | None = None) -> "Locale":
        """Return a locale whose units default to imperial in English, and else to metric."""
        return cls(language, units or ("imperial" if language == SOURCE_LANGUAGE else "metric"))


ENGLISH = Locale()

_current: ContextVar[Locale] = ContextVar("locale", default=ENGLISH)

current_locale = _current.get


@contextmanager
def using(locale: Locale) -> Iterator[None]:
    """Write all text within the block in this locale. This also works as a decorator."""
    token = _current.set(locale)
    try:
        yield
    finally:
        _current.reset(token)
