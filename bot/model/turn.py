"""A turn: one vote on one prompt. Timestamps are Unix seconds."""

from typing import Literal, NamedTuple, TypedDict

CloseCause = Literal["deadline", "quorum", "next", "moderator"]
News = Literal["host", "tempo", "extended", "resumed", "undone", "restored", "imported"]


class Turn(NamedTuple):
    run_id: str
    number: int
    page: str
    """The narrated turn as JSON. A click is answered from this, without running the engine."""
    digest: str
    """The digest of the engine's state, which is used to detect a replay that differs."""
    message_id: int | None = None
    reposts: int = 0
    """How many times the message has been posted again after somebody deleted it."""
    opened_at: float | None = None
    """When the turn's clock started, or None while its message has not been delivered."""
    deadline: float | None = None
    due_at: float | None = None
    """When the sweep should close the turn: at the deadline, or earlier once it has its quorum."""
    parked: bool = False
    """Whether the clock has stopped because nobody voted. The next vote restarts it."""
    reopened: bool = False
    """Whether the turn was given more time because it fell due during an outage."""
    remind_at: float | None = None
    reminded: bool = False
    reminder_id: int | None = None
    """The id of the reminder's message, which is deleted when the turn closes."""
    bot_votes: tuple[str, ...] = ()
    """The option that each seated bot chose, in the order of the seats."""
    news: News | None = None
    """The latest change to the run, which this turn's message announces."""
    undone: bool = False
    """Whether an undo has taken the turn out of the run's history."""
    pictured: bool = False
    """Whether the message was posted with its picture."""
    extended: bool = False
    """Whether a moderator has extended the turn, which no change of tempo may cut short."""
    picture_id: int | None = None
    """The id of the picture's attachment, which an edit must name to keep the picture.

    It is None if the message has no picture, or was posted by a release that did not store the id.
    """
    withheld: tuple[str, ...] = ()
    """The options that are off the ballot, because they are knacks that nobody has offered."""
    ping_id: int | None = None
    """The id of the message that pinged the run's role, which is deleted when the turn closes."""
    move_at: float | None = None
    """When the sweep should check whether other messages have buried the turn."""
    moved: bool = False
    """Whether the turn has been posted again for being buried, which happens only once."""
    buried_id: int | None = None
    """The id of the buried message, until it has been deleted."""
    marker_id: str | None = None
    """The marker that this turn passes, if a crew wrote its epitaph. A page holds no such text."""


class TurnChange(TypedDict, total=False):
    """The fields of a turn that can change after it has been created."""

    message_id: int | None
    reposts: int
    opened_at: float | None
    deadline: float | None
    due_at: float | None
    parked: bool
    reopened: bool
    remind_at: float | None
    reminded: bool
    reminder_id: int | None
    bot_votes: tuple[str, ...]
    news: News | None
    pictured: bool
    extended: bool
    picture_id: int | None
    withheld: tuple[str, ...]
    ping_id: int | None
    move_at: float | None
    moved: bool
    buried_id: int | None


class Close(NamedTuple):
    """How a turn was decided."""

    run_id: str
    turn: int
    cause: CloseCause
    option: str
    votes: int
    runner_up: int
    """The number of votes for the option that came second."""
    roller_id: int | None
    """The voter who is named as rolling the dice."""
    closed_at: float
