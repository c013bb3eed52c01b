"""Members' parts, the options for a busy channel, and the words that a crew writes itself."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

_COLUMNS: list[tuple[str, str, type[sa.Text | sa.BigInteger | sa.Double[float]]]] = [
    ("runs", "days", sa.Text),
    ("runs", "ping_role_id", sa.BigInteger),
    ("runs", "van_name", sa.Text),
    ("runs", "van_named_by", sa.BigInteger),
    ("turns", "withheld", sa.Text),
    ("turns", "ping_id", sa.BigInteger),
    ("turns", "move_at", sa.Double),
    ("turns", "buried_id", sa.BigInteger),
    ("turns", "marker_id", sa.Text),
    ("crew", "character", sa.Text),
    ("crew", "ambition", sa.Text),
    ("markers", "epitaph_by", sa.BigInteger),
]
_FLAGS = [
    ("runs", "blind"),
    ("turns", "moved"),
    ("crew", "has_offered"),
    ("crew", "fulfilled"),
    ("servers", "own_words"),
]
_INDEXES = [
    ("runs", "van_named_by"),
    ("turns", "move_at"),
    ("played_parts", "player_id"),
    ("written_epitaphs", "player_id"),
]


def upgrade() -> None:
    for table, name, kind in _COLUMNS:
        op.add_column(table, sa.Column(name, kind()))
    for table, name in _FLAGS:
        op.add_column(
            table, sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false())
        )
    op.create_table(
        "turn_credits",
        sa.Column("run_id", sa.Text(), nullable=False),
        sa.Column("turn", sa.Integer(), nullable=False),
        sa.Column("character", sa.Text(), nullable=False),
        sa.Column("player_id", sa.BigInteger(), nullable=False),
        sa.Column("others", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("run_id", "turn", "character", name=op.f("pk_turn_credits")),
        sa.ForeignKeyConstraint(
            ["run_id", "turn"],
            ["turns.run_id", "turns.number"],
            name=op.f("fk_turn_credits_turns"),
            ondelete="CASCADE",
        ),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "played_parts",
        sa.Column("run_id", sa.Text(), nullable=False),
        sa.Column("player_id", sa.BigInteger(), nullable=False),
        sa.Column("character", sa.Text(), nullable=False),
        sa.Column("character_name", sa.Text(), nullable=False),
        sa.Column("lost", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("run_id", "player_id", "character", name=op.f("pk_played_parts")),
        sa.ForeignKeyConstraint(
            ["run_id"], ["runs.id"], name=op.f("fk_played_parts_runs"), ondelete="CASCADE"
        ),
    )
    op.create_table(
        "written_epitaphs",
        sa.Column("run_id", sa.Text(), nullable=False),
        sa.Column("choice", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.BigInteger(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("run_id", "choice", name=op.f("pk_written_epitaphs")),
        sa.ForeignKeyConstraint(
            ["run_id"],
            ["markers.run_id"],
            name=op.f("fk_written_epitaphs_markers"),
            ondelete="CASCADE",
        ),
    )
    for table, column in _INDEXES:
        op.create_index(op.f(f"ix_{table}_{column}"), table, [column])
