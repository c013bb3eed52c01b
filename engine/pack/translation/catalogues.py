"""Finds a pack's `.po` files, and reads the entries that fit the pack as it is now."""

from collections.abc import Iterable
from pathlib import Path

from engine.bundled import bundled_folder
from engine.language.catalogue import EMPTY, Catalogue, Entry, load_catalogue
from engine.language.installed import catalogue_files
from engine.language.placeholders import longest_form_length
from engine.language.vetting import ANY_PERSON, markup_problem, names_in, placeholder_problem
from engine.pack.schema.text import PRONOUNS, VERB_FORMS, Paragraph, Variant
from engine.pack.source.parsing import Pack
from engine.pack.translation.texts import FATE, JOB, STATE, TRAIT, PackText, pack_texts

FOLDER = "translations"
GROWTH = 4 / 3
"""A translation's limits are so many times those of the English."""

_ENGLISH_PRONOUNS = names_in(" ".join(PRONOUNS))
_PEOPLE = {ANY_PERSON, "culprit", "liar", "accused"}


def translation_files(pack: Pack) -> dict[str, Path]:
    """Return a pack's `.po` files, by language. A link that leads out of its folder is ignored.

    A pack from a save or the archive has no folder, and borrows from the bundled one of its name.
    """
    folder = pack.folder or bundled_folder("engine", "data") / "packs" / pack.content.name
    files, root = catalogue_files(folder / FOLDER).items(), folder.resolve()
    return {code: path for code, path in files if path.resolve().is_relative_to(root)}


def pack_catalogue(pack: Pack, language: str) -> Catalogue:
    path = translation_files(pack).get(language)
    if path is None:
        return EMPTY
    uses: dict[object, list[PackText]] = {}
    for text in pack_texts(pack):
        uses.setdefault(text.key, []).append(text)
    return load_catalogue(path, language, lambda entry: _vet(entry, uses.get(entry.key, ())))


def max_length(text: PackText) -> int:
    return int(text.limit * GROWTH)


def people_to_agree_with(text: PackText) -> set[str]:
    """Return the placeholders with which a translation of the text can agree in gender."""
    names = names_in(text.english)
    is_about_somebody = (
        isinstance(text.owner, Variant | Paragraph)
        or text.context in (JOB, TRAIT, FATE, STATE)
        or names & _ENGLISH_PRONOUNS
        or VERB_FORMS.search(text.english)
    )
    return names & _PEOPLE | ({ANY_PERSON} if is_about_somebody else set())


def _vet(entry: Entry, uses: Iterable[PackText]) -> str | None:
    """Check an entry against each place where the pack has its English."""
    for text in uses:
        names, people = names_in(text.english), people_to_agree_with(text)
        required = names - _ENGLISH_PRONOUNS
        # English pronouns have no translation, but the name can be repeated in place of one.
        allowed = required | ({ANY_PERSON} if names & _ENGLISH_PRONOUNS else set())
        for form in entry.forms:
            problem = placeholder_problem(form, required, allowed, people)
            if problem := problem or markup_problem(form, text.english):
                return problem
            if (length := longest_form_length(form)) > max_length(text):
                return f"It has {length:,} characters. Cut it to {max_length(text):,}."
    return None
