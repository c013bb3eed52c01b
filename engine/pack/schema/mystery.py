"""The schemas of the mystery, and of the narrator's sentences about earlier runs."""

from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from engine.pack.schema.base import (
    SINGLED_OUT,
    Id,
    Label,
    Miles,
    Model,
    NoteId,
    Somebody,
    Text,
    Title,
    TraitId,
)
from engine.pack.schema.conditions import CULPRIT, SECRET_TAGS
from engine.pack.schema.scenes import Effect
from engine.pack.schema.text import PLACE, WHO, Lines, allow_placeholders, as_a_list

_ONE_OR_MORE = BeforeValidator(as_a_list, json_schema_input_type=Text | list[Text])

MAX_SUSPECTS = 6
DRIVER, ENDING, DAY = "{driver}", "{ending}", "{day}"

Recollections = Annotated[
    tuple[Annotated[Text, allow_placeholders(PLACE, DRIVER, ENDING, DAY)], ...], _ONE_OR_MORE
]
Laments = Annotated[tuple[Annotated[Text, allow_placeholders(WHO)], ...], _ONE_OR_MORE]


class Trait(Model):
    id: Id
    label: Label = Field(description='This describes a suspect, as in "drinks coffee".')
    sign: Label = Field(description='This is the trace that it leaves, as in "a coffee ring".')
    clue: Lines = Field(default=(), description="This is told when a clue reveals the trait.")


class Suspect(Model):
    id: Id
    label: Label
    text: Lines = Field(default=(), description="This introduces the suspect.")
    pronoun: Literal["she", "he", "they"] | None = Field(
        default=None, description="A translation's words agree with this."
    )
    traits: tuple[TraitId, ...] = Field(
        default=(), description="A suspect without these is dealt some in each run."
    )
    unmasked: Lines = Field(default=(), description="This is told if the suspect is the culprit.")
    named: Effect | None = Field(
        default=None, description="Naming this suspect has this effect, in place of `right`."
    )


class Mystery(Model):
    """One suspect is drawn as the culprit. The crew can name one, once."""

    label: Label
    intro: Lines = Field(default=(), description="This introduces the mystery.")
    note: NoteId | None = Field(
        default=None, description="The crew holds this note until it names a suspect."
    )
    traits: tuple[Trait, ...] = Field(
        default=(),
        max_length=24,
        description="Suspects have some of these, and clues reveal the culprit's.",
    )
    deal: int = Field(
        default=0, ge=0, le=4, description="So many traits are dealt to each suspect that has none."
    )
    suspects: tuple[Suspect, ...] = Field(
        default=(),
        min_length=2,
        max_length=MAX_SUSPECTS,
        description="Without these, the characters of the starting party are the suspects.",
    )
    liars: tuple[Somebody, ...] = Field(
        default=(), description="One suspect who fits these is drawn as the liar."
    )
    leads: Lines = Field(
        default=(),
        description="Each turn lists the findings, and follows up the first of these that fits.",
    )
    mile: Miles | None = Field(default=None, description="The crew must name a suspect here.")
    title: Title
    text: Lines = Field(description="This asks the crew to name a suspect.")
    right: Effect = Field(description="This follows when the crew names the culprit.")
    wrong: Effect | None = Field(
        default=None, description="Without this, `right` follows either way, and reveals nothing."
    )

    @model_validator(mode="after")
    def _can_be_solved_from_clues(self) -> Self:
        fixed = [suspect.traits for suspect in self.suspects if suspect.traits]
        if len(set(map(frozenset, fixed))) < len(fixed):
            raise ValueError("Two suspects have the same traits, so no clue tells them apart.")
        counts = {len(traits) for traits in (*fixed, *map(frozenset, fixed))}
        if not fixed or len(fixed) < len(self.suspects):
            counts.add(self.deal)
        if len(counts) > 1:
            raise ValueError(
                'Every suspect must have as many traits as the others, in "traits" or by "deal".'
            )
        return self

    @model_validator(mode="after")
    def _gives_nothing_away(self) -> Self:
        if self.wrong and any(suspect.named for suspect in self.suspects):
            raise ValueError('A suspect\'s "named" follows right or wrong, so remove "wrong".')
        if any(lead.when and lead.when.is_secret for lead in self.leads):
            raise ValueError(
                '"leads" are shown to players, so they cannot test who did it or lies.'
            )
        return self

    def effect_of_naming(self, name: str) -> Effect:
        """Return what follows when this suspect is named, and is the culprit."""
        return next((s.named for s in self.suspects if s.id == name and s.named), self.right)

    @model_validator(mode="after")
    def _liar_can_be_drawn(self) -> Self:
        if self.liars != (CULPRIT,) and {*SECRET_TAGS, SINGLED_OUT} & set(self.liars):
            raise ValueError('"liars" lists suspects, or is ["anyone"] or ["culprit"].')
        return self


class Remembering(Model):
    """Sentences about the last run in the same channel."""

    won: Recollections = Field(default=(), description="These recall a run that was won.")
    lost: Recollections = Field(default=(), description="These recall a run that was lost.")
    passing: Recollections = Field(
        default=(), description="These are used on passing the spot where that run was lost."
    )
    mourning: Laments = Field(
        default=(), description="These recall a character whom an earlier run lost."
    )
