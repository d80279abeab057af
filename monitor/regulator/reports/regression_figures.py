"""The regressions of a report: those first seen in its period, and older ones still open."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, exists, select

from classifier.catalogue import gravity
from db import tables as t
from monitor.history.side_documents import ABOUT_A_DOCUMENT, IS_UNPUBLISHED, OWNER
from monitor.history.spans import OriginFilter
from monitor.history.timeline import LIVE, REVIEW
from monitor.history.views import COUNTED
from monitor.trends.periods import Period

Values = dict[str, Any]


def period_regressions(
    connection: Connection, sites: Mapping[int, Row[Any]], period: Period, origin: OriginFilter
) -> list[Values]:
    """In any of the sites' documents, as they stood at its end, less the dismissed."""
    when = t.changes.c["key", "after", "at", "restored_at", "status", "origin"]
    was_gone = (IS_UNPUBLISHED & (t.summaries.c.state_since <= period.end)).label("was_gone")
    query = select(OWNER.label("owner"), *ABOUT_A_DOCUMENT, *when, was_gone)
    query = query.select_from(t.changes.join(t.sites).join(t.summaries)).where(
        t.changes.c.status.in_((*COUNTED, "doubtful")), t.changes.c.at <= period.end
    )
    query = query if origin == "all" else query.where(*_seen_only_by(origin))
    found = (
        {
            "name": sites[change.owner].name,
            "url": sites[change.owner].url,
            "side_kind": change.document_kind if change.side_of else None,
            "key": change.key,
            "last_seen_old": change.after,
            "first_seen_new": change.at,
            "earlier": change.at < period.start,
            **_ending(change.restored_at, change.was_gone, period),
            "unreviewed_doubt": change.status == "doubtful",
        }
        for change in connection.execute(query.order_by("owner", t.changes.c.site_id, "at", "key"))
        if change.owner in sites
    )
    return [r for r in found if r["open"] or not (r["earlier"] or r["unreviewed_doubt"])]


def _seen_only_by(origin: OriginFilter) -> tuple[ColumnElement[bool], ...]:
    """Checks of this origin showed both the old wording and the new."""
    old, check, change = t.versions.c, t.checks.c, t.changes.c
    read_before = exists().where(
        (old.site_id == change.site_id) & (old.number == change.from_version),
        (check.site_id == change.site_id) & check.snapshot.is_not(None),
        check.at.between(old.first_seen, change.after),
        check.origin == LIVE if origin == "live" else check.origin != LIVE,
    )
    is_ours = change.origin.in_((LIVE, REVIEW))
    return read_before, is_ours if origin == "live" else ~is_ours


def _ending(restored_at: datetime | None, was_gone: bool, period: Period) -> dict[str, bool]:
    is_restored = bool(restored_at and restored_at <= period.end)
    return {"restored": is_restored, "open": not (is_restored or was_gone)}


def regression_totals(regressions: Sequence[Values]) -> Values:
    by_key = defaultdict(list)
    for each in regressions:
        by_key[each["key"]].append(each)
    rows = [{"key": key} | _counts(own) for key, own in by_key.items()]
    sure = [each for each in regressions if not each["unreviewed_doubt"]]
    return {
        "regressions": sorted(rows, key=lambda r: (-r["open"], -r["count"], gravity(r["key"]))),
        "regressions_in_other_documents": sum(bool(each["side_kind"]) for each in sure),
        "sites_with_regressions": len({each["url"] for each in sure if not each["earlier"]}),
        "sites_with_open_regressions": len({each["url"] for each in sure if each["open"]}),
    }


def _counts(regressions: Sequence[Values]) -> dict[str, int]:
    """A doubt is counted apart, and is in no other figure."""
    sure = [each for each in regressions if not each["unreviewed_doubt"]]
    flagged = {flag: sum(each[flag] for each in sure) for flag in ("restored", "earlier", "open")}
    doubtful = len(regressions) - len(sure)
    return {"count": len(sure) - flagged["earlier"], **flagged, "doubtful": doubtful}
