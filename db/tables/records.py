"""What happened. Rows are added here, and never changed."""

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    Table,
    Text,
    false,
)

from db.tables.base import Sha256, UtcTime, metadata, site_id

blobs = Table(
    "blobs",
    metadata,
    Column("sha256", Sha256, primary_key=True),  # of the bytes as received
    Column("compressed", LargeBinary, nullable=False),
)

snapshots = Table(
    "snapshots",
    metadata,
    Column("sha256", Sha256, primary_key=True),  # of `parts`
    Column("parts", Text, nullable=False),  # JSON: [{url, headers, rendered, sha256}]
    Column("text_digest", Sha256, index=True),  # of the parts' addresses and whole text
)

documents = Table(
    "documents",
    metadata,
    Column("sha256", Sha256, primary_key=True),  # of `blocks`
    Column("language", Text, nullable=False),
    Column("fingerprint", LargeBinary, nullable=False),
    Column("blocks", Text, nullable=False),
)

readings = Table(
    "readings",
    metadata,
    Column("snapshot", ForeignKey("snapshots.sha256"), primary_key=True),
    Column("reader", Integer, primary_key=True),
    Column("state", Text, nullable=False),
    Column("reason", Text, nullable=False),
    Column("detail", Text, nullable=False),
    Column("document", ForeignKey("documents.sha256")),
    Column("wording", Sha256),
)

assessments = Table(
    "assessments",
    metadata,
    Column("document", ForeignKey("documents.sha256"), primary_key=True),
    Column("model_id", Text, primary_key=True),
    Column("body", Text, nullable=False),
)

comparisons = Table(
    "comparisons",
    metadata,
    Column("old", ForeignKey("documents.sha256"), primary_key=True),
    Column("new", ForeignKey("documents.sha256"), primary_key=True),
    Column("model_id", Text, primary_key=True),
    Column("body", Text, nullable=False),
)

# What the optional second reader said of a step from one version to another.
opinions = Table(
    "opinions",
    metadata,
    site_id(primary_key=True),
    Column("old", ForeignKey("documents.sha256"), primary_key=True),
    Column("new", ForeignKey("documents.sha256"), primary_key=True),
    Column("at", UtcTime, nullable=False),
    Column("language_model", Text, nullable=False),
    Column("remarks", JSON, nullable=False),
)

checks = Table(
    "checks",
    metadata,
    Column("id", Integer, primary_key=True),
    site_id(),
    Column("at", UtcTime, nullable=False),
    Column("origin", Text, nullable=False),
    Column("state", Text, nullable=False),
    Column("reason", Text, nullable=False),
    Column("detail", Text, nullable=False),
    Column("policy_url", Text),
    Column("snapshot", ForeignKey("snapshots.sha256")),
    Column("aim", Text),  # of a live check: the pinned address, or else the site's
    # We read more of an unchanged page than before.
    Column("fuller", Boolean, nullable=False, server_default=false()),
    Column("import_id", Integer),  # null for a live check
    Index(None, "site_id", "at"),
)
IS_IMPORTED = checks.c.import_id.is_not(None)
Index(
    "ix_checks_imported",
    *checks.c["import_id", "site_id", "at", "state"],
    sqlite_where=IS_IMPORTED,
    postgresql_where=IS_IMPORTED,
)

# Checks that found no policy while most sites seemed to lose theirs. They count as failed.
outage_checks = Table(
    "outage_checks", metadata, Column("check_id", ForeignKey("checks.id"), primary_key=True)
)

reviews = Table(
    "reviews",
    metadata,
    Column("id", Integer, primary_key=True),
    site_id(index=True),
    Column("at", UtcTime, nullable=False),
    Column("reviewer", Text, nullable=False),
    Column("subject", Text, nullable=False),  # finding, regression or no_policy
    Column("key", Text, nullable=False),
    Column("holds", Boolean),  # is it present, or real? null takes a decision back
    Column("evidence", JSON, nullable=False),
    Column("document", ForeignKey("documents.sha256")),
    Column("subject_at", UtcTime),  # when the regression or the absence was seen
    Column("model_id", Text),
    Column("model_holds", Boolean),
    Column("note", Text, nullable=False),
    Column("withdraws", Integer),  # the review taken back; if null, all before it on this item
    Column("part_of", Integer),  # the dismissal of a regression that mended this finding
)
