"""Prompts, with every cost and chance as it stands for the crew.

`apply` only picks one of the outcomes listed here, so what is shown is what happens.
The classes that every turn builds are not dataclasses, because mypyc does not compile the
`__init__` that a dataclass generates.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from copy import copy
from typing import Literal, NamedTuple

from mypy_extensions import mypyc_attr

from engine.pack.roads.graph import Way
from engine.pack.roads.road import Road
from engine.pack.schema.characters import Character, Fall
from engine.pack.schema.influences import Persona
from engine.pack.schema.mystery import Mystery
from engine.pack.schema.route import Crossing, Place, Shop, Town
from engine.pack.schema.scenes import Activity, Effect, Option, Scene
from engine.pack.schema.store import Outfitting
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
Source = Scene | Town | Shop | Crossing | Mystery | Outfitting | Fall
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


@mypyc_attr(serializable=True)
class Outcome:
    """One possible result of a choice. Only the code that prices it may modify it."""

    def __init__(
        self,
        chance: float,
        text: Lines,
        effect: Effect | None = None,
        changes: Changes = (),
        no_room_for: tuple[str, ...] = (),
        time: TimeCost | None = None,
    ) -> None:
        self.chance = chance
        self.text = text
        self.effect = effect
        """The pack's effect, if any. Its notes, scenes, act and odds are applied unchanged."""
        self.changes = changes
        self.no_room_for = no_room_for
        self.time = time
        self.clue = False
        self.finding = False
        self.witness: Profile | None = None
        self.party: tuple[PartyChange, ...] = ()
        self.was_right: bool | None = None
        """Whether an accusation is shown to be right, or None if this outcome does not show it."""
        self.win_chance: float | None = None
        """The chance of then beating the boss. It is None until the crew has arrived there."""
        self.ending: str | None = None
        self.wins = 0.0
        """The chance that `ending` is a win. It is 0 or 1 unless there are `secret_endings`."""
        self.secret_endings: Mapping[Solution, str] | None = None
        """The ending for each answer to the mystery, if they differ. `ending` is the likeliest."""
        self.out_of_time = False
        """Whether `ending` comes because the delay would outlast the calendar."""
        self.fall = False
        """Whether a character takes the fall for an outcome that would otherwise end the run."""
        self.fatal_meters: tuple[str, ...] = ()
        """The meters that the outcome takes to their worst."""
        self.stops_short: tuple[str, ...] = ()

    @property
    def is_in_doubt(self) -> bool:
        """Whether players are not told if `ending` is a win or a loss."""
        return bool(self.secret_endings or (self.effect and self.effect.sealed))

    @property
    def ends_by_a_meter(self) -> bool:
        """Whether a meter ends the run here, and not an ending that the pack has written."""
        return bool(self.fatal_meters) and not (self.effect and self.effect.ends_the_run)


class Pricing(ABC):
    """Something that can price a choice's outcomes when they are first looked at."""

    @abstractmethod
    def outcomes_of(self, choice: "Choice") -> tuple[Outcome, ...]: ...


@mypyc_attr(serializable=True)
class Choice:
    """An option that the crew can take."""

    def __init__(
        self,
        name: str,
        label: str,
        priced: tuple[Outcome, ...] | Pricing,
        cost: Changes = (),
        attempt: Attempt | None = None,
        option: Option | None = None,
        who: Character | None = None,
        knack_of: Character | None = None,
        persona: Persona | None = None,
        sets: Switch | None = None,
        suspect: Profile | None = None,
        trip: Trip | None = None,
    ) -> None:
        self.id = name
        self.label = label
        self.priced = priced
        """The outcomes, or what will price them if nobody has looked at them yet."""
        self.cost = cost
        self.attempt = attempt
        """The dice check, if there is one. The outcomes are then success and failure."""
        self.option = option
        """The pack's option, unless the rules made this choice up themselves."""
        self.who = who
        """The character that the choice's text and effects mean by "who"."""
        self.knack_of = knack_of
        """The character whose knack this choice spends."""
        self.persona = persona
        self.sets = sets
        self.suspect = suspect
        """The suspect that this choice accuses, if any.

        Two outcomes are then being right and being wrong, with the chances that the clues imply.
        """
        self.trip = trip

    @property
    def outcomes(self) -> tuple[Outcome, ...]:
        priced = self.priced
        if isinstance(priced, tuple):
            return priced
        outcomes = self.priced = priced.outcomes_of(self)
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
        changed = copy(self)
        changed.priced, changed.attempt = outcomes, attempt
        return changed


class Locked(NamedTuple):
    """An option that the crew cannot afford, with what it requires, or a camp in its cooldown."""

    label: str
    needs: Changes
    days_to_wait: int = 0


@mypyc_attr(serializable=True)
class Prompt:
    """A question for the crew."""

    def __init__(
        self,
        kind: PromptKind,
        subject: str,
        title: str,
        text: tuple[str, ...],
        choices: list[Choice],
        preferred: str | None,
        locked: list[Locked],
        clocks: tuple[Clock, ...],
        final: bool,
        source: Source | None,
    ) -> None:
        self.kind = kind
        self.subject = subject
        self.title = title
        self.text = text
        """The sentences that fit, one of which is shown. Only `{place}` is yet to be filled in."""
        self.choices = choices
        self.preferred = preferred
        """The id of the choice that is the default unless another is safer."""
        self.locked = locked
        self.clocks = clocks
        self.final = final
        """Whether the final roll against the boss follows this prompt, whatever is chosen."""
        self.source = source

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

    def with_choices(self, choices: list[Choice]) -> "Prompt":
        changed = copy(self)
        changed.choices = choices
        return changed


def _seeming_risk(choice: Choice) -> float:
    """Return a choice's risk, with even odds for an ending that depends on solving the mystery."""
    risk = 0.0
    for outcome in choice.outcomes:
        if outcome.ending:
            risk += outcome.chance * (0.5 if outcome.is_in_doubt else 1 - outcome.wins)
    return risk
