"""A site's standing, versions and changes, as every interface shows them."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, Select, and_, bindparam, select

from classifier.catalogue import CONCERNS, ITEMS, MARKERS, gravity
from classifier.findings import Assessment
from db import tables as t
from documents.document import Document
from documents.errors import InputError
from documents.messages import Message
from monitor.history.bits import to_keys
from monitor.history.records import load_reviews
from monitor.history.reviews import Review, Standing, with_reviews, with_standing
from monitor.history.scoring import scores
from monitor.history.texts import Texts, assessed_keys
from monitor.i18n.states import explain_reason
from monitor.settings import Settings

COUNTED = ("open", "restored")  # the statuses of a regression that really happened
IS_SITE = t.sites.c.side_of.is_(None)  # and not one of a site's further documents
_IN_FORCE = and_(
    t.versions.c.site_id == t.sites.c.id, t.versions.c.number == t.summaries.c.versions
)
# Each site with its summary and the version in force, where it has them.
SITES_NOW = t.sites.outerjoin(t.summaries).outerjoin(t.versions, _IN_FORCE)
_CHANGES = select(t.changes).filter_by(site_id=bindparam("site"))


def select_status(*conditions: ColumnElement[bool]) -> Select[Any]:
    return select_any_status(IS_SITE, *conditions)


def select_any_status(*conditions: ColumnElement[bool]) -> Select[Any]:
    """Of sites, and of their further documents."""
    summary = (column for column in t.summaries.c if column.name != "site_id")
    return select(t.sites, *summary, t.versions.c.present).select_from(SITES_NOW).where(*conditions)


def status_of(
    settings: Settings, row: Row[Any], language: str = "en", assessed: Container[str] = ITEMS
) -> dict[str, Any]:
    """From a row of `select_status`. `assessed` is from `assessed_keys`."""
    reason = row.reason or "pending"
    return {
        "url": row.url,
        "name": row.name,
        "sector": row.sector,
        "organisation": row.organisation,
        "tags": row.tags,
        "state": row.state or "pending",
        "reason": explain_reason(reason, row.detail or "", language),
        "reason_key": reason,
        "checked_at": row.checked_at,
        "policy_url": row.policy_url,
        "versions": row.versions or 0,
        **scores(settings, row.present),
        "regressions": (row.regressions or "").split(),
        **concerns_and_markers(row.present, assessed),
        "to_review": row.to_review or 0,
    }


def concerns_and_markers(present: int | None, assessed: Container[str]) -> dict[str, Any]:
    """None where they were never looked for. The count tells that from "none" in a CSV."""
    if present is not None and next(iter(CONCERNS)) not in assessed:
        return {"concerns": None, "concern_count": None, "markers": None}
    found = to_keys(present or 0)
    concerns, markers = ([key for key in keys if key in found] for keys in (CONCERNS, MARKERS))
    count = None if present is None else len(concerns)
    return {"concerns": concerns, "concern_count": count, "markers": markers}


def site_changes(connection: Connection, site_id: int) -> list[Row[Any]]:
    """Oldest first, and the gravest first within a version."""
    rows = connection.execute(_CHANGES, {"site": site_id}).all()
    return sorted(rows, key=lambda change: (change.at, change.status is None, gravity(change.key)))


def site_versions(
    settings: Settings, connection: Connection, site_id: int
) -> Iterator[dict[str, Any]]:
    changes, assessed = site_changes(connection, site_id), assessed_keys(connection)
    for row in connection.execute(select(t.versions).filter_by(site_id=site_id).order_by("number")):
        own = [change for change in changes if change.version == row.number]
        yield {
            "version": row.number,
            "first_seen": row.first_seen,
            "last_seen": row.last_seen,
            "origin": row.origin,
            "policy_url": row.policy_url,
            "language": row.language,
            "words": row.words,
            "sha256": row.document,
            "snapshot": row.snapshot,
            **scores(settings, row.present),
            "regressions": list(dict.fromkeys(c.key for c in own if c.status in COUNTED)),
            "suspected": [c.key for c in own if c.status == "suspected"],
            "doubtful": [c.key for c in own if c.status == "doubtful"],
            **concerns_and_markers(row.present, assessed),
            "improvements": list(dict.fromkeys(c.key for c in own if c.status is None)),
        }


@dataclass(frozen=True)
class StoredVersion:
    row: Row[Any]  # of the `versions` table
    document: Document
    effective: Assessment | None  # with reviews. None if it is not in Arabic
    by_model: Assessment | None

    @property
    def present(self) -> frozenset[str]:
        return self.effective.present if self.effective else frozenset()

    @property
    def reworded(self) -> Standing:
        return self.row.still_standing or {}

    def quotes(self, key: str) -> tuple[str, ...]:
        return self.effective.findings[key].evidence if self.effective else ()


def load_version(texts: Texts, site_id: int, number: int) -> StoredVersion:
    query = select(t.versions).filter_by(site_id=site_id, number=number)
    row = texts.connection.execute(query).first() if 0 < number < 2**31 else None
    if row is None:
        raise InputError(Message("this site has no version {number}", number=number))
    if row.present is None:
        return StoredVersion(row, texts.document(row.document), None, None)
    texts = texts.of_site(site_id)
    effective = effective_findings(texts, row, load_reviews(texts.connection, site_id))
    return StoredVersion(
        row, texts.document(row.document), effective, texts.assessment(row.document)
    )


def effective_findings(texts: Texts, version: Row[Any], reviews: Sequence[Review]) -> Assessment:
    """Those that count, from a row of the `versions` table."""
    by_model = texts.assessment(version.document)
    reviewed = with_reviews(by_model, version.document, version.first_seen, reviews, texts.document)
    return with_standing(reviewed, version.still_standing)


def version_at(connection: Connection, site_id: int, moment: datetime) -> int | None:
    """The number of the last version seen by then."""
    seen = (
        select(t.versions.c.number)
        .filter_by(site_id=site_id)
        .where(t.versions.c.first_seen <= moment)
    )
    return max(connection.scalars(seen), default=None)
