"""The tables for players, their parts, their votes and their reminders."""

from sqlalchemy import BigInteger, Boolean, Column, Index, Integer, Table, Text, true

from bot.store.tables.base import flag, metadata, run_key, turn_key

votes = Table(
    "votes",
    metadata,
    *turn_key(),
    Column("player_id", BigInteger, primary_key=True),
    Column("option", Text, nullable=False),
    Column("revision", Integer, nullable=False),
    Index(None, "run_id", "turn", "revision"),
    sqlite_with_rowid=False,  # This stores a turn's votes together, so one read counts them.
)

standing_votes = Table(
    "standing_votes",
    metadata,
    run_key(),
    Column("player_id", BigInteger, primary_key=True),
    Column("setting", Text, primary_key=True),
    Column("choice", Text, nullable=False),
)

crew = Table(
    "crew",
    metadata,
    run_key(),
    Column("player_id", BigInteger, primary_key=True, index=True),
    Column("name", Text, nullable=False),
    Column("last_turn", Integer, nullable=False),
    Column("misses", Integer, nullable=False),
    Column("seated", Boolean, nullable=False, server_default=true()),
    Column("character", Text),
    Column("ambition", Text),
    flag("has_offered"),
    flag("fulfilled"),
    sqlite_with_rowid=False,
)

# Each row is a `Credit`: the player whom a turn names beside one character.
turn_credits = Table(
    "turn_credits",
    metadata,
    *turn_key(),
    Column("character", Text, primary_key=True),
    Column("player_id", BigInteger, nullable=False),
    Column("others", Integer, nullable=False),
    sqlite_with_rowid=False,
)

# Each row is a `PlayedPart`.
played_parts = Table(
    "played_parts",
    metadata,
    run_key(),
    Column("player_id", BigInteger, primary_key=True, index=True),
    Column("character", Text, primary_key=True),
    Column("character_name", Text, nullable=False),
    Column("lost", Boolean, nullable=False),
)

reminders = Table(
    "reminders",
    metadata,
    run_key(),
    Column("player_id", BigInteger, primary_key=True, index=True),
)

# A row records that the player has been shown the primer, which follows their first vote.
players = Table(
    "players",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
)
