"""The schemas of authored prompts: scenes, cards, breakdowns, camps and the boss's rounds."""

from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from engine.pack.schema.base import (
    ActId,
    ActivityId,
    Amount,
    CardId,
    Chance,
    CharacterTag,
    Count,
    Days,
    EndingId,
    Id,
    Label,
    MeterId,
    Model,
    NoteId,
    SceneId,
    SkillId,
    Somebody,
    StockId,
    Title,
    Weight,
)
from engine.pack.schema.conditions import Condition
from engine.pack.schema.text import Lines

Sides = Literal[4, 6, 8, 10, 12, 20, 100]
MAX_OPTIONS, MAX_HUB_OPTIONS = 4, 6
ALWAYS_OPEN = 'no "cost", "when" or "once", and no "who" in its check'


class Activity(Model):
    """A way to spend a day other than driving it in full."""

    id: Id
    label: Label
    kind: Literal["Partial", "NonTravel"] = "NonTravel"
    rest: bool = False
    lines: Lines = ()


class Delay(Model):
    activity: ActivityId | None = None
    days: Annotated[int, Field(ge=1, le=30)]


class FollowUp(Model):
    card: CardId
    after: Days


class Transfer(Model):
    """A move of one stock into another. What does not fit stays where it was."""

    from_: StockId = Field(alias="from")
    to: StockId
    share: Chance = 1

    @model_validator(mode="after")
    def _moves_between_two_stocks(self) -> Self:
        if self.from_ == self.to:
            raise ValueError('"from" and "to" are the same.')
        return self


class Effect(Model):
    text: Lines
    change: dict[StockId, Amount] = Field(default={})
    transfer: Transfer | None = None
    delay: Delay | None = None
    note: NoteId | None = None
    clear_note: NoteId | None = None
    goto: SceneId | None = Field(
        default=None, description="This scene comes next, after the effect's own delay."
    )
    follow_up: FollowUp | None = None
    act: ActId | None = Field(default=None, description="This act begins, unless it is past.")
    sets_out: bool = Field(default=False, description="The crew leaves the hub or the refuge.")
    hurt: CharacterTag | None = Field(
        default=None, description="Such a character is hurt, or is lost if already hurt."
    )
    heal: CharacterTag | None = None
    remove: CharacterTag | None = None
    fate: Id = Field(default="lost", description="This names how a lost character went.")
    join: CharacterTag | None = None
    clue: bool = Field(default=False, description="This reveals a trait of the mystery's culprit.")
    testimony: Somebody | None = Field(
        default=None, description="This suspect names a trait of the culprit. The liar lies."
    )
    odds: Annotated[float, Field(ge=-1, le=1)] = Field(
        default=0, description="This is added to the chance of beating the boss."
    )
    ending: EndingId | None = None
    finish: bool = Field(
        default=False, description="The run ends, with the first ending whose `when` holds."
    )

    @model_validator(mode="after")
    def _ends_in_one_way(self) -> Self:
        if self.ending and self.finish:
            raise ValueError('An effect has "ending" or "finish", but not both.')
        return self

    @cached_property
    def losses_first(self) -> tuple[tuple[str, int], ...]:
        """Return the changes with the losses first, since a loss may free room for a gain."""
        return tuple(sorted(self.change.items(), key=lambda change: change[1] > 0))

    @cached_property
    def touches_party(self) -> bool:
        return bool(self.hurt or self.heal or self.remove or self.join)


class Check(Model):
    skill: SkillId | None = None
    target: Amount
    sides: Sides | None = None
    who: CharacterTag | None = Field(
        default=None,
        description="Such a character attempts it. The option is hidden if none is aboard.",
    )


class Option(Model):
    id: Id
    label: Label
    when: Condition | None = None
    once: bool = Field(default=False, description="The option can be taken once in a run.")
    cost: dict[StockId, Count] = Field(
        default={}, description="The option is locked unless the crew can pay this."
    )
    check: Check | None = None
    outcome: Effect
    failure: Effect | None = None

    @model_validator(mode="after")
    def _check_and_failure_go_together(self) -> Self:
        if (self.check is None) != (self.failure is None):
            raise ValueError('An option has both "check" and "failure", or neither.')
        return self

    @property
    def is_always_open(self) -> bool:
        return not (self.cost or self.when or self.once or (self.check and self.check.who))

    @property
    def effects(self) -> tuple[Effect, ...]:
        return (self.outcome, self.failure) if self.failure else (self.outcome,)


class Scene(Model):
    """An authored prompt."""

    id: Id
    title: Title
    text: Lines
    options: tuple[Option, ...] = Field(min_length=2, max_length=MAX_HUB_OPTIONS)
    default: Id | None = None
    hub: bool = Field(
        default=False, description="The run comes back to this scene until an effect `sets_out`."
    )
    who: CharacterTag | None = Field(
        default=None, description="The scene singles out such a character of the party."
    )
    meets: CharacterTag | None = Field(
        default=None, description="The scene singles out such a character who has yet to join."
    )
    standing_order: tuple[Id, ...] = Field(
        default=(), description="The first of these options that is safe is taken without a vote."
    )

    @model_validator(mode="after")
    def _options_are_valid(self) -> Self:
        ids = [option.id for option in self.options]
        if len(set(ids)) < len(ids):
            raise ValueError("Two options share an id.")
        if len(ids) > MAX_OPTIONS and not self.hub:
            raise ValueError(f'Only a "hub" may have more than {MAX_OPTIONS} options.')
        if self.default is not None and self.default not in ids:
            raise ValueError(f'The default "{self.default}" is none of its options.')
        if not any(option.is_always_open for option in self.options):
            raise ValueError(f"One option must have {ALWAYS_OPEN}, so that it is open.")
        return self

    @model_validator(mode="after")
    def _standing_order_is_valid(self) -> Self:
        for name in self.standing_order:
            if all(option.id != name for option in self.options):
                raise ValueError(f'The standing order "{name}" is none of its options.')
        if self.standing_order and self.hub:
            raise ValueError('A "hub" cannot have a "standing_order".')
        return self

    @model_validator(mode="after")
    def _singles_out_one_character(self) -> Self:
        if self.who and self.meets:
            raise ValueError('A scene has "who" or "meets", but not both.')
        return self


class Card(Scene):
    weight: Weight = Field(default=1, description="Use 0 for a card that only follows another.")
    when: Condition | None = None
    thread: Lines = Field(
        default=(), description="This names the card while it is a pending follow-up."
    )
    implies: Lines = Field(
        default=(), description="This tells the crew what to expect, on its sheet."
    )


class Part(Scene):
    damage: Count = 0
    line: Lines = ()


class Camp(Option):
    cooldown: Days
    urgent_within: dict[MeterId, Annotated[int, Field(ge=1, le=100_000)]] = Field(
        min_length=1, description="Urgency rises once a meter is this near its worst."
    )
