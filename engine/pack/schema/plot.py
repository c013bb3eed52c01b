"""The schemas of the story's larger parts: its acts, documents and ambitions."""

from typing import Self

from pydantic import Field, model_validator

from engine.pack.schema.base import Id, Label, Model, NoteId, Title
from engine.pack.schema.conditions import Condition
from engine.pack.schema.text import Lines, Paragraphs

MAX_DOCUMENT_LENGTH = 3000
"""A document of this many characters fits in one Discord message."""


class Act(Model):
    """A part of a run. Spent knacks come back when it begins."""

    id: Id
    label: Label
    text: Lines = Field(default=(), description="This is told when the act begins.")


class Document(Model):
    """A long text that the crew can read at any time, once it has had the note."""

    id: Id
    title: Title
    note: NoteId | None = Field(default=None, description="Without this, it is open at the start.")
    text: Paragraphs = Field(
        description="These are the paragraphs, with 3,000 characters at most in all."
    )

    @model_validator(mode="after")
    def _fits_in_a_message(self) -> Self:
        if (length := sum(len(paragraph.text) for paragraph in self.text)) > MAX_DOCUMENT_LENGTH:
            raise ValueError(
                f"It has {length:,} characters. Cut it to {MAX_DOCUMENT_LENGTH:,}, or split it."
            )
        return self


class Ambition(Model):
    """A private goal, which is fulfilled if its condition holds when the run ends."""

    id: Id
    title: Title
    text: Lines = Field(default=(), description="This explains the goal.")
    when: Condition = Field(description="The goal is met if this holds at the ending.")
    dealt_when: Condition | None = Field(
        default=None, description="It is dealt only while this holds, as in a certain act."
    )
