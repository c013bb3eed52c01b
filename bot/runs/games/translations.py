"""The languages in which packs can be played, and their text outside the run that it came from."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from weakref import WeakKeyDictionary

import structlog

from engine.language.installed import interface_catalogue, languages
from engine.language.locales import SOURCE_LANGUAGE, Locale, current_locale
from engine.pack.game import Game
from engine.pack.schema.content import Content
from engine.pack.schema.endings import BUILT_IN_ENDINGS
from engine.pack.source.parsing import Pack
from engine.pack.translation.catalogues import translation_files
from engine.pack.translation.translation import Translation, translation_of
from engine.rules.saves import Save

Folders = Mapping[str, Path]
"""The folder of each installed pack, by its name."""

log = structlog.get_logger()

_tables: WeakKeyDictionary[Translation, dict[str, str]] = WeakKeyDictionary()


def load_catalogues(packs: Iterable[Pack]) -> None:
    """Read every catalogue now, so that no player waits for one, and log what is refused."""
    problems = [each for code in languages() for each in interface_catalogue(code).problems]
    for pack in packs:
        for code in dict.fromkeys((*languages(), *translation_files(pack))):
            problems += translation_of(pack, code).catalogue.problems
    for problem in problems:
        log.warning("a translation was refused, so its English is used", problem=problem)


def playable_language(pack: Pack, language: str) -> str:
    """Return the language if the interface or the pack has it, and else English."""
    is_installed = language in languages() or language in translation_files(pack)
    return language if is_installed else SOURCE_LANGUAGE


def playable_locale(pack: Pack, locale: Locale) -> Locale:
    return locale._replace(language=playable_language(pack, locale.language))


def told_in(save: Save, locale: Locale, folders: Folders | None) -> Save:
    """Return the save in a locale, or in English if that language is not installed for it."""
    told = save.in_locale(locale, folders)
    return told.in_locale(playable_locale(told.game.pack, locale))


def readers_content(pack: Pack) -> Content:
    """Return a pack's content in the current language, for text that is not part of a run."""
    return translation_of(pack, current_locale().language).content


def to_english(game: Game, shown: str) -> str:
    """Return the English of an ending's title, a place's name or one of the pack's epitaphs.

    These outlive their run, and are counted and shown beside those of runs in other languages, so
    they are stored in English.
    """
    table = _table(game.pack, game.locale.language)
    return next((english for english, translated in table.items() if translated == shown), shown)


def from_english(packs: Iterable[Pack], language: str, stored: str) -> str:
    """Undo `to_english`, with the first of the packs that has the text."""
    tables = (_table(pack, language) for pack in packs)
    return next((table[stored] for table in tables if stored in table), stored)


def _table(pack: Pack, language: str) -> dict[str, str]:
    if language == SOURCE_LANGUAGE:
        return {}
    translation = translation_of(pack, language)
    if translation not in _tables:
        english = _lasting_texts(translation_of(pack, SOURCE_LANGUAGE))
        _tables[translation] = dict(zip(english, _lasting_texts(translation), strict=True))
    return _tables[translation]


def _lasting_texts(translation: Translation) -> Iterator[str]:
    content = translation.content
    built_in = map(translation.supplied_part, BUILT_IN_ENDINGS)
    yield from (ending.title for ending in (*built_in, *content.endings))
    yield from content.epitaphs
    yield from (place.name for place in (content.route.places if content.route else ()))
