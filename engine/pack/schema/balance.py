"""The bounds that a pack's balance must keep, and the plans that the lab measures it with."""

from typing import Literal, Self

from pydantic import Field, model_validator

from engine.pack.schema.base import (
    Amount,
    Chance,
    Days,
    DietId,
    FamilyId,
    Id,
    Model,
    PaceId,
    Rate,
    StrategyId,
    Tag,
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

    family: FamilyId | None = Field(default=None, description="The other pair has this family.")
    strategy: StrategyId | None = Field(
        default=None, description="The other pair has this strategy."
    )


class Guard(Model):
    measure: Measure = Field(description="`lab guards` bounds this figure.")
    families: tuple[FamilyId, ...] = Field(
        default=(), description="The guard covers only these families."
    )
    strategies: tuple[StrategyId, ...] = Field(
        default=(), description="The guard covers only these strategies."
    )
    min: Rate | None = Field(default=None, description="The figure must be at least this.")
    max: Rate | None = Field(default=None, description="The figure must be at most this.")
    above: OtherCell | None = Field(
        default=None, description="The figure must be higher than in this pair."
    )
    below: OtherCell | None = Field(
        default=None, description="The figure must be lower than in this pair."
    )

    @model_validator(mode="after")
    def _has_a_bound(self) -> Self:
        if all(bound is None for bound in (self.min, self.max, self.above, self.below)):
            raise ValueError('A guard needs a "min", "max", "above" or "below".')
        return self


class TurnBack(Model):
    """A fixed rule for a fork. The crew heads home if any field holds, and else pushes on."""

    depth: Days | None = Field(
        default=None, description="The crew has reached so many places since it left the home."
    )
    food_share: Chance | None = Field(
        default=None, description="At most this share of the food that it left with remains."
    )
    spare_days: Amount | None = Field(
        default=None, description="The days of food are at most the days home, plus so many."
    )


class Plan(Model):
    """A fixed way to play. The `plays-well` policy makes any decision that the plan leaves open."""

    id: Id
    label: Tag
    pace: PaceId | None = Field(default=None, description="The plan keeps this pace.")
    diet: DietId | None = Field(default=None, description="The plan keeps this diet.")
    prefer: tuple[Id, ...] = Field(default=(), description="These options are always taken.")
    avoid: tuple[Id, ...] = Field(
        default=(), description="These options are taken only if no other is open."
    )
    turn_back: TurnBack | None = Field(
        default=None, description="This decides at each fork whether to head for the `home`."
    )


class Balance(Model):
    survival_day: Days | None = Field(
        default=None, description="The measure `survival` counts the runs that last to this day."
    )
    guards: tuple[Guard, ...] = Field(default=(), description="`lab guards` checks these bounds.")
    plans: tuple[Plan, ...] = Field(
        default=(),
        max_length=24,
        description="`lab plans` and `lab situations` play these.",
    )
