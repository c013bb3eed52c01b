"""The bounds that a pack's balance must keep, and the plans that the lab measures it with."""

from typing import Literal, Self

from pydantic import Field, model_validator

from engine.pack.schema.base import (
    Days,
    DietId,
    FamilyId,
    Id,
    Label,
    Model,
    PaceId,
    Rate,
    StrategyId,
)

Measure = Literal[
    "reach",
    "win",
    "score",
    "survival",
    "travel_ratio",
    "miles_at_boss",
    "days_at_boss",
    "miles_a_day",
    "prompts_at_boss",
    "prompts",
    "largest_failure_family",
    "ended_at_a_crossing",
    "spread_of_miles",
]


class OtherCell(Model):
    """Another pair of a family and a strategy. A field that is left out stays the same."""

    family: FamilyId | None = None
    strategy: StrategyId | None = None


class Guard(Model):
    measure: Measure
    families: tuple[FamilyId, ...] = ()
    strategies: tuple[StrategyId, ...] = ()
    min: Rate | None = None
    max: Rate | None = None
    above: OtherCell | None = None
    below: OtherCell | None = None

    @model_validator(mode="after")
    def _has_a_bound(self) -> Self:
        if all(bound is None for bound in (self.min, self.max, self.above, self.below)):
            raise ValueError('A guard needs a "min", "max", "above" or "below".')
        return self


class Plan(Model):
    """A fixed way to play. The `plays-well` policy makes any decision that the plan leaves open."""

    id: Id
    label: Label
    pace: PaceId | None = None
    diet: DietId | None = None
    prefer: tuple[Id, ...] = Field(default=(), description="These options are always taken.")
    avoid: tuple[Id, ...] = ()


class Balance(Model):
    survival_day: Days | None = None
    guards: tuple[Guard, ...] = ()
    plans: tuple[Plan, ...] = Field(default=(), max_length=8)
