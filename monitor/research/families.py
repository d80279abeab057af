"""Template families: near-identical texts that two or more sites have used, at any time."""

from collections import defaultdict

from sqlalchemy import Connection, select

from classifier.copies import group_copies
from db import tables as t
from monitor.history.views import IS_SITE

Families = dict[tuple[int, int], int]  # by site id and version: from 1, the most used first
_ARABIC_VERSIONS = (
    select(*t.versions.c["site_id", "number", "document"], t.documents.c.fingerprint)
    .join(t.documents)
    .join(t.sites, t.sites.c.id == t.versions.c.site_id)
    .where(IS_SITE, t.versions.c.present.is_not(None))
    .order_by(*t.versions.c["first_seen", "site_id", "number"])
)


def template_families(connection: Connection) -> Families:
    """Each text is a copy of the earliest in its family."""
    users: dict[str, list[tuple[int, int]]] = defaultdict(list)
    fingerprints: dict[str, bytes] = {}
    for row in connection.execute(_ARABIC_VERSIONS):
        users[row.document].append((row.site_id, row.number))
        fingerprints[row.document] = row.fingerprint
    groups = group_copies(fingerprints)
    grouped = {document for group in groups for document in group}
    groups += [[document] for document in users if document not in grouped]
    families = [[version for document in group for version in users[document]] for group in groups]
    shared = sorted((each for each in families if _sites(each) > 1), key=_sites, reverse=True)
    return {version: number for number, family in enumerate(shared, 1) for version in family}


def _sites(versions: list[tuple[int, int]]) -> int:
    return len({site_id for site_id, _ in versions})
