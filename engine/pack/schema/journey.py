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

FATIGUE_MILES = 400
"""A day's wear grows by `fatigue_k` for each so many miles past `comfort_miles`."""


class Factors(Model):
    """A pace or weather that is not listed has a factor of 1."""

    pace_factor: dict[PaceId, Factor] = Field(
        default={}, description="Each pace multiplies the rate by its factor."
    )
    weather_factor: dict[WeatherId, Factor] = Field(
        default={}, description="Each weather multiplies the rate by its factor."
    )


class Travel(Factors):
    mpd_base: Miles = Field(description="A day covers so many miles before any factor.")
    mpd_min: Annotated[Miles, Field(ge=0.01)] = Field(
        description="A full day covers at least so many miles."
    )
    mpd_max: Miles = Field(description="A day covers at most so many miles.")

    @model_validator(mode="after")
    def _min_is_not_above_max(self) -> Self:
        if self.mpd_min > self.mpd_max:
            raise ValueError('"mpd_min" is above "mpd_max".')
        return self


class Wear(Model):
    base: Factor = Field(description="The vehicle loses this much on a day when it moves.")
    fatigue_k: Factor = Field(
        description="The daily wear grows by this for each 400 further miles."
    )
    comfort_miles: Miles = Field(description="The daily wear starts to grow at this mile.")


class Breakdown(Factors):
    base: Chance = Field(description="This is the daily chance for a vehicle with no wear.")
    beta: Factor = Field(description="This, times the share that is worn, is added to the chance.")


class DetourDays(Model):
    min: Annotated[int, Field(ge=1, le=30)] = Field(
        description="A detour takes at least so many days."
    )
    max: Annotated[int, Field(ge=1, le=30)] = Field(
        description="A detour takes at most so many days."
    )

    @model_validator(mode="after")
    def _min_is_not_above_max(self) -> Self:
        if self.min > self.max:
            raise ValueError('"min" is above "max".')
        return self


class Bribe(Model):
    pass_bonus: Chance = Field(description="A bribe adds this to `pass`.")
    detour_bonus: Chance = Field(default=0, description="A bribe adds this to `detour`.")
    terminal_penalty: Chance = Field(description="A bribe takes this from `terminal`.")
    diminishing_returns: Factor = Field(
        description="A bribe's effect is divided by 1 plus this for each earlier one."
    )


class Permit(Model):
    disable_terminal: bool = Field(
        default=True, description="A permit rules out being stopped. With false, none is offered."
    )
    eligible: tuple[Id, ...] = Field(
        default=("checkpoint",), description="A permit is offered at these kinds of crossing."
    )


class CrossingOdds(Model):
    pass_: Chance = Field(alias="pass", description="This is the weight of getting across.")
    detour: Chance = Field(description="This is the weight of being sent on a detour.")
    terminal: Chance = Field(description="This is the weight of being stopped for good.")
    detour_days: DetourDays = Field(description="This is the length of a detour.")
    bribe: Bribe = Field(description="This says how a bribe changes the weights.")
    permit: Permit = Field(default=Permit(), description="This says where a permit helps.")

    @model_validator(mode="after")
    def _can_be_crossed(self) -> Self:
        if self.pass_ + self.detour == 0:
            raise ValueError('"pass" and "detour" are both 0, so nobody could cross.')
        return self


class Daily(Model):
    """`base` and `decay` both push a meter towards its bad end; `rest_heal` pulls it back."""

    base: Rate = Field(default=0, description="The meter worsens by this each day.")
    decay: Rate = Field(default=0, description="This is added to `base`.")
    rest_heal: Rate = Field(default=0, description="The meter improves by this on a day of rest.")


class Guards(Model):
    min_travel_ratio: Chance = Field(
        description="`lab guards` wants this share of days to be travel."
    )
    target_distance: Miles = Field(
        description="`lab guards` wants runs to reach the boss after at least so many miles."
    )
    target_days_min: Days = Field(
        description="`lab guards` wants the journey to take at least so many days."
    )
    target_days_max: Days = Field(
        description="`lab guards` wants the journey to take at most so many days."
    )


class Journey(Model):
    victory_miles: Annotated[Miles, Field(ge=1)] | None = Field(
        default=None, description="The route is scaled to this distance."
    )
    travel: Travel | None = Field(
        default=None, description="Without this, a day covers 1 of the route's length."
    )
    partial_ratio: Chance = Field(
        default=0.5, description="A partial day covers this share of a full day's miles."
    )
    wear: Wear | None = Field(default=None, description="This says how travel wears the vehicle.")
    breakdown: Breakdown | None = Field(
        default=None, description="This gives the chance of a breakdown."
    )
    part_weights: dict[PartId, Weight] = Field(
        default={}, description="A part with a higher weight breaks more often."
    )
    crossing: CrossingOdds | None = Field(
        default=None, description="These are the odds at every crossing."
    )
    daily: dict[MeterId, Daily] = Field(
        default={}, description="These are the meters' daily losses."
    )
    guards: Guards | None = Field(
        default=None, description="These are bounds for the lab, and do not affect play."
    )


def deep_merge(family: dict[str, Any], overlay: dict[str, Any]) -> dict[str, Any]:
    """Merge an overlay over a family, field by field. A list is one field."""
    merged = dict(family)
    for key, value in overlay.items():
        below = merged.get(key)
        both_objects = isinstance(below, dict) and isinstance(value, dict)
        merged[key] = deep_merge(family[key], value) if both_objects else value
    return merged
