"""The third format."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    _editions_under_way()
    _index_of_imported_checks()


def _editions_under_way() -> None:
    op.add_column(
        "editions", sa.Column("applied", sa.Boolean(), nullable=False, server_default=sa.true())
    )
    op.add_column("visits", sa.Column("edition_id", sa.Integer()))


def _index_of_imported_checks() -> None:
    only = sa.text("import_id IS NOT NULL")
    columns = ["import_id", "site_id", "at", "state"]
    op.create_index(
        "ix_checks_imported", "checks", columns, sqlite_where=only, postgresql_where=only
    )
