"""The second format."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    _traffic_of_passes()
    _circumstances_of_checks()
    _judgements_of_edits()
    _links_between_reviews()
    _fates_of_mail()
    _scheduled_backups()
    _imports()
    _number_earlier_imports()
    _proof_of_searches()
    _sweeps_and_their_evidence()
    _entries_of_audits()
    _enter_earlier_labels()
    _several_documents()
    _inspections()
    _observations()


def _traffic_of_passes() -> None:
    op.add_column("passes", sa.Column("requests", sa.Integer(), nullable=False, server_default="0"))
    for name in ("retries", "failures"):
        op.add_column("passes", sa.Column(name, sa.JSON(), nullable=False, server_default="{}"))


def _circumstances_of_checks() -> None:
    op.add_column("checks", sa.Column("aim", sa.Text()))
    op.add_column(
        "checks", sa.Column("fuller", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.execute(
        "UPDATE checks SET aim = (SELECT coalesce(pinned_url, url) FROM sites"
        " WHERE sites.id = checks.site_id) WHERE origin = 'live'"
    )
    op.add_column("versions", sa.Column("era", sa.Integer(), nullable=False, server_default="0"))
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


def _fates_of_mail() -> None:
    op.add_column("outbox", sa.Column("audience", sa.Text()))
    op.add_column("outbox", sa.Column("fault", sa.Text()))
    op.add_column("outbox", sa.Column("tried_with", sa.Text()))
    op.add_column("outbox", sa.Column("dropped_at", sa.DateTime()))


def _scheduled_backups() -> None:
    op.create_table(
        "backups",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("file", sa.Text(), nullable=False),
    )


def _imports() -> None:
    op.create_table(
        "imports",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("at", sa.DateTime()),
        sa.Column("author", sa.Text(), nullable=False),
        sa.Column("origin", sa.Text(), nullable=False),
        sa.Column("source", sa.Text(), nullable=False),
    )
    op.add_column("checks", sa.Column("import_id", sa.Integer()))
    op.create_table(
        "withdrawn_checks",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("import_id", sa.Integer(), sa.ForeignKey("imports.id"), nullable=False),
        sa.Column("site_id", sa.Integer(), sa.ForeignKey("sites.id"), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("detail", sa.Text(), nullable=False),
        sa.Column("policy_url", sa.Text()),
        sa.Column("snapshot", sa.String(64), sa.ForeignKey("snapshots.sha256")),
        sa.Column("withdrawn_at", sa.DateTime(), nullable=False),
        sa.Column("withdrawn_by", sa.Text(), nullable=False),
        sa.Column("note", sa.Text(), nullable=False),
    )


def _number_earlier_imports() -> None:
    """Each single copy becomes an import, and so does all that one archive gave one site."""
    checks = sa.table("checks", *map(sa.column, ("id", "site_id", "origin", "import_id")))
    imports = sa.table("imports", *map(sa.column, ("id", "author", "origin", "source")))
    single = sa.case((checks.c.origin.in_(["warc", "wayback"]), None), else_=checks.c.id)
    each = sa.select(checks.c.site_id, checks.c.origin, single.label("single"))
    connection = op.get_bind()
    groups = connection.execute(each.where(checks.c.origin != "live").order_by(checks.c.id))
    for site_id, origin, check_id in dict.fromkeys(groups):
        added = imports.insert().values(author="", origin=origin, source="")
        number = connection.scalar(added.returning(imports.c.id))
        own = {"id": check_id} if check_id else {"site_id": site_id, "origin": origin}
        connection.execute(checks.update().filter_by(**own).values(import_id=number))


def _proof_of_searches() -> None:
    op.add_column(
        "wayback_searches",
        sa.Column("proved", sa.Boolean(), nullable=False, server_default=sa.false()),
    )


def _sweeps_and_their_evidence() -> None:
    op.create_table(
        "sweeps",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("opened_at", sa.DateTime(), nullable=False),
    )
    op.create_table(
        "sweep_cases",
        sa.Column("case_id", sa.Integer(), sa.ForeignKey("cases.id"), primary_key=True),
        sa.Column("sweep_id", sa.Integer(), sa.ForeignKey("sweeps.id"), nullable=False),
    )
    op.create_index("ix_sweep_cases_sweep_id", "sweep_cases", ["sweep_id"])
    op.create_table(
        "fruitless_searches",
        sa.Column("site_id", sa.Integer(), sa.ForeignKey("sites.id"), primary_key=True),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("trail", sa.JSON(), nullable=False),
        sa.Column("url", sa.Text(), nullable=False),
        sa.Column("headers", sa.JSON(), nullable=False),
        sa.Column("sha256", sa.String(64), nullable=False),
        sa.Column("compressed", sa.LargeBinary(), nullable=False),
        sa.Column("screenshot", sa.LargeBinary()),
        sa.Column("screenshot_at", sa.DateTime()),
    )


def _entries_of_audits() -> None:
    op.add_column("audits", sa.Column("only_keys", sa.JSON()))
    op.create_table(
        "audit_entries",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("audit_id", sa.Integer(), sa.ForeignKey("audits.id"), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("reviewer", sa.Text(), nullable=False),
        sa.Column("author", sa.Text(), nullable=False),
        sa.Column("sheet", sa.Text(), nullable=False),
        sa.Column("labels", sa.JSON(), nullable=False),
        sa.Column("withdraws", sa.Integer()),
    )
    op.create_index("ix_audit_entries_audit_id", "audit_entries", ["audit_id"])


def _enter_earlier_labels() -> None:
    """All of one reviewer's labels in an audit become one entry."""
    earlier = sa.text(
        "SELECT audit_id, reviewer, item_id, present, at FROM audit_labels"
        " JOIN audit_items ON audit_items.id = item_id ORDER BY at, item_id"
    )
    rows: dict[tuple[int, str], dict[str, object]] = {}
    labels: dict[tuple[int, str], list[tuple[int, bool]]] = {}
    for audit, reviewer, item, present, at in op.get_bind().execute(earlier):
        labels.setdefault((audit, reviewer), []).append((item, bool(present)))
        row = {"audit_id": audit, "reviewer": reviewer, "at": at, "author": "", "sheet": ""}
        rows[audit, reviewer] = row | {"labels": labels[audit, reviewer]}
    names = ("audit_id", "reviewer", "at", "author", "sheet")
    entries = sa.table("audit_entries", *map(sa.column, names), sa.column("labels", sa.JSON()))
    op.bulk_insert(entries, list(rows.values()))


def _inspections() -> None:
    op.create_table(
        "inspections",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("site_id", sa.Integer(), sa.ForeignKey("sites.id"), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        *(sa.Column(name, sa.Text(), nullable=False) for name in ("url", "reason", "detail")),
        sa.Column("seen", sa.Text()),
    )
    op.create_index("ix_inspections_site_id_at", "inspections", ["site_id", "at"])
    op.create_table(
        "screenshots",
        sa.Column("inspection_id", sa.Integer(), sa.ForeignKey("inspections.id"), primary_key=True),
        sa.Column("picture", sa.LargeBinary(), nullable=False),
    )
    op.create_table(
        "inspected_sites",
        sa.Column("site_id", sa.Integer(), sa.ForeignKey("sites.id"), primary_key=True),
        sa.Column("first_at", sa.DateTime(), nullable=False),
        sa.Column("latest", sa.Integer(), sa.ForeignKey("inspections.id"), nullable=False),
        sa.Column("rules", sa.String(64), nullable=False),
    )


def _observations() -> None:
    op.create_table(
        "observations",
        sa.Column("site_id", sa.Integer(), sa.ForeignKey("sites.id"), primary_key=True),
        sa.Column("key", sa.Text(), primary_key=True),
        sa.Column("first_seen", sa.DateTime(), primary_key=True),
        sa.Column("last_seen", sa.DateTime(), nullable=False),
        sa.Column("ended_at", sa.DateTime()),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("reviewed", sa.Boolean(), nullable=False),
        sa.Column(
            "first_inspection", sa.Integer(), sa.ForeignKey("inspections.id"), nullable=False
        ),
        sa.Column("version", sa.Integer()),
        sa.Column("evidence", sa.JSON(), nullable=False),
    )
    op.create_table(
        "observation_reviews",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("site_id", sa.Integer(), sa.ForeignKey("sites.id"), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("reviewer", sa.Text(), nullable=False),
        sa.Column("holds", sa.Boolean()),
        sa.Column("subjects", sa.JSON(), nullable=False),
        sa.Column("note", sa.Text(), nullable=False),
    )
    op.create_index("ix_observation_reviews_site_id", "observation_reviews", ["site_id"])


def _several_documents() -> None:
    """Each history stays with its site, and so is that of its main document."""
    op.add_column("sites", sa.Column("side_of", sa.Integer()))
    op.create_index("ix_sites_side_of", "sites", ["side_of"])
    kind = sa.Column("document_kind", sa.Text(), nullable=False, server_default="general")
    op.add_column("sites", kind)
    for name in ("edition", "link_label", "former_aim"):
        op.add_column("sites", sa.Column(name, sa.Text()))
    op.add_column("versions", sa.Column("english_prevails", sa.Text()))
