"""Results, debriefs, the weekly road and roadside markers."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

_INDEXES = [
    ("debriefs", "due_at"),
    ("entries", "guild_id"),
    ("entries", "week", "score"),
    ("epitaph_votes", "player_id"),
    ("laurels", "player_id"),
    ("markers", "guild_id"),
    ("runs", "held_until"),
    ("weeks", "pack_hash"),
]
_LAST_PAGES = """
SELECT runs.id, turns.page FROM runs
JOIN turns ON turns.run_id = runs.id AND turns.number = runs.turn WHERE runs.status = 'finished'
"""


def upgrade() -> None:
    op.add_column("runs", sa.Column("held_until", sa.Double()))
    op.add_column("servers", sa.Column("listed_as", sa.Text()))
    _create_results()
    _create_debriefs()
    _create_the_weekly_road()
    _create_markers()
    for table, *columns in _INDEXES:
        op.create_index(op.f(f"ix_{table}_{'_'.join(columns)}"), table, columns)


def _key(table: str, *columns: str) -> sa.PrimaryKeyConstraint:
    return sa.PrimaryKeyConstraint(*columns, name=op.f(f"pk_{table}"))


def _of_a_run(table: str, parent: str = "runs.id") -> tuple[sa.Column[str], sa.Constraint]:
    name = op.f(f"fk_{table}_{parent.partition('.')[0]}")
    return (
        sa.Column("run_id", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["run_id"], [parent], name=name, ondelete="CASCADE"),
    )


def _create_results() -> None:
    results = op.create_table(
        "results",
        *_of_a_run("results"),
        sa.Column("ending", sa.Text(), nullable=False),
        sa.Column("won", sa.Boolean(), nullable=False),
        sa.Column("score", sa.Integer(), nullable=False),
        _key("results", "run_id"),
    )
    pages = op.get_bind().execute(sa.text(_LAST_PAGES))
    summaries = [(run_id, json.loads(page)["summary"]) for run_id, page in pages]
    rows = [
        {"run_id": run_id, "ending": told["title"], "won": told["won"], "score": told["score"]}
        for run_id, told in summaries
    ]
    op.bulk_insert(results, rows)


def _create_debriefs() -> None:
    op.create_table(
        "debriefs",
        *_of_a_run("debriefs"),
        sa.Column("due_at", sa.Double()),
        sa.Column("failures", sa.Integer(), nullable=False),
        sa.Column("findings", sa.Text()),
        _key("debriefs", "run_id"),
    )
    op.create_table(
        "laurels",
        *_of_a_run("laurels"),
        sa.Column("player_id", sa.BigInteger(), nullable=False),
        sa.Column("rolls", sa.Integer(), nullable=False),
        sa.Column("luck", sa.Double(), nullable=False),
        sa.Column("titles", sa.Text(), nullable=False),
        _key("laurels", "run_id", "player_id"),
    )


def _create_the_weekly_road() -> None:
    op.create_table(
        "installation",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("value", sa.Text(), nullable=False),
        _key("installation", "name"),
    )
    op.create_table(
        "weeks",
        sa.Column("number", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("pack_hash", sa.Text(), nullable=False),
        sa.Column("family", sa.Text(), nullable=False),
        sa.Column("strategy", sa.Text(), nullable=False),
        sa.Column("leg_days", sa.Integer(), nullable=False),
        sa.Column("seed", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["pack_hash"], ["packs.hash"], name=op.f("fk_weeks_packs")),
        _key("weeks", "number"),
    )
    op.create_table(
        "attempts",
        sa.Column("week", sa.Integer(), nullable=False),
        sa.Column("token", sa.Text(), nullable=False),
        sa.Column("run_id", sa.Text()),
        _key("attempts", "week", "token"),
    )
    op.create_table(
        "entries",
        *_of_a_run("entries"),
        sa.Column("week", sa.Integer(), nullable=False),
        sa.Column("guild_id", sa.BigInteger()),
        sa.Column("crew_size", sa.Integer()),
        sa.Column("score", sa.Integer()),
        _key("entries", "run_id"),
    )


def _create_markers() -> None:
    op.create_table(
        "markers",
        *_of_a_run("markers"),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("pack", sa.Text(), nullable=False),
        sa.Column("progress", sa.Double(), nullable=False),
        sa.Column("day", sa.Integer(), nullable=False),
        sa.Column("place", sa.Text(), nullable=False),
        sa.Column("cause", sa.Text(), nullable=False),
        sa.Column("raised_at", sa.Double(), nullable=False),
        sa.Column("epitaph", sa.Text()),
        _key("markers", "run_id"),
    )
    op.create_table(
        "epitaph_votes",
        *_of_a_run("epitaph_votes", "markers.run_id"),
        sa.Column("player_id", sa.BigInteger(), nullable=False),
        sa.Column("choice", sa.Integer(), nullable=False),
        _key("epitaph_votes", "run_id", "player_id"),
    )
