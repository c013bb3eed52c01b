"""Converting between the model's types and the flat rows of `runs`, `turns` and `servers`.

Lists are stored as comma-joined text, and a seed as decimal text because SQL's integers are signed.
"""

from collections.abc import Iterable, Mapping, Sequence
from datetime import time
from functools import lru_cache
from operator import itemgetter
from typing import Any

from bot.model.run import (
    Admission,
    EndVote,
    GameSetup,
    Presentation,
    Ranking,
    Run,
    RunEnd,
    StallWatch,
    VanName,
)
from bot.model.schedule import QuietHours, QuorumRule, Schedule
from bot.model.server import Server, Starters
from bot.model.turn import Turn
from bot.model.week import week_at
from bot.store import tables

Columns = dict[str, Any]

CACHED_SCHEDULES = 1000
"""Most runs share a few schedules, so each is built once and not for every click."""

RUN_COLUMNS = tuple(tables.runs.c)
TURN_COLUMNS = tuple(tables.turns.c)

_RUN_NAMES = tuple(column.name for column in RUN_COLUMNS)
_TURN_NAMES = tuple(column.name for column in TURN_COLUMNS)
_TURN_FIELDS = itemgetter(*map(_TURN_NAMES.index, Turn._fields))
_TURN_LISTS = ("bot_votes", "withheld")
_BOT_VOTES, _WITHHELD = map(Turn._fields.index, _TURN_LISTS)
_SCHEDULE_FIELDS = itemgetter(*Schedule._fields)
_ONLY_MODERATORS = "moderators"


def to_run(values: Sequence[Any]) -> Run:
    """Build a run from the values of `RUN_COLUMNS`."""
    row = dict(zip(_RUN_NAMES, values, strict=True))
    # `motion_until` stores the last turn of an end vote. `end_reason` holds that vote's reason
    # while the run is open, and the reason for ending the run afterwards.
    has_end_vote = row["motion_until"] and row["status"] == "open"
    reason = row["end_reason"], row["reason_by"]
    # The week is not stored. `held_until` is when it closes, which is the start of the next week.
    return Run(
        id=row["id"],
        guild_id=row["guild_id"],
        channel_id=row["channel_id"],
        host_id=row["host_id"],
        setup=_to_setup(row),
        schedule=_to_schedule(_SCHEDULE_FIELDS(row)),
        admission=Admission(row["role_id"], row["seats"], split(row["bots"])),
        ranking=Ranking(row["unranked"], row["held_until"] and week_at(row["held_until"]) - 1),
        stall=StallWatch(row["stalled_after"], row["review_at"], row["warned_at"]),
        started_at=row["started_at"],
        last_move_at=row["last_move_at"],
        host_seen_at=row["host_seen_at"],
        status=row["status"],
        turn=row["turn"],
        revision=row["revision"],
        in_lobby=row["in_lobby"],
        paused_by=row["paused_by"],
        grid_origin=row["grid_origin"],
        unreachable=row["unreachable"],
        broken=row["broken"],
        origin_id=row["origin_id"],
        end_vote=EndVote(row["motion_until"], *reason) if has_end_vote else None,
        end=RunEnd(row["ended_at"], row["ended_by"], *reason) if row["ended_at"] else None,
        presentation=Presentation(row["blind"], row["ping_role_id"]),
        van=VanName(row["van_name"], row["van_named_by"]) if row["van_name"] else None,
    )


def run_columns(fields: Mapping[str, Any]) -> Columns:
    """Flatten some or all of a run's fields into the columns that store them."""
    columns: Columns = {}
    for name, value in fields.items():
        if value is None and name in _COLUMNS_TO_CLEAR:
            columns = dict.fromkeys(_COLUMNS_TO_CLEAR[name]) | columns
        else:
            columns |= _field_columns(name, value)
    return columns


def _field_columns(name: str, value: object) -> Columns:
    match value:
        case GameSetup():
            return value._asdict() | {"seed": str(value.seed)}
        case Schedule():
            return _schedule_columns(value)
        case Admission():
            return value._asdict() | {"bots": join(value.bots)}
        case Ranking():
            return {"unranked": value.unranked_because, "held_until": value.embargo_until}
        case StallWatch() | Presentation():
            return value._asdict()
        case VanName():
            return {"van_name": value.text, "van_named_by": value.by}
        case EndVote():
            return {"motion_until": value.last_turn} | _reason_columns(value)
        case RunEnd():
            return {"ended_at": value.at, "ended_by": value.by} | _reason_columns(value)
    return {name: value}


_COLUMNS_TO_CLEAR = {
    "end_vote": ("motion_until", "end_reason", "reason_by"),
    "end": ("ended_at", "ended_by", "end_reason", "reason_by"),
    "van": ("van_name", "van_named_by"),
}


def to_turn(values: Sequence[Any]) -> Turn:
    """Build a turn from the values of `TURN_COLUMNS`."""
    fields = list(_TURN_FIELDS(values))
    fields[_BOT_VOTES], fields[_WITHHELD] = split(fields[_BOT_VOTES]), split(fields[_WITHHELD])
    return Turn._make(fields)


def turn_columns(fields: Mapping[str, Any]) -> Columns:
    """Convert some or all of a turn's fields into the columns that store them."""
    return {name: join(value) if name in _TURN_LISTS else value for name, value in fields.items()}


def to_server(row: Mapping[Any, Any]) -> Server:
    starters = row["starters"]
    role_id = None if starters in (None, _ONLY_MODERATORS) else int(starters)
    return Server(**row)._replace(
        channels=tuple(map(int, split(row["channels"]))),
        starters=Starters(role_id) if starters else None,
        times=_to_times(row["times"]),
    )


def server_columns(server: Server) -> Columns:
    starters = server.starters
    return server._asdict() | {
        "channels": join(server.channels),
        "starters": str(starters.role_id or _ONLY_MODERATORS) if starters else None,
        "times": _join_times(server.times),
    }


def split(text: str | None) -> tuple[str, ...]:
    return tuple(text.split(",")) if text else ()


def join(items: Iterable[object]) -> str | None:
    return ",".join(map(str, items)) or None


def _to_setup(row: Columns) -> GameSetup:
    settings = row["family"], row["strategy"], row["leg_days"]
    telling = row["memory"], row["language"], row["units"]
    return GameSetup(row["pack_hash"], row["rules"], *settings, int(row["seed"]), *telling)


@lru_cache(CACHED_SCHEDULES)
def _to_schedule(values: tuple[Any, ...]) -> Schedule:
    row = dict(zip(Schedule._fields, values, strict=True))
    quorum = row["quorum"]
    return Schedule(
        tempo=row["tempo"],
        every=row["every"],
        quorum=int(quorum) if quorum.isdigit() else QuorumRule(quorum),
        min_open=row["min_open"],
        lobby=row["lobby"],
        times=_to_times(row["times"]),
        timezone=row["timezone"],
        quiet=QuietHours(*_to_times(row["quiet"])) if row["quiet"] else None,
        days=tuple(map(int, split(row["days"]))),
    )


def _schedule_columns(schedule: Schedule) -> Columns:
    return schedule._asdict() | {
        "quorum": str(schedule.quorum),
        "times": _join_times(schedule.times),
        "quiet": _join_times(schedule.quiet or ()),
        "days": join(schedule.days),
    }


def _to_times(text: str | None) -> tuple[time, ...]:
    return tuple(map(time.fromisoformat, split(text)))


def _join_times(times: Iterable[time]) -> str | None:
    return join(f"{each:%H:%M}" for each in times)


def _reason_columns(end: EndVote | RunEnd) -> Columns:
    return {"end_reason": end.reason, "reason_by": end.reason_by}
