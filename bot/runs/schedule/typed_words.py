"""Understanding the words that people type, in every installed language.

A list of words is a message with the context "typed words": synonyms between commas, of which a
translation can have any number. Case and accents are ignored.
"""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import TypeVar

from engine.errors import SettingsError
from engine.language.catalogue import Catalogue
from engine.language.installed import interface_catalogue, languages
from engine.language.locales import SOURCE_LANGUAGE, current_locale
from engine.language.messages import NP_
from engine.locale_options import folded

T = TypeVar("T")

CONTEXT = "typed words"
CACHED_PATTERNS = 256

# Translators: Each "typed words" message lists what people may type, between commas. Give as many
# words or phrases as your language needs. Case and accents are ignored.
OFF = NP_("typed words", "off, none, no, never")
AND = NP_("typed words", "and")
FROM = NP_("typed words", "from")
TO = NP_("typed words", "to, until, till, through")
# Translators: These words are skipped.
THE = NP_("typed words", "the, on, only")

Vocabulary = Mapping[str, str]
"""This maps each list of words to the English that stands for any of them."""


def is_one_of(typed: str, words: str) -> bool:
    """Return whether the text is in a list of words, in any language."""
    catalogues = map(interface_catalogue, languages())
    return any(_plain(typed) in _synonyms(catalogue, words) for catalogue in catalogues)


def read_in_any_language(typed: str, vocabulary: Vocabulary, read: Callable[[str], T]) -> T:
    """Give a reader of English the text as it is, and then as translated from each language.

    If it refuses them all, the error is the one for the person's own language.
    """
    with suppress(SettingsError):
        return read(typed)
    for language in languages():
        with suppress(SettingsError):
            return read(_in_english(typed, vocabulary, language))
    own = current_locale().language
    return read(typed if own == SOURCE_LANGUAGE else _in_english(typed, vocabulary, own))


def _in_english(typed: str, vocabulary: Vocabulary, language: str) -> str:
    pattern, english = _pattern(interface_catalogue(language), tuple(vocabulary.items()))
    return " ".join(pattern.sub(lambda word: english[word[0]], _plain(typed)).split())


@lru_cache(maxsize=CACHED_PATTERNS)
def _pattern(
    catalogue: Catalogue, vocabulary: tuple[tuple[str, str], ...]
) -> tuple[re.Pattern[str], dict[str, str]]:
    """Return a pattern that finds whole words, the longest first, and the English of each."""
    english = {word: to for words, to in vocabulary for word in _synonyms(catalogue, words)}
    # A word may touch a number, as in `2days`, but a number must not be the end of another.
    alternatives = (
        (r"(?<![\w:.])" if word[0].isdigit() else r"(?<![^\W\d])") + re.escape(word)
        for word in sorted(english, key=len, reverse=True)
    )
    return re.compile(rf"(?:{'|'.join(alternatives)})(?![^\W\d])"), english


def _synonyms(catalogue: Catalogue, words: str) -> list[str]:
    return list(filter(None, map(_plain, catalogue.text(CONTEXT, words).split(","))))


def _plain(text: str) -> str:
    return " ".join(folded(text).split())
