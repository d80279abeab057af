"""A case's gaps and its log, which people and rechecks both work from."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Row, func, insert, select

from classifier.catalogue import gravity
from db import tables as t
from monitor.history.gap_records import load_gaps
from monitor.history.gaps import Outcome, SiteGaps
from monitor.history.reviews import check_note

ACTIVE = ("open", "overdue")


def write_note(
    connection: Connection, case_id: int, at: datetime, author: str, kind: str, text: str = ""
) -> None:
    check_note(text)
    note = {"at": at, "author": author, "kind": kind, "text": text.replace("\0", "").strip()}
    connection.execute(insert(t.case_notes), note | {"case_id": case_id})


class CaseGap(NamedTuple):
    site: SiteGaps
    key: str
    now: Outcome
    stored: Row[Any] | None  # None for a concern that came after the case was opened


class Following(NamedTuple):
    """The gaps that one case follows on one site, or on one of its further documents."""

    case_id: int
    site_id: int
    keys: list[str]
    seen_at: datetime
    is_active: bool

    def outcomes(self, site: SiteGaps) -> dict[str, Outcome]:
        later = site.concerns_since(self.seen_at) if self.is_active else {}
        return later | site.outcomes(self.keys, self.seen_at)


def load_following(connection: Connection, *chosen: ColumnElement[bool]) -> Iterator[Following]:
    """The conditions are on the `cases` and `case_gaps` tables."""
    gaps, status = t.case_gaps.c, t.cases.c.status
    together = func.aggregate_strings(gaps.key, " "), func.min(gaps.seen_at), func.min(status)
    query = select(gaps.case_id, gaps.site_id, *together).join(t.cases).where(*chosen)
    rows = connection.execute(query.group_by(gaps.case_id, gaps.site_id)).all()
    for case_id, site_id, keys, seen_at, its_status in rows:
        yield Following(case_id, site_id, keys.split(), seen_at, its_status in ACTIVE)


def load_case_gaps(connection: Connection, case_id: int) -> list[CaseGap]:
    """Site by site, each before its further documents. The gravest of each is first."""
    rows = connection.execute(select(t.case_gaps).filter_by(case_id=case_id))
    stored = {(row.site_id, row.key): row for row in rows}
    sites = load_gaps(connection, t.sites.c.id.in_({site_id for site_id, _ in stored}))
    gaps = [
        CaseGap(sites[each.site_id], key, now, stored.get((each.site_id, key)))
        for each in load_following(connection, t.cases.c.id == case_id)
        for key, now in each.outcomes(sites[each.site_id]).items()
    ]
    return sorted(gaps, key=lambda gap: (gap.site.owner, gap.site.site.id, gravity(gap.key)))
