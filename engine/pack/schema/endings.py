"""The schemas for the end of a run: the endgame, the boss, the endings and the score."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from engine.pack.schema.base import (
    ActivityId,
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

    family: FamilyId
    strategy: StrategyId | None = None

    def fits(self, family: str, strategy: str) -> bool:
        return self.family == family and self.strategy in (None, strategy)


class Endgame(Scoped):
    from_mile: Miles
    wear: Factor
    shave: Chance
    most_stops: Count
    stop_window: Days
    floor: Count
    floor_until_mile: Miles
    text: Lines
    shave_text: Lines
    kept_moving_text: Lines


class Bias(Scoped):
    times: Factor = 1
    plus: Annotated[float, Field(ge=-1, le=1)] = 0


class Boss(Model):
    label: Label = Field(
        description="This labels the chance of beating the boss, beside the meters."
    )
    arrival: Lines
    activity: ActivityId | None = None
    distance_required: Miles = 0
    base: Rate
    weights: dict[StockId, Rate] = Field(default={})
    bias: tuple[Bias, ...] = ()
    min: Chance = 0
    max: Chance = 1
    rounds: tuple[Scene, ...] = Field(min_length=1, max_length=10)
    win: EndingId
    loss: EndingId
    endings: dict[MeterId, EndingId] = Field(
        default={}, description="These replace the meters' own endings."
    )

    @model_validator(mode="after")
    def _min_is_not_above_max(self) -> Self:
        if self.min > self.max:
            raise ValueError('"min" is above "max".')
        return self


class Calendar(Model):
    last_day: Days
    label: Title = Field(description='This names the deadline, as in "The Senate adjourns".')
    ending: EndingId | None = None
    scene: SceneId | None = Field(
        default=None, description="This is played when time is up, in place of an `ending`."
    )

    @model_validator(mode="after")
    def _leads_somewhere(self) -> Self:
        if (self.ending is None) == (self.scene is None):
            raise ValueError('A calendar has an "ending" or a "scene", but not both.')
        return self


class Ending(Model):
    id: Id
    title: Title
    text: Lines
    won: bool = False
    when: Condition | None = Field(
        default=None,
        description="An effect with `finish` takes the first ending whose `when` holds.",
    )
    points: Count = 0
    family: Id | None = Field(default=None, description="The lab groups failures by this name.")


class Score(Model):
    """Days to spare and `stock` count only for a crew that arrives or wins."""

    per_mile: Rate = 0
    per_day_to_spare: Rate = 0
    stock: dict[StockId, Rate] = Field(default={})
    banked: dict[StockId, Rate] = Field(
        default={}, description="This stock counts however the run ends."
    )
    objective: bool = Field(
        default=False, description="The lab and the debrief judge a run by its score, not by a win."
    )


UNFINISHED = Ending(
    id="Unfinished", title="The Story Stops Here", text=lines_of("Nothing more was written.")
)
GAVE_UP = Ending(id="GaveUp", title="Given Up", text=lines_of("You call it off."))
BUILT_IN_ENDINGS = (UNFINISHED, GAVE_UP)
"""Every pack has these endings. It can reword one by declaring an ending with the same id."""
