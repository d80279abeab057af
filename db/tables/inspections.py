"""What sites were seen to do, what follows from that, and what reviewers decided."""

from sqlalchemy import JSON, Boolean, Column, ForeignKey, Index, Integer, LargeBinary, Table, Text

from db.tables.base import Sha256, UtcTime, metadata, site_id

inspections = Table(
    "inspections",
    metadata,
    Column("id", Integer, primary_key=True),
    site_id(),
    Column("at", UtcTime, nullable=False),
    Column("url", Text, nullable=False),  # the site's, at that time
    Column("reason", Text, nullable=False),  # why it failed. Empty if it did not
    Column("detail", Text, nullable=False),
    Column("seen", Text),  # JSON of a `crawler.sightings.Sighting`
    Index(None, "site_id", "at"),
)

# JPEG. Those of a site's latest inspection, and of each that began an observation, are kept.
screenshots = Table(
    "screenshots",
    metadata,
    Column("inspection_id", ForeignKey("inspections.id"), primary_key=True),
    Column("picture", LargeBinary, nullable=False),
)

observation_reviews = Table(
    "observation_reviews",
    metadata,
    Column("id", Integer, primary_key=True),
    site_id(index=True),
    Column("key", Text, nullable=False),
    Column("at", UtcTime, nullable=False),
    Column("reviewer", Text, nullable=False),
    Column("holds", Boolean),  # null takes back the last decision
    Column("subjects", JSON, nullable=False),  # the companies, kinds of data or pages decided on
    Column("note", Text, nullable=False),
)

# Derived: a stretch of time in which one observation stood on a site.
observations = Table(
    "observations",
    metadata,
    site_id(primary_key=True),
    Column("key", Text, primary_key=True),
    Column("first_seen", UtcTime, primary_key=True),
    Column("last_seen", UtcTime, nullable=False),
    Column("ended_at", UtcTime),
    Column("status", Text, nullable=False),  # suspected, open, ended or dismissed
    Column("reviewed", Boolean, nullable=False),
    Column("first_inspection", ForeignKey("inspections.id"), nullable=False),
    Column("version", Integer),  # of the policy that it was last held against
    Column("evidence", JSON, nullable=False),
)

# Derived: a site that has been inspected with success.
inspected_sites = Table(
    "inspected_sites",
    metadata,
    site_id(primary_key=True),
    Column("first_at", UtcTime, nullable=False),
    Column("latest", ForeignKey("inspections.id"), nullable=False),
    Column("rules", Sha256, nullable=False),  # of the list and rules that its observations follow
)
