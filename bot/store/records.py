"""Rows as the rest of the bot sees them. Each field is the column of the same name."""

from dataclasses import dataclass
from typing import Literal

Tempo = Literal["campaign", "live", "solo"]
Status = Literal["open", "finished", "ended"]
Cause = Literal["deadline", "quorum", "next"]
ParcelKind = Literal["post", "edit", "notice"]


@dataclass(frozen=True, slots=True)
class Run:
    id: str
    guild_id: int | None
    channel_id: int
    host_id: int
    pack_hash: str
    rules: int
    family: str
    strategy: str
    leg_days: int
    seed: str
    """In decimal, because SQL's integers are signed."""
    unranked: str | None
    """Why, if it is."""
    tempo: Tempo
    every: int
    quorum: str
    min_open: int
    gathers: bool
    """The first turn waits for its deadline, so that people can arrive."""
    started_at: float
    last_move_at: float
    status: Status = "open"
    turn: int = 1
    revision: int = 0
    """Rises with every change to what its messages should show."""
    grid_origin: float | None = None
    unreachable: str | None = None
    """Why its channel last refused a message."""
    ended_at: float | None = None
    ended_by: int | None = None
    end_reason: str | None = None

    @property
    def solo(self) -> bool:
        return self.tempo == "solo"


@dataclass(frozen=True, slots=True)
class Turn:
    run_id: str
    number: int
    page: str
    digest: str
    message_id: int | None = None
    reposts: int = 0
    opened_at: float | None = None
    deadline: float | None = None
    due_at: float | None = None
    """When the sweep must look at it: the deadline, or earlier once it has its quorum."""
    parked: bool = False
    reopened: bool = False


@dataclass(frozen=True, slots=True)
class Close:
    run_id: str
    turn: int
    cause: Cause
    option: str
    votes: int
    runner_up: int
    roller_id: int | None
    closed_at: float


@dataclass(frozen=True, slots=True)
class Parcel:
    """An outbox row. It names what to send; the message is drawn up when it is sent."""

    id: int
    run_id: str
    turn: int
    kind: ParcelKind
    channel_id: int
    requests: int
    attempts: int
    not_before: float
    leased_until: float | None
