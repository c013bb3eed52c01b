"""The records of a finished run: its result, its roadside marker and its players' awards."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum


@dataclass(frozen=True, slots=True)
class Result:
    run_id: str
    ending: str
    """The ending's title in English, whatever the run's language."""
    won: bool
    score: int


@dataclass(frozen=True, slots=True)
class Marker:
    """A roadside marker, which later runs in the server pass where this one was lost.

    Text that comes from the pack is kept in English, whatever the run's language.
    """

    run_id: str
    guild_id: int
    pack: str
    """This is the pack's name, not its hash, so the marker appears in later versions too."""
    progress: float
    day: int
    place: str
    cause: str
    raised_at: float
    epitaph: str | None = None
    epitaph_by: int | None = None
    """Who wrote the epitaph, or None if it is one of the pack's."""


class Title(StrEnum):
    BEST_CALLS = "best_calls"
    UNLUCKIEST = "unluckiest"
    LUCKIEST = "luckiest"
    DISSENTER = "dissenter"
    EVER_PRESENT = "ever_present"


@dataclass(frozen=True, slots=True)
class PlayerAward:
    """One person's dice luck and titles in one run."""

    run_id: str
    player_id: int
    rolls: int
    luck: float
    """How many more of their rolls succeeded than the odds promised."""
    titles: tuple[Title, ...]


@dataclass(frozen=True, slots=True)
class TurnVotes:
    """Who voted for what on one turn of a run's history."""

    votes: dict[int, str]
    roller_id: int | None


@dataclass(frozen=True, slots=True)
class HistoryScope:
    """Which finished runs one person may see in a history."""

    guild_id: int | None
    player_id: int
    channels: Collection[int]
    """The channels whose runs they see."""
    if_in_crew: Collection[int] = ()
    """The channels of which they see only the runs that they played in."""
