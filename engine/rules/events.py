"""What happened. Events feed narration and are never read back by the rules."""

from dataclasses import dataclass
from typing import Literal

from engine.pack.finale import Ending
from engine.pack.influences import Influence, Note, Order, Weather
from engine.pack.road import Crossing, Region, Town
from engine.pack.scenes import Activity, Card, Part
from engine.pack.stock import Band, Meter
from engine.rules.dice import Roll
from engine.rules.intents import Setting
from engine.rules.prompts import Choice, Outcome, Prompt

DayKind = Literal["Travel", "Partial", "NonTravel"]


@dataclass(slots=True)
class Resolved:
    prompt: Prompt
    choice: Choice
    outcome: Outcome
    roll: Roll | None
    mile: float


@dataclass(slots=True)
class SettingChanged:
    setting: Setting
    to: Influence


@dataclass(slots=True)
class OrderStarted:
    order: Order


@dataclass(slots=True)
class Lapsed:
    rule: Order | Note


@dataclass(slots=True)
class BrokeDown:
    part: Part
    damage: int


@dataclass(slots=True)
class Reached:
    stop: Town | Crossing


@dataclass(slots=True)
class Met:
    card: Card


@dataclass(slots=True)
class BandChanged:
    meter: Meter
    band: Band
    worse: bool


@dataclass(slots=True)
class StoppedShort:
    meter: Meter


@dataclass(slots=True)
class Marked:
    """A moment that has no details of its own."""

    what: Literal["out_of_food", "endgame", "shave", "kept_moving", "arrived"]


@dataclass(slots=True)
class Verdict:
    win_chance: float
    draw: float


@dataclass(slots=True)
class Ended:
    ending: Ending


@dataclass(slots=True)
class DayRecord:
    number: int
    region: Region
    weather: Weather
    terrain: Influence
    events: list["Event"]
    kind: DayKind = "Travel"
    activity: Activity | None = None
    miles: float = 0
    odometer: float = 0


Event = (
    DayRecord
    | Resolved
    | SettingChanged
    | OrderStarted
    | Lapsed
    | BrokeDown
    | Reached
    | Met
    | BandChanged
    | StoppedShort
    | Marked
    | Verdict
    | Ended
)
