"""Stored values that are no longer what their hashes say."""

import hashlib
import zlib
from collections.abc import Callable, Iterator
from typing import Any

from sqlalchemy import Connection, Select, func, select

from db import tables as t
from documents.document import Document
from documents.reading import READER_VERSION
from documents.wording import wording
from monitor.operations.verify.damage import MALFORMED, Damage

_ROWS_AT_ONCE = 100


def wrong_hashes(connection: Connection) -> Iterator[Damage]:
    for column, original in (
        (t.blobs.c.compressed, zlib.decompress),
        (t.snapshots.c.parts, str.encode),
        (t.documents.c.blocks, str.encode),
    ):
        sha256 = column.table.c.sha256
        for key in _differing(connection, select(sha256, sha256, column), _hash_of(original)):
            yield Damage(column.table.name, key, "its content does not match its hash")
    worded = select(t.readings.c.snapshot, t.readings.c.wording, t.documents.c.blocks)
    worded = worded.join(t.documents).where(t.readings.c.reader == READER_VERSION)
    # Site by site, since the lines that its versions share are then worked on once.
    site = func.min(t.checks.c.site_id).label("id")
    whose = select(t.checks.c.snapshot, site).group_by(t.checks.c.snapshot).subquery()
    worded = worded.outerjoin(whose, whose.c.snapshot == t.readings.c.snapshot).order_by(whose.c.id)
    for key in _differing(connection, worded, lambda blocks: wording(Document.from_json(blocks))):
        yield Damage(t.readings.name, key, "its wording does not match its document")


def _hash_of(original: Callable[[Any], bytes]) -> Callable[[Any], str]:
    return lambda stored: hashlib.sha256(original(stored)).hexdigest()


def _differing(
    connection: Connection, query: Select[Any, Any, Any], digest: Callable[[Any], str]
) -> Iterator[str]:
    """`query` gives a key, a digest, and what it is the digest of."""
    for key, expected, value in connection.execute(
        query.execution_options(yield_per=_ROWS_AT_ONCE)
    ):
        try:
            if digest(value) != expected:
                yield key
        except MALFORMED:
            yield key
