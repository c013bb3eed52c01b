"""The schemas of characters, their knacks, and the party that they form."""

from functools import cached_property
from typing import Literal, Self

from pydantic import Field, model_validator

from engine.language.messages import NP_
from engine.pack.schema.base import ANYONE, Count, Label, Model, PromptName, Tag, Title, Weight
from engine.pack.schema.conditions import Condition
from engine.pack.schema.influences import Influence
from engine.pack.schema.scenes import FollowUp, Option
from engine.pack.schema.text import Lines, lines_of

MAX_PARTY = 6
KNACK_PROMPT_KINDS = (
    "scene",
    "card",
    "breakdown",
    "crossing",
    "outfitting",
    "town",
    "open_road",
    "boss",
)


class KnackOption(Option):
    at: tuple[PromptName, ...] = Field(
        min_length=1,
        description="The option joins these prompts, each named by its id or by its kind.",
    )


class Knack(Model):
    """A character's special move. It can be used once in each act."""

    label: Label
    text: Lines = Field(description="This tells players what the knack is good for.")
    options: tuple[KnackOption, ...] = Field(
        min_length=1,
        max_length=40,
        description="The first of these that fits a prompt is added to it.",
    )


class Character(Influence):
    """A named person in the story.

    The `dice` modifiers apply to the checks that this character attempts while well. The other
    modifiers apply for as long as the character is aboard.
    """

    job: Tag = Field(description="Scenes, checks and effects can name the character by this.")
    text: Lines = Field(default=(), description="This introduces the character.")
    pronoun: Literal["she", "he", "they"] = Field(
        default="they", description="This fills `{they}`, `{them}` and `{their}`."
    )
    traits: tuple[Tag, ...] = Field(
        default=(), max_length=8, description="These are further tags that name the character."
    )
    weight: Weight = Field(default=1, description="Use 0 for somebody who can only join later.")
    knack: Knack | None = Field(default=None, description="This is the character's special move.")
    story: FollowUp | None = Field(
        default=None, description="This card is scheduled when the character joins the party."
    )
    lines: Lines = Field(default=(), description="These describe quiet days while aboard.")
    epilogue: Lines = Field(default=(), description="This says what became of the character.")

    @cached_property
    def tags(self) -> frozenset[str]:
        """Return the names by which a pack can mean this character."""
        return frozenset((ANYONE, self.id, self.job, *self.traits))


class Fall(Model):
    """Taking the fall: a failed roll costs a character where it would have ended the run."""

    times: Count = Field(
        default=1,
        ge=1,
        le=MAX_PARTY,
        description="A character can take the fall so many times in a run.",
    )
    when: Condition | None = Field(
        default=None, description="The fall can be taken only while this holds."
    )
    label: Label = Field(
        default=NP_("default", "lost"),
        description='This says what becomes of the character, as in "Ada is lost".',
    )
    title: Title = NP_("default", "Who takes the fall?")
    text: Lines = Field(
        default=lines_of(NP_("default", "The rest can go on, if one stays behind.")),
        description="This asks who takes the fall.",
    )
    outcome: Lines = Field(
        default=lines_of(NP_("default", "{who} stays behind.")),
        description="This is told of the one who does.",
    )


class PartyRules(Model):
    size: int = Field(default=4, ge=0, le=MAX_PARTY, description="So many are drawn at the start.")
    max: int | None = Field(
        default=None, ge=1, le=MAX_PARTY, description="This is `size` if it is left out."
    )
    hurt: Influence | None = Field(
        default=None,
        description='This applies once for each character who is hurt. Its label follows "Ada is".',
    )
    fall: Fall | None = Field(
        default=None, description="This lets a failed roll cost a character in place of the run."
    )
    epilogue: Lines = Field(
        default=(), description="This serves a character who has no fitting `epilogue`."
    )

    @model_validator(mode="after")
    def _size_is_not_above_max(self) -> Self:
        if self.max is not None and self.size > self.max:
            raise ValueError('"size" is above "max".')
        return self
