"""What the narrator keeps of a channel's earlier runs. It never reaches the rules."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Fate:
    driver: str
    ending: str
    won: bool
    day: int
    place: str
    progress: float


@dataclass(frozen=True, slots=True)
class Memory:
    """What one run hands to the next in its channel. It names no player."""

    runs: int
    last: Fate
    wreck: Fate | None
    """The latest run that was lost on the way."""
