"""Reads a language or a system of units as people type them."""

import unicodedata
from collections.abc import Iterable
from typing import get_args

from engine.errors import SettingsError, quote
from engine.language.installed import language_name, languages, nearest_language
from engine.language.locales import SOURCE_LANGUAGE, Units
from engine.language.messages import _


def parse_language(typed: str, others: Iterable[str] = ()) -> str:
    """Return the code of a language that is given by its code or its name.

    `others` are the languages of a pack, which can be played even if the interface lacks them.
    """
    known = list(dict.fromkeys((*languages(), *others)))
    for code in known:
        names = (language_name(code, reader) for reader in (code, SOURCE_LANGUAGE, *languages()))
        if folded(typed) in map(folded, names):
            return code
    if nearest := nearest_language(typed.strip().partition(".")[0], known):
        return nearest
    listed = ", ".join(f"{code} ({language_name(code)})" for code in known)
    raise SettingsError(
        _("There is no language {name}. Choose from: {choices}.", name=quote(typed), choices=listed)
    )


def parse_units(typed: str) -> Units:
    known: tuple[Units, ...] = get_args(Units)
    for units in known:
        if folded(typed) == units:
            return units
    choices = ", ".join(known)
    raise SettingsError(
        _("There are no units {name}. Choose from: {choices}.", name=quote(typed), choices=choices)
    )


def folded(text: str) -> str:
    """Return text for comparing, without its case, its accents or the spaces around it."""
    letters = unicodedata.normalize("NFKD", text.strip().casefold())
    return "".join(each for each in letters if not unicodedata.combining(each))
