"""Imports of dated copies, and what was withdrawn of them."""

from sqlalchemy import Column, ForeignKey, Integer, Table, Text

from db.tables.base import UtcTime, metadata, site_id

imports = Table(
    "imports",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("at", UtcTime),  # null for one made in the first format
    Column("author", Text, nullable=False),
    Column("origin", Text, nullable=False),
    Column("source", Text, nullable=False),  # the names of its files
)

# A withdrawn check moves here, so that nothing which reads `checks` can count it by mistake.
withdrawn_checks = Table(
    "withdrawn_checks",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("import_id", ForeignKey("imports.id"), nullable=False),
    site_id(),
    Column("at", UtcTime, nullable=False),
    Column("state", Text, nullable=False),
    Column("reason", Text, nullable=False),
    Column("detail", Text, nullable=False),
    Column("policy_url", Text),
    Column("snapshot", ForeignKey("snapshots.sha256")),
    Column("withdrawn_at", UtcTime, nullable=False),
    Column("withdrawn_by", Text, nullable=False),
    Column("note", Text, nullable=False),
)
