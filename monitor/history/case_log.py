"""A case's gaps and its log, which people and rechecks both work from."""

from collections import defaultdict
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Row, insert, select

from classifier.catalogue import gravity
from db import tables as t
from monitor.history.gaps import Outcome, SiteGaps, load_gaps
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


def load_case_gaps(connection: Connection, chosen: ColumnElement[bool]) -> dict[int, list[CaseGap]]:
    """By case, for those that meet a condition on the `cases` table. A site's gravest is first."""
    own = select(t.case_gaps, t.cases.c.status).join(t.cases).where(chosen)
    sites = load_gaps(connection, t.sites.c.id.in_(own.with_only_columns(t.case_gaps.c.site_id)))
    found: dict[int, dict[tuple[int, str], CaseGap]] = defaultdict(dict)
    for row in connection.execute(own):
        site, gaps = sites[row.site_id], found[row.case_id]
        gaps[row.site_id, row.key] = CaseGap(site, row.key, site.outcome(row.key, row.seen_at), row)
        for key, now in site.concerns_since(row.seen_at).items() if row.status in ACTIVE else ():
            gaps.setdefault((row.site_id, key), CaseGap(site, key, now, None))
    return {
        case_id: sorted(gaps.values(), key=lambda gap: (gap.site.site.id, gravity(gap.key)))
        for case_id, gaps in found.items()
    }
