"""A pseudo-language in which every Latin letter is a Greek one, so that any English stands out."""

import re
import string
from dataclasses import replace
from functools import cache

from babel.messages.catalog import Catalog

from engine.authoring.translating import template_of
from engine.language.po_files import po_file_contents, read_po_file
from engine.pack.schema.text import PRONOUNS, VERB_FORMS
from tests.languages.update import TEMPLATE

LANGUAGE = "el"
"""It borrows the code of Greek, which Babel and Discord both know and the pictures' font has."""

_GREEK = "αβψδεφγηιξκλμνοπώρστυάωχέζ"
_LETTERS = str.maketrans(string.ascii_letters, _GREEK + _GREEK.upper())
_NOT_WORDS = r"\bd\d+\b|\b[0-9a-f]{10,}\b|https://\S+"
"""These are dice, the ids of runs, hashes and links."""
_KEPT = re.compile(r"(\{\w+\}|<[^<>]+>|/trail(?:-mod)?(?: (?:me|save))?(?: [a-z]+)?|`[^`]*`)")


def pseudo(english):
    """Translate a message. Its placeholders, commands and code stay as they are."""
    for pronoun in PRONOUNS:
        english = english.replace(pronoun, pronoun.strip("{}"))
    parts = _KEPT.split(VERB_FORMS.sub(r"\1", english))
    return "".join(part if n % 2 else part.translate(_LETTERS) for n, part in enumerate(parts))


def english_in(text, allowed=()):
    """Return the words in Latin letters, but for commands, code, markup, ids and `allowed`."""
    text = text.replace("\N{ZERO WIDTH SPACE}", "")
    text = re.sub(_NOT_WORDS, " ", _KEPT.sub(lambda kept: kept[0] * (kept[0][0] == "{"), text))
    for each in sorted(allowed, key=len, reverse=True):
        text = re.sub(rf"(?<![A-Za-z]){re.escape(each)}(?![A-Za-z])", " ", text)
    return re.findall(r"[A-Za-z]+", text)


@cache
def interface_file():
    return _translated(read_po_file(TEMPLATE, "en"))


def with_pseudo_text(pack, folder):
    """Return the pack with a whole translation, which is written under the folder."""
    folder = folder / pack.content.name
    (folder / "translations").mkdir(parents=True)
    (folder / f"translations/{LANGUAGE}.po").write_bytes(_translated(template_of(pack)))
    return replace(pack, folder=folder)


def _translated(template):
    catalog = Catalog(LANGUAGE, fuzzy=False)
    for message in template:
        if message.id:
            forms = tuple(map(pseudo, message.id)) if message.pluralizable else pseudo(message.id)
            catalog.add(message.id, forms, context=message.context)
    return po_file_contents(catalog)
