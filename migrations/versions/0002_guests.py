"""Schedules, tables, reminders, undo, servers' settings and their logs.

Every column is changed in place. SQLite's other way, copying a table and dropping the old one,
would cascade to the rows that refer to it.
"""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_THREE_DAYS = "259200"
_INDEXES = [
    ("crew", "player_id"),
    ("deeds", "actor_id"),
    ("deeds", "done_at"),
    ("deeds", "guild_id", "id"),
    ("deeds", "subject_id"),
    ("outbox", "urgent", "not_before"),
    ("reminders", "player_id"),
    ("runs", "ended_by"),
    ("runs", "host_id"),
    ("runs", "pack_hash"),
    ("runs", "review_at"),
    ("servers", "removed_at"),
    ("turns", "remind_at"),
    ("votes", "run_id", "turn", "revision"),
]


def upgrade() -> None:
    op.alter_column("runs", "gathers", new_column_name="lobby")
    _add_columns()
    _create_tables()
    for table, *columns in _INDEXES:
        op.create_index(op.f(f"ix_{table}_{'_'.join(columns)}"), table, columns)
    op.execute("UPDATE runs SET host_seen_at = last_move_at")
    op.execute("INSERT INTO servers (id) SELECT DISTINCT guild_id FROM runs WHERE guild_id > 0")


def _flag(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false())


def _add_columns() -> None:
    op.add_column("packs", _flag("imported"))
    op.add_column("outbox", _flag("urgent"))
    op.add_column(
        "crew", sa.Column("seated", sa.Boolean(), nullable=False, server_default=sa.true())
    )
    for column in (
        sa.Column("times", sa.Text()),
        sa.Column("timezone", sa.Text()),
        sa.Column("quiet", sa.Text()),
        sa.Column("role_id", sa.BigInteger()),
        sa.Column("seats", sa.Integer()),
        sa.Column("bots", sa.Text()),
        _flag("in_lobby"),
        sa.Column("paused_by", sa.Text()),
        sa.Column("host_seen_at", sa.Double(), nullable=False, server_default="0"),
        sa.Column("motion_until", sa.Integer()),
        sa.Column("stalled_after", sa.Integer(), nullable=False, server_default=_THREE_DAYS),
        sa.Column("review_at", sa.Double()),
        sa.Column("warned_at", sa.Double()),
        sa.Column("memory", sa.Text()),
        _flag("broken"),
    ):
        op.add_column("runs", column)
    for column in (
        sa.Column("remind_at", sa.Double()),
        _flag("reminded"),
        sa.Column("reminder_id", sa.BigInteger()),
        sa.Column("bot_votes", sa.Text()),
        sa.Column("news", sa.Text()),
        _flag("undone"),
        _flag("pictured"),
    ):
        op.add_column("turns", column)


def _create_tables() -> None:
    op.create_table(
        "reminders",
        sa.Column("run_id", sa.Text(), nullable=False),
        sa.Column("player_id", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["run_id"], ["runs.id"], name=op.f("fk_reminders_runs"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("run_id", "player_id", name=op.f("pk_reminders")),
    )
    op.create_table(
        "servers",
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("channels", sa.Text()),
        sa.Column("starters", sa.Text()),
        sa.Column("tempo", sa.Text()),
        sa.Column("times", sa.Text()),
        sa.Column("timezone", sa.Text()),
        sa.Column("stalled_after", sa.Integer(), nullable=False, server_default=_THREE_DAYS),
        sa.Column("auto_end", sa.Integer()),
        sa.Column("removed_at", sa.Double()),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_servers")),
    )
    op.create_table(
        "deeds",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("run_id", sa.Text()),
        sa.Column("done_at", sa.Double(), nullable=False),
        sa.Column("actor_id", sa.BigInteger()),
        sa.Column("action", sa.Text(), nullable=False),
        sa.Column("subject_id", sa.BigInteger()),
        sa.Column("reason", sa.Text()),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_deeds")),
    )
