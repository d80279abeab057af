"""What the imports show of each sector in each year, and where they are silent."""

from collections import Counter
from datetime import date, datetime
from itertools import product
from typing import Any

from sqlalchemy import ColumnElement, Connection, case, func, literal_column, select

from db import tables as t
from db.tables.records import IS_IMPORTED
from documents.messages import Message
from documents.snapshot import State
from monitor.history.views import IS_SITE
from monitor.i18n.typed_dates import day_of, start_of_day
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
    seen = {year for _, year in known}
    years = range(min(seen, default=1), max(seen, default=0) + 1)
    counts = Counter(
        (year, sector, known.get((site_id, year), "not_searched"))
        for site_id, sector in sites
        for year in years
    )
    sectors = list(dict.fromkeys(sector for _, sector in sites))
    groups = [(ALL, sectors), *((sector, [sector]) for sector in sectors)] if sites else []
    rows = []
    for year, (name, own) in product(years, groups):
        count = {key: sum(counts[year, sector, key] for sector in own) for key in COVERAGE}
        rows.append({"year": year, "sector": name, "sites": sum(count.values())} | count)
    return rows


def _known(connection: Connection) -> dict[tuple[int, int], str]:
    """By site and year."""
    known: dict[tuple[int, int], str] = {}
    searches = select(*t.wayback_searches.c["site_id", "starts", "ends"])
    for site_id, starts, ends in connection.execute(searches):
        known |= {(site_id, year): "not_archived" for year in range(_year(starts), _year(ends) + 1)}
    return known | _imported(connection)


def _imported(connection: Connection) -> dict[tuple[int, int], str]:
    at, keys = t.checks.c.at, list(COVERAGE)
    first, last = connection.execute(select(func.min(at), func.max(at)).where(IS_IMPORTED)).one()
    if first is None:
        return {}
    years = reversed(range(_year(first), _year(last) + 1))
    year = case(*((at >= start_of_day(date(each, 1, 1)), each) for each in years)).label("year")
    places = {str(state): keys.index(key) for state, key in _OF_STATE.items()}
    best = func.min(case(places, value=t.checks.c.state, else_=keys.index("unreadable")))
    query = select(t.checks.c.site_id, year, best).where(IS_IMPORTED)
    # By year first, or SQLite would walk every check in the order of the sites.
    rows = connection.execute(query.group_by(literal_column("year"), t.checks.c.site_id)).all()
    return {(site_id, year): keys[place] for site_id, year, place in rows}


def _year(moment: datetime) -> int:
    return day_of(moment).year
