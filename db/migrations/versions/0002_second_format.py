"""The second format."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    _circumstances_of_checks()
    _judgements_of_edits()
    _links_between_reviews()


def _circumstances_of_checks() -> None:
    op.add_column("checks", sa.Column("aim", sa.Text()))
    op.add_column(
        "checks", sa.Column("fuller", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.execute(
        "UPDATE checks SET aim = (SELECT coalesce(pinned_url, url) FROM sites"
        " WHERE sites.id = checks.site_id) WHERE origin = 'live'"
    )
    op.create_table(
        "outage_checks",
        sa.Column("check_id", sa.Integer(), sa.ForeignKey("checks.id"), primary_key=True),
    )


def _judgements_of_edits() -> None:
    op.create_table(
        "comparisons",
        sa.Column("old", sa.String(64), sa.ForeignKey("documents.sha256"), primary_key=True),
        sa.Column("new", sa.String(64), sa.ForeignKey("documents.sha256"), primary_key=True),
        sa.Column("model_id", sa.Text(), primary_key=True),
        sa.Column("body", sa.Text(), nullable=False),
    )
    op.create_table(
        "opinions",
        sa.Column("site_id", sa.Integer(), sa.ForeignKey("sites.id"), primary_key=True),
        sa.Column("old", sa.String(64), sa.ForeignKey("documents.sha256"), primary_key=True),
        sa.Column("new", sa.String(64), sa.ForeignKey("documents.sha256"), primary_key=True),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("language_model", sa.Text(), nullable=False),
        sa.Column("remarks", sa.JSON(), nullable=False),
    )
    op.add_column("versions", sa.Column("still_standing", sa.JSON()))
    op.add_column("changes", sa.Column("comment", sa.Text()))
    op.add_column(
        "summaries", sa.Column("to_review", sa.Integer(), nullable=False, server_default="0")
    )


def _links_between_reviews() -> None:
    op.add_column("reviews", sa.Column("withdraws", sa.Integer()))
    op.add_column("reviews", sa.Column("part_of", sa.Integer()))
