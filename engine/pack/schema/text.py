"""The schemas of a pack's sentences, with their variants and placeholders."""

import re
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from engine.errors import quote
from engine.pack.diagnostics.problems import UnknownNameError
from engine.pack.schema.base import Model, Shown, Text
from engine.pack.schema.conditions import Condition

MAX_PARAGRAPH = 1000

DEFAULT = "default"
"""This is the context of the text that the engine supplies where a pack has none of its own."""

PLACE, WHO = "{place}", "{who}"
PRONOUNS = "{they}", "{them}", "{their}", "{They}", "{Their}"
SUSPECT_NAMES = "{culprit}", "{liar}", "{accused}"
PLACEHOLDERS = (PLACE, WHO, *PRONOUNS, *SUSPECT_NAMES)
VERB_FORMS = re.compile(r"\{([^{}|]*)\|([^{}|]*)\}")
"""In `{was|were}`, the first form goes with "he" and "she", and the second with "they"."""


def allow_placeholders(*placeholders: str) -> AfterValidator:
    """Return a validator that allows only these placeholders, and verb forms beside pronouns."""

    def check(sentence: str) -> str:
        for placeholder in re.findall(r"\{[^{}]*\}", sentence):
            if "|" in placeholder and PRONOUNS[0] in placeholders:
                if not VERB_FORMS.fullmatch(placeholder):
                    raise ValueError(f"{quote(placeholder)} needs two forms, as in {{was|were}}.")
            elif placeholder not in placeholders:
                raise UnknownNameError("placeholder", placeholder, placeholders)
        return sentence

    return AfterValidator(check)


class Variant(Model):
    """A sentence, and the condition under which it is used."""

    text: Annotated[Text, allow_placeholders(*PLACEHOLDERS)] = Field(
        description="This is the sentence."
    )
    when: Condition | None = Field(
        default=None, description="The sentence is used only while this holds."
    )


class Paragraph(Model):
    """A paragraph of a document, which is left out unless its condition holds."""

    text: Annotated[
        str,
        Field(min_length=1, max_length=MAX_PARAGRAPH),
        Shown(MAX_PARAGRAPH),
        allow_placeholders(*PLACEHOLDERS),
    ] = Field(description="This is the paragraph.")
    when: Condition | None = Field(
        default=None, description="It is included if this holds when the document is found."
    )


def _as_an_object(value: Any) -> Any:
    return {"text": value} if isinstance(value, str) else value


def as_a_list(value: Any) -> Any:
    return [value] if isinstance(value, str | dict) else value


_Variant = Annotated[Variant, BeforeValidator(_as_an_object, json_schema_input_type=Text | Variant)]
_Paragraph = Annotated[
    Paragraph, BeforeValidator(_as_an_object, json_schema_input_type=str | Paragraph)
]

Lines = Annotated[
    tuple[_Variant, ...],
    Field(min_length=1),
    BeforeValidator(as_a_list, json_schema_input_type=Text | Variant | list[Text | Variant]),
]
"""Lines are one sentence, or several to choose from.

The sentences whose `when` holds are preferred. If there are none, those without a `when` are used.
"""

OptionalLines = Annotated[
    tuple[_Variant, ...],
    BeforeValidator(
        lambda value: [] if value is None else as_a_list(value),
        json_schema_input_type=Text | Variant | list[Text | Variant] | None,
    ),
]
"""These are lines that a pack may also write as `null`, as format 1 allows."""

Paragraphs = Annotated[
    tuple[_Paragraph, ...],
    Field(min_length=1),
    BeforeValidator(as_a_list, json_schema_input_type=str | Paragraph | list[str | Paragraph]),
]


def mid_sentence(label: str) -> str:
    """Return a label in lower case, unless capitals past its first letter make it a proper name."""
    return label.lower() if label[1:] == label[1:].lower() else label


def lines_of(*sentences: str) -> Lines:
    """Return sentences that the engine itself supplies, as a pack's lines."""
    return tuple(Variant(text=sentence) for sentence in sentences)
