"""Finds verbs that would not agree with the pronoun or the name before them."""

import re
from collections.abc import Iterator
from contextlib import suppress

from engine.authoring.checks.partial_validation import InvalidPartError
from engine.authoring.checks.people import heading_takes_names
from engine.errors import quote
from engine.pack.diagnostics.problems import DocumentProblem
from engine.pack.schema.base import walk_models
from engine.pack.schema.content import Content
from engine.pack.schema.text import VERB_FORMS, Paragraph, Variant

_SUBJECT = re.compile(r"\{[Tt]hey\}")
# These are the verbs whose form is certain without a dictionary.
_WRONG_AFTER = {
    "they": re.compile(r"\{[Tt]hey\}(?: (?:is|was|has|does)(?:n['’]t)?|['’]s)\b"),
    "he or she": re.compile(r"\{[Tt]hey\}(?: (?:are|were|have|do)(?:n['’]t)?|['’][rv]e)\b(?!\{)"),
}
_AFTER_A_NAME = re.compile(r"\{(?:who|culprit|liar|accused)\} \w*(" + VERB_FORMS.pattern + ")")


def verbs_agree(content: Content) -> Iterator[DocumentProblem]:
    """Yield each text with a verb that is wrong for some character of the pack."""
    pronouns = set[str]()
    for character in content.characters:
        with suppress(InvalidPartError):
            pronouns.add("they" if character.pronoun == "they" else "he or she")
    for address, part in walk_models(content):
        fields = [field for field in ("title", "label") if heading_takes_names(part, field)]
        for field in ["text"] if isinstance(part, Variant | Paragraph) else fields:
            with suppress(InvalidPartError):
                text = getattr(part, field)
                if isinstance(text, str) and (cause := _disagreement(text, pronouns)):
                    yield DocumentProblem((*address, field), cause)


def _disagreement(text: str, pronouns: set[str]) -> str | None:
    if (forms := VERB_FORMS.search(text)) and not _SUBJECT.search(text):
        return f"{quote(forms[0])} agrees with {{they}}, which this text lacks. Write one form."
    if forms := _AFTER_A_NAME.search(text):
        return f"{quote(forms[1])} follows a name, which is always singular. Write one form."
    for pronoun, wrong in _WRONG_AFTER.items():
        if pronoun in pronouns and (verb := wrong.search(text)):
            cause = f"{quote(verb[0])} is wrong for a character who is called {pronoun}."
            return f"{cause} Write both forms, as in {{was|were}} or take{{s|}}."
    return None
