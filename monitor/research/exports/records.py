"""One site's rows in the tables of its history."""

import json
from collections.abc import Iterator
from functools import cached_property
from operator import itemgetter
from typing import Any

from pydantic_core import from_json
from sqlalchemy import Connection, Row, bindparam, func, select

from classifier.catalogue import CONCERNS
from db import tables as t
from db.utf8 import Utf8
from monitor.history.bits import BIT
from monitor.history.editions import editions_in_use
from monitor.history.records import load_checks
from monitor.history.scoring import scores
from monitor.history.texts import Texts, assessed_keys
from monitor.history.views import site_changes, status_of
from monitor.research.exports.dictionary import Record
from monitor.research.families import Families, template_families

Site = Row[Any]  # of `select_status`
_VERSIONS = (
    select(t.versions, Utf8(t.documents.c.blocks).label("blocks"))
    .join(t.documents)
    .where(t.versions.c.site_id == bindparam("site"))
    .order_by("number")
)
_REVIEWS = select(t.reviews).where(t.reviews.c.site_id == bindparam("site")).order_by("id")


class Records:
    def __init__(self, texts: Texts, with_families: bool) -> None:
        self._connection = texts.connection
        self._settings = texts.store.settings
        self._texts = texts
        self._is_mixed = len(editions_in_use(texts.connection)) > 1
        self._with_families = with_families
        self.assessed = assessed_keys(texts.connection)

    @cached_property
    def _families(self) -> Families:
        return template_families(self._connection) if self._with_families else {}

    @cached_property
    def _reviewers(self) -> dict[str, int]:
        return _reviewer_numbers(self._connection)

    def texts_of(self, site: Site) -> Texts:
        return self._texts.of_site(site.id) if self._is_mixed else self._texts.afresh()

    def sites(self, site: Site) -> Iterator[Record]:
        tags = json.dumps(site.tags, ensure_ascii=False) if site.tags else None
        standing = status_of(self._settings, site) | self._of_text(
            site.id, site.versions, site.present
        )
        yield site._asdict() | standing | {"site_id": site.id, "tags": tags}

    def checks(self, site: Site) -> list[Record]:
        site_id, reader = site.id, self.texts_of(site).edition.reader
        return [
            {
                "site_id": site_id,
                "at": check.at,
                "origin": check.origin,
                "state": check.state,
                "reason": check.reason,
                "policy_url": check.policy_url,
                "snapshot": check.snapshot,
            }
            for check in load_checks(self._connection, site_id, reader)
        ]

    def versions(self, site: Site) -> Iterator[Record]:
        for row in self._connection.execute(_VERSIONS, {"site": site.id}).all():
            text = "\n".join(map(itemgetter(0), from_json(row.blocks, cache_strings=False)))
            named = {"version": row.number, "sha256": row.document, "text": text}
            judged = scores(self._settings, row.present) | self._of_text(
                site.id, row.number, row.present
            )
            yield row._asdict() | named | judged

    def changes(self, site: Site) -> Iterator[Record]:
        for change in site_changes(self._connection, site.id):
            yield change._asdict() | {"last_seen_old": change.after, "first_seen_new": change.at}

    def reviews(self, site: Site) -> Iterator[Record]:
        for review in self._connection.execute(_REVIEWS, {"site": site.id}):
            yield review._asdict() | {"reviewer": self._reviewers[review.reviewer]}

    def _of_text(self, site_id: int, version: int, present: int | None) -> dict[str, Any]:
        concerns = None
        if present is not None and self.assessed >= CONCERNS.keys():
            concerns = [key for key in CONCERNS if present & BIT[key]]
        return {
            "concerns": concerns,
            "concern_count": None if concerns is None else len(concerns),
            "template_family": self._families.get((site_id, version)),
        }


def _reviewer_numbers(connection: Connection) -> dict[str, int]:
    in_order = select(t.reviews.c.reviewer).group_by("reviewer").order_by(func.min(t.reviews.c.id))
    return {name: number for number, name in enumerate(connection.scalars(in_order), 1)}
