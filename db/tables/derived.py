"""What follows from the records. Any site's rows here can be rebuilt at any time.

A set of finding keys is stored as bits, in the catalogue's order.
"""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Date,
    Float,
    ForeignKey,
    Integer,
    Table,
    Text,
)

from db.tables.base import Sha256, UtcTime, metadata, site_id

versions = Table(
    "versions",
    metadata,
    site_id(primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("first_seen", UtcTime, nullable=False),
    Column("last_seen", UtcTime, nullable=False),
    Column("origin", Text, nullable=False),
    Column("policy_url", Text),
    Column("snapshot", ForeignKey("snapshots.sha256"), nullable=False),
    Column("document", ForeignKey("documents.sha256"), nullable=False),
    Column("wording", Sha256, nullable=False),
    Column("language", Text, nullable=False),
    Column("words", Integer, nullable=False),
    # Rises when we, and not the site, changed what is read.
    Column("era", Integer, nullable=False, server_default="0"),
    Column("changed_share", Float),  # of its words and its predecessor's
    # The rest is null for a version that is not in Arabic.
    Column("present", BigInteger),  # with reviews
    Column("model_present", BigInteger),
    Column("needs_review", BigInteger),
    Column("confidence", Float),
    Column("unknown_words", Float),
    Column("data_clauses", Integer),
    Column("vague_clauses", Integer),
    Column("still_standing", JSON),  # quotes, by finding: reworded clauses that the model misses
    Column("english_prevails", Text),  # the sentence that says so, in either language
)

changes = Table(
    "changes",
    metadata,
    site_id(primary_key=True),
    Column("version", Integer, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("at", UtcTime, primary_key=True, index=True),  # first seen so
    Column("kind", Text, primary_key=True),  # as in `classifier.findings.Change`
    Column("from_version", Integer, nullable=False),  # the one it was compared with
    Column("after", UtcTime, nullable=False),  # last seen as it was
    Column("origin", Text, nullable=False),
    Column("status", Text, index=True),  # of a regression: `monitor.history.changes.Status`
    Column("restored_at", UtcTime),
    Column("reviewed", Boolean, nullable=False),
    Column("old_quotes", JSON, nullable=False),
    Column("new_quotes", JSON, nullable=False),
    Column("comment", Text),  # the second reader's
)

# A document's wording with the day of a fetch masked. Null if it does not print that day.
dateless_wordings = Table(
    "dateless_wordings",
    metadata,
    Column("document", ForeignKey("documents.sha256"), primary_key=True),
    Column("day", Date, primary_key=True),
    Column("wording", Sha256),
)

# How each site stood over time, for trends. Times are seconds since 1970, which load as arrays.
spans = Table(
    "spans",
    metadata,
    site_id(index=True),
    Column("lenses", Integer, nullable=False),  # bits: the views of the history that have this span
    Column("starts", BigInteger, nullable=False),
    Column("ends", BigInteger),
    Column("last_read", BigInteger, nullable=False),
    Column("standing", Integer, nullable=False),
    Column("version", Integer),
)

summaries = Table(
    "summaries",
    metadata,
    site_id(primary_key=True),
    Column("checked_at", UtcTime, nullable=False),
    Column("origin", Text, nullable=False),
    Column("state", Text, nullable=False),
    Column("state_since", UtcTime, nullable=False),
    Column("reason", Text, nullable=False),
    Column("detail", Text, nullable=False),
    Column("policy_url", Text),
    Column("versions", Integer, nullable=False),  # also the number of the one in force
    Column("regressions", Text, nullable=False),  # the open ones' keys, gravest first
    Column("regressed_at", UtcTime),
    Column("suspected", Boolean, nullable=False),
    # Set while seeing this snapshot again would do no more than move the last-seen times.
    Column("settled_snapshot", Sha256),
    Column("to_review", Integer, nullable=False, server_default="0"),  # doubtful regressions
)
