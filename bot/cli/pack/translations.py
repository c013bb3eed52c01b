"""Writes a pack's file for a translator, and reports on the translations that it has."""

from pathlib import Path

from bot.cli.files import FileError, atomic_write
from bot.cli.output import print_line, print_notice
from engine.authoring.translating import Report, report_on, template_of
from engine.errors import BackseatError, quote
from engine.language.installed import language_code, language_name, languages
from engine.language.locales import SOURCE_LANGUAGE
from engine.language.po_files import SUFFIX, DamagedFileError, updated_po_file
from engine.locale_options import parse_language
from engine.pack.source.parsing import Pack
from engine.pack.translation.catalogues import FOLDER, translation_files


def write_translation(pack: Pack, typed_language: str) -> None:
    """Write or update the pack's `.po` file for a language. No translation in it is lost."""
    assert pack.folder
    files = translation_files(pack)
    language = _language_to_translate_into(typed_language, files)
    path = files.get(language, pack.folder / FOLDER / f"{language}{SUFFIX}")
    if not path.resolve().is_relative_to(pack.folder):
        raise FileError(f"{path} leads out of the pack's folder. Put a copy in its place.")
    try:
        contents = updated_po_file(path, language, template_of(pack))
        path.parent.mkdir(exist_ok=True)
    except DamagedFileError as error:
        raise FileError(f"{error} Mend it first. Nothing was changed.") from None
    except OSError as error:
        raise FileError(f"{path} cannot be written: {error.strerror}.") from None
    with atomic_write(path) as file:
        file.write(contents.decode())
    print_line(_coverage(path, report_on(pack, language, path)))
    if language not in languages():
        name = language_name(language, SOURCE_LANGUAGE)
        print_notice(f"The interface is not in {name} yet, so its part will be in English.")


def check_translations(pack: Pack) -> list[str]:
    """Print each translation's coverage and wordy entries, and return the problems."""
    from bot.cli.pack.clipping import long_translated_prompts

    problems: list[str] = []
    for language, path in translation_files(pack).items():
        report = report_on(pack, language, path)
        for notice in report.over_budget:
            print_notice(notice)
        for notice in long_translated_prompts(pack, language) if report.translated else ():
            print_notice(f"{path}: {notice}")
        print_line(_coverage(path, report))
        problems += report.problems
    return problems


def _language_to_translate_into(typed: str, files: dict[str, Path]) -> str:
    try:
        language = language_code(typed) or parse_language(typed, files)
    except BackseatError as error:
        raise BackseatError(f"{error} For a new one, give its code, such as fr or pt_BR.") from None
    if language == SOURCE_LANGUAGE:
        raise BackseatError(f"A pack is written in English, so {quote(typed)} needs no file.")
    return language


def _coverage(path: Path, report: Report) -> str:
    share = 100 * report.translated // report.total
    return f"{path}: {report.translated:,} of {report.total:,} entries are translated ({share}%)."
