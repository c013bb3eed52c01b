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
from engine.pack.schema.conditions import SECRET_TAGS, Condition
from engine.pack.schema.looks import Land
from engine.pack.schema.text import Lines, OptionalLines

Sides = Literal[4, 6, 8, 10, 12, 20, 100]
MAX_OPTIONS, MAX_HUB_OPTIONS, MAX_LISTED_OPTIONS = 4, 6, 40
LOST = "lost"
ALWAYS_OPEN = 'no "cost", "when" or "once", and no "who" in its check'


class Activity(Model):
    """A way to spend a day other than driving it in full."""

    id: Id
    label: Label
    kind: Literal["Partial", "NonTravel"] = Field(
        default="NonTravel", description="A `Partial` day still covers some distance."
    )
    rest: bool = Field(default=False, description="Such a day heals by the journey's `rest_heal`.")
    lines: Lines = Field(default=(), description="These describe the days that are spent on it.")


class Delay(Model):
    activity: ActivityId | None = Field(default=None, description="The days are spent on this.")
    days: Annotated[int, Field(ge=1, le=30)] = Field(description="So many days pass.")


class FollowUp(Model):
    card: CardId = Field(description="This card comes later.")
    after: Days = Field(description="It comes once at least so many days have passed.")


class Transfer(Model):
    """A move of one stock into another. What does not fit stays where it was."""

    from_: StockId = Field(alias="from", description="This stock is taken.")
    to: StockId | None = Field(
        default=None, description="It becomes this stock, one for one. Without this, it is lost."
    )
    share: Chance = Field(default=1, description="This share of it is moved.")

    @model_validator(mode="after")
    def _moves_between_two_stocks(self) -> Self:
        if self.from_ == self.to:
            raise ValueError('"from" and "to" are the same.')
        return self


class Effect(Model):
    text: Lines = Field(description="This tells what happened.")
    change: dict[StockId, Amount] = Field(
        default={}, description="These are added to the stock, as far as its limits allow."
    )
    transfer: Transfer | None = Field(
        default=None, description="This moves one stock into another."
    )
    delay: Delay | None = Field(default=None, description="This spends days.")
    note: NoteId | None = Field(default=None, description="The crew gets this note.")
    clear_note: NoteId | None = Field(default=None, description="The crew loses this note.")
    goto: SceneId | None = Field(
        default=None, description="This scene comes next, after the effect's own delay."
    )
    follow_up: FollowUp | None = Field(default=None, description="This schedules a card.")
    act: ActId | None = Field(default=None, description="This act begins, unless it is past.")
    sets_out: bool = Field(default=False, description="The crew leaves the hub or the refuge.")
    hurt: CharacterTag | None = Field(
        default=None, description="Such a character is hurt, or is lost if already hurt."
    )
    heal: CharacterTag | None = Field(default=None, description="Such a character is healed.")
    remove: CharacterTag | None = Field(
        default=None, description="Such a character leaves the party."
    )
    fate: Id = Field(
        default=LOST, description='This names how a character went, as in "Ada is lost".'
    )
    join: CharacterTag | None = Field(
        default=None, description="Such a character joins, if the party has room."
    )
    clue: bool = Field(default=False, description="This reveals a trait of the mystery's culprit.")
    finding: tuple[NoteId, ...] = Field(
        default=(),
        description="The crew gets the first of these notes whose `proves` is true in this run.",
    )
    drawn: bool = Field(
        default=False,
        description="The `finding` is drawn from all the notes that are true, as a lie would be.",
    )
    testimony: Somebody | None = Field(
        default=None, description="This suspect names a trait of the culprit. The liar lies."
    )
    odds: Annotated[float, Field(ge=-1, le=1)] = Field(
        default=0, description="This is added to the chance of beating the boss."
    )
    ending: EndingId | None = Field(default=None, description="The run ends, with this ending.")
    finish: bool = Field(
        default=False, description="The run ends, with the first ending whose `when` holds."
    )
    sealed: bool = Field(
        default=False, description="The option says that it ends the run, but not who wins."
    )

    @model_validator(mode="after")
    def _ends_in_one_way(self) -> Self:
        if self.ending and self.finish:
            raise ValueError('An effect has "ending" or "finish", but not both.')
        return self

    @model_validator(mode="after")
    def _switches_have_something_to_change(self) -> Self:
        if self.sealed and not self.finish:
            raise ValueError('"sealed" does nothing without "finish". Add that, or remove this.')
        if self.drawn and len(self.finding) < 2:
            raise ValueError('"drawn" needs a "finding" of two notes or more.')
        return self

    @model_validator(mode="after")
    def _witness_is_no_secret(self) -> Self:
        if self.testimony in SECRET_TAGS:
            raise ValueError('An option names who gives "testimony", so that must be no secret.')
        return self

    @cached_property
    def losses_first(self) -> tuple[tuple[str, int], ...]:
        """Return the changes with the losses first, since a loss may free room for a gain."""
        return tuple(sorted(self.change.items(), key=lambda change: change[1] > 0))

    @cached_property
    def ends_the_run(self) -> bool:
        return bool(self.ending or self.finish)

    @cached_property
    def touches_party(self) -> bool:
        return bool(self.hurt or self.heal or self.remove or self.join)


class Check(Model):
    skill: SkillId | None = Field(
        default=None, description="Modifiers for this skill apply to the roll."
    )
    target: Amount = Field(description="The roll and its bonuses must reach this.")
    sides: Sides | None = Field(default=None, description="This replaces the pack's die.")
    who: CharacterTag | None = Field(
        default=None,
        description="Such a character attempts it. The option is hidden if none is aboard.",
    )


class Option(Model):
    id: Id
    label: Label
    hint: Lines = Field(default=(), description="These few words say what the option is for.")
    when: Condition | None = Field(
        default=None, description="The option is hidden unless this holds."
    )
    once: bool = Field(default=False, description="The option can be taken once in a run.")
    cost: dict[StockId, Count] = Field(
        default={}, description="The option is locked unless the crew can pay this."
    )
    check: Check | None = Field(
        default=None, description="A die decides between `outcome` and `failure`."
    )
    outcome: Effect = Field(description="This happens if the check passes, or if there is none.")
    failure: Effect | None = Field(default=None, description="This happens if the check fails.")

    @model_validator(mode="after")
    def _check_and_failure_go_together(self) -> Self:
        if (self.check is None) != (self.failure is None):
            raise ValueError('An option has both "check" and "failure", or neither.')
        return self

    @property
    def is_always_open(self) -> bool:
        return not (self.cost or self.when or self.once or (self.check and self.check.who))

    @cached_property
    def stock(self) -> frozenset[str]:
        """Return the ids of all the stock that the option can change at once."""
        moved = [e.transfer for e in self.effects if e.transfer]
        changed = [name for effect in self.effects for name in effect.change]
        return frozenset((*self.cost, *changed, *(n for t in moved for n in (t.from_, t.to) if n)))

    @cached_property
    def may_end(self) -> bool:
        """Return whether the option can end the run other than through its stock."""
        return any(each.ends_the_run or each.delay for each in self.effects)

    @property
    def effects(self) -> tuple[Effect, ...]:
        return (self.outcome, self.failure) if self.failure else (self.outcome,)


class Scene(Model):
    """An authored prompt."""

    id: Id
    title: Title
    text: Lines = Field(description="This sets the scene and asks the question.")
    options: tuple[Option, ...] = Field(
        min_length=1,
        max_length=MAX_LISTED_OPTIONS,
        description="A prompt shows at most 4, or 6 in a hub. One must always be open.",
    )
    default: Id | None = Field(
        default=None, description="This option is taken if nobody votes, unless another is safer."
    )
    hub: bool = Field(
        default=False, description="The run comes back to this scene until an effect `sets_out`."
    )
    who: CharacterTag | None = Field(
        default=None, description="The scene singles out such a character of the party."
    )
    meets: CharacterTag | None = Field(
        default=None, description="The scene singles out such a character who has yet to join."
    )
    look: Land | None = Field(default=None, description="Pictures show this setting at the scene.")
    standing_order: tuple[Id, ...] = Field(
        default=(), description="The first of these options that is safe is taken without a vote."
    )

    @property
    def max_shown(self) -> int:
        return MAX_HUB_OPTIONS if self.hub else MAX_OPTIONS

    @property
    def is_only_told(self) -> bool:
        """Return whether the scene has a single option, so that it is told and not voted on."""
        return len(self.options) == 1

    @model_validator(mode="after")
    def _options_are_valid(self) -> Self:
        ids = [option.id for option in self.options]
        if len(set(ids)) < len(ids):
            raise ValueError("Two options share an id.")
        if sum(not option.when for option in self.options) > self.max_shown:
            raise ValueError(
                f'A prompt shows at most {MAX_OPTIONS} options, or {MAX_HUB_OPTIONS} in a "hub". '
                'Remove some, or give them a "when".'
            )
        if len(ids) > self.max_shown and not self.options[-1].is_always_open:
            raise ValueError(f"The last of so many options is always shown. Give it {ALWAYS_OPEN}.")
        if len(ids) < 2 and not isinstance(self, Card):
            raise ValueError("It needs two options or more. Only a card may have one.")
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
    when: Condition | None = Field(
        default=None, description="The card can be drawn only while this holds."
    )
    thread: OptionalLines = Field(
        default=(), description="This names the card while it is a pending follow-up."
    )
    implies: OptionalLines = Field(
        default=(), description="This tells the crew what to expect, on its sheet."
    )


class Part(Scene):
    damage: Count = Field(
        default=0, description="The vehicle loses this much when the part breaks."
    )
    line: Lines = Field(default=(), description="This reports the breakdown.")


class Camp(Option):
    cooldown: Days = Field(description="The camp is not offered again for so many days.")
    urgent_within: dict[MeterId, Annotated[int, Field(ge=1, le=100_000)]] = Field(
        min_length=1, description="Urgency rises once a meter is this near its worst."
    )
