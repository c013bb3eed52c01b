"""The languages that the interface has been translated into, and their catalogues."""

from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path

import babel

from engine.bundled import bundled_folder
from engine.language.catalogue import EMPTY, Catalogue, Entry, load_catalogue
from engine.language.locales import SOURCE_LANGUAGE
from engine.language.po_files import SUFFIX
from engine.language.vetting import ANY_PERSON, markup_problem, names_in, placeholder_problem

FOLDER = bundled_folder("engine", "data") / "languages"
MAX_CODE_LENGTH = 20
LENGTH_FACTOR, LENGTH_SLACK = 2, 20
"""A translation can be this many times as long as the English, and so many characters more."""


@cache
def languages() -> tuple[str, ...]:
    """Return the codes of the interface's languages, with English first."""
    return (SOURCE_LANGUAGE, *catalogue_files(FOLDER))


@cache
def interface_catalogue(language: str) -> Catalogue:
    """Return a language's catalogue, which is empty if the interface lacks that language."""
    path = catalogue_files(FOLDER).get(language)
    return load_catalogue(path, language, _vet) if path else EMPTY


def catalogue_files(folder: Path) -> dict[str, Path]:
    """Return the `.po` files that are named after a language, by its code."""
    files = (path for path in sorted(folder.glob("[!.]*")) if path.suffix.lower() == SUFFIX)
    named = ((language_code(path.stem), path) for path in files)
    return {code: path for code, path in named if code and code != SOURCE_LANGUAGE}


@lru_cache(maxsize=256)
def language_code(typed: str) -> str | None:
    """Return the usual spelling of a code such as `pt-br`, or None if it names no language."""
    try:
        code = typed.strip().replace("-", "_")
        return str(babel.Locale.parse(code)) if len(code) <= MAX_CODE_LENGTH else None
    except (ValueError, babel.UnknownLocaleError):
        return None


def nearest_language(code: str, known: Iterable[str]) -> str | None:
    """Return the known language that serves a locale, as `es` serves `es-419`, or None."""
    wanted, codes = code.replace("-", "_").casefold(), list(known)
    base = wanted.partition("_")[0]
    exact = (each for each in codes if each.casefold() == wanted)
    general = (each for each in codes if each == base)
    related = (each for each in codes if each.partition("_")[0] == base)
    return next(exact, None) or next(general, None) or next(related, None)


@lru_cache(maxsize=256)
def language_name(language: str, written_in: str | None = None) -> str:
    """Return a language's name, in that language itself unless another is given."""
    name = babel.Locale.parse(language).get_display_name(written_in or language) or language
    return name[:1].upper() + name[1:]


def _vet(entry: Entry) -> str | None:
    english = entry.english[-1]
    allowed = names_in(" ".join(entry.english))
    # A plural form that serves one count only can say that count in a word.
    required = names_in(english) - ({"count"} if len(entry.english) > 1 else set())
    limit = LENGTH_FACTOR * len(english) + LENGTH_SLACK
    for form in entry.forms:
        if len(form) > limit:
            return f"It has {len(form):,} characters. Cut it to {limit:,}."
        problem = placeholder_problem(form, required, allowed, {*allowed, ANY_PERSON})
        if problem := problem or markup_problem(form, english):
            return problem
    return None
