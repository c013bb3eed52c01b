"""The schema of a journey: the numbers that a family sets and a strategy's overlay changes."""

from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from engine.pack.schema.base import (
    Chance,
    Days,
    Factor,
    Id,
    MeterId,
    Miles,
    Model,
    PaceId,
    PartId,
    Rate,
    WeatherId,
    Weight,
)


class Factors(Model):
    """A pace or weather that is not listed has a factor of 1."""

    pace_factor: dict[PaceId, Factor] = Field(default={})
    weather_factor: dict[WeatherId, Factor] = Field(default={})


class Travel(Factors):
    mpd_base: Miles
    mpd_min: Annotated[Miles, Field(ge=0.01)]
    mpd_max: Miles

    @model_validator(mode="after")
    def _min_is_not_above_max(self) -> Self:
        if self.mpd_min > self.mpd_max:
            raise ValueError('"mpd_min" is above "mpd_max".')
        return self


class Wear(Model):
    base: Factor
    fatigue_k: Factor
    comfort_miles: Miles


class Breakdown(Factors):
    base: Chance
    beta: Factor


class DetourDays(Model):
    min: Annotated[int, Field(ge=1, le=30)]
    max: Annotated[int, Field(ge=1, le=30)]

    @model_validator(mode="after")
    def _min_is_not_above_max(self) -> Self:
        if self.min > self.max:
            raise ValueError('"min" is above "max".')
        return self


class Bribe(Model):
    pass_bonus: Chance
    detour_bonus: Chance = 0
    terminal_penalty: Chance
    diminishing_returns: Factor


class Permit(Model):
    disable_terminal: bool = True
    eligible: tuple[Id, ...] = ("checkpoint",)


class CrossingOdds(Model):
    pass_: Chance = Field(alias="pass")
    detour: Chance
    terminal: Chance
    detour_days: DetourDays
    bribe: Bribe
    permit: Permit = Permit()

    @model_validator(mode="after")
    def _can_be_crossed(self) -> Self:
        if self.pass_ + self.detour == 0:
            raise ValueError('"pass" and "detour" are both 0, so nobody could cross.')
        return self


class Daily(Model):
    """`base` and `decay` both push a meter towards its bad end; `rest_heal` pulls it back."""

    base: Rate = 0
    decay: Rate = 0
    rest_heal: Rate = 0


class Guards(Model):
    min_travel_ratio: Chance
    target_distance: Miles
    target_days_min: Days
    target_days_max: Days


class Journey(Model):
    victory_miles: Annotated[Miles, Field(ge=1)] | None = Field(
        default=None, description="The route is scaled to this distance."
    )
    travel: Travel | None = Field(
        default=None, description="Without this, a day covers 1 of the route's length."
    )
    partial_ratio: Chance = 0.5
    wear: Wear | None = None
    breakdown: Breakdown | None = None
    part_weights: dict[PartId, Weight] = Field(default={})
    crossing: CrossingOdds | None = None
    daily: dict[MeterId, Daily] = Field(default={})
    guards: Guards | None = None


def deep_merge(family: dict[str, Any], overlay: dict[str, Any]) -> dict[str, Any]:
    """Merge an overlay over a family, field by field. A list is one field."""
    merged = dict(family)
    for key, value in overlay.items():
        below = merged.get(key)
        both_objects = isinstance(below, dict) and isinstance(value, dict)
        merged[key] = deep_merge(family[key], value) if both_objects else value
    return merged
