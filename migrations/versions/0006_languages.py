"""The language and the units of each run, and a server's defaults for them."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    for name, default in (("language", "en"), ("units", "imperial")):
        op.add_column("runs", sa.Column(name, sa.Text(), nullable=False, server_default=default))
        op.add_column("servers", sa.Column(name, sa.Text()))
