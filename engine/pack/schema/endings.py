"""The schemas for the end of a run: the endgame, the boss, the endings and the score."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from engine.language.messages import NP_
from engine.pack.schema.base import (
    ActivityId,
    CardId,
    Chance,
    Count,
    Days,
    EndingId,
    Factor,
    FamilyId,
    Id,
    Label,
    MeterId,
    Miles,
    Model,
    Rate,
    SceneId,
    StockId,
    StrategyId,
    Title,
)
from engine.pack.schema.conditions import Condition
from engine.pack.schema.scenes import Scene
from engine.pack.schema.text import Lines, lines_of


class Scoped(Model):
    """An entry for one family, and optionally one strategy. The first entry that fits is used."""

    family: FamilyId = Field(description="The entry applies to this family.")
    strategy: StrategyId | None = Field(
        default=None, description="The entry applies only to this strategy."
    )

    def fits(self, family: str, strategy: str) -> bool:
        return self.family == family and self.strategy in (None, strategy)


class Endgame(Scoped):
    from_mile: Miles = Field(description="The endgame begins at this mile.")
    wear: Factor = Field(description="This multiplies the vehicle's wear.")
    shave: Chance = Field(description="The first partial day cuts the wear so far to this share.")
    most_stops: Count = Field(description="Further stops within `stop_window` become partial days.")
    stop_window: Days = Field(description="`most_stops` counts the stops of so many days.")
    floor: Count = Field(description="The vehicle cannot fall below this level.")
    floor_until_mile: Miles = Field(description="The `floor` holds until this mile.")
    text: Lines = Field(description="This is told when the endgame begins.")
    shave_text: Lines = Field(description="This is told when the wear is cut.")
    kept_moving_text: Lines = Field(description="This is told when a stop becomes a partial day.")


class Bias(Scoped):
    times: Factor = Field(default=1, description="This multiplies the chance of beating the boss.")
    plus: Annotated[float, Field(ge=-1, le=1)] = Field(
        default=0, description="This is then added to the chance."
    )


class Boss(Model):
    label: Label = Field(
        description="This labels the chance of beating the boss, beside the meters."
    )
    arrival: Lines = Field(description="This is told on reaching the boss.")
    activity: ActivityId | None = Field(
        default=None, description="The day before the contest is spent on this."
    )
    distance_required: Miles = Field(
        default=0, description="This replaces a `victory_miles` that is shorter."
    )
    base: Rate = Field(description="The chance of winning starts from this.")
    weights: dict[StockId, Rate] = Field(
        default={}, description="Each unit of these adds so much to the chance."
    )
    per_character: Rate = Field(
        default=0, description="Each character who is in the party adds so much to the chance."
    )
    bias: tuple[Bias, ...] = Field(
        default=(), description="The first of these that fits adjusts the chance."
    )
    min: Chance = Field(default=0, description="The chance is at least this.")
    max: Chance = Field(default=1, description="The chance is at most this.")
    rounds: tuple[Scene, ...] = Field(
        min_length=1, max_length=10, description="These are played in order, before the final roll."
    )
    roll_call: Lines = Field(
        default=(), description="After the final roll, every line whose `when` holds is told."
    )
    win: EndingId = Field(description="The run has this ending if the final roll passes.")
    loss: EndingId = Field(description="The run has this ending if the final roll fails.")
    endings: dict[MeterId, EndingId] = Field(
        default={}, description="These replace the meters' own endings."
    )

    @model_validator(mode="after")
    def _min_is_not_above_max(self) -> Self:
        if self.min > self.max:
            raise ValueError('"min" is above "max".')
        return self


class TooLate(Model):
    """A card for a crew that can no longer arrive in time."""

    miles_a_day: Miles = Field(description="It comes once the crew would need more than this.")
    card: CardId = Field(description="This is played once, before any other prompt.")


class Calendar(Model):
    last_day: Days = Field(description="Time is up at the end of this day.")
    label: Title = Field(description='This names the deadline, as in "The Senate adjourns".')
    ending: EndingId | None = Field(
        default=None, description="The run has this ending when time is up."
    )
    scene: SceneId | None = Field(
        default=None, description="This is played when time is up, in place of an `ending`."
    )
    too_late: TooLate | None = Field(
        default=None, description="This spares a crew that cannot arrive the rest of the road."
    )

    @model_validator(mode="after")
    def _leads_somewhere(self) -> Self:
        if (self.ending is None) == (self.scene is None):
            raise ValueError('A calendar has an "ending" or a "scene", but not both.')
        return self


class Ending(Model):
    id: Id
    title: Title
    text: Lines = Field(description="This tells how the run ended.")
    won: bool = Field(default=False, description="The ending counts as a win.")
    when: Condition | None = Field(
        default=None,
        description="An effect with `finish` takes the first ending whose `when` holds.",
    )
    points: Count = Field(default=0, description="These are added to the score.")
    family: Id | None = Field(default=None, description="The lab groups failures by this name.")


class Haul(Model):
    """The crew goes out from the route's `home` for loot, and must judge when to turn back.

    Each turn then gives the hunger, the food, the way out and the load, and the policies plan when
    to turn back. They take each act to be one descent.
    """

    loot: MeterId = Field(description="This is carried, and counts only once it is banked.")
    bank: MeterId = Field(description="The loot is transferred to this at the home.")
    hunger: MeterId = Field(description="This meter's band is shown on every turn.")
    target: Count = Field(default=0, description="Turns show what is banked as a part of this.")
    strength: Label = Field(
        default=NP_("default", "Strength"), description="This names the cargo space."
    )
    vitality: Label = Field(
        default=NP_("default", "Vitality"),
        description="This names the number of days that 10 food lasts.",
    )


class Score(Model):
    """Days to spare and `stock` count only for a crew that arrives or wins."""

    per_mile: Rate = Field(default=0, description="Each mile travelled earns this.")
    per_day_to_spare: Rate = Field(
        default=0, description="Each day left in the calendar earns this."
    )
    stock: dict[StockId, Rate] = Field(default={}, description="Each unit of these earns so much.")
    banked: dict[StockId, Rate] = Field(
        default={}, description="This stock counts however the run ends."
    )
    objective: bool = Field(
        default=False, description="The lab and the debrief judge a run by its score, not by a win."
    )
    haul: Haul | None = Field(
        default=None, description="This makes it a game of fetching loot and turning back in time."
    )


UNFINISHED = Ending(
    id="Unfinished",
    title=NP_("default", "The Story Stops Here"),
    text=lines_of(NP_("default", "Nothing more was written.")),
)
GAVE_UP = Ending(
    id="GaveUp", title=NP_("default", "Given Up"), text=lines_of(NP_("default", "You call it off."))
)
BUILT_IN_ENDINGS = (UNFINISHED, GAVE_UP)
"""Every pack has these endings. It can reword one by declaring an ending with the same id."""
