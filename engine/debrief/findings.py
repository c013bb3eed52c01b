"""The results of a debrief, as plain values that can be stored."""

from dataclasses import dataclass
from typing import Literal

from engine.rules.intents import Setting


@dataclass(frozen=True, slots=True)
class Decision:
    turn: int
    """The number of the turn, counted from 1 along the run's intents."""
    day: int
    chosen: str
    chance: float
    """The chance of winning at the start of the turn, given good play from there.

    If the debrief has a `best_score`, this is the expected score as a share of that.
    """
    options: dict[str, float]
    """The `chance` after each option. Small differences between these are noise."""
    roll_luck: float | None
    """How lucky the roll was, or None if no roll decided the outcome.

    It is 1 for the best outcome or 0 for any other, less the chance of the best outcome.
    """
    clearly_best: str | None = None
    """The option that beat every other by more than noise, or None if none did."""


@dataclass(frozen=True, slots=True)
class TurningPoint:
    turn: int
    day: int
    kind: Literal["decision", "luck", "stretch"]
    """A stretch is a pace or a diet that was held from this turn on, and judged as one decision."""
    points: int
    """The change in the chance of winning, in percentage points, or else in the score."""
    error: int
    """The standard error of `points`."""
    better: str | None
    """The id of the option that would have done better, or None for luck or a stretch."""
    text: str
    last_turn: int | None = None
    """The last turn of a stretch. This and the fields below are None for the other kinds."""
    last_day: int | None = None
    setting: Setting | None = None
    held: str | None = None
    """The id of the pace or the diet."""


@dataclass(frozen=True, slots=True)
class Fall:
    """A large fall in the plotted chance that no turning point accounts for."""

    turn: int
    day: int
    last_turn: int
    last_day: int
    points: int
    """The change in the plotted chance, which has not been confirmed on fresh samples."""
    text: str


@dataclass(frozen=True, slots=True)
class Debrief:
    won: bool
    last_day: int
    decisions: tuple[Decision, ...]
    turning_points: tuple[TurningPoint, ...]
    """There are at most three turning points, in the order in which they happened."""
    luck_decided: bool
    verdict: str
    best_score: int | None = None
    """The best score that the run or a sampled future made, or None if it is judged by winning."""
    falls: tuple[Fall, ...] = ()
