"""How many of the inspected sites each observation stood on, by sector and over time."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import datetime
from functools import partial
from typing import Any

from sqlalchemy import Connection, select

from db import tables as t
from monitor.inspections.catalogue import OBSERVATIONS
from monitor.settings.sectors import ALL

# How many held from one moment until another, by sector and key. The key "" counts the inspected.
Runs = Counter[tuple[str, str, int, int]]


def observation_shares(
    connection: Connection, moments: Mapping[str, datetime]
) -> Iterator[dict[str, Any]]:
    """A row for each period, sector and key. Suspected and dismissed ones do not count."""
    sites = select(*t.sites.c["id", "sector", "archived_at"], t.inspected_sites.c.first_at)
    stood = select(*t.observations.c["site_id", "key", "first_seen", "ended_at"])
    stood = stood.where(t.observations.c.status.in_(("open", "ended")))
    among = partial(_among, times := sorted(moments.values()))
    inspected = {
        site.id: (site.sector, *among(site.first_at, site.archived_at))
        for site in connection.execute(sites.join(t.inspected_sites))
    }
    runs = Counter((sector, "", first, end) for sector, first, end in inspected.values())
    for site_id, key, first_seen, ended_at in connection.execute(stood):
        if site_id in inspected:
            (sector, listed, left), (first, end) = inspected[site_id], among(first_seen, ended_at)
            runs[sector, key, max(first, listed), min(end, left)] += 1
    for period, at in moments.items():
        yield from ({"period": period} | row for row in _shares(runs, times.index(at)))


def _among(times: list[datetime], start: datetime, end: datetime | None) -> tuple[int, int]:
    """The places of the first time in a stretch, and of the first after it."""
    return bisect_left(times, start), bisect_left(times, end) if end else len(times)


def _shares(runs: Runs, place: int) -> Iterator[dict[str, Any]]:
    counts: Counter[tuple[str, str]] = Counter()
    for (sector, key, first, end), count in runs.items():
        if first <= place < end:
            counts.update({(sector, key): count, (ALL, key): count})
    for sector in sorted({sector for sector, _ in counts}, key=lambda name: (name == ALL, name)):
        total = counts[sector, ""]
        for key in OBSERVATIONS:
            count = counts[sector, key]
            figures = {"inspected": total, "sites": count, "share": round(count / total, 4)}
            yield {"sector": sector, "key": key} | figures
