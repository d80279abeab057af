"""What the imports show of each sector in each year, and where they are silent."""

from collections import Counter, defaultdict
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, select

from db import tables as t
from documents.messages import Message
from documents.snapshot import State
from monitor.history.timeline import LIVE
from monitor.history.views import IS_SITE
from monitor.i18n.typed_dates import day_of
from monitor.settings.sectors import ALL

COVERAGE = {  # a site counts under the first that holds for the year
    "policy": Message("Policy found"),
    "no_policy": Message("Archived, with no policy"),
    "unreadable": Message("Archived, but not enough to tell"),
    "not_archived": Message("Not archived"),
    "not_searched": Message("Not searched for"),
}
_OF_STATE = {State.OK: "policy", State.NOT_ARABIC: "policy", State.NO_POLICY: "no_policy"}


def coverage(connection: Connection, *chosen: ColumnElement[bool]) -> list[dict[str, Any]]:
    listed = select(*t.sites.c["id", "sector"]).where(
        IS_SITE, t.sites.c.archived_at.is_(None), *chosen
    )
    sites = connection.execute(listed.order_by("sector")).all()
    known = _known(connection)
    years = [year for _, year in known]
    counts: dict[tuple[int, str], Counter[str]] = defaultdict(Counter)
    for year in range(min(years, default=1), max(years, default=0) + 1):
        for site in sites:
            best = next(key for key in COVERAGE if key in known[site.id, year] | {"not_searched"})
            counts[year, ALL][best] += 1
            counts[year, site.sector][best] += 1
    return [
        {"year": year, "sector": sector, "sites": count.total()} | {k: count[k] for k in COVERAGE}
        for (year, sector), count in counts.items()
    ]


def _known(connection: Connection) -> dict[tuple[int, int], set[str]]:
    known: dict[tuple[int, int], set[str]] = defaultdict(set)
    imported = select(*t.checks.c["site_id", "at", "state"]).where(t.checks.c.origin != LIVE)
    for check in connection.execute(imported.execution_options(yield_per=5000)):
        known[check.site_id, _year(check.at)].add(_OF_STATE.get(check.state, "unreadable"))
    for search in connection.execute(select(t.wayback_searches)):
        for year in range(_year(search.starts), _year(search.ends) + 1):
            known[search.site_id, year].add("not_archived")
    return known


def _year(moment: datetime) -> int:
    return day_of(moment).year
