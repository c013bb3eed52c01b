"""Records of what happened. The narration reads them, and the rules never do."""

from dataclasses import dataclass
from typing import Literal

from engine.pack.schema.endings import Ending
from engine.pack.schema.influences import Hour, Influence, Note, Order, Terrain, Weather
from engine.pack.schema.meters import Band, Meter
from engine.pack.schema.mystery import Trait
from engine.pack.schema.plot import Act, Document
from engine.pack.schema.route import Place, Region, Season
from engine.pack.schema.scenes import Activity, Card, Part
from engine.rules.intents import Setting
from engine.rules.model.case import Profile
from engine.rules.model.dice import Roll
from engine.rules.model.prompts import Choice, Outcome, Prompt

DayKind = Literal["Travel", "Partial", "NonTravel"]


class Resolved:
    """An option was chosen, and one of its outcomes happened."""

    def __init__(self, prompt: Prompt, choice: Choice, outcome: Outcome, mile: float) -> None:
        self.prompt = prompt
        self.choice = choice
        self.outcome = outcome
        self.mile = mile
        self.roll: Roll | None = None
        self.draw: float | None = None
        """At a crossing, the random number in [0, 1) that picked among the outcomes in order."""
        self.text: tuple[str, ...] = ()
        """The outcome's sentences that fitted. Only `{place}` is still to be filled in."""
        self.by_order = False
        """Whether a standing order made the choice."""


@dataclass(slots=True)
class SettingChanged:
    setting: Setting
    to: Influence


@dataclass(slots=True)
class OrderStarted:
    order: Order


@dataclass(slots=True)
class Lapsed:
    """An order or a note expired."""

    rule: Order | Note


@dataclass(slots=True)
class BrokeDown:
    part: Part
    damage: int


@dataclass(slots=True)
class Reached:
    stop: Place
    text: tuple[str, ...]
    """The sentences that fitted the arrival. A town or a crossing has its prompt instead."""


@dataclass(slots=True)
class Met:
    """A card was drawn."""

    card: Card


@dataclass(slots=True)
class Clued:
    """A clue revealed one trait of the culprit."""

    trait: Trait


@dataclass(slots=True)
class Testified:
    """A suspect said that the culprit has this trait. It is false if the suspect is the liar."""

    witness: Profile
    trait: Trait


@dataclass(slots=True)
class Proved:
    """A finding gave the crew this note."""

    note: Note


@dataclass(slots=True)
class Found:
    """A document became readable."""

    document: Document


@dataclass(slots=True)
class ActBegan:
    act: Act


@dataclass(slots=True)
class Unmasked:
    """The crew accused the real culprit."""

    culprit: Profile


@dataclass(slots=True)
class BandChanged:
    meter: Meter
    band: Band
    worse: bool


@dataclass(slots=True)
class StoppedShort:
    """A meter would have ended the run without warning, and was held one point from its worst."""

    meter: Meter


@dataclass(slots=True)
class Marked:
    """An event that has no data apart from its name."""

    what: Literal["out_of_food", "endgame", "shave", "kept_moving", "arrived"]


@dataclass(slots=True)
class Verdict:
    """The final roll against the boss. The crew wins if `draw` is below `win_chance`."""

    win_chance: float
    draw: float


@dataclass(slots=True)
class Ended:
    ending: Ending


@dataclass(slots=True)
class DayRecord:
    """One day, with the events that happened during it."""

    number: int
    region: Region | None
    season: Season | None
    weather: Weather | None
    terrain: Terrain | None
    hour: Hour | None
    events: list["Event"]
    kind: DayKind
    activity: Activity | None
    miles: float
    odometer: float
    feels_like: float | None
    stock: dict[str, float]
    """The amount of each meter and item at the end of the day."""


Event = (
    DayRecord
    | Resolved
    | SettingChanged
    | OrderStarted
    | Lapsed
    | BrokeDown
    | Reached
    | Met
    | Clued
    | Testified
    | Proved
    | Found
    | ActBegan
    | Unmasked
    | BandChanged
    | StoppedShort
    | Marked
    | Verdict
    | Ended
)
