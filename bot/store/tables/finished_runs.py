"""The tables for finished runs: results, debriefs, awards and roadside markers."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Integer,
    LargeBinary,
    Table,
    Text,
)

from bot.store.tables.base import metadata, run_key

results = Table(
    "results",
    metadata,
    run_key(),
    Column("ending", Text, nullable=False),
    Column("won", Boolean, nullable=False),
    Column("score", Integer, nullable=False),
)

debriefs = Table(
    "debriefs",
    metadata,
    run_key(),
    Column("due_at", Double, index=True),
    Column("failures", Integer, nullable=False),
    Column("findings", Text),
)

# Each row is a `PlayerAward`: one player's luck and titles in one run.
player_awards = Table(
    "laurels",
    metadata,
    run_key(),
    Column("player_id", BigInteger, primary_key=True, index=True),
    Column("rolls", Integer, nullable=False),
    Column("luck", Double, nullable=False),
    Column("titles", Text, nullable=False),
)

markers = Table(
    "markers",
    metadata,
    run_key(),
    Column("guild_id", BigInteger, nullable=False, index=True),
    Column("pack", Text, nullable=False),
    Column("progress", Double, nullable=False),
    Column("day", Integer, nullable=False),
    Column("place", Text, nullable=False),
    Column("cause", Text, nullable=False),
    Column("raised_at", Double, nullable=False),
    Column("epitaph", Text),
    Column("epitaph_by", BigInteger),
)

written_epitaphs = Table(
    "written_epitaphs",
    metadata,
    Column("run_id", Text, ForeignKey("markers.run_id", ondelete="CASCADE"), primary_key=True),
    Column("choice", Integer, primary_key=True),
    Column("player_id", BigInteger, nullable=False, index=True),
    Column("text", Text, nullable=False),
)

epitaph_votes = Table(
    "epitaph_votes",
    metadata,
    Column("run_id", Text, ForeignKey("markers.run_id", ondelete="CASCADE"), primary_key=True),
    Column("player_id", BigInteger, primary_key=True, index=True),
    Column("choice", Integer, nullable=False),
)

page_archives = Table(
    "page_archives",
    metadata,
    run_key(),
    Column("due_at", Double, index=True),
    Column("pages", LargeBinary),
)
