"""The schema of conditions, which is the same wherever a pack says `when`."""

from functools import cached_property
from typing import Any, Self

from pydantic import Field, model_validator

from engine.pack.diagnostics.introspection import attributes_of
from engine.pack.schema.base import (
    ActId,
    BandId,
    Count,
    EndingId,
    FamilyId,
    Id,
    LinkId,
    MeterId,
    Miles,
    Model,
    NoteId,
    PersonaId,
    PlaceId,
    RegionId,
    SeasonId,
    SituationId,
    Somebody,
    StockId,
    TraitId,
    WeatherId,
)

MAX_CONDITION_DEPTH = 5
SECRET_TAGS = CULPRIT, LIAR = "culprit", "liar"


class Condition(Model):
    """Every field that is set must hold. A list of ids holds when it includes the current one."""

    all_: tuple["Condition", ...] = Field(default=(), alias="all", description="Each holds.")
    any_: tuple["Condition", ...] = Field(default=(), alias="any", description="One holds.")
    not_: "Condition | None" = Field(default=None, alias="not", description="It does not hold.")

    note: NoteId | None = Field(default=None, description="The crew has this note.")
    no_note: NoteId | None = Field(default=None, description="The crew lacks this note.")
    at_least: dict[StockId, Count] = Field(default={})
    at_most: dict[StockId, Count] = Field(default={})
    band: dict[MeterId, BandId] = Field(default={}, description="Each meter is in this band.")

    families: tuple[FamilyId, ...] = ()
    personas: tuple[PersonaId, ...] = ()
    situations: tuple[SituationId, ...] = ()
    acts: tuple[ActId, ...] = ()
    from_day: Count | None = None
    until_day: Count | None = None
    seasons: tuple[SeasonId, ...] = ()
    weather: tuple[WeatherId, ...] = ()

    regions: tuple[RegionId, ...] = ()
    places: tuple[PlaceId, ...] = Field(default=(), description="It was the last place reached.")
    visited: PlaceId | None = None
    links: tuple[LinkId, ...] = Field(default=(), description="It was the last link taken.")
    from_mile: Miles | None = None
    until_mile: Miles | None = None
    at_refuge: bool | None = None

    aboard: Somebody | None = Field(default=None, description="Such a character is in the party.")
    hurt: Somebody | None = Field(default=None, description="Such a character is aboard and hurt.")
    gone: Somebody | None = Field(default=None, description="Such a character has left the party.")
    fate: Id | None = Field(default=None, description="The singled-out character has this fate.")
    party: Count | None = Field(default=None, description="At least this many are aboard.")

    culprit: Somebody | None = None
    liar: Somebody | None = None
    accused: Somebody | None = None
    clue: TraitId | None = Field(default=None, description="A clue has revealed this trait.")
    clues: Count | None = Field(default=None, description="At least this many clues are found.")

    endings: tuple[EndingId, ...] = Field(default=(), description="The run had this ending.")
    won: bool | None = Field(default=None, description="The run has ended in a win, or a loss.")

    @model_validator(mode="after")
    def _is_not_nested_too_deeply(self) -> Self:
        # Only the innermost condition that is too deep is reported.
        if self.depth == MAX_CONDITION_DEPTH + 1:
            raise ValueError(
                f"Conditions are nested {self.depth} deep here. Keep to {MAX_CONDITION_DEPTH}."
            )
        return self

    @property
    def nested(self) -> tuple["Condition", ...]:
        return (*self.all_, *self.any_, *([self.not_] if self.not_ else []))

    @cached_property
    def depth(self) -> int:
        return 1 + max((each.depth for each in self.nested), default=0)

    @cached_property
    def given(self) -> tuple[tuple[str, Any], ...]:
        """Return the JSON key and the value of each field that is set."""
        values = ((key, getattr(self, name)) for key, name in attributes_of(Condition).items())
        return tuple((key, value) for key, value in values if value not in (None, (), {}))

    @cached_property
    def is_secret(self) -> bool:
        """Return whether the condition depends on who the culprit or the liar is."""
        about_people = (self.aboard, self.hurt, self.gone, self.accused)
        return (
            bool(self.culprit or self.liar)
            or any(tag in SECRET_TAGS for tag in about_people)
            or any(each.is_secret for each in self.nested)
        )
