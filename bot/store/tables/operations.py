"""The tables for the installation, servers, the audit log, interactions and the outbox."""

from sqlalchemy import BigInteger, Column, Double, Index, Integer, Table, Text

from bot.store.tables.base import flag, metadata, turn_key

# This holds named values for the whole installation, such as its secret.
installation = Table(
    "installation",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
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
    flag("own_words"),
    Column("language", Text),
    Column("units", Text),
)

# This is the audit log. Each row is an `AuditEntry`.
audit_entries = Table(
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
    Column("reason_by", BigInteger, index=True),
    Index(None, "guild_id", "id"),
)

exclusions = Table(
    "exclusions",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("token", Text, primary_key=True),
    Column("player_id", BigInteger, index=True),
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
    *turn_key(keyed=False),
    Column("kind", Text, nullable=False),
    Column("channel_id", BigInteger, nullable=False, index=True),
    Column("requests", Integer, nullable=False),
    Column("attempts", Integer, nullable=False),
    Column("not_before", Double, nullable=False),
    Column("leased_until", Double),
    flag("urgent"),
    Column("queued_at", Double, nullable=False, server_default="0"),
    Index(None, "urgent", "not_before"),
    Index("one_row_a_message", "run_id", "turn", "kind", unique=True),
)
