"""A catalogue holds the translations of one `.po` file that are fit to be used."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from gettext import c2py
from pathlib import Path
from typing import NamedTuple

from babel.messages.catalog import Catalog, Message

from engine.language.po_files import COUNTS, HEADER_LINE, DamagedFileError, read_po_file

Key = tuple[str | None, str]
"""A key is a message's context and its English, in the singular."""


class Entry(NamedTuple):
    key: Key
    english: tuple[str, ...]
    """The English, followed by its plural if it has one."""
    forms: tuple[str, ...]
    """The translation, in each of the language's plural forms if the English has a plural."""
    line: int


@dataclass(frozen=True, slots=True, eq=False)
class Catalogue:
    entries: Mapping[Key, Entry] = field(default_factory=dict)
    plural_forms: tuple[int, ...] = ()
    """The index of the form that goes with each count."""
    problems: tuple[str, ...] = ()
    """Why the file or an entry was refused, each with the file and the line."""

    def text(self, context: str | None, english: str) -> str:
        entry = self.entries.get((context, english))
        return entry.forms[0] if entry else english

    def plural(self, context: str | None, singular: str, plural: str, count: float) -> str:
        """Return the form for a count. A fraction takes the same form as 2."""
        entry = self.entries.get((context, singular))
        if entry is None or len(entry.english) < 2:
            return singular if count == 1 else plural
        whole = abs(int(count)) if count == int(count) else 2
        index = whole if whole in COUNTS else 100 + whole % 100
        return entry.forms[self.plural_forms[index]]


EMPTY = Catalogue()


def load_catalogue(path: Path, language: str, vet: Callable[[Entry], str | None]) -> Catalogue:
    """Read a file's finished entries, without those for which `vet` returns a problem.

    A damaged file gives a catalogue with a problem and no entries.
    """
    try:
        catalog = read_po_file(path, language)
        plural_forms = _plural_forms(path, catalog)
    except DamagedFileError as error:
        return Catalogue(problems=(str(error),))
    entries, problems = {}, []
    for entry in filter(None, map(_finished_entry, catalog)):
        if problem := vet(entry):
            problems.append(f"{path}:{entry.line}: {problem}")
        else:
            entries[entry.key] = entry
    return Catalogue(entries, plural_forms, tuple(problems))


def _finished_entry(message: Message) -> Entry | None:
    english, forms = (
        (each,) if isinstance(each, str) else tuple(each or ())
        for each in (message.id, message.string)
    )
    if message.fuzzy or not (english[0] and forms and all(form.strip() for form in forms)):
        return None
    return Entry((message.context, english[0]), english, forms, message.lineno or 1)


def _plural_forms(path: Path, catalog: Catalog) -> tuple[int, ...]:
    try:
        forms = tuple(map(c2py(catalog.plural_expr), COUNTS))
    except (ValueError, ArithmeticError):
        forms = ()
    if not (forms and all(0 <= form < catalog.num_plurals for form in forms)):
        raise DamagedFileError(path, HEADER_LINE, "The header's Plural-Forms is not a sound rule.")
    return forms
