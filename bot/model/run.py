"""A run: one game in one channel. Timestamps are Unix seconds.

Every click reads a run, so it is made of named tuples, which are quicker to build than frozen
dataclasses.
"""

from typing import Literal, NamedTuple, TypedDict

from bot.model.schedule import Schedule
from bot.model.server import DEFAULT_STALLED_AFTER
from bot.model.week import week_closes_at
from engine.language.locales import ENGLISH, Locale, Units

Status = Literal["open", "finished", "ended"]
"""A finished run reached one of its game's endings. An ended run was stopped before that."""

Role = Literal["host", "moderator"]

NOBODY = 0
"""This id replaces that of a person who has left or whose data has been erased."""


class GameSetup(NamedTuple):
    """Everything that the engine needs, besides the intents, to replay a run."""

    pack_hash: str
    rules: int
    family: str
    strategy: str
    leg_days: int
    seed: int
    memory: str | None = None
    """What the narrator knows about the channel's previous run, as JSON."""
    language: str = ENGLISH.language
    units: Units = ENGLISH.units


class Admission(NamedTuple):
    """Who may vote. A run with no role and no seats is open to everybody."""

    role_id: int | None = None
    seats: int | None = None
    bots: tuple[str, ...] = ()
    """The policy of each seated bot."""


class Presentation(NamedTuple):
    """How a run's turns are put to its channel."""

    blind: bool = False
    """Whether an open turn shows only how many have voted."""
    ping_role_id: int | None = None
    """The role that is mentioned when a turn opens."""


class VanName(NamedTuple):
    text: str
    by: int
    """Who typed the name, so that it can be erased with them."""


class Ranking(NamedTuple):
    """Whether a run's result counts, and where."""

    unranked_because: str | None = None
    """Why the run is unranked, as an English message, or None if it is ranked."""
    week: int | None = None
    """The weekly challenge that the run is playing. It is cleared once that week has closed."""

    @property
    def embargo_until(self) -> float | None:
        """When the seed may be revealed, or None if the run is not in a weekly challenge.

        Until then nothing may reveal it, because others are playing the same seed.
        """
        return None if self.week is None else week_closes_at(self.week)


class StallWatch(NamedTuple):
    """When a run counts as stalled, when it is next checked, and when it was warned."""

    stalled_after: int = DEFAULT_STALLED_AFTER
    """The server's setting is copied here, so that a run and its turn are enough to decide."""
    review_at: float | None = None
    """When the sweep should next check whether to warn the run or end it."""
    warned_at: float | None = None


class EndVote(NamedTuple):
    """The host's proposal to end the run, on which the crew is voting."""

    last_turn: int
    """The proposal lapses when this turn closes."""
    reason: str | None
    reason_by: int | None
    """Who typed the reason, so that it can be erased with them."""


class RunEnd(NamedTuple):
    """When a run stopped being open. Only a run that was ended early has a person and a reason."""

    at: float
    by: int | None = None
    reason: str | None = None
    """What somebody typed, or what the bot wrote in the run's language."""
    reason_by: int | None = None
    """Who typed the reason, if that was not whoever ended the run."""


class Run(NamedTuple):
    id: str
    guild_id: int | None
    """The server, or None for a run in a DM."""
    channel_id: int
    host_id: int
    setup: GameSetup
    schedule: Schedule
    admission: Admission
    ranking: Ranking
    stall: StallWatch
    started_at: float
    last_move_at: float
    host_seen_at: float
    status: Status = "open"
    turn: int = 1
    """The number of the latest turn. It never falls, even after an undo."""
    revision: int = 0
    """This rises with every change to what the run's messages should show."""
    in_lobby: bool = False
    paused_by: Role | None = None
    grid_origin: float | None = None
    """The run's first deadline. Later deadlines fall a whole number of periods after it."""
    unreachable: str | None = None
    """Why the channel refused the last message, or None if it accepted it."""
    broken: bool = False
    """Whether a bug made the last attempt to close the turn, or to render it, fail."""
    end_vote: EndVote | None = None
    end: RunEnd | None = None
    origin_id: str | None = None
    """The finished run of which undo or Continue made this copy, or None for an original."""
    presentation: Presentation = Presentation()
    van: VanName | None = None

    @property
    def solo(self) -> bool:
        return self.schedule.tempo == "solo"

    @property
    def locale(self) -> Locale:
        """The language and units of everything that the run posts. They never change."""
        return Locale(self.setup.language, self.setup.units)

    @property
    def is_weekly(self) -> bool:
        return self.ranking.week is not None


class RunChange(TypedDict, total=False):
    """The fields of a run that can change after it has been created."""

    channel_id: int
    host_id: int
    schedule: Schedule
    admission: Admission
    ranking: Ranking
    stall: StallWatch
    last_move_at: float
    host_seen_at: float
    status: Status
    turn: int
    revision: int
    in_lobby: bool
    paused_by: Role | None
    grid_origin: float | None
    unreachable: str | None
    broken: bool
    end_vote: EndVote | None
    end: RunEnd | None
    presentation: Presentation
    van: VanName | None
