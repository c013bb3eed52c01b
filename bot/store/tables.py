"""The schema. A change here needs a revision in `migrations/`. Times are Unix seconds."""

from dataclasses import fields
from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    false,
    text,
    true,
)

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(referred_table_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    }
)


def columns_for(record: type[Any], table: Table) -> list[Column[Any]]:
    """In the order of the record's fields, so that a row is the record's arguments."""
    return [table.c[field.name] for field in fields(record)]


def _of_a_run() -> Column[str]:
    return Column("run_id", Text, ForeignKey("runs.id", ondelete="CASCADE"), primary_key=True)


def _of_a_turn(keyed: bool = True) -> tuple[Column[str], Column[int], ForeignKeyConstraint]:
    return (
        Column("run_id", Text, primary_key=keyed, nullable=False),
        Column("turn", Integer, primary_key=keyed, nullable=False),
        ForeignKeyConstraint(
            ["run_id", "turn"], ["turns.run_id", "turns.number"], ondelete="CASCADE"
        ),
    )


def _flag(name: str) -> Column[bool]:
    return Column(name, Boolean, nullable=False, server_default=false())


packs = Table(
    "packs",
    metadata,
    Column("hash", Text, primary_key=True),
    Column("source", Text, nullable=False),
    _flag("imported"),
)

runs = Table(
    "runs",
    metadata,
    Column("id", Text, primary_key=True),
    Column("guild_id", BigInteger),
    Column("channel_id", BigInteger, nullable=False),
    Column("host_id", BigInteger, nullable=False, index=True),
    Column("pack_hash", Text, ForeignKey("packs.hash"), nullable=False, index=True),
    Column("rules", Integer, nullable=False),
    Column("family", Text, nullable=False),
    Column("strategy", Text, nullable=False),
    Column("leg_days", Integer, nullable=False),
    Column("seed", Text, nullable=False),
    Column("unranked", Text),
    Column("held_until", Double, index=True),
    Column("tempo", Text, nullable=False),
    Column("every", Integer, nullable=False),
    Column("quorum", Text, nullable=False),
    Column("min_open", Integer, nullable=False),
    Column("lobby", Boolean, nullable=False),
    Column("status", Text, nullable=False),
    Column("turn", Integer, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("started_at", Double, nullable=False),
    Column("last_move_at", Double, nullable=False),
    Column("grid_origin", Double),
    Column("unreachable", Text),
    Column("ended_at", Double),
    Column("ended_by", BigInteger, index=True),
    Column("end_reason", Text),
    Column("times", Text),
    Column("timezone", Text),
    Column("quiet", Text),
    Column("role_id", BigInteger),
    Column("seats", Integer),
    Column("bots", Text),
    _flag("in_lobby"),
    Column("paused_by", Text),
    Column("host_seen_at", Double, nullable=False, server_default="0"),
    Column("motion_until", Integer),
    Column("stalled_after", Integer, nullable=False, server_default="259200"),
    Column("review_at", Double, index=True),
    Column("warned_at", Double),
    Column("memory", Text),
    _flag("broken"),
    Index(
        "one_open_run_a_channel",
        "channel_id",
        unique=True,
        sqlite_where=text("status = 'open'"),
        postgresql_where=text("status = 'open'"),
    ),
    Index(None, "channel_id", "started_at"),
    Index(None, "guild_id", "status"),
)

turns = Table(
    "turns",
    metadata,
    _of_a_run(),
    Column("number", Integer, primary_key=True),
    Column("page", Text, nullable=False),
    Column("digest", Text, nullable=False),
    Column("message_id", BigInteger),
    Column("reposts", Integer, nullable=False),
    Column("opened_at", Double),
    Column("deadline", Double),
    Column("due_at", Double, index=True),
    Column("parked", Boolean, nullable=False),
    Column("reopened", Boolean, nullable=False),
    Column("remind_at", Double, index=True),
    _flag("reminded"),
    Column("reminder_id", BigInteger),
    Column("bot_votes", Text),
    Column("news", Text),
    _flag("undone"),
    _flag("pictured"),
)

intents = Table(
    "intents",
    metadata,
    *_of_a_turn(),
    Column("position", Integer, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("value", Text, nullable=False),
)

closes = Table(
    "closes",
    metadata,
    *_of_a_turn(),
    Column("cause", Text, nullable=False),
    Column("option", Text, nullable=False),
    Column("votes", Integer, nullable=False),
    Column("runner_up", Integer, nullable=False),
    Column("roller_id", BigInteger),
    Column("closed_at", Double, nullable=False),
)

votes = Table(
    "votes",
    metadata,
    *_of_a_turn(),
    Column("player_id", BigInteger, primary_key=True),
    Column("option", Text, nullable=False),
    Column("revision", Integer, nullable=False),
    Index(None, "run_id", "turn", "revision"),
)

standing_votes = Table(
    "standing_votes",
    metadata,
    _of_a_run(),
    Column("player_id", BigInteger, primary_key=True),
    Column("setting", Text, primary_key=True),
    Column("choice", Text, nullable=False),
)

crew = Table(
    "crew",
    metadata,
    _of_a_run(),
    Column("player_id", BigInteger, primary_key=True, index=True),
    Column("name", Text, nullable=False),
    Column("last_turn", Integer, nullable=False),
    Column("misses", Integer, nullable=False),
    Column("seated", Boolean, nullable=False, server_default=true()),
)

reminders = Table(
    "reminders",
    metadata,
    _of_a_run(),
    Column("player_id", BigInteger, primary_key=True, index=True),
)

servers = Table(
    "servers",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("channels", Text),
    Column("starters", Text),
    Column("tempo", Text),
    Column("times", Text),
    Column("timezone", Text),
    Column("stalled_after", Integer, nullable=False, server_default="259200"),
    Column("auto_end", Integer),
    Column("removed_at", Double, index=True),
    Column("listed_as", Text),
)

deeds = Table(
    "deeds",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("guild_id", BigInteger, nullable=False),
    Column("run_id", Text),
    Column("done_at", Double, nullable=False, index=True),
    Column("actor_id", BigInteger, index=True),
    Column("action", Text, nullable=False),
    Column("subject_id", BigInteger, index=True),
    Column("reason", Text),
    Index(None, "guild_id", "id"),
)

players = Table(
    "players",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
)

interactions = Table(
    "interactions",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("handled_at", Double, nullable=False, index=True),
)

outbox = Table(
    "outbox",
    metadata,
    # On PostgreSQL every vote uses up an id. SQLite's integers are 64 bits anyway.
    Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    *_of_a_turn(keyed=False),
    Column("kind", Text, nullable=False),
    Column("channel_id", BigInteger, nullable=False, index=True),
    Column("requests", Integer, nullable=False),
    Column("attempts", Integer, nullable=False),
    Column("not_before", Double, nullable=False, index=True),
    Column("leased_until", Double),
    _flag("urgent"),
    Index(None, "urgent", "not_before"),
    Index("one_row_a_message", "run_id", "turn", "kind", unique=True),
)

results = Table(
    "results",
    metadata,
    _of_a_run(),
    Column("ending", Text, nullable=False),
    Column("won", Boolean, nullable=False),
    Column("score", Integer, nullable=False),
)

debriefs = Table(
    "debriefs",
    metadata,
    _of_a_run(),
    Column("due_at", Double, index=True),
    Column("failures", Integer, nullable=False),
    Column("findings", Text),
)

laurels = Table(
    "laurels",
    metadata,
    _of_a_run(),
    Column("player_id", BigInteger, primary_key=True, index=True),
    Column("rolls", Integer, nullable=False),
    Column("luck", Double, nullable=False),
    Column("titles", Text, nullable=False),
)

installation = Table(
    "installation",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

weeks = Table(
    "weeks",
    metadata,
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("pack_hash", Text, ForeignKey("packs.hash"), nullable=False, index=True),
    Column("family", Text, nullable=False),
    Column("strategy", Text, nullable=False),
    Column("leg_days", Integer, nullable=False),
    Column("seed", Text, nullable=False),
)

attempts = Table(
    "attempts",
    metadata,
    Column("week", Integer, primary_key=True),
    Column("token", Text, primary_key=True),
    Column("run_id", Text),
)

entries = Table(
    "entries",
    metadata,
    _of_a_run(),
    Column("week", Integer, nullable=False),
    Column("guild_id", BigInteger, index=True),
    Column("crew_size", Integer),
    Column("score", Integer),
    Index(None, "week", "score"),
)

markers = Table(
    "markers",
    metadata,
    _of_a_run(),
    Column("guild_id", BigInteger, nullable=False, index=True),
    Column("pack", Text, nullable=False),
    Column("progress", Double, nullable=False),
    Column("day", Integer, nullable=False),
    Column("place", Text, nullable=False),
    Column("cause", Text, nullable=False),
    Column("raised_at", Double, nullable=False),
    Column("epitaph", Text),
)

epitaph_votes = Table(
    "epitaph_votes",
    metadata,
    Column("run_id", Text, ForeignKey("markers.run_id", ondelete="CASCADE"), primary_key=True),
    Column("player_id", BigInteger, primary_key=True, index=True),
    Column("choice", Integer, nullable=False),
)
