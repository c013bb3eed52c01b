"""Writes a pack's text as a template for translators, and reports how a translation stands."""

from collections.abc import Iterator
from math import ceil
from pathlib import Path
from typing import NamedTuple

from babel.messages.catalog import Catalog

from engine.language.placeholders import fill
from engine.pack.schema.content import Words
from engine.pack.schema.text import PLACE
from engine.pack.source.parsing import Pack
from engine.pack.translation.catalogues import (
    GROWTH,
    max_length,
    pack_catalogue,
    people_to_agree_with,
)
from engine.pack.translation.texts import AMOUNT, FATE, JOB, STATE, TRAIT, PackText, pack_texts
from engine.story.word_budget import count_words

SPARE_WORDS = 3
"""A short text may grow by this many words, even where that is more than `GROWTH` allows."""

_ADVICE = {
    JOB: "This follows a character's name. {who:o|a} agrees with them.",
    TRAIT: "This describes a character. {who:o|a} agrees with them.",
    FATE: 'This says how a character went, as in "Ada leaves (arrested)". {who:o|a} agrees.',
    STATE: 'This follows "Ada is". {who:o|a} agrees with the character.',
    AMOUNT: "This follows a number. The form for 1 is also used alone.",
}


class Report(NamedTuple):
    translated: int
    total: int
    problems: tuple[str, ...]
    """Why the file or an entry is not used, each with the file and the line."""
    over_budget: tuple[str, ...]
    """The entries that are used, but make a turn slow to read."""


def template_of(pack: Pack) -> Catalog:
    template = Catalog(project=pack.content.name)
    for text in pack_texts(pack):
        is_new = template.get(text.english, text.context) is None
        template.add(
            text.english if text.plural is None else (text.english, text.plural),
            context=text.context,
            auto_comments=list(_comments(text)) if is_new else [],
        )
    return template


def report_on(pack: Pack, language: str, path: Path) -> Report:
    catalogue = pack_catalogue(pack, language)
    keys = {text.key for text in pack_texts(pack)}
    entries = [entry for key, entry in catalogue.entries.items() if key in keys]
    over_budget = []
    for entry in entries:
        english = count_words(entry.english[-1])
        budget = max(ceil(english * GROWTH), english + SPARE_WORDS)
        if (words := max(count_words(fill(form, {})) for form in entry.forms)) > budget:
            over_budget.append(
                f"{path}:{entry.line}: It has {words} words, over its budget of {budget}. "
                f"The English has {english}."
            )
    return Report(len(entries), len(keys), catalogue.problems, tuple(over_budget))


def _comments(text: PackText) -> Iterator[str]:
    yield f"{text.address} (at most {max_length(text)} characters)"
    if isinstance(text.owner, Words):
        yield 'Mark its gender for the interface to agree with, as in "guardia (f)": m, f or n.'
    if advice := _ADVICE.get(text.context or ""):
        yield advice
    elif "{" in text.english.replace(PLACE, "") and (people := sorted(people_to_agree_with(text))):
        agreeing = ", ".join(f"{{{name}:he|she|they}}" for name in people)
        yield f"A word can agree with a person: {agreeing}."
