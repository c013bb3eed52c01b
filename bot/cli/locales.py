"""`--language` and `--units`: reading them, and opening a game or a save in their locale."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.files import load_save
from bot.cli.options import configured_packs_folder
from bot.cli.output import print_notice
from engine.errors import SettingsError
from engine.language.installed import interface_catalogue, language_name, languages
from engine.language.locales import ENGLISH, SOURCE_LANGUAGE, Locale, using
from engine.language.messages import all_of, ngettext
from engine.locale_options import parse_language, parse_units
from engine.pack.loading import installed_packs, operators_packs
from engine.pack.source.parsing import Pack
from engine.pack.translation.catalogues import translation_files
from engine.pack.translation.translation import translation_of
from engine.rules.saves import Save

MAX_PROBLEMS_SHOWN = 5

LanguageOption = Annotated[str, typer.Option(help="A language's code or name, such as es.")]
UnitsOption = Annotated[
    str | None,
    typer.Option(help="imperial or metric. The default is imperial in English, and else metric."),
]


def locale_for_errors(language: str) -> Locale:
    """Return the locale to use until the pack is open, and its own languages are known."""
    try:
        return Locale.of(parse_language(language))
    except SettingsError:
        return ENGLISH


def choose_locale(language: str, units: str | None, *packs: Pack) -> Locale:
    """Read the options, and print whatever keeps the packs from being told in that language."""
    code = parse_language(language, (each for pack in packs for each in translation_files(pack)))
    locale = Locale.of(code, None if units is None else parse_units(units))
    with using(locale):
        _report_problems(code, packs)
        _report_missing_translations(code, packs)
    return locale


def open_save(path: Path, language: str, units: str | None) -> Save:
    """Load a save, with the translations of the installed pack that has the same name."""
    save = load_save(path)
    if language != SOURCE_LANGUAGE and save.game.content.name not in installed_packs():
        save = save.in_locale(ENGLISH, operators_packs(configured_packs_folder()))
    return save.in_locale(choose_locale(language, units, save.game.pack))


def _report_problems(language: str, packs: Iterable[Pack]) -> None:
    of_packs = (translation_of(pack, language).catalogue for pack in packs)
    catalogues = (interface_catalogue(language), *of_packs)
    problems = [problem for catalogue in catalogues for problem in catalogue.problems]
    for problem in problems[:MAX_PROBLEMS_SHOWN]:
        print_notice(problem)
    if more := len(problems[MAX_PROBLEMS_SHOWN:]):
        print_notice(
            ngettext(
                "The translation has {count} more problem.",
                "The translation has {count} more problems.",
                more,
            )
        )


def _report_missing_translations(language: str, packs: Iterable[Pack]) -> None:
    if language not in languages():
        name = language_name(language, SOURCE_LANGUAGE)
        print_notice(f"The interface is not in {name} yet, so its part is in English.")
    english_only = [
        pack.content.name for pack in packs if not translation_of(pack, language).tells_the_story
    ]
    if english_only:
        print_notice(
            ngettext(
                "The game {names} is in English only.",
                "The games {names} are in English only.",
                len(english_only),
                names=all_of(english_only),
            )
        )
