"""One site's rows in each table."""

import json
from collections.abc import Iterator
from typing import Any

from sqlalchemy import Connection, Row, bindparam, func, select

from db import tables as t
from documents.document import Document
from monitor.history.bits import BIT
from monitor.history.records import load_checks, load_reviews
from monitor.history.scoring import scores
from monitor.history.texts import Texts
from monitor.history.views import effective_findings, site_changes, status_of
from monitor.research.exports.dictionary import Record

Site = Row[Any]  # of `select_status`
_OF_SITE = t.versions.c.site_id == bindparam("site")
_VERSIONS = (
    select(t.versions, t.documents.c.blocks).join(t.documents).where(_OF_SITE).order_by("number")
)
_ASSESSED = (
    select(*t.versions.c["number", "document", "present", "needs_review"])
    .add_columns(*t.versions.c["first_seen", "still_standing"])
    .where(_OF_SITE, t.versions.c.present.is_not(None))
    .order_by("number")
)
_REVIEWS = select(t.reviews).where(t.reviews.c.site_id == bindparam("site")).order_by("id")


def sites(texts: Texts, site: Site) -> Iterator[Record]:
    tags = json.dumps(site.tags, ensure_ascii=False) if site.tags else None
    yield site._asdict() | status_of(texts.store.settings, site) | {"tags": tags}


def checks(texts: Texts, site: Site) -> Iterator[Record]:
    return (c._asdict() for c in load_checks(texts.connection, site.id, texts.edition.reader))


def versions(texts: Texts, site: Site) -> Iterator[Record]:
    for row in texts.connection.execute(_VERSIONS, {"site": site.id}):
        named = {"version": row.number, "sha256": row.document}
        text = {"text": Document.from_json(row.blocks).text}
        yield row._asdict() | named | scores(texts.store.settings, row.present) | text


def findings(texts: Texts, site: Site) -> Iterator[Record]:
    """The verdicts are the stored ones that trends count, so the two always agree."""
    decisions = load_reviews(texts.connection, site.id)
    for row in texts.connection.execute(_ASSESSED, {"site": site.id}).all():
        assessment = texts.assessment(row.document)
        effective = effective_findings(texts, row, decisions)
        for key, by_model in assessment.findings.items():
            yield {
                "version": row.number,
                "key": key,
                "present": bool(row.present & BIT[key]),
                "model_present": by_model.present,
                "confidence": by_model.confidence,
                "needs_review": bool(row.needs_review & BIT[key]),
                "reviewed": effective.findings[key].reviewed,
                "evidence": effective.findings[key].evidence,
            }


def changes(texts: Texts, site: Site) -> Iterator[Record]:
    for change in site_changes(texts.connection, site.id):
        yield change._asdict() | {"last_seen_old": change.after, "first_seen_new": change.at}


def data_clauses(texts: Texts, site: Site) -> Iterator[Record]:
    for number, document, *_ in texts.connection.execute(_ASSESSED, {"site": site.id}).all():
        for clause in texts.assessment(document).data_clauses:
            yield vars(clause) | {"version": number}


def reviews(texts: Texts, site: Site, numbers: dict[str, int]) -> Iterator[Record]:
    for review in texts.connection.execute(_REVIEWS, {"site": site.id}):
        yield review._asdict() | {"reviewer": numbers[review.reviewer]}


def reviewer_numbers(connection: Connection) -> dict[str, int]:
    in_order = select(t.reviews.c.reviewer).group_by("reviewer").order_by(func.min(t.reviews.c.id))
    return {name: number for number, name in enumerate(connection.scalars(in_order), 1)}
