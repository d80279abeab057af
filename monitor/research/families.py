"""Template families: near-identical texts that two or more sites have used, at any time."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from sqlalchemy import Connection, Row, select

from classifier.copies import group_copies
from db import tables as t
from monitor.history.views import IS_SITE

Families = dict[tuple[int, int], int]  # by site id and version: from 1, the most used first
_ARABIC_VERSIONS = (
    select(*t.versions.c["site_id", "number", "document"])
    .join(t.sites, t.sites.c.id == t.versions.c.site_id)
    .where(IS_SITE, t.versions.c.present.is_not(None))
    .order_by(*t.versions.c["first_seen", "site_id", "number"])
)
_FINGERPRINTS = select(*t.documents.c["sha256", "fingerprint"]).where(
    t.documents.c.sha256.in_(select(t.versions.c.document))
)
Versions = Sequence[Row[int, int, str]]
# Most writes add no version, and a document never changes, so the last answer often still holds.
_latest: list[tuple[Versions, Families]] = [([], {})]


def template_families(connection: Connection) -> Families:
    """Each text is a copy of the earliest in its family."""
    versions = connection.execute(_ARABIC_VERSIONS).all()
    known, families = _latest[0]
    if versions != known:
        families = _families_of(versions, dict(connection.execute(_FINGERPRINTS).all()))
        _latest[0] = versions, families
    return families


def _families_of(versions: Versions, fingerprints: Mapping[str, bytes]) -> Families:
    users: dict[str, list[tuple[int, int]]] = defaultdict(list)
    for site_id, number, document in versions:
        users[document].append((site_id, number))
    groups = group_copies({document: fingerprints[document] for document in users})
    grouped = {document for group in groups for document in group}
    groups += [[document] for document in users if document not in grouped]
    families = [[version for document in group for version in users[document]] for group in groups]
    shared = sorted((each for each in families if _sites(each) > 1), key=_sites, reverse=True)
    return {version: number for number, family in enumerate(shared, 1) for version in family}


def _sites(versions: list[tuple[int, int]]) -> int:
    return len({site_id for site_id, _ in versions})
