"""When each site's policy was read."""

from collections.abc import Mapping
from datetime import UTC, datetime
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import ColumnElement, Connection, Text, case, cast, func, select

from db import tables as t
from documents.snapshot import State
from monitor.history.spans import OriginFilter
from monitor.history.timeline import LIVE
from monitor.history.views import IS_SITE
from monitor.trends.observations import Integers, Mask

Times = NDArray[np.datetime64]  # UTC
_TIME = "datetime64[us]"
_IS_LIVE = t.checks.c.origin == LIVE
# A row for each site, since a row for each check takes several times as long to fetch.
_TIMES = [
    func.aggregate_strings(case((kept, cast(t.checks.c.at, Text))), ",")
    for kept in (_IS_LIVE, ~_IS_LIVE)
]


class ReadingTimes(NamedTuple):
    at: Times  # oldest first
    is_live: Mask

    def of(self, origin: OriginFilter) -> Times:
        return self.at if origin == "all" else self.at[self.is_live == (origin == "live")]


def load_reading_times(
    connection: Connection, sites: ColumnElement[bool], *checks: ColumnElement[bool]
) -> dict[int, ReadingTimes]:
    own = t.checks.c.site_id.in_(select(t.sites.c.id).where(IS_SITE, sites))
    query = select(t.checks.c.site_id, *_TIMES).where(own, t.checks.c.state == State.OK, *checks)
    rows = connection.execute(query.group_by(t.checks.c.site_id))
    return {site_id: _merged(live, imported) for site_id, live, imported in rows}


def last_in_each_month(
    by_place: Mapping[int, ReadingTimes], first: datetime, last: datetime, origin: OriginFilter
) -> tuple[Integers, Integers]:
    """Each reading's site, and its time in seconds, by site and then time."""
    start, end = _in_numpy(first), _in_numpy(last)
    months = np.arange(start, end, dtype="datetime64[M]") + 1
    edges = np.array([start, *months, end + 1], _TIME)
    own = [times.of(origin) for times in by_place.values()]
    before = np.array([at.searchsorted(edges) for at in own], np.int64).reshape(-1, len(edges))
    site, month = np.nonzero(np.diff(before))
    offsets = np.cumsum([0, *map(len, own)])
    when = np.concatenate([edges[:0], *own])[offsets[site] + before[site, month + 1] - 1]
    return np.array(list(by_place), np.int64)[site], when.view(np.int64) // 10**6


def _merged(*listed: str | None) -> ReadingTimes:
    live, imported = (each.split(",") if each else [] for each in listed)
    at = np.array(live + imported, _TIME)
    order = np.argsort(at)
    return ReadingTimes(at[order], order < len(live))


def _in_numpy(moment: datetime) -> np.datetime64:
    return np.datetime64(moment.astimezone(UTC).replace(tzinfo=None), "us")
