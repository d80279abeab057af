"""One site's rows in the tables that come from its assessments, each of which is parsed once."""

from collections.abc import Iterator, Sequence
from typing import Any

from pydantic_core import from_json
from sqlalchemy import Row, and_, bindparam, select

from classifier.catalogue import CONCERNS, FINDINGS, MARKERS
from db import tables as t
from db.utf8 import Utf8
from monitor.history.bits import BIT
from monitor.history.judgements import Unjudged
from monitor.history.records import load_reviews
from monitor.history.reviews import Review
from monitor.history.texts import Texts
from monitor.history.views import effective_findings
from monitor.research.exports.dictionary import Batch

_ITEMS = {"findings": FINDINGS, "markers": MARKERS, "concerns": CONCERNS}
TABLES = (*_ITEMS, "facts", "data_clauses")
_WORKINGS = b', "workings": '  # the last and longest part of an assessment, which no table needs
_ITS_ASSESSMENT = and_(
    t.assessments.c.document == t.versions.c.document,
    t.assessments.c.model_id == bindparam("model"),
)
_ASSESSED = (
    select(*t.versions.c["site_id", "number", "document", "present", "needs_review"])
    .add_columns(
        *t.versions.c["first_seen", "still_standing"], Utf8(t.assessments.c.body).label("body")
    )
    .select_from(t.versions.outerjoin(t.assessments, _ITS_ASSESSMENT))
    .where(t.versions.c.site_id == bindparam("site"), t.versions.c.present.is_not(None))
    .order_by("number")
)


def assessed_rows(texts: Texts, site_id: int, is_reviewed: bool) -> Iterator[Batch]:
    decisions = load_reviews(texts.connection, site_id) if is_reviewed else []
    whose = {"site": site_id, "model": texts.edition.model_id}
    for version in texts.connection.execute(_ASSESSED, whose).all():
        if not (body := version.body):
            raise Unjudged([])
        stated = from_json(body[: body.rindex(_WORKINGS)] + b"}", cache_strings="keys")
        where = {"site_id": site_id, "version": version.number}
        yield from _items(texts, version, stated["findings"], decisions)
        for name in ("facts", "data_clauses"):
            for record in stated[name]:
                record |= where
            yield name, stated[name]


def _items(
    texts: Texts, version: Row[Any], by_model: dict[str, Any], decisions: Sequence[Review]
) -> Iterator[Batch]:
    """The verdicts are the stored ones that trends count, so the two always agree."""
    site_id, number = version.site_id, version.number
    present, doubtful = version.present, version.needs_review  # of the findings alone
    effective = by_model
    if decisions or version.still_standing:
        found = effective_findings(texts, version, decisions).findings
        effective = {key: vars(finding) for key, finding in found.items()}
    for name, keys in _ITEMS.items():
        yield (
            name,
            [
                {
                    "site_id": site_id,
                    "version": number,
                    "key": key,
                    "present": present & BIT[key] != 0,
                    "model_present": by_model[key]["present"],
                    "confidence": by_model[key]["confidence"],
                    "needs_review": effective[key]["needs_review"] or doubtful & BIT[key] != 0,
                    "reviewed": effective[key]["reviewed"],
                    "evidence": effective[key]["evidence"],
                }
                for key in keys
                if key in by_model
            ],
        )
