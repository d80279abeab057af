"""The third format."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    _editions_under_way()


def _editions_under_way() -> None:
    op.add_column(
        "editions", sa.Column("applied", sa.Boolean(), nullable=False, server_default=sa.true())
    )
    op.add_column("visits", sa.Column("edition_id", sa.Integer()))
