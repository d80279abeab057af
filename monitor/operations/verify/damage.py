"""One damaged thing, and the sites whose history rests on it."""

import json
import zlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from sqlalchemy import Connection, select

from db import tables as t

# What reading a stored value can raise once it is no longer what was written.
MALFORMED = (ValueError, TypeError, LookupError, AttributeError, zlib.error)


@dataclass(frozen=True)
class Damage:
    table: str
    key: str
    problem: str
    sites: tuple[str, ...] = ()


def blobs_in(parts: str) -> list[str]:
    """None, if the listing is malformed: its hash then shows it to be damaged."""
    try:
        return [part["sha256"] for part in json.loads(parts)]
    except MALFORMED:
        return []


def with_sites(connection: Connection, damage: Sequence[Damage]) -> list[Damage]:
    """A key that is the hash of a page, a snapshot or a document leads to the sites that had it."""
    if not damage:
        return []
    had = select(t.sites.c.url, t.checks.c.snapshot).join(t.checks).distinct().subquery()
    query = select(had, t.snapshots.c.parts, t.readings.c.document).select_from(
        had.outerjoin(t.snapshots, t.snapshots.c.sha256 == had.c.snapshot).outerjoin(
            t.readings, t.readings.c.snapshot == had.c.snapshot
        )
    )
    keys, sites = {each.key for each in damage}, defaultdict(set)
    for url, snapshot, parts, document in connection.execute(query):
        for key in keys.intersection([snapshot, document, *blobs_in(parts)]):
            sites[key].add(url)
    return [replace(each, sites=tuple(sorted(sites[each.key]))) for each in damage]
