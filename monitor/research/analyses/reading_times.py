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
from monitor.trends.observations import Integers

Times = NDArray[np.datetime64]  # UTC, oldest first
_IS_LIVE = t.checks.c.origin == LIVE
# A row for each site, since a row for each check takes several times as long to fetch.
_TIMES = [
    func.aggregate_strings(case((kept, cast(t.checks.c.at, Text))), ",")
    for kept in (_IS_LIVE, ~_IS_LIVE)
]


class ReadingTimes(NamedTuple):
    live: Times
    imported: Times


def load_reading_times(
    connection: Connection, sites: ColumnElement[bool], *checks: ColumnElement[bool]
) -> dict[int, ReadingTimes]:
    own = t.checks.c.site_id.in_(select(t.sites.c.id).where(IS_SITE, sites))
    query = select(t.checks.c.site_id, *_TIMES).where(own, t.checks.c.state == State.OK, *checks)
    rows = connection.execute(query.group_by(t.checks.c.site_id))
    return {site_id: ReadingTimes(*map(_parsed, lists)) for site_id, *lists in rows}


def last_in_each_month(
    by_place: Mapping[int, ReadingTimes], first: datetime, last: datetime, origin: OriginFilter
) -> tuple[Integers, Integers]:
    """Each reading's site, and its time in seconds, by site and then time."""
    own = [_of_origin(times, origin) for times in by_place.values()]
    site = np.repeat(np.array(list(by_place), np.int64), [len(times) for times in own])
    when = np.concatenate([_parsed(None), *own])
    within = (_in_numpy(first) <= when) & (when <= _in_numpy(last))
    site, when = site[within], when[within].view(np.int64) // 10**6
    months = np.arange(_in_numpy(first), _in_numpy(last), dtype="datetime64[M]") + 1
    month = np.searchsorted(months.astype("datetime64[s]").view(np.int64), when, "right")
    ends_a_month = np.diff(site * (len(months) + 1) + month, append=-1) != 0
    return site[ends_a_month], when[ends_a_month]


def _of_origin(times: ReadingTimes, origin: OriginFilter) -> Times:
    if origin == "imported" or not len(times.imported):
        return times.imported if origin == "imported" else times.live
    return times.live if origin == "live" else np.sort(np.concatenate(times))


def _parsed(listed: str | None) -> Times:
    return np.sort(np.array(listed.split(",") if listed else [], "datetime64[us]"))


def _in_numpy(moment: datetime) -> np.datetime64:
    return np.datetime64(moment.astimezone(UTC).replace(tzinfo=None), "us")
