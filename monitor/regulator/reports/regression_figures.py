"""The regressions of a report: those first seen in its period, and older ones still open."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import Connection, Row, select

from classifier.catalogue import gravity
from db import tables as t
from documents.snapshot import State
from monitor.history.side_documents import ABOUT_A_DOCUMENT, OWNER
from monitor.history.spans import OriginFilter
from monitor.history.timeline import LIVE
from monitor.history.views import COUNTED, IS_SITE
from monitor.trends.periods import Period

Values = dict[str, Any]


def period_regressions(
    connection: Connection, sites: Mapping[int, Row[Any]], period: Period, origin: OriginFilter
) -> list[Values]:
    """In any of the sites' documents, as they stood at its end, less the dismissed."""
    when = t.changes.c["key", "after", "at", "restored_at", "status", "origin"]
    is_gone = ~IS_SITE & (t.summaries.c.state == State.NO_POLICY)
    was_gone = (is_gone & (t.summaries.c.state_since <= period.end)).label("was_gone")
    query = select(OWNER.label("owner"), *ABOUT_A_DOCUMENT, *when, was_gone)
    query = query.select_from(t.changes.join(t.sites).join(t.summaries)).where(
        t.changes.c.status.in_((*COUNTED, "doubtful")), t.changes.c.at <= period.end
    )
    found = (
        {
            "name": sites[change.owner].name,
            "url": sites[change.owner].url,
            "side_kind": change.document_kind if change.side_of else None,
            "key": change.key,
            "last_seen_old": change.after,
            "first_seen_new": change.at,
            "earlier": change.at < period.start,
            **_ending(change, period),
            "unreviewed_doubt": change.status == "doubtful",
        }
        for change in connection.execute(query.order_by("owner", t.changes.c.site_id, "at", "key"))
        if change.owner in sites
        if origin == "all" or (change.origin == LIVE) == (origin == "live")
    )
    return [r for r in found if r["open"] or not (r["earlier"] or r["unreviewed_doubt"])]


def _ending(change: Row[Any], period: Period) -> dict[str, bool]:
    """A further document that is no longer published leaves nothing to put right."""
    is_restored = bool(change.restored_at and change.restored_at <= period.end)
    return {"restored": is_restored, "open": not (is_restored or change.was_gone)}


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
