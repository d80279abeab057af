"""Archive searches, audits and cases."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Float,
    ForeignKey,
    Integer,
    Table,
    Text,
    false,
)

from db.tables.base import UtcTime, metadata, site_id

# Stretches of time that were searched in full, so that silence in them means "not archived".
wayback_searches = Table(
    "wayback_searches",
    metadata,
    site_id(index=True),
    Column("starts", UtcTime, nullable=False),
    Column("ends", UtcTime, nullable=False),
    # The first format took a web filter's refusal for silence, so its searches are made again.
    Column("proved", Boolean, nullable=False, server_default=false()),
)

audits = Table(
    "audits",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False, unique=True),
    Column("drawn_at", UtcTime, nullable=False),
    Column("seed", BigInteger, nullable=False),
    Column("model_id", Text, nullable=False),
    Column("only_keys", JSON(none_as_null=True)),  # those it was drawn from; if null, the findings
)

audit_items = Table(
    "audit_items",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("audit_id", ForeignKey("audits.id"), nullable=False, index=True),
    site_id(),
    Column("sector", Text, nullable=False),
    Column("document", ForeignKey("documents.sha256"), nullable=False),
    Column("key", Text, nullable=False),
    Column("model_present", Boolean, nullable=False),
    Column("weight", Float, nullable=False),  # how many of its sector's findings it stands for
)

# Each sheet or label taken in, and each withdrawal. Rows are added here, and never changed.
audit_entries = Table(
    "audit_entries",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("audit_id", ForeignKey("audits.id"), nullable=False, index=True),
    Column("at", UtcTime, nullable=False),
    Column("reviewer", Text, nullable=False),  # whose labels they are
    Column("author", Text, nullable=False),  # who took them in, or withdrew them
    Column("sheet", Text, nullable=False),  # its file's name, if they came in one
    Column("labels", JSON, nullable=False),  # [[item id, present]]
    Column("withdraws", Integer),  # the entry from which these labels are taken back
)

# Those in force, which follow from the entries.
audit_labels = Table(
    "audit_labels",
    metadata,
    Column("item_id", ForeignKey("audit_items.id"), primary_key=True),
    Column("reviewer", Text, primary_key=True),
    Column("present", Boolean, nullable=False),
    Column("at", UtcTime, nullable=False),
)

# Cases that were opened together.
sweeps = Table(
    "sweeps",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False),
    Column("opened_at", UtcTime, nullable=False),
)

cases = Table(
    "cases",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("organisation", Text, nullable=False),
    Column("owner", Text, nullable=False),
    Column("reference", Text, nullable=False),
    Column("opened_at", UtcTime, nullable=False),
    Column("deadline", UtcTime, nullable=False),
    Column("status", Text, nullable=False, index=True),  # open, overdue, fixed or closed
)

sweep_cases = Table(
    "sweep_cases",
    metadata,
    Column("case_id", ForeignKey("cases.id"), primary_key=True),
    Column("sweep_id", ForeignKey("sweeps.id"), nullable=False, index=True),
)

case_gaps = Table(
    "case_gaps",
    metadata,
    Column("case_id", ForeignKey("cases.id"), primary_key=True),
    site_id(primary_key=True),
    Column("key", Text, primary_key=True),
    Column("seen_at", UtcTime, nullable=False),
    Column("policy_url", Text),
    Column("old_quotes", JSON, nullable=False),  # of a regression
    Column("new_quotes", JSON, nullable=False),
    Column("outcome", Text),  # of the latest recheck: `monitor.history.gaps.Outcome`
)

case_notes = Table(
    "case_notes",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("case_id", ForeignKey("cases.id"), nullable=False, index=True),
    Column("at", UtcTime, nullable=False),
    Column("author", Text, nullable=False),  # empty for Marsad's own
    Column("kind", Text, nullable=False),  # note, the field changed, or the status taken
    Column("text", Text, nullable=False),
)
