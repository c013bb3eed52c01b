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
    at_least: dict[StockId, Count] = Field(
        default={}, description="The crew has at least so much of each."
    )
    at_most: dict[StockId, Count] = Field(
        default={}, description="The crew has at most so much of each."
    )
    band: dict[MeterId, BandId] = Field(default={}, description="Each meter is in this band.")

    families: tuple[FamilyId, ...] = Field(
        default=(), description="The run has one of these families."
    )
    personas: tuple[PersonaId, ...] = Field(
        default=(), description="The crew chose one of these personas."
    )
    situations: tuple[SituationId, ...] = Field(
        default=(), description="The run drew one of these situations."
    )
    acts: tuple[ActId, ...] = Field(default=(), description="The run is in one of these acts.")
    from_day: Count | None = Field(
        default=None, description="It is this day or later. A run opens on day 0."
    )
    until_day: Count | None = Field(default=None, description="It is this day or earlier.")
    seasons: tuple[SeasonId, ...] = Field(default=(), description="It is one of these seasons.")
    weather: tuple[WeatherId, ...] = Field(
        default=(), description="The day has one of these kinds of weather."
    )

    regions: tuple[RegionId, ...] = Field(
        default=(), description="The crew is in one of these regions."
    )
    places: tuple[PlaceId, ...] = Field(default=(), description="It was the last place reached.")
    visited: PlaceId | None = Field(default=None, description="The crew has been to this place.")
    links: tuple[LinkId, ...] = Field(default=(), description="It was the last link taken.")
    from_mile: Miles | None = Field(
        default=None, description="The crew has come at least this far."
    )
    until_mile: Miles | None = Field(
        default=None, description="The crew has come at most this far."
    )
    at_refuge: bool | None = Field(
        default=None, description="The crew is still at the refuge, or has set out."
    )

    aboard: Somebody | None = Field(default=None, description="Such a character is in the party.")
    hurt: Somebody | None = Field(default=None, description="Such a character is aboard and hurt.")
    gone: Somebody | None = Field(default=None, description="Such a character has left the party.")
    fate: Id | None = Field(default=None, description="The singled-out character has this fate.")
    party: Count | None = Field(default=None, description="At least this many are aboard.")

    culprit: Somebody | None = Field(default=None, description="This is the culprit.")
    liar: Somebody | None = Field(default=None, description="This is the liar.")
    accused: Somebody | None = Field(default=None, description="The crew has named this suspect.")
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
