"""Messages that are waiting to be sent to Discord."""

from dataclasses import dataclass
from typing import Literal

OutboxKind = Literal[
    "post", "edit", "notice", "reminder", "warning", "debrief", "moved", "ping", "buried"
]
"""A "buried" item is a check of whether a turn has been buried, and sends nothing itself."""


@dataclass(frozen=True, slots=True)
class OutboxItem:
    """A message to send. The item only names it, and it is rendered when it is sent."""

    id: int
    run_id: str
    turn: int
    kind: OutboxKind
    channel_id: int
    requests: int
    """How many times the message was requested. If this rises during a send, it is sent again."""
    attempts: int
    not_before: float
    leased_until: float | None
    urgent: bool
    """Whether the run is live or solo. The messages of those runs are sent first."""
    queued_at: float
    """When it was first due. This never changes, however often it is asked for or tried."""
