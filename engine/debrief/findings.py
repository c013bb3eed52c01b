"""The results of a debrief, as plain values that can be stored."""

from dataclasses import dataclass
from typing import Literal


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
    kind: Literal["decision", "luck"]
    points: int
    """The change in the chance of winning, in percentage points, or else in the score."""
    error: int
    """The standard error of `points`."""
    better: str | None
    """The id of the option that would have done better, or None if this was luck."""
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
