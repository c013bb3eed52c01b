"""These types hold what the narrator remembers of a channel's earlier runs.

A memory affects only the text, never the rules. The bot stores it, so field names must not change.
"""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class PastRun:
    """This records how and where an earlier run ended."""

    driver: str
    """The label of the persona that the run was played with, or the pack's word for a driver."""
    ending: str
    won: bool
    day: int
    place: str
    progress: float
    """The fraction of the route that the run covered, from 0 to 1."""


@dataclass(frozen=True, slots=True)
class Memory:
    """A finished run passes this to the next run in its channel. It names no player."""

    runs: int
    """The number of runs that have ended so far."""
    last: PastRun
    wreck: PastRun | None
    """The latest run that was lost before the end of the route, or None if there is none."""
    lost_characters: tuple[str, ...] = ()
    """The names of the characters that these runs have lost, the latest last."""
