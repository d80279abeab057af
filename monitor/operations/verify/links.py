"""Rows that other rows refer to, and that are not there."""

from collections.abc import Iterator
from typing import Any

from sqlalchemy import Column, ColumnElement, Connection, select, true

from db import tables as t
from monitor.history.editions import editions_in_use
from monitor.operations.verify.damage import Damage, blobs_in

_ANY = true()
_UNDECLARED = [
    (t.visits.c.snapshot, t.snapshots.c.sha256),
    (t.sites.c.id, t.visits.c.site_id),
    (t.sites.c.side_of, t.visits.c.site_id),
]


def broken_links(connection: Connection) -> Iterator[Damage]:
    declared = [
        (k.parent, k.column) for each in t.metadata.sorted_tables for k in each.foreign_keys
    ]
    for source, target in declared + _UNDECLARED:
        yield from _missing(connection, source, target)
    if editions := editions_in_use(connection):
        read = t.readings.c.reader >= min(edition.reader for edition in editions)
        yield from _missing(connection, t.snapshots.c.sha256, t.readings.c.snapshot, read)
        assessed = t.assessments.c.model_id.in_([edition.model_id for edition in editions])
        scored = t.versions.c.present.is_not(None)
        yield from _missing(
            connection, t.versions.c.document, t.assessments.c.document, assessed, scored
        )
    pages = set(connection.scalars(select(t.blobs.c.sha256)))
    for parts in connection.scalars(select(t.snapshots.c.parts)):
        for sha256 in set(blobs_in(parts)) - pages:
            yield Damage(t.blobs.name, sha256, "is missing, and a snapshot refers to it")


def _missing(
    connection: Connection,
    source: Column[Any],
    target: Column[Any],
    of_target: ColumnElement[bool] = _ANY,
    of_source: ColumnElement[bool] = _ANY,
) -> Iterator[Damage]:
    found = select(target).where(target == source, of_target)
    query = select(source).where(source.is_not(None), of_source, ~found.exists()).distinct()
    for key in connection.scalars(query):
        yield Damage(target.table.name, str(key), f"is missing, and {source} refers to it")
