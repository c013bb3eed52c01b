"""Prompts, with every cost and chance as it stands for the crew.

`apply` only picks one of the outcomes listed here, so what is shown is what happens.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from engine.pack.roads.graph import Way
from engine.pack.roads.road import Road
from engine.pack.schema.characters import Character, Fall
from engine.pack.schema.influences import Persona
from engine.pack.schema.mystery import Mystery
from engine.pack.schema.route import Crossing, Outfitting, Place, Town
from engine.pack.schema.scenes import Activity, Effect, Option, Scene
from engine.pack.schema.text import Lines
from engine.rules.intents import Setting
from engine.rules.model.case import Profile, Solution
from engine.rules.model.dice import Attempt
from engine.rules.model.party import PartyChange

PromptKind = Literal[
    "persona",
    "outfitting",
    "town",
    "open_road",
    "card",
    "breakdown",
    "crossing",
    "accusation",
    "boss",
    "scene",
    "fork",
    "fall",
]
Source = Scene | Town | Crossing | Mystery | Outfitting | Fall
"""A source is the part of a pack from which a prompt is built."""

Changes = tuple[tuple[str, int], ...]


class TimeCost(NamedTuple):
    """The days that an outcome takes, and what resting through them would heal."""

    activity: Activity
    days: int
    heals: Changes = ()


class Switch(NamedTuple):
    """A change of pace or diet."""

    setting: Setting
    value: str


class Clock(NamedTuple):
    """A warning that a meter is about to end the run, or the calendar if `meter` is None."""

    meter: str | None
    days: int | None
    last_chance: bool = False


class Trip(NamedTuple):
    """What is known of one way out of a fork, as far as the next fork or the end of the road."""

    ways: tuple[Way, ...]
    """The first of these is the way that is chosen. The others follow without a choice."""
    road: Road
    """The run's road if it goes this way."""
    days: float
    food: float
    days_to_go: float | None
    """The days from here to the goal or the home by this way, or None if it leads to neither."""

    @property
    def stops(self) -> tuple[Place, ...]:
        return tuple([way.to for way in self.ways])


@dataclass(slots=True)
class Outcome:
    """One possible result of a choice."""

    chance: float
    text: Lines
    effect: Effect | None = None
    """The pack's effect, if there is one. Its notes, scenes, act and odds are applied unchanged."""
    changes: Changes = ()
    no_room_for: tuple[str, ...] = ()
    time: TimeCost | None = None
    clue: bool = False
    finding: bool = False
    witness: Profile | None = None
    party: tuple[PartyChange, ...] = ()
    was_right: bool | None = None
    """Whether an accusation is shown to be right, or None if this outcome does not show it."""
    win_chance: float | None = None
    """The chance of then beating the boss. It is None until the crew has arrived there."""
    ending: str | None = None
    wins: float = 0.0
    """The chance that `ending` is a win. It is 0 or 1 unless there are `secret_endings`."""
    secret_endings: Mapping[Solution, str] | None = None
    """The ending for each answer to the mystery, if they differ. `ending` is then the likeliest."""
    out_of_time: bool = False
    """Whether `ending` comes because the delay would outlast the calendar."""
    fall: bool = False
    """Whether a character takes the fall for this outcome, which would otherwise end the run."""
    fatal_meters: tuple[str, ...] = ()
    """The meters that the outcome takes to their worst."""
    stops_short: tuple[str, ...] = ()

    @property
    def ends_by_a_meter(self) -> bool:
        """Whether a meter ends the run here, and not an ending that the pack has written."""
        return bool(self.fatal_meters) and not (self.effect and self.effect.ends_the_run)


@dataclass(slots=True)
class Choice:
    """An option that the crew can take."""

    id: str
    label: str
    priced: "tuple[Outcome, ...] | Pricing"
    """The outcomes, or the function that prices them if nobody has looked at them yet."""
    cost: Changes = ()
    attempt: Attempt | None = None
    """The dice check, if there is one. The outcomes are then success and failure, in that order."""
    option: Option | None = None
    """The pack's option, unless the rules made this choice up themselves."""
    who: Character | None = None
    """The character that the choice's text and effects mean by "who"."""
    knack_of: Character | None = None
    """The character whose knack this choice spends."""
    persona: Persona | None = None
    sets: Switch | None = None
    suspect: Profile | None = None
    """The suspect that this choice accuses, if any.

    Two outcomes are then being right and being wrong, with the chances that the clues imply.
    """
    trip: Trip | None = None

    @property
    def outcomes(self) -> tuple[Outcome, ...]:
        priced = self.priced
        if isinstance(priced, tuple):
            return priced
        outcomes = self.priced = priced(self)
        return outcomes

    @property
    def risk(self) -> float:
        """The chance that choosing this loses the run at once."""
        risk = 0.0
        for outcome in self.outcomes:
            if outcome.ending:
                risk += outcome.chance * (1 - outcome.wins)
        return risk

    @property
    def victory(self) -> float:
        """The chance that choosing this wins the run at once."""
        victory = 0.0
        for outcome in self.outcomes:
            victory += outcome.chance * outcome.wins
        return victory

    @property
    def fall_risk(self) -> float:
        """The chance that choosing this costs a character in place of the run."""
        risk = 0.0
        for outcome in self.outcomes:
            if outcome.fall:
                risk += outcome.chance
        return risk

    def with_outcomes(self, outcomes: tuple[Outcome, ...], attempt: Attempt | None) -> "Choice":
        return replace(self, priced=outcomes, attempt=attempt)


Pricing = Callable[[Choice], tuple[Outcome, ...]]


class Locked(NamedTuple):
    """An option that the crew cannot afford, with what it requires."""

    label: str
    needs: Changes


@dataclass(slots=True)
class Prompt:
    """A question for the crew."""

    kind: PromptKind
    subject: str
    title: str
    text: tuple[str, ...]
    """The sentences that fit, one of which is shown. Only `{place}` is still to be filled in."""
    choices: Sequence[Choice]
    preferred: str | None
    """The id of the choice that is the default unless another is safer."""
    locked: Sequence[Locked]
    clocks: tuple[Clock, ...]
    final: bool
    """Whether the final roll against the boss follows this prompt, whatever is chosen."""
    source: Source | None

    @property
    def default(self) -> str:
        """The id of the choice to take if nobody answers.

        It is the least risky choice that spends no knack. A tie goes to the preferred one, or else
        to the first.
        """
        # The safest accusation would give the mystery away.
        if self.kind == "accusation":
            return self.choices[0].id
        choices = [each for each in self.choices if each.knack_of is None] or self.choices
        preferred = self.preferred
        for choice in choices:
            if preferred in (None, choice.id) and not (_seeming_risk(choice) or choice.fall_risk):
                return choice.id
        return min(
            choices, key=lambda each: (_seeming_risk(each), each.fall_risk, each.id != preferred)
        ).id

    def with_choices(self, choices: Sequence[Choice]) -> "Prompt":
        return replace(self, choices=choices)


def _seeming_risk(choice: Choice) -> float:
    """Return a choice's risk, with even odds for an ending that depends on solving the mystery."""
    risk = 0.0
    for outcome in choice.outcomes:
        if outcome.ending:
            risk += outcome.chance * (0.5 if outcome.secret_endings else 1 - outcome.wins)
    return risk
